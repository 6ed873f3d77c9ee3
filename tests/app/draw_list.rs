//! Frames that are not one sprite: several meshes, other attributes, transforms, and targets that feed later draws.

use std::collections::HashMap;
use std::sync::Arc;

use kurbo::Affine;
use spritefx::document;
use spritefx::effect::state::{Blend, Cull, Factor};
use spritefx::effect::{Effect, PassState};
use spritefx::render::{Draw, DrawMaterial, Frame, Mesh, SecondDevice, Stencil, TargetKind, TextureSource};
use spritefx::shader::{Options, Program};
use spritefx::stage::{Sampling, Wrap};

use crate::formats::open;
use crate::support::{effect, gpu};

struct Compiled(Arc<Effect>, Arc<Program>);

/// The vertex stage applies the world matrix, and hands on the attribute `a_extra` as `extra`.
fn compile(declarations: &str, color: &str) -> Compiled {
    let text = effect("", &format!("in vec4 extra;\n{declarations}\nvec4 shade () {{ return {color}; }}"))
        .replace("out vec2 uv;", "out vec2 uv; in vec4 a_extra; out vec4 extra;\n#include <builtin/uniforms/cc-local>")
        .replace("return cc_matViewProj *", "extra = a_extra; return cc_matViewProj * cc_matWorld *");
    let effect = open(&text).effect.unwrap();
    let options = Options { extra_attributes: &["a_extra"], ..Options::default() };
    let (_, program) = document::compile(&effect, &Default::default(), options, &Default::default()).unwrap().remove(0);
    Compiled(effect, program)
}

/// A square of one pixel at the origin, moved by `place`.
fn square(Compiled(effect, program): &Compiled, place: Affine, extra: [f32; 3]) -> Draw<'_> {
    let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    let mesh = Mesh::default().with("a_extra", [extra; 6]).with("a_texCoord", corners).with("a_position", corners);
    let material = DrawMaterial {
        program,
        span: &effect.techniques[0].passes[0].span,
        dialect: effect.dialect,
        state: PassState::new(Blend::OFF, Cull::None, false),
        values: HashMap::new(),
    };
    Draw { mesh: Arc::new(mesh), world_from_local: place, material, textures: HashMap::new(), stencil: Stencil::Off }
}

fn frame(target: TargetKind, draws: Vec<Draw<'_>>) -> Frame<'_> {
    Frame { target, draws, ..Frame::empty([2, 2], 0.0) }
}

#[test]
fn each_draw_has_its_own_mesh_transform_and_values() {
    let (plain, tinted) =
        (compile("", "extra"), compile("uniform K { float level; };", "extra + vec4(0, 0, level, 0)"));
    let mut top_right = square(&tinted, Affine::translate((1.0, 1.0)), [0.0, 1.0, 0.0]);
    top_right.material.values.insert("level", vec![0.2]);
    let bottom_row = square(&plain, Affine::scale_non_uniform(2.0, 1.0), [1.0, 0.0, 0.0]);
    let picture = gpu().picture(&frame(TargetKind::Screen, vec![bottom_row, top_right])).unwrap().pixels;
    assert_eq!(picture.as_chunks::<4>().0, [[0; 4], [0, 255, 51, 255], [255, 0, 0, 255], [255, 0, 0, 255]]);
}

#[test]
fn a_float_target_keeps_any_number_and_feeds_a_later_draw() {
    let (plain, reader) = (compile("", "extra"), compile("uniform sampler2D earlier;", "texture(earlier, uv) * 2.0"));
    let bottom_left = square(&plain, Affine::IDENTITY, [-3.5, 1e9, 0.001]);
    let earlier = gpu().draw(&frame(TargetKind::FloatTexture, vec![bottom_left]), None).unwrap();
    let mut whole = square(&reader, Affine::scale(2.0), [0.0; 3]);
    whole.textures.insert("earlier", TextureSource::Drawn(earlier.into(), Sampling::linear(Wrap::Clamp)));
    let doubled = gpu().draw(&frame(TargetKind::FloatTexture, vec![whole]), None).unwrap();
    let values = gpu().read(&doubled).unwrap().wait_for_values().unwrap();
    assert_eq!([values[(0, 1)].0, values[(1, 0)].0], [[-7.0, 2e9, 0.002, 2.0], [0.0; 4]]);
}

#[test]
fn a_render_texture_blends_alpha_by_the_passs_own_factors() {
    let translucent = compile("", "vec4(extra.rgb, 0.4)");
    let alpha_after_two = |alpha_blend| {
        let mut draw = square(&translucent, Affine::scale(2.0), [1.0; 3]);
        draw.material.state = PassState { alpha_blend, ..PassState::new(Blend::NORMAL, Cull::None, false) };
        gpu().picture(&frame(TargetKind::Texture, vec![draw.clone(), draw])).unwrap().pixels[(0, 0)].0
    };
    assert_eq!(alpha_after_two(Blend::adding(Factor::One, Factor::Zero)), [163, 163, 163, 102]);
    assert_eq!(alpha_after_two(Blend::adding(Factor::One, Factor::One)), [163, 163, 163, 204]);
}

#[test]
fn a_second_device_is_opened_once_and_draws_what_the_first_does() {
    let plain = compile("", "extra");
    let red = frame(TargetKind::Screen, vec![square(&plain, Affine::IDENTITY, [1.0, 0.0, 0.0])]);
    let second = SecondDevice::beside(gpu());
    assert_eq!(second.gpu().picture(&red).unwrap().pixels, gpu().picture(&red).unwrap().pixels);
    assert_eq!(second.gpu().device, second.clone().gpu().device);
    let is_opengl = gpu().adapter.get_info().backend == wgpu::Backend::Gl;
    assert_eq!(second.gpu().device == gpu().device, is_opengl);
}
