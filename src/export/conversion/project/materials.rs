//! Carries over a project's materials, and draws each from its old file and its new one.

use std::path::Path;

use super::assets::keep_pair;
use super::{Entry, MigrationProblem, Run, report};
use crate::convert;
use crate::document::{self, Document, DocumentProblem, Loaded, Missing};
use crate::effect::{self, Effect, LoadOptions};
use crate::export::conversion::comparison;
use crate::export::conversion::original::Original;
use crate::material::mtl::{MaterialFile, NewEffect, Shape};
use crate::project::AssetKind;
use crate::source::{Diagnostic, SourceFile, Workspace, disk};
use crate::words::text;

const GREY_SPRITE: &str = "144c3297-af63-49e8-b8ef-1cfa29b3be28";

/// The effects of Creator 2.x for other things than sprites: its UUID, its name, and the UUID of the nearest in 3.8.
#[rustfmt::skip]
const ENGINE_EFFECTS: [(&str, &str, &str); 7] = [
    ("6d91e591-4ce0-465c-809f-610ec95019c6", "builtin-unlit", "a3cd009f-0ab0-420d-9278-b9fdab939bbc"),
    ("abc2cb62-7852-4525-a90d-d474487b88f2", "builtin-phong", "1baf0fc9-befa-459c-8bdd-af1a450a0319"),
    ("e2f00085-c597-422d-9759-52c360279106", "builtin-toon", "a7612b54-35e3-4238-a1a9-4a7b54635839"),
    ("30682f87-9f0d-4f17-8a44-72863791461b", "builtin-2d-graphics", "1c02ae6f-4492-4915-b8f8-7492a3b1e4cd"),
    ("0e93aeaa-0b53-4e40-b8e0-6268b4e07bd7", "builtin-2d-spine", "c27215d8-6835-4b68-bfbb-bdeac6100c04"),
    ("829a282c-b049-4019-bd38-5ace8d8a6417", "builtin-3d-particle", "d1346436-ac96-4271-b863-1f4fdead95b0"),
    ("2a7c0036-e0b3-4fe1-8998-89a54b8a2bec", "builtin-3d-trail", "17debcc3-0a6b-4b8a-b00b-dc58b885581e"),
];

impl Run<'_> {
    pub(super) fn material(&self, entry: &mut Entry) -> Result<(), Vec<Diagnostic>> {
        let bytes = disk::undecoded(&entry.source)?;
        let file = MaterialFile::parse(SourceFile::decode(&entry.source, &bytes))?;
        let old = Original::of(&self.load(&entry.source, self.old)?, self.old).loaded;
        let missing = old.faults.iter().find_map(|fault| match fault.problem() {
            Some(DocumentProblem::MissingAsset { missing }) => Some(missing),
            _ => None,
        });
        let is_on_engine_effect = if file.shape == Shape::Lists {
            // Creator upgrades a 3.x material by itself, going by the version in its `.meta`.
            self.write(entry, bytes, |_| None)?;
            matches!(missing, Some(Missing::EngineEffect { .. }))
        } else {
            let old_effect = if missing.is_none() { old.effect.as_deref() } else { None };
            self.write_upgraded(entry, &file, old_effect)?
        };
        if document::has_companion(&entry.source) {
            entry.findings.push(MigrationProblem::CompanionLeft.warning());
        }
        let about_links = old.remarks.iter().filter(|remark| remark.path.as_ref() == Some(&entry.source));
        entry.findings.extend(about_links.filter(|remark| !is_about_sprite(remark)).cloned());

        let effect = &old.request.preset.effect;
        if self.refused.contains(effect) {
            entry
                .findings
                .push(MigrationProblem::EffectRefused { effect: report::label(&self.survey.root, effect) }.error());
        }
        if is_on_engine_effect {
            entry.wants_pair = true;
            if file.shape == Shape::Lists {
                entry.findings.extend(old.faults.iter().cloned().map(Diagnostic::into_warning));
            }
        } else if self.can_compare(entry, &old)
            && let Ok(gpu) = &self.gpu
        {
            let new = self.load(&self.output.place_of(&entry.source), &self.new)?;
            keep_pair(entry, comparison::pair(gpu, &old, &new))?;
        }
        Ok(())
    }

    /// As the game has it, with nothing that only spritefx keeps for it.
    fn load(&self, material: &Path, workspace: &Workspace) -> Result<Loaded, Diagnostic> {
        let mut document = Document::open(material, workspace)?;
        document.preset.stage = self.stage.clone();
        document.preset.material.drivers.clear();
        Ok(document.load(workspace))
    }

    /// Returns whether its effect is one of the engine's that cannot be drawn here.
    fn write_upgraded(
        &self,
        entry: &mut Entry,
        file: &MaterialFile,
        old: Option<&Effect>,
    ) -> Result<bool, Vec<Diagnostic>> {
        let uuid = file.effect_uuid();
        let (old_sprite, new_sprite) = (file.shape.sprite_effect().1, Shape::Lists.sprite_effect().1);
        let engines = ENGINE_EFFECTS.iter().find(|(known, ..)| Some(*known) == uuid);
        let own = old.filter(|old| !Shape::is_sprite_effect(&old.file.path));
        let new = own.and_then(|old| {
            effect::load(&self.output.place_of(&old.file.path), &LoadOptions::default(), &self.new.files()).ok()
        });
        let plain = |uuid, switches| NewEffect { uuid: Some(uuid), pair: None, switches };
        let effect = match (uuid, engines) {
            (Some(GREY_SPRITE), _) => plain(new_sprite, &["USE_TEXTURE", "IS_GRAY"]),
            (Some(uuid), _) if uuid == old_sprite => plain(new_sprite, &["USE_TEXTURE"]),
            (_, Some((_, name, new))) => {
                let help = text!(migrate_engine_effect_help);
                entry.findings.push(MigrationProblem::EngineEffect { name }.warning().with_help(help));
                plain(new, &[])
            }
            _ => NewEffect { uuid, pair: old.zip(new.as_ref()), switches: &[] },
        };
        if uuid == Some(GREY_SPRITE) {
            entry.findings.push(MigrationProblem::EngineEffect { name: "builtin-2d-gray-sprite" }.note());
        }
        let mut upgraded = file.upgraded(&effect);
        upgraded.left_out.retain(|name| !convert::is_settled(name));
        if !upgraded.left_out.is_empty() {
            entry.findings.push(MigrationProblem::ValuesLeftOut { names: upgraded.left_out }.note());
        }
        self.write(entry, upgraded.text.into(), |meta| Some(meta.for_new(AssetKind::Material)))?;
        Ok(engines.is_some() || uuid == Some(GREY_SPRITE))
    }
}

/// A 2.x material may name a picture for the sprite's own sampler, which the Sprite replaces.
fn is_about_sprite(remark: &Diagnostic) -> bool {
    matches!(
        remark.problem(),
        Some(DocumentProblem::MissingAsset { missing: Missing::Picture { property, .. } })
            if property == effect::Dialect::V2.rules().sprite_sampler
    )
}
