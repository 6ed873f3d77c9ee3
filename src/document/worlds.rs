//! Loads a scene or prefab with its materials, to show it or to run an effect over it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::time::SystemTime;

use super::{Document, DocumentProblem, Loaded, Missing, Request};
use crate::material::Preset;
use crate::nodes::Tree;
use crate::scene::{Underlay, WholeScreen};
use crate::source::disk::{self, Stamp};
use crate::source::{Diagnostic, Files, builtin, lock, paths};
use crate::stage::{self, Image, Stage};
use crate::words::text;
use crate::world::{Look, LookLoader, USUAL_SIZE_PX, World};

/// With no `size_px`, the picture has the size of the Canvas, or holds the whole prefab.
pub fn load_world(path: &Path, size_px: Option<[u32; 2]>, files: &Files) -> Result<World, Diagnostic> {
    load_world_showing(path, size_px, &[], files)
}

/// With some nodes shown although the scene hides them.
pub fn load_world_showing(
    path: &Path,
    size_px: Option<[u32; 2]>,
    nodes: &[usize],
    files: &Files,
) -> Result<World, Diagnostic> {
    let mut tree = Tree::read(&paths::absolute(path), files)?;
    for node in nodes {
        tree.wake(*node);
    }
    World::load(tree, size_px, files, &Materials(files))
}

struct Materials<'a>(&'a Files);

impl Materials<'_> {
    /// Each node brings its own picture, so the stage gets the smallest.
    fn load(&self, mut request: Request) -> (Option<Look>, Vec<Diagnostic>) {
        request.preset.stage = Stage { sprite: Some(builtin::path("white-square")), ..Stage::default() };
        let Loaded { scene, request, faults, .. } = request.load_as_part(self.0);
        (scene.map(|scene| Look { scene, material: request.preset.material, unfilled: Vec::new() }), faults)
    }
}

impl LookLoader for Materials<'_> {
    fn material(&self, path: &Path, remarks: &mut Vec<Diagnostic>) -> Option<Look> {
        self.0.want(path);
        let document = Document::open(path, self.0.workspace()).map_err(|fault| remarks.push(fault)).ok()?;
        let is_drawn_here = |remark: &&Diagnostic| {
            matches!(remark.problem(), Some(DocumentProblem::MissingAsset { missing: Missing::RenderTexture { .. } }))
        };
        remarks.extend(document.remarks().iter().filter(|remark| !is_drawn_here(remark)).cloned());
        if document.missing_effect().is_some() {
            return None;
        }
        let (look, mut faults) = self.load(document.request());
        if look.is_none() {
            // The rest show when the material itself is opened.
            faults.truncate(1);
            let help = text!(world_material_not_drawn, material = paths::file_name(path));
            faults = faults.into_iter().map(|fault| fault.with_help(help.clone())).collect();
        }
        remarks.extend(faults);
        Some(Look { unfilled: document.links.unfilled, ..look? })
    }

    fn preset(&self, preset: Preset) -> Result<Look, Diagnostic> {
        let (look, mut faults) = self.load(preset.into());
        look.ok_or_else(|| faults.swap_remove(0))
    }
}

/// Nothing unless the stage asks for it. A scene that cannot be read is a fault, and the screen is then empty.
pub(super) fn whole_screen(loaded: &mut Loaded, backdrop: Option<&Arc<Image>>, files: &Files) -> Option<WholeScreen> {
    let Stage { screen, canvas, .. } = &loaded.request.preset.stage;
    let mut world = None;
    if let Some(path) = &screen.as_ref()?.scene {
        match files.cache::<Underlays>().load(path, *canvas, files) {
            Ok(found) => loaded.remarks.extend(world.insert(found).remarks.iter().cloned()),
            Err(fault) => loaded.faults.push(fault),
        }
    }
    let own_size_px = world.as_ref().map(|world| world.canvas_px).or(backdrop.map(|image| image.size_px()));
    let size_px = canvas.or(own_size_px).unwrap_or(USUAL_SIZE_PX);
    stage::check_size(size_px).map_err(|fault| loaded.faults.push(fault)).ok()?;
    Some(WholeScreen::new(size_px, world.map(|world| world as Arc<dyn Underlay>), backdrop.cloned()))
}

/// Hands out the same world while something holds it and its files are unchanged. Every layer of a stack asks for it,
/// and so does every save of the effect.
#[derive(Default)]
struct Underlays(Mutex<Vec<Kept>>);

struct Kept {
    asked: (PathBuf, Option<[u32; 2]>),
    stamps: Vec<(PathBuf, Option<Stamp>)>,
    world: Weak<World>,
}

impl Underlays {
    fn load(&self, path: &Path, size_px: Option<[u32; 2]>, files: &Files) -> Result<Arc<World>, Diagnostic> {
        let asked = (path.to_owned(), size_px);
        for kept in lock(&self.0).iter().filter(|kept| kept.asked == asked) {
            if let Some(world) = kept.world.upgrade()
                && kept.stamps.iter().all(|(path, stamp)| disk::stamp(path) == *stamp)
            {
                kept.stamps.iter().for_each(|(path, _)| files.want(path));
                return Ok(world);
            }
        }
        let (began, own_files) = (SystemTime::now(), files.workspace().files());
        let world = load_world(path, size_px, &own_files).map(Arc::new);
        let (mut stamps, mut is_settled) = (Vec::new(), true);
        for path in own_files.wanted() {
            files.want(&path);
            stamps.push((path.clone(), disk::stamp(&path)));
            is_settled &= !path.metadata().and_then(|metadata| metadata.modified()).is_ok_and(|time| time >= began);
        }
        let (world, mut all) = (world?, lock(&self.0));
        all.retain(|kept| kept.world.strong_count() > 0 && kept.asked != asked);
        // A file that changed meanwhile may have been read before it did.
        if is_settled {
            all.push(Kept { asked, stamps, world: Arc::downgrade(&world) });
        }
        Ok(world)
    }
}
