//! What `render` and `inspect` do with a scene or prefab.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};

use super::Failure;
use crate::document::{Document, Loaded, Overrides, load_world, load_world_showing};
use crate::effect::Dialect;
use crate::material::Preset;
use crate::nodes::{Content, Undrawn, is_scene_path};
use crate::scene::Scene;
use crate::source::{Diagnostic, Workspace, paths};
use crate::stage::Stage;
use crate::words::{text, tr};
use crate::world::{Batch, Trial, Wearers, World, WorldProblem, WorldShot};

#[derive(Args)]
pub struct Trying {
    #[arg(long = "try", value_name = "PATH", help = tr!(world_option_try))]
    tried: Option<PathBuf>,
    #[arg(long, value_name = "NODE", requires = "tried", help = tr!(world_option_on))]
    on: Vec<String>,
}

pub struct OpenScene {
    world: World,
    trial: Option<(Loaded, Wearers)>,
    stage: Stage,
    /// The files that it was loaded from.
    pub read: BTreeSet<PathBuf>,
}

impl Trying {
    /// Whether the command is about a scene. Only then can anything be tried.
    pub fn is_scene(&self, path: &Path) -> Result<bool, Failure> {
        if self.tried.is_some() && !is_scene_path(path) {
            return Err(Failure::Usage(text!(world_try_needs_scene)));
        }
        Ok(is_scene_path(path))
    }

    /// Prints the remarks.
    pub fn open(&self, path: &Path, overrides: &Overrides) -> Result<OpenScene, Failure> {
        let mut asked = Preset::default();
        overrides.apply(&mut asked);
        let Stage { canvas, time, background, .. } = asked.stage;
        let stage = Stage { canvas, time, background, ..Stage::default() };
        if asked.stage != stage {
            return Err(Failure::Usage(text!(world_sprite_option)));
        }
        if self.tried.is_none() && asked != (Preset { stage: stage.clone(), ..Preset::default() }) {
            return Err(Failure::Usage(text!(world_option_needs_try)));
        }
        let workspace = overrides.workspace();
        let files = workspace.files();
        let mut world = load_world(path, canvas, &files)?;
        let Some(tried) = &self.tried else {
            super::report(&world.remarks);
            return Ok(OpenScene { world, trial: None, stage, read: files.wanted() });
        };
        let groups = self.wearers(&world, tried, &workspace).map_err(|fault| {
            super::report(&world.remarks);
            fault.in_file(path)
        })?;
        // Where some of a name's nodes show, the hidden ones stay so.
        let hidden = first_of_unseen(&world, &groups);
        if !hidden.is_empty() {
            world = load_world_showing(path, canvas, &hidden, &files)?;
        }
        super::report(&world.remarks);
        for node in first_of_unseen(&world, &groups) {
            super::report(&[WorldProblem::TrialUnseen { node: world.tree.path_of(node) }.warning().in_file(path)]);
        }
        let (nodes, material) = (groups.concat(), paths::absolute(tried));
        let is_own = self.on.is_empty() && world.material_of(nodes[0]) == Some(&material);
        let wearers = if is_own { Wearers::Material(material) } else { Wearers::Nodes(nodes) };
        let (mut document, loaded) = super::open(tried, overrides, &workspace)?;
        let mut read = files.wanted();
        read.extend(document.preset.paths_mut().map(std::mem::take));
        read.extend(loaded.scene.iter().flat_map(|scene| scene.read.iter().cloned()));
        let trial = Some((loaded, wearers));
        Ok(OpenScene { world, trial, stage, read })
    }

    /// The nodes of each `--on`, or else those that use the file. No list is empty.
    fn wearers(&self, world: &World, tried: &Path, workspace: &Workspace) -> Result<Vec<Vec<usize>>, Diagnostic> {
        if self.on.is_empty() {
            let users = users_of(&paths::absolute(tried), world, workspace);
            if users.is_empty() {
                return Err(WorldProblem::NoWearer { file: paths::file_name(tried) }.error());
            }
            return Ok(vec![users]);
        }
        let mut all = Vec::new();
        for path in &self.on {
            let (mut found, nodes) = (world.nodes_at(path), &world.tree.nodes);
            if found.is_empty() {
                let fault = WorldProblem::NoSuchNode { path: path.clone() }.error();
                return Err(fault.suggesting(path, nodes.iter().map(|node| node.name.as_str())));
            }
            found.retain(|node| {
                nodes[*node].renderer.as_ref().is_some_and(|own| !matches!(own.content, Content::Other))
            });
            if found.is_empty() {
                return Err(WorldProblem::NothingToTryOn { path: path.clone() }.error());
            }
            all.push(found);
        }
        Ok(all)
    }
}

/// The nodes whose material is this file, or has it as its effect.
fn users_of(file: &Path, world: &World, workspace: &Workspace) -> Vec<usize> {
    let (mut users, mut known) = (Vec::new(), BTreeMap::new());
    let (real, is_effect) = (paths::real(file), paths::extension(file) == "effect");
    let has_effect = |material: &Path| {
        Document::open(material, workspace).is_ok_and(|document| paths::real(&document.preset.effect) == real)
    };
    for node in 0..world.tree.nodes.len() {
        let Some(material) = world.material_of(node) else { continue };
        if *known.entry(material).or_insert_with(|| material == file || (is_effect && has_effect(material))) {
            users.push(node);
        }
    }
    users
}

/// The first node of each group of which none is drawn.
fn first_of_unseen(world: &World, groups: &[Vec<usize>]) -> Vec<usize> {
    groups.iter().filter(|nodes| !world.shows_any(&Wearers::Nodes(nodes.to_vec()))).map(|nodes| nodes[0]).collect()
}

impl OpenScene {
    pub fn shot(&self) -> WorldShot<'_> {
        let trial = self.trial.as_ref().and_then(|(loaded, on)| {
            Some(Trial { scene: loaded.scene.as_ref()?, material: &loaded.request.preset.material, on })
        });
        let Stage { time, background, .. } = self.stage;
        WorldShot { world: &self.world, time_secs: time.unwrap_or(0.0), background, trial }
    }

    /// A note for each kind of thing that the picture lacks. A lost asset has its own warning.
    pub fn undrawn_notes(&self) -> Vec<Diagnostic> {
        let (tree, mut kinds) = (&self.world.tree, BTreeMap::new());
        for (node, _) in self.world.undrawn() {
            if let Some(kind) = tree.nodes[node].undrawn.filter(|kind| !matches!(kind, Undrawn::Script | Undrawn::Lost))
            {
                kinds.entry(kind).or_insert((node, 0)).1 += 1;
            }
        }
        let note = |(kind, (first, count))| WorldProblem::NotDrawn { kind, count, node: tree.path_of(first) }.note();
        kinds.into_iter().map(|kind| note(kind).in_file(&tree.path)).collect()
    }

    pub fn describe(&self) -> Value {
        let WorldShot { world, trial, .. } = self.shot();
        let mut materials = BTreeMap::<_, Vec<_>>::new();
        for node in 0..world.tree.nodes.len() {
            if let Some(material) = world.material_of(node) {
                materials.entry(material).or_default().push(world.tree.path_of(node));
            }
        }
        let material = |(file, nodes): (&Path, Vec<String>)| json!({ "file": paths::shown(file), "nodes": nodes });
        let undrawn = world.undrawn().into_iter();
        let undrawn = undrawn.map(|(node, what)| json!({ "node": world.tree.path_of(node), "what": what.to_string() }));
        json!({
            "canvas": world.canvas_px,
            "nodes": world.tree.nodes.len(),
            "materials": materials.into_iter().map(material).collect::<Value>(),
            "notDrawn": undrawn.collect::<Value>(),
            "withDynamicAtlas": of_batches(world, &world.batches(trial)),
            "withoutDynamicAtlas": of_batches(world, &world.batches_without_atlas(trial)),
        })
    }
}

/// For a 3.x effect over the whole screen that cannot tell WebGL from Metal.
pub fn flip_note(scene: &Scene) -> Option<Diagnostic> {
    let is_blind = scene.screen.is_some() && scene.effect.dialect == Dialect::V3 && !scene.reads("cc_cameraPos");
    is_blind
        .then(|| WorldProblem::OneWayUp.note().in_file(&scene.effect.file.path).with_help(text!(world_one_way_up_help)))
}

fn of_batches(world: &World, batches: &[Batch]) -> Value {
    let describe = |batch: &Batch| {
        json!({
            "first": batch.nodes.first().map(|node| world.tree.path_of(*node)),
            "nodes": batch.nodes.len(),
            "drawCalls": batch.draw_calls,
            "cause": batch.cause.text().to_string(),
        })
    };
    json!({
        "drawCalls": batches.iter().map(|batch| batch.draw_calls).sum::<usize>(),
        "batches": batches.iter().map(describe).collect::<Value>(),
    })
}
