//! Paths as users write them in files, and as we show them.

use std::path::{Component, Path, PathBuf};

use super::builtin;

/// An absolute path with no `.` or `..`; a `builtin:` name stays as it is.
pub fn absolute(path: &Path) -> PathBuf {
    if builtin::name(path).is_some() {
        return path.to_owned();
    }
    let mut clean = PathBuf::new();
    for component in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        if component != Component::ParentDir {
            clean.push(component);
            continue;
        }
        // `..` after a linked folder leaves the link's target, not the link.
        if clean.is_symlink() {
            clean = real(&clean);
        }
        clean.pop();
    }
    clean
}

/// The path with its links followed and its letters in the case that the disk has, if there is such a file.
pub fn real(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// The file that `link`, written inside the file `from`, names.
pub fn resolve(from: &Path, link: &Path) -> PathBuf {
    if builtin::name(link).is_some() {
        return link.to_owned();
    }
    absolute(&from.with_file_name(link.to_string_lossy().replace('\\', "/")))
}

/// How to name `target` inside the file `from`: relative where possible, with `/`.
pub fn link(from: &Path, target: &Path) -> PathBuf {
    if builtin::name(target).is_some() {
        return target.to_owned();
    }
    let (from, target) = (absolute(from), absolute(target));
    let folder = from.parent().unwrap_or(&from);

    let relative = [pathdiff::diff_paths(&target, folder), pathdiff::diff_paths(real(&target), real(folder))]
        .into_iter()
        .flatten()
        .find(|relative| real(&resolve(&from, relative)) == real(&target));
    relative.unwrap_or(target).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").into()
}

/// The extension in lower case, or nothing. A built-in file has that of the embedded file.
pub fn extension(path: &Path) -> String {
    let path = builtin::name(path).and_then(builtin::file).map_or(path, |file| file.path());
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The file's name without folder or extension.
pub fn stem(path: &Path) -> String {
    builtin::name(path).map_or(path, Path::new).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn file_name(path: &Path) -> String {
    builtin::name(path).map_or(path, Path::new).file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The path for a message: relative when it lies under the current folder.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// `path` with more text after its extension, as in `hero.png.meta`.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// `path`, then the same with `-2`, `-3` and so on before its extension.
pub fn numbered(path: &Path) -> impl Iterator<Item = PathBuf> {
    let others = (2..).map(|number| path.with_file_name(format!("{}-{number}.{}", stem(path), extension(path))));
    std::iter::once(path.to_owned()).chain(others)
}

/// The first of [`numbered`] that is free.
pub fn unused(path: &Path) -> PathBuf {
    numbered(path).find(|candidate| candidate.symlink_metadata().is_err()).unwrap_or_default()
}
