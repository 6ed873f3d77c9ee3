//! A world at a time, as a frame. Nodes that share a material, a texture and a Mask share one mesh.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use indexmap::IndexMap;
use kurbo::Point;

use super::art::{Art, Kind};
use super::figure::Figure;
use super::looks::LookId;
use super::order::Item;
use super::view::Eye;
use super::{Trial, World, leftovers};
use crate::effect::state::{Blend, Factor};
use crate::material::{DriverInputs, Motion};
use crate::nodes::Node;
use crate::project::Generation;
use crate::render::{Draw, DrawSource, Earlier, Frame, Gpu, Inset, Stencil, Step, TargetKind, TextureSource};
use crate::scene::{MeshWriter, Shot, Underlay, Wishes};
use crate::source::Diagnostic;
use crate::stage::{Color, Flip, Layout, Stage};

/// Everything that one frame of a world depends on.
#[derive(Clone, Copy)]
pub struct WorldShot<'a> {
    pub world: &'a World,
    pub time_secs: f64,
    /// Nothing for a transparent picture.
    pub background: Option<Color>,
    pub trial: Option<Trial<'a>>,
}

/// What a figure is drawn with.
#[derive(Clone, Copy)]
pub(super) struct Dress<'a> {
    pub shot: Shot<'a>,
    /// Nothing for the trial.
    pub look: Option<LookId>,
    pub is_built_in: bool,
    /// Source and destination, in place of the material's own.
    pub blend: Option<[Factor; 2]>,
    /// As [`super::Look::unfilled`].
    unfilled: &'a [(String, String)],
}

/// What the nodes of one mesh have in common.
#[derive(PartialEq, Eq, Hash)]
struct Likeness<'a> {
    look: Option<LookId>,
    unfilled: &'a [(String, String)],
    texture: usize,
    stencil: Stencil,
    blend: Option<[Factor; 2]>,
    /// The sizes of node and sprite and the colour, where a driver reads them.
    driven_by: Option<([u32; 2], [u32; 2], [u8; 4])>,
}

/// Draws one shot's frames.
struct Painter<'a> {
    shot: WorldShot<'a>,
    flip: Flip,
    /// For each node, whether the trial is on it.
    tried: Vec<bool>,
    /// By texture, the render textures that have been drawn.
    drawn: HashMap<usize, Arc<Earlier<'a>>>,
    /// By texture, what cameras have drawn in each area of it, from the earliest.
    parts: HashMap<usize, IndexMap<[u32; 4], Inset<'a>>>,
}

impl DrawSource for WorldShot<'_> {
    fn frame(&self) -> Result<Cow<'_, Frame<'_>>, Diagnostic> {
        Ok(Cow::Owned(self.flipped(Flip::WebGl)))
    }
}

impl Underlay for World {
    fn frame(&self, time_secs: f64, flip: Flip) -> Frame<'_> {
        WorldShot { world: self, time_secs, background: None, trial: None }.flipped(flip)
    }

    fn is_animated(&self) -> bool {
        self.is_animated()
    }

    fn may_be_slow(&self, gpu: &Gpu) -> bool {
        self.may_be_slow(gpu)
    }
}

impl<'a> WorldShot<'a> {
    /// Whether the custom materials could hold the device for long, on the part of the picture that they cover.
    pub fn has_slow_materials(&self, gpu: &Gpu) -> bool {
        let (world, tried, mut pixels) = (self.world, self.tried(), 0.0);
        let [width, height] = world.canvas_px.map(|side| side as f32);
        for item in world.order.iter().filter(|item| tried[item.node] || world.material_of(item.node).is_some()) {
            let [corner, across, _, up] = world.outline(item.node);
            let length = |end: [f32; 2]| (end[0] - corner[0]).hypot(end[1] - corner[1]);
            pixels += (length(across) * length(up)).min(width * height);
        }
        let of_trial = self.trial.iter().flat_map(|trial| &trial.scene.programs).map(|(_, program)| &**program);
        gpu.may_be_slow(world.programs().chain(of_trial), [pixels as u32, 1])
    }

    pub fn is_animated(&self) -> bool {
        self.world.is_animated() || self.trial.is_some_and(|trial| trial.scene.is_animated(trial.material))
    }

    fn flipped(self, flip: Flip) -> Frame<'a> {
        let mut painter =
            Painter { shot: self, flip, tried: self.tried(), drawn: HashMap::new(), parts: HashMap::new() };
        // A camera sees what a later one drew in the frame before. Of that frame, only what is read gets drawn.
        let eyes = &self.world.offscreen;
        for eye in eyes.iter().skip(1).chain(eyes) {
            painter.draw_into_texture(eye);
        }
        Frame { background: self.background, ..painter.frame(&self.world.screen, self.world.canvas_px) }
    }

    /// For each node, whether the trial is on it.
    pub(super) fn tried(&self) -> Vec<bool> {
        match self.trial {
            Some(trial) => self.world.marks(trial.on),
            None => vec![false; self.world.tree.nodes.len()],
        }
    }

    /// Nothing if its material is broken.
    pub(super) fn dress(&self, node: &Node, figure: &Figure, is_tried: bool) -> Option<Dress<'a>> {
        static PLAIN_STAGE: LazyLock<Stage> = LazyLock::new(Stage::default);
        let World { looks, tree, .. } = self.world;
        let (scene, material, look) = match self.trial {
            Some(trial) if is_tried && node.mask.is_none() => (trial.scene, trial.material, None),
            _ => looks.get(figure.look).map(|look| (&look.scene, &look.material, Some(figure.look)))?,
        };
        let is_built_in = look.is_some_and(|look| looks.file(look).is_none());
        let heeds_blend = is_built_in || tree.generation == Generation::Two;
        let blend = node.renderer.as_ref().filter(|_| heeds_blend).and_then(|renderer| renderer.blend);
        let shot = Shot { scene, material, stage: &PLAIN_STAGE, time_secs: self.time_secs };
        // A material that is being tuned keeps its render textures.
        let own = looks.get(figure.look).filter(|own| own.scene.effect.file.path == scene.effect.file.path);
        Some(Dress { shot, look, is_built_in, blend, unfilled: own.map_or(&[], |own| &own.unfilled) })
    }
}

impl<'a> Painter<'a> {
    fn draw_into_texture(&mut self, eye: &Eye) {
        let [left, bottom, width, height] = eye.area_px;
        let Some(art) = eye.target.as_ref().filter(|_| width > 0 && height > 0) else { return };
        let (texture, size_px) = (art.texture_id(), art.sprite.size_px());
        self.drawn.remove(&texture);
        let frame = self.frame(eye, [width, height]);
        let mut earlier = Earlier::new(Frame { target: TargetKind::Texture, background: eye.clear_color, ..frame });
        let first_row = if self.flip == Flip::Metal { size_px[1] - bottom - height } else { bottom };
        let parts = self.parts.entry(texture).or_default();
        parts.shift_remove(&eye.area_px);
        parts.insert(eye.area_px, Inset { earlier: earlier.clone(), corner_px: [left, first_row] });
        if [width, height] != size_px {
            let clear = Frame { target: TargetKind::Texture, ..Frame::empty(size_px, self.shot.time_secs) };
            earlier = Earlier::with_insets(clear, parts.values().cloned().collect());
        }
        self.drawn.insert(texture, earlier);
    }

    fn frame(&self, eye: &Eye, canvas_px: [u32; 2]) -> Frame<'a> {
        let world = self.shot.world;
        let (mut groups, mut shown) = (IndexMap::new(), Vec::new());
        for item in &world.order {
            let (node, Some(figure)) = (&world.tree.nodes[item.node], &world.figures[item.node]) else { continue };
            let Some(dress) = self.shot.dress(node, figure, self.tried[item.node]) else { continue };
            // A custom vertex program can move a node into view.
            if !eye.sees(node) || (dress.is_built_in && is_out_of_view(node, figure, eye, canvas_px)) {
                continue;
            }
            let inputs = self.driver_inputs(item, figure, canvas_px);
            let group = groups.entry(likeness(item, figure, &dress, &inputs));
            shown.push((item, figure, dress, group.index()));
            group.or_insert_with(|| (dress.shot, self.draws(item, figure, &dress, &inputs)));
        }

        let wishes: Vec<_> = groups.values().map(|(shot, draws)| Wishes::of(&shot.scene.passes(), draws)).collect();
        let mut writers: Vec<_> = groups.values().map(|_| MeshWriter::default()).collect();
        let mut runs: Vec<(usize, Range<u32>)> = Vec::new();
        for (item, figure, dress, group) in shown {
            let writer = &mut writers[group];
            let first = writer.vertex_count();
            let framing = wishes[group].as_ref().map(|wishes| wishes.framing(&figure.art.sprite));
            let flips = dress.is_built_in && figure.art.kind == Kind::RenderTexture && self.flip == Flip::WebGl;
            figure.write(&world.tree.nodes[item.node], framing, self.color(item, figure, &dress), flips, writer);
            match runs.last_mut() {
                Some((last, vertices)) if *last == group => vertices.end = writer.vertex_count(),
                _ => runs.push((group, first..writer.vertex_count())),
            }
        }

        let mut frame = Frame { camera: eye.camera, flip: self.flip, ..Frame::empty(canvas_px, self.shot.time_secs) };
        let mut passes = Vec::new();
        for ((shot, draws), writer) in groups.into_values().zip(writers) {
            let mesh = Arc::new(writer.finish(shot.scene.effect.dialect));
            passes.push(frame.draws.len()..frame.draws.len() + draws.len());
            frame.draws.extend(draws.into_iter().map(|draw| Draw { mesh: mesh.clone(), ..draw }));
        }
        // As in the engine, each pass is drawn over the whole batch before the next.
        let order = frame.order.insert(Vec::new());
        for (group, vertices) in runs {
            order.extend(passes[group].clone().map(|draw| Step { draw, vertices: vertices.clone() }));
        }
        if world.tree.generation == Generation::Two {
            leftovers::bind(&mut frame.draws, order);
        }
        frame
    }

    fn driver_inputs(&self, item: &Item, figure: &Figure, canvas: [u32; 2]) -> DriverInputs {
        let Color([red, green, blue, _]) = figure.tint;
        let node = figure.size.map(|side| (side.abs().round() as u32).max(1));
        DriverInputs {
            time_secs: self.shot.time_secs,
            layout: Layout { canvas, node, origin: [0.0; 2], sprite: figure.art.sprite.size_px() },
            node_color: Color([red, green, blue, (item.opacity * 255.0).round() as u8]),
        }
    }

    /// One for each pass, with no mesh yet.
    fn draws(&self, item: &Item, figure: &Figure, dress: &Dress<'a>, inputs: &DriverInputs) -> Vec<Draw<'a>> {
        let mut draws = dress.shot.draws(inputs, &self.source(&figure.art));
        for draw in &mut draws {
            for (property, uuid) in dress.unfilled {
                if let Some(art) = self.shot.world.render_textures.get(uuid)
                    && let Some(texture) = draw.textures.get_mut(property.as_str())
                    && dress.shot.material.value(0, property).is_none()
                {
                    *texture = self.source(art);
                }
            }
            draw.stencil = item.stencil;
            if let Some([source, destination]) = dress.blend {
                draw.material.state.blend = Blend::adding(source, destination);
            }
        }
        draws
    }

    /// A render texture that no camera has drawn into is clear.
    fn source(&self, art: &Art) -> TextureSource<'a> {
        match self.drawn.get(&art.texture_id()) {
            Some(earlier) => TextureSource::Earlier(earlier.clone(), art.sprite.texture.sampling),
            None => TextureSource::Image(art.sprite.texture.clone()),
        }
    }

    fn color(&self, item: &Item, figure: &Figure, dress: &Dress<'_>) -> [f32; 4] {
        let [red, green, blue, _] = figure.tint.levels();
        if self.shot.world.tree.generation == Generation::Three {
            return [red, green, blue, item.opacity];
        }
        // 2.x keeps a byte. The margin keeps an opacity that is a whole byte from falling to the one below.
        let alpha = (item.opacity * 255.0 + 1e-3).floor() / 255.0;
        let weight = if matches!(dress.blend, Some([Factor::One, _])) { alpha } else { 1.0 };
        [red * weight, green * weight, blue * weight, alpha]
    }
}

fn likeness<'a>(item: &Item, figure: &Figure, dress: &Dress<'a>, inputs: &DriverInputs) -> Likeness<'a> {
    let mut motions = dress.shot.material.drivers.values().map(|driver| &driver.motion);
    let is_driven = motions.any(|motion| matches!(motion, Motion::Size { .. } | Motion::NodeColor));
    Likeness {
        look: dress.look,
        unfilled: dress.unfilled,
        texture: figure.art.texture_id(),
        stencil: item.stencil,
        blend: dress.blend,
        driven_by: is_driven.then_some((inputs.layout.node, inputs.layout.sprite, inputs.node_color.0)),
    }
}

fn is_out_of_view(node: &Node, figure: &Figure, eye: &Eye, [width, height]: [u32; 2]) -> bool {
    // Glyphs can stand outside their box.
    if figure.art.sprite.glyphs().is_some() {
        return false;
    }
    let reach = [f64::from(width) / f64::from(height), 1.0].map(|share| share * eye.camera.height.abs() / 2.0);
    let view_from_world = eye.camera.view_from_world();
    let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|share| {
        let [x, y, _] =
            node.world.place([0, 1].map(|axis| (figure.origin[axis] + share[axis] * figure.size[axis]).into()));
        let Point { x, y } = view_from_world * Point::new(x, y);
        [x, y]
    });
    (0..2).any(|axis| {
        let offsets = corners.map(|corner| corner[axis]);
        offsets.iter().all(|offset| *offset > reach[axis]) || offsets.iter().all(|offset| *offset < -reach[axis])
    })
}
