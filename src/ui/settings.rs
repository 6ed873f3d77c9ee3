//! What the window remembers between runs, in `settings.json`. eframe keeps the window's place and the panels' sizes.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::render::Backend;
use crate::source::save::{self, Consent, Kind};
use crate::source::{Diagnostic, SourceFile, disk, paths};
use crate::stage::Unknown;
use crate::words::Language;

const FILE_NAME: &str = "settings.json";
const MAX_RECENT: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    pub version: u32,
    pub theme: Theme,
    pub language: Language,
    /// From `--lang`.
    #[serde(skip)]
    pub language_for_now: Option<Language>,
    /// The chunk folder of a Creator install.
    pub chunks: Option<PathBuf>,
    /// The command that opens a file at a line, with `{file}` and `{line}` in it.
    pub editor: String,
    /// Chosen at each start if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub graphics: Option<Backend>,
    /// Where presets of library effects go while no project is open; `spritefx` in the user's documents if absent.
    pub preset_folder: Option<PathBuf>,
    /// Where pictures were last exported to, and so where a crash may have left temporary files.
    pub export_folder: Option<PathBuf>,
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
    /// The sprite that was on show, which may have been only tried.
    pub sprite: Option<PathBuf>,
    pub project: Option<PathBuf>,
    /// The scene or prefab that it was being tuned in.
    pub scene: Option<PathBuf>,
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
            language_for_now: None,
            chunks: None,
            editor: String::new(),
            graphics: None,
            preset_folder: None,
            export_folder: None,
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
    pub fn is_showing_source(&self) -> bool {
        self.shows_details && self.details_tab == DetailsTab::Source
    }

    pub fn show_source(&mut self) {
        (self.shows_details, self.details_tab) = (true, DetailsTab::Source);
    }

    /// The defaults if there is no file, or it is damaged.
    pub fn load(home: &Path) -> Self {
        let file = disk::text(&home.join(FILE_NAME)).ok();
        file.and_then(|file| serde_json::from_str(&file.text).ok()).unwrap_or_default()
    }

    /// Writes what has changed since `before`, and keeps whatever another window has written meanwhile.
    /// A damaged file is first copied aside.
    pub fn save(&self, home: &Path, before: &Self) -> Result<(), Diagnostic> {
        let path = home.join(FILE_NAME);
        let mut stored = Self::default();
        if path.exists() {
            let bytes = disk::undecoded(&path)?;
            let file = SourceFile::decode(&path, &bytes);
            file.check_decoded()?;
            match serde_json::from_str(&file.text) {
                Ok(settings) => stored = settings,
                Err(_) => {
                    let aside = paths::unused(&home.join("settings.damaged.json"));
                    save::write(&aside, Kind::New, &bytes, &Consent::NONE)?;
                }
            }
        }
        let merged = self.merged(before, stored).and_then(|json| serde_json::to_vec_pretty(&json));
        let text = merged.map_err(|error| save::write_fault(&path, &error))?;
        save::make_folder_for(&path)?;
        save::write(&path, Kind::Private, &text, &Consent::NONE)
    }

    fn merged(&self, before: &Self, mut stored: Self) -> serde_json::Result<Unknown> {
        if self.recent != before.recent {
            for path in self.recent.iter().rev() {
                stored.remember(path);
            }
        }
        let entries = |settings: &Self| serde_json::from_value::<Unknown>(serde_json::to_value(settings)?);
        let (now, before, mut merged) = (entries(self)?, entries(before)?, entries(&stored)?);
        for key in now.keys().chain(before.keys()) {
            match now.get(key) {
                value if key == "recent" || value == before.get(key) => None,
                Some(value) => merged.insert(key.clone(), value.clone()),
                None => merged.shift_remove(key),
            };
        }
        Ok(merged)
    }

    pub fn remember(&mut self, path: &Path) {
        if path.is_absolute() && path.to_str().is_some() {
            self.recent.retain(|known| known != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MAX_RECENT);
        }
    }

    pub fn shown_language(&self) -> Language {
        self.language_for_now.unwrap_or(self.language)
    }

    pub fn apply_theme(&self, ctx: &egui::Context) {
        ctx.set_theme(match self.theme {
            Theme::System => egui::ThemePreference::System,
            Theme::Dark => egui::ThemePreference::Dark,
            Theme::Light => egui::ThemePreference::Light,
        });
    }
}
