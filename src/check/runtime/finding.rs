//! What was seen under a condition, in words.

use super::{Condition, Hazard};
use crate::scene::Scene;
use crate::source::{Diagnostic, Span};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finding {
    /// The mildest condition that shows it.
    pub condition: Condition,
    pub symptom: Symptom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    Differs,
    Blocky,
    Jerky,
    StaysSolid,
    StillShows,
    Vanishes,
    Hangs,
}

impl Finding {
    pub fn message(self) -> String {
        let when = match self.condition {
            Condition::Packed => "when the sprite is packed in an atlas",
            Condition::PackedRotated => "when an atlas stores the sprite rotated",
            Condition::AfterHour => "after the game has run for an hour",
            Condition::AfterDay => "after the game has run for a day",
            Condition::Phone => "at a phone's 16-bit precision",
            Condition::PhoneAfterMinutes => "after ten minutes at a phone's 16-bit precision",
            Condition::HalfOpacity => "at half opacity",
            Condition::AlmostZeroOpacity => "at almost zero opacity",
        };
        let what = match self.symptom {
            Symptom::Differs => "the picture changes",
            Symptom::Blocky => "the picture turns blocky",
            Symptom::Jerky => "the motion turns jerky",
            Symptom::StaysSolid => "the sprite does not fade",
            Symptom::StillShows => "the sprite still shows",
            Symptom::Vanishes => "the sprite is already gone",
            Symptom::Hangs => "a loop no longer ends",
        };
        format!("{what} {when}")
    }

    pub fn diagnostic(self, scene: &Scene) -> Diagnostic {
        let hazard = self.condition.hazard();
        let warning = Diagnostic::warning(hazard.code(), self.message()).with_help(format!(
            "{} {}",
            hazard.cause(),
            hazard.cure()
        ));
        match likely_place(hazard, scene) {
            Some(span) => warning.at(span),
            None => warning.in_file(&scene.effect.file.path),
        }
    }
}

/// Where to start looking. The pictures alone decide whether there is a hazard.
fn likely_place(hazard: Hazard, scene: &Scene) -> Option<&Span> {
    let words: &[&str] = match hazard {
        Hazard::Uptime => &["cc_time"],
        Hazard::Precision => &["mediump", "lowp"],
        Hazard::Atlas | Hazard::Opacity => return None,
    };
    let stages = scene.programs.iter().flat_map(|(_, program)| [&program.fragment, &program.vertex]);
    let mut tokens = stages.flat_map(|stage| &stage.source);
    tokens.find(|token| !token.from_engine && words.contains(&token.text.as_str())).map(|token| &token.span)
}
