//! A sprite with its material, as the draws that the engine would make of it.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use kurbo::Affine;

use super::Shot;
use super::default_textures::default_texture;
use crate::effect::PassState;
use crate::material::{CompiledPass, Controls, PassUniforms, Passes, TextureChoice};
use crate::render::{Draw, DrawMaterial, DrawSource, Frame, Mesh, TargetKind, TextureSource};
use crate::source::Diagnostic;
use crate::stage::{self, Layout, Texture};

impl DrawSource for Shot<'_> {
    fn frame(&self) -> Result<Cow<'_, Frame<'_>>, Diagnostic> {
        let layout = self.layout();
        stage::check_size(layout.node)?;
        stage::check_mesh(&self.scene.sprite, self.stage, &layout)?;
        let mesh = Arc::new(self.mesh(&layout));
        let passes = self.scene.passes().into_iter().zip(self.states());
        Ok(Cow::Owned(Frame {
            target: TargetKind::Screen,
            canvas_px: layout.canvas,
            time_secs: self.time_secs,
            background: self.stage.background,
            backdrop: self.scene.backdrop.clone(),
            draws: passes.map(|(pass, state)| self.draw(pass, state, mesh.clone())).collect(),
        }))
    }
}

impl<'a> Shot<'a> {
    fn mesh(&self, layout: &Layout) -> Mesh {
        let color @ [.., opacity] = self.stage.node_color().levels();
        // The engine skips a node whose opacity is zero.
        if opacity == 0.0 {
            return Mesh::default();
        }
        let vertices = stage::mesh(&self.scene.sprite.at(self.time_secs), self.stage, layout);
        let [position_name, uv_name, color_name] = self.scene.effect.dialect.rules().sprite_attributes();
        Mesh::default()
            .with(position_name, vertices.iter().map(|vertex| vertex.position))
            .with(uv_name, vertices.iter().map(|vertex| vertex.uv))
            .with(color_name, std::iter::repeat_n(color, vertices.len()))
    }

    fn draw(&self, compiled: CompiledPass<'a>, state: PassState, mesh: Arc<Mesh>) -> Draw<'a> {
        let CompiledPass { pass, index, program } = compiled;
        let dialect = self.scene.effect.dialect;
        let uniforms = PassUniforms::new(Passes::of(&self.scene.effect, self.scene.technique), index, self.material);
        let inputs = self.driver_inputs();
        let (mut values, mut textures) = (HashMap::new(), HashMap::new());
        for stage in program.stages() {
            for uniform in &stage.uniforms {
                if uniform.slot.is_some() && !Controls::is_engine_name(&uniform.name, dialect) {
                    values.insert(uniform.name.as_str(), uniforms.numbers(uniform, self.material, &inputs));
                }
            }
            for sampler in &stage.samplers {
                textures.insert(sampler.name.as_str(), TextureSource::Image(self.texture(&sampler.name, &uniforms)));
            }
        }
        let material = DrawMaterial { program, span: &pass.frag.span, dialect, state, values };
        Draw { mesh, world_from_local: Affine::IDENTITY, material, textures }
    }

    fn texture(&self, sampler: &'a str, uniforms: &PassUniforms<'a>) -> Texture {
        match uniforms.texture(sampler, self.material) {
            TextureChoice::Sprite => self.scene.sprite.texture.clone(),
            TextureChoice::File(path) => match self.scene.textures.get(path) {
                Some(texture) => texture.clone(),
                None => default_texture(uniforms.default_texture(sampler), None),
            },
            TextureChoice::Default { name, sampler } => default_texture(name, sampler),
        }
    }
}
