//! `spritefx inspect`.

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::Failure;
use super::scene::Trying;
use crate::document::{Loaded, Overrides, Usage, UserNode, Users};
use crate::effect::{Effect, Macro, MacroKind};
use crate::glsl;
use crate::material::{Control, ControlKind, Material};
use crate::source::paths;
use crate::words::{text, tr};

#[derive(Args)]
pub struct Arguments {
    #[arg(help = tr!(world_option_path))]
    path: PathBuf,
    #[arg(long, help = tr!(cli_option_glsl))]
    glsl: bool,
    #[command(flatten)]
    trying: Trying,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    if arguments.trying.is_scene(&arguments.path)? {
        if arguments.glsl {
            return Err(Failure::Usage(text!(world_glsl_needs_effect)));
        }
        super::print(&format!("{:#}", arguments.trying.open(&arguments.path, &arguments.overrides)?.describe()));
        return Ok(());
    }
    let workspace = arguments.overrides.workspace();
    let (document, loaded) = super::open(&arguments.path, &arguments.overrides, &workspace)?;
    let (scene, material) = (loaded.shot(0.0)?.scene, &document.preset.material);
    let mut description = describe(&scene.effect, &loaded, material);
    if let Some(users) = Users::of(document.asset(), &workspace, || true) {
        description["usedBy"] = users.files.iter().map(of_usage).collect();
    }
    if arguments.glsl {
        let mut sources = Vec::new();
        for (index, program) in &scene.programs {
            let [vert, frag] = program.stages().map(|stage| glsl::print(&stage.source));
            sources.push(json!({ "pass": index, "vert": vert, "frag": frag }));
        }
        description["glsl"] = sources.into();
    }
    super::print(&format!("{description:#}"));
    Ok(())
}

fn describe(effect: &Effect, loaded: &Loaded, material: &Material) -> Value {
    let techniques =
        effect.techniques.iter().map(|technique| json!({ "name": technique.name, "passes": technique.passes.len() }));
    let macros = loaded.controls.macros.values().map(|declared| of_macro(declared, material));
    let properties = loaded.controls.properties.values().map(|control| of_property(control, material));
    without_nulls(json!({
        "dialect": effect.dialect,
        "shader": effect.shader,
        "shaders": Some(&effect.shaders).filter(|shaders| !shaders.is_empty()),
        "technique": material.technique,
        "techniques": techniques.collect::<Value>(),
        "controls": macros.chain(properties).map(without_nulls).collect::<Value>(),
    }))
}

fn of_usage(usage: &Usage) -> Value {
    let node = |node: &UserNode| json!({ "path": node.path, "material": paths::shown(&node.material) });
    json!({ "file": paths::shown(&usage.file), "nodes": usage.nodes.iter().map(node).collect::<Value>() })
}

fn of_macro(declared: &Macro, material: &Material) -> Value {
    let (ty, range, options) = match &declared.kind {
        MacroKind::Bool | MacroKind::Constant => ("bool", None, None),
        MacroKind::Number { min, max } => ("int", Some([min, max]), None),
        MacroKind::Options(options) => ("options", None, Some(options)),
    };
    let value = material.define(0, &declared.name).unwrap_or(&declared.default);
    json!({
        "name": declared.name,
        "kind": "macro",
        "type": ty,
        "default": declared.default,
        "value": value,
        "range": range,
        "options": options,
    })
}

fn of_property(control: &Control, material: &Material) -> Value {
    let (kind, ty, default) = match &control.kind {
        ControlKind::Texture { is_cube, default } => {
            ("texture", if *is_cube { "samplerCube" } else { "sampler2D" }.to_owned(), json!(default))
        }
        ControlKind::Numbers(numbers) => {
            let kind = if numbers.is_color {
                "color"
            } else if numbers.is_toggle {
                "toggle"
            } else {
                "number"
            };
            let length = if numbers.count > 1 { format!("[{}]", numbers.count) } else { String::new() };
            (kind, format!("{}{length}", numbers.ty), json!(numbers.value(numbers.default())))
        }
    };
    let range = if kind == "number" { control.numbers().map(|numbers| numbers.range) } else { None };
    json!({
        "name": control.name,
        "kind": kind,
        "type": ty,
        "label": control.editor.display_name,
        "tooltip": control.editor.tooltip,
        "default": default,
        "value": material.value(control.passes[0], &control.name).map_or_else(|| default.clone(), |value| json!(value)),
        "driver": material.drivers.get(&control.name),
        "range": range.map(|range| [range.min, range.max]),
        "rangeStated": range.map(|range| range.stated),
        "step": range.and_then(|range| range.step),
        "parent": control.editor.parent,
        "visible": !control.editor.hidden,
        "active": control.active,
        "passes": control.passes,
    })
}

fn without_nulls(mut object: Value) -> Value {
    if let Value::Object(fields) = &mut object {
        fields.retain(|_, value| !value.is_null());
    }
    object
}
