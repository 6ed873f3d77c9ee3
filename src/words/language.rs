//! Which language is shown.

use std::cell::Cell;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::catalogue::Catalogue;

/// Stored in `settings.json` under these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    System,
    English,
    Chinese,
}

thread_local! {
    #[allow(clippy::missing_const_for_thread_local, reason = "it is const, which Clippy misses under mingw-w64")]
    static PRESENT: Cell<Language> = const { Cell::new(Language::English) };
}

impl Language {
    /// Applies to the calling thread: the one that draws a window or prints a command's output. Others hand it [`super::Text`].
    pub fn apply(self) {
        PRESENT.set(self.resolved());
    }

    /// English or Chinese.
    pub fn present() -> Self {
        PRESENT.get()
    }

    /// For a tag such as `zh-CN`.
    pub fn of_locale(locale: &str) -> Self {
        if locale.starts_with("zh") { Self::Chinese } else { Self::English }
    }

    fn resolved(self) -> Self {
        match self {
            Self::System => Self::of_locale(&sys_locale::get_locale().unwrap_or_default()),
            chosen => chosen,
        }
    }

    pub(super) fn catalogue(self) -> &'static Catalogue {
        static ENGLISH: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::new("en"));
        static CHINESE: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::new("zh-CN"));
        if self.resolved() == Self::Chinese { &CHINESE } else { &ENGLISH }
    }
}
