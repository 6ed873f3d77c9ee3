//! Makes every loop end, so that half-written code cannot hang the GPU.
//!
//! All loops of a pixel share one budget. The first pixel to spend it sets a flag, which tells the program that
//! the picture is wrong and lets the remaining pixels skip their loops.

use super::layout::names_in_code::{EARLIER_OVERRUN, OVERRUN};
use super::stage::ShaderStage;
use crate::glsl::tree::StatementKind;
use crate::glsl::{Rewrite, Tree};

/// Loop turns for one pixel or vertex. Just under 65,535, where Mesa's software renderer cuts loops off silently.
pub const MAX_TURNS: u32 = 60_000;

/// Whether pixels learn of the flag only between the bands of a frame, through a uniform copy of it. Windows' compiler
/// refuses any texture read that follows from reading a writable buffer (X3662).
pub const DRAWS_IN_BANDS: bool = cfg!(windows);

/// Returns whether there are loops, and so whether the stage needs its [`declarations`].
pub fn apply(tree: &Tree<'_>, rewrite: &mut Rewrite<'_>) -> bool {
    let mut has_loops = false;
    for statement in &tree.statements {
        match statement.kind {
            StatementKind::For { start, condition: None, .. } => {
                rewrite.insert_after(tree[start].range.end - 1, "_turn()")
            }
            StatementKind::For { condition: Some(condition), .. }
            | StatementKind::While { condition, .. }
            | StatementKind::Do { condition, .. } => {
                // With no condition the code is wrong, and stays for the compiler to report.
                let Some(last) = tree[condition].range.clone().last() else { continue };
                rewrite.insert_before(tree[condition].range.start, "(");
                rewrite.insert_after(last, ") && _turn()");
            }
            _ => continue,
        }
        has_loops = true;
    }
    has_loops
}

/// They go in last, so that no other rewrite takes their uniform for one of the author's.
pub fn declarations(stage: ShaderStage) -> String {
    match stage {
        ShaderStage::Vertex => format!("int _turns = {MAX_TURNS}; bool _turn() {{ return --_turns >= 0; }}"),
        ShaderStage::Fragment => fragment_budget(),
    }
}

fn fragment_budget() -> String {
    let (copy, seen) = if DRAWS_IN_BANDS {
        (format!("layout(std140) uniform {EARLIER_OVERRUN} {{ int _overranEarlier; }};"), "_overranEarlier")
    } else {
        (String::new(), OVERRUN)
    };
    format!(
        "int {OVERRUN}; {copy} int _turns = {seen} == 0 ? {MAX_TURNS} : 0; \
         bool _turn() {{ if (--_turns >= 0) return true; {OVERRUN} = 1; return false; }}"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glsl::assert_rewrites;

    #[test]
    fn every_loop_spends_turns() {
        let before = "void f () { for (;;) while (bool b = c) do ; while (d, e); for (int i; i < 2; i++); }";
        let after = "void f () { for (; _turn();) while (bool b = (c) && _turn()) do ; while ((d, e) && _turn());
            for (int i; (i < 2) && _turn(); i++); }";
        assert_rewrites(|tree, rewrite| assert!(apply(tree, rewrite)), before, after);
    }

    #[test]
    fn code_with_no_loop_stays() {
        assert_rewrites(|tree, rewrite| assert!(!apply(tree, rewrite)), "void f () {}", "void f () {}");
    }
}
