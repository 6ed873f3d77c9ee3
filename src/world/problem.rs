//! What can keep a scene, or a part of it, from being drawn.

use crate::nodes::Undrawn;
use crate::source::problems;
use crate::words::text;

problems! {
    pub enum WorldProblem {
        TooManyPixels { limit: u64 } = "limit" => text!(world_too_many_pixels, limit = limit / 1_000_000),
        TooManyTriangles { limit: usize } = "limit" => text!(world_too_many_triangles, limit),
        TooManyCameras { limit: usize } = "limit" => text!(world_too_many_cameras, limit),
        MasksTooDeep { node: String, limit: usize } = "limit" => text!(world_masks_too_deep, node, limit),
        OutsideCanvas { node: String } = "scene" => text!(world_outside_canvas, node),
        AllHidden { node: String } = "scene" => text!(world_all_hidden, node),
        TrialUnseen { node: String } = "scene" => text!(world_trial_unseen, node),
        NotDrawn { kind: Undrawn, count: usize, node: String } = "not-drawn" =>
            text!(world_not_drawn, kind = kind.name(), count, node),
        OneWayUp = "flip" => text!(world_one_way_up),
        NoSuchNode { path: String } = "scene" => text!(world_no_such_node, path),
        NothingToTryOn { path: String } = "scene" => text!(world_nothing_to_try_on, path),
        NoWearer { file: String } = "scene" => text!(world_no_wearer, file),
    }
}
