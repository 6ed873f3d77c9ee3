fn main() -> std::process::ExitCode {
    // With no desktop session, as in CI, Mesa's layer for choosing a device prints an error on every successful run.
    let is_set = |name: &str| std::env::var_os(name).is_some();
    if cfg!(target_os = "linux") && !["XDG_RUNTIME_DIR", "MESA_VK_DEVICE_SELECT", "DRI_PRIME"].into_iter().any(is_set) {
        // SAFETY: no other thread has started.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    // Vulkan's loader opens every installed driver, although those of graphics cards cannot work without this folder.
    if cfg!(target_os = "linux") && !std::path::Path::new("/dev/dri").exists() && !is_set("VK_LOADER_DRIVERS_DISABLE") {
        // SAFETY: as above.
        unsafe { std::env::set_var("VK_LOADER_DRIVERS_DISABLE", "*intel*,*radeon*,*nouveau*") };
    }
    // Graphics libraries are loaded by name. The current folder may be a download, so Windows must not look there.
    #[cfg(windows)]
    // SAFETY: the argument is a constant, empty string.
    unsafe {
        windows_sys::Win32::System::LibraryLoader::SetDllDirectoryW(windows_sys::w!(""));
    }
    spritefx::cli::main()
}
