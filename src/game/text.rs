//! Puts the script together from its modules, as one file.

use crate::project::Generation;

const FORMULAS: &str = include_str!("script/formulas.ts");
/// Each after those that it needs as it loads.
const COMMON: [&str; 6] = [
    FORMULAS,
    include_str!("script/effect.ts"),
    include_str!("script/framing.ts"),
    include_str!("script/motion.ts"),
    include_str!("script/surface.ts"),
    include_str!("script/actor.ts"),
];
const API: &str = include_str!("script/api.ts");

const OPENING: &str = "// SpriteFx ";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const ABOUT: &str = "\
// It tells an effect where its sprite lies in an atlas, and plays a material's drivers and clips. Keep one copy, in the
// main bundle. Assigning a material is enough: there is no component to add. The game's calls are at the end.
";
/// A name that the script keeps under any edit that leaves it working.
const MARK: &str = "spriteFxUninstall";

pub fn script(generation: Generation) -> String {
    let (creator, engine) = match generation {
        Generation::Three => ("3.6 to 3.8", include_str!("script/3.x/engine.ts")),
        Generation::Two => ("2.4", include_str!("script/2.x/engine.ts")),
    };
    let mut text = format!("{OPENING}{VERSION}, written by spritefx for Creator {creator}.\n{ABOUT}");
    for line in engine.lines().filter(|line| line.starts_with("import ") && !line.contains("\"./")) {
        text += &format!("{line}\n");
    }
    for module in COMMON.into_iter().chain([engine]) {
        text += &format!("\n{}", joinable(module, false));
    }
    format!("{text}\n{}", joinable(API, true))
}

/// Declarations with a blank line between them. Each mirrors a formula of `material::driver` or `material::easing`.
pub fn formulas() -> String {
    joinable(FORMULAS, false).trim_end().into()
}

pub(super) fn is_script(text: &str) -> bool {
    text.contains(MARK)
}

/// Whether a later spritefx wrote it.
pub(super) fn is_newer(text: &str) -> bool {
    let numbers =
        |version: &str| -> Vec<u32> { version.split(['.', '-']).map_while(|part| part.parse().ok()).collect() };
    let stated = text.strip_prefix(OPENING).and_then(|rest| rest.split(',').next());
    stated.is_some_and(|stated| numbers(stated) > numbers(VERSION))
}

/// A module without its imports, each of which has one line.
fn joinable(module: &str, keeps_exports: bool) -> String {
    let mut text = String::new();
    for line in module.lines().filter(|line| !line.starts_with("import ")) {
        text += if keeps_exports { line } else { line.strip_prefix("export ").unwrap_or(line) };
        text += "\n";
    }
    text
}
