fn main() -> std::process::ExitCode {
    let is_set = |name: &str| std::env::var_os(name).is_some();
    let has_no_card = cfg!(target_os = "linux") && !std::path::Path::new("/dev/dri").exists();
    // Mesa's layer for choosing a device asks the display server, which is time lost where there is no choice. With no
    // desktop session, as in CI, it prints an error on every successful run.
    let has_no_session =
        cfg!(target_os = "linux") && !["XDG_RUNTIME_DIR", "MESA_VK_DEVICE_SELECT", "DRI_PRIME"].into_iter().any(is_set);
    if has_no_card || has_no_session {
        // SAFETY: no other thread has started.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    // Vulkan's loader opens every installed driver, although those of graphics cards cannot work without this folder.
    if has_no_card && !is_set("VK_LOADER_DRIVERS_DISABLE") {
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
