//! The row of an export dialog that chooses what lies behind the picture.

use egui::Ui;

use crate::stage::Color;
use crate::ui::widgets::{color_field, row, segmented};
use crate::words::tr;

const FIRST_COLOR: Color = Color([0x20, 0x24, 0x28, 0xff]);

pub struct Background {
    is_transparent: bool,
    color: Color,
}

impl Background {
    pub fn new(color: Option<Color>) -> Self {
        Self { is_transparent: color.is_none(), color: color.unwrap_or(FIRST_COLOR) }
    }

    pub fn color(&self) -> Option<Color> {
        if self.is_transparent { None } else { Some(self.color) }
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        row(ui, tr!(window_background), |ui| {
            segmented(ui, &mut self.is_transparent, &[(true, tr!(exporter_transparent)), (false, tr!(window_color))]);
            if !self.is_transparent {
                color_field(ui, tr!(exporter_export_background), &mut self.color, false);
            }
        });
    }
}
