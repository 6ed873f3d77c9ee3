//! What a Cocos material cannot hold, kept for it in a preset of its own: drivers, clips, vertex attributes and the stage.
//!
//! It lies in a hidden `.spritefx` folder, which Creator does not import. In a project that folder is beside `assets`
//! and the preset is named by the material's UUID, so it is still found after Creator moves or renames the material.

use std::path::{Path, PathBuf};

use super::DocumentProblem;
use crate::material::{Controls, Material, Preset};
use crate::project::{self, Scope};
use crate::source::save::{self, Consent, Kind, Planned, Target};
use crate::source::{Diagnostic, SourceFile, disk, paths};
use crate::stage::Stage;
use crate::words::text;

const FOLDER: &str = ".spritefx";

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Companion {
    /// The file's, if there is one.
    pub bytes: Option<Vec<u8>>,
    /// What it holds. Its `effect` is empty, since the material names that.
    kept: Preset,
    is_damaged: bool,
}

impl Companion {
    /// A material opens whatever is wrong with its companion, so faults come back as warnings.
    pub fn read(material: &Path, remarks: &mut Vec<Diagnostic>) -> Self {
        let Some(path) = companion_of(material) else { return Self::default() };
        let bytes = disk::undecoded(&path);
        let parsed = bytes.clone().and_then(|bytes| {
            let file = SourceFile::decode(&path, &bytes);
            file.check_decoded()?;
            Preset::parse(&file)
        });
        let mut kept = match parsed {
            Ok(preset) => Preset { effect: PathBuf::new(), ..preset },
            Err(fault) => {
                let help = text!(document_damaged_companion_help, material = paths::file_name(material));
                remarks.push(fault.into_warning().with_help(help));
                return Self { bytes: bytes.ok(), is_damaged: true, ..Self::default() };
            }
        };
        let mut is_gone = |picture: &PathBuf| {
            let is_gone = !disk::exists(picture);
            if is_gone {
                remarks.push(
                    DocumentProblem::PictureGone { material: paths::file_name(material) }.note().in_file(picture),
                );
            }
            is_gone
        };
        if kept.stage.sprite.as_ref().is_some_and(&mut is_gone) {
            kept.stage.set_sprite(None);
        }
        if let Some(text) = &mut kept.stage.text {
            text.font.take_if(|font| is_gone(font));
        }
        if let Some(screen) = &mut kept.stage.screen {
            screen.scene.take_if(|scene| is_gone(scene));
        }
        kept.stage.backdrop.take_if(|backdrop| is_gone(backdrop));
        Self { bytes: bytes.ok(), kept, is_damaged: false }
    }

    pub fn apply(&self, preset: &mut Preset) {
        let Preset { dialect, material, stage, .. } = self.kept.clone();
        (preset.dialect, preset.stage) = (dialect, stage);
        (preset.material.drivers, preset.material.clips) = (material.drivers, material.clips);
        for (name, value) in material.properties {
            preset.material.properties.entry(name).or_insert(value);
        }
    }

    /// What is kept for `preset`, and the file to write for it if any. `opened` is what was read for the material,
    /// if it is the one that is open. `new_uuid` is that of a `.meta` which is being written with it.
    pub fn plan(
        opened: Option<&Self>,
        material: &Path,
        new_uuid: Option<&str>,
        preset: &Preset,
        controls: &Controls,
        consent: &Consent,
    ) -> Result<(Self, Option<Planned>), Diagnostic> {
        let on_disk = Self::read(material, &mut Vec::new());
        let known = opened.unwrap_or(&on_disk);
        let kept = known.keeping(preset, controls);
        let is_deleted = known.bytes.is_some() && on_disk.bytes.is_none();
        if kept == known.kept && !is_deleted {
            return Ok((known.clone(), None));
        }
        let uuid = new_uuid.map(str::to_owned).or_else(|| project::uuid_of(material));
        let path = companion_of(material).unwrap_or_else(|| places(material, uuid.as_deref()).swap_remove(0));
        // Renewing a material is no licence to drop curves that are in no other file.
        let (old, new) = (&known.kept.material, &kept.material);
        let drops_curves = old.drivers.keys().any(|name| !new.drivers.contains_key(name))
            || old.clips.keys().any(|name| !new.clips.contains_key(name));
        let kind = match on_disk.bytes {
            Some(_) if drops_curves && opened.is_none() && !consent.covers(material) => Kind::New,
            Some(_) if on_disk.is_damaged => Kind::New,
            Some(_) if on_disk.bytes != known.bytes => return Err(save::changed_outside(&path)),
            Some(bytes) => Kind::Revision(bytes),
            None => Kind::New,
        };
        let bytes = Preset { effect: preset.effect.clone(), ..kept.clone() }.to_json(&path).into_bytes();
        Ok((Self { bytes: Some(bytes.clone()), kept, is_damaged: false }, Some((Target::new(path, kind), bytes))))
    }

    pub fn stage(&self) -> &Stage {
        &self.kept.stage
    }

    pub fn has_motion(&self) -> bool {
        !self.kept.material.drivers.is_empty() || !self.kept.material.clips.is_empty()
    }

    /// Whether it holds the value of this property.
    pub fn holds(&self, name: &str) -> bool {
        self.kept.material.properties.contains_key(name)
    }

    fn keeping(&self, preset: &Preset, controls: &Controls) -> Preset {
        let mut properties = preset.material.properties.clone();
        properties
            .retain(|name, _| controls.properties.get(name).map_or(self.holds(name), |control| control.is_attribute));
        let (drivers, clips) = (preset.material.drivers.clone(), preset.material.clips.clone());
        let material = Material { properties, drivers, clips, ..Material::default() };
        Preset { dialect: preset.dialect, material, stage: preset.stage.clone(), ..self.kept.clone() }
    }
}

/// Whether a material has a stage and drivers of its own.
pub fn has_companion(material: &Path) -> bool {
    companion_of(material).is_some()
}

/// The file, if the material has one.
pub fn companion_of(material: &Path) -> Option<PathBuf> {
    places(material, project::uuid_of(material).as_deref()).into_iter().find(|path| path.is_file())
}

/// The best first. A material with no project or no UUID has its companion beside it, under its name.
fn places(material: &Path, uuid: Option<&str>) -> Vec<PathBuf> {
    let scope = Scope::around(material);
    let mut places = Vec::new();
    // Parsed, since a `.meta` may hold any text and this becomes a file's name.
    if scope.is_project
        && let Some(uuid) = uuid.and_then(|uuid| uuid::Uuid::try_parse(uuid).ok())
    {
        places.push(scope.folder.join(FOLDER).join(format!("{uuid}.json")));
    }
    places.push(material.with_file_name(FOLDER).join(paths::file_name(material) + ".json"));
    places
}
