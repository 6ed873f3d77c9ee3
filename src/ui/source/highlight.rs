//! Colours one line of an effect at a time, so that a long file costs no more than a short one.

use egui::FontId;
use egui::text::{LayoutJob, TextFormat};
use logos::Logos;

use crate::glsl::{Kind, words};
use crate::source::SourceFile;
use crate::ui::theme::Palette;

/// A longer line is minified code, which would be slow to lay out.
const MAX_SHOWN_BYTES: usize = 1000;
/// Longer than the comments that people write, and short enough to search for each line on each frame.
const LOOK_BACK_BYTES: usize = 8000;

pub fn line(file: &SourceFile, line: usize, font: &FontId, palette: &Palette) -> LayoutJob {
    let range = file.line_range(line);
    let text = &file.text[range.start..file.text.floor_char_boundary(range.end.min(range.start + MAX_SHOWN_BYTES))];
    let mut job = LayoutJob::default();
    let mut add = |part: &str, color| job.append(part, 0.0, TextFormat::simple(font.clone(), color));
    let mut done =
        if starts_in_comment(file, range.start) { text.find("*/").map_or(text.len(), |end| end + 2) } else { 0 };
    add(&text[..done], palette.subdued);
    let code_start = done;
    for (kind, span) in Kind::lexer(&text[code_start..]).spanned() {
        let (before, word, after) =
            (&text[..code_start + span.start], &text[code_start..][span.clone()], &text[code_start + span.end..]);
        if word == "#" && !after.starts_with(|letter: char| letter.is_ascii_lowercase()) {
            add(&text[done..], palette.subdued);
            return job;
        }
        let color = match kind {
            Ok(Kind::Comment) => palette.subdued,
            Ok(Kind::Number) => palette.warning,
            _ if word == "#" || before.ends_with('#') || word == "CCEffect" || word == "CCProgram" => palette.error,
            Ok(Kind::Word) if words::is_keyword(word, true) => palette.motion,
            Ok(Kind::Word) if after.starts_with(':') => palette.success,
            Ok(Kind::Word)
                if after.trim_start().starts_with('(') || word.starts_with("gl_") || word.starts_with("cc_") =>
            {
                palette.accent
            }
            _ => palette.text,
        };
        add(&text[done..code_start + span.end], color);
        done = code_start + span.end;
    }
    job
}

/// Looks a little way back for a `/*` that is still open.
fn starts_in_comment(file: &SourceFile, offset: usize) -> bool {
    let earlier = &file.text[file.text.floor_char_boundary(offset.saturating_sub(LOOK_BACK_BYTES))..offset];
    earlier.rfind("/*").is_some_and(|open| {
        !earlier[open..].contains("*/") && !earlier[..open].rsplit('\n').next().is_some_and(|lead| lead.contains("//"))
    })
}
