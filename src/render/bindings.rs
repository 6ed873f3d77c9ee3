//! Hands a stage its uniforms and textures.

use super::engine_values::engine_value;
use super::{Draw, Frame, Gpu, RenderProblem, Target, TextureSource};
use crate::glsl::Scalar;
use crate::shader::{Sampler, StageProgram, bindings};
use crate::source::Diagnostic;

impl Gpu {
    pub(super) fn bind_layout(&self, stage: &StageProgram, visibility: wgpu::ShaderStages) -> wgpu::BindGroupLayout {
        let buffer = |ty| wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let mut types = Vec::new();
        if stage.slots > 0 {
            types.push((bindings::UNIFORMS, buffer(wgpu::BufferBindingType::Uniform)));
        }
        if stage.reports_overrun {
            types.push((bindings::OVERRUN, buffer(wgpu::BufferBindingType::Storage { read_only: false })));
            types.push((bindings::EARLIER_OVERRUN, buffer(wgpu::BufferBindingType::Uniform)));
        }
        for (index, sampler) in stage.samplers.iter().enumerate() {
            let view_dimension =
                if sampler.is_cube { wgpu::TextureViewDimension::Cube } else { wgpu::TextureViewDimension::D2 };
            let sample_type = wgpu::TextureSampleType::Float { filterable: true };
            types.push((
                bindings::texture(index),
                wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false },
            ));
            types.push((bindings::texture(index) + 1, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)));
        }
        let entries: Vec<_> = types
            .into_iter()
            .map(|(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
            .collect();
        self.device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some("effect"), entries: &entries })
    }

    pub(super) fn bind_group(
        &self,
        frame: &Frame<'_>,
        draw: &Draw<'_>,
        stage: &StageProgram,
        layout: &wgpu::BindGroupLayout,
        target: &Target,
    ) -> Result<wgpu::BindGroup, Diagnostic> {
        let uniforms =
            (stage.slots > 0).then(|| self.buffer(&uniform_slots(frame, draw, stage), wgpu::BufferUsages::UNIFORM));
        let textures =
            stage.samplers.iter().map(|sampler| self.texture_for(sampler, draw)).collect::<Result<Vec<_>, _>>()?;
        let mut resources = Vec::new();
        if let Some(uniforms) = &uniforms {
            resources.push((bindings::UNIFORMS, uniforms.as_entire_binding()));
        }
        if stage.reports_overrun
            && let Some(overrun) = &target.overrun
        {
            resources.push((bindings::OVERRUN, overrun.flag.as_entire_binding()));
            resources.push((bindings::EARLIER_OVERRUN, overrun.earlier.as_entire_binding()));
        }
        for (index, (view, sampler)) in textures.iter().enumerate() {
            resources.push((bindings::texture(index), wgpu::BindingResource::TextureView(view)));
            resources.push((bindings::texture(index) + 1, wgpu::BindingResource::Sampler(sampler)));
        }
        let entries: Vec<_> =
            resources.into_iter().map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        Ok(self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("effect"),
            layout,
            entries: &entries,
        }))
    }

    fn texture_for(
        &self,
        sampler: &Sampler,
        draw: &Draw<'_>,
    ) -> Result<(wgpu::TextureView, wgpu::Sampler), Diagnostic> {
        let Some(source) = draw.textures.get(sampler.name.as_str()) else {
            return Err(RenderProblem::NoTexture { sampler: sampler.name.clone() }.error().at(&sampler.span));
        };
        let view = match source {
            TextureSource::Image(texture) => self.view(&texture.image, sampler.is_cube, texture.sampling.mip.is_some()),
            TextureSource::Drawn(earlier, _) => earlier.color.clone(),
            TextureSource::Earlier(earlier, _) => self.draw_earlier(earlier)?.color,
        };
        Ok((view, self.sampler(source.sampling())))
    }
}

/// The contents of a stage's uniform buffer.
fn uniform_slots(frame: &Frame<'_>, draw: &Draw<'_>, stage: &StageProgram) -> Vec<[u32; 4]> {
    let mut slots = vec![[0; 4]; stage.slots];
    for uniform in &stage.uniforms {
        let Some(first) = uniform.slot else { continue };
        let numbers = match draw.material.values.get(uniform.name.as_str()) {
            Some(numbers) => numbers,
            None => &engine_value(&uniform.name, frame, draw),
        };
        let columns = numbers.chunks(uniform.ty.rows).take(uniform.ty.columns * uniform.count);
        for (slot, column) in slots[first..].iter_mut().zip(columns) {
            for (bits, number) in slot.iter_mut().zip(column) {
                *bits = match uniform.ty.scalar {
                    Scalar::Float => (*number as f32).to_bits(),
                    Scalar::Int => (*number as i32).cast_unsigned(),
                    Scalar::Uint => *number as u32,
                    Scalar::Bool => (*number != 0.0).into(),
                };
            }
        }
    }
    slots
}
