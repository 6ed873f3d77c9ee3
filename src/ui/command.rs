//! Each action once: its name and shortcut serve menus, buttons and keys alike.

use std::path::PathBuf;

use egui::{Key, KeyboardShortcut, Modifiers};

use crate::document::presets::Known;
use crate::fix::Wanted;
use crate::source::Span;
use crate::words::tr;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// An effect, script, preset, material, picture, font, scene or project folder. Asks first if work would be lost.
    Open(PathBuf),
    ChooseFile,
    ChooseProject,
    ChooseSprite,
    /// Opens a scene or prefab, and picks a node of it.
    ShowInScene(PathBuf, Option<usize>),
    /// Tunes the node, unless a look is being tried.
    PickNode(usize),
    /// Picks a node and opens its material. Asks first if work would be lost.
    TuneNode(usize),
    RunOverScene,
    CloseScene,
    Save,
    SaveAs,
    NewPreset,
    RenamePreset(Known),
    DeletePreset(PathBuf),
    CompareWith(PathBuf),
    /// Copies an effect to a folder of the user's, and opens the copy.
    NewFrom(PathBuf),
    NewEffect,
    /// Puts an effect, or the layers of a preset or material, on top.
    AddLayer(PathBuf),
    ChooseLayer,
    ExportEffect,
    Export,
    ExportComponent,
    CopyPicture,
    Convert,
    ConvertProject,
    Reload,
    Preferences,
    Quit,
    Undo,
    Redo,
    ResetAll,
    MakeDefaults,
    Fix(Wanted),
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
    ToggleProbe,
    /// Probes a pixel that the undefined result at a span reaches.
    ProbeUndefined(Span),
    ToggleGrid,
    ToggleBrowser,
    ToggleInspector,
    ToggleDetails,
    PlayPause,
    PreviousFrame,
    NextFrame,
    Restart,
    NewClip,
    RenameClip,
    DuplicateClip,
    DeleteClip,
    RemoveKey,
    CopySystemInformation,
    About,
}

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const PLAIN: Modifiers = Modifiers::NONE;

/// Those with Shift come first, since egui lets Ctrl+Shift+S match Ctrl+S too. Menus show a command's first shortcut.
static SHORTCUTS: [(Command, Modifiers, Key); 34] = [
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
    (Command::ToggleProbe, PLAIN, Key::P),
    (Command::ToggleGrid, PLAIN, Key::G),
    (Command::PlayPause, PLAIN, Key::Space),
    (Command::PreviousFrame, PLAIN, Key::Comma),
    (Command::NextFrame, PLAIN, Key::Period),
    (Command::Restart, PLAIN, Key::Home),
    (Command::RemoveKey, PLAIN, Key::Delete),
    (Command::RemoveKey, PLAIN, Key::Backspace),
];

impl Command {
    pub fn fix_all() -> Self {
        Self::Fix(Wanted { runtime: true, only: Vec::new() })
    }

    pub fn label(&self) -> &'static str {
        match self {
            Self::Open(_) | Self::ShowInScene(..) => tr!(window_open),
            Self::PickNode(_) | Self::TuneNode(_) => tr!(scene_pick_a_node),
            Self::RunOverScene => tr!(scene_run_over),
            Self::CloseScene => tr!(scene_close),
            Self::ChooseFile => tr!(command_choose_file),
            Self::ChooseProject => tr!(command_open_project_folder),
            Self::ChooseSprite => tr!(command_choose_sprite),
            Self::Save => tr!(window_save),
            Self::SaveAs => tr!(command_save_as),
            Self::NewPreset => tr!(command_new_preset),
            Self::RenamePreset(_) => tr!(presets_rename),
            Self::DeletePreset(_) => tr!(presets_delete),
            Self::CompareWith(_) => tr!(presets_compare_with_this),
            Self::AddLayer(_) => tr!(layers_add_this),
            Self::ChooseLayer => tr!(layers_from_file),
            Self::ExportEffect => tr!(layers_export),
            Self::NewFrom(_) => tr!(command_new_from_this),
            Self::NewEffect => tr!(new_command),
            Self::Export => tr!(command_export_picture_or_animation),
            Self::ExportComponent => tr!(command_export_game_component),
            Self::CopyPicture => tr!(command_copy_picture),
            Self::Convert => tr!(command_convert),
            Self::ConvertProject => tr!(command_convert_project),
            Self::Reload => tr!(command_reload),
            Self::Preferences => tr!(command_preferences),
            Self::Quit => tr!(command_quit),
            Self::Undo => tr!(command_undo),
            Self::Redo => tr!(command_redo),
            Self::ResetAll => tr!(command_reset_all_values),
            Self::MakeDefaults => tr!(command_make_these_defaults),
            Self::Fix(_) => tr!(fixer_command),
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
            Self::ToggleProbe => tr!(debugger_command),
            Self::ProbeUndefined(_) => tr!(debugger_show_pixels),
            Self::ToggleGrid => tr!(grid_command),
            Self::ToggleBrowser => tr!(command_left_panel),
            Self::ToggleInspector => tr!(command_right_panel),
            Self::ToggleDetails => tr!(command_bottom_panel),
            Self::PlayPause => tr!(command_play_or_pause),
            Self::PreviousFrame => tr!(command_previous_frame),
            Self::NextFrame => tr!(command_next_frame),
            Self::Restart => tr!(command_back_to_start),
            Self::NewClip => tr!(clips_new),
            Self::RenameClip => tr!(clips_rename),
            Self::DuplicateClip => tr!(clips_duplicate),
            Self::DeleteClip => tr!(clips_delete),
            Self::RemoveKey => tr!(inspector_remove_this_key),
            Self::CopySystemInformation => tr!(command_copy_system_information),
            Self::About => tr!(command_about_spritefx),
        }
    }

    pub(super) fn shortcut_text(&self, ctx: &egui::Context) -> Option<String> {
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
            for (command, modifiers, key) in &SHORTCUTS {
                if is_free(modifiers, key) && input.consume_key(*modifiers, *key) {
                    return Some(command.clone());
                }
            }
            // The window system turns Ctrl+C into an event of its own.
            if !is_typing && input.events.contains(&egui::Event::Copy) { Some(Self::CopyPicture) } else { None }
        })
    }
}
