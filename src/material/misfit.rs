//! Says when a typed value does not suit its property.

use super::{Control, ControlKind, MaterialProblem, Value};
use crate::source::Diagnostic;
use crate::words::text;

/// Colours brighter than 1 are used for glows, but never this much brighter.
const BRIGHTEST_LEVEL: f64 = 16.0;

impl Control {
    /// An error for a value of the wrong kind or length, and a warning for a colour that looks like bytes.
    pub fn misfit(&self, value: &Value) -> Option<Diagnostic> {
        let name = self.name.clone();
        match (&self.kind, value.numbers()) {
            _ if !self.active => None,
            (ControlKind::Texture { .. }, None) => None,
            (ControlKind::Texture { .. }, Some(_)) => Some(MaterialProblem::WantsTexture { name }.error()),
            (ControlKind::Numbers(wanted), Some(given)) if wanted.is_color && looks_like_bytes(&given) => {
                let hex: String = given.iter().take(3).map(|byte| format!("{:02x}", *byte as u8)).collect();
                Some(
                    MaterialProblem::ColorInBytes { name }
                        .warning()
                        .with_help(text!(material_color_in_bytes_help, hex)),
                )
            }
            (ControlKind::Numbers(wanted), Some(given))
                if given.len() == wanted.default().len() || (wanted.is_color && matches!(given.len(), 3 | 4)) =>
            {
                None
            }
            (ControlKind::Numbers(wanted), _) if wanted.is_color && wanted.count == 1 => {
                Some(MaterialProblem::WantsColor { name }.error())
            }
            (ControlKind::Numbers(wanted), _) => {
                Some(MaterialProblem::WantsNumbers { name, ty: wanted.ty, count: wanted.default().len() }.error())
            }
        }
    }
}

fn looks_like_bytes(color: &[f64]) -> bool {
    let [red, green, blue, ..] = *color else { return false };
    let channels = [red, green, blue];
    channels.iter().all(|channel| channel.fract() == 0.0 && (0.0..=255.0).contains(channel))
        && channels.iter().any(|channel| *channel > BRIGHTEST_LEVEL)
}
