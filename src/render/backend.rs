//! The graphics interfaces that wgpu can draw through.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Stored in `settings.json` under the names that `WGPU_BACKEND` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Backend {
    Dx12,
    Metal,
    Vulkan,
    Gl,
}

impl Backend {
    /// Best first. On Windows, Intel's Vulkan driver for common laptops crashes as the device opens.
    pub const OF_THIS_SYSTEM: &[Self] = if cfg!(windows) {
        &[Self::Dx12, Self::Vulkan, Self::Gl]
    } else if cfg!(target_os = "macos") {
        &[Self::Metal]
    } else {
        &[Self::Vulkan, Self::Gl]
    };

    /// Those that `WGPU_BACKEND` names, if it is set.
    pub fn from_environment() -> Option<Vec<Self>> {
        let named = wgpu::Backends::from_env()?;
        Some(Self::OF_THIS_SYSTEM.iter().copied().filter(|backend| named.contains(backend.wgpu().into())).collect())
    }

    pub fn wgpu(self) -> wgpu::Backend {
        match self {
            Self::Dx12 => wgpu::Backend::Dx12,
            Self::Metal => wgpu::Backend::Metal,
            Self::Vulkan => wgpu::Backend::Vulkan,
            Self::Gl => wgpu::Backend::Gl,
        }
    }

    /// An instance of this back end alone, so that no other's driver is loaded.
    pub fn instance_descriptor(self) -> wgpu::InstanceDescriptor {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.flags = wgpu::InstanceFlags::empty();
        // Every Windows has FXC. wgpu's default would run any `dxcompiler.dll` that it finds by name.
        descriptor.backend_options.dx12.shader_compiler = wgpu::Dx12Compiler::Fxc;
        wgpu::InstanceDescriptor { backends: self.wgpu().into(), ..descriptor.with_env() }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Dx12 => "Direct3D 12",
            Self::Metal => "Metal",
            Self::Vulkan => "Vulkan",
            Self::Gl => "OpenGL",
        })
    }
}

/// A back end that would not open, with its driver's reason if it had an adapter.
pub type Refusal = (Backend, Option<String>);
