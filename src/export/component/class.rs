//! Lays the component's file out.

use std::path::Path;

use super::lifecycle;
use super::script::{Script, indented, literal, pascal_case};
use super::settings::Settings;
use crate::material::Material;
use crate::scene::Scene;
use crate::source::paths;

const SPEED_FIELD: &str =
    "@property({ tooltip: \"How fast the preset plays: 0 pauses it, 0.5 is slow motion.\" })\nspeed: number = 1;";
const TIME_FIELD: &str = "/** Seconds played so far. Set it to 0 to play again. */\ntime: number = 0;";
const EARLY: &str = "@executionOrder(-1) // So that other scripts find the preset's material in place as they load.";
/// The names in the file that start with a capital letter, imports aside.
const TAKEN_NAMES: [&str; 4] = ["Key", "Packer", "Math", "Float32Array"];

pub(super) fn text(mut script: Script, scene: &Scene, material: &Material, path: &Path) -> String {
    let settings = Settings::new(&mut script, scene, material);
    let is_timed = settings.is_timed;
    let effect = paths::file_name(&scene.effect.file.path);
    let [sprite, component, decorators] = ["Sprite", "Component", "_decorator"].map(|name| script.engine_name(name));

    let mut members = std::mem::take(&mut script.fields);
    if is_timed {
        members.extend([SPEED_FIELD.into(), TIME_FIELD.into()]);
    }
    let uses_property = !members.is_empty();
    members.extend(lifecycle::members(&mut script, settings, &effect));

    let stem = paths::stem(path);
    let name = match pascal_case(&stem) {
        Some(name) if TAKEN_NAMES.contains(&&*name) || script.imports.contains(&*name) => name + "Effect",
        name => name.unwrap_or_else(|| "SpriteEffect".into()),
    };
    let mut opening = format!(
        "// Written by spritefx for Creator {}.\n// Add it to a Sprite whose material uses {}.\n",
        script.engine.name,
        literal(effect)
    );
    let (registration, export) = if script.engine.namespace.is_empty() {
        opening += &format!("import {{ {} }} from \"cc\";\n", Vec::from_iter(script.imports.clone()).join(", "));
        // Two Chinese file names may give one class name, and Creator wants each class registered under its own.
        (format!("@ccclass({})", literal(if stem.is_ascii() { name.clone() } else { stem })), "export")
    } else {
        ("@ccclass".into(), "export default")
    };
    let property = if uses_property { "property, " } else { "" };
    opening += &format!("\nconst {{ ccclass, executionOrder, {property}requireComponent }} = {decorators};");
    let class = format!(
        "{registration}\n@requireComponent({sprite})\n{EARLY}\n{export} class {name} extends {component} {{\n{}\n}}\n",
        indented(&members.join("\n\n"))
    );
    [vec![opening], script.helper_declarations(), script.constants, vec![class]].concat().join("\n\n")
}
