//! Puts drawn frames on the screen, through an egui_wgpu paint callback.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use egui::emath::GuiRounding;
use egui::{Color32, Rect, Ui, Vec2, vec2};

use super::job::{Job, Workers};
use super::still::Still;
use super::theme::palette;
use crate::render::{DrawSource, Gpu, Gradual, Target};
use crate::scene::Shot;
use crate::source::{Diagnostic, lock};
use crate::stage::{Sampling, Wrap};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Channel {
    #[default]
    All,
    Red,
    Green,
    Blue,
    Alpha,
}

/// Enlarged this much, a canvas is being looked at for its pixels, and uneven ones no longer show.
const SHARP_MAGNIFICATION: f32 = 3.0;

/// Cheap to clone.
#[derive(Clone)]
pub struct Screen {
    workers: Workers,
    gpu: Gpu,
    format: wgpu::TextureFormat,
    pipelines: Arc<Mutex<HashMap<Variant, wgpu::RenderPipeline>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Variant {
    Frame { is_sharp: bool, is_plain: bool },
    Fill(Color32),
}

impl Screen {
    pub fn new(workers: Workers, gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        Self { workers, gpu, format, pipelines: Arc::default() }
    }

    /// Shows a frame in `rect`, within the `ui`'s clip rectangle.
    pub fn paint(&self, ui: &Ui, rect: Rect, target: &Target, channel: Channel) {
        let scale = ui.pixels_per_point();
        let rect = rect.round_to_pixels(scale);
        let texels = size_of_px(target.size_px()) / (rect.size() * scale).round();
        // At whole and at large magnifications, each pixel of the canvas stays a sharp square.
        let is_sharp = texels.x <= 1.0 / SHARP_MAGNIFICATION || texels.x.recip().fract() == 0.0;
        let pipeline =
            self.pipeline(Variant::Frame { is_sharp, is_plain: channel == Channel::All && target.on_white.is_none() });
        let [a, b] = palette(ui).checker.map(|color| color.to_normalized_gamma_f32());
        let options =
            [(8.0 * scale).round().recip(), f32::from(channel as u8), f32::from(target.on_white.is_some()), 0.0];
        let look = [[rect.left() * scale, rect.top() * scale, texels.x, texels.y], a, b, options];
        let (buffer, sampler) =
            (self.gpu.buffer(&look, wgpu::BufferUsages::UNIFORM), self.gpu.sampler(Sampling::linear(Wrap::Clamp)));
        let resources = [
            buffer.as_entire_binding(),
            wgpu::BindingResource::TextureView(&target.color),
            wgpu::BindingResource::TextureView(target.on_white.as_ref().unwrap_or(&target.color)),
            wgpu::BindingResource::Sampler(&sampler),
        ];
        let entries: Vec<_> =
            (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        let group = self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("screen"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &entries,
        });
        Paint { pipeline, group: Some(group) }.add(ui, rect);
    }

    /// Fills the area around a picture. On a software renderer, egui's own fill would cost a good part of the frame.
    pub fn surround(&self, ui: &Ui, area: Rect, picture: Rect) {
        let hole = picture.shrink(1.0).intersect(area);
        let strips = [
            area.with_max_y(hole.top()),
            area.with_min_y(hole.bottom()),
            hole.with_min_x(area.left()).with_max_x(hole.left()),
            hole.with_min_x(hole.right()).with_max_x(area.right()),
        ];
        for strip in if hole.is_positive() { &strips[..] } else { std::slice::from_ref(&area) } {
            Paint { pipeline: self.pipeline(Variant::Fill(palette(ui).viewport)), group: None }.add(ui, *strip);
        }
    }

    fn pipeline(&self, variant: Variant) -> wgpu::RenderPipeline {
        let build = || match variant {
            Variant::Frame { is_sharp, is_plain } => {
                let constants = [("is_sharp", f64::from(is_sharp)), ("is_plain", f64::from(is_plain))];
                self.gpu.covering_pipeline(wgpu::include_wgsl!("canvas.wgsl"), &constants, self.format.into())
            }
            Variant::Fill(color) => {
                let [red, green, blue, _] = color.to_normalized_gamma_f32().map(f64::from);
                self.gpu.covering_pipeline(
                    wgpu::include_wgsl!("fill.wgsl"),
                    &[("red", red), ("green", green), ("blue", blue)],
                    self.format.into(),
                )
            }
        };
        lock(&self.pipelines).entry(variant).or_insert_with(build).clone()
    }

    /// Shows a frame as large as fits in `rect`. A thin strip, such as a colour ramp, is made thick enough to see.
    pub fn paint_fitted(&self, ui: &Ui, rect: Rect, target: &Target) {
        const THINNEST: f32 = 8.0;
        let size = size_of_px(target.size_px());
        let fitted = (size * (rect.size() / size).min_elem()).max(Vec2::splat(THINNEST)).min(rect.size());
        self.paint(ui, Rect::from_center_size(rect.center(), fitted), target, Channel::All);
    }
}

pub fn size_of_px([width, height]: [u32; 2]) -> Vec2 {
    vec2(width as f32, height as f32)
}

struct Paint {
    pipeline: wgpu::RenderPipeline,
    group: Option<wgpu::BindGroup>,
}

impl Paint {
    fn add(self, ui: &Ui, rect: Rect) {
        let visible = rect.intersect(ui.clip_rect());
        if visible.is_positive() {
            ui.painter().add(egui_wgpu::Callback::new_paint_callback(visible, self));
        }
    }
}

impl egui_wgpu::CallbackTrait for Paint {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &egui_wgpu::CallbackResources,
    ) {
        pass.set_pipeline(&self.pipeline);
        if let Some(group) = &self.group {
            pass.set_bind_group(0, group, &[]);
        }
        pass.draw(0..3, 0..1);
    }
}

/// A slow picture is drawn on another thread, in spells this long. After each, the window can show it or give it up.
const SPELL: Duration = Duration::from_millis(100);
/// Most pictures that might be slow are not, and this much waiting shows them a frame sooner.
const SHORT_WAIT: Duration = Duration::from_millis(4);
/// New values wait for a picture younger than this, so that a drag still shows some. An older one is given up.
const PATIENCE: Duration = Duration::from_secs(1);

/// What a canvas keeps of the thing that it draws.
pub trait Kept: Send + Sync + 'static {
    fn source(&self) -> impl DrawSource;

    fn may_be_slow(&self, gpu: &Gpu) -> bool;

    /// Whether it is too much for the window's thread, although it needs no bands.
    fn is_large(&self, _: &Gpu) -> bool {
        false
    }
}

impl Kept for Still {
    fn source(&self) -> impl DrawSource {
        self.shot()
    }

    fn may_be_slow(&self, gpu: &Gpu) -> bool {
        gpu.may_be_slow(self.scene.programs.iter().map(|(_, program)| &**program), self.shot().layout().canvas)
            || self.scene.screen.as_ref().is_some_and(|screen| screen.may_be_slow(gpu))
    }
}

/// What a frame has in common with the one that was drawn before it.
#[derive(Default)]
pub struct Sameness {
    pub values: bool,
    pub time: bool,
}

/// A frame that is drawn again only when something that it depends on has changed.
pub struct Canvas<T = Still> {
    /// What the newest drawing is of, finished or not.
    drawn: Option<Arc<T>>,
    target: Option<Target>,
    unfinished: Option<Unfinished>,
    /// What that is drawn into, while `target` is on show.
    spare: Option<Target>,
    /// The last such drawing, which knows how long it took.
    finished: Option<Gradual>,
    fault: Option<Diagnostic>,
    /// Goes up with each drawing.
    pub version: u64,
}

/// A slow drawing, which goes on over several of the window's frames.
struct Unfinished {
    began: Instant,
    /// Gives the frame once it is whole.
    spell: Job<(Gradual, Result<Option<Target>, Diagnostic>)>,
    so_far: Option<Target>,
}

impl Unfinished {
    fn draw_more(&mut self, screen: &Screen, drawn: Arc<impl Kept>, mut gradual: Gradual) {
        let gpu = screen.gpu.clone();
        self.spell.start(&screen.workers, move || {
            let outcome = gpu.draw_more(&drawn.source(), &mut gradual, SPELL);
            (gradual, outcome)
        });
    }
}

impl<T> Default for Canvas<T> {
    fn default() -> Self {
        Self { drawn: None, target: None, unfinished: None, spare: None, finished: None, fault: None, version: 0 }
    }
}

impl Canvas {
    /// See [`Self::show`].
    pub fn draw(&mut self, screen: &Screen, shot: &Shot<'_>) -> Option<&Target> {
        let time_secs = if shot.scene.is_animated(shot.material) { shot.time_secs } else { 0.0 };
        let compare =
            |drawn: &Still| Sameness { values: drawn.has_values_of(shot), time: drawn.time_secs == time_secs };
        self.show(screen, compare, || Still::from(Shot { time_secs, ..*shot }))
    }
}

impl<T: Kept> Canvas<T> {
    /// The frame, or if it cannot be drawn, or not yet, the last one that could.
    pub fn show(
        &mut self,
        screen: &Screen,
        compare: impl FnOnce(&T) -> Sameness,
        keep: impl FnOnce() -> T,
    ) -> Option<&Target> {
        let same = self.drawn.as_deref().map(compare).unwrap_or_default();
        self.go_on(screen, Duration::ZERO);
        self.unfinished.take_if(|unfinished| !same.values && unfinished.began.elapsed() > PATIENCE);
        if self.unfinished.is_none() && !(same.values && same.time) {
            self.begin(screen, Arc::new(keep()), &same);
        }
        self.target.as_ref().or_else(|| self.unfinished.as_ref()?.so_far.as_ref())
    }

    fn begin(&mut self, screen: &Screen, drawn: Arc<T>, same: &Sameness) {
        self.drawn = Some(drawn.clone());
        let may_be_slow = drawn.may_be_slow(&screen.gpu);
        if !may_be_slow && !drawn.is_large(&screen.gpu) {
            self.spare = None;
            return self.finish(screen.gpu.draw(&drawn.source(), self.target.clone()));
        }
        // A new value can make a loop much longer, so only a new time goes by the last drawing.
        let gradual = match self.finished.take() {
            _ if !may_be_slow => Gradual::whole(self.spare.take()),
            Some(last) if same.values => last.next_frame(self.spare.take()),
            _ => Gradual::new(self.spare.take()),
        };
        let unfinished = Unfinished { began: Instant::now(), spell: Job::default(), so_far: None };
        self.unfinished.insert(unfinished).draw_more(screen, drawn, gradual);
        self.go_on(screen, SHORT_WAIT);
    }

    fn go_on(&mut self, screen: &Screen, patience: Duration) {
        let (Some(unfinished), Some(drawn)) = (&mut self.unfinished, &self.drawn) else { return };
        match unfinished.spell.take_within(patience) {
            None => {}
            Some(Ok((gradual, Ok(None)))) => {
                unfinished.so_far = gradual.target().cloned();
                unfinished.draw_more(screen, drawn.clone(), gradual);
            }
            Some(Ok((gradual, Ok(Some(whole))))) => {
                (self.finished, self.spare) = (Some(gradual), self.target.take());
                self.finish(Ok(whole));
            }
            Some(Ok((_, Err(fault))) | Err(fault)) => self.finish(Err(fault)),
        }
    }

    fn finish(&mut self, outcome: Result<Target, Diagnostic>) {
        match outcome {
            Ok(target) => (self.target, self.fault) = (Some(target), None),
            Err(fault) => self.fault = Some(fault),
        }
        self.unfinished = None;
        self.version += 1;
    }

    /// Why the last drawing failed.
    pub fn fault(&self) -> Option<&Diagnostic> {
        self.fault.as_ref()
    }
}
