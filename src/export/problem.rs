//! What can stop an export, and how its files can differ from the preview.

use crate::source::problems;
use crate::words::text;

problems! {
    pub enum ExportProblem {
        OverSource = "export" => text!(export_over_source),
        AddedScript = "export" => text!(export_added_script),
        Cancelled = "cancelled" => text!(export_cancelled),
        StillOfManyFrames = "limit" => text!(export_still_of_many_frames),
        RateOutOfRange { extension: &'static str, min: f64, max: f64, fps: f64 } = "limit" =>
            text!(export_rate_out_of_range, extension, min, max, fps),
        FramesOutOfRange { max: usize, frames: usize } = "limit" =>
            text!(export_frames_out_of_range, max, frames = frames.to_string()),
        HardEdges = "transparency" => text!(export_hard_edges),
        Inexact = "transparency" => text!(export_inexact),
        LeftoverFrames = "export" => text!(export_leftover_frames),
        SheetTooLarge { count: usize, width: u32, height: u32, limit: u32 } = "limit" =>
            text!(export_sheet_too_large, count, width, height, limit),
        SheetTooLargeForPhones { width: u32, height: u32, limit: u32 } = "export" =>
            text!(export_sheet_too_large_for_phones, width, height, limit),
        NoEngine = "export" => text!(export_no_engine),
        EngineClock = "component" => text!(export_engine_clock),
        Attribute { name: String } = "component" => text!(export_attribute, name),
        ZeroInWebgl1 { name: String } = "component" => text!(export_zero_in_webgl1, name),
        SamplerLeftOut { name: String } = "component" => text!(export_sampler_left_out, name),
        BuiltinPicture { name: String } = "component" => text!(export_builtin_picture, name),
        AssignPicture { name: String } = "component" => text!(export_assign_picture, name),
        BlendLeftOut = "component" => text!(export_blend_left_out),
        ChooseTechnique { technique: usize } = "component" => text!(export_choose_technique, technique),
        StatesLeftOut = "component" => text!(export_states_left_out),
        OverOriginal = "save" => text!(export_over_original),
        InOldProject = "convert" => text!(export_in_old_project),
        SetByScript { names: Vec<String> } = "convert" => text!(export_set_by_script, names),
    }
}
