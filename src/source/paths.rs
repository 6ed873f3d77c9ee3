//! Paths as users write them in files, and as we show them.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use super::builtin;

/// Of every kind of file that can be a preset's effect.
pub const EFFECT_EXTENSIONS: [&str; 7] = ["effect", "js", "ts", "glsl", "frag", "fs", "shadertoy"];

/// Put before a link to another computer. No file system takes the result for a network path.
const REMOTE_PREFIX: &str = "remote:";

/// An absolute path with no `.` or `..`; a `builtin:` name stays as it is.
pub fn absolute(path: &Path) -> PathBuf {
    if builtin::name(path).is_some() || remote(path).is_some() {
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

/// The same for every name of a file, even one that is not on disk yet.
pub fn identity(path: &Path) -> PathBuf {
    let path = real(&absolute(path));
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => real(folder).join(name),
        _ => path,
    }
}

/// For a walk that follows links: passes each real folder once. Links can multiply the routes to it without bound.
pub fn first_visits() -> impl FnMut(&walkdir::DirEntry) -> bool {
    let mut visited = HashSet::new();
    move |entry| !entry.file_type().is_dir() || visited.insert(real(entry.path()))
}

/// The file that `link`, written inside the file `from`, names.
///
/// Merely looking for `//host/share` makes Windows sign the user in to that host, and `from` may be a download. So a
/// link to any share but the file's own becomes a [`remote`] path, which can be saved again but not read.
pub fn resolve(from: &Path, link: &Path) -> PathBuf {
    if builtin::name(link).is_some() {
        return link.to_owned();
    }
    let link = with_slashes(link);
    if share_of(&link).is_some_and(|share| Some(share) != share_of(&with_slashes(from))) {
        return format!("{REMOTE_PREFIX}{link}").into();
    }
    absolute(&from.with_file_name(link))
}

/// The link as it was written, if [`resolve`] would not follow it.
pub fn remote(path: &Path) -> Option<&str> {
    path.to_str()?.strip_prefix(REMOTE_PREFIX)
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// The host and share of a network path, in any of Windows' spellings. A device's path counts as one too.
fn share_of(path: &str) -> Option<Vec<String>> {
    let rest = match ["//?/", "//./", "/??/"].iter().find_map(|prefix| path.strip_prefix(prefix)) {
        Some(drive) if drive.get(1..3) == Some(":/") && !drive.contains("/..") => return None,
        Some(device) => device.strip_prefix("UNC/").unwrap_or(device),
        None => path.strip_prefix("//")?,
    };
    // Some spellings let `..` climb out of the share.
    let parts = if rest.contains("/..") { usize::MAX } else { 2 };
    Some(rest.split('/').take(parts).map(str::to_lowercase).collect())
}

/// How to name `target` inside the file `from`: relative where possible, with `/`.
pub fn link(from: &Path, target: &Path) -> PathBuf {
    if builtin::name(target).is_some() {
        return target.to_owned();
    }
    if let Some(written) = remote(target) {
        return written.into();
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

/// Windows will not rename or move the current folder, or any above it. Call this once no relative path is left to read.
pub fn leave_current_folder() {
    if cfg!(windows) {
        std::env::set_current_dir(std::env::temp_dir()).ok();
    }
}

/// The path for a message: relative when it lies under the current folder.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    match path.strip_prefix(here) {
        Ok(inside) if inside.as_os_str().is_empty() => ".".into(),
        inside => inside.unwrap_or(path).display().to_string(),
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_to_another_computer_is_kept_but_not_followed() {
        let preset = absolute("a.json".as_ref());
        for written in [
            "//host/share/a.png",
            r"\\host\share\a.png",
            r"\\?\UNC\host\share\a.png",
            r"\??\UNC\host\s\a.png",
            "//./pipe/a",
        ] {
            let resolved = absolute(&resolve(&preset, written.as_ref()));
            assert!(remote(&resolved).is_some() && !resolved.is_absolute(), "{written}");
            assert_eq!(link(&preset, &resolved).to_str(), Some(&*written.replace('\\', "/")));
        }
    }

    #[test]
    fn a_share_is_the_same_in_every_spelling_and_a_drive_is_none() {
        assert_eq!(share_of("//NAS/Art/a.json"), share_of("//?/UNC/nas/art/fx/b.png"));
        assert_ne!(share_of("//nas/art/a.json"), share_of("//./UNC/nas/art/../../host/share/b.png"));
        assert_eq!(["C:/a.png", "//?/C:/a.png", "/home/a.png", "../a.png"].map(share_of), [None, None, None, None]);
    }
}
