//! The GLSL that an effect holds to learn its frame, generated from one source.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::effect::Dialect;
use crate::glsl::{Tree, lex_str};

pub const VERTEX_PROGRAM: &str = "fx-frame-vs";
pub const FRAGMENT_PROGRAM: &str = "fx-frame-fs";

/// Both programs, as they stand at the end of an effect, with `\n` line ends.
pub fn programs(dialect: Dialect) -> String {
    let mut fragment = include_str!("fragment.glsl").to_owned();
    // A 2.x effect names its sampler `texture`, which hides the function.
    if dialect.rules().sprite_sampler == "texture" {
        fragment = fragment.replace("texture(", "texture2D(");
    }
    let mut text = String::from("// The two programs below are written by spritefx: see its docs/frames.md.\n");
    text += &program(VERTEX_PROGRAM, include_str!("vertex.glsl"));
    text += "\n";
    text + &program(FRAGMENT_PROGRAM, &fragment)
}

/// Whether the two programs declare this global name.
pub fn is_in_own_code(name: &str) -> bool {
    static NAMES: LazyLock<HashSet<String>> = LazyLock::new(|| {
        let tokens = lex_str(concat!(include_str!("vertex.glsl"), include_str!("fragment.glsl")));
        let symbols = Tree::parse(&tokens).symbols;
        symbols.iter().filter(|symbol| symbol.is_global).map(|symbol| symbol.name.text.to_string()).collect()
    });
    NAMES.contains(name)
}

fn program(name: &str, code: &str) -> String {
    let mut text = format!("CCProgram {name} %{{\n");
    for line in code.lines() {
        text += if line.is_empty() { "" } else { "  " };
        text += line;
        text += "\n";
    }
    text + "}%\n"
}
