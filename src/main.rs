fn main() -> std::process::ExitCode {
    // With no desktop session, as in CI, Mesa's layer for choosing a device prints an error on every successful run.
    let is_set = |name: &str| std::env::var_os(name).is_some();
    if cfg!(target_os = "linux") && !["XDG_RUNTIME_DIR", "MESA_VK_DEVICE_SELECT", "DRI_PRIME"].into_iter().any(is_set) {
        // SAFETY: no other thread has started.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    // Graphics libraries are loaded by name. The current folder may be a download, so Windows must not look there.
    #[cfg(windows)]
    // SAFETY: the argument is a constant, empty string.
    unsafe {
        windows_sys::Win32::System::LibraryLoader::SetDllDirectoryW(windows_sys::w!(""));
    }
    spritefx::cli::main()
}
