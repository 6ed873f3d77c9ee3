//! Says when a typed value does not suit its property.

use super::{Control, ControlKind, Value};
use crate::source::Diagnostic;

/// Colours brighter than 1 are used for glows, but never this much brighter.
const BRIGHTEST_LEVEL: f64 = 16.0;

impl Control {
    /// An error for a value of the wrong kind or length, and a warning for a colour that looks like bytes.
    pub fn misfit(&self, value: &Value) -> Option<Diagnostic> {
        let name = &self.name;
        let wrong = |message: String| Some(Diagnostic::error("value", message));
        match (&self.kind, value.numbers()) {
            _ if !self.active => None,
            (ControlKind::Texture { .. }, None) => None,
            (ControlKind::Texture { .. }, Some(_)) => {
                wrong(format!("\"{name}\" is a texture, so it takes the path of a picture"))
            }
            (ControlKind::Numbers(wanted), Some(given)) if wanted.is_color && looks_like_bytes(&given) => {
                let hex: String = given.iter().take(3).map(|byte| format!("{:02x}", *byte as u8)).collect();
                let message = format!("\"{name}\" is a colour, whose numbers run from 0 to 1, not to 255");
                Some(
                    Diagnostic::warning("value", message).with_help(format!("write \"#{hex}\", or divide each by 255")),
                )
            }
            (ControlKind::Numbers(wanted), Some(given))
                if given.len() == wanted.default().len() || (wanted.is_color && matches!(given.len(), 3 | 4)) =>
            {
                None
            }
            (ControlKind::Numbers(wanted), _) if wanted.is_color && wanted.count == 1 => {
                wrong(format!("\"{name}\" is a colour, so it takes #rrggbb, #rrggbbaa or numbers from 0 to 1"))
            }
            (ControlKind::Numbers(wanted), _) => wrong(format!(
                "\"{name}\" is a {}, so it takes {} number(s), separated by commas",
                wanted.ty,
                wanted.default().len()
            )),
        }
    }
}

fn looks_like_bytes(color: &[f64]) -> bool {
    let [red, green, blue, ..] = *color else { return false };
    let channels = [red, green, blue];
    channels.iter().all(|channel| channel.fract() == 0.0 && (0.0..=255.0).contains(channel))
        && channels.iter().any(|channel| *channel > BRIGHTEST_LEVEL)
}
