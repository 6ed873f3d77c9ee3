//! Our own pictures for the sprite frames that come with Creator. Each has the size and borders of the one it stands for.

use super::FrameAsset;
use crate::project::{EngineAsset, Generation, Region};
use crate::source::builtin;

const BUTTON: Shape = Shape::whole([40, 40], [12.0; 2]);
const BAR: Shape = Shape::whole([30, 15], [10.0, 4.0]);
const UPRIGHT_BAR: Shape = Shape::whole([15, 30], [4.0, 10.0]);
const TOGGLE: Shape = Shape::whole([28, 28], [0.0; 2]);

struct Shape {
    size_px: [u32; 2],
    /// Left and right, then top and bottom, as is `borders`.
    margins: [u32; 2],
    borders: [f32; 2],
}

impl Shape {
    const fn whole(size_px: [u32; 2], borders: [f32; 2]) -> Self {
        Self { size_px, margins: [0; 2], borders }
    }

    const fn trimmed(side_px: u32, margins: [u32; 2]) -> Self {
        Self { size_px: [side_px; 2], margins, borders: [0.0; 2] }
    }
}

pub(super) fn frame(uuid: &str) -> Option<FrameAsset> {
    let EngineAsset { name, generation, .. } = EngineAsset::find(uuid)?;
    let is_three = generation == Generation::Three;
    let (picture, shape) = match name.strip_prefix("default_")? {
        "sprite_splash" => ("white-square", Shape::whole([2, 2], [0.0; 2])),
        "sprite" => ("landscape", Shape::trimmed(40, [0, 2])),
        "btn_normal" => ("light-button", BUTTON),
        "btn_pressed" => ("pressed-button", BUTTON),
        "btn_disabled" | "editbox_bg" => ("dark-button", BUTTON),
        "panel" => ("panel", Shape::whole([20, 20], [if is_three { 8.0 } else { 6.0 }; 2])),
        "progressbar" => ("progress-bar", BAR),
        "progressbar_bg" => ("long-bar", Shape::whole([60, 15], BAR.borders)),
        "scrollbar" if is_three => ("light-bar", Shape::whole(BAR.size_px, [0.0; 2])),
        "scrollbar" => ("light-bar", BAR),
        "scrollbar_bg" => ("dark-bar", BAR),
        "scrollbar_vertical" => ("light-upright-bar", UPRIGHT_BAR),
        "scrollbar_vertical_bg" => ("dark-upright-bar", UPRIGHT_BAR),
        "radio_button_off" => {
            ("disc", Shape { borders: [if is_three { 13.0 } else { 0.0 }; 2], ..Shape::trimmed(32, [3, 3]) })
        }
        "radio_button_on" => ("dotted-disc", Shape::trimmed(32, [1, 1])),
        "toggle_normal" | "toggle_pressed" | "toggle_disabled" => ("toggle-box", TOGGLE),
        "toggle_checkmark" => ("tick", Shape::trimmed(28, [4, 5])),
        _ => return None,
    };
    let Shape { size_px: [width, height], margins: [x, y], borders: [across, down] } = shape;
    let rect = [x, y, width - 2 * x, height - 2 * y];
    let picture = builtin::path(picture);
    Some(FrameAsset {
        file: picture.clone(),
        name: None,
        picture,
        region: Region { borders: [across, down, across, down], ..Region::within(rect, shape.size_px) },
        exact_rect: rect.map(f64::from),
        is_packable: true,
    })
}
