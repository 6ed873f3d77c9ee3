//! The textures that a frame is drawn into.

use wgpu::{BufferUsages, TextureUsages};

use super::Gpu;

pub const BYTE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth24PlusStencil8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TargetKind {
    /// The game's screen, and what would show through the canvas from behind it.
    Screen,
    /// A render texture: colour and alpha as the engine leaves them.
    Texture,
    /// The same in 32-bit floats. Not every device can blend into one, or read one in a later draw.
    FloatTexture,
}

impl TargetKind {
    pub(super) fn format(self) -> wgpu::TextureFormat {
        if self == Self::FloatTexture { wgpu::TextureFormat::Rgba32Float } else { BYTE_FORMAT }
    }
}

/// A drawn frame. Rows run from the bottom of the picture upwards.
///
/// For a screen: over a colour `behind`, the frame looks like `color.rgb + behind * transmittance`. The transmittance is `color.a`,
/// or, for blending that depends on what is behind, `on_white.rgb - color.rgb`.
#[derive(Clone)]
pub struct Target {
    pub kind: TargetKind,
    pub color: wgpu::TextureView,
    pub on_white: Option<wgpu::TextureView>,
    /// With the stencil.
    pub(super) depth: Option<wgpu::TextureView>,
    pub(super) overrun: Option<Overrun>,
    /// The flags of the render textures that it was drawn from.
    pub(super) inherited_overruns: Vec<wgpu::Buffer>,
}

#[derive(Clone)]
pub(super) struct Overrun {
    /// Where loops report that they ran out of turns.
    pub flag: wgpu::Buffer,
    /// The flag as the bands before this one left it.
    pub earlier: wgpu::Buffer,
}

/// Which parts a frame needs.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Needs {
    pub kind: TargetKind,
    pub size_px: [u32; 2],
    pub on_white: bool,
    pub depth: bool,
    pub overrun: bool,
}

impl Target {
    pub(super) fn new(gpu: &Gpu, needs: Needs) -> Self {
        let view = |format, usage| {
            let size = [needs.size_px[0], needs.size_px[1], 1];
            gpu.device
                .create_texture(&descriptor("canvas", size, format, TextureUsages::RENDER_ATTACHMENT | usage))
                .create_view(&Default::default())
        };
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let color = || view(needs.kind.format(), usage);
        let flag = |usage| gpu.buffer(&[0_u32; 4], usage | BufferUsages::COPY_SRC | BufferUsages::COPY_DST);
        Self {
            kind: needs.kind,
            inherited_overruns: Vec::new(),
            color: color(),
            on_white: needs.on_white.then(color),
            depth: needs.depth.then(|| view(DEPTH_FORMAT, TextureUsages::empty())),
            overrun: needs
                .overrun
                .then(|| Overrun { flag: flag(BufferUsages::STORAGE), earlier: flag(BufferUsages::UNIFORM) }),
        }
    }

    pub fn size_px(&self) -> [u32; 2] {
        [self.color.texture().width(), self.color.texture().height()]
    }

    /// Whether it, or a render texture that it read, has loops that could have been cut short.
    pub fn can_overrun(&self) -> bool {
        self.overrun_flags().next().is_some()
    }

    pub(super) fn overrun_flags(&self) -> impl Iterator<Item = &wgpu::Buffer> {
        self.overrun.iter().map(|overrun| &overrun.flag).chain(&self.inherited_overruns)
    }

    pub(super) fn has(&self) -> Needs {
        Needs {
            kind: self.kind,
            size_px: self.size_px(),
            on_white: self.on_white.is_some(),
            depth: self.depth.is_some(),
            overrun: self.overrun.is_some(),
        }
    }
}

pub fn descriptor(
    label: &str,
    [width, height, depth_or_array_layers]: [u32; 3],
    format: wgpu::TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    let size = wgpu::Extent3d { width, height, depth_or_array_layers };
    wgpu::TextureDescriptor {
        label: Some(label),
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}
