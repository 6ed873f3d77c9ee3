//! A value that is followed over the whole picture: the one on show, or a pinned one.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use egui::{Color32, ColorImage, TextureFilter, TextureHandle, TextureOptions};

use super::analysis::Analysis;
use super::numbers::color_of;
use super::tracked::{Pace, Tracked};
use crate::scene::Shot;
use crate::source::Diagnostic;
use crate::trace::{Spot, Steps, Survey, Surveyor, TraceProblem};
use crate::ui::Session;
use crate::ui::canvas::Channel;

/// Each pixel of the picture stays a square.
pub const SHARP: TextureOptions = TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };

pub struct Watch {
    pub is_shown: bool,
    pub is_pinned: bool,
    /// Where it was last found.
    spot: Spot,
    /// For the present programs. The first job to need it compiles it.
    surveyor: Arc<OnceLock<Result<Surveyor, Diagnostic>>>,
    seen: Tracked<View, Seen>,
}

#[derive(Clone, PartialEq)]
pub struct View {
    pub pixel: [u32; 2],
    pub steps: Steps,
    pub channel: Channel,
    /// Whether the value's own range runs from black to white, even if it is within 0 to 1.
    pub is_stretched: bool,
}

pub struct Seen {
    pub survey: Survey,
    /// That of the components in the texture. Nothing if no pixel gives them a finite value.
    pub range: Option<[f32; 2]>,
    pub texture: TextureHandle,
}

impl Watch {
    pub fn shown(spot: Spot) -> Self {
        Self { is_shown: true, is_pinned: false, spot, surveyor: Arc::default(), seen: Tracked::default() }
    }

    /// Without its program and its pictures.
    pub fn rested(&self) -> Self {
        Self { is_shown: false, is_pinned: self.is_pinned, ..Self::shown(self.spot.clone()) }
    }

    /// For new programs, in which its spot has to be found again.
    pub fn restart(&mut self) {
        self.surveyor = Arc::default();
        self.seen.restart();
    }

    pub fn update(&mut self, session: &Session, shot: &Shot<'_>, analysis: &Arc<Analysis>, view: View) {
        if let Some(Ok(surveyor)) = self.surveyor.get() {
            self.spot.clone_from(&surveyor.spot);
        }
        let (ctx, spot) = (session.ctx.clone(), self.spot.clone());
        let (analysis, surveyor) = (analysis.clone(), self.surveyor.clone());
        let pace = if self.is_shown { Pace::Eager } else { Pace::Sparing };
        self.seen.update(session, shot, view, pace, move |gpu, shot, view| {
            let surveyor = surveyor.get_or_init(|| {
                let spots = &analysis.listing.spots;
                let gone = || TraceProblem::Gone { code: spot.caption() }.error();
                Surveyor::new(analysis.reader.code.clone(), spot.successor(spots).ok_or_else(gone)?, spots)
            });
            let survey = surveyor.as_ref().map_err(Diagnostic::clone)?.survey(gpu, shot, &view.steps, view.pixel)?;
            Ok(Seen::new(&ctx, survey, view))
        });
    }

    pub fn spot(&self) -> &Spot {
        &self.spot
    }

    pub fn seen(&self) -> Option<&Seen> {
        self.seen.value()
    }

    pub fn fault(&self) -> Option<&Diagnostic> {
        self.seen.fault()
    }
}

impl Seen {
    fn new(ctx: &egui::Context, survey: Survey, view: &View) -> Self {
        let components = components_of(view.channel, survey.components);
        let ranges = survey.ranges[components.clone()].iter().flatten().copied();
        let range = ranges.reduce(|[least, most], [low, high]| [least.min(low), most.max(high)]);
        let [black, white] = match range {
            Some([least, most]) if view.is_stretched && least < most => [least, most],
            Some([least, most]) => [least.min(0.0), most.max(1.0)],
            None => [0.0, 1.0],
        };
        let mut pixels = Vec::with_capacity(survey.values.len());
        for value in &survey.values {
            pixels.push(match value {
                Some(value) => color_of(&value.map(|number| (number - black) / (white - black))[components.clone()]),
                None => Color32::TRANSPARENT,
            });
        }
        Self { texture: ctx.load_texture("value", ColorImage::new(survey.size, pixels), SHARP), range, survey }
    }
}

/// Which of a value's numbers a channel shows. One that the value lacks shows them all.
fn components_of(channel: Channel, count: usize) -> Range<usize> {
    match [Channel::Red, Channel::Green, Channel::Blue, Channel::Alpha].iter().position(|one| *one == channel) {
        Some(index) if index < count => index..index + 1,
        _ => 0..count.min(3),
    }
}
