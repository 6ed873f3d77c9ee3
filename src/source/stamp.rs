//! The last line of a generated file, which says that the file is ours and shows whether it has been edited since.

/// How a file's language writes a comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comment {
    Slashes,
    Xml,
}

/// The text with its stamp, in the text's own line ends.
pub fn stamped(text: &str, comment: Comment) -> String {
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let body = text.trim_end();
    format!("{body}{line_end}{line_end}{}{line_end}", stamp_of(body, comment))
}

pub fn is_intact(text: &str, comment: Comment) -> bool {
    text.trim_end().rsplit_once('\n').is_some_and(|(body, last_line)| last_line == stamp_of(body, comment))
}

/// Whether `text`, edited since or not, was once written as `body`.
pub fn descends_from(text: &str, body: &str, comment: Comment) -> bool {
    text.contains(&stamp_of(body, comment))
}

/// Git and editors change line ends and trim the space before them, and that is no edit.
fn stamp_of(body: &str, comment: Comment) -> String {
    let mut checksum = crc32fast::Hasher::new();
    for line in body.trim_end().lines() {
        checksum.update(line.trim_end().as_bytes());
        checksum.update(b"\n");
    }
    let words =
        format!("spritefx {:08x}: generated. Once edited, this file is not replaced unasked.", checksum.finalize());
    match comment {
        Comment::Slashes => format!("// {words}"),
        Comment::Xml => format!("<!-- {words} -->"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_real_edit_breaks_the_stamp() {
        for comment in [Comment::Slashes, Comment::Xml] {
            let text = stamped("一 \nspeed = 1\n", comment);
            for same in [text.clone(), text.replace('\n', "\r\n"), text.replace(" \n", "\n"), text.trim_end().into()] {
                assert!(is_intact(&same, comment), "{same}");
            }
            for edited in [text.replace("= 1", "= 2"), format!("{text}// mine\n"), format!("// mine\n{text}")] {
                assert!(!is_intact(&edited, comment), "{edited}");
            }
        }
    }
}
