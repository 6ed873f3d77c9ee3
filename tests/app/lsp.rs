//! The language server, as an editor meets it. `‸` marks the cursor.

mod client;
mod names;
mod preview;
mod problems;
mod typing;

use std::io::Write;
use std::path::PathBuf;
use std::process::Stdio;

use lsp_server::{Connection, ErrorCode};
use serde_json::{Value, json};
use spritefx::lsp::{self, Options};

use self::client::{Editor, uri};
use crate::support::{Folder, program};

const EFFECT: &str = r#"CCEffect %{
  techniques:
  - name: 发光
    passes:
    - vert: quad-vs:place
      frag: paint:shade
      depthStencilState: { depthTest: false, depthWrite: false }
      rasterizerState:
        cullMode: none
      blendState:
        targets:
        - blend: true
          blendSrc: src_alpha
          blendDst: one_minus_src_alpha
      properties:
        tint: { editor: { tooltip: "颜色🎨", type: color }, value: [1, 0.5, 0, 1] }
        gain: { value: 0.5 }
}%
CCProgram quad-vs %{
  precision highp float;
  #include <builtin/uniforms/cc-global>
  in vec3 a_position;
  in vec2 a_texCoord;
  out vec2 uv;
  vec4 place () { uv = a_texCoord; return cc_matViewProj * vec4(a_position, 1.0); }
}%
CCProgram paint %{
  precision highp float;
  #include <./wave>
  in vec2 uv;
  uniform Knobs { vec4 tint; float gain; };
  struct Ring { float width; vec2 centre; };
  float other () { float level = 2.0; return level; }
  vec4 shade () {
    Ring ring = Ring(0.1, uv);
    /* 亮度🎨 */ float level = wave(uv, gain) * TWICE(ring.width);
    #if USE_RED
      level *= vec3(1.0, 0.0, 0.0).r;
    #endif
    /* 结果🎨 */ return tint * level;
  }
}%
"#;

const CHUNK: &str = "#define TWICE(x) ((x) * 2.0)
// 一道波浪
/* 波🎨 */ float wave (vec2 at, float height) { return sin(at.x) * height; }
";

/// A folder whose name needs escaping in a URI.
const HOME: &str = "特效 #1 [50%]";

/// [`EFFECT`] and [`CHUNK`] on disk, with their URIs.
struct Desk {
    editor: Editor,
    folder: Folder,
    effect: String,
    chunk: String,
}

impl Desk {
    fn new() -> Self {
        Self::with(Editor::start)
    }

    fn with(start: impl FnOnce(&Folder) -> Editor) -> Self {
        let folder = Folder::new();
        let effect = uri(&folder.write(&format!("{HOME}/a.effect"), EFFECT));
        let chunk = uri(&folder.write(&format!("{HOME}/wave.chunk"), CHUNK));
        Self { editor: start(&folder), folder, effect, chunk }
    }

    /// Asks about the effect with one change.
    fn ask(&mut self, question: &str, old: &str, new: &str) -> Value {
        self.editor.ask_at(question, &self.effect, &changed(old, new))
    }

    /// Asks at the cursor in a piece of the effect.
    fn ask_at(&mut self, question: &str, marked: &str) -> Value {
        self.ask(question, &marked.replace('‸', ""), marked)
    }
}

#[track_caller]
fn changed(old: &str, new: &str) -> String {
    assert!(EFFECT.contains(old), "{old}");
    EFFECT.replacen(old, new, 1)
}

/// One text from each member of a list.
fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|member| member[key].as_str().unwrap()).collect()
}

/// On a thread of the test's, with another program for the preview.
fn in_process(folder: &Folder, locale: &str, program: PathBuf) -> Editor {
    let (ours, theirs) = Connection::memory();
    let options = Options { language: None, chunks: None, chunk_copies: folder.path(".cache"), program };
    std::thread::spawn(move || lsp::serve(&theirs, options));
    Editor::connect(ours, folder, locale)
}

#[test]
fn the_exit_status_says_whether_the_editor_shut_the_server_down() {
    for is_polite in [true, false] {
        let mut desk = Desk::new();
        desk.editor.write(&desk.effect, EFFECT);
        if is_polite {
            assert_eq!(desk.editor.ask("shutdown", Value::Null).unwrap(), Value::Null);
        }
        desk.editor.tell("exit", Value::Null);
        assert_eq!(desk.editor.process.take().unwrap().wait().unwrap().success(), is_polite);
    }
}

#[test]
fn input_that_is_not_the_protocol_is_named() {
    let mut process = program().arg("lsp").stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    process.stdin.take().unwrap().write_all(b"hello\r\n\r\n").unwrap();
    let output = process.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Language Server Protocol"));
}

#[test]
fn a_bad_request_is_refused_and_the_next_is_answered() {
    let mut desk = Desk::new();
    let closed = json!({ "textDocument": { "uri": desk.chunk }, "position": { "line": 0, "character": 0 } });
    let mut refusal = |method: &str, params: Value| desk.editor.ask(method, params).unwrap_err().code;
    assert_eq!(refusal("workspace/symbol", json!({})), ErrorCode::MethodNotFound as i32);
    assert_eq!(refusal("textDocument/hover", json!({ "position": 7 })), ErrorCode::InvalidParams as i32);
    assert_eq!(refusal("textDocument/hover", closed), ErrorCode::RequestFailed as i32);
    let mut far = desk.editor.write(&desk.effect, EFFECT);
    far["position"] = json!({ "line": u32::MAX, "character": u32::MAX });
    assert_eq!(desk.editor.ask("textDocument/hover", far).unwrap(), Value::Null);
}

#[test]
fn the_editors_locale_chooses_the_language() {
    let mut desk = Desk::with(|folder| in_process(folder, "zh-cn", PathBuf::new()));
    let is_chinese = |text: &Value| text.as_str().unwrap().contains(|c| ('一'..='龥').contains(&c));
    assert!(is_chinese(&desk.ask_at("hover", "cull‸Mode")["contents"]["value"]));
    desk.editor.write(&desk.effect, &changed("tint * level", "tint * levle"));
    assert!(is_chinese(&desk.editor.problems(&desk.effect)[0]["message"]));
}

#[test]
fn every_question_is_answered_while_an_effect_is_typed_from_its_start_or_into_its_middle() {
    let mut desk = Desk::new();
    for (at, _) in EFFECT.char_indices().step_by(29) {
        let next_line = EFFECT[at..].find('\n').map_or("", |end| &EFFECT[at + end..]);
        for rest in ["", next_line] {
            let mut params = desk.editor.write(&desk.effect, &format!("{}‸{rest}", &EFFECT[..at]));
            params["newName"] = "fresh".into();
            for question in [
                "completion",
                "hover",
                "signatureHelp",
                "definition",
                "references",
                "rename",
                "documentSymbol",
                "documentColor",
            ] {
                if let Err(refusal) = desk.editor.ask(&format!("textDocument/{question}"), params.clone()) {
                    assert_eq!(
                        refusal.code,
                        ErrorCode::RequestFailed as i32,
                        "{question} at {at}: {}",
                        refusal.message
                    );
                }
            }
        }
    }
}
