//! Draws the render textures that a frame reads.

use super::{Earlier, Frame, Gpu, Inset, Target, TextureSource};
use crate::source::Diagnostic;

impl Gpu {
    pub(super) fn draw_earlier(&self, earlier: &Earlier<'_>) -> Result<Target, Diagnostic> {
        let draw = || {
            let mut target = self.draw(&earlier.frame, None)?;
            for inset in &earlier.insets {
                self.paste(inset, &mut target)?;
            }
            Ok(target)
        };
        earlier.drawn.get_or_init(draw).clone()
    }

    fn paste(&self, Inset { earlier, corner_px: [x, y] }: &Inset<'_>, target: &mut Target) -> Result<(), Diagnostic> {
        let part = self.draw_earlier(earlier)?;
        let origin = wgpu::Origin3d { x: *x, y: *y, z: 0 };
        let mut encoder = self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("inset") });
        encoder.copy_texture_to_texture(
            part.color.texture().as_image_copy(),
            wgpu::TexelCopyTextureInfo { origin, ..target.color.texture().as_image_copy() },
            part.color.texture().size(),
        );
        self.submit_commands(encoder);
        target.inherit_overruns(&part);
        Ok(())
    }
}

impl Target {
    /// A loop that was cut short in a texture spoils the frame that reads it too.
    pub(super) fn inherit_overruns_of_textures(&mut self, frame: &Frame<'_>) {
        self.inherited_overruns.clear();
        for source in frame.draws.iter().flat_map(|draw| draw.textures.values()) {
            if let TextureSource::Earlier(earlier, _) = source
                && let Some(Ok(drawn)) = earlier.drawn.get()
            {
                self.inherit_overruns(drawn);
            }
        }
    }

    fn inherit_overruns(&mut self, other: &Self) {
        for flag in other.overrun_flags() {
            if !self.inherited_overruns.contains(flag) {
                self.inherited_overruns.push(flag.clone());
            }
        }
    }
}
