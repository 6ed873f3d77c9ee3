//! Creator's verdict.
