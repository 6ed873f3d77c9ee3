use egui::{Key, Modifiers, OutputCommand};
use egui_kittest::kittest::NodeT;

use super::pictures::{CLOCK, folder_with, names, picture, render};
use crate::driver::Window;
use crate::support::Folder;

fn open_dialog(folder: &Folder) -> Window {
    let mut window = Window::open(folder, Some(&folder.path("p.json")));
    window.press(Modifiers::COMMAND, Key::E);
    window
}

#[test]
fn the_dialog_writes_what_the_command_line_does() {
    let folder = folder_with(CLOCK);
    let mut window = open_dialog(&folder);
    assert!(window.shows("15 frames, 0.5 s") && window.shows("Soft edges need a background"));
    window.click("WebP");
    window.type_into("Range end", "2");
    window.type_into("Frames a second", "10");
    window.type_into("Export width", "24");
    window.click("Color");
    window.type_into("Export background", "#102030");
    window.will_pick(&folder.path("window"));
    window.click("Export…");
    assert!(window.shows("Exported window.webp"));
    assert!(!window.session().document.has_unsaved_changes());
    render(&folder, 0, "--frames 10 --fps 10 --size 24x16 --background #102030 -o command.webp");
    let [from_window, from_command] =
        ["window.webp", "command.webp"].map(|name| std::fs::read(folder.path(name)).unwrap());
    assert_eq!(from_window, from_command);

    window.press(Modifiers::COMMAND, Key::E);
    window.click("PNG");
    window.will_pick(&folder.path("still.png"));
    window.click("Export…");
    assert_eq!(picture(&folder, "still.png")[(0, 0)][0], 90);
}

#[test]
fn choices_that_cannot_be_exported_say_why() {
    let folder = folder_with(CLOCK);
    let mut window = open_dialog(&folder);
    window.click("Sprite sheet");
    assert!(window.shows("15 frames on a sheet of 42 × 50"));
    window.type_into("Export width", "6000");
    assert!(window.shows("do not fit one sheet") && window.widget("Export…").accesskit_node().is_disabled());
    window.type_into("Range end", "0.5");
    assert!(window.shows("must end after it starts"));
}

#[test]
fn cancelling_or_closing_the_window_leaves_no_litter() {
    for closes in [false, true] {
        let folder = folder_with(CLOCK);
        let mut window = open_dialog(&folder);
        let before = names(&folder);
        window.click("PNG sequence");
        window.type_into("Range end", "3000");
        window.will_pick(&folder.path("long.png"));
        window.widget("Export…").click();
        window.wait_for("frames", |window| window.shows("Exporting long_%04d.png") && names(&folder) != before);
        if closes {
            drop(window);
        } else {
            window.harness.run_steps(2);
            window.click("Cancel the export");
            assert!(window.shows("Export cancelled") && !window.shows("Exporting"));
        }
        assert_eq!(names(&folder), before);
    }
}

#[test]
fn copies_the_picture_and_exports_the_component() {
    let folder = folder_with(CLOCK);
    let mut window = Window::open(&folder, Some(&folder.path("p.json")));
    window.harness.event(egui::Event::Copy);
    let mut copied = None;
    window.wait_for("the clipboard", |window| {
        let commands = &window.harness.output().platform_output.commands;
        copied = commands.iter().find_map(|command| match command {
            OutputCommand::CopyImage(image) => Some((image.resolution(), image[(0, 0)].r())),
            _ => None,
        });
        copied.is_some()
    });
    assert_eq!(copied, Some(([12, 8], 90)));

    window.will_pick(&folder.path("Glow"));
    window.choose("File", "Export game component…");
    assert!(folder.read("Glow.ts").contains("export class Glow") && window.shows("cc_time"));
}
