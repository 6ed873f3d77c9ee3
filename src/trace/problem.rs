//! What looking inside a program finds, and what keeps it from looking.

use super::guards::Undefined;
use crate::source::problems;
use crate::words::{Text, text};

problems! {
    pub enum TraceProblem {
        Undefined { cause: Undefined } = "undefined" => cause.message(),
        OutsidePicture { x: u32, y: u32, width: u32, height: u32 } = "probe" => text!(probe_outside, x, y, width, height),
        NoSuchVariable { name: String } = "probe" => text!(probe_no_such_variable, name),
        NotOnLine { name: String, line: usize } = "probe" => text!(probe_not_on_line, name, line),
        NotAColor { name: String } = "probe" => text!(probe_not_a_color, name),
        Gone { code: String } = "probe" => text!(probe_gone, code),
        TooManyValues { limit: usize } = "limit" => text!(probe_too_many_values, limit),
        CannotTrace { reason: Text } = "unsupported" => text!(probe_cannot_trace, reason),
    }
}
