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
    let chinese = match hazard {
        Hazard::Atlas => "游戏会把图片打进图集，UV 不再是 0 到 1。",
        Hazard::Uptime => "时间不断增大，很大的浮点数无法表示细小的变化。",
        Hazard::Precision => "手机用 16 位计算 mediump 和 lowp：只有三位有效数字，最大 65504。",
        Hazard::Opacity => "节点的不透明度通过 a_color 的 alpha 传入，只能由效果自己应用。",
    };
    tr(hazard.cause(), chinese)
}

pub fn cure(hazard: Hazard) -> &'static str {
    let chinese = match hazard {
        Hazard::Atlas => "关闭图片的 Packable 且不放入图集，或传入帧的矩形并重新映射 UV。",
        Hazard::Uptime => "先对时间取小数再与 UV 相加，如 uv + fract(cc_time.x * speed)。",
        Hazard::Precision => "改用 precision highp float，或把时间、UV 和大数声明为 highp。",
        Hazard::Opacity => "开启混合，并把结果乘以一次顶点色；若 blendSrc 为 one，rgb 还要乘以它的 alpha。",
    };
    tr(hazard.cure(), chinese)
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
    let mut english = finding.message() + ".";
    english[..1].make_ascii_uppercase();
    tr(english, format!("{when}，{what}。"))
}
