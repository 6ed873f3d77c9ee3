//! Breaks a paragraph of painted text into lines, by the engine's rules.

/// No line starts with one of these, if the word before it can come along.
const CLINGING: &str = "!,.:;'}]%?>、‘“》？。，！";
/// The end of the Cyrillic block. The engine breaks anywhere in later scripts, Vietnamese apart.
const LAST_SPACED_LETTER: char = '\u{4ff}';

/// `advances` are each character's, in the unit of `width`. There is always a line, if only an empty one.
pub fn lines(advances: &[(char, f32)], width: f32) -> Vec<String> {
    let (mut lines, mut rest) = (Vec::new(), advances);
    loop {
        let (line, after) = rest.split_at(line_length(rest, width));
        let text: String = line.iter().map(|(character, _)| character).collect();
        if lines.is_empty() {
            lines.push(text);
        } else if !text.trim().is_empty() {
            lines.push(text.trim().to_owned());
        }
        if after.is_empty() {
            return lines;
        }
        rest = after;
    }
}

fn line_length(rest: &[(char, f32)], width: f32) -> usize {
    let mut used = 0.0;
    let first_outside = rest.iter().position(|(_, advance)| {
        used += advance;
        used > width
    });
    let Some(fitting) = first_outside else { return rest.len() };
    let word_start =
        |end: usize| rest[..end].iter().rposition(|(character, _)| !joins(*character)).map_or(0, |at| at + 1);
    let (next, mut length) = (rest[fitting].0, fitting);
    if CLINGING.contains(next) && fitting > 0 && !rest[fitting - 1].0.is_whitespace() {
        length = word_start(fitting).min(fitting - 1);
    } else if joins(next) && word_start(fitting) > 0 {
        length = word_start(fitting);
    }
    length.max(1)
}

/// Whether a character is part of a word that is kept whole.
fn joins(character: char) -> bool {
    character.is_alphanumeric() && (character <= LAST_SPACED_LETTER || matches!(character, 'Ạ'..='ỹ'))
}
