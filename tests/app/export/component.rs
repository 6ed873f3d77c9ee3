use std::process::Command;

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, SourceType, Span};
use serde_json::json;
use spritefx::document::{Document, Loaded, Loader};
use spritefx::effect::Dialect;
use spritefx::export::component;
use spritefx::material::{Controls, DriverInputs, Material, PassUniforms, Value};
use spritefx::source::Files;
use spritefx::stage::{Color, Layout};

use crate::support::{Folder, data, effect};

/// The parts of a script that Node cannot run: types, decorators, imports and exports.
#[derive(Default)]
struct TypeSyntax(Vec<Span>);

impl Visit<'_> for TypeSyntax {
    fn enter_node(&mut self, kind: AstKind<'_>) {
        let after = |inner: Span| Span::new(inner.end, kind.span().end);
        self.0.push(match kind {
            AstKind::TSTypeAnnotation(_)
            | AstKind::TSInterfaceDeclaration(_)
            | AstKind::Decorator(_)
            | AstKind::ImportDeclaration(_) => kind.span(),
            AstKind::TSNonNullExpression(node) => after(node.expression.span()),
            AstKind::TSAsExpression(node) => after(node.expression.span()),
            AstKind::PropertyDefinition(node) => Span::new(node.span.start, node.key.span().start),
            _ => return,
        });
    }
}

/// Fails on a syntax error.
fn without_types(script: &str) -> String {
    let allocator = Allocator::default();
    let parsed = oxc_parser::Parser::new(&allocator, script, SourceType::ts()).parse();
    assert!(parsed.diagnostics.is_empty(), "{:?} in\n{script}", parsed.diagnostics);
    let mut found = TypeSyntax::default();
    found.visit_program(&parsed.program);
    let mut bytes = script.as_bytes().to_vec();
    found.0.iter().for_each(|span| bytes[span.start as usize..span.end as usize].fill(b' '));
    String::from_utf8(bytes).unwrap().replace("export default class", "class").replace("export class", "class")
}

fn driven(dialect: Dialect) -> Loaded {
    let mut document = Document::open(&data("export/driven.json"), &Files::default()).unwrap();
    document.preset.dialect = Some(dialect);
    document.load(&Loader::default())
}

fn script_of(loaded: &Loaded) -> String {
    let folder = Folder::new();
    component::write(loaded.shot(0.0).unwrap().scene, &loaded.request.preset, &folder.path("Driven.ts")).unwrap();
    folder.read("Driven.ts")
}

#[test]
#[ignore = "needs Node.js"]
fn the_component_computes_what_the_preview_does() {
    // Play, pause, play slowly both ways, then run backwards past 0.
    let kinds = [[0.13, 1.0, 1.0], [0.5, 1.0, 0.0], [0.25, 0.5, 1.0], [0.25, 1.0, 0.25]];
    let steps: Vec<[f64; 3]> = [kinds.repeat(18), vec![[0.7, 1.0, -1.0]; 12]].concat();
    for dialect in [Dialect::V3, Dialect::V2] {
        let (loaded, folder) = (driven(dialect), Folder::new());
        let engine = std::fs::read_to_string(data("export/engine.ts")).unwrap();
        let (engine, component) = (without_types(&engine), without_types(&script_of(&loaded)));
        let program = folder.write("play.js", format!("{engine}\n{component}\nplay(new Driven(), {steps:?});"));
        let output = Command::new("node").arg(program).output().expect("install Node.js");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let printed = String::from_utf8(output.stdout).unwrap();
        assert_eq!(printed.lines().count(), steps.len());

        let mut time_secs = 0.0;
        for ([seconds, scale, speed], line) in steps.iter().zip(printed.lines()) {
            time_secs += seconds * scale * speed;
            let game: serde_json::Value = serde_json::from_str(line).unwrap();
            assert_same_uniforms(&loaded, &game["passes"], time_secs);
            assert_eq!([&game["defines"][0]["USE_SUM"], &game["defines"][1]["STEPS"]], [&json!(true), &json!(2)]);
            assert_eq!(game["passes"][0]["own"], "the sprite's texture");
        }
    }
}

/// `given` holds, by pass, what the component set, in the order that it first did.
fn assert_same_uniforms(loaded: &Loaded, given: &serde_json::Value, time_secs: f64) {
    let shot = loaded.shot(time_secs).unwrap();
    let dialect = shot.scene.effect.dialect;
    let layout = Layout { canvas: [200, 100], node: [20, 10], sprite: [8, 4], ..shot.layout() };
    let inputs = DriverInputs { time_secs, layout, node_color: Color([255, 51, 102, 153]) };
    for pass in shot.scene.passes() {
        let properties: indexmap::IndexMap<String, Value> = serde_json::from_value(given[pass.index].clone()).unwrap();
        let in_game = Material { properties, ..Material::default() };
        let values = PassUniforms::new(pass.pass, pass.index, dialect.rules());
        for uniform in pass.program.fragment.uniforms.iter().filter(|own| !Controls::is_engine_name(&own.name, dialect))
        {
            let [ours, theirs] = [shot.material, &in_game].map(|material| values.numbers(uniform, material, &inputs));
            let agree = ours.iter().zip(&theirs).all(|(ours, theirs)| (ours - theirs).abs() < 1e-5);
            assert!(agree, "{dialect} {} at {time_secs} s: {ours:?}, and in the game {theirs:?}", uniform.name);
        }
    }
}

#[test]
fn a_call_names_its_pass_unless_every_pass_takes_it() {
    let script = script_of(&driven(Dialect::V2));
    for call in
        [r#"setProperty("once", onceNow[0]);"#, r#"setProperty("level", 0.125, 1);"#, r#"define("STEPS", 2, 1);"#]
    {
        assert!(script.contains(call), "no {call} in\n{script}");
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
        let loaded = Document::of_effect(&spritefx::source::builtin::path(name)).load(&Loader::default());
        let script = without_types(&script_of(&loaded));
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
