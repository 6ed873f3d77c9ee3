//! What a property's name says about its purpose, for effects that do not say.

/// The lower-case words of a name, without the prefixes that authors add: `u_noiseTex` gives `noise`, `tex`.
pub fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = '_';
    for letter in name.chars() {
        let starts_word = !previous.is_alphabetic() || (letter.is_uppercase() && previous.is_lowercase());
        match words.last_mut() {
            _ if !letter.is_alphabetic() => {}
            Some(word) if !starts_word => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
        previous = letter;
    }
    if words.len() > 1 && ["u", "i", "a", "m", "g"].contains(&words[0].as_str()) {
        words.remove(0);
    }
    words
}

pub fn has_word(name: &str, wanted: &[&str]) -> bool {
    words(name).iter().any(|word| wanted.contains(&word.as_str()))
}

/// Whether a name is one of `qualifiers`, or none, followed by one of `nouns`.
fn is_phrase(name: &str, qualifiers: &[&str], nouns: &[&str]) -> bool {
    let joined = words(name).concat();
    nouns.iter().filter_map(|noun| joined.strip_suffix(noun)).any(|qualifier| qualifiers.contains(&qualifier))
}

pub fn is_time(name: &str) -> bool {
    let qualifiers = [
        "", "u", "i", "run", "running", "sys", "system", "global", "game", "total", "cur", "current", "elapsed",
        "play", "now",
    ];
    is_phrase(name, &qualifiers, &["time", "timer"]) || is_phrase(name, &[""], &["elapsed", "clock"])
}

const PICTURES: [&str; 10] = ["image", "img", "texture", "tex", "text", "sprite", "spr", "node", "pic", "content"];

pub fn is_sprite_size(name: &str) -> bool {
    is_phrase(name, &PICTURES, &["size", "resolution", "wh"]) || is_phrase(name, &[""], &["size"])
}

/// The picture that an effect works on.
pub fn is_input_picture(name: &str) -> bool {
    is_phrase(name, &["input", "src", "source"], &["", "tex", "texture", "image", "img", "sampler"])
}

/// What models, other engines and Shadertoy call the picture that is drawn.
pub fn is_main_picture(name: &str) -> bool {
    mentions(name, &["maintex", "albedo", "diffuse", "ichannel0"]) || is_input_picture(name)
}

pub fn is_noise(name: &str) -> bool {
    mentions(name, &["noise", "dissolve", "distort", "cloud", "displace", "burn"])
}

pub fn is_ramp(name: &str) -> bool {
    mentions(name, &["ramp", "gradient", "palette"])
}

/// A picture that holds data for an effect, and is never the one that it is on.
pub fn is_helper_picture(name: &str) -> bool {
    is_noise(name) || is_ramp(name) || mentions(name, &["mask", "depth", "height", "normal", "flow", "lut"])
}

pub fn mentions(name: &str, parts: &[&str]) -> bool {
    let lower = name.to_lowercase();
    parts.iter().any(|part| lower.contains(part))
}

pub fn is_canvas_size(name: &str) -> bool {
    is_phrase(name, &["", "screen", "i", "u"], &["resolution"])
        || is_phrase(name, &["screen", "canvas", "win", "window", "view"], &["size"])
}

/// How far a transition has come, from 0 to 1.
pub fn is_progress(name: &str) -> bool {
    is_phrase(name, &["", "dissolve", "burn", "fade", "transition"], &["progress"])
        || is_phrase(name, &["dissolve", "burn", "noise", "ablation"], &["threshold", "amount"])
        || is_phrase(name, &[""], &["dissolve"])
}

pub fn is_uv_scale(name: &str) -> bool {
    has_word(name, &["tiling", "tilling"]) || is_phrase(name, &["", "uv"], &["scale", "zoom", "aspect"])
}

pub fn is_texel_size(name: &str) -> bool {
    words(name).concat().ends_with("texelsize")
}

/// 0 for the sprite's width, 1 for its height.
pub fn sprite_axis(name: &str) -> Option<usize> {
    ["width", "height"].iter().position(|noun| is_phrase(name, &PICTURES, &[noun]))
}

pub fn is_color(name: &str) -> bool {
    let joined = words(name).concat();
    ["color", "colour", "tint"].iter().any(|word| joined.contains(word))
        || has_word(name, &["col", "rgb", "rgba", "albedo", "emissive"])
}

/// A place on the sprite, in UV.
pub fn is_point(name: &str) -> bool {
    has_word(name, &["center", "centre", "origin", "pivot", "anchor", "point", "focus", "pos", "position"])
}

pub fn is_offset(name: &str) -> bool {
    has_word(name, &["offset", "shift"])
}

pub fn is_in_pixels(name: &str) -> bool {
    has_word(name, &["pixel", "pixels", "px"])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_clocks_and_sizes_from_their_neighbours() {
        assert!(["time", "run_time", "iTime", "u_time", "iGlobalTime", "_Time"].into_iter().all(is_time));
        assert!(!["timeScale", "lifeTime", "fadeTime", "times"].into_iter().any(is_time));
        assert!(["imageSize", "textureSize", "u_tex_size", "spriteSize"].into_iter().all(is_sprite_size));
        assert!(!["mosaicSize", "blurSize"].into_iter().any(is_sprite_size));
        assert!(is_canvas_size("iResolution"));
    }
}
