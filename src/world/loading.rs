//! From a file to a world: finds each node's picture, text and material. What is lost costs only the nodes that need it.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexSet;

use super::art::{Art, Gallery, Kind, PixelBudget};
use super::figure::Figure;
use super::labels::{self, Setting};
use super::looks::{LookId, LookLoader, LookName, Looks};
use super::view::{self, Eye};
use super::{World, WorldProblem, order};
use crate::label::{Font, Label, LabelProblem, Place};
use crate::nodes::{Assets, Content, MaskShape, Node, NodesProblem, SizeMode, SpriteFields, Tree, Undrawn, at_uuid};
use crate::project::{AssetKind, Generation};
use crate::render::{Camera, Stencil};
use crate::source::{Diagnostic, Files, sort_and_dedup};
use crate::stage::{self, Sampling, Sprite, Wrap};
use crate::words::text;

/// That draw into render textures. Each may draw the whole scene.
const MAX_CAMERAS: usize = 32;
/// Finding a remark's line searches the whole file.
const MAX_REMARKS: usize = 200;

struct Loading<'a> {
    files: &'a Files,
    assets: Assets<'a>,
    budget: PixelBudget,
    materials: HashMap<String, PathBuf>,
    look_names: IndexSet<LookName>,
    remarks: Vec<Diagnostic>,
    /// The UUIDs that a remark has named.
    missed: HashSet<String>,
    /// The nodes that show nothing for want of an asset.
    lost: Vec<usize>,
}

impl World {
    /// With no `size_px`, the picture has the size of the Canvas, or holds the whole prefab.
    pub fn load(
        mut tree: Tree,
        size_px: Option<[u32; 2]>,
        files: &Files,
        loader: &impl LookLoader,
    ) -> Result<Self, Diagnostic> {
        let path = &tree.path.clone();
        let loading = Loading {
            files,
            assets: Assets::new(path, files),
            budget: PixelBudget::default(),
            materials: HashMap::new(),
            look_names: IndexSet::new(),
            remarks: std::mem::take(&mut tree.remarks),
            missed: HashSet::new(),
            lost: Vec::new(),
        };
        loading.finish(tree, size_px, loader).map_err(|fault| fault.in_file(path))
    }
}

impl Loading<'_> {
    fn finish(
        mut self,
        mut tree: Tree,
        size_px: Option<[u32; 2]>,
        loader: &impl LookLoader,
    ) -> Result<World, Diagnostic> {
        let mut canvas_px = size_px.unwrap_or_else(|| view::size_of_scene(&tree));
        stage::check_size(canvas_px)?;
        self.find_materials(&tree);
        let mut gallery = Gallery::load(picture_uuids(&tree), &mut self.assets, self.files, &self.budget);
        if tree.generation == Generation::Two {
            take_sizes_from_frames(&mut tree, &gallery);
        }
        let view_scale = view::scale(&tree, canvas_px) as f32;
        let texts = self.set_labels(&mut tree, view_scale);
        self.budget.check()?;

        let figures = self.figures(&tree, &gallery, &texts)?;
        let looks = Looks::load(std::mem::take(&mut self.look_names), loader, &mut self.remarks)?;
        let render_textures = self.render_textures_of(&looks, &mut gallery);
        let is_broken = |node: &usize| figures[*node].as_ref().is_some_and(|figure| looks.get(figure.look).is_none());
        for node in (0..figures.len()).filter(is_broken).chain(self.lost.drain(..)) {
            tree.nodes[node].undrawn = Some(Undrawn::Lost);
        }
        let order = order::of(&tree, &figures, &mut self.remarks)?;
        if tree.is_prefab && size_px.is_none() {
            let unmasked = order.iter().filter(|item| !matches!(item.stencil, Stencil::Equals(_)));
            canvas_px = view::size_around(unmasked.map(|item| &tree.nodes[item.node]).chain(tree.nodes.first()));
        }
        tree.move_root(Camera::of_canvas(canvas_px).centre);

        let (screen, offscreen) = (Eye::of_screen(&tree, canvas_px), self.offscreen(&mut tree, &gallery)?);
        let mut remarks: Vec<_> = self.remarks.into_iter().map(|remark| remark.in_file(&tree.path)).collect();
        for remark in remarks.iter_mut().filter(|remark| remark.is_error()) {
            *remark = remark.clone().into_warning();
        }
        sort_and_dedup(&mut remarks);
        remarks.truncate(MAX_REMARKS);
        let materials = self.materials;
        Ok(World { tree, remarks, canvas_px, figures, materials, looks, render_textures, order, screen, offscreen })
    }

    /// One remark for each asset, at the first place that names it.
    fn miss(&mut self, uuid: &str, node: &Node, fault: Diagnostic) {
        if self.missed.len() < MAX_REMARKS && self.missed.insert(uuid.to_owned()) {
            self.remarks.push(if fault.path.is_some() { fault } else { at_uuid(fault, &node.file, uuid) });
        }
    }

    fn lose(&mut self, tree: &Tree, index: usize, fault: Diagnostic) {
        self.lost.push(index);
        if self.remarks.len() < MAX_REMARKS {
            let fault = fault.in_file(&tree.nodes[index].file.path);
            self.remarks.push(fault.with_help(text!(world_node_not_drawn, node = tree.path_of(index))));
        }
    }

    fn find_materials(&mut self, tree: &Tree) {
        let mut sought = HashSet::new();
        for node in &tree.nodes {
            let Some(uuid) = node.renderer.as_ref().and_then(|renderer| renderer.material.as_ref()) else { continue };
            if !sought.insert(uuid) {
                continue;
            }
            match self.assets.find(uuid, AssetKind::Material) {
                Some(path) => _ = self.materials.insert(uuid.clone(), path),
                // That of a 3D object may lie inside its model, and is not needed.
                None if node.undrawn == Some(Undrawn::Model) => {}
                None => self.miss(uuid, node, NodesProblem::LostMaterial { uuid: uuid.clone() }.warning()),
            }
        }
    }

    /// By node. Each Label's node gets the size that its text gives it.
    fn set_labels(&mut self, tree: &mut Tree, view_scale: f32) -> HashMap<usize, Setting> {
        let (mut nodes, mut wanted, mut fonts) = (Vec::new(), Vec::new(), HashMap::new());
        for (index, node) in tree.nodes.iter().enumerate() {
            let (Some(Content::Label(fields)), Some(renderer)) = (shown_content(node), &node.renderer) else {
                continue;
            };
            let mut font = None;
            if let Some(uuid) = Label::font_uuid(&fields.label) {
                font = fonts.entry(uuid).or_insert_with(|| self.assets.find(uuid, AssetKind::Font)).clone();
                if font.is_none() {
                    self.miss(uuid, node, NodesProblem::LostFont { uuid: uuid.into() }.warning());
                }
            }
            let mut label = Label::read(&fields.label, tree.generation == Generation::Two, font);
            for decoration in &fields.decorations {
                label.decorate(decoration);
            }
            let [size, anchor] = [node.size, node.anchor].map(|pair| pair.map(|number| number as f32));
            nodes.push(index);
            wanted.push((label, Place { size, anchor, color: renderer.color.opaque(), view_scale }));
        }
        let mut settings = HashMap::new();
        let laid = labels::set(&wanted, self.files, &self.budget);
        for ((index, setting), (label, _)) in nodes.into_iter().zip(laid).zip(&wanted) {
            match setting {
                Ok(setting) => {
                    tree.nodes[index].size = setting.size.map(f64::from);
                    if let (Font::File(font), Some(lettering)) = (&label.font, &setting.art.sprite.lettering)
                        && !lettering.lacked.is_empty()
                        && self.remarks.len() < MAX_REMARKS
                    {
                        let letters = lettering.lacked.clone();
                        self.remarks.push(LabelProblem::LackedLetters { letters }.note().in_file(font));
                    }
                    settings.insert(index, setting);
                }
                Err(fault) => self.lose(tree, index, fault),
            }
        }
        tree.place();
        settings
    }

    fn figures(
        &mut self,
        tree: &Tree,
        gallery: &Gallery,
        texts: &HashMap<usize, Setting>,
    ) -> Result<Vec<Option<Figure>>, Diagnostic> {
        // With a threshold of zero, a Mask's shape needs no picture.
        let sprite = Sprite::blank([1, 1], Sampling::linear(Wrap::Clamp));
        let blank = Arc::new(Art { sprite, kind: Kind::Picture, name: String::new(), exact_rect: None });
        let (mut figures, mut triangles) = (Vec::new(), 0);
        for (index, node) in tree.nodes.iter().enumerate() {
            let shape = node.mask.as_ref().filter(|_| node.is_active).map(|mask| &mask.shape);
            let figure = match (shape, shown_sprite(node), texts.get(&index)) {
                (_, Some(fields @ SpriteFields { frame: Some(uuid), .. }), _) => match &gallery.frames[uuid] {
                    Ok(art) => Some(Figure::of_sprite(node, fields, art.clone(), self.look_of(node))),
                    Err(fault) => {
                        self.miss(uuid, node, fault.clone());
                        self.lost.push(index);
                        None
                    }
                },
                (Some(MaskShape::Rect), ..) => {
                    Some(Figure::of_sprite(node, &SpriteFields::default(), blank.clone(), self.look_of(node)))
                }
                (Some(MaskShape::Ellipse { segments }), ..) => {
                    Some(Ok(Figure::of_ellipse(node, *segments, blank.clone(), self.look_of(node))))
                }
                (.., Some(Setting { art, rect: Some(rect), tint, .. })) => {
                    Some(Ok(Figure::of_text(*rect, *tint, art.clone(), self.look_of(node))))
                }
                _ => None,
            };
            let figure = figure.and_then(|figure| figure.map_err(|fault| self.lose(tree, index, fault)).ok());
            order::count_triangles(&mut triangles, figure.as_ref())?;
            figures.push(figure);
        }
        Ok(figures)
    }

    fn look_of(&mut self, node: &Node) -> LookId {
        let name = match (&node.mask, &node.renderer) {
            (Some(mask), _) => LookName::stencil(mask.shape.threshold()),
            (None, Some(renderer)) => match renderer.material.as_ref().and_then(|uuid| self.materials.get(uuid)) {
                Some(path) => LookName::File(path.clone()),
                None if renderer.is_grey => LookName::Grey,
                None => LookName::Plain,
            },
            (None, None) => LookName::Plain,
        };
        self.look_names.insert_full(name).0
    }

    fn render_textures_of(&mut self, looks: &Looks, gallery: &mut Gallery) -> HashMap<String, Arc<Art>> {
        let mut found = HashMap::new();
        for (_, uuid) in looks.loaded().flat_map(|look| &look.unfilled) {
            match gallery.render_texture(uuid, &mut self.assets, &self.budget) {
                Some(Ok(art)) => _ = found.insert(uuid.clone(), art),
                Some(Err(fault)) => self.remarks.push(fault),
                None => {}
            }
        }
        found
    }

    fn offscreen(&self, tree: &mut Tree, gallery: &Gallery) -> Result<Vec<Eye>, Diagnostic> {
        let mut eyes = Vec::new();
        for index in 0..tree.nodes.len() {
            let Node { camera: Some(saved), is_active: true, .. } = &tree.nodes[index] else { continue };
            let Some(target) = gallery.get(saved.target.as_ref()).filter(|art| art.kind == Kind::RenderTexture) else {
                continue;
            };
            let (priority, eye) = (saved.priority, Eye::of_texture(tree, index, saved, target.clone()));
            if !eye.is_drawn {
                tree.nodes[index].undrawn = Some(Undrawn::CameraView);
            }
            eyes.push((priority, eye));
        }
        if eyes.len() > MAX_CAMERAS {
            return Err(WorldProblem::TooManyCameras { limit: MAX_CAMERAS }.error());
        }
        eyes.sort_by(|one, other| one.0.total_cmp(&other.0));
        Ok(eyes.into_iter().map(|(_, eye)| eye).collect())
    }
}

fn shown_content(node: &Node) -> Option<&Content> {
    node.renderer.as_ref().filter(|renderer| node.is_active && renderer.is_enabled).map(|renderer| &renderer.content)
}

/// The Sprite that an active node shows, or masks with.
fn shown_sprite(node: &Node) -> Option<&SpriteFields> {
    match (node.mask.as_ref().map(|mask| &mask.shape), shown_content(node)) {
        (Some(MaskShape::Sprite { sprite, .. }), _) if node.is_active => Some(sprite),
        (None, Some(Content::Sprite(sprite))) => Some(sprite),
        _ => None,
    }
}

fn picture_uuids(tree: &Tree) -> IndexSet<&str> {
    let frames = tree.nodes.iter().filter_map(|node| shown_sprite(node)?.frame.as_deref());
    frames.chain(tree.nodes.iter().filter_map(|node| node.camera.as_ref()?.target.as_deref())).collect()
}

/// As 2.x does when it loads a Sprite.
fn take_sizes_from_frames(tree: &mut Tree, gallery: &Gallery) {
    for node in &mut tree.nodes {
        let Some(fields) = shown_sprite(node) else { continue };
        let Some(art) = gallery.get(fields.frame.as_ref()) else { continue };
        node.size = match (fields.size_mode, art.exact_rect) {
            (SizeMode::Custom, _) => continue,
            (SizeMode::Trimmed, Some([.., width, height])) => [width, height],
            (SizeMode::Trimmed, None) => art.sprite.size_px().map(f64::from),
            (SizeMode::Raw, _) => art.sprite.untrimmed_size_px().map(f64::from),
        };
    }
    tree.place();
}
