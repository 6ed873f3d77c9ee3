//! What there is to draw, as plain data.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use kurbo::Affine;

use super::{Mesh, Stencil, Target, TargetKind};
use crate::effect::{Dialect, PassState};
use crate::shader::Program;
use crate::source::{Diagnostic, Span};
use crate::stage::{Color, Flip, Image, Sampling, Texture};

/// Draws, under one camera.
#[derive(Clone)]
pub struct Frame<'a> {
    pub target: TargetKind,
    pub canvas_px: [u32; 2],
    pub time_secs: f64,
    /// Clear if absent.
    pub background: Option<Color>,
    /// A picture behind the draws, centred at its true size.
    pub backdrop: Option<Arc<Image>>,
    pub camera: Camera,
    pub flip: Flip,
    pub draws: Vec<Draw<'a>>,
    /// If absent, each draw is made whole, in turn. A scene's thousands of nodes take turns among a few draws.
    pub order: Option<Vec<Step>>,
}

/// An orthographic camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the world at the picture's centre.
    pub centre: [f64; 2],
    /// In units of the world. The width follows from the picture's shape.
    pub height: f64,
    /// Counter-clockwise.
    pub turn_radians: f64,
}

/// Some of a draw's vertices.
#[derive(Clone)]
pub struct Step {
    pub draw: usize,
    pub vertices: Range<u32>,
}

/// One pass over one mesh.
#[derive(Clone)]
pub struct Draw<'a> {
    pub mesh: Arc<Mesh>,
    /// `cc_matWorld`. The engine's 2D renderers leave it the identity, and place their vertices themselves.
    pub world_from_local: Affine,
    pub material: DrawMaterial<'a>,
    /// What each of the program's samplers reads, by name.
    pub textures: HashMap<&'a str, TextureSource<'a>>,
    pub stencil: Stencil,
}

#[derive(Clone)]
pub struct DrawMaterial<'a> {
    pub program: &'a Program,
    /// Where the program is written, for when the device refuses it.
    pub span: &'a Span,
    pub dialect: Dialect,
    pub state: PassState,
    /// Each uniform's numbers, by name. One that is absent is the engine's to fill, and reads zero if it does not.
    pub values: HashMap<&'a str, Vec<f64>>,
}

#[derive(Clone)]
pub enum TextureSource<'a> {
    Image(Texture),
    /// An earlier frame. As in WebGL, its first row is the picture's lowest.
    Drawn(Arc<Target>, Sampling),
    Earlier(Arc<Earlier<'a>>, Sampling),
}

/// A frame that is drawn when a draw first reads it.
pub struct Earlier<'a> {
    pub(super) frame: Frame<'a>,
    /// They replace parts of it, in turn.
    pub(super) insets: Vec<Inset<'a>>,
    pub(super) drawn: OnceLock<Result<Target, Diagnostic>>,
}

/// A frame that lies wholly within another of its kind.
#[derive(Clone)]
pub struct Inset<'a> {
    pub earlier: Arc<Earlier<'a>>,
    /// Its first column and row.
    pub corner_px: [u32; 2],
}

impl<'a> Earlier<'a> {
    pub fn new(frame: Frame<'a>) -> Arc<Self> {
        Self::with_insets(frame, Vec::new())
    }

    pub fn with_insets(frame: Frame<'a>, insets: Vec<Inset<'a>>) -> Arc<Self> {
        Arc::new(Self { frame, insets, drawn: OnceLock::new() })
    }
}

impl Camera {
    /// Makes one unit one pixel, with the origin at the bottom-left.
    pub fn of_canvas(canvas_px: [u32; 2]) -> Self {
        Self { centre: canvas_px.map(|side| f64::from(side) / 2.0), height: canvas_px[1].into(), turn_radians: 0.0 }
    }

    /// Puts the centre at the origin, and the picture's edges along the axes.
    pub fn view_from_world(&self) -> Affine {
        Affine::translate((-self.centre[0], -self.centre[1])).then_rotate(-self.turn_radians)
    }
}

/// Anything that can be told as a frame, such as a sprite with its material.
pub trait DrawSource {
    fn frame(&self) -> Result<Cow<'_, Frame<'_>>, Diagnostic>;
}

impl Frame<'_> {
    /// A clear screen.
    pub fn empty(canvas_px: [u32; 2], time_secs: f64) -> Self {
        Self {
            target: TargetKind::Screen,
            canvas_px,
            time_secs,
            background: None,
            backdrop: None,
            camera: Camera::of_canvas(canvas_px),
            flip: Flip::WebGl,
            draws: Vec::new(),
            order: None,
        }
    }

    /// Whether its first row is the picture's highest, as a render texture's is on Metal and Vulkan.
    pub(super) fn starts_at_top(&self) -> bool {
        self.flip == Flip::Metal && self.target == TargetKind::Texture
    }

    /// Only these can make a frame take seconds.
    pub(super) fn has_loops(&self) -> bool {
        self.draws.iter().any(|draw| draw.material.program.fragment.reports_overrun)
    }
}

impl DrawSource for Frame<'_> {
    fn frame(&self) -> Result<Cow<'_, Frame<'_>>, Diagnostic> {
        Ok(Cow::Borrowed(self))
    }
}

impl TextureSource<'_> {
    pub fn sampling(&self) -> Sampling {
        match self {
            Self::Image(texture) => texture.sampling,
            Self::Drawn(_, sampling) | Self::Earlier(_, sampling) => *sampling,
        }
    }
}
