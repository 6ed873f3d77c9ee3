//! Which nodes `--try` goes on, and what is said where nothing shows.

use super::drawing::{BLACK, WHITE, colors, render};
use super::game::{GREEN, MAIN, RED, game, link};
use super::nested::{square, write_scene};

#[test]
fn an_effect_is_tried_on_the_nodes_of_all_its_materials() {
    let picture = render(&game(), "--try assets/flat.effect --set level=1 --set green=1");
    let yellow = [255, 255, 0];
    assert_eq!(colors(&picture, [[50, 100], [250, 100], [350, 100]]), [yellow, yellow, WHITE]);
}

#[test]
fn a_hidden_node_shows_for_its_trial_unless_another_of_its_name_does() {
    let folder = game();
    let hidden = square("a", [0, 0]).set("_customMaterial", link('3')).own("_active", false);
    write_scene(&folder, [hidden.clone()]);
    assert_eq!(colors(&render(&folder, &format!("--try {GREEN} --on a")), [[100, 50]]), [[0, 255, 0]]);
    assert_eq!(colors(&render(&folder, &format!("--try {RED}")), [[100, 50]]), [[255, 0, 0]]);
    write_scene(&folder, [hidden, square("a", [60, 0])]);
    let picture = render(&folder, &format!("--try {GREEN} --on a"));
    assert_eq!(colors(&picture, [[100, 50], [160, 50]]), [BLACK, [0, 255, 0]]);
}

#[test]
fn a_blank_prefab_and_an_unseen_trial_say_why() {
    let folder = game();
    folder.write("assets/off.prefab", square("popup", [0, 0]).own("_active", false).file("data"));
    let said = folder.run(&["render", "assets/off.prefab", "-o", "a.png"]).stderr;
    assert!(said.contains("\"popup\" is saved inactive"), "{said}");
    write_scene(&folder, [square("a", [0, 0]).set("_enabled", false)]);
    let said = folder.run(&["render", MAIN, "--try", RED, "--on", "a", "-o", "a.png"]).stderr;
    assert!(said.contains("does not show on \"Canvas/a\""), "{said}");
}
