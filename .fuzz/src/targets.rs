//! What each target does with its bytes. A panic, a hang or a wrong round trip is a finding.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request};
use serde_json::{Value as Json, json};
use spritefx::document::load_world;
use spritefx::effect::{self, Effect, LoadOptions};
use spritefx::glsl::{self, Tree, functions};
use spritefx::label::{Font, Label, Overflow, Place};
use spritefx::material::mtl::{Contents, MaterialFile};
use spritefx::material::{CompiledPass, Controls, Material, PassCode, Passes, Preset, Value, starter_macros, starter_values};
use spritefx::project::{Atlas, FrameList, Meta};
use spritefx::recipe::Recipe;
use spritefx::render::DrawSource;
use spritefx::{check, convert, lower, shader};
use spritefx::source::{Diagnostic, Workspace, SourceFile, builtin, edit, on_large_stack};
use spritefx::stage::Color;
use spritefx::world::WorldShot;

pub fn effect(bytes: &[u8]) {
    load("/fuzz/a.effect", bytes);
}

pub fn old_effect(bytes: &[u8]) {
    load("/fuzz/a.effect", &[b"%{", bytes].concat());
}

pub fn script(bytes: &[u8]) {
    load(if bytes.len().is_multiple_of(2) { "/fuzz/a.js" } else { "/fuzz/a.ts" }, bytes);
}

/// Shadertoy code or a plain shader, converted, and then through each step of lowering.
pub fn port(bytes: &[u8]) {
    let Some(original) = load("/fuzz/a.glsl", bytes) else { return };
    let mut text = convert::convert(&original, &convert::Values::default()).expect("edits do not overlap").text;
    for _ in 0..lower::MAX_STEPS {
        let Some(effect) = load("/fuzz/a.effect", text.as_bytes()) else { return };
        let Some(step) = lower::next_step(&effect, &lower::TextureSizes::new()) else { return };
        let changes: Vec<_> = step.into_iter().map(|(span, new)| (span.range(), new)).collect();
        text = edit::edited(&effect.file.text, &changes).expect("edits do not overlap");
    }
}

pub fn glsl(bytes: &[u8]) {
    let file = SourceFile::decode(Path::new("/fuzz/a.chunk"), bytes);
    let tokens = glsl::lex(&file.span(0..file.text.len()));
    let Some(preprocessed) = shown(glsl::preprocess(&tokens, &[]).map_err(Vec::from)) else { return };
    let tree = Tree::parse(&preprocessed.code);
    assert_eq!(tree.items.iter().map(|item| item.range.len()).sum::<usize>(), tree.tokens.len());
    glsl::print(&functions::drop_unreachable(&tree));
}

/// The parser, with its scopes and types, on an author's text.
pub fn tree(bytes: &[u8]) {
    let file = SourceFile::decode(Path::new("/fuzz/a.chunk"), bytes);
    let source = file.span(0..file.text.len());
    let tokens = glsl::lex(&source);
    let tree = Tree::parse(&tokens);
    assert_eq!(tree.print(&source), file.text);
    assert!(tree.statements.is_sorted_by_key(|statement| statement.range.end));
    assert!(tree.faults.iter().all(|fault| fault.token < tokens.len()));
}

/// The whole way from a file to naga's module, the estimate of its picture and the starter values.
pub fn compile(bytes: &[u8]) {
    let Some(effect) = load("/fuzz/a.effect", bytes) else { return };
    let (passes, dialect) = (&effect.techniques[0].passes[..1], effect.dialect);
    let material = Material { defines: starter_macros(passes, dialect).0, ..Material::default() };
    let Some(defines) = material.defines_of(Passes::of(&effect, 0), 0) else { return };
    let Some(program) = shown(shader::compile(&passes[0], dialect, &defines, shader::Options::default(), &shader::Cache::default())) else {
        return;
    };
    let compiled = [CompiledPass { index: 0, pass: &passes[0], program: &program }];
    PassCode::new(Passes::lone(&passes[0], dialect), 0, program.stages().map(|stage| &stage.source[..])).outlook(&material, &|_| false);
    starter_values(&Controls::new(Passes::lone(&passes[0], dialect), &compiled), &compiled, dialect, None);
}

pub fn preset(bytes: &[u8]) {
    let path = Path::new("/fuzz/a.json");
    let parse = |bytes: &[u8]| shown(Preset::parse(&SourceFile::decode(path, bytes)).map_err(Vec::from));
    let Some(preset) = parse(bytes) else { return };
    let again = parse(preset.to_json(path).as_bytes()).expect("a saved preset opens");
    assert_eq!(again.material.defines, preset.material.defines);
}

pub fn material(bytes: &[u8]) {
    let parse = |bytes: &[u8]| MaterialFile::parse(SourceFile::decode(Path::new("/fuzz/a.mtl"), bytes)).map_err(Vec::from);
    let Some(file) = shown(parse(bytes)) else { return };
    let mut material = file.material(None, |_, _| None, &mut Vec::new());
    if let Some(name) = material.properties.keys().next().cloned() {
        material.set(&name, Some(Value::from_numbers(&[0.8125])));
    }
    let contents = Contents {
        material: &material,
        effect: None,
        controls: &Controls::default(),
        effect_uuid: None,
        texture_uuids: &HashMap::new(),
        missing_uuids: &HashSet::new(),
    };
    if let Ok(text) = file.rewritten(&contents) {
        parse(text.as_bytes()).expect("a saved material opens");
    }
}

pub fn meta(bytes: &[u8]) {
    let meta = Meta::of(Path::new("/fuzz/a.png"), &Workspace::default().files().with("/fuzz/a.png.meta", bytes));
    if let Some(Some(meta)) = shown(meta.map_err(Vec::from)) {
        std::hint::black_box((meta.trim(), meta.sampling([64, 48]), meta.treatment(), meta.texture()));
    }
}

pub fn atlas(bytes: &[u8]) {
    let path = Path::new("/fuzz/a.plist");
    if let Some(atlas) = shown(Atlas::load(path, &Workspace::default().files().with(path, bytes)).map_err(Vec::from)) {
        std::hint::black_box(atlas.frames.values().filter(|region| region.fits([64, 48])).count());
    }
}

/// The `assets` folder of a project on disk, whose one picture the bytes can link to.
static ASSETS: LazyLock<PathBuf> = LazyLock::new(|| {
    let assets = std::env::temp_dir().join("spritefx-fuzz/game/assets");
    let picture = builtin::asset("textures/frost-palette.png").unwrap_or_default();
    let meta = r#"{"uuid": "aaaaaaaa-0000-4000-8000-000000000000", "importer": "image"}"#;
    std::fs::create_dir_all(&assets).expect("the temporary folder is writable");
    for (name, bytes) in [("a.png", picture), ("a.png.meta", meta.as_bytes())] {
        std::fs::write(assets.join(name), bytes).expect("the temporary folder is writable");
    }
    assets
});

pub fn animation(bytes: &[u8]) {
    let path = &ASSETS.join("a.anim");
    let list = shown(FrameList::of_clip(path, &Workspace::default().files().with(path, bytes)).map_err(Vec::from));
    let Some(FrameList { frames, timing: Some(timing), .. }) = list else { return };
    for time_secs in [0.0, 0.3, 86_400.0] {
        assert!(timing.frame_at(time_secs).is_none_or(|frame| frame < frames.len()));
    }
}

/// A gradient, noise or palette, which must come back from its JSON with the same pixels.
pub fn recipe(bytes: &[u8]) {
    let Some(Ok(recipe)) = Recipe::from_text(&String::from_utf8_lossy(bytes)) else { return };
    let again = Recipe::from_json(&json!(recipe)).expect("it is a recipe").expect("a saved recipe opens");
    assert!(again.pixels() == recipe.pixels());
}

/// A game's script, for its `setProperty` calls and its `spritefx-allow` comments.
pub fn game_script(bytes: &[u8]) {
    let file = SourceFile::decode(Path::new("/fuzz/a.ts"), bytes);
    let names = on_large_stack(|| check::names_set_by(&file)).expect("nothing panics");
    for name in shown(names.map_err(Vec::from)).unwrap_or_default() {
        std::hint::black_box(name.text());
    }
    show(&check::unknown_codes(&file));
}

/// As a bitmap font, as a TrueType one, and as the `.meta` of a label atlas.
pub fn font(bytes: &[u8]) {
    for (font, source) in [("a.fnt", "a.fnt"), ("a.ttf", "a.ttf"), ("a.labelatlas", "a.labelatlas.meta")] {
        let files = Workspace::default().files().with(ASSETS.join(font), "{}").with(ASSETS.join(source), bytes);
        let (string, font) = ("AV ab\n中 1".to_owned(), Font::File(ASSETS.join(font)));
        let label = Label { string, font, overflow: Overflow::Shrink, ..Label::default() };
        let place = Place { size: [90.0, 60.0], anchor: [0.5; 2], color: Color::WHITE, view_scale: 1.0 };
        shown(label.lay_out(place, &files.cache(), &files).map_err(Vec::from));
    }
}

/// From a file to its frame, its batches and a pick. Only Creator's own pictures can be found.
pub fn scene(bytes: &[u8]) {
    static WORKSPACE: LazyLock<Workspace> = LazyLock::new(Workspace::default);
    let path = Path::new("/fuzz/assets/a.prefab");
    let loaded = load_world(path, None, &WORKSPACE.files().with(path, bytes));
    let Some(world) = shown(loaded.map_err(Vec::from)) else { return };
    show(&world.remarks);
    let shot = WorldShot { world: &world, time_secs: 0.0, background: None, trial: None };
    let frame = shot.frame().expect("a world that loads has a frame");
    for step in frame.order.iter().flatten() {
        assert!(step.vertices.end as usize <= frame.draws[step.draw].mesh.vertex_count());
    }
    std::hint::black_box((world.batches(None), world.pick(world.canvas_px.map(|side| side as f32 / 2.0))));
}

/// An editor's questions about a text, with the cursor at its first `@`, which is taken out, or else at its end.
pub fn lsp(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (before, after) = text.split_once('@').unwrap_or((&text, ""));
    let character = before.rsplit('\n').next().unwrap_or_default().encode_utf16().count();
    let document = json!({ "uri": "untitled:fuzz", "languageId": "", "version": 1, "text": format!("{before}{after}") });
    let position = json!({ "line": before.matches('\n').count(), "character": character });
    let params = json!({ "textDocument": document, "position": position, "newName": "renamed" });
    let ask = |method: &str| Message::from(Request::new(1.into(), method.into(), &params));
    let tell = |method: &str, params: &Json| Message::from(Notification::new(method.into(), params));
    let mut messages = vec![ask("initialize"), tell("initialized", &Json::Null), tell("textDocument/didOpen", &params)];
    for question in ["completion", "hover", "signatureHelp", "references", "rename", "documentSymbol", "documentColor"] {
        messages.push(ask(&format!("textDocument/{question}")));
    }
    messages.extend([ask("shutdown"), tell("exit", &Json::Null)]);
    let (editor, server) = Connection::memory();
    for message in messages {
        editor.sender.send(message).expect("the server's end is open");
    }
    let (chunk_copies, program) = (std::env::temp_dir().join("spritefx-fuzz"), Default::default());
    let options = spritefx::lsp::Options { language: None, chunks: None, chunk_copies, program };
    spritefx::lsp::serve(&server, options).expect("the server shuts down");
    for message in editor.receiver.try_iter() {
        if let Message::Response(response) = message
            && let Err(refusal) = response.response_result
        {
            assert_eq!(refusal.code, ErrorCode::RequestFailed as i32, "{}", refusal.message);
        }
    }
}

fn load(path: &str, bytes: &[u8]) -> Option<Effect> {
    let effect = shown(effect::load(Path::new(path), &LoadOptions::default(), &Workspace::default().files().with(path, bytes)))?;
    show(&effect.diagnostics);
    Controls::new(Passes::of(&effect, 0), &[]);
    Some(effect)
}

fn shown<T>(outcome: Result<T, Vec<Diagnostic>>) -> Option<T> {
    outcome.inspect_err(|diagnostics| show(diagnostics)).ok()
}

/// Quoting the source is where a wrong span would panic.
fn show(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics.iter().take(4) {
        assert_ne!(diagnostic.code(), "internal");
        std::hint::black_box((diagnostic.render(false), diagnostic.to_string()));
    }
}
