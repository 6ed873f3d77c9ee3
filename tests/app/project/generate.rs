//! Writes a 3.x project of any size. It needs only the standard library and `spritefx`, so a benchmark can include it.

use std::path::Path;

use spritefx::source::builtin;

/// Of every ten assets, one is an effect, two are materials on it and seven are pictures. A folder holds a hundred.
pub fn project(root: &Path, assets: usize) {
    let embedded = |name: &str| builtin::file(name).unwrap().contents();
    let uuid = |index: usize| format!("00000000-0000-4000-8000-{index:012x}");
    std::fs::create_dir_all(root).unwrap();
    std::fs::write(root.join("package.json"), r#"{"creator": {"version": "3.8.5"}}"#).unwrap();
    for index in 0..assets {
        let (effect, picture) = (uuid(index - index % 10), uuid(index - index % 10 + 3));
        let material = format!(
            r#"{{"__type__": "cc.Material", "_effectAsset": {{"__uuid__": "{effect}"}}, "_techIdx": 0,
            "_defines": [{{"USE_TEXTURE": true}}], "_props": [{{"noise": {{"__uuid__": "{picture}@6c48a"}}}}]}}"#
        );
        let (name, contents) = match index % 10 {
            0 => (format!("effect-{index}.effect"), embedded("dissolve")),
            1 | 2 => (format!("material-{index}.mtl"), material.as_bytes()),
            _ => (format!("sprite-{index}.png"), embedded("rainbow-ramp")),
        };
        let folder = root.join(format!("assets/area-{}/part-{}", index / 1000, index / 100));
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join(&name), contents).unwrap();
        std::fs::write(folder.join(name + ".meta"), format!(r#"{{"uuid": "{}", "userData": {{}}}}"#, uuid(index)))
            .unwrap();
    }
}
