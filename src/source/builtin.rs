//! The files embedded in the program, named `builtin:NAME` wherever a path goes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};

static SHADERS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/shaders");
static ASSETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets");

const PREFIX: &str = "builtin:";

pub fn path(name: &str) -> PathBuf {
    format!("{PREFIX}{name}").into()
}

/// The name in a `builtin:NAME` path.
pub fn name(path: &Path) -> Option<&str> {
    path.to_str()?.strip_prefix(PREFIX)
}

/// An embedded effect, stack or picture, by its file name with or without the extension.
pub fn file(name: &str) -> Option<&'static File<'static>> {
    static BY_NAME: LazyLock<HashMap<&str, &File<'_>>> = LazyLock::new(|| {
        let mut by_name = HashMap::new();
        for file in nameable() {
            let file_name = file.path().file_name().and_then(|name| name.to_str()).unwrap_or_default();
            by_name.entry(stem(file)).or_insert(file);
            by_name.entry(file_name).or_insert(file);
        }
        by_name
    });
    BY_NAME.get(name).copied()
}

pub fn names() -> impl Iterator<Item = &'static str> {
    nameable().map(stem)
}

/// The effect library.
pub fn effects() -> impl Iterator<Item = &'static str> {
    SHADERS.files().filter(|file| file.path().extension().is_some_and(|ext| ext == "effect")).map(stem)
}

/// The library's ready stacks, which are presets.
pub fn stacks() -> impl Iterator<Item = &'static str> {
    files_in(&SHADERS, "stacks").map(stem)
}

/// The pictures in a folder of `assets/`: `sprites` or `textures`.
pub fn pictures(folder: &str) -> impl Iterator<Item = &'static str> {
    files_in(&ASSETS, folder).map(stem)
}

/// Our implementation of the engine's includes for `3.x` or `2.x`: each one's path without `.chunk`, and its code.
pub fn chunks(generation: &str) -> Vec<(&'static str, &'static str)> {
    let root = format!("chunks/{generation}");
    let mut folders = Vec::from_iter(SHADERS.get_dir(&root));
    let mut chunks = Vec::new();
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        chunks.extend(folder.files().filter_map(|file| {
            Some((file.path().to_str()?[root.len() + 1..].strip_suffix(".chunk")?, file.contents_utf8()?))
        }));
    }
    chunks
}

/// A file by its path under `assets/`.
pub fn asset(path: &str) -> Option<&'static [u8]> {
    ASSETS.get_file(path).map(File::contents)
}

fn nameable() -> impl Iterator<Item = &'static File<'static>> {
    let shaders = SHADERS.files().chain(files_in(&SHADERS, "engine")).chain(files_in(&SHADERS, "stacks"));
    let pictures = ["sprites", "textures", "look-alikes"].into_iter().flat_map(|folder| files_in(&ASSETS, folder));
    shaders.chain(ASSETS.files()).chain(pictures)
}

fn files_in(root: &'static Dir<'static>, folder: &str) -> impl Iterator<Item = &'static File<'static>> + use<> {
    root.get_dir(folder).into_iter().flat_map(Dir::files)
}

fn stem(file: &'static File<'static>) -> &'static str {
    file.path().file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}
