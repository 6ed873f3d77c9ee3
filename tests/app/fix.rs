//! `fix`: each cure, before and after.

mod atlas;
mod command;
mod hazards;
mod script;
mod window;

use std::path::Path;

use spritefx::check::runtime::{Hazard, detect};
use spritefx::document::Document;
use spritefx::fix::{self, Outcome, Wanted};
use spritefx::source::Workspace;

use crate::support::{gpu, open};

const NORMAL: &str = "blendState: { targets: [{ blend: true, blendSrc: src_alpha, blendDst: one_minus_src_alpha }] }";

const VERTEX: &str = "precision highp float;
  #include <builtin/uniforms/cc-global>
  in vec3 a_position;
  in vec2 a_texCoord;
  in vec4 a_color;
  out vec2 uv;
  out vec4 tint;

  vec4 place () {
    uv = a_texCoord; // as it is
    tint = a_color;
    return cc_matViewProj * vec4(a_position, 1.0);
  }";

/// A 3.x effect. `top` goes above `shade`, of which `body` is the inside.
fn source(top: &str, body: &str) -> String {
    format!(
        "CCEffect %{{
  techniques:
  - passes:
    - vert: quad:place
      frag: paint:shade
      depthStencilState: {{ depthTest: false, depthWrite: false }}
      {NORMAL}
      properties: {{}}
}}%

CCProgram quad %{{
  {VERTEX}
}}%

CCProgram paint %{{
  precision highp float; // of the colours
  #include <builtin/uniforms/cc-global>
  #include <builtin/internal/sprite-texture>
  #include <builtin/internal/embedded-alpha>
  in vec2 uv;
  in vec4 tint;
  {top}

  vec4 shade () {{
    {body}
  }}
}}%
"
    )
}

/// A 2.x effect whose `main` has `body` inside, and starts with `pixel` white.
fn old_source(body: &str) -> String {
    format!(
        "CCEffect %{{
  techniques:
  - passes:
    - vert: quad
      frag: paint
      blendState:
        targets:
        - blend: true
      properties:
        texture: {{ value: white }}
}}%
CCProgram quad %{{
  precision highp float;
  #include <cc-global>
  in vec3 a_position;
  #if USE_TEXTURE
    in vec2 a_uv0;
    out vec2 uv;
  #endif
  void main () {{
    #if USE_TEXTURE
      uv = a_uv0;
    #endif
    gl_Position = cc_matViewProj * vec4(a_position, 1.0);
  }}
}}%
CCProgram paint %{{
  precision highp float;
  #include <texture>
  #if USE_TEXTURE
    in vec2 uv;
    uniform sampler2D texture;
  #endif
  void main () {{
    vec4 pixel = vec4(1.0);
    #if USE_TEXTURE
      {body}
    #endif
    gl_FragColor = pixel;
  }}
}}%
"
    )
}

fn outcome(path: &Path, code: &str) -> Outcome {
    let workspace = Workspace::default();
    let request = Document::open(path, &workspace).unwrap().request();
    fix::cures(&request, &workspace, &Wanted { runtime: true, only: vec![code.into()] }, Some(gpu()))
}

/// Writes the cure, sees that nothing is left to cure, and gives the effect's new text.
#[track_caller]
fn cure(path: &Path, code: &str) -> String {
    let first = outcome(path, code);
    assert_eq!((&first.left[..], first.changes.len()), (&[][..], 1), "{}", open(path).1.effect.unwrap().file.text);
    fix::save(&first.changes).unwrap();
    let second = outcome(path, code);
    assert!(second.changes.is_empty() && second.left.is_empty(), "{second:?}");
    first.changes[0].after.clone()
}

fn has(path: &Path, hazard: Hazard) -> bool {
    detect(gpu(), &open(path).1.shot(0.0).unwrap(), hazard).unwrap().is_some()
}
