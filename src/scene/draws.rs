//! A sprite with its material, as the draws that the engine would make of it.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use kurbo::Affine;

use super::default_textures::default_texture;
use super::{MeshWriter, Shot, Surface, Wishes};
use crate::effect::PassState;
use crate::material::{CompiledPass, Controls, DriverInputs, PassUniforms, Passes, TextureChoice};
use crate::recipe::RecipePictures;
use crate::render::{Draw, DrawMaterial, DrawSource, Frame, Stencil, TextureSource};
use crate::source::Diagnostic;
use crate::stage::{self, Color, Stage, Vertex};

impl DrawSource for Shot<'_> {
    fn frame(&self) -> Result<Cow<'_, Frame<'_>>, Diagnostic> {
        let (layout, time_secs) = (self.layout(), self.time_secs);
        stage::check_size(layout.node)?;
        let mut frame = Frame::empty(layout.canvas, time_secs);
        let (sprite, plain_stage) = (self.scene.sprite.at(time_secs), Stage::default());
        let mut surface = Surface { sprite: &sprite, stage: self.stage, size: layout.node_size() };
        let texture = match &self.scene.screen {
            Some(screen) => {
                // A game's screen is never clear.
                let background = *frame.background.insert(self.stage.background.unwrap_or(Color::BLACK));
                frame.flip = self.stage.screen.as_ref().map(|screen| screen.flip).unwrap_or_default();
                (surface.sprite, surface.stage) = (&screen.sprite, &plain_stage);
                screen.texture(time_secs, background, frame.flip)
            }
            None => {
                stage::check_mesh(&self.scene.sprite, self.stage, surface.size)?;
                (frame.background, frame.backdrop) = (self.stage.background, self.scene.backdrop.clone());
                TextureSource::Image(sprite.texture.clone())
            }
        };
        frame.draws = self.draws(&self.driver_inputs(), &texture);

        let mut writer = MeshWriter::default();
        let color @ [.., opacity] = surface.sprite.vertex_color(self.stage.node_color()).levels();
        // The engine skips a node whose opacity is zero.
        if opacity > 0.0 {
            let framing = Wishes::of(&self.scene.passes(), &frame.draws).map(|wishes| wishes.framing(surface.sprite));
            let [left, bottom] = layout.origin;
            writer.add(surface, framing, color, |Vertex { position: [x, y], uv }| ([left + x, bottom + y, 0.0], uv));
        }
        let mesh = Arc::new(writer.finish(self.scene.effect.dialect));
        for draw in &mut frame.draws {
            draw.mesh = mesh.clone();
        }
        Ok(Cow::Owned(frame))
    }
}

impl<'a> Shot<'a> {
    /// In pixels, by sampler.
    pub fn texture_sizes(&self) -> HashMap<String, [u32; 2]> {
        let sprite = TextureSource::Image(self.scene.sprite.at(self.time_secs).texture);
        let mut sizes = HashMap::new();
        for (sampler, source) in self.draws(&self.driver_inputs(), &sprite).into_iter().flat_map(|draw| draw.textures) {
            if let TextureSource::Image(texture) = source {
                sizes.insert(sampler.to_owned(), texture.image.size_px());
            }
        }
        sizes
    }

    /// One for each pass, with no mesh yet. `sprite` is what the Sprite hands to the material.
    pub fn draws(&self, inputs: &DriverInputs, sprite: &TextureSource<'a>) -> Vec<Draw<'a>> {
        let passes = self.scene.passes().into_iter().zip(self.states());
        passes.map(|(pass, state)| self.draw(pass, state, inputs, sprite)).collect()
    }

    fn draw(
        &self,
        compiled: CompiledPass<'a>,
        state: PassState,
        inputs: &DriverInputs,
        sprite: &TextureSource<'a>,
    ) -> Draw<'a> {
        let CompiledPass { pass, index, program } = compiled;
        let dialect = self.scene.effect.dialect;
        let uniforms = PassUniforms::new(Passes::of(&self.scene.effect, self.scene.technique), index, self.material);
        let (mut values, mut textures) = (HashMap::new(), HashMap::new());
        for stage in program.stages() {
            for uniform in &stage.uniforms {
                if uniform.slot.is_some() && !Controls::is_engine_name(&uniform.name, dialect) {
                    values.insert(uniform.name.as_str(), uniforms.numbers(uniform, self.material, inputs));
                }
            }
            for sampler in &stage.samplers {
                textures.insert(sampler.name.as_str(), self.texture(&sampler.name, &uniforms, sprite));
            }
        }
        let material = DrawMaterial { program, span: &pass.frag.span, dialect, state, values };
        Draw { mesh: Arc::default(), world_from_local: Affine::IDENTITY, material, textures, stencil: Stencil::Off }
    }

    fn texture(&self, sampler: &'a str, uniforms: &PassUniforms<'a>, sprite: &TextureSource<'a>) -> TextureSource<'a> {
        TextureSource::Image(match uniforms.texture(sampler, self.material) {
            TextureChoice::Sprite => return sprite.clone(),
            TextureChoice::File(path) => match self.scene.textures.get(path) {
                Some(texture) => texture.clone(),
                None => default_texture(uniforms.default_texture(sampler), None),
            },
            TextureChoice::Recipe(recipe) => self.scene.workspace.cache::<RecipePictures>().texture(recipe),
            TextureChoice::Default { name, sampler } => default_texture(name, sampler),
        })
    }
}
