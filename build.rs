fn main() {
    // `include_dir!` does not tell Cargo what it read.
    println!("cargo::rerun-if-changed=shaders");
    println!("cargo::rerun-if-changed=assets");

    // The icon that Explorer shows. Without a resource compiler the program still builds.
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some()
        && let Err(error) = winresource::WindowsResource::new().set_icon("assets/app-icon.ico").compile()
    {
        println!("cargo::warning=the program gets no icon: {error}");
    }
}
