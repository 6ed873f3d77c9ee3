mod words;

use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    // `include_dir!` does not tell Cargo what it read.
    println!("cargo::rerun-if-changed=shaders");
    println!("cargo::rerun-if-changed=assets");

    let messages = words::generate(Path::new("assets/words/en"))?;
    #[allow(clippy::disallowed_methods, reason = "this is Cargo's folder, not the user's")]
    std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("messages.rs"), messages)?;

    // The icon that Explorer shows. Without a resource compiler the program still builds.
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some()
        && let Err(error) = winresource::WindowsResource::new().set_icon("assets/app-icon.ico").compile()
    {
        println!("cargo::warning=the program gets no icon: {error}");
    }
    Ok(())
}
