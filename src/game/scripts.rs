//! Keeps a project supplied with the scripts that its materials need, wherever the user has moved them.

use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::{GameProblem, motion, text};
use crate::effect::Effect;
use crate::frame;
use crate::material::mtl::Shape;
use crate::material::{Controls, Material};
use crate::project::{self, Generation, Scope, Version};
use crate::source::save::{self, Comment, Consent, Kind, Planned, Target};
use crate::source::{Diagnostic, Workspace, disk, paths};
use crate::words::text;

/// At the top of `assets`, which is always in the main bundle.
pub(super) const SCRIPT: &str = "assets/SpriteFx.ts";
/// 2.4 wants every script in a project to have another name, so a material's has this much of its UUID.
const UUID_CHARS: usize = 8;
pub(super) const KIND: Kind = Kind::Generated(Comment::Slashes);

/// What a material wants of the script.
pub struct Needs {
    shape: Shape,
    has_frame: bool,
    motion: Option<Json>,
    /// Whether it has drivers or clips, even ones that no game could play.
    has_motion: bool,
    /// Without an effect that compiles, there is no telling.
    is_known: bool,
}

/// The changes to make with a material.
#[derive(Default)]
pub struct Scripts {
    pub files: Vec<Planned>,
    pub notes: Vec<Diagnostic>,
    unneeded: Option<PathBuf>,
}

impl Needs {
    pub fn of(effect: Option<&Effect>, material: &Material, controls: &Controls, shape: Shape) -> Self {
        let technique = effect.and_then(|effect| effect.techniques.get(material.technique));
        Self {
            shape,
            has_frame: technique.is_some_and(|technique| technique.passes.iter().any(frame::is_held_by)),
            motion: motion::carried(material, controls),
            has_motion: !material.drivers.is_empty() || !material.clips.is_empty(),
            is_known: technique.is_some(),
        }
    }

    fn wants_script(&self) -> bool {
        self.has_frame || self.motion.is_some()
    }
}

impl Scripts {
    /// `had_motion` is whether spritefx knew of drivers or clips for the material before this save.
    pub fn plan(
        needs: &Needs,
        material: &Path,
        uuid: Option<&str>,
        had_motion: bool,
        consent: &Consent,
        workspace: &Workspace,
    ) -> Result<Self, Diagnostic> {
        let mut scripts = Self::default();
        let scope = Scope::around(material);
        if !needs.has_frame && !needs.has_motion && !had_motion {
            return Ok(scripts);
        }
        let obstacle = if scope.is_project && scope.imports(material) {
            let old = |version| GameProblem::OldCreator { version }.warning().with_help(text!(game_old_creator_help));
            old_creator(&scope, workspace).map(old)
        } else {
            Some(GameProblem::NoProject.note())
        };
        if let Some(obstacle) = obstacle {
            if needs.wants_script() {
                scripts.notes.push(obstacle.in_file(material));
            }
            return Ok(scripts);
        }
        let script = if needs.wants_script() {
            scripts.supply_script(&scope, needs.shape.traits().generation, consent)
        } else {
            scope.folder.join(SCRIPT)
        };
        // Parsed, since a `.meta` may hold any text and this becomes part of a file's name.
        if let Some(uuid) = uuid.and_then(|uuid| uuid::Uuid::try_parse(uuid).ok())
            && (had_motion || needs.has_motion)
        {
            let uuid = uuid.to_string();
            // Not beside the material, which Creator may move to another bundle without it.
            let usual = script.with_file_name(format!("{}-fx-{}.ts", paths::stem(material), &uuid[..UUID_CHARS]));
            scripts.supply_motion(needs, &scope, &usual, &uuid, had_motion, consent)?;
        }
        Ok(scripts)
    }

    /// Deletes the script of a material that has no drivers or clips any more. Creator clears its `.meta` away.
    pub fn remove_unneeded(&mut self) {
        if let Some(path) = self.unneeded.take()
            && let Err(fault) = save::delete(&path, KIND, &Consent::Force)
        {
            self.notes.push(fault.into_warning());
        }
    }

    /// Returns where the script is, or will be.
    fn supply_script(&mut self, scope: &Scope, generation: Generation, consent: &Consent) -> PathBuf {
        let usual = scope.folder.join(SCRIPT);
        let Some(path) = find(scope, &usual, text::is_script) else {
            let path = paths::unused(&usual);
            self.notes.push(GameProblem::Added.note().in_file(&path));
            self.files.push((Target::new(&path, KIND), text::script(generation).into()));
            return path;
        };
        if !disk::text(&path).is_ok_and(|file| text::is_newer(&file.text)) {
            self.renew(path.clone(), text::script(generation), consent);
        }
        path
    }

    fn supply_motion(
        &mut self,
        needs: &Needs,
        scope: &Scope,
        usual: &Path,
        uuid: &str,
        had_motion: bool,
        consent: &Consent,
    ) -> Result<(), Diagnostic> {
        let found = find(scope, usual, |text| motion::is_script_of(text, uuid));
        let wanted = needs.motion.as_ref().map(|data| motion::script(data, uuid, needs.shape.traits().generation));
        // A checkout that lacks `.spritefx` has the only copy of the clips in this script. Sparing it is not enough:
        // this save would write a companion, and the next would take the script to be made from that.
        if let Some(path) = &found
            && !had_motion
            && !consent.covers(path)
            && !wanted.as_ref().is_some_and(|text| holds(path, text))
        {
            return Err(GameProblem::UnknownMotion.error().in_file(path).with_help(text!(game_unknown_motion_help)));
        }
        if !needs.is_known {
            return Ok(());
        }
        match (found, wanted) {
            (None, None) => {}
            (None, Some(text)) => self.files.push((Target::new(paths::unused(usual), KIND), text.into())),
            (Some(path), Some(text)) => self.renew(path, text, consent),
            (Some(path), None) if Target::new(&path, KIND).judge(consent).is_ok() => self.unneeded = Some(path),
            (Some(path), None) => self.warn_of_edit(&path),
        }
        Ok(())
    }

    /// An edited script is no reason to refuse a material, and needs no word unless it is behind.
    fn renew(&mut self, path: PathBuf, text: String, consent: &Consent) {
        if holds(&path, &text) {
            return;
        }
        let target = Target::new(path, KIND);
        if target.judge(consent).is_ok() {
            self.files.push((target, text.into()));
        } else {
            self.warn_of_edit(&target.path);
        }
    }

    fn warn_of_edit(&mut self, path: &Path) {
        self.notes.push(GameProblem::Edited.warning().in_file(path).with_help(text!(game_edited_help)));
    }
}

/// Whether the file was written as `text`, whatever has been done to it since.
fn holds(path: &Path, text: &str) -> bool {
    disk::text(path).is_ok_and(|file| save::descends_from(&file.text, text, Comment::Slashes))
}

pub(super) fn find(scope: &Scope, usual: &Path, test: impl Fn(&str) -> bool + Sync) -> Option<PathBuf> {
    if disk::text(usual).is_ok_and(|file| test(&file.text)) { Some(usual.into()) } else { scope.find_script(test) }
}

/// The Creator of this project, if the script does not run in it.
pub(super) fn old_creator(scope: &Scope, workspace: &Workspace) -> Option<String> {
    match project::version_of_project(&scope.folder, &workspace.files()) {
        Some(Version { major: major @ 2, minor: minor @ ..4 } | Version { major: major @ 3, minor: minor @ ..6 }) => {
            Some(format!("{major}.{minor}"))
        }
        _ => None,
    }
}
