//! Changes an author's file on disk, and nothing else in it.

use std::ops::Range;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::source::{Diagnostic, Files, Fix, SourceFile, save};

pub fn apply_fix(fix: &Fix) -> Result<(), Diagnostic> {
    let mut rest: Vec<_> = fix.edits.iter().collect();
    while let Some(file) = rest.first().map(|(span, _)| Arc::clone(&span.file)) {
        let own = rest.extract_if(.., |(span, _)| span.file.path == file.path);
        edit_file(&file, &own.map(|(span, text)| (span.range(), text.clone())).collect::<Vec<_>>())?;
    }
    Ok(())
}

/// Replaces byte ranges of `file.text` in the file that it was read from. New lines get the file's own line ends.
pub fn edit_file(file: &SourceFile, edits: &[(Range<usize>, String)]) -> Result<(), Diagnostic> {
    let refusal = |message: &str| Diagnostic::error("save", message).in_file(&file.path);
    let old = Files::default().bytes(&file.path, Files::MAX_TEXT_BYTES)?.into_owned();
    if Files::decode(&file.path, &old).text != file.text {
        return Err(save::changed_outside(&file.path));
    }
    if encode_like(&old, &file.text) != old {
        return Err(refusal("this file is not UTF-8, so changing it here would damage its other text")
            .with_help("save it as UTF-8 in your editor"));
    }
    let text = edited(&file.text, edits).ok_or_else(|| refusal("these changes overlap, so none was made"))?;
    save::replace(&file.path, &old, &encode_like(&old, &text))
}

/// Nothing if the edits overlap or fall outside the text. An edit given twice is made once.
pub fn edited(text: &str, edits: &[(Range<usize>, String)]) -> Option<String> {
    let uses_crlf = text.split_once('\n').is_some_and(|(first_line, _)| first_line.ends_with('\r'));
    let mut edits: Vec<_> = edits.iter().collect();
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    edits.dedup();
    let (mut result, mut done) = (String::new(), 0);
    for (range, new) in edits {
        text.get(range.clone())?;
        result += text.get(done..range.start)?;
        result += &if uses_crlf { new.replace("\r\n", "\n").replace('\n', "\r\n") } else { new.clone() };
        done = range.end;
    }
    Some(result + &text[done..])
}

/// `text` with the byte-order mark and encoding of `model`.
fn encode_like(model: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark_length) = Encoding::for_bom(model).unwrap_or((encoding_rs::UTF_8, 0));
    let mut bytes = model[..mark_length].to_vec();
    if encoding == UTF_16LE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        bytes.extend(text.bytes());
    }
    bytes
}
