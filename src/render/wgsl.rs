//! Pipelines and bind groups for spritefx's own shaders.

use super::Gpu;

impl Gpu {
    /// A pipeline for a WGSL file that has one vertex function and one fragment function.
    pub fn wgsl_pipeline(
        &self,
        shader: wgpu::ShaderModuleDescriptor<'_>,
        constants: &[(&str, f64)],
        buffers: &[Option<wgpu::VertexBufferLayout<'_>>],
        target: wgpu::ColorTargetState,
    ) -> wgpu::RenderPipeline {
        let label = shader.label;
        let module = self.device.create_shader_module(shader);
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers,
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }

    /// The pipeline's first group, with the resources in the order of their bindings.
    pub fn wgsl_bind_group(
        &self,
        pipeline: &wgpu::RenderPipeline,
        resources: &[wgpu::BindingResource<'_>],
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("own shader"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &entries,
        })
    }
}
