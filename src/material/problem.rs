//! What can be wrong with a value, a preset or a `.mtl`.

use super::mtl::Loss;
use crate::glsl::ValueType;
use crate::source::problems;
use crate::words::text;

problems! {
    pub enum MaterialProblem {
        WantsTexture { name: String } = "value" => text!(material_wants_texture, name),
        ColorInBytes { name: String } = "value" => text!(material_color_in_bytes, name),
        WantsColor { name: String } = "value" => text!(material_wants_color, name),
        WantsNumbers { name: String, ty: ValueType, count: usize } = "value" =>
            text!(material_wants_numbers, name, ty = ty.to_string(), count),
        PresetNotJson { reason: String } = "preset" => text!(material_preset_not_json, reason),
        UnreadablePreset { reason: String } = "preset" => text!(material_unreadable_preset, reason),
        UnreadableKey { key: String, reason: String } = "preset" => text!(material_unreadable_key, key, reason),
        UnreadableProperty { key: String } = "preset" => text!(material_unreadable_property, key),
        UnreadableMacro { key: String } = "preset" => text!(material_unreadable_macro, key),
        UnreadableColor { key: String } = "preset" => text!(material_unreadable_color, key),
        NewerPreset { version: u64, known: u64 } = "preset" => text!(material_newer_preset, version, known),
        NotPreset = "preset" => text!(material_not_preset),
        UnknownKey { key: String } = "unknown-key" => text!(material_unknown_key, key),
        MaterialNotJson { reason: String } = "material" => text!(material_material_not_json, reason),
        Wavefront = "material" => text!(material_wavefront),
        NotMaterial = "material" => text!(material_not_material),
        Unchangeable { reason: String } = "material" => text!(material_unchangeable, reason),
        NoSuchTechnique { technique: usize } = "technique" => text!(material_no_such_technique, technique),
        Misread { name: String } = "value" => text!(material_misread, name),
        Unshowable { name: String } = "value" => text!(material_unshowable, name),
        CannotHold { loss: Loss } = "not-in-material" => loss.text(),
    }
}
