//! A sprite with its material, as the draws that the engine would make of it.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use kurbo::Affine;

use super::Shot;
use super::default_textures::default_texture;
use crate::effect::PassState;
use crate::frame::{self, Growth, Space};
use crate::material::{CompiledPass, Controls, PassUniforms, Passes, TextureChoice};
use crate::recipe::RecipePictures;
use crate::render::{Draw, DrawMaterial, DrawSource, Frame, Mesh, TargetKind, TextureSource};
use crate::source::Diagnostic;
use crate::stage::{self, Layout, Texture, Vertex};

impl DrawSource for Shot<'_> {
    fn frame(&self) -> Result<Cow<'_, Frame<'_>>, Diagnostic> {
        let layout = self.layout();
        stage::check_size(layout.node)?;
        stage::check_mesh(&self.scene.sprite, self.stage, &layout)?;
        let passes = self.scene.passes();
        let mut draws: Vec<_> = passes.iter().zip(self.states()).map(|(pass, state)| self.draw(*pass, state)).collect();
        let mesh = Arc::new(self.mesh(&layout, &passes, &draws));
        for draw in &mut draws {
            draw.mesh = mesh.clone();
        }
        Ok(Cow::Owned(Frame {
            target: TargetKind::Screen,
            canvas_px: layout.canvas,
            time_secs: self.time_secs,
            background: self.stage.background,
            backdrop: self.scene.backdrop.clone(),
            draws,
        }))
    }
}

impl<'a> Shot<'a> {
    /// All the passes share it, so it grows as far as any of them asks.
    fn mesh(&self, layout: &Layout, passes: &[CompiledPass<'_>], draws: &[Draw<'_>]) -> Mesh {
        let [.., opacity] = self.stage.node_color().levels();
        // The engine skips a node whose opacity is zero.
        if opacity == 0.0 {
            return Mesh::default();
        }
        let sprite = self.scene.sprite.at(self.time_secs);
        let Some(asking) = passes.iter().find(|pass| frame::is_asked_by(pass.program)) else {
            return self.plain_mesh(stage::mesh(&sprite, self.stage, layout));
        };
        let mut growth_px: f32 = 0.0;
        for (compiled, draw) in passes.iter().zip(draws) {
            let numbers_of = |uniform: &str| draw.material.values.get(uniform).map_or(&[][..], Vec::as_slice);
            growth_px = growth_px.max(Growth::of(compiled.pass).pixels(sprite.untrimmed_size_px(), numbers_of));
        }
        let vertices = frame::vertices(&sprite, self.stage, layout, Space::of(asking.pass), growth_px);
        let mut mesh = self.plain_mesh(vertices.iter().map(|vertex| vertex.plain).collect());
        for (index, name) in frame::ATTRIBUTES.into_iter().enumerate() {
            mesh = mesh.with(name, vertices.iter().map(|vertex| vertex.frame[index]));
        }
        mesh
    }

    fn plain_mesh(&self, vertices: Vec<Vertex>) -> Mesh {
        let [position_name, uv_name, color_name] = self.scene.effect.dialect.rules().sprite_attributes();
        Mesh::default()
            .with(position_name, vertices.iter().map(|vertex| vertex.position))
            .with(uv_name, vertices.iter().map(|vertex| vertex.uv))
            .with(
                color_name,
                std::iter::repeat_n(self.scene.sprite.vertex_color(self.stage.node_color()).levels(), vertices.len()),
            )
    }

    fn draw(&self, compiled: CompiledPass<'a>, state: PassState) -> Draw<'a> {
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
        Draw { mesh: Arc::default(), world_from_local: Affine::IDENTITY, material, textures }
    }

    fn texture(&self, sampler: &'a str, uniforms: &PassUniforms<'a>) -> Texture {
        match uniforms.texture(sampler, self.material) {
            TextureChoice::Sprite => self.scene.sprite.at(self.time_secs).texture,
            TextureChoice::File(path) => match self.scene.textures.get(path) {
                Some(texture) => texture.clone(),
                None => default_texture(uniforms.default_texture(sampler), None),
            },
            TextureChoice::Recipe(recipe) => self.scene.workspace.cache::<RecipePictures>().texture(recipe),
            TextureChoice::Default { name, sampler } => default_texture(name, sampler),
        }
    }
}
