//! Each action once: its name and shortcut serve menus, buttons and keys alike.

use std::path::PathBuf;

use egui::{Button, Key, KeyboardShortcut, Modifiers, Response, Ui};

use super::Session;
use super::widgets::{Icon, icon_toggle};
use crate::source::Span;
use crate::words::tr;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// An effect, script, preset, material, picture or project folder. Asks first if work would be lost.
    Open(PathBuf),
    ChooseFile,
    ChooseProject,
    ChooseSprite,
    Save,
    SaveAs,
    NewPreset,
    /// Copies an effect to a folder of the user's, and opens the copy.
    NewFrom(PathBuf),
    Export,
    ExportComponent,
    CopyPicture,
    Convert,
    Reload,
    Preferences,
    Quit,
    Undo,
    Redo,
    ResetAll,
    MakeDefaults,
    OpenInEditor,
    ShowSource(Span),
    ShowProblems,
    Fit,
    ActualSize,
    ZoomIn,
    ZoomOut,
    ToggleTestTexture,
    ToggleUv,
    ToggleHandles,
    ToggleCompare,
    ToggleBrowser,
    ToggleInspector,
    ToggleDetails,
    PlayPause,
    PreviousFrame,
    NextFrame,
    Restart,
    CopySystemInformation,
    About,
}

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const PLAIN: Modifiers = Modifiers::NONE;

/// Those with Shift come first, since egui lets Ctrl+Shift+S match Ctrl+S too. Menus show a command's first shortcut.
static SHORTCUTS: [(Command, Modifiers, Key); 30] = [
    (Command::ChooseProject, CTRL_SHIFT, Key::O),
    (Command::SaveAs, CTRL_SHIFT, Key::S),
    (Command::Redo, CTRL_SHIFT, Key::Z),
    (Command::OpenInEditor, CTRL_SHIFT, Key::E),
    (Command::Redo, CTRL, Key::Y),
    (Command::ChooseFile, CTRL, Key::O),
    (Command::ChooseSprite, CTRL, Key::I),
    (Command::Save, CTRL, Key::S),
    (Command::NewPreset, CTRL, Key::N),
    (Command::Export, CTRL, Key::E),
    (Command::CopyPicture, CTRL, Key::C),
    (Command::Reload, CTRL, Key::R),
    (Command::Preferences, CTRL, Key::Comma),
    (Command::Quit, CTRL, Key::Q),
    (Command::Undo, CTRL, Key::Z),
    (Command::ToggleBrowser, CTRL, Key::B),
    (Command::ToggleInspector, CTRL, Key::L),
    (Command::ToggleDetails, CTRL, Key::J),
    (Command::Fit, PLAIN, Key::F),
    (Command::ActualSize, PLAIN, Key::Num1),
    (Command::ZoomIn, PLAIN, Key::Equals),
    (Command::ZoomOut, PLAIN, Key::Minus),
    (Command::ToggleTestTexture, PLAIN, Key::T),
    (Command::ToggleUv, PLAIN, Key::U),
    (Command::ToggleHandles, PLAIN, Key::H),
    (Command::ToggleCompare, PLAIN, Key::C),
    (Command::PlayPause, PLAIN, Key::Space),
    (Command::PreviousFrame, PLAIN, Key::Comma),
    (Command::NextFrame, PLAIN, Key::Period),
    (Command::Restart, PLAIN, Key::Home),
];

impl Command {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Open(_) => tr!(window_open),
            Self::ChooseFile => tr!(command_choose_file),
            Self::ChooseProject => tr!(command_open_project_folder),
            Self::ChooseSprite => tr!(command_choose_sprite),
            Self::Save => tr!(window_save),
            Self::SaveAs => tr!(command_save_as),
            Self::NewPreset => tr!(command_new_preset),
            Self::NewFrom(_) => tr!(command_new_from_this),
            Self::Export => tr!(command_export_picture_or_animation),
            Self::ExportComponent => tr!(command_export_game_component),
            Self::CopyPicture => tr!(command_copy_picture),
            Self::Convert => tr!(command_convert),
            Self::Reload => tr!(command_reload),
            Self::Preferences => tr!(command_preferences),
            Self::Quit => tr!(command_quit),
            Self::Undo => tr!(command_undo),
            Self::Redo => tr!(command_redo),
            Self::ResetAll => tr!(command_reset_all_values),
            Self::MakeDefaults => tr!(command_make_these_defaults),
            Self::OpenInEditor => tr!(command_open_in_my_editor),
            Self::ShowSource(_) => tr!(command_show_in_source),
            Self::ShowProblems => tr!(command_show_problems),
            Self::Fit => tr!(command_fit),
            Self::ActualSize => tr!(command_actual_size),
            Self::ZoomIn => tr!(command_zoom_in),
            Self::ZoomOut => tr!(command_zoom_out),
            Self::ToggleTestTexture => tr!(command_uv_test_texture),
            Self::ToggleUv => tr!(command_uv_labels),
            Self::ToggleHandles => tr!(command_drag_handles),
            Self::ToggleCompare => tr!(command_compare),
            Self::ToggleBrowser => tr!(command_left_panel),
            Self::ToggleInspector => tr!(command_right_panel),
            Self::ToggleDetails => tr!(command_bottom_panel),
            Self::PlayPause => tr!(command_play_or_pause),
            Self::PreviousFrame => tr!(command_previous_frame),
            Self::NextFrame => tr!(command_next_frame),
            Self::Restart => tr!(command_back_to_start),
            Self::CopySystemInformation => tr!(command_copy_system_information),
            Self::About => tr!(command_about_spritefx),
        }
    }

    fn shortcut_text(&self, ctx: &egui::Context) -> Option<String> {
        SHORTCUTS.iter().find(|(command, ..)| command == self).map(|(_, modifiers, key)| match key {
            _ if modifiers.is_none() && key.symbol_or_name().len() == 1 => key.symbol_or_name().into(),
            Key::Minus => "-".into(),
            _ => ctx.format_shortcut(&KeyboardShortcut::new(*modifiers, *key)).replace("Comma", ","),
        })
    }

    /// The command whose keys were pressed. Keys that a focused widget has a use for are left to it.
    pub(super) fn pressed(ctx: &egui::Context) -> Option<Self> {
        let (is_typing, has_focus) = (ctx.text_edit_focused(), ctx.memory(|memory| memory.focused().is_some()));
        let is_free = |modifiers: &Modifiers, key: &Key| match key {
            Key::Z | Key::Y | Key::C => !is_typing,
            Key::Space => !has_focus,
            _ => !is_typing || !modifiers.is_none(),
        };
        ctx.input_mut(|input| {
            // The window system turns Ctrl+C into an event of its own.
            let copies = !is_typing && input.events.contains(&egui::Event::Copy);
            let found = SHORTCUTS
                .iter()
                .find(|(_, modifiers, key)| is_free(modifiers, key) && input.consume_key(*modifiers, *key));
            found.map(|(command, ..)| command.clone()).or(copies.then_some(Self::CopyPicture))
        })
    }

    pub fn is_enabled(&self, session: &Session) -> bool {
        let is_drawn = session.preview.good().is_some() && session.preview.faults().is_empty();
        let is_users = crate::source::builtin::name(&session.document.preset.effect).is_none();
        match self {
            Self::Undo => session.document.can_undo(),
            Self::Redo => session.document.can_redo(),
            Self::Export | Self::ExportComponent | Self::CopyPicture => is_drawn,
            Self::Convert => session.effect().is_some_and(|effect| crate::convert::applies_to(effect)),
            Self::MakeDefaults => {
                is_drawn && is_users && session.effect().is_some_and(|effect| effect.header.is_some())
            }
            Self::OpenInEditor => is_users,
            _ => true,
        }
    }

    /// `is_on` is for a command that turns something on and off.
    pub fn menu_item(self, ui: &mut Ui, session: &mut Session, is_on: Option<bool>) {
        let mut button = Button::new(self.label());
        if let Some(is_on) = is_on {
            let color = if is_on { super::theme::palette(ui).accent } else { egui::Color32::TRANSPARENT };
            button = Button::new((egui::RichText::new(Icon::Check.unicode()).color(color), self.label()));
        }
        let button = button.shortcut_text(self.shortcut_text(ui.ctx()).unwrap_or_default());
        if ui.add_enabled(self.is_enabled(session), button).accessible_name(self.label()).clicked() {
            session.send(self);
        }
    }

    pub fn icon_button(self, ui: &mut Ui, session: &mut Session, icon: Icon, is_on: bool) -> Response {
        let name = self
            .shortcut_text(ui.ctx())
            .map_or_else(|| self.label().to_owned(), |keys| format!("{} ({keys})", self.label()));
        let response = ui.add_enabled_ui(self.is_enabled(session), |ui| icon_toggle(ui, icon, &name, is_on)).inner;
        if response.clicked() {
            session.send(self);
        }
        response
    }
}
