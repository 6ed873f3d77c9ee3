//! Lays the component's file out.

use std::path::Path;

use super::script::{Script, literal, pascal_case};
use super::settings::Settings;
use crate::effect::MacroValue;
use crate::material::Material;
use crate::render::Scene;
use crate::source::paths;

const SPEED_FIELD: &str =
    "@property({ tooltip: \"How fast the preset plays: 0 pauses it, 0.5 is slow motion.\" })\nspeed: number = 1;";
const TIME_FIELD: &str = "/** Seconds played so far. Set it to 0 to play again. */\ntime: number = 0;";
/// The names in the file that start with a capital letter, imports aside.
const TAKEN_NAMES: [&str; 3] = ["Key", "Math", "Float32Array"];

pub(super) fn text(mut script: Script, scene: &Scene, material: &Material, path: &Path) -> String {
    let Settings { once, each_frame } = Settings::new(&mut script, scene, material);
    let is_timed = material.drivers.values().any(|driver| driver.motion.depends_on_time()) && !each_frame.is_empty();
    let effect = paths::file_name(&scene.effect.file.path);
    let [sprite, component, decorators] = ["Sprite", "Component", "_decorator"].map(|name| script.engine_name(name));

    let mut members = std::mem::take(&mut script.fields);
    if is_timed {
        members.extend([SPEED_FIELD.into(), TIME_FIELD.into()]);
    }
    let uses_property = !members.is_empty();
    members.push(format!("private material: {} | null = null;", script.engine_name("Material")));
    members.push(method("start()", &start(&mut script, scene, material, &effect, once)));
    if !each_frame.is_empty() {
        members.push(update(&mut script, each_frame, is_timed));
    }
    if script.engine.makes_material {
        members.push(method("onDestroy()", &["this.material?.destroy();".into()]));
    }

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
    opening += &format!("\nconst {{ ccclass, {property}requireComponent }} = {decorators};");
    let class = format!(
        "{registration}\n@requireComponent({sprite})\n{export} class {name} extends {component} {{\n{}\n}}\n",
        indented(&members.join("\n\n"))
    );
    [vec![opening], script.helper_declarations(), script.constants, vec![class]].concat().join("\n\n")
}

fn start(script: &mut Script, scene: &Scene, material: &Material, effect: &str, settings: Vec<String>) -> Vec<String> {
    let mut statements = Vec::new();
    if script.engine.makes_material {
        let (error, advice) =
            (script.engine_name("error"), literal(format!(": the Sprite needs a material that uses {effect}")));
        statements.extend([
            "const sprite = this.getComponent(Sprite)!;\nconst source = sprite.customMaterial;".into(),
            format!("if (!source) return {error}(this.node.name + {advice});"),
            "// A material of its own, in which whatever the preset leaves out has the effect's default.".into(),
            "const material = new Material();".into(),
            format!("material.initialize({{\n{}\n}});", indented(&material_info(scene, material).join("\n"))),
        ]);
        statements.extend(settings);
        statements.push("sprite.customMaterial = material;".into());
    } else {
        statements.push("const material = this.getComponent(cc.Sprite).getMaterial(0);".into());
        statements.extend(settings);
    }
    statements.push("this.material = material;".into());
    statements
}

/// The fields of an `IMaterialInfo`.
fn material_info(scene: &Scene, material: &Material) -> Vec<String> {
    let passes = scene.effect.techniques[scene.technique].passes.iter().enumerate();
    let (mut defines, mut states) = (Vec::new(), Vec::new());
    for (index, pass) in passes {
        let values = material.macro_values(pass, index, scene.effect.dialect);
        let set = values.into_iter().filter(|(name, _)| material.define(index, name).is_some());
        let entry =
            |(name, value): (String, MacroValue)| format!("{}: {}", literal(name), literal(serde_json::json!(value)));
        let entries: Vec<String> = set.map(entry).collect();
        defines.push(if entries.is_empty() { "{}".into() } else { format!("{{ {} }}", entries.join(", ")) });
        states.push(material.passes.get(index).and_then(|own| own.states.clone()).map_or("{}".into(), literal));
    }
    let by_pass = |field: &str, records: Vec<String>| match &records[..] {
        _ if records.iter().all(|record| record == "{}") => None,
        [first, rest @ ..] if rest.iter().all(|record| record == first) => Some(format!("{field}: {first},")),
        _ => Some(format!("{field}: [{}],", records.join(", "))),
    };
    let technique = (scene.technique > 0).then(|| format!("technique: {},", scene.technique));
    let effect = Some("effectAsset: source.effectAsset,".into());
    [effect, technique, by_pass("defines", defines), by_pass("states", states)].into_iter().flatten().collect()
}

fn update(script: &mut Script, settings: Vec<String>, is_timed: bool) -> String {
    let mut statements = vec!["const material = this.material;\nif (!material) return;".into()];
    if is_timed {
        let director = script.engine_name("director");
        statements.push(format!("this.time += deltaTime * {director}.getScheduler().getTimeScale() * this.speed;"));
        statements.push("const time = this.time;".into());
    }
    statements.extend(script.locals.drain(..).chain(settings));
    method(if is_timed { "update(deltaTime: number)" } else { "update()" }, &statements)
}

fn method(signature: &str, statements: &[String]) -> String {
    format!("{signature}: void {{\n{}\n}}", indented(&statements.join("\n")))
}

fn indented(text: &str) -> String {
    let indent = |line: &str| if line.is_empty() { String::new() } else { format!("    {line}") };
    text.lines().map(indent).collect::<Vec<_>>().join("\n")
}
