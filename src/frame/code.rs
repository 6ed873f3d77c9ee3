//! The GLSL that an effect holds to learn its frame, generated from one source.

use crate::effect::Dialect;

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

fn program(name: &str, code: &str) -> String {
    let mut text = format!("CCProgram {name} %{{\n");
    for line in code.lines() {
        text += if line.is_empty() { "" } else { "  " };
        text += line;
        text += "\n";
    }
    text + "}%\n"
}
