//! The library in the window's language. Its files are in English, since Creator shows one label for each property.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use crate::document::Loaded;
use crate::document::library::original_of;
use crate::material::Controls;
use crate::words::{Language, Text, text};

macro_rules! texts {
    ($($id:ident,)+) => { vec![$(text!($id)),+] };
}

/// Found by their English, so that whatever the user rewords in a copy of an effect is shown as they wrote it.
static MESSAGES: LazyLock<HashMap<String, Text>> = LazyLock::new(|| {
    #[rustfmt::skip]
    let messages = texts![
        library_blur, library_blur_about, library_color_rotate, library_color_rotate_about, library_color_rotate_2x,
        library_color_rotate_2x_about, library_color_rotate_glow, library_color_rotate_glow_about,
        library_color_rotate_lookup, library_color_rotate_lookup_about, library_color_rotate_radial,
        library_color_rotate_radial_about, library_color_rotate_ring, library_color_rotate_ring_about,
        library_color_rotate_wave, library_color_rotate_wave_about, library_cooldown, library_cooldown_about,
        library_dissolve, library_dissolve_about, library_drop_shadow, library_drop_shadow_about, library_flash,
        library_flash_about, library_grey, library_grey_about, library_hit_flash, library_hit_flash_about,
        library_hologram, library_hologram_about, library_hue_saturation, library_hue_saturation_about,
        library_mosaic, library_mosaic_about, library_outer_glow, library_outer_glow_about, library_outline,
        library_outline_about, library_rounded_corners, library_rounded_corners_about, library_uv_scroll,
        library_uv_scroll_about, library_vortex, library_vortex_about, library_water, library_water_about,
        library_wave, library_wave_about,
        label_amount, label_amplitude, label_angle, label_border_color, label_border_width, label_brightness,
        label_caustics, label_center, label_color, label_contrast, label_cycle_speed, label_density, label_edge_width,
        label_ember_color, label_hand_color, label_hand_width, label_hot_color, label_hue, label_inset,
        label_intensity, label_lightness, label_line_count, label_line_depth, label_mix, label_noise,
        label_noise_scale, label_offset, label_pin_left_edge, label_progress, label_pulse, label_pulse_speed,
        label_radius, label_ramp, label_rays, label_repeat_rate, label_rest, label_rotation_speed, label_saturation,
        label_shade_color, label_shading, label_softness, label_speed, label_spiral_arms,
        label_strength, label_sweep, label_tear, label_thickness, label_tile_size, label_tiling,
        label_tint, label_twist, label_velocity, label_water_color, label_wave_count, label_wave_height,
        label_wave_speed, label_width,
        tip_blur_radius, tip_rotation_speed, tip_cycle_speed,
        tip_rainbow_saturation, tip_rainbow_brightness, tip_wheel_center, tip_rainbow_mix, tip_ray_count,
        tip_ray_radius, tip_ray_mix, tip_ramp, tip_radial_density, tip_radial_speed, tip_spiral_arms,
        tip_radial_center, tip_ring_radius, tip_ring_thickness, tip_ring_softness, tip_ring_center, tip_ring_mix,
        tip_spoke_bend, tip_wave_count, tip_spoke_speed, tip_cooldown_progress, tip_shade_color, tip_hand_color,
        tip_hand_width, tip_hand_center, tip_dissolve_progress, tip_noise, tip_noise_scale, tip_dissolve_sweep,
        tip_edge_width, tip_hot_color, tip_ember_color, tip_shadow_color, tip_shadow_offset, tip_shadow_softness,
        tip_inset, tip_streak_color, tip_streak_speed, tip_streak_width, tip_streak_softness, tip_streak_angle,
        tip_streak_rest, tip_grey_amount, tip_grey_tint, tip_hit_color, tip_hit_amount, tip_hit_rate,
        tip_hologram_color, tip_line_count, tip_line_depth, tip_tear, tip_tear_speed, tip_hue, tip_saturation,
        tip_contrast, tip_lightness, tip_tile_size, tip_glow_color, tip_glow_radius, tip_glow_intensity, tip_pulse,
        tip_pulse_speed, tip_outline_color, tip_outline_width, tip_corner_radius, tip_border_width, tip_border_color,
        tip_corner_softness, tip_scroll_velocity, tip_tiling, tip_twist, tip_vortex_radius,
        tip_vortex_center, tip_vortex_speed, tip_ripple_strength, tip_ripple_density, tip_ripple_speed,
        tip_water_color, tip_caustics, tip_wave_amplitude, tip_wave_speed, tip_pin_left_edge, tip_wave_shading,
    ];
    messages.into_iter().map(|message| (message.in_language(Language::English), message)).collect()
});

/// A title, description, label or tooltip from a library effect's file.
pub fn translated(written: &str) -> &str {
    MESSAGES.get(written).map_or(written, |message| message.clone().plain())
}

/// An effect's controls, with translated labels and tooltips if it came from the library.
pub fn controls_of(loaded: &Loaded) -> Cow<'_, Controls> {
    let original = loaded.effect.as_ref().and_then(|effect| original_of(&effect.file.text));
    if original.is_none() {
        return Cow::Borrowed(&loaded.controls);
    }
    let mut controls = Controls::clone(&loaded.controls);
    for control in controls.properties.values_mut() {
        for words in [&mut control.editor.display_name, &mut control.editor.tooltip].into_iter().flatten() {
            *words = translated(words).to_owned();
        }
    }
    Cow::Owned(controls)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::document::Document;
    use crate::document::library::Heading;
    use crate::source::{Workspace, builtin};

    #[test]
    fn the_catalogue_has_exactly_the_librarys_words() {
        let mut written = BTreeSet::new();
        for name in builtin::effects() {
            let Heading { title, description } = Heading::of_builtin(name);
            written.extend([title.to_owned(), description.to_owned()]);
            let loaded = Document::of_effect(&builtin::path(name)).load(&Workspace::default());
            assert!(!loaded.controls.properties.is_empty(), "{name}");
            for control in loaded.controls.properties.values().filter(|control| !control.editor.hidden) {
                for words in [&control.editor.display_name, &control.editor.tooltip] {
                    written.insert(words.clone().unwrap_or_else(|| panic!("{name}: {} lacks words", control.name)));
                }
            }
        }
        let known: BTreeSet<String> = MESSAGES.keys().cloned().collect();
        assert_eq!(Vec::from_iter(written.symmetric_difference(&known)), Vec::<&String>::new());
        Language::Chinese.apply();
        for words in &written {
            assert!(!translated(words).is_ascii(), "{words}");
        }
        assert_eq!(translated("My own words"), "My own words");
    }
}
