//! What the language server tells a window that it started: one JSON value a line, on the window's standard input.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum EditorMessage {
    Open(PathBuf),
    /// With no text, the file has been closed, and reads as it is saved.
    Text {
        path: PathBuf,
        text: Option<String>,
    },
}
