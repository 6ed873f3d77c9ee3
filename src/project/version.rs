//! Which Creator a file belongs to.

use std::path::Path;

use serde_json::Value;

use crate::source::{Files, paths};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    pub major: u32,
    pub minor: u32,
}

/// The two lines of Creator, whose asset files have little in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generation {
    Two,
    Three,
}

impl Version {
    fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.split('.').map(str::parse);
        Some(Self { major: numbers.next()?.ok()?, minor: numbers.next()?.ok()? })
    }
}

/// The folder of the project that holds `path`: the nearest one with `assets` beside a project file.
pub fn root_of(path: &Path) -> Option<&Path> {
    let has_project_file =
        |folder: &Path| folder.join("project.json").is_file() || folder.join("package.json").is_file();
    path.ancestors()
        .filter(|folder| folder.is_absolute())
        .find(|folder| folder.join("assets").is_dir() && has_project_file(folder))
}

pub fn version_of_project(root: &Path, files: &Files) -> Option<Version> {
    if let Some(project) = json(&root.join("project.json"), files) {
        // Creator 2.0 records no version.
        return project["version"].as_str().and_then(Version::parse).or(Some(Version { major: 2, minor: 0 }));
    }
    let package = json(&root.join("package.json"), files)?;
    // Before `creator.version`, 3.x kept its version where npm packages keep theirs, beside a `uuid`.
    let stated = match package["creator"]["version"].as_str() {
        None if package["uuid"].is_string() => package["version"].as_str(),
        stated => stated,
    };
    Version::parse(stated?)
}

/// The major version of the Creator that wrote an effect's `.meta`.
pub fn version_in_meta(effect: &Path, files: &Files) -> Option<u32> {
    let meta = json(&paths::with_suffix(effect, ".meta"), files)?;
    if meta.get("compiledShaders").is_some() {
        Some(2)
    } else if meta.get("userData").is_some() {
        Some(3)
    } else {
        None
    }
}

fn json(path: &Path, files: &Files) -> Option<Value> {
    serde_json::from_str(&files.text(path).ok()?.text).ok()
}
