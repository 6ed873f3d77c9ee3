//! The methods by which a component takes a Sprite's material over, keeps it up to date, and gives it back.

use super::script::{Script, block, literal, method};
use super::settings::Settings;

/// The members after the fields that the user sees. `effect` is the name of the effect's file.
pub(super) fn members(script: &mut Script, settings: Settings, effect: &str) -> Vec<String> {
    let [sprite, material, director, events, warn] =
        ["Sprite", "Material", "director", "Director", "warn"].map(|name| script.engine_name(name));
    let advice = literal(format!(": the Sprite needs a material that uses {effect}"));
    let mut members = vec![format!("private material: {material} | null = null;")];
    if script.engine.makes_material {
        members.push(format!(
            "/** That of the Sprite's first material. A later one with another effect is left alone. */\n\
             private effect: {} | null = null;",
            script.engine_name("EffectAsset")
        ));
    }
    members.extend([
        method("onLoad()", &["if (this.enabled) this.attach();".into()]),
        method(
            "onEnable()",
            &["this.attach();".into(), format!("{director}.on({events}.EVENT_BEFORE_DRAW, this.beforeDraw);")],
        ),
        method("start()", &[format!("if (!this.material) {warn}(this.node.name + {advice});")]),
    ]);
    if settings.is_timed {
        let step = format!("this.time += deltaTime * {director}.getScheduler().getTimeScale() * this.speed;");
        members.push(method("update(deltaTime: number)", &[step]));
    }
    members.push(method("onDisable()", &[format!("{director}.off({events}.EVENT_BEFORE_DRAW, this.beforeDraw);")]));

    let find_sprite = format!("const sprite = this.getComponent({sprite});");
    let (give_back, attach, follow) = if script.engine.makes_material {
        (GIVE_BACK_3, attach_3(script, &settings), FOLLOW_3)
    } else {
        (GIVE_BACK_2, attach_2(script, &settings), FOLLOW_2)
    };
    members.push(method("onDestroy()", &[find_sprite.clone(), give_back.into()]));
    members.push(format!(
        "/** Gives the Sprite the preset's macros and values, unless it has them. */\n{}",
        method("private attach()", &[vec![find_sprite.clone()], attach].concat())
    ));
    let mut frame = vec![find_sprite, "if (!sprite) return;".into(), follow.into()];
    if !settings.each_frame.is_empty() {
        let drawn = script.engine.drawn_material;
        frame.push(format!("const material = this.material;\nif (!material || material !== {drawn}) return;"));
        if settings.is_timed {
            frame.push("const time = this.time;".into());
        }
        frame.extend(script.locals.drain(..).chain(settings.each_frame));
    }
    members.push(format!(
        "/** Runs after every script, tween and animation, and so sees the node as it is about to be drawn. */\n\
         private readonly beforeDraw = (): void => {};",
        block(&frame)
    ));
    if script.engine.makes_material {
        members.push(method("private destroyMaterial()", &[DESTROY_3.into()]));
    }
    members
}

const GIVE_BACK_3: &str = "\
if (sprite?.isValid && sprite.getRenderMaterial(0) === this.material) sprite.material = sprite.customMaterial;
this.destroyMaterial();";

const FOLLOW_3: &str = "\
// The engine goes back to the Sprite's own material whenever one is assigned.
const drawn = sprite.getRenderMaterial(0);
if ((drawn?.parent ?? drawn) === sprite.customMaterial) this.attach();";

const DESTROY_3: &str = "\
this.material?.parent?.destroy();
this.material?.destroy();
this.material = null;";

/// Only an instance can be drawn in place of `customMaterial`. `sprite.material` then returns it, and a copy of the
/// node starts from the shared material, not from one that goes when this node does.
fn attach_3(script: &mut Script, settings: &Settings) -> Vec<String> {
    let renderer = script.engine_name("renderer");
    let (technique, count) = (settings.technique, settings.names.len());
    let info = [vec!["effectAsset: effect,".into()], settings.material_info.clone()].concat();
    let opening = format!(
        "\
const source = sprite?.customMaterial;
if (!sprite || !source || sprite.sharedMaterial !== source || sprite.getRenderMaterial(0) === this.material) return;
const effect = this.effect ?? source.effectAsset;
if (effect !== source.effectAsset || effect?.techniques[{technique}]?.passes.length !== {count}) return;
// A material of its own, in which whatever the preset leaves out has the effect's default.
const parent = new Material();
parent.initialize({});
const material = new {renderer}.MaterialInstance({{ parent, owner: sprite }});",
        block(&info)
    );
    let closing =
        "sprite.material = material;\nthis.destroyMaterial();\nthis.material = material;\nthis.effect = effect;";
    [vec![opening], settings.once.clone(), vec![closing.into()]].concat()
}

const GIVE_BACK_2: &str = "\
if (!sprite || !sprite.isValid || !this.material || sprite.getMaterial(0) !== this.material) return;
// What a Sprite draws with is its own variant of a shared material.
sprite.setMaterial(0, (this.material as unknown as { material: cc.Material }).material);";

const FOLLOW_2: &str = "this.attach();";

/// 2.4 tells materials apart by a hash, which a change of macros leaves as it was. One of texture does not.
const RENEW_HASH_2: &str = "\
// Binding the picture afresh keeps the Sprite from being batched with those that have other macros.
material.setProperty(\"texture\", null);
sprite.setMaterial(0, material);";

fn attach_2(script: &mut Script, settings: &Settings) -> Vec<String> {
    let mut statements = vec![
        "const material = sprite && sprite.getMaterial(0);\nif (!material || material === this.material) return;"
            .into(),
    ];
    if settings.names.iter().any(|names| !names.is_empty()) {
        let rows: Vec<String> = settings.names.iter().map(|names| format!("[{}]", names.join(", "))).collect();
        script.constants.push(format!(
            "/** By pass, what the preset sets. A material that lacks any of it has another effect, and is left alone. */\n\
             const propertyNames: string[][] = [{}];",
            rows.join(", ")
        ));
        statements.push(
            "const lacks = (names: string[], pass: number): boolean =>\n    \
             names.some((name) => material.getProperty(name, pass) === undefined);\n\
             if (propertyNames.some(lacks)) return;"
                .into(),
        );
    }
    statements.extend(settings.once.iter().cloned());
    if settings.sets_macros {
        statements.push(RENEW_HASH_2.into());
    }
    statements.push("this.material = material;".into());
    statements
}
