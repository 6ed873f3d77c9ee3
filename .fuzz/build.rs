//! The product's modules embed `shaders/` and `assets/` from their own package's folder.

fn main() {
    println!("cargo::rustc-env=CARGO_MANIFEST_DIR={}/..", env!("CARGO_MANIFEST_DIR"));
}
