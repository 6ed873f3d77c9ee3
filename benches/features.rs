//! Times each feature on a usual input and on one ten times the size, in one run, and prints Markdown tables.
//!
//! `cargo bench` runs it all; `cargo bench -- gif` runs the rows whose name holds that word.
#![allow(clippy::disallowed_methods, reason = "it sets up its own files")]

#[allow(dead_code, reason = "shared with the tests, which use the rest")]
#[path = "../tests/app/lsp/client.rs"]
mod client;
#[allow(dead_code, reason = "shared with the tests, which use the rest")]
#[path = "../tests/app/driver.rs"]
mod driver;
#[allow(dead_code, reason = "shared with the tests, which use the rest")]
#[path = "../tests/app/in_scenes/game.rs"]
mod game;
#[path = "../tests/app/project/generate.rs"]
mod generate;
#[allow(dead_code, reason = "shared with the tests, which use the rest")]
#[path = "../tests/app/in_scenes/nested.rs"]
mod nested;
#[path = "../tests/app/migrate/old_project.rs"]
mod old_project;
#[allow(dead_code, reason = "shared with the tests, which use the rest")]
#[path = "../tests/app/support.rs"]
mod support;

#[path = "features/probing.rs"]
mod probing;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use driver::Window;
use egui::{Key, Modifiers};
use support::{Folder, effect};

/// Writes an input of a size into the folder, and returns the command line, or the path that the window opens.
type Input<T> = fn(&Folder, usize) -> T;

struct Command {
    name: &'static str,
    sizes: [usize; 2],
    input: Input<Vec<String>>,
}

struct Interaction {
    name: &'static str,
    sizes: [usize; 2],
    input: Input<PathBuf>,
    act: fn(&mut Window, &Folder),
}

const LINES: [usize; 2] = [3000, 30_000];
const PROPERTIES: [usize; 2] = [200, 2000];
/// Sides, so the larger has ten times the pixels.
const SIDES: [usize; 2] = [1295, 4096];
const FRAMES: [usize; 2] = [30, 300];
const SCENE_NODES: [usize; 2] = [500, 5000];
const ASSETS: [usize; 2] = [2000, 20_000];

#[rustfmt::skip]
const COMMANDS: &[Command] = &[
    Command { name: "render, lines of effect", sizes: LINES, input: |folder, size| run_on("render -o a.png", long_effect(folder, size)) },
    Command { name: "render, properties", sizes: PROPERTIES, input: |folder, size| run_on("render -o a.png", many_properties(folder, size)) },
    Command { name: "render, side of sprite", sizes: SIDES, input: |folder, size| run_on("render -o a.png", large_sprite(folder, size)) },
    Command { name: "inspect, properties", sizes: PROPERTIES, input: |folder, size| run_on("inspect", many_properties(folder, size)) },
    Command { name: "export a component, properties", sizes: PROPERTIES, input: |folder, size| run_on("export -o A.ts", many_properties(folder, size)) },
    Command { name: "check, lines of effect", sizes: LINES, input: |folder, size| run_on("check", long_effect(folder, size)) },
    Command { name: "check, assets in project", sizes: ASSETS, input: |folder, size| run_on("check", project(folder, size)) },
    Command { name: "check, materials in project", sizes: [300, 3000], input: |folder, size| run_on("check", many_materials(folder, size)) },
    Command { name: "check for sprite faults, materials", sizes: [100, 1000], input: |folder, size| run_on("check", unset_materials(folder, size)) },
    Command { name: "hazards, side of sprite", sizes: SIDES, input: |folder, size| run_on("check --runtime", large_sprite(folder, size)) },
    Command { name: "probe, lines of effect", sizes: LINES, input: |folder, size| run_on("probe --at 40,30", long_effect(folder, size)) },
    Command { name: "probe, side of sprite", sizes: SIDES, input: |folder, size| run_on("probe --at 40,30", large_sprite(folder, size)) },
    Command { name: "render --show for the probe, lines of effect", sizes: LINES, input: |folder, size| run_on("render --show sum -o a.png", long_effect(folder, size)) },
    Command { name: "convert, lines of effect", sizes: LINES, input: |folder, size| run_on("convert -o new.effect", long_shadertoy(folder, size)) },
    Command { name: "lower for WebGL 1, lines of effect", sizes: LINES, input: |folder, size| run_on("convert -o new.effect", newer_shadertoy(folder, size)) },
    Command { name: "convert a project, materials", sizes: [30, 300], input: |folder, size| run_on("convert -o new", old_project::with_materials(folder, size)) },
    Command { name: "render a material, assets in project", sizes: ASSETS, input: |folder, size| run_on("render -o a.png", first_material(folder, size)) },
    Command { name: "render a scene, nodes", sizes: SCENE_NODES, input: |folder, size| run_on("render -o a.png", busy_scene(folder, size)) },
    Command { name: "count draw calls, nodes", sizes: SCENE_NODES, input: |folder, size| run_on("inspect", busy_scene(folder, size)) },
    Command { name: "whole screen, nodes", sizes: SCENE_NODES, input: |folder, size| run_on("render builtin:grey -o a.png --screen", busy_scene(folder, size)) },
    Command { name: "used by, prefabs in project", sizes: [500, 5000], input: |folder, size| run_on("inspect", many_prefabs(folder, size)) },
    Command { name: "render text, characters", sizes: [200, 2000], input: |_, size| run_on(&format!("render -o a.png --font-size 24 --outline 2 --text {}", format!("{}\n", "胜利Victory".repeat(11)).repeat(size / 100)), "builtin:sprite".into()) },
    Command { name: "PNG sequence, frames", sizes: FRAMES, input: |_, frames| animation("f%04d.png", frames) },
    Command { name: "GIF, frames", sizes: FRAMES, input: |_, frames| animation("a.gif", frames) },
    Command { name: "APNG, frames", sizes: FRAMES, input: |_, frames| animation("a.apng", frames) },
    Command { name: "WebP, frames", sizes: FRAMES, input: |_, frames| animation("a.webp", frames) },
    Command { name: "sprite sheet, frames", sizes: FRAMES, input: |_, frames| animation("a.plist", frames) },
];

#[rustfmt::skip]
const INTERACTIONS: &[Interaction] = &[
    Interaction { name: "drag a slider, properties", sizes: PROPERTIES, input: many_properties, act: |window, _| window.slide("p3", 0.9) },
    Interaction { name: "drag a slider, side of sprite", sizes: SIDES, input: large_sprite, act: |window, _| window.slide("Mix", 0.9) },
    Interaction { name: "undo, properties", sizes: PROPERTIES, input: many_properties, act: |window, _| {
        window.type_into("p3", "0.9");
        window.press(Modifiers::COMMAND, Key::Z);
    } },
    Interaction { name: "toggle a macro, lines of effect", sizes: LINES, input: long_effect, act: |window, _| window.click("INVERT") },
    Interaction { name: "reload, lines of effect", sizes: LINES, input: long_effect, act: |window, folder| {
        let loads = window.session().loads;
        folder.write("long.effect", folder.read("long.effect").replace("0.4375", "0.5625"));
        window.wait_for("the reload", |window| window.session().loads > loads);
    } },
    Interaction { name: "show the source, lines of effect", sizes: LINES, input: long_effect, act: |window, _| {
        window.click("Bottom panel");
        window.click("Source");
        window.choose("Shown source", "Pass 0, fragment GLSL");
    } },
    Interaction { name: "probe a pixel, lines of effect", sizes: LINES, input: long_effect, act: |window, _| window.click("Probe a pixel") },
    Interaction { name: "probe a pixel, side of sprite", sizes: SIDES, input: large_sprite, act: |window, _| window.click("Probe a pixel") },
    Interaction { name: "drop a sprite, side", sizes: SIDES, input: |folder, size| (large_sprite(folder, size), many_properties(folder, 4)).1, act: |window, folder| window.drop_file(&folder.path("large.png")) },
    Interaction { name: "open the library, side of sprite", sizes: SIDES, input: large_sprite, act: |window, _| window.click("Library") },
    Interaction { name: "scroll through thumbnails, presets", sizes: [200, 2000], input: many_presets, act: |window, _| {
        for _ in 0..20 {
            window.harness.hover_at(egui::pos2(100.0, 400.0));
            window.harness.event(egui::Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta: egui::vec2(0.0, -680.0), phase: egui::TouchPhase::Move, source: egui::MouseWheelSource::Trackpad, modifiers: Modifiers::NONE });
            window.settle();
        }
    } },
    Interaction { name: "compare, side of sprite", sizes: SIDES, input: large_sprite, act: |window, _| window.click("Compare") },
    Interaction { name: "show the hazards, side of sprite", sizes: SIDES, input: large_sprite, act: |window, _| window.click("Hazards") },
    Interaction { name: "convert, lines of effect", sizes: LINES, input: long_shadertoy, act: |window, _| window.choose("File", "Convert to Creator 3.8…") },
    Interaction { name: "export a GIF, side of sprite", sizes: [128, 405], input: large_sprite, act: |window, folder| {
        window.press(Modifiers::COMMAND, Key::E);
        window.click("GIF");
        window.will_pick(&folder.path("a.gif"));
        window.click("Export…");
        window.wait_for("the GIF", |_| folder.path("a.gif").exists());
    } },
    Interaction { name: "open a scene, nodes", sizes: SCENE_NODES, input: |folder, size| (busy_scene(folder, size), folder.path(game::RED)).1, act: |window, folder| window.drop_file(&folder.path(game::MAIN)) },
    Interaction { name: "pick and tune in a scene, nodes", sizes: SCENE_NODES, input: busy_scene, act: |window, _| {
        window.click("red");
        window.slide("Level", 0.2);
    } },
    Interaction { name: "open a project, assets", sizes: ASSETS, input: |folder, size| (project(folder, size), many_properties(folder, 4)).1, act: |window, folder| {
        window.session().send(spritefx::ui::Command::Open(folder.path("game")));
        window.wait_for("the list", |window| window.shows(".mtl"));
    } },
];

/// What an editor waits for after a key, and the request for it. Problems come unasked.
const ANSWERS: [(&str, Option<&str>); 6] = [
    ("problems", None),
    ("completion", Some("completion")),
    ("hover", Some("hover")),
    ("references", Some("references")),
    ("outline", Some("documentSymbol")),
    ("rename", Some("rename")),
];

fn main() {
    let wanted =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default().to_lowercase();
    let is_wanted = |name: &str| name.to_lowercase().contains(&wanted);
    let ms = |time: Duration| time.as_secs_f64() * 1000.0;
    println!("| command, by | sizes | ms | ms, ten times the size | ratio |\n|---|---|--:|--:|--:|");
    for Command { name, sizes, input } in COMMANDS.iter().filter(|command| is_wanted(command.name)) {
        let [small, large] = sizes.map(|size| ms(time_command(*input, size)));
        println!("| {name} | {}, {} | {small:.0} | {large:.0} | {:.1} |", sizes[0], sizes[1], large / small);
    }
    println!("\n| in an editor, after a key | sizes | ms | ms, ten times the size | ratio |\n|---|---|--:|--:|--:|");
    for (answer, question) in ANSWERS {
        let name = format!("lsp {answer}, lines of effect");
        if is_wanted(&name) {
            let [small, large] = LINES.map(|lines| ms(time_answer(question, lines)));
            println!("| {name} | {}, {} | {small:.0} | {large:.0} | {:.1} |", LINES[0], LINES[1], large / small);
        }
    }
    println!("\n| in the window, by | sizes | ms until done | ratio | longest frame, ms |\n|---|---|--:|--:|--:|");
    for interaction @ Interaction { name, sizes, .. } in
        INTERACTIONS.iter().filter(|interaction| is_wanted(interaction.name))
    {
        let [[small, small_frame], [large, large_frame]] =
            sizes.map(|size| time_interaction(interaction, size).map(ms));
        println!(
            "| {name} | {}, {} | {small:.0}, {large:.0} | {:.1} | {small_frame:.1}, {large_frame:.1} |",
            sizes[0],
            sizes[1],
            large / small
        );
    }
    if is_wanted("probe the library") {
        probing::print_table();
    }
}

/// The median of three whole processes.
fn time_command(input: Input<Vec<String>>, size: usize) -> Duration {
    let folder = Folder::new();
    let line = input(&folder, size);
    let mut times = [(); 3].map(|()| {
        std::fs::remove_file(folder.path("new.effect")).ok();
        std::fs::remove_dir_all(folder.path("new")).ok();
        let began = Instant::now();
        let run = folder.run(&line);
        assert_eq!(run.status, 0, "{line:?}: {}{}", run.stdout, run.stderr);
        began.elapsed()
    });
    times.sort();
    times[1]
}

/// The median of 15 edits, each of which leaves a text that the server has not seen.
fn time_answer(question: Option<&str>, lines: usize) -> Duration {
    let folder = Folder::new();
    let (uri, mut editor) = (client::uri(&long_effect(&folder, lines)), client::Editor::start(&folder));
    let text = folder.read("long.effect").replace("fract(sum)", "fract(su‸m)");
    let mut times: [Duration; 15] = std::array::from_fn(|key| {
        let typed = text.replace("0.4375", &format!("{key}.0"));
        let began = Instant::now();
        let mut params = editor.write(&uri, &typed);
        params["newName"] = "total".into();
        match question {
            Some(question) => assert!(!editor.ask(&format!("textDocument/{question}"), params).unwrap().is_null()),
            None => assert!(editor.problems(&uri).iter().all(|problem| problem["severity"] != 1)),
        }
        let time = began.elapsed();
        editor.problems(&uri);
        time
    });
    times.sort();
    times[times.len() / 2]
}

/// The time until nothing is left to do, and the longest frame on the way.
fn time_interaction(interaction: &Interaction, size: usize) -> [Duration; 2] {
    let folder = Folder::new();
    let mut window = Window::open(&folder, Some(&(interaction.input)(&folder, size)));
    assert!(window.session().preview.faults().is_empty(), "{:?}", window.session().preview.faults());
    window.longest_frame = Duration::ZERO;
    let began = Instant::now();
    (interaction.act)(&mut window, &folder);
    [began.elapsed(), window.longest_frame]
}

fn run_on(words: &str, path: PathBuf) -> Vec<String> {
    words.split(' ').map(str::to_owned).chain([path.display().to_string()]).collect()
}

fn animation(output: &str, frames: usize) -> Vec<String> {
    run_on(&format!("render --sprite builtin:character --frames {frames} -o {output}"), "builtin:water".into())
}

/// Functions of ten lines each. One in twenty is called, as when an effect includes a large library of helpers.
fn functions(lines: usize) -> (String, String) {
    let function = |index: usize| {
        let steps: String =
            (1..=7).map(|step| format!("  p = p.yx * 0.{step}{index} + vec2(0.{index}, x);\n")).collect();
        format!("float shape{index} (vec2 p) {{\n  float x = p.x * p.y;\n{steps}  return p.x - p.y; }}\n")
    };
    let calls = (0..lines / 10).step_by(20).map(|index| format!("  sum += shape{index}(uv);\n")).collect();
    ((0..lines / 10).map(function).collect(), calls)
}

fn long_effect(folder: &Folder, lines: usize) -> PathBuf {
    let (functions, calls) = functions(lines);
    let shade = format!(
        "vec4 shade () {{\n  float sum = 0.4375;\n{calls}#if INVERT\n  sum = -sum;\n#endif\n  return vec4(vec3(fract(sum)), 1.0);\n}}"
    );
    folder.write("long.effect", effect("", &(functions + &shade)))
}

fn long_shadertoy(folder: &Folder, lines: usize) -> PathBuf {
    let (functions, calls) = functions(lines);
    let main = format!(
        "void mainImage (out vec4 color, in vec2 at) {{\n  vec2 uv = at / iResolution.xy;\n  float sum = iTime;\n{calls}  color = vec4(vec3(fract(sum)), 1.0);\n}}\n"
    );
    folder.write("long.glsl", functions + &main)
}

/// Each function has a loop and an operator that WebGL 1 lacks.
/// It has no loops: Mesa's software renderer takes minutes to compile dozens in a row, for any program.
fn newer_shadertoy(folder: &Folder, lines: usize) -> PathBuf {
    let code = std::fs::read_to_string(long_shadertoy(folder, lines)).unwrap();
    let newer = "float x = p.x * p.y; x *= round(p.y) + float(int(p.x * 9.0) % 3);";
    folder.write("long.glsl", code.replace("float x = p.x * p.y;", newer))
}

fn many_properties(folder: &Folder, count: usize) -> PathBuf {
    let each = |write: fn(usize) -> String| (0..count).map(write).collect::<String>();
    let code = format!(
        "uniform Knobs {{ {} }};\nvec4 shade () {{ float sum = uv.x;\n{} return vec4(vec3(fract(sum)), 1.0); }}",
        each(|index| format!("float p{index};\n")),
        each(|index| format!("sum += p{index};\n"))
    );
    folder.write("many.effect", effect(&each(|index| format!("p{index}: {{ value: 0.5 }}, ")), &code))
}

fn many_presets(folder: &Folder, count: usize) -> PathBuf {
    for index in 0..count {
        folder.write(
            &format!("many.{index}.json"),
            format!(r#"{{ "version": 1, "effect": "many.effect", "properties": {{ "p0": 0.{index} }} }}"#),
        );
    }
    many_properties(folder, 4)
}

/// Every node is in sight. A tenth have a custom material, and a tenth are Labels, each with its own text.
fn busy_scene(folder: &Folder, nodes: usize) -> PathBuf {
    game::write_game(folder);
    let node = |number: i32| {
        let place = [number % 181 - 90, number % 83 - 40];
        let label = serde_json::json!({"__type__": "cc.Label", "_string": number.to_string(), "_fontSize": 12});
        match number % 10 {
            4 => nested::node("words", place, [9, 9]).with(label),
            9 => nested::square("red", place).set("_customMaterial", game::link('3')),
            _ => nested::square("plain", place),
        }
    };
    nested::write_scene(folder, (0..).map(node).take(nodes));
    folder.path(game::MAIN)
}

/// A preset of the rainbow on a square sprite.
fn large_sprite(folder: &Folder, side: usize) -> PathBuf {
    let pixel = |x: u32, y: u32| {
        image::Rgba([x as u8, y as u8, ((x ^ y) >> 3) as u8, if (x + y) % 512 < 400 { 255 } else { 90 }])
    };
    image::RgbaImage::from_fn(side as u32, side as u32, pixel)
        .save(folder.path("large.png"))
        .expect("the folder is writable");
    folder.write(
        "large.json",
        r#"{ "version": 1, "effect": "builtin:color-rotate", "stage": { "sprite": "large.png" } }"#,
    )
}

fn project(folder: &Folder, assets: usize) -> PathBuf {
    generate::project(&folder.path("game"), assets);
    folder.path("game")
}

/// Every effect is unlike the others, and has ten materials in four variants, with a stale name and a lost texture.
fn many_materials(folder: &Folder, count: usize) -> PathBuf {
    folder.write("game/package.json", r#"{"creator": {"version": "3.8.5"}}"#);
    for index in 0..count {
        let (group, uuid) = (index / 10, format!("00000000-0000-4000-8000-{:012x}", index / 10));
        if index % 10 == 0 {
            let code = format!(
                "uniform sampler2D noise;\nuniform Knobs {{ float gain; }};\nvec4 shade () {{\n  vec4 c = texture(noise, uv * 1.{group}1);\n\
                 #if SOFT\n  c *= gain;\n#endif\n#if INVERT\n  c = 1.0 - c;\n#endif\n  return vec4(c.rgb, 1.0);\n}}"
            );
            folder.write(
                &format!("game/assets/{group}/a.effect"),
                effect("gain: { value: 1 }, noise: { value: white }", &code),
            );
            folder.write(
                &format!("game/assets/{group}/a.effect.meta"),
                format!(r#"{{"uuid": "{uuid}", "userData": {{}}}}"#),
            );
        }
        let material = serde_json::json!({
            "__type__": "cc.Material",
            "_effectAsset": {"__uuid__": uuid},
            "_defines": [{"SOFT": index % 2 == 0, "INVERT": index % 4 < 2}],
            "_props": [{"gian": index, "noise": {"__uuid__": format!("11111111-0000-4000-8000-{index:012x}@6c48a")}}],
        });
        folder.write(&format!("game/assets/{group}/{index}.mtl"), material.to_string());
    }
    folder.path("game")
}

/// Each leaves a divisor at zero, so the project's scripts are searched for its name.
fn unset_materials(folder: &Folder, count: usize) -> PathBuf {
    const UUID: &str = "0f0f0f0f-1111-4222-8333-444444444444";
    folder.write("package.json", r#"{"creator": {"version": "3.8.5"}}"#);
    folder.write(
        "assets/a.effect",
        effect("", "uniform P { float k; };\nvec4 shade () { return vec4(uv / k, 0.0, 1.0); }"),
    );
    folder.write("assets/a.effect.meta", format!(r#"{{"importer": "effect", "uuid": "{UUID}"}}"#));
    for index in 0..count {
        folder.write(&format!("assets/{index}.ts"), "export const name = 'other';\n".repeat(100));
        folder.write(
            &format!("assets/{index}.mtl"),
            format!(r#"{{"__type__": "cc.Material", "_effectAsset": {{"__uuid__": "{UUID}"}}, "_props": [{{}}]}}"#),
        );
    }
    folder.path("assets")
}

fn first_material(folder: &Folder, assets: usize) -> PathBuf {
    let files = walkdir::WalkDir::new(project(folder, assets)).sort_by_file_name().into_iter().flatten();
    files
        .map(walkdir::DirEntry::into_path)
        .find(|path| path.extension().is_some_and(|extension| extension == "mtl"))
        .expect("the project has materials")
}

/// Gives a material that none of them uses.
fn many_prefabs(folder: &Folder, count: usize) -> PathBuf {
    game::write_game(folder);
    let prefab = folder.read("assets/coin.prefab");
    for number in 0..count {
        folder.write(&format!("assets/prefabs/{number}.prefab"), &prefab);
    }
    folder.path(game::RED)
}
