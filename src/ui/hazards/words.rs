//! What the window calls each hazard, in both languages. The English sentences are those of `check --runtime`.

use crate::check::runtime::{Condition, Finding, Hazard, Symptom};
use crate::ui::widgets::Icon;
use crate::words::{Language, tr};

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

// TRANSITION: goes once the findings have their own messages.
fn tr<T>(english: T, chinese: T) -> T {
    if Language::present() == Language::Chinese { chinese } else { english }
}

pub fn cause(hazard: Hazard) -> &'static str {
    hazard.cause().plain()
}

pub fn cure(hazard: Hazard) -> &'static str {
    hazard.cure().plain()
}

pub fn sentence(finding: Finding) -> String {
    let when = match finding.condition {
        Condition::Packed => "打进图集后",
        Condition::PackedRotated => "在图集中旋转存放时",
        Condition::AfterHour => "运行一小时后",
        Condition::AfterDay => "运行一天后",
        Condition::Phone => "在手机的 16 位精度下",
        Condition::PhoneAfterMinutes => "以手机的 16 位精度运行十分钟后",
        Condition::HalfOpacity => "不透明度为一半时",
        Condition::AlmostZeroOpacity => "不透明度接近 0 时",
    };
    let what = match finding.symptom {
        Symptom::Differs => "画面会改变",
        Symptom::Blocky => "画面出现色块",
        Symptom::Jerky => "动画变得卡顿",
        Symptom::StaysSolid => "精灵没有变淡",
        Symptom::StillShows => "精灵仍然可见",
        Symptom::Vanishes => "精灵已经消失",
        Symptom::Hangs => "有循环无法结束",
    };
    let mut english = finding.message().in_language(crate::words::Language::English) + ".";
    english[..1].make_ascii_uppercase();
    tr(english, format!("{when}，{what}。"))
}
