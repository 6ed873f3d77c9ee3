//! What can be wrong with a font or a Label.

use crate::source::problems;
use crate::words::text;

problems! {
    pub enum LabelProblem {
        NotAFont = "font" => text!(label_not_a_font),
        BinaryBitmapFont = "font" => text!(label_binary_bitmap_font),
        MissingLine { tag: &'static str } = "font" => text!(label_missing_line, tag),
        MissingValue { key: &'static str } = "font" => text!(label_missing_value, key),
        ZeroFontSize = "font" => text!(label_zero_font_size),
        NoPicture = "font" => text!(label_no_picture),
        LackedLetters { letters: String } = "font" => text!(label_lacked_letters, letters),
        TooLong { limit: usize } = "limit" => text!(label_too_long, limit),
        SizeOutOfRange { limit: u32 } = "limit" => text!(label_size_out_of_range, limit),
    }
}
