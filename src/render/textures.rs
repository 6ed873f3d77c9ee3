//! Images and samplers on the device.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use image::RgbaImage;
use image::imageops::{FilterType, resize};
use wgpu::util::DeviceExt;

use super::{Gpu, target};
use crate::source::lock;
use crate::stage::{Filter, Image, Sampling, Wrap};

/// The image's address, which a `Weak` keeps from being reused; then whether it is a cube, and has mipmaps.
type ViewKey = (usize, bool, bool);

#[derive(Default)]
struct Textures {
    views: Mutex<HashMap<ViewKey, (Weak<Image>, wgpu::TextureView)>>,
    samplers: Mutex<HashMap<Sampling, wgpu::Sampler>>,
}

impl Gpu {
    /// A cube has the picture on all six faces.
    pub(super) fn view(&self, image: &Arc<Image>, is_cube: bool, has_mipmaps: bool) -> wgpu::TextureView {
        let key = (Arc::as_ptr(image).addr(), is_cube, has_mipmaps);
        let cache = self.caches.get::<Textures>();
        if let Some((_, view)) = lock(&cache.views).get(&key) {
            return view.clone();
        }
        let view = self.upload(&image.pixels, is_cube, has_mipmaps);
        let mut views = lock(&cache.views);
        views.retain(|_, (image, _)| image.strong_count() > 0);
        views.insert(key, (Arc::downgrade(image), view.clone()));
        view
    }

    /// Frees the textures of images that nothing holds any more, which otherwise wait for the next upload.
    pub fn free_unused_textures(&self) {
        lock(&self.caches.get::<Textures>().views).retain(|_, (image, _)| image.strong_count() > 0);
        self.device.poll(wgpu::PollType::Poll).ok();
    }

    fn upload(&self, pixels: &RgbaImage, is_cube: bool, has_mipmaps: bool) -> wgpu::TextureView {
        let side = pixels.width().max(pixels.height()).min(2048);
        let square =
            (is_cube && pixels.dimensions() != (side, side)).then(|| resize(pixels, side, side, FilterType::Triangle));
        let top = square.as_ref().unwrap_or(pixels);
        let halved = |level: &RgbaImage| {
            (level.dimensions() != (1, 1))
                .then(|| image::imageops::thumbnail(level, (level.width() / 2).max(1), (level.height() / 2).max(1)))
        };
        let smaller: Vec<RgbaImage> =
            std::iter::successors(has_mipmaps.then(|| halved(top)).flatten(), halved).collect();
        let layers = if is_cube { 6 } else { 1 };
        let levels: Vec<&[u8]> = [top].into_iter().chain(&smaller).map(|level| level.as_raw().as_slice()).collect();
        let joined = (layers * levels.len() > 1).then(|| levels.concat().repeat(layers));
        let descriptor = wgpu::TextureDescriptor {
            mip_level_count: levels.len() as u32,
            ..target::descriptor(
                "image",
                [top.width(), top.height(), layers as u32],
                target::BYTE_FORMAT,
                wgpu::TextureUsages::TEXTURE_BINDING,
            )
        };
        let texture = self.device.create_texture_with_data(
            &self.queue,
            &descriptor,
            wgpu::util::TextureDataOrder::LayerMajor,
            joined.as_deref().unwrap_or(top),
        );
        texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: is_cube.then_some(wgpu::TextureViewDimension::Cube),
            ..Default::default()
        })
    }

    pub fn sampler(&self, sampling: Sampling) -> wgpu::Sampler {
        let filter = |filter: Filter| {
            if filter == Filter::Linear { wgpu::FilterMode::Linear } else { wgpu::FilterMode::Nearest }
        };
        let [address_mode_u, address_mode_v] = sampling.wrap.map(|wrap| match wrap {
            Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
            Wrap::Repeat => wgpu::AddressMode::Repeat,
            Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        });
        let descriptor = wgpu::SamplerDescriptor {
            label: Some("image"),
            address_mode_u,
            address_mode_v,
            min_filter: filter(sampling.min),
            mag_filter: filter(sampling.mag),
            mipmap_filter: if sampling.mip == Some(Filter::Linear) {
                wgpu::MipmapFilterMode::Linear
            } else {
                wgpu::MipmapFilterMode::Nearest
            },
            ..Default::default()
        };
        lock(&self.caches.get::<Textures>().samplers)
            .entry(sampling)
            .or_insert_with(|| self.device.create_sampler(&descriptor))
            .clone()
    }
}
