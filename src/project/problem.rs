//! What can be wrong with a project's `.meta` files, atlases and clips.

use crate::source::problems;
use crate::words::text;

problems! {
    pub enum ProjectProblem {
        UnreadableMeta { reason: String } = "meta" => text!(project_unreadable_meta, reason),
        BinaryAtlas = "atlas" => text!(project_binary_atlas),
        UnreadableAtlas = "atlas" => text!(project_unreadable_atlas),
        NoFrames = "atlas" => text!(project_no_frames),
        UnreadableFrame { name: String } = "atlas" => text!(project_unreadable_frame, name),
        NoSuchFrame { name: String } = "atlas" => text!(project_no_such_frame, name),
        UnreadableClip { reason: String } = "anim" => text!(project_unreadable_clip, reason),
        NoFrameTrack = "anim" => text!(project_no_frame_track),
        KeyWithoutTime = "anim" => text!(project_key_without_time),
        MissingFrame { uuid: String } = "anim" => text!(project_missing_frame, uuid),
    }
}
