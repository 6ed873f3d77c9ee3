//! The pieces that every panel is built from. Each has a name, which is its tooltip, its screen-reader label and its test handle.

mod buttons;
mod color;
mod eyedropper;
mod fields;
mod layout;
mod list_row;
mod messages;

pub use buttons::{chip, icon_button, icon_toggle, primary_button, segmented, tabs, text_button, wide_button};
pub use color::{color_field, shown};
pub use eyedropper::Eyedropper;
pub use fields::{
    choice, ease_choice, name_field, number, number_field, number_input, search_field, slider_field, switch,
    whole_field,
};
pub use layout::{
    alert, bar, dialog, dialog_buttons, empty_state, held_while_dragging, padded, row, row_with, section, tile,
    tile_grid, tile_rows, wide_row_with,
};
pub use list_row::ListRow;
pub use lucide_icons::Icon;
pub use messages::{banner, diagnostics_list};

use crate::source::Severity;

pub fn icon_of(severity: Severity) -> Icon {
    match severity {
        Severity::Error => Icon::CircleX,
        Severity::Warning => Icon::TriangleAlert,
        Severity::Note => Icon::Info,
    }
}

/// For a message that is worded to follow a file's name in a terminal.
pub fn capitalized(mut words: String) -> String {
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    words
}
