//! The two languages of the interface. Each string is written in both where it is used, so neither can fall behind.

pub use crate::words::Language;

// TRANSITION: goes once the window uses `words::tr!`.
pub fn tr<T>(english: T, chinese: T) -> T {
    if Language::present() == Language::Chinese { chinese } else { english }
}
