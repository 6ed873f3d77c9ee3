//! What can be wrong with a sprite, its picture or its node.

use crate::source::problems;
use crate::words::text;

problems! {
    pub enum StageProblem {
        UnreadablePicture { reason: String } = "image" => text!(stage_unreadable_picture, reason),
        EmptyPicture = "image" => text!(stage_empty_picture),
        PictureTooLarge { limit: u32 } = "image" => text!(stage_picture_too_large, limit),
        FrameOfSinglePicture = "atlas" => text!(stage_frame_of_single_picture),
        FrameOutside { rect: [i64; 4], picture_px: [u32; 2] } = "frame" => {
            let ([x, y, width, height], [across, down]) = (rect, picture_px);
            text!(stage_frame_outside, x, y, width, height, across, down)
        },
        SizeOutOfRange { width: u32, height: u32, limit: u32 } = "limit" => text!(stage_size_out_of_range, width, height, limit),
        TooManyPictures { limit: usize } = "limit" => text!(stage_too_many_pictures, limit),
        TooManyPixels { limit: u64 } = "limit" => text!(stage_too_many_pixels, limit = limit / 1_000_000),
        TooManyTiles { limit: usize } = "limit" => text!(stage_too_many_tiles, limit),
    }
}
