//! What can be wrong with a grid.

use crate::source::problems;
use crate::words::text;

problems! {
    pub enum GridProblem {
        TooManySprites { limit: usize } = "limit" => text!(grid_too_many_sprites, limit),
        TooManyLooks { limit: usize } = "limit" => text!(grid_too_many_looks, limit),
        TooManyPixels { millions: u64 } = "limit" => text!(grid_too_many_pixels, millions),
        SheetTooLarge { width: u32, height: u32, limit: u32 } = "limit" => text!(grid_sheet_too_large, width, height, limit),
        EmptyFolder = "grid" => text!(grid_empty_folder),
    }
}
