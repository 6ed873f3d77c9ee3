//! Conversion to 3.8.
