//! What the tests share.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use image::RgbaImage;
use spritefx::document::{Document, Loaded};
use spritefx::render::Gpu;
use spritefx::source::Workspace;

/// With no adapter this fails and says what to install. No test passes by skipping.
pub fn gpu() -> &'static Gpu {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::new().unwrap_or_else(|fault| panic!("{}", fault.render(false))));
    &GPU
}

/// A path under `tests/data`.
pub fn data(path: &str) -> PathBuf {
    std::path::absolute(env!("CARGO_MANIFEST_DIR")).unwrap().join("tests/data").join(path)
}

pub fn open(path: &Path) -> (Document, Loaded) {
    let mut document = Document::open(path, &Workspace::default()).unwrap();
    let loaded = document.load(&Workspace::default());
    (document, loaded)
}

/// The picture at the preset's own time.
pub fn draw(loaded: &Loaded) -> RgbaImage {
    let shot = loaded.shot(loaded.request.preset.stage.time.unwrap_or(0.0)).unwrap();
    gpu().picture(&shot).unwrap().pixels
}

pub fn draw_file(path: &Path) -> RgbaImage {
    draw(&open(path).1)
}

/// Matches when 99% of the pixels are within 3/255 on every channel, alpha too, and the mean error is under 1/255.
pub fn compare(actual: &RgbaImage, expected: &RgbaImage) -> Result<(), String> {
    if actual.dimensions() != expected.dimensions() {
        return Err(format!("size {:?}, expected {:?}", actual.dimensions(), expected.dimensions()));
    }
    let worst = |(a, b): (&image::Rgba<u8>, &image::Rgba<u8>)| {
        (0..4).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap()
    };
    let errors: Vec<u8> = actual.pixels().zip(expected.pixels()).map(worst).collect();
    let outliers = errors.iter().filter(|error| **error > 3).count() as f64 / errors.len() as f64;
    let mean = errors.iter().map(|error| f64::from(*error)).sum::<f64>() / errors.len() as f64;
    if outliers > 0.01 || mean > 1.0 {
        Err(format!("{:.1}% of pixels differ, by {mean:.2} on average", outliers * 100.0))
    } else {
        Ok(())
    }
}

/// Fails on a missing reference. On any failure, leaves the picture and the difference under `target/tmp`.
pub fn compare_with_file(actual: &RgbaImage, reference: &Path) -> Result<(), String> {
    let expected = image::open(reference).map(|image| image.into_rgba8()).map_err(|error| error.to_string());
    expected.clone().and_then(|expected| compare(actual, &expected)).map_err(|fault| {
        let folder = reference.parent().unwrap().file_name().unwrap();
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder).join(reference.file_name().unwrap());
        std::fs::create_dir_all(kept.parent().unwrap()).unwrap();
        actual.save(&kept).unwrap();
        if let Ok(mut difference) = expected {
            difference
                .iter_mut()
                .zip(actual.iter())
                .for_each(|(expected, actual)| *expected = expected.abs_diff(*actual));
            image::DynamicImage::from(difference).to_rgb8().save(kept.with_extension("difference.png")).unwrap();
        }
        format!("{}: {fault}; ours is {}", reference.display(), kept.display())
    })
}

/// The program, in English whatever the system's language. A later `--lang` wins.
pub fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_spritefx"));
    command.args(["--lang", "en"]);
    command
}

/// A temporary folder to write files in and run the program from.
pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Standard error, for a test whose effect is of one colour on purpose.
    pub fn stderr_but_blank(&self) -> String {
        self.stderr.split_inclusive("\n\n").filter(|remark| !remark.starts_with("note[blank]")).collect()
    }
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("spritefx-test").tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        dunce::canonicalize(self.0.path()).unwrap().join(name).components().collect()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn run(&self, arguments: &[impl AsRef<OsStr>]) -> Run {
        let output = program().args(arguments).current_dir(self.0.path()).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Run { status: output.status.code().unwrap_or(-1), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

/// A valid 3.x effect, with `properties` as a YAML flow map's contents, and `fragment` defining `vec4 shade()` from `uv`.
pub fn effect(properties: &str, fragment: &str) -> String {
    format!(
        "CCEffect %{{
  techniques:
  - passes:
    - vert: quad:place
      frag: paint:shade
      depthStencilState: {{ depthTest: false, depthWrite: false }}
      blendState: {{ targets: [{{ blend: true, blendSrc: src_alpha, blendDst: one_minus_src_alpha }}] }}
      properties: {{ {properties} }}
}}%
CCProgram quad %{{
  precision highp float;
  #include <builtin/uniforms/cc-global>
  in vec3 a_position;
  in vec2 a_texCoord;
  out vec2 uv;
  vec4 place () {{ uv = a_texCoord; return cc_matViewProj * vec4(a_position, 1.0); }}
}}%
CCProgram paint %{{
  precision highp float;
  in vec2 uv;
{fragment}
}}%
"
    )
}
