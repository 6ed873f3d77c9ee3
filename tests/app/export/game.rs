//! Runs what we export in Node.js, on the stand-ins for the engines in `tests/data/export`.

use std::path::Path;
use std::process::Command;

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, SourceType, Span};
use serde_json::{Value as Json, json};
use spritefx::document::{Document, Loaded};
use spritefx::effect::{Dialect, MacroValue};
use spritefx::material::{Passes, split_element};
use spritefx::source::Workspace;

use crate::support::{Folder, data};

/// The parts of a script that Node cannot run: types, modifiers and decorators.
#[derive(Default)]
struct TypeSyntax(Vec<Span>);

impl Visit<'_> for TypeSyntax {
    fn enter_node(&mut self, kind: AstKind<'_>) {
        let after = |inner: Span| Span::new(inner.end, kind.span().end);
        let before = |inner: Span| Span::new(kind.span().start, inner.start);
        self.0.push(match kind {
            AstKind::TSTypeAnnotation(_) | AstKind::Decorator(_) => kind.span(),
            AstKind::TSInterfaceDeclaration(_) | AstKind::TSTypeAliasDeclaration(_) => kind.span(),
            AstKind::ImportDeclaration(node) if node.import_kind.is_type() => node.span,
            AstKind::TSNonNullExpression(node) => after(node.expression.span()),
            AstKind::TSAsExpression(node) => after(node.expression.span()),
            AstKind::PropertyDefinition(node) if !node.r#static => before(node.key.span()),
            AstKind::MethodDefinition(node) if node.accessibility.is_some() => before(node.key.span()),
            _ => return,
        });
    }
}

/// Fails on a syntax error.
pub fn without_types(script: &str) -> String {
    let script = script.replace("export interface ", "interface ").replace("export type ", "type ");
    let allocator = Allocator::default();
    let parsed = oxc_parser::Parser::new(&allocator, &script, SourceType::ts()).parse();
    assert!(parsed.diagnostics.is_empty(), "{:?} in\n{script}", parsed.diagnostics);
    let mut found = TypeSyntax::default();
    found.visit_program(&parsed.program);
    let mut bytes = script.as_bytes().to_vec();
    for span in found.0 {
        bytes[span.start as usize..span.end as usize].fill(b' ');
    }
    String::from_utf8(bytes).unwrap()
}

/// A preset in a folder of its own, and a game that has its effect.
pub struct Game {
    pub folder: Folder,
    pub loaded: Loaded,
    dialect: Dialect,
    /// The fields of a `Request` in `scenarios.ts`.
    pub request: Json,
}

impl Game {
    /// The preset's effect is one of `tests/data/export`.
    pub fn new(dialect: Dialect, mut preset: Json) -> Self {
        let folder = Folder::new();
        let effect = preset["effect"].as_str().unwrap();
        folder.write(effect, std::fs::read(data("export").join(effect)).unwrap());
        preset["version"] = 1.into();
        preset["dialect"] = json!(dialect);
        let path = folder.write("preset.json", preset.to_string());
        let request = json!({"passes": compiled_passes(&path), "material": {}, "fields": {}, "steps": []});
        Self { loaded: crate::support::open(&path).1, folder, dialect, request }
    }

    pub fn of_file(dialect: Dialect, preset: &str) -> Self {
        Self::new(dialect, serde_json::from_slice(&std::fs::read(data("export").join(preset)).unwrap()).unwrap())
    }

    /// Returns what the command said.
    pub fn export(&self, name: &str) -> String {
        let run = self.folder.run(&["export", "preset.json", "-o", name]);
        assert_eq!(run.status, 0, "{}", run.stderr);
        run.stderr
    }

    /// By frame, Sprite and pass, what is drawn with the exported component.
    pub fn with_component(&self, scenario: &str) -> Json {
        self.export("Tuned.ts");
        self.run(&self.folder.read("Tuned.ts"), scenario, self.request.clone())
    }

    /// By pass, what is drawn with the exported material.
    pub fn with_material(&self) -> Json {
        self.export("tuned.mtl");
        let mut request = self.request.clone();
        request["material"] = serde_json::from_str(&self.folder.read("tuned.mtl")).unwrap();
        self.run("export { Component } from './engine.js';", "draw", request)[0][0].take()
    }

    fn run(&self, component: &str, scenario: &str, mut request: Json) -> Json {
        let (folder, creator) = (Folder::new(), if self.dialect == Dialect::V3 { "creator3" } else { "creator2" });
        for module in ["engine", "scenarios", creator] {
            let text = std::fs::read_to_string(data(&format!("export/{module}.ts"))).unwrap();
            folder.write(&format!("{module}.js"), without_types(&text));
        }
        folder.write("package.json", r#"{"type": "module"}"#);
        folder.write("component.js", without_types(component).replace("from \"cc\"", "from './creator3.js'"));
        request["scenario"] = scenario.into();
        let program = format!(
            "import * as creator from './{creator}.js';
            import * as exported from './component.js';
            import {{ run }} from './scenarios.js';
            console.log(JSON.stringify(run(creator, () => new (Object.values(exported)[0])(), {request})));"
        );
        let output = Command::new("node").arg(folder.write("game.js", program)).output().expect("install Node.js");
        assert!(output.status.success(), "{}\n{component}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }
}

/// The `PassInfo`s of `engine.ts`. Creator's compiler finds every uniform, so every switch is turned on to find them.
fn compiled_passes(preset: &Path) -> Vec<Json> {
    let mut document = Document::open(preset, &Workspace::default()).unwrap();
    for (name, declared) in document.load(&Workspace::default()).controls.macros {
        if declared.default == MacroValue::Bool(false) {
            document.preset.material.set_define(&name, Some(MacroValue::Bool(true)));
        }
    }
    let loaded = document.load(&Workspace::default());
    let scene = loaded.scene.as_ref().unwrap();
    let mut passes = Vec::new();
    for pass in scene.passes() {
        let mut uniforms = json!({});
        for property in pass.pass.properties.iter().filter(|property| property.target.is_some()) {
            let ty = loaded.controls.properties[&property.name].numbers().unwrap().ty;
            uniforms[&property.name] = json!({"type": ty.to_string(), "count": 1});
        }
        for uniform in &pass.program.fragment.uniforms {
            uniforms[&uniform.name] = json!({"type": uniform.ty.to_string(), "count": uniform.count});
        }
        for sampler in &pass.program.fragment.samplers {
            let (name, last) = split_element(&sampler.name).unwrap_or((&sampler.name, 0));
            uniforms[name] = json!({"type": "sampler", "count": last + 1});
        }
        let source = Passes::of(&scene.effect, 0).source_of(pass.index);
        passes.push(json!({"switch": pass.pass.switch, "propertyIndex": source, "uniforms": uniforms}));
    }
    passes
}
