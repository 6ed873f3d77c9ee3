fn main() {
    // `include_dir!` does not tell Cargo what it read.
    println!("cargo::rerun-if-changed=shaders");
    println!("cargo::rerun-if-changed=assets");

    // The icon that Explorer shows. Without the Windows SDK's resource compiler the program still builds.
    #[cfg(windows)]
    if let Err(error) = winresource::WindowsResource::new().set_icon("assets/app-icon.ico").compile() {
        println!("cargo::warning=the program gets no icon: {error}");
    }
}
