//! The engine's own textures, which a sampler reads until it is given a picture.

use std::sync::{Arc, LazyLock};

use image::{Rgba, RgbaImage};
use serde_json::Value;

use crate::effect::Dialect;
use crate::render::TextureSource;
use crate::stage::{Filter, Image, Sampling, Texture, Wrap};

/// `options` are the header's `sampler:` options, which act only on these textures.
pub fn default_texture(name: &str, options: Option<&Value>) -> Texture {
    static PLAIN: LazyLock<[(&str, Arc<Image>); 5]> = LazyLock::new(|| {
        let colors = [
            ("white", [255; 4]),
            ("black", [0, 0, 0, 255]),
            ("grey", [119, 119, 119, 255]),
            ("normal", [127, 127, 255, 255]),
            ("empty", [0; 4]),
        ];
        colors.map(|(name, color)| (name, Image::new(RgbaImage::from_pixel(2, 2, Rgba(color)))))
    });
    static CHECKER: LazyLock<Arc<Image>> = LazyLock::new(|| {
        Image::new(RgbaImage::from_fn(16, 16, |x, y| {
            Rgba(if x / 8 == y / 8 { [85, 85, 85, 255] } else { [221, 221, 221, 255] })
        }))
    });

    let image = PLAIN
        .iter()
        .find(|(known, _)| *known == name.trim_end_matches("-cube"))
        .map_or(&*CHECKER, |(_, image)| image)
        .clone();
    let Some(options) = options else { return Texture { image, sampling: Sampling::linear(Wrap::Repeat) } };
    let word = |key: &str| options[key].as_str().unwrap_or_default().to_lowercase();
    let filter = |key: &str| {
        if matches!(word(key).as_str(), "linear" | "anisotropic") { Filter::Linear } else { Filter::Nearest }
    };
    let wrap = ["addressU", "addressV"].map(|key| match word(key).as_str() {
        "clamp" | "border" => Wrap::Clamp,
        "mirror" => Wrap::Mirror,
        _ => Wrap::Repeat,
    });
    Texture { image, sampling: Sampling { min: filter("minFilter"), mag: filter("magFilter"), mip: None, wrap } }
}

/// Whether it is the black that stands for no texture at all, in a dialect that has no default textures.
pub fn is_unassigned(source: &TextureSource<'_>, dialect: Dialect) -> bool {
    let TextureSource::Image(texture) = source else { return false };
    !dialect.rules().named_default_textures && Arc::ptr_eq(&texture.image, &default_texture("black", None).image)
}
