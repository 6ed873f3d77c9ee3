//! A scene or prefab in place of the lone sprite. The document stays what is tuned: on the nodes that wear it, or
//! tried on the node that is picked. Picking a node that has a material opens that as the document.

mod batches;
mod export;
mod follow;
mod overlay;
mod picked;
mod picture;
mod still;
mod tree;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::batches::Batches;
use self::follow::{Order, WorldLoader};
use self::picture::Picture;
use self::still::WorldStill;
use self::tree::TreeView;
use super::Session;
use crate::live::Follower;
use crate::nodes::Content;
use crate::source::Diagnostic;
use crate::ui::Command;
use crate::ui::export::{Answer, Running, copy_picture, form_dialog};
use crate::world::{Trial, Wearers, World};

pub struct SceneView {
    pub path: PathBuf,
    follower: Follower<WorldLoader>,
    /// The last load that could be drawn.
    world: Option<Arc<World>>,
    /// The files that it was loaded from.
    read: Vec<PathBuf>,
    /// Why the newest could not.
    fault: Option<Diagnostic>,
    /// The node to pick once the scene has loaded.
    wanted: Option<usize>,
    picked: Option<usize>,
    /// A hidden node that is shown, because it or something that shows with it is picked.
    woken: Option<usize>,
    /// Whether the document goes on the picked node, in place of that node's own material.
    pub is_trying: bool,
    seen_document: PathBuf,
    /// The nodes whose material is the document.
    wearers: Vec<usize>,
    /// The nodes of the row that is pointed at.
    pointed: Vec<usize>,
    /// Whether the left panel shows the nodes, and the right one the draw calls, in place of their usual tabs.
    pub shows_tree: bool,
    pub shows_batches: bool,
    tree: TreeView,
    picture: Picture,
    batches: Batches,
    export: Option<export::Form>,
}

impl SceneView {
    pub fn open(path: &Path, node: Option<usize>, session: &Session) -> Self {
        let (ctx, loader) = (session.ctx.clone(), WorldLoader::new(session));
        let mut follower = Follower::start(loader, move || ctx.request_repaint());
        follower.order(Order { path: path.to_owned(), woken: None });
        Self {
            path: path.to_owned(),
            follower,
            world: None,
            read: Vec::new(),
            fault: None,
            wanted: node,
            picked: None,
            woken: None,
            is_trying: false,
            seen_document: session.document.path().to_owned(),
            wearers: Vec::new(),
            pointed: Vec::new(),
            shows_tree: true,
            shows_batches: false,
            tree: TreeView::default(),
            picture: Picture::default(),
            batches: Batches::default(),
            export: None,
        }
    }

    pub fn is_loading(&self) -> bool {
        self.follower.is_loading()
    }

    pub fn reload(&mut self) {
        self.follower.order(Order { path: self.path.clone(), woken: self.woken });
    }

    /// Called at the start of every frame.
    pub fn update(&mut self, session: &mut Session) {
        self.pointed.clear();
        match self.follower.poll() {
            Some(Ok((world, read))) => {
                self.read = read;
                self.take_in(world, session);
            }
            Some(Err(fault)) => self.fault = Some(fault),
            None => {}
        }
        if self.seen_document != session.document.path() {
            self.seen_document = session.document.path().to_owned();
            self.find_wearers();
            self.is_trying = self.wearers.is_empty();
            self.pick_a_wearer();
        }
        if let Some(world) = &self.world {
            let tuned = self.tuned();
            let trial = self.trial(session, tuned.as_ref());
            self.batches.update(session, world, trial);
        }
    }

    /// Carries out a command that means something else while a scene shows. Returns whether it did.
    pub fn takes(&mut self, command: &Command, session: &mut Session) -> bool {
        match command {
            Command::CopyPicture => {
                if let Some(still) = self.still(session) {
                    copy_picture(session, move |gpu| Ok(gpu.picture(&still.shot())?));
                }
            }
            Command::Export => {
                self.export = self.still(session).map(|still| export::Form::new(session, still, self.read.clone()))
            }
            // They would change the lone sprite's view, out of sight.
            Command::ToggleTestTexture | Command::ToggleUv | Command::ToggleHandles | Command::ToggleCompare => {}
            _ => return false,
        }
        true
    }

    pub fn export_ui(&mut self, ctx: &egui::Context, session: &mut Session, running: &Running) {
        let Some(mut form) = self.export.take() else { return };
        match form_dialog(&mut form, ctx, session) {
            None => self.export = Some(form),
            Some(Answer::Export) => form.export(session, running),
            Some(Answer::Cancel) => {}
        }
    }

    fn still(&self, session: &Session) -> Option<WorldStill> {
        let tuned = self.tuned();
        Some(WorldStill::new(self.world.as_ref()?, self.trial(session, tuned.as_ref()), session.clock.time_secs))
    }

    /// What is amiss in the scene, its prefabs and its assets.
    pub fn problems(&self) -> impl Iterator<Item = &Diagnostic> + Clone {
        self.fault.iter().chain(self.world.iter().flat_map(|world| &world.remarks))
    }

    /// Whether any node is drawn with the document.
    pub fn shows_document(&self) -> bool {
        self.tuned().is_some()
    }

    fn take_in(&mut self, world: Arc<World>, session: &mut Session) {
        let (old, new) = (self.world.replace(world.clone()), &world.tree);
        (self.fault, self.picture.undrawn) = (None, world.undrawn());
        self.find_wearers();
        let Some(old) = old else {
            self.tree.show(new, None);
            match self.wanted.take() {
                Some(node) => session.send(Command::TuneNode(node)),
                None => self.pick_a_wearer(),
            }
            return;
        };
        self.tree.show(new, Some(&old.tree));
        if let Some(picked) = self.picked {
            // Nodes may have been added before it.
            let (name, path) = (&old.tree.nodes[picked].name, old.tree.path_of(picked));
            let alike =
                (0..new.nodes.len()).filter(|node| new.nodes[*node].name == *name && new.path_of(*node) == path);
            self.picked = alike.min_by_key(|node| node.abs_diff(picked));
        }
        self.wake_picked();
    }

    /// Popups are saved hidden, and a material cannot be tuned on a node that does not show.
    fn wake_picked(&mut self) {
        let Some(world) = &self.world else { return };
        let woken = match self.picked {
            Some(picked) if !world.tree.shows(picked) => Some(picked),
            Some(picked) if world.tree.nodes[picked].is_hidden => self.woken.or(Some(picked)),
            _ => None,
        };
        if std::mem::replace(&mut self.woken, woken) != woken {
            self.reload();
        }
    }

    fn find_wearers(&mut self) {
        let Some(world) = &self.world else { return };
        let wears = |node: &usize| world.material_of(*node) == Some(&self.seen_document);
        self.wearers = (0..world.tree.nodes.len()).filter(wears).collect();
    }

    fn pick_a_wearer(&mut self) {
        if let Some(&first) = self.wearers.first()
            && self.picked.is_none_or(|picked| !self.wearers.contains(&picked))
        {
            self.pick(first);
        }
    }

    pub fn material_of(&self, node: usize) -> Option<&Path> {
        let world = self.world.as_ref()?;
        world.tree.nodes.get(node)?;
        world.material_of(node)
    }

    pub fn pick(&mut self, node: usize) {
        let Some(world) = &self.world else { return self.wanted = Some(node) };
        if node >= world.tree.nodes.len() {
            return;
        }
        self.picked = Some(node);
        self.tree.reveal(&world.tree, node);
        self.wake_picked();
    }

    /// The picked node, if an effect can be put on it.
    fn picked_renderer(&self) -> Option<usize> {
        let renderer = self.world.as_ref()?.tree.nodes[self.picked?].renderer.as_ref()?;
        if matches!(renderer.content, Content::Other) { None } else { self.picked }
    }

    /// The nodes that are drawn with the document's present values.
    fn tuned(&self) -> Option<Wearers> {
        match self.picked_renderer() {
            Some(node) if self.is_trying => Some(Wearers::Nodes([&self.wearers[..], &[node]].concat())),
            _ if self.wearers.is_empty() => None,
            _ => Some(Wearers::Material(self.seen_document.clone())),
        }
    }

    fn trial<'a>(&self, session: &'a Session, on: Option<&'a Wearers>) -> Option<Trial<'a>> {
        if session.loads <= session.loads_before_document {
            return None;
        }
        let shot = session.shot()?;
        Some(Trial { scene: shot.scene, material: shot.material, on: on? })
    }
}
