//! Why the server stopped, or refused a request.

use crate::source::problems;
use crate::words::{Text, text};

problems! {
    pub enum ServerProblem {
        Protocol { reason: String } = "lsp" => text!(lsp_protocol, reason),
        NoShutdown = "lsp" => text!(lsp_no_shutdown),
        NotOpen = "lsp" => text!(lsp_not_open),
        NothingToPreview = "lsp" => text!(lsp_nothing_to_preview),
        NoPreview { reason: Text } = "lsp" => text!(lsp_no_preview, reason),
        Uneditable { file: String, reason: Text } = "lsp" => text!(lsp_uneditable, file, reason),
        NothingToRename = "rename" => text!(lsp_nothing_to_rename),
        NotOwnName { name: String } = "rename" => text!(lsp_not_own_name, name),
        UnusableName { name: String } = "rename" => text!(lsp_unusable_name, name),
        NameTaken { name: String } = "rename" => text!(lsp_name_taken, name),
        UnsureInMacro { name: String } = "rename" => text!(lsp_unsure_in_macro, name),
        HeaderUnread { file: String } = "rename" => text!(lsp_header_unread, file),
        RenameBreaks { file: String, reason: Text } = "rename" => text!(lsp_rename_breaks, file, reason),
    }
}
