//! The two languages of the interface. Each string is written in both where it is used, so neither can fall behind.

use std::cell::Cell;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    System,
    English,
    Chinese,
}

thread_local! {
    static IS_CHINESE: Cell<bool> = const { Cell::new(false) };
}

impl Language {
    /// Applies to the calling thread, which is the one that draws the window.
    pub fn apply(self) {
        IS_CHINESE.set(match self {
            Self::System => sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh")),
            Self::English => false,
            Self::Chinese => true,
        });
    }
}

/// The text in the interface's language.
pub fn tr<T>(english: T, chinese: T) -> T {
    if IS_CHINESE.get() { chinese } else { english }
}
