//! Pictures, animations, components and the schema.

mod component;
mod game;
mod in_game;
mod pictures;
mod scripts;
mod window;

use std::path::Path;

/// Run with `UPDATE_SCHEMA=1` to write the file again.
#[test]
fn the_published_schema_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/preset.schema.json");
    let current = serde_json::to_string_pretty(&spritefx::material::preset_schema()).unwrap() + "\n";
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(&path, &current).unwrap();
    }
    let published = std::fs::read_to_string(path).unwrap();
    assert!(published.lines().eq(current.lines()), "the schema is out of date: run this test with UPDATE_SCHEMA=1");
}
