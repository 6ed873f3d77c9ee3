//! One sprite with its effect, ready to draw: the source of the draws that the preview shows. Knows nothing of files or egui.

mod default_textures;
mod draws;
mod meshes;
mod whole_screen;

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

pub use self::default_textures::is_unassigned;
pub use self::meshes::{Framing, MeshWriter, Surface, Wishes};
pub use self::whole_screen::{Underlay, WholeScreen};
use crate::effect::state::{Blend, Factor};
use crate::effect::{Effect, Pass, PassState};
use crate::frame::{self, Growth};
use crate::material::{CompiledPass, DriverInputs, Material};
use crate::shader::{Program, StageProgram};
use crate::source::Workspace;
use crate::stage::{BlendMode, Image, Layout, MAX_SIDE_PX, Sprite, SpriteType, Stage, Texture};

/// The parts of a picture that take time to make: compiled programs and decoded images.
#[derive(Clone, Debug)]
pub struct Scene {
    pub effect: Arc<Effect>,
    /// Whether the effect is merged from layers. It then has their pass states in it.
    pub is_merged: bool,
    pub technique: usize,
    /// For each pass that is drawn, its place in the technique and its program.
    pub programs: Vec<(usize, Arc<Program>)>,
    pub sprite: Sprite,
    pub backdrop: Option<Arc<Image>>,
    /// Present if the effect runs over the whole screen, in place of the sprite and its backdrop.
    pub screen: Option<WholeScreen>,
    pub textures: HashMap<PathBuf, Texture>,
    /// Every file that its load asked for, found or not.
    pub read: Arc<BTreeSet<PathBuf>>,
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

    /// The one whose mesh and UVs the effect gets.
    pub fn shown_sprite(&self) -> &Sprite {
        self.screen.as_ref().map_or(&self.sprite, |screen| &screen.sprite)
    }

    pub fn layout(&self, stage: &Stage) -> Layout {
        if let Some(screen) = &self.screen {
            return screen.layout();
        }
        let layout = stage.layout(&self.sprite, self.backdrop.as_deref());
        match self.room_to_grow_px(stage, &layout) {
            margin @ 1.. if stage.margin.is_none() => {
                Stage { margin: Some(margin), ..stage.clone() }.layout(&self.sprite, self.backdrop.as_deref())
            }
            _ => layout,
        }
    }

    /// For the sliders' whole range, so that the canvas holds still while they move.
    fn room_to_grow_px(&self, stage: &Stage, layout: &Layout) -> u32 {
        let image_px = self.sprite.untrimmed_size_px();
        let scale = match stage.sprite_type.unwrap_or_default() {
            _ if self.sprite.glyphs().is_some() => 0.0,
            SpriteType::Simple => {
                let shown_px = if stage.trims() { layout.sprite } else { image_px };
                let [across, down] = [0, 1].map(|axis| layout.node[axis] as f32 / shown_px[axis] as f32);
                across.max(down)
            }
            SpriteType::Sliced => 1.0,
            SpriteType::Tiled | SpriteType::Filled => 0.0,
        };
        let mut growth_px: f32 = 0.0;
        for CompiledPass { pass, program, .. } in self.passes() {
            if frame::is_asked_by(program) {
                growth_px = growth_px.max(Growth::of(pass).most_pixels(image_px));
            }
        }
        // However far a tiny picture is stretched, the node stays in proportion to the canvas.
        let longest_px = layout.node[0].max(layout.node[1]);
        let limit_px = longest_px.max(growth_px.ceil() as u32).min(MAX_SIDE_PX.saturating_sub(longest_px) / 2);
        ((growth_px * scale).ceil() as u32).min(limit_px)
    }

    /// Whether both would draw the same, because they share their programs and pictures.
    pub fn is_same(&self, other: &Self) -> bool {
        fn identity(scene: &Scene) -> impl PartialEq {
            let programs: Vec<_> = scene.programs.iter().map(|(_, program)| Arc::as_ptr(program)).collect();
            let Sprite { texture, rect, rotated, .. } = scene.shown_sprite();
            (programs, Arc::as_ptr(&texture.image), texture.sampling, *rect, *rotated, scene.sprite.glyphs())
        }
        identity(self) == identity(other)
    }

    /// Whether any pass that is drawn reads a uniform.
    pub fn reads(&self, name: &str) -> bool {
        self.stages().flat_map(|stage| &stage.uniforms).any(|uniform| uniform.name == name && uniform.slot.is_some())
    }

    /// Whether the picture can change with the time.
    pub fn is_animated(&self, material: &Material) -> bool {
        self.reads("cc_time")
            || self.sprite.run.is_some()
            || self.screen.iter().flat_map(|screen| &screen.underlay).any(|underlay| underlay.is_animated())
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
            if let Some(overrides) = self.material.passes.get(index).and_then(|values| values.states.as_ref())
                && !self.scene.is_merged
            {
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
