//! What there is to draw, as plain data.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use kurbo::Affine;

use super::{Mesh, Target, TargetKind};
use crate::effect::{Dialect, PassState};
use crate::shader::Program;
use crate::source::{Diagnostic, Span};
use crate::stage::{Color, Image, Sampling, Texture};

/// Draws, in order, under a camera that makes one unit one pixel, with the origin at the bottom-left.
#[derive(Clone)]
pub struct Frame<'a> {
    pub target: TargetKind,
    pub canvas_px: [u32; 2],
    pub time_secs: f64,
    /// Clear if absent.
    pub background: Option<Color>,
    /// A picture behind the draws, centred at its true size.
    pub backdrop: Option<Arc<Image>>,
    pub draws: Vec<Draw<'a>>,
}

/// One pass over one mesh.
#[derive(Clone)]
pub struct Draw<'a> {
    pub mesh: Arc<Mesh>,
    /// `cc_matWorld`. The engine's 2D renderers leave it the identity, and place their vertices themselves.
    pub world_from_local: Affine,
    pub material: DrawMaterial<'a>,
    /// What each of the program's samplers reads, by name.
    pub textures: HashMap<&'a str, TextureSource>,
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
pub enum TextureSource {
    Image(Texture),
    /// An earlier frame. As in WebGL, its first row is the picture's lowest.
    Drawn(Arc<Target>, Sampling),
}

/// Anything that can be told as a frame, such as a sprite with its material.
pub trait DrawSource {
    fn frame(&self) -> Result<Cow<'_, Frame<'_>>, Diagnostic>;
}

impl Frame<'_> {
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

impl TextureSource {
    pub fn sampling(&self) -> Sampling {
        match self {
            Self::Image(texture) => texture.sampling,
            Self::Drawn(_, sampling) => *sampling,
        }
    }
}
