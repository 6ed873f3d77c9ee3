//! Which sprites and looks the user has chosen, and the order that they make with the open document.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;

use crate::effect;
use crate::grid::{GridProblem, Look, LookSource, MAX_LOOKS, Order, Subject};
use crate::material::Preset;
use crate::source::{Diagnostic, paths};
use crate::stage::Sprite;
use crate::ui::Session;
use crate::ui::problem::WindowProblem;

pub enum Change {
    AddSprites(Vec<Subject>),
    RemoveSprite(Box<Subject>),
    RemoveAllSprites,
    AddLooks(Vec<PathBuf>),
    RemoveLook(PathBuf),
    /// Makes the open document a look, even if its file is not one.
    ShowOpen,
    Failed(Diagnostic),
}

#[derive(Default)]
pub struct Choices {
    /// With none, the document's sprite shows.
    pub subjects: Vec<Subject>,
    pub looks: Vec<PathBuf>,
    pub hides_open: bool,
    open: Option<Open>,
    is_ordered: bool,
}

/// The open document as a look, and what that was made from.
struct Open {
    look: Arc<Look>,
    preset: Preset,
    loads: u64,
}

impl Choices {
    pub fn order_again(&mut self) {
        self.is_ordered = false;
    }

    pub fn apply(&mut self, change: Change, session: &mut Session) {
        self.order_again();
        match change {
            Change::AddSprites(found) => session.report_failure(Subject::add_all(found, &mut self.subjects)),
            Change::RemoveSprite(subject) => self.subjects.retain(|other| *other != *subject),
            Change::RemoveAllSprites => self.subjects.clear(),
            Change::AddLooks(looks) => {
                for path in looks {
                    if self.looks.contains(&path) {
                        continue;
                    }
                    if self.looks.len() == MAX_LOOKS {
                        return session.report(&GridProblem::TooManyLooks { limit: MAX_LOOKS }.error());
                    }
                    self.looks.push(path);
                }
            }
            Change::RemoveLook(path) => {
                self.hides_open |= path == session.document.path();
                self.looks.retain(|other| *other != path);
            }
            Change::ShowOpen => self.hides_open = false,
            Change::Failed(fault) => session.report(&fault),
        }
    }

    /// Whether this look is the open document, and so follows the controls.
    pub fn is_open(&self, look: &Look) -> bool {
        self.open.as_ref().is_some_and(|open| open.look.path == look.path)
    }

    /// Nothing if the last one still holds.
    pub fn new_order(&mut self, session: &Session) -> Option<Order> {
        self.follow_document(session);
        let open = self.open.as_ref()?;
        if std::mem::replace(&mut self.is_ordered, true) {
            return None;
        }
        let given = LookSource::Given(open.look.clone());
        let source =
            |path: &PathBuf| if *path == open.look.path { given.clone() } else { LookSource::File(path.clone()) };
        let mut looks: Vec<_> = self.looks.iter().map(source).collect();
        if !self.hides_open && !self.looks.contains(&open.look.path) {
            looks.push(given);
        }
        let subjects =
            if self.subjects.is_empty() { vec![Subject::of_stage(&open.preset.stage)] } else { self.subjects.clone() };
        Some(Order { subjects, looks, clip: open.preset.material.playing.clone() })
    }

    fn follow_document(&mut self, session: &Session) {
        let (path, preset) = (session.document.path(), &session.document.preset);
        let is_current = |open: &Open| open.loads == session.loads && open.preset == *preset && open.look.path == path;
        if session.preview.is_loading() || self.open.as_ref().is_some_and(is_current) {
            return;
        }
        // A sprite of the document's that cannot be read is no fault of its look.
        let lacks_sprite = session.preview.latest().is_some_and(|latest| latest.lacks_sprite);
        let mut faults = Vec::from_iter(session.document.missing_effect().cloned());
        if session.preview.faults().len() > usize::from(lacks_sprite) {
            faults.extend_from_slice(session.preview.faults());
        }
        let shot = match session.shot() {
            _ if !faults.is_empty() => Err(faults),
            Some(shot) => Ok(shot),
            None => return,
        };
        // Whatever is opened next is opened to be seen.
        self.hides_open &= self.open.as_ref().is_some_and(|open| open.look.path == path);
        let look = Arc::new(Look::new(path, preset, shot));
        self.open = Some(Open { look, preset: preset.clone(), loads: session.loads });
        self.order_again();
    }
}

pub fn send(session: &Session, changes: &Sender<Change>, change: Change) {
    changes.send(change).ok();
    session.ctx.request_repaint();
}

/// Tells sprites from looks, on another thread, since folders and atlases must be read.
pub fn add(session: &mut Session, changes: Sender<Change>, paths: Vec<PathBuf>) {
    if paths.is_empty() {
        return;
    }
    let files = session.workspace.files();
    let sort = move || {
        let (mut subjects, mut looks, mut found) = (Vec::new(), Vec::new(), Vec::new());
        for path in paths {
            if path.is_dir() || Sprite::is_sprite_path(&path) {
                found.extend(Subject::add_from(&path, &files, &mut subjects).err().map(Change::Failed));
            } else if is_look_path(&path) {
                looks.push(paths::absolute(&path));
            } else if paths::extension(&path) != "meta" {
                // A folder's files are often dropped all together, with Creator's own among them.
                found.push(Change::Failed(WindowProblem::UnknownKindOfFile.error().in_file(&path)));
            }
        }
        found.extend([Change::AddSprites(subjects), Change::AddLooks(looks)]);
        found
    };
    session.spawn(sort, move |session, found| {
        session.notices.clear_errors();
        for change in found {
            send(session, &changes, change);
        }
    });
}

fn is_look_path(path: &Path) -> bool {
    effect::is_effect_path(path) || matches!(paths::extension(path).as_str(), "json" | "mtl")
}
