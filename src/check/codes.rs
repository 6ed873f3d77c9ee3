//! Every code that a problem can have.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::runtime::Hazard;
use crate::game::NO_SCRIPT;
use crate::source::{nearest_name, written_codes};

/// Creator's codes that a problem is given as an argument, since one rule has several.
const PASSED_IN: [&str; 11] = [
    "EFX2107", "EFX2108", "EFX2601", "EFX2602", "EFX2604", "EFX2605", "EFX2606", "EFX2607", "EFX3100", "EFX3101",
    "EFX3102",
];

static CODES: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
    written_codes().chain(PASSED_IN).chain([NO_SCRIPT]).chain(Hazard::ALL.map(Hazard::code)).collect()
});

pub fn codes() -> impl Iterator<Item = &'static str> {
    CODES.iter().copied()
}

/// The code that a user means, in any letter case; or else the one that it is nearly, if any.
pub fn code_named(written: &str) -> Result<&'static str, Option<&'static str>> {
    codes().find(|code| code.eq_ignore_ascii_case(written)).ok_or_else(|| nearest_name(written, codes()))
}
