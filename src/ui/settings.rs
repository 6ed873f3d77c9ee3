//! What the window remembers between runs, in `settings.json`. eframe keeps the window's place and the panels' sizes.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::language::Language;
use crate::render::Backend;
use crate::source::{Diagnostic, Files, save};
use crate::stage::Unknown;

const MAX_RECENT: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    pub version: u32,
    pub theme: Theme,
    pub language: Language,
    /// The chunk folder of a Creator install.
    pub chunks: Option<PathBuf>,
    /// The command that opens a file at a line, with `{file}` and `{line}` in it.
    pub editor: String,
    /// Chosen at each start if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub graphics: Option<Backend>,
    /// Newest first.
    pub recent: Vec<PathBuf>,
    /// The preset or material that was open when the window closed.
    pub last_work: Option<LastWork>,
    pub shows_browser: bool,
    pub shows_inspector: bool,
    pub shows_details: bool,
    pub shows_uv: bool,
    pub shows_handles: bool,
    pub browser_tab: Option<BrowserTab>,
    pub inspector_tab: InspectorTab,
    pub details_tab: DetailsTab,
    #[serde(flatten)]
    pub unknown: Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LastWork {
    pub path: PathBuf,
    pub time: f64,
    pub is_playing: bool,
    pub compares: bool,
    pub is_side_by_side: bool,
    pub compared_with: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    System,
    Dark,
    Light,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BrowserTab {
    Library,
    Presets,
    Project,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum InspectorTab {
    Effect,
    Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DetailsTab {
    Problems,
    Source,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: 1,
            theme: Theme::System,
            language: Language::System,
            chunks: None,
            editor: String::new(),
            graphics: None,
            recent: Vec::new(),
            last_work: None,
            shows_browser: true,
            shows_inspector: true,
            shows_details: false,
            shows_uv: false,
            shows_handles: true,
            browser_tab: None,
            inspector_tab: InspectorTab::Effect,
            details_tab: DetailsTab::Problems,
            unknown: Unknown::new(),
        }
    }
}

impl Settings {
    /// The defaults if there is no file. A damaged file is moved aside, so that saving does not destroy it.
    pub fn load(home: &Path) -> Self {
        let path = home.join("settings.json");
        let Ok(file) = Files::default().text(&path) else { return Self::default() };
        serde_json::from_str(&file.text).unwrap_or_else(|_| {
            std::fs::rename(&path, home.join("settings.damaged.json")).ok();
            Self::default()
        })
    }

    pub fn save(&self, home: &Path) -> Result<(), Diagnostic> {
        let path = home.join("settings.json");
        std::fs::create_dir_all(home).map_err(|error| save::write_fault(&path, &error))?;
        save::write(&path, &serde_json::to_vec_pretty(self).map_err(|error| save::write_fault(&path, &error))?)
    }

    pub fn remember(&mut self, path: &Path) {
        if path.is_absolute() && path.to_str().is_some() {
            self.recent.retain(|known| known != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MAX_RECENT);
        }
    }

    pub fn apply_theme(&self, ctx: &egui::Context) {
        ctx.set_theme(match self.theme {
            Theme::System => egui::ThemePreference::System,
            Theme::Dark => egui::ThemePreference::Dark,
            Theme::Light => egui::ThemePreference::Light,
        });
    }
}
