//! A Creator 2.4 project in the folder `old`, written file by file.

use std::path::PathBuf;

use serde_json::{Value as Json, json};

use crate::support::{self, Folder};

pub fn uuid(number: usize) -> String {
    format!("{number:08x}-0000-4000-8000-000000000000")
}

/// `fragment` defines `vec4 shade ()`, and may read `texture` at `uv`.
pub fn effect_text(properties: &str, fragment: &str) -> String {
    let new = support::effect(properties, &format!("uniform sampler2D texture;\n{fragment}"));
    new.replace("a_texCoord", "a_uv0").replace("builtin/uniforms/", "")
}

pub fn start(folder: &Folder) -> PathBuf {
    folder.write("old/project.json", r#"{ "engine": "cocos-creator-js", "version": "2.4.15" }"#);
    folder.path("old")
}

pub fn effect(folder: &Folder, name: &str, id: usize, text: &str) {
    folder.write(&format!("old/assets/{name}"), text);
    let meta = json!({"ver": "1.0.25", "uuid": uuid(id), "compiledShaders": [], "subMetas": {}});
    folder.write(&format!("old/assets/{name}.meta"), meta.to_string());
}

/// `passes` is its `_techniqueData`.
pub fn material(folder: &Folder, name: &str, id: usize, effect_uuid: &str, passes: Json) {
    let json = json!({"__type__": "cc.Material", "_effectAsset": {"__uuid__": effect_uuid}, "_techniqueData": passes});
    folder.write(&format!("old/assets/{name}"), json.to_string());
    let meta = json!({"ver": "1.0.3", "uuid": uuid(id), "dataAsSubAsset": null, "subMetas": {}});
    folder.write(&format!("old/assets/{name}.meta"), meta.to_string());
}

/// Each material has an effect of its own, in folders of twenty.
pub fn with_materials(folder: &Folder, count: usize) -> PathBuf {
    for index in 0..count {
        let shade = format!("vec4 shade () {{ return texture(texture, uv) * vec4(level, 0.{index}5, 1.0, 1.0); }}");
        let text = effect_text("level: { value: 1.0 }", &format!("uniform Tuning {{ float level; }};\n{shade}"));
        let name = format!("fx{}/look{index}", index / 20);
        effect(folder, &format!("{name}.effect"), 2 * index, &text);
        let passes = json!({"0": {"props": {"level": 0.5}}});
        material(folder, &format!("{name}.mtl"), 2 * index + 1, &uuid(2 * index), passes);
    }
    start(folder)
}
