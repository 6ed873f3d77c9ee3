//! Opens a file at a line in the user's own editor. No shell is involved, so a path is only ever a path.

use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::ui::Session;
use crate::ui::problem::WindowProblem;
use crate::words::text;

/// Tried in turn when the user has named none.
/// The system's default for the file is never used on Windows, where it would run a `.js`.
const EDITORS: &[&str] = if cfg!(windows) {
    &["code -g {file}:{line}", "cursor -g {file}:{line}", "subl {file}:{line}", "zed {file}:{line}", "notepad {file}"]
} else if cfg!(target_os = "macos") {
    &[
        "\"/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code\" -g {file}:{line}",
        "/Applications/Cursor.app/Contents/Resources/app/bin/cursor -g {file}:{line}",
        "\"/Applications/Sublime Text.app/Contents/SharedSupport/bin/subl\" {file}:{line}",
        "/Applications/Zed.app/Contents/MacOS/cli {file}:{line}",
        "open -t {file}",
    ]
} else {
    &["code -g {file}:{line}", "cursor -g {file}:{line}", "subl {file}:{line}", "zed {file}:{line}", "xdg-open {file}"]
};

pub fn open_at(session: &mut Session, file: &Path, line: usize) {
    let chosen = [session.settings.editor.trim()];
    let templates = if chosen[0].is_empty() { EDITORS } else { &chosen };
    match templates.iter().find_map(|template| start(&arguments(template, file, line))) {
        Some(mut editor) => _ = std::thread::spawn(move || editor.wait()),
        None => session.report(&WindowProblem::NoEditor.error().with_help(text!(window_no_editor_help))),
    }
}

fn start(words: &[String]) -> Option<Child> {
    // On Windows an editor's command is often a batch file, and `Command` tries only `.exe` by itself.
    const SUFFIXES: &[&str] = if cfg!(windows) { &["", ".cmd"] } else { &[""] };
    let (program, arguments) = words.split_first()?;
    SUFFIXES.iter().find_map(|suffix| {
        let mut command = Command::new(format!("{program}{suffix}"));
        #[cfg(windows)]
        if command.get_program().to_string_lossy().ends_with(".cmd") {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        command.args(arguments).stdin(Stdio::null()).spawn().ok()
    })
}

/// Splits at spaces outside double quotes, and only then puts the file in.
fn arguments(template: &str, file: &Path, line: usize) -> Vec<String> {
    let template = if template.contains("{file}") { template.to_owned() } else { format!("{template} {{file}}") };
    let words = template
        .split('"')
        .enumerate()
        .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() });
    words.map(|word| word.replace("{line}", &line.to_string()).replace("{file}", &file.to_string_lossy())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_stays_one_argument_whatever_is_in_it() {
        let file = Path::new("/我的 effects/a\"; {line}.effect");
        assert_eq!(
            arguments("\"C:\\My Editor\\e.exe\" -g {file}:{line}", file, 7),
            ["C:\\My Editor\\e.exe", "-g", "/我的 effects/a\"; {line}.effect:7"]
        );
        assert_eq!(arguments("vi", Path::new("a"), 1), ["vi", "a"]);
    }
}
