//! Chooses the graphics adapter: the first back end that has real hardware, and a software device only after them all.

use super::backend::{Backend, Refusal};
use super::{Gpu, RenderProblem};
use crate::source::Diagnostic;
use crate::words::text;

impl Gpu {
    /// Needs no display.
    pub fn new() -> Result<Self, Diagnostic> {
        let backends = Backend::from_environment().unwrap_or_else(|| Backend::OF_THIS_SYSTEM.into());
        Ok(Self::best_of(&backends, &mut |_| {})?.1)
    }

    /// `on_entering` is told before each call into a back end's driver, which may crash.
    pub fn best_of(backends: &[Backend], on_entering: &mut dyn FnMut(Backend)) -> Result<(Backend, Self), Diagnostic> {
        let help =
            if cfg!(target_os = "linux") { text!(render_no_adapter_help_linux) } else { text!(render_no_adapter_help) };
        choose(backends, &mut System { on_entering })
            .map_err(|refusals| RenderProblem::NoAdapter { refusals }.error().with_help(help))
    }
}

/// The drivers of a machine.
trait Drivers {
    type Adapter;
    type Device;

    fn may_have_hardware(&self) -> bool;
    /// The back end's best adapter, and whether that is hardware.
    fn adapter(&mut self, backend: Backend) -> Option<(Self::Adapter, bool)>;
    fn open(&mut self, backend: Backend, adapter: Self::Adapter) -> Result<Self::Device, String>;
}

fn choose<D: Drivers>(backends: &[Backend], drivers: &mut D) -> Result<(Backend, D::Device), Vec<Refusal>> {
    let mut software = Vec::new();
    let mut refusals = Vec::new();
    for &backend in backends {
        match drivers.adapter(backend) {
            None => refusals.push((backend, None)),
            Some((adapter, false)) if drivers.may_have_hardware() => software.push((backend, adapter)),
            Some((adapter, _)) => match drivers.open(backend, adapter) {
                Ok(device) => return Ok((backend, device)),
                Err(reason) => refusals.push((backend, Some(reason))),
            },
        }
    }
    for (backend, adapter) in software {
        match drivers.open(backend, adapter) {
            Ok(device) => return Ok((backend, device)),
            Err(reason) => refusals.push((backend, Some(reason))),
        }
    }
    Err(refusals)
}

struct System<'a> {
    on_entering: &'a mut dyn FnMut(Backend),
}

impl Drivers for System<'_> {
    type Adapter = (wgpu::Instance, wgpu::Adapter);
    type Device = Gpu;

    /// Starting OpenGL only to find a second software renderer would slow every command on a Linux server.
    fn may_have_hardware(&self) -> bool {
        let device_files = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
        !cfg!(target_os = "linux") || device_files.iter().any(|file| std::path::Path::new(file).exists())
    }

    fn adapter(&mut self, backend: Backend) -> Option<(Self::Adapter, bool)> {
        (self.on_entering)(backend);
        let instance = wgpu::Instance::new(backend.instance_descriptor());
        let wanted_type = match wgpu::PowerPreference::from_env() {
            Some(wgpu::PowerPreference::LowPower) => Some(wgpu::DeviceType::IntegratedGpu),
            Some(wgpu::PowerPreference::HighPerformance) => Some(wgpu::DeviceType::DiscreteGpu),
            _ => None,
        };
        // Among equals the system's order stands, since it follows the user's choice and the screen's cable.
        let rank = |adapter: &wgpu::Adapter| {
            let device_type = adapter.get_info().device_type;
            (device_type == wgpu::DeviceType::Cpu, Some(device_type) != wanted_type)
        };
        let adapters = pollster::block_on(instance.enumerate_adapters(backend.wgpu().into()));
        let adapter = adapters.into_iter().min_by_key(rank)?;
        let is_hardware = adapter.get_info().device_type != wgpu::DeviceType::Cpu;
        Some(((instance, adapter), is_hardware))
    }

    fn open(&mut self, backend: Backend, (instance, adapter): Self::Adapter) -> Result<Gpu, String> {
        (self.on_entering)(backend);
        let request = adapter.request_device(&Gpu::device_descriptor(&adapter));
        let (device, queue) = pollster::block_on(request).map_err(|error| error.to_string())?;
        Ok(Gpu::from_parts(instance, adapter, device, queue))
    }
}

#[cfg(test)]
mod tests {
    use super::Backend::{Dx12, Gl, Vulkan};
    use super::*;

    #[derive(Clone, Copy, PartialEq)]
    enum Has {
        Hardware,
        BrokenHardware,
        Software,
        Nothing,
    }

    struct Machine {
        has: [Has; 3],
        loaded: Vec<Backend>,
    }

    const WINDOWS: [Backend; 3] = [Dx12, Vulkan, Gl];

    impl Drivers for Machine {
        type Adapter = Has;
        type Device = ();

        fn may_have_hardware(&self) -> bool {
            true
        }

        fn adapter(&mut self, backend: Backend) -> Option<(Has, bool)> {
            self.loaded.push(backend);
            match self.has[WINDOWS.iter().position(|known| *known == backend).unwrap()] {
                Has::Nothing => None,
                has => Some((has, has != Has::Software)),
            }
        }

        fn open(&mut self, _: Backend, adapter: Has) -> Result<(), String> {
            if adapter == Has::BrokenHardware { Err("broken".into()) } else { Ok(()) }
        }
    }

    fn chosen(has: [Has; 3]) -> Result<Backend, String> {
        let outcome = choose(&WINDOWS, &mut Machine { has, loaded: Vec::new() });
        outcome
            .map(|(backend, ())| backend)
            .map_err(|refusals| RenderProblem::NoAdapter { refusals }.error().to_string())
    }

    #[test]
    fn a_working_first_back_end_loads_no_other_driver() {
        let mut machine = Machine { has: [Has::Hardware; 3], loaded: Vec::new() };
        assert_eq!(choose(&WINDOWS, &mut machine), Ok((Dx12, ())));
        assert_eq!(machine.loaded, [Dx12]);
    }

    #[test]
    fn any_hardware_comes_before_any_software() {
        assert_eq!(chosen([Has::Software, Has::Nothing, Has::Hardware]), Ok(Gl));
        assert_eq!(chosen([Has::BrokenHardware, Has::Hardware, Has::Hardware]), Ok(Vulkan));
        assert_eq!(chosen([Has::Software, Has::BrokenHardware, Has::Software]), Ok(Dx12));
    }

    #[test]
    fn with_nothing_each_back_end_gives_its_reason() {
        let reasons = chosen([Has::BrokenHardware, Has::Nothing, Has::Nothing]).unwrap_err();
        assert_eq!(
            reasons,
            "no usable graphics adapter: Direct3D 12 failed (broken), Vulkan has none, OpenGL has none"
        );
    }
}
