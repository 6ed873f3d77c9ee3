//! What can go wrong in following saves.

use crate::source::problems;
use crate::words::{Text, text};

problems! {
    pub enum LiveProblem {
        Unwatched { reason: Text } = "watch" => text!(live_unwatched, reason),
    }
}
