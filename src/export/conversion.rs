//! Converts an effect, then draws old and new and compares them.
