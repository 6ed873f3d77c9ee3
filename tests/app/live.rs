//! Reloading, on real files.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use spritefx::document::Document;
use spritefx::live::Preview;
use spritefx::material::Value;
use spritefx::source::Workspace;

use crate::support::{Folder, effect, gpu};

struct Watched {
    document: Document,
    preview: Preview,
}

impl Watched {
    fn open(path: &Path) -> Self {
        let document = Document::open(path, &Workspace::default()).unwrap();
        Self { preview: Preview::start(&document, Workspace::default(), || gpu().clone(), || {}), document }
    }

    fn color(&self) -> Option<[u8; 4]> {
        let shot = self.preview.shot(&self.document.preset, 0.0)?;
        Some(
            gpu().read_part(&gpu().draw(&shot, None).ok()?, [0, 0], [1, 1]).ok()?.wait().ok()?.pixels.get_pixel(0, 0).0,
        )
    }

    /// The deadline only turns a lost save into a failure.
    fn wait_for(&mut self, what: &str, is_there: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !(self.preview.update(&mut self.document), is_there(self)).1 {
            assert!(Instant::now() < deadline, "gave up waiting for {what}; faults: {:?}", self.preview.faults());
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn wait_for_red(&mut self, red: u8) {
        self.wait_for(&format!("red {red}"), |watched| {
            watched.preview.faults().is_empty() && watched.color().is_some_and(|color| color[0] == red)
        });
    }

    fn wait_for_fault(&mut self) -> String {
        self.wait_for("a fault", |watched| !watched.preview.faults().is_empty());
        self.preview.faults()[0].to_string()
    }
}

fn red(level: u8) -> String {
    effect("", &format!("vec4 shade () {{ return vec4({level}.0 / 255.0, 0.0, 0.0, 1.0); }}"))
}

#[test]
fn the_last_save_wins_however_the_editor_writes() {
    let folder = Folder::new();
    let (path, spare) = (folder.write("特效 a.effect", red(1)), folder.path("spare~"));
    let in_place = |text: String| fs::write(&path, text).unwrap();
    let by_rename = |text: String| {
        fs::write(&spare, text).unwrap();
        // Like an editor, try again: older Windows and Wine replace no file while it is being read.
        assert!((0..10_000).any(|_| fs::rename(&spare, &path).is_ok()));
    };
    let with_backup = |text: String| {
        fs::rename(&path, &spare).and_then(|()| fs::write(&path, text)).and_then(|()| fs::remove_file(&spare)).unwrap()
    };
    let mut watched = Watched::open(&path);
    for (last, save) in [(50, &in_place as &dyn Fn(String)), (100, &by_rename), (150, &with_backup)] {
        (last - 9..=last).for_each(|level| save(red(level)));
        watched.wait_for_red(last);
    }
}

#[test]
fn a_broken_save_keeps_the_picture_and_the_tuning() {
    let folder = Folder::new();
    let tuned = |defaults: &str, body: &str| {
        effect(defaults, &format!("uniform K {{ float a; float b; }};\nvec4 shade () {{ return {body}; }}"))
    };
    let mut watched =
        Watched::open(&folder.write("a.effect", tuned("a: { value: 0.0 }, b: { value: 0.2 }", "vec4(a, b, 0.0, 1.0)")));
    watched.document.preset.material.set("a", Some(Value::Number(1.0)));
    watched.wait_for_red(255);
    folder.write("a.effect", tuned("a: { value: 0.0 }, b: { value: 0.2 }", "vec4(a, c, 0.0, 1.0)"));
    assert!(watched.wait_for_fault().ends_with("a.effect:22:32: \"c\" is not declared"));
    assert_eq!(watched.color(), Some([255, 51, 0, 255]));
    folder.write("a.effect", tuned("a: { value: 0.5 }, b: { value: 0.4 }", "vec4(a, b, 0.0, 1.0)"));
    watched.wait_for("the new default beside the tuned value", |watched| watched.color() == Some([255, 102, 0, 255]));
}

#[test]
fn includes_and_pictures_are_watched_even_before_they_exist() {
    let folder = Folder::new();
    let code = "#include \"./parts/level\"\n#include <builtin/internal/sprite-texture>\nvec4 shade () { return texture(cc_spriteTexture, uv) * vec4(level, 1.0, 1.0, 1.0); }";
    let paint = |red: u8| {
        image::RgbaImage::from_pixel(2, 2, image::Rgba([red, 0, 0, 255])).save(folder.path("hero.png")).unwrap()
    };
    paint(200);
    folder.write("a.effect", effect("", code));
    let mut watched = Watched::open(
        &folder.write("a.json", r#"{ "version": 1, "effect": "a.effect", "stage": { "sprite": "hero.png" } }"#),
    );
    assert!(watched.wait_for_fault().contains("parts/level"));
    folder.write("parts/level.chunk", "const float level = 1.0;");
    watched.wait_for_red(200);
    folder.write("parts/level.chunk", "const float level = 0.5;");
    watched.wait_for_red(100);
    paint(100);
    watched.wait_for_red(50);
}

#[test]
fn a_folder_may_be_deleted_and_restored_or_flooded() {
    let folder = Folder::new();
    let mut watched = Watched::open(&folder.write("game/fx/a.effect", red(10)));
    watched.wait_for_red(10);
    fs::remove_dir_all(folder.path("game")).unwrap();
    watched.wait_for_fault();
    folder.write("game/fx/a.effect", red(20));
    watched.wait_for_red(20);
    fs::remove_dir_all(folder.path("game/fx")).unwrap();
    folder.write("game/fx/a.effect", red(30));
    watched.wait_for_red(30);
    (0..6000).for_each(|index| drop(folder.write(&format!("game/fx/{index}.meta"), "{}")));
    folder.write("game/fx/a.effect", red(40));
    watched.wait_for_red(40);
    fs::rename(folder.path("game"), folder.path("old")).unwrap();
    folder.write("game/fx/a.effect", red(50));
    watched.wait_for_red(50);
}

#[cfg(unix)]
#[test]
fn a_linked_file_is_watched_where_it_really_is() {
    let folder = Folder::new();
    std::os::unix::fs::symlink(folder.write("shared/real.effect", red(10)), folder.path("link.effect")).unwrap();
    let mut watched = Watched::open(&folder.path("link.effect"));
    watched.wait_for_red(10);
    folder.write("shared/real.effect", red(20));
    watched.wait_for_red(20);
}

#[test]
fn an_endless_loop_never_replaces_the_picture() {
    let folder = Folder::new();
    let mut watched = Watched::open(&folder.write("a.effect", red(10)));
    watched.wait_for_red(10);
    folder.write(
        "a.effect",
        effect("", "vec4 shade () { float x = uv.x; while (x < 2.0) { x *= 1.0; } return vec4(x); }"),
    );
    assert!(watched.wait_for_fault().contains("a loop did not end"));
    assert_eq!(watched.color(), Some([10, 0, 0, 255]));
}

/// Run it alone, since other tests move the process's memory: `cargo test --release soak -- --ignored`.
#[cfg(all(target_os = "linux", not(debug_assertions)))]
#[test]
#[ignore = "takes minutes"]
fn soak_memory_stays_flat_over_5000_reloads() {
    let resident_mib =
        || fs::read_to_string("/proc/self/statm").unwrap().split(' ').nth(1).unwrap().parse::<u64>().unwrap() / 256;
    let folder = Folder::new();
    let mut watched = Watched::open(&folder.write("a.effect", red(0)));
    let mut sizes = Vec::new();
    for reload in 1..=5000_u32 {
        let level = (reload % 250) as u8;
        folder.write("a.effect", red(level).replace("0.0, 0.0, 1.0", &format!("0.{reload}, 0.0, 1.0")));
        watched.wait_for_red(level);
        sizes.extend((reload % 500 == 0).then(resident_mib));
    }
    println!("resident MiB after each 500 reloads: {sizes:?}");
    assert!(sizes[9] <= sizes[1] + 16, "{sizes:?}");
}
