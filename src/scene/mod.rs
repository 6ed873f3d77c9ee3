//! One sprite with its effect, ready to draw: the source of the draws that the preview shows. Knows nothing of files or egui.

mod default_textures;
mod draws;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::effect::state::{Blend, Factor};
use crate::effect::{Effect, Pass, PassState};
use crate::material::{CompiledPass, DriverInputs, Material};
use crate::shader::{Program, StageProgram};
use crate::source::Workspace;
use crate::stage::{BlendMode, Image, Layout, Sprite, Stage, Texture};

/// The parts of a picture that take time to make: compiled programs and decoded images.
#[derive(Clone, Debug)]
pub struct Scene {
    pub effect: Arc<Effect>,
    pub technique: usize,
    /// For each pass that is drawn, its place in the technique and its program.
    pub programs: Vec<(usize, Arc<Program>)>,
    pub sprite: Sprite,
    pub backdrop: Option<Arc<Image>>,
    pub textures: HashMap<PathBuf, Texture>,
    /// The one that it was loaded in, where its variants are compiled too.
    pub workspace: Workspace,
}

/// Everything that one frame depends on.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub scene: &'a Scene,
    pub material: &'a Material,
    pub stage: &'a Stage,
    pub time_secs: f64,
}

impl Scene {
    pub fn passes(&self) -> Vec<CompiledPass<'_>> {
        let passes = &self.effect.techniques[self.technique].passes;
        self.programs
            .iter()
            .map(|(index, program)| CompiledPass { index: *index, pass: &passes[*index], program })
            .collect()
    }

    /// The vertex and the fragment stage of each pass that is drawn.
    pub fn stages(&self) -> impl Iterator<Item = &StageProgram> {
        self.programs.iter().flat_map(|(_, program)| program.stages())
    }

    pub fn layout(&self, stage: &Stage) -> Layout {
        stage.layout(&self.sprite, self.backdrop.as_deref())
    }

    /// Whether both would draw the same, because they share their programs and pictures.
    pub fn is_same(&self, other: &Self) -> bool {
        fn identity(scene: &Scene) -> impl PartialEq {
            let programs: Vec<_> = scene.programs.iter().map(|(_, program)| Arc::as_ptr(program)).collect();
            let Sprite { texture, rect, rotated, .. } = &scene.sprite;
            (programs, Arc::as_ptr(&texture.image), texture.sampling, *rect, *rotated)
        }
        identity(self) == identity(other)
    }

    /// Only loops can make a frame take seconds.
    pub fn may_be_slow(&self) -> bool {
        self.stages().any(|stage| stage.reports_overrun)
    }

    /// Whether the picture can change with the time.
    pub fn is_animated(&self, material: &Material) -> bool {
        let mut uniforms = self.stages().flat_map(|stage| &stage.uniforms);
        uniforms.any(|uniform| uniform.name == "cc_time" && uniform.slot.is_some())
            || self.sprite.run.is_some()
            || material.playing_clip().is_some()
            || material.drivers.values().any(|driver| driver.motion.depends_on_time())
    }
}

impl Shot<'_> {
    pub fn layout(&self) -> Layout {
        self.scene.layout(self.stage)
    }

    pub fn driver_inputs(&self) -> DriverInputs {
        DriverInputs { time_secs: self.time_secs, layout: self.layout(), node_color: self.stage.node_color() }
    }

    /// The state of each drawn pass, after the material's and the stage's overrides.
    pub fn states(&self) -> Vec<PassState> {
        let rules = self.scene.effect.dialect.rules();
        let mut states: Vec<PassState> = Vec::new();
        for CompiledPass { index, pass, .. } in self.scene.passes() {
            let mut state = pass.state;
            if let Some(overrides) = self.material.passes.get(index).and_then(|values| values.states.as_ref()) {
                state.apply(overrides, rules.has_color_mask);
            }
            if rules.shares_first_depth_state
                && let Some(first) = states.first()
            {
                state.depth = first.depth;
            }
            state.blend = self.stage.blend.map_or(state.blend, |mode| blend_of(mode, self.is_premultiplied(pass)));
            states.push(state);
        }
        states
    }

    /// Whether the colour that a pass writes is already multiplied by its alpha.
    fn is_premultiplied(&self, pass: &Pass) -> bool {
        pass.state.blend == Blend::adding(Factor::One, Factor::OneMinusSrcAlpha) || self.scene.sprite.premultiplied
    }
}

fn blend_of(mode: BlendMode, is_premultiplied: bool) -> Blend {
    let weighted = if is_premultiplied { Factor::One } else { Factor::SrcAlpha };
    match mode {
        BlendMode::Normal => Blend::adding(weighted, Factor::OneMinusSrcAlpha),
        BlendMode::Additive => Blend::adding(weighted, Factor::One),
        BlendMode::Multiply => Blend::adding(Factor::DstColor, Factor::OneMinusSrcAlpha),
        BlendMode::Screen => Blend::adding(Factor::One, Factor::OneMinusSrcColor),
    }
}
