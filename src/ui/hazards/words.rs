//! What the window calls each hazard.

use crate::check::runtime::{Condition, Finding, Hazard};
use crate::ui::widgets::{Icon, capitalized};
use crate::words::tr;

pub fn icon(hazard: Hazard) -> Icon {
    match hazard {
        Hazard::Atlas => Icon::LayoutDashboard,
        Hazard::Uptime => Icon::Hourglass,
        Hazard::Precision => Icon::Smartphone,
        Hazard::Opacity => Icon::Blend,
    }
}

pub fn name(hazard: Hazard) -> &'static str {
    match hazard {
        Hazard::Atlas => tr!(overview_in_atlas),
        Hazard::Uptime => tr!(overview_after_long_run),
        Hazard::Precision => tr!(overview_phone_precision),
        Hazard::Opacity => tr!(overview_fading_out),
    }
}

pub fn variant(condition: Condition) -> &'static str {
    match condition {
        Condition::Packed => tr!(overview_upright),
        Condition::PackedRotated => tr!(overview_rotated),
        Condition::AfterHour => tr!(overview_one_hour),
        Condition::AfterDay => tr!(overview_one_day),
        Condition::Phone => tr!(overview_at_first),
        Condition::PhoneAfterMinutes => tr!(overview_ten_minutes),
        Condition::HalfOpacity => tr!(overview_half),
        Condition::AlmostZeroOpacity => tr!(overview_almost_zero),
    }
}

pub fn sentence(finding: Finding) -> String {
    capitalized(tr!(overview_sentence, finding = finding.message()))
}
