//! What was seen under a condition, in words.

use super::Condition;
use crate::words::{Text, text};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finding {
    /// The mildest condition that shows it, or for an atlas the worst.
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
    pub fn message(self) -> Text {
        let when = match self.condition {
            Condition::Packed => text!(check_when_packed),
            Condition::PackedRotated => text!(check_when_rotated),
            Condition::AfterHour => text!(check_after_hour),
            Condition::AfterDay => text!(check_after_day),
            Condition::Phone => text!(check_on_phone),
            Condition::PhoneAfterMinutes => text!(check_on_phone_after_minutes),
            Condition::HalfOpacity => text!(check_at_half_opacity),
            Condition::AlmostZeroOpacity => text!(check_at_almost_zero_opacity),
        };
        match self.symptom {
            Symptom::Differs => text!(check_symptom_differs, when),
            Symptom::Blocky => text!(check_symptom_blocky, when),
            Symptom::Jerky => text!(check_symptom_jerky, when),
            Symptom::StaysSolid => text!(check_symptom_stays_solid, when),
            Symptom::StillShows => text!(check_symptom_still_shows, when),
            Symptom::Vanishes => text!(check_symptom_vanishes, when),
            Symptom::Hangs => text!(check_symptom_hangs, when),
        }
    }
}
