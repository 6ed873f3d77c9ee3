//! Microsoft's shader compiler takes what the program hands it. Wine 8 runs the compiler but makes no pipeline, so only
//! the compiler's refusals count here. On Windows, every other test draws through Direct3D too.

use std::path::PathBuf;
use std::sync::LazyLock;

use spritefx::document::{self, Loaded};
use spritefx::effect::MacroValue;
use spritefx::material::Material;
use spritefx::render::{Backend, Gpu};
use spritefx::scene::{Scene, Shot};
use spritefx::shader::Options;
use spritefx::source::builtin;

use crate::formats::open;
use crate::support::{self, effect};

static DIRECT3D: LazyLock<Gpu> = LazyLock::new(|| Gpu::best_of(&[Backend::Dx12], &mut |_| {}).unwrap().1);

const REFUSAL: &str = "D3DCompile error";

/// Each pass, at full and at half precision, and with every switch on too if that compiles.
fn refusals(loaded: &Loaded) -> Vec<String> {
    let shot = loaded.shot(0.0).unwrap();
    let mut all_on = shot.material.clone();
    for switch in loaded.controls.macros.values().filter(|switch| switch.default == MacroValue::Bool(false)) {
        all_on.set_define(&switch.name, Some(MacroValue::Bool(true)));
    }
    let mut refusals = Vec::new();
    let mut compile = |material: &Material, half_precision: bool| {
        for program in document::compile(
            &shot.scene.effect,
            material,
            Options { half_precision, ..Options::default() },
            &shot.scene.workspace.cache(),
        )
        .unwrap_or_default()
        {
            let scene = Scene { programs: vec![program], ..shot.scene.clone() };
            let fault = DIRECT3D.try_out(&Shot { scene: &scene, material, ..shot }).err();
            refusals.extend(fault.map(|fault| fault.to_string()).filter(|reason| reason.contains(REFUSAL)));
        }
    };
    compile(shot.material, false);
    compile(shot.material, true);
    compile(&all_on, false);
    refusals
}

#[test]
fn the_compiler_is_microsofts_and_its_refusal_is_seen() {
    let needs_unrolling = "@vertex fn place() -> @builtin(position) vec4<f32> { return vec4<f32>(0.0); }
        @fragment fn shade(@builtin(position) at: vec4<f32>) -> @location(0) vec4<f32> {
            var sum = at; for (var turn = 0.0; turn < at.x; turn += 1.0) { sum += dpdx(sum * sum); } return sum; }";
    let shader = wgpu::ShaderModuleDescriptor { label: None, source: wgpu::ShaderSource::Wgsl(needs_unrolling.into()) };
    let scope = DIRECT3D.device.push_error_scope(wgpu::ErrorFilter::Internal);
    DIRECT3D.covering_pipeline(shader, &[], wgpu::TextureFormat::Rgba8Unorm.into());
    let reason = pollster::block_on(scope.pop()).unwrap().to_string();
    assert!(reason.contains(REFUSAL) && reason.contains("X3511"), "{reason}");
}

/// `SPRITEFX_EFFECTS` may name a text file of other effects or presets to try instead, one path a line.
#[test]
fn every_library_effect_and_case_is_accepted() {
    let cases = support::data("cases").read_dir().unwrap().map(|case| case.unwrap().path().join("preset.json"));
    let paths: Vec<PathBuf> = match std::env::var_os("SPRITEFX_EFFECTS") {
        Some(list) => std::fs::read_to_string(list).unwrap().lines().map(PathBuf::from).collect(),
        None => builtin::effects().map(builtin::path).chain(cases).collect(),
    };
    let mut refused = Vec::new();
    for path in paths {
        let began = std::time::Instant::now();
        let reasons = refusals(&support::open(&path).1);
        println!("{} {:.1?} {reasons:?}", path.display(), began.elapsed());
        refused.extend(reasons);
    }
    assert_eq!(refused, [""; 0]);
}

#[test]
fn code_that_hlsl_has_no_plain_form_for_is_accepted() {
    let bodies = [
        "for (int i = 0; i < n; i++) c += texture(picture, uv + c.xy);",
        "for (int i = 0; i < n; i++) c += textureOffset(picture, c.xy, ivec2(1), 1.0) + textureProj(picture, c);",
        "for (int i = 0; i < n; i++) c += fwidth(c * c);",
        "for (int i = 0; i < 4; i++) c += dFdx(c * c);",
        "for (int i = 0; i < 2000; i++) c += read(c.xy);",
        "while (c.x < 9.0) c.x += uv.y; c = texture(picture, c.xy);",
        "c[n] = 1.0; mat3 m = mat3(c.x); m[n] = c.xyz; m[n][n + 1] = 2.0; c.xyz *= m;",
        "vec2 list[3]; for (int i = 0; i < n; i++) list[i][i] = c.x; c.xy = list[n];",
        "c = kept(c) + first(c);",
        "if (read(uv).x < 0.5) discard; c *= read(c.zw); if (c.a < float(n)) discard; if (c.x < 0.1) c.y = 0.3;",
        "c.x = float(isnan(c.y / c.z) || any(isinf(c)));",
        "c.x = 1.0 / 0.0 + pow(0.0, 0.0) + sqrt(-1.0) + log(0.0);",
        "for (int i = 0; i < n; i++) { switch (i) { case 0: continue; case 1: c.x++; default: c += read(uv); } }",
    ];
    let helpers = "uniform sampler2D picture; uniform Values { int n; };
        vec4 read (vec2 at) { return texture(picture, at); }
        vec4 kept (vec4 c) { if (c.x > 0.5) return c; else discard; }
        vec4 first (vec4 c) { for (;;) { if (c.y > 0.5) return c; c.y += 0.1; } }";
    let code = |body: &&str| format!("{helpers}\nvec4 shade () {{ vec4 c = uv.xyxy; {body} return c; }}");
    let refused = bodies.iter().filter_map(|body| Some((body, refusals(&open(&effect("", &code(body)))).pop()?)));
    assert_eq!(refused.collect::<Vec<_>>(), []);
}
