use serde_json::{Value as Json, json};
use spritefx::document::Loaded;
use spritefx::effect::Dialect;
use spritefx::material::{Controls, DriverInputs, Material, PassUniforms, Passes, Value};
use spritefx::stage::{Color, Layout};

use super::game::{Game, without_types};
use crate::support::{Folder, effect};

#[test]
#[ignore = "needs Node.js"]
fn the_component_computes_what_the_preview_does() {
    // Play, pause, play slowly both ways, then run backwards past 0.
    let kinds = [[0.13, 1.0, 1.0], [0.5, 1.0, 0.0], [0.25, 0.5, 1.0], [0.25, 1.0, 0.25]];
    let steps: Vec<[f64; 3]> = [kinds.repeat(18), vec![[0.7, 1.0, -1.0]; 12]].concat();
    for dialect in [Dialect::V3, Dialect::V2] {
        let mut game = Game::of_file(dialect, "driven.json");
        game.request["steps"] = json!(steps);
        let frames = game.with_component("play");
        assert_eq!(frames.as_array().unwrap().len(), steps.len());

        let mut time_secs = 0.0;
        for (frame, [seconds, scale, speed]) in steps.iter().enumerate() {
            time_secs += seconds * scale * speed;
            let passes = &frames[frame][0];
            assert_same_uniforms(&game.loaded, passes, time_secs);
            assert_eq!([&passes[0]["defines"]["USE_SUM"], &passes[1]["defines"]["STEPS"]], [&json!(true), &json!(2)]);
            assert_eq!(passes[0]["values"]["own"], "the dynamic atlas");
        }
    }
}

/// `given` holds, by pass, what the component set, in the order that it first did.
fn assert_same_uniforms(loaded: &Loaded, given: &Json, time_secs: f64) {
    let shot = loaded.shot(time_secs).unwrap();
    let dialect = shot.scene.effect.dialect;
    let layout = Layout { canvas: [200, 100], node: [20, 10], sprite: [8, 4], ..shot.layout() };
    let inputs = DriverInputs { time_secs, layout, node_color: Color([255, 51, 102, 153]) };
    for pass in shot.scene.passes() {
        let properties: indexmap::IndexMap<String, Value> =
            serde_json::from_value(given[pass.index]["values"].clone()).unwrap();
        let in_game = Material { properties, ..Material::default() };
        let values = PassUniforms::new(Passes::of(&shot.scene.effect, 0), pass.index, shot.material);
        for uniform in pass.program.fragment.uniforms.iter().filter(|own| !Controls::is_engine_name(&own.name, dialect))
        {
            let [ours, theirs] = [shot.material, &in_game].map(|material| values.numbers(uniform, material, &inputs));
            let agree = ours.iter().zip(&theirs).all(|(ours, theirs)| (ours - theirs).abs() < 1e-5);
            assert!(agree, "{dialect} {} at {time_secs} s: {ours:?}, and in the game {theirs:?}", uniform.name);
        }
    }
}

#[test]
fn a_call_names_its_pass_unless_the_engine_lets_every_pass_take_it() {
    let once = [r#"setProperty("once", onceNow[0]);"#, r#"setProperty("once", onceNow[0], 1);"#];
    for (dialect, once) in [Dialect::V3, Dialect::V2].into_iter().zip(once) {
        let game = Game::of_file(dialect, "driven.json");
        game.export("Driven.ts");
        let script = game.folder.read("Driven.ts");
        for call in [once, r#"setProperty("level", 0.125, 1);"#] {
            assert!(script.contains(call), "no {call} in\n{script}");
        }
    }
}

#[test]
fn names_stay_text() {
    let folder = Folder::new();
    let shader = "uniform Values { vec4 params; }; vec4 shade () { return params; }";
    folder.write("it's\u{2028}(x.effect", effect(r#"'a"); run(': { value: 1, target: params.x }"#, shader));
    let drivers = json!({ "a\"); run(": { "kind": "wave", "from": 0, "to": 1 } });
    folder.write("p.json", json!({ "version": 1, "effect": "it's\u{2028}(x.effect", "drivers": drivers }).to_string());
    for (file, class) in [("2 hit-flash.ts", "HitFlash"), ("溶解.ts", "SpriteEffect"), ("sprite.ts", "SpriteEffect")]
    {
        let run = folder.run(&["export", "p.json", "-o", file]);
        assert_eq!(run.status, 0, "{}", run.stderr);
        let script = without_types(&folder.read(file));
        assert!(script.contains(&format!("class {class} extends")), "{script}");
        assert!(script.contains(r#"setProperty("a\"); run(", lerp(0, 1, aRunWave));"#), "{script}");
    }
}

#[test]
fn every_built_in_effect_gives_a_component_with_only_what_it_uses() {
    for name in spritefx::source::builtin::effects() {
        let folder = Folder::new();
        let run = folder.run(&["export", &format!("builtin:{name}"), "-o", "Driven.ts"]);
        assert_eq!(run.status, 0, "{}", run.stderr);
        let script = without_types(&folder.read("Driven.ts"));
        assert!(script.contains("class Driven") && !script.contains("keyframes"), "{name}:\n{script}");
    }
}

#[test]
fn says_what_a_component_cannot_do() {
    let folder = Folder::new();
    let run = folder.run(&["export", "builtin:color-rotate", "-o", "Rainbow.ts"]);
    assert!(run.status == 0 && run.stderr.contains("cc_time"), "{}", run.stderr);

    let old = "export default { vert: `void main() { gl_Position = vec4(0.0); }`, frag: `void main() { gl_FragColor = vec4(1.0); }` };";
    folder.write("old.ts", old);
    let run = folder.run(&["export", "old.ts", "-o", "old.ts"]);
    assert!(run.status == 1 && run.stderr.contains("convert"), "{}", run.stderr);
    assert_eq!(folder.read("old.ts"), old);
}
