//! Times a probe of each effect in the library, on the built-in character.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use spritefx::check::runtime::LineCosts;
use spritefx::document::{Document, Overrides};
use spritefx::source::{Workspace, builtin};
use spritefx::trace::{Code, Listing, Reader, Steps};

use crate::driver::Window;
use crate::support::{Folder, gpu};

const ROWS: [&str; 6] = [
    "in the window with the source open, from the first click to the values",
    "reading a pixel",
    "compiling the probe's copy, once a load",
    "compiling the effect itself, for comparison",
    "`spritefx probe`, the whole process",
    "`spritefx render`, for comparison",
];

pub fn print_table() {
    let timed: Vec<_> = builtin::effects().map(|name| (name, time_effect(name))).collect();
    println!("\n| a probe of {} library effects | median, ms | slowest, ms | which |\n|---|--:|--:|---|", timed.len());
    for (index, row) in ROWS.iter().enumerate() {
        let mut times: Vec<_> = timed.iter().map(|(name, times)| (times[index], name)).collect();
        times.sort_by(|a, b| a.0.total_cmp(&b.0));
        let ((median, _), (slowest, name)) = (times[times.len() / 2], times[times.len() - 1]);
        println!("| {row} | {median:.1} | {slowest:.1} | {name} |");
    }
}

/// In milliseconds, for each row.
fn time_effect(name: &str) -> [f64; 6] {
    let (path, workspace, folder) = (builtin::path(name), Workspace::default(), Folder::new());
    let mut document = Document::open(&path, &workspace).expect("the effect is built in");
    document.preset.stage.set_sprite(Some(builtin::path("character")));
    let loaded = document.load(&workspace);
    let shot = loaded.shot(0.5).expect("the library draws");
    let (_, own) = timed(|| gpu().try_out(&shot).expect("the library draws"));
    let centre = shot.layout().canvas.map(|side| side / 2);
    let read = |reader: &Reader, pixel| reader.read(gpu(), &shot, pixel, &Steps::default()).expect("it can be probed");
    let (reader, copy) = timed(|| {
        let reader = Reader::new(Arc::new(Code::of(shot.scene))).expect("it can be probed");
        Listing::new(&reader, [&*shot.scene.effect]);
        LineCosts::new(&reader).shares(&read(&reader, centre));
        reader
    });
    let (_, later) = timed(|| read(&reader, centre.map(|at| at + 7)));
    let [probe, render] = ["probe --at 40,30", "render -o a.png"].map(|command| {
        let line = crate::run_on(&format!("{command} --sprite builtin:character"), path.clone());
        timed(|| assert_eq!(folder.run(&line).status, 0, "{line:?}")).1
    });
    [time_first_click(&folder, &path), later, copy, own, probe, render]
}

fn time_first_click(folder: &Folder, path: &Path) -> f64 {
    let overrides = Overrides { sprite: Some(builtin::path("character")), ..Overrides::default() };
    let mut window = Window::open_with(folder, Some(path), overrides);
    window.session().settings.show_source();
    // The window's clock moves only with its frames.
    for _ in 0..3 {
        window.settle();
    }
    let at = window.viewport().center() + egui::vec2(-40.0, -30.0);
    window.harness.hover_at(at);
    window.harness.drag_at(at);
    window.step();
    let click = || {
        window.harness.drop_at(at);
        window.step();
        window.wait_for("the values", |window| window.shows(" gives "));
    };
    timed(click).1
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64() * 1000.0)
}
