//! The bar above the picture: what is shown, its range, and the debugger's switches.

use egui::{Key, Label, RichText, Ui, vec2};

use super::watch::Watch;
use super::{Debugger, numbers};
use crate::trace::Steps;
use crate::ui::theme::{FIELD_HEIGHT, GAP, palette};
use crate::ui::widgets::{Icon, bar, capitalized, choice, icon_button, icon_toggle};
use crate::ui::{Command, Session};
use crate::words::tr;

/// Each is drawn over the whole picture, and more would hide it.
const MAX_PINS: usize = 8;
/// For a range and a line's number beside the shown code.
const DETAILS_WIDTH: f32 = 200.0;

impl Debugger {
    pub fn bar_ui(&mut self, ui: &mut Ui, session: &mut Session) {
        if ui.input(|input| input.key_pressed(Key::Escape)) && ui.memory(|memory| memory.top_modal_layer().is_none()) {
            self.show(None);
        }
        bar(ui, |left, right| {
            self.switches_ui(right, session);
            left.set_max_width((right.min_rect().left() - left.max_rect().left() - GAP).max(0.0));
            if self.shown().is_some() && icon_button(left, Icon::ArrowLeft, tr!(debugger_back)).clicked() {
                self.show(None);
            }
            if let Some(fault) = self.fault() {
                let words = capitalized(fault.message().to_string());
                left.add(Label::new(RichText::new(words).color(palette(left).error)).truncate());
            } else if let Some(watch) = self.shown() {
                shown_ui(left, watch);
            } else {
                let words = if self.reading.result().is_some() { tr!(debugger_hint) } else { tr!(debugger_reading) };
                left.add(Label::new(RichText::new(words).weak()).truncate());
            }
        });
    }

    /// Laid out from the right.
    fn switches_ui(&mut self, ui: &mut Ui, session: &mut Session) {
        if icon_button(ui, Icon::X, tr!(debugger_close)).clicked() {
            session.send(Command::ToggleProbe);
        }
        if icon_toggle(ui, Icon::TriangleAlert, tr!(debugger_marks), !self.hides_marks).clicked() {
            (self.hides_marks, self.marks) = (!self.hides_marks, Default::default());
        }
        let has_room = self.watches.iter().filter(|watch| watch.is_pinned).count() < MAX_PINS;
        if let Some(watch) = self.watches.iter_mut().find(|watch| watch.is_shown) {
            self.is_stretched ^= icon_toggle(ui, Icon::Contrast, tr!(debugger_stretch), self.is_stretched).clicked();
            ui.add_enabled_ui(has_room || watch.is_pinned, |ui| {
                let pin = icon_toggle(ui, Icon::Pin, tr!(debugger_pin), watch.is_pinned);
                watch.is_pinned ^= pin.on_disabled_hover_text(tr!(debugger_too_many_pins, limit = MAX_PINS)).clicked();
            });
        }
        if self.steps != Steps::default() && icon_button(ui, Icon::RotateCcw, tr!(debugger_all_turns)).clicked() {
            self.steps = Steps::default();
        }
        if let Some(analysis) = self.analysis().filter(|_| self.programs.len() > 1) {
            let passes = analysis.reader.code.passes.iter().map(|pass| tr!(debugger_pass, pass = pass.index));
            let (passes, mut draw) = (Vec::from_iter(passes.enumerate()), self.listed_draw());
            ui.allocate_ui(vec2(84.0, FIELD_HEIGHT), |ui| {
                if choice(ui, tr!(debugger_listed_pass), &mut draw, &passes) {
                    self.draw = Some(draw);
                }
            });
        }
    }
}

fn shown_ui(ui: &mut Ui, watch: &Watch) {
    ui.scope(|ui| {
        ui.set_max_width((ui.available_width() - DETAILS_WIDTH).max(FIELD_HEIGHT));
        ui.add(Label::new(RichText::new(watch.spot().caption()).monospace().strong()).truncate());
    });
    ui.weak(tr!(debugger_line, line = watch.spot().handle.line()));
    let Some(seen) = watch.seen() else { return };
    let Some(range) = seen.range else {
        ui.add(Label::new(RichText::new(tr!(debugger_no_value)).color(palette(ui).warning)).truncate());
        return;
    };
    ui.add(Label::new(RichText::new(numbers::range(range)).monospace()).truncate()).on_hover_ui(|ui| {
        ui.label(tr!(debugger_range));
        for ((range, name), ink) in seen.survey.ranges.iter().zip("xyzw".chars()).zip(palette(ui).components) {
            let range = range.map(numbers::range).unwrap_or_default();
            ui.label(RichText::new(format!("{name}  {range}")).monospace().color(ink));
        }
    });
}
