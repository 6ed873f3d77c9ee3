//! The list of a project's materials, effects, sprites and scenes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Color32, FontId, Frame, Label, Layout, Panel, Rect, Response, RichText, Role, ScrollArea, Sense, Ui,
    WidgetInfo, vec2,
};

use crate::document::Origin;
use crate::project::{Asset, AssetKind, Listing, Scope, Version};
use crate::source::paths;
use crate::stage::Stage;
use crate::ui::theme::{CORNER, FIELD_HEIGHT, GAP, PADDING, palette};
use crate::ui::thumbnails::Subject;
use crate::ui::widgets::{Icon, alert, empty_state, icon_button, padded, search_field, wide_button};
use crate::ui::{Command, Session, saving};
use crate::words::tr;

const ASSET_HEIGHT: f32 = 48.0;
const GROUP_HEIGHT: f32 = 38.0;

#[derive(Clone, Copy, PartialEq)]
enum Group {
    Materials,
    Effects,
    Sprites,
    Scenes,
}

pub struct Browser {
    pub folder: PathBuf,
    version: Option<Version>,
    /// Nothing until the folder has been read.
    listing: Option<Arc<Listing>>,
    query: String,
    group: Group,
    /// By group, the places in the listing of what the query finds.
    found: [Vec<usize>; Group::ALL.len()],
}

impl Group {
    const ALL: [Self; 4] = [Self::Materials, Self::Effects, Self::Sprites, Self::Scenes];

    fn of(kind: AssetKind) -> Self {
        match kind {
            AssetKind::Material => Self::Materials,
            AssetKind::Effect => Self::Effects,
            AssetKind::Scene | AssetKind::Prefab => Self::Scenes,
            AssetKind::Image | AssetKind::Atlas | AssetKind::Clip | AssetKind::Font => Self::Sprites,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Materials => tr!(browser_materials),
            Self::Effects => tr!(browser_effects),
            Self::Sprites => tr!(browser_sprites),
            Self::Scenes => tr!(scene_scenes),
        }
    }
}

impl Browser {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            version: None,
            listing: None,
            query: String::new(),
            group: Group::Materials,
            found: Default::default(),
        }
    }

    pub fn show(&mut self, listing: Arc<Listing>, version: Option<Version>) {
        let is_first = self.listing.replace(listing).is_none();
        self.version = version;
        self.search();
        if is_first {
            self.leave_empty_group();
        }
    }

    fn search(&mut self) {
        let Some(listing) = &self.listing else { return };
        self.found = Default::default();
        for index in listing.search(&self.query) {
            self.found[Group::of(listing.assets[index].kind) as usize].push(index);
        }
    }

    fn leave_empty_group(&mut self) {
        let filled = [self.group].into_iter().chain(Group::ALL).find(|group| !self.found[*group as usize].is_empty());
        self.group = filled.unwrap_or(self.group);
    }

    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session, scene: Option<&Path>) {
        if !matches!(session.document.origin, Origin::Material { .. }) {
            Panel::bottom("new material")
                .frame(Frame::NONE)
                .show(ui, |ui| padded(ui, |ui| self.new_material_ui(ui, session)));
        }
        padded(ui, |ui| {
            self.title_ui(ui, session);
            self.search_ui(ui);
            self.groups_ui(ui);
            if self.listing.as_ref().is_some_and(|listing| listing.is_cut_short) {
                let limit = Scope::MAX_FILES;
                let text = tr!(browser_cut_short, limit);
                alert(ui, Icon::TriangleAlert, palette(ui).warning, |ui| _ = ui.label(text));
            }
        });
        match &self.listing {
            None => empty_state(ui, Icon::FolderSearch, tr!(browser_reading_project), "", |_| {}),
            Some(listing) if !self.found[self.group as usize].is_empty() => self.assets_ui(ui, session, listing, scene),
            Some(_) if self.query.trim().is_empty() => {
                let hint = tr!(browser_none_yet_hint);
                empty_state(ui, Icon::FolderOpen, tr!(browser_none_yet), hint, |_| {});
            }
            Some(_) => {
                let hint = tr!(browser_nothing_found_hint);
                empty_state(ui, Icon::SearchX, tr!(browser_nothing_found), hint, |_| {});
            }
        }
    }

    fn title_ui(&self, ui: &mut Ui, session: &mut Session) {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), FIELD_HEIGHT),
            Layout::right_to_left(Align::Center),
            |ui| {
                if icon_button(ui, Icon::FolderOpen, tr!(browser_open_another_project)).clicked() {
                    session.send(Command::ChooseProject);
                }
                if let Some(Version { major, minor }) = self.version {
                    ui.label(RichText::new(format!("Creator {major}.{minor}")).small().weak());
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let name = Label::new(RichText::new(paths::file_name(&self.folder)).strong())
                        .truncate()
                        .show_tooltip_when_elided(false);
                    ui.add(name).on_hover_text(self.folder.to_string_lossy());
                });
            },
        );
    }

    fn search_ui(&mut self, ui: &mut Ui) {
        if search_field(ui, tr!(browser_search_project), &mut self.query) {
            self.search();
            self.leave_empty_group();
        }
    }

    /// Each group with its count, so that a search shows where its finds are.
    fn groups_ui(&mut self, ui: &mut Ui) {
        let (strip, _) = ui.allocate_exact_size(vec2(ui.available_width(), GROUP_HEIGHT), Sense::hover());
        let (palette, pitch) = (palette(ui), (strip.width() + 2.0) / Group::ALL.len() as f32);
        for group in Group::ALL {
            let rect = Rect::from_min_size(
                strip.min + vec2(pitch * f32::from(group as u8), 0.0),
                vec2(pitch - 2.0, GROUP_HEIGHT),
            );
            let response = choosable(ui, rect, group as u8, group.label(), self.group == group, palette.band);
            if response.clicked() {
                self.group = group;
            }
            let ink = if self.group == group { palette.strong } else { palette.subdued };
            let count = self.found[group as usize].len();
            ui.painter().text(
                rect.center() - vec2(0.0, 7.0),
                Align2::CENTER_CENTER,
                count,
                FontId::proportional(13.0),
                ink,
            );
            ui.painter().text(
                rect.center() + vec2(0.0, 8.0),
                Align2::CENTER_CENTER,
                group.label(),
                FontId::proportional(11.0),
                ink,
            );
        }
    }

    /// Builds only the rows in sight.
    fn assets_ui(&self, ui: &mut Ui, session: &mut Session, listing: &Listing, scene: Option<&Path>) {
        let found = &self.found[self.group as usize];
        let Stage { sprite, frame, .. } = session.stage_to_share();
        let stage = Stage { sprite, frame, ..Stage::default() };
        let area = ScrollArea::vertical().id_salt((self.group as u8, &self.folder, &self.query)).auto_shrink(false);
        area.show_rows(ui, ASSET_HEIGHT, found.len(), |ui, rows| {
            for index in &found[rows] {
                asset_ui(ui, session, &listing.assets[*index], &stage, scene);
            }
        });
    }

    fn new_material_ui(&self, ui: &mut Ui, session: &mut Session) {
        let label = tr!(browser_save_as_material);
        let button = wide_button(ui, Icon::FilePlus, label);
        let about = tr!(browser_save_as_material_tip);
        if !button.on_hover_text(about).clicked() {
            return;
        }
        let effect = &session.document.preset.effect;
        let beside_effect = effect.parent().filter(|folder| folder.starts_with(&self.folder)).map(Path::to_owned);
        let folder = beside_effect.or(Some(self.folder.join("assets")).filter(|assets| assets.is_dir()));
        let dialog = session.dialog(label).set_directory(folder.as_ref().unwrap_or(&self.folder));
        let dialog = dialog
            .set_file_name(paths::stem(session.document.path()) + ".mtl")
            .add_filter(tr!(window_cocos_material), &["mtl"]);
        saving::save_as(session, dialog, &["mtl"]);
    }
}

/// `stage` is what materials and effects are drawn on.
fn asset_ui(ui: &mut Ui, session: &mut Session, asset: &Asset, stage: &Stage, scene: Option<&Path>) {
    let rect = ui.allocate_space(vec2(ui.available_width(), ASSET_HEIGHT)).1.shrink2(vec2(PADDING - 4.0, 1.0));
    let group = Group::of(asset.kind);
    let shown = match group {
        Group::Materials | Group::Effects => Some(session.document.path()),
        // A click on any sprite leaves the scene.
        Group::Sprites if scene.is_some() => None,
        Group::Sprites => stage.sprite.as_deref(),
        Group::Scenes => scene,
    };
    let (is_sprite, is_chosen) = (group == Group::Sprites, shown == Some(&asset.path));
    let ((folder, name), palette) = (asset.split_label(), palette(ui));
    let response = choosable(ui, rect, &asset.path, name, is_chosen, Color32::TRANSPARENT);

    let picture = Rect::from_min_size(rect.min, egui::Vec2::splat(rect.height())).shrink(4.0);
    ui.painter().rect_filled(picture, CORNER, palette.band);
    if group == Group::Scenes {
        let icon = if asset.kind == AssetKind::Scene { Icon::Clapperboard } else { Icon::Box };
        ui.painter().text(
            picture.center(),
            Align2::CENTER_CENTER,
            icon.unicode(),
            FontId::proportional(18.0),
            palette.subdued,
        );
    } else if session.loads > 0 {
        // The document's own picture comes first.
        session.thumbnails.show(
            ui,
            picture,
            Subject { path: &asset.path, stage: if is_sprite { None } else { Some(stage) }, time_secs: None },
        );
    }
    let line = |text: &str, size: f32, ink: Color32, below_middle: f32| {
        let mut job = LayoutJob::simple_singleline(text.into(), FontId::proportional(size), ink);
        job.wrap = TextWrapping::truncate_at_width(rect.right() - picture.right() - 2.0 * GAP - 2.0);
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(
            picture.right_center() + vec2(GAP + 2.0, below_middle - galley.size().y / 2.0),
            galley,
            ink,
        );
    };
    line(name, 12.5, if is_chosen { palette.strong } else { palette.text }, if folder.is_empty() { 0.0 } else { -8.0 });
    line(&last_folders(folder), 11.0, palette.subdued, 9.0);

    response.context_menu(|ui| {
        if matches!(asset.kind, AssetKind::Effect | AssetKind::Material) {
            Command::AddLayer(asset.path.clone()).menu_item(ui, session, None);
        }
        if ui.button(tr!(window_open_its_folder)).clicked() {
            session.reveal(&asset.path);
        }
        if ui.button(tr!(browser_copy_its_path)).clicked() {
            ui.ctx().copy_text(asset.path.to_string_lossy().into());
        }
    });
    if response.on_hover_text(&asset.label).clicked() && !is_chosen {
        session.send(Command::Open(asset.path.clone()));
    }
}

/// The end of a path tells files of one name apart better than its start.
fn last_folders(folder: &str) -> String {
    match folder.rmatch_indices('/').nth(1) {
        Some((at, _)) => format!("…{}", &folder[at..]),
        None => folder.to_owned(),
    }
}

/// The background of something that can be chosen.
fn choosable(
    ui: &Ui,
    rect: Rect,
    id: impl std::hash::Hash + std::fmt::Debug,
    name: &str,
    is_chosen: bool,
    resting: Color32,
) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(id), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, name));
    let palette = palette(ui);
    let fill = match (is_chosen, response.hovered() || response.has_focus()) {
        (true, _) => palette.wash(palette.accent),
        (false, true) => palette.field,
        (false, false) => resting,
    };
    ui.painter().rect_filled(rect, CORNER, fill);
    response
}
