//! Finds the scenes, prefabs and nodes that use a material or an effect.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::label::{self, Label};
use crate::nodes::{Assets, Content, Node, SizeMode, Tree};
use crate::project::{AssetKind, Generation, Mentions, Scope, uuid_of};
use crate::source::{Files, Workspace};
use crate::stage::{Color, Frame, MAX_SIDE_PX, Sprite, SpriteType, Stage};

/// Reading a file's nodes costs far more than searching its text. Files past these are listed without theirs.
const MAX_FILES_READ: usize = 500;
/// Each try at a first user may decode a picture.
const MAX_STAGES_TRIED: usize = 20;

#[derive(Default)]
pub struct Users {
    /// In natural order.
    pub files: Vec<Usage>,
    /// For a material, the first of its nodes that shows a picture or text.
    pub first_stage: Option<Stage>,
    /// Holding its picture spares the preview decoding it again.
    _first_sprite: Option<Sprite>,
}

/// A scene or prefab. It has no nodes if only a script or another kind of component names the material.
pub struct Usage {
    pub file: PathBuf,
    /// As [`crate::project::Asset::label`].
    pub label: String,
    pub nodes: Vec<UserNode>,
}

pub struct UserNode {
    /// Its place in the file's [`Tree`].
    pub index: usize,
    pub name: String,
    pub path: String,
    pub material: PathBuf,
}

impl Usage {
    pub fn name(&self) -> &str {
        self.label.rsplit('/').next().unwrap_or_default()
    }
}

impl Users {
    /// Nothing for a file that is no asset of a project, and once `is_wanted` is false.
    pub fn of(asset: &Path, workspace: &Workspace, is_wanted: impl Fn() -> bool) -> Option<Self> {
        let (uuid, scope) = (uuid_of(asset)?, Scope::around(asset));
        let mentions = Mentions::of(&scope, workspace);
        let is_material = AssetKind::of(asset) == Some(AssetKind::Material);
        let materials =
            if is_material { HashMap::from([(uuid, asset.to_owned())]) } else { mentions.materials_of(&uuid) };
        let (mut users, mut tries_left) = (Self::default(), if is_material { MAX_STAGES_TRIED } else { 0 });
        for (count, (holder, is_direct)) in mentions.holders_of(materials.keys()).into_iter().enumerate() {
            if !is_wanted() {
                return None;
            }
            let mut usage = Usage { file: holder.path, label: holder.label, nodes: Vec::new() };
            let files = workspace.files();
            let tree = if count < MAX_FILES_READ { Tree::read(&usage.file, &files).ok() } else { None };
            if let Some(tree) = &tree {
                usage.nodes = nodes_wearing(tree, &materials);
                for user in usage.nodes.iter().take(tries_left) {
                    let found = drawable_stage(tree, &tree.nodes[user.index], &files);
                    tries_left = if found.is_some() { 0 } else { tries_left - 1 };
                    if let Some((stage, sprite)) = found {
                        (users.first_stage, users._first_sprite) = (Some(stage), Some(sprite));
                        break;
                    }
                }
            }
            // An instance may put another material on its prefab's nodes.
            if is_direct || tree.is_none() || !usage.nodes.is_empty() {
                users.files.push(usage);
            }
        }
        Some(users)
    }
}

fn nodes_wearing(tree: &Tree, materials: &HashMap<String, PathBuf>) -> Vec<UserNode> {
    let mut nodes = Vec::new();
    for (index, node) in tree.nodes.iter().enumerate() {
        let uuid = node.renderer.as_ref().and_then(|renderer| renderer.material.as_ref());
        if let Some(material) = uuid.and_then(|uuid| materials.get(uuid)) {
            nodes.push(UserNode {
                index,
                name: node.name.clone(),
                path: tree.path_of(index),
                material: material.clone(),
            });
        }
    }
    nodes
}

/// Nothing if the node would show nothing by itself, as when a script gives it its frame or its text.
fn drawable_stage(tree: &Tree, node: &Node, files: &Files) -> Option<(Stage, Sprite)> {
    let (renderer, mut assets) = (node.renderer.as_ref()?, Assets::new(&tree.path, files));
    let is_2x = tree.generation == Generation::Two;
    let Color([red, green, blue, _]) = renderer.color;
    // A node that is saved clear is faded in by the game.
    let opacity = (node.opacity * 255.0).round() as u8;
    let color = Color([red, green, blue, if opacity == 0 { u8::MAX } else { opacity }]);
    let mut stage = Stage { color: (color != Color::WHITE).then_some(color), ..Stage::default() };
    match &renderer.content {
        Content::Sprite(fields) => {
            let frame = assets.frame(fields.frame.as_ref()?).ok()?;
            (stage.sprite, stage.frame) = (Some(frame.file.clone()), frame.name.as_deref().map(Frame::named));
            // 2.x takes the size from the frame again as it loads.
            stage.size = match fields.size_mode {
                SizeMode::Trimmed if is_2x => None,
                _ => Some(node.size.map(|side| (side.abs().round() as u32).clamp(1, MAX_SIDE_PX))),
            };
            match fields.sprite_type {
                SpriteType::Simple => stage.trim = (!fields.trims).then_some(false),
                SpriteType::Filled if fields.fill.range == 0.0 => {}
                SpriteType::Filled => {
                    (stage.sprite_type, stage.fill) = (Some(SpriteType::Filled), Some(fields.fill.clone()))
                }
                other => stage.sprite_type = Some(other),
            }
        }
        Content::Label(fields) => {
            let font = Label::font_uuid(&fields.label).and_then(|uuid| assets.find(uuid, AssetKind::Font));
            let mut label = Label::read(&fields.label, is_2x, font);
            for decoration in &fields.decorations {
                label.decorate(decoration);
            }
            if label.string.trim().is_empty() {
                return None;
            }
            stage.text = Some(label.to_text(node.size));
        }
        Content::Other => return None,
    }
    let sprite = label::load_sprite(&stage, &files.cache(), files).ok()?;
    Some((stage, sprite))
}
