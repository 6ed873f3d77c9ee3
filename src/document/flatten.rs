//! Writes a stack for a game: as one effect, and as a material of that effect.

use std::path::Path;

use super::layers::stack_path;
use super::material::shape_of_project;
use super::{Document, Origin, Request};
use crate::effect::Dialect;
use crate::material::{Control, Layer, Material, Preset};
use crate::project::Generation;
use crate::source::save::{self, Comment, Consent, Kind, Target};
use crate::source::{Diagnostic, Workspace, paths};
use crate::stack::{Defaults, StackProblem};
use crate::words::text;

impl Document {
    /// Writes the shown layers as one effect whose defaults are the present values. Gives notes on what an effect cannot hold.
    pub fn export_effect(
        &self,
        path: &Path,
        consent: &Consent,
        workspace: &Workspace,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        let (text, flat) = self.flattened(path, workspace)?;
        save::write(path, Kind::Generated(Comment::Slashes), text.as_bytes(), consent)?;
        let loaded = Request::from(flat).load(&workspace.files());
        let Material { properties, drivers, clips, .. } = &loaded.request.preset.material;
        let is_held = |name: &&String| {
            let numbers = loaded.controls.properties.get(*name).and_then(Control::numbers);
            numbers.is_some_and(|numbers| numbers.count == 1)
        };
        let unheld = properties.keys().filter(|name| !is_held(name));
        let names: Vec<&str> = unheld.chain(drivers.keys()).chain(clips.keys()).map(String::as_str).collect();
        if names.is_empty() {
            return Ok(Vec::new());
        }
        let note = StackProblem::ValuesNotInEffect { names: names.join(", ") }.note().in_file(path);
        Ok(vec![note.with_help(text!(stack_values_not_in_effect_help))])
    }

    /// Writes the merged effect beside the material. The document stays a stack, which only a preset can hold.
    pub(super) fn save_stack_as_material(
        &mut self,
        path: &Path,
        consent: &Consent,
        workspace: &Workspace,
    ) -> Result<(), Diagnostic> {
        let effect = stack_path(path);
        let (text, flat) = self.flattened(&effect, workspace)?;
        // The effect is written with the material or not at all, so until then only this workspace has it.
        let workspace = &Workspace::with_chunks(workspace.chunks());
        workspace.set_unsaved(&effect, &text);
        let mut flat = Self { starters: None, ..Self::new(flat, Origin::Effect) };
        flat.load(workspace);
        let merged = (Target::new(&effect, Kind::Generated(Comment::Slashes)), text.into());
        flat.save_material(path, Some(merged), consent, workspace)?;
        self.save_notes = flat.save_notes;
        self.save_notes
            .push(StackProblem::LayersNotInMaterial { effect: paths::file_name(&effect) }.note().in_file(path));
        Ok(())
    }

    /// The merged effect for `path`, and the preset of it that draws what this one does.
    fn flattened(&self, path: &Path, workspace: &Workspace) -> Result<(String, Preset), Diagnostic> {
        let mut stack = self.preset.clone();
        // An effect alone is a stack of one.
        if !stack.is_stack() {
            stack.layers.push(Layer { hidden: true, ..Default::default() });
        }
        let loaded = Request { preset: stack, ..self.request() }.load(&workspace.files());
        loaded.shot(0.0).map_err(|mut faults| faults.swap_remove(0))?;
        for effect in loaded.own_effects() {
            if paths::real(&effect.file.path) == paths::real(path) {
                return Err(save::unwritable(path, text!(stack_over_layer)));
            }
        }
        let dialect = match shape_of_project(path, workspace).map(|shape| shape.traits().generation) {
            Some(Generation::Two) => Dialect::V2,
            Some(Generation::Three) => Dialect::V3,
            None => loaded.dialect_of_layers(),
        };
        let values = Material { clips: self.preset.material.clips.clone(), ..self.held_values(&loaded) };
        let merged = loaded.merged(&values, dialect, Defaults::Tuned).map_err(|mut faults| faults.swap_remove(0))?;
        for effect in loaded.own_effects() {
            effect.file.check_copied_into(&merged.text)?;
        }

        let mut material = self.preset.material.renamed(|key| {
            // An element of an array of samplers goes by the array's name.
            let (key, element) = key.split_at(key.find('[').unwrap_or(key.len()));
            merged.names.get(key).map(|name| format!("{name}{element}"))
        });
        let by_pass = std::mem::take(&mut material.passes);
        material.add_layer(0, &Material { passes: by_pass, ..Material::default() });
        material.technique = 0;
        material.defines.clear();
        material.clips.retain(|_, clip| !clip.keys.is_empty());
        let stage = self.preset.stage.clone();
        Ok((merged.text, Preset { material, dialect: Some(dialect), stage, ..Preset::of_effect(path) }))
    }
}
