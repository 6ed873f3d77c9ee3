//! What components and materials do in a game. Each expected value was seen in engines 3.8.5 and 2.4.15.

use serde_json::{Value as Json, json};
use spritefx::effect::Dialect::{self, V2, V3};

use super::game::Game;

/// With all three passes, unless the preset turns `FIRST` off.
fn awkward(dialect: Dialect, mut preset: Json) -> Game {
    preset["effect"] = "awkward.effect".into();
    if preset["defines"]["FIRST"].is_null() {
        preset["defines"]["FIRST"] = true.into();
    }
    Game::new(dialect, preset)
}

/// In both engines, `level` is one second ahead of the game's time. `expected` has it by frame and Sprite, with a null
/// where the Sprite's own material is drawn.
fn assert_levels(scenario: &str, expected: Json) {
    for dialect in [V3, V2] {
        let frames =
            awkward(dialect, json!({"drivers": {"level": {"kind": "clock", "offset": 1}}})).with_component(scenario);
        let levels = |frame: &Json| {
            frame.as_array().unwrap().iter().map(|sprite| sprite[0]["values"]["level"][0].clone()).collect::<Json>()
        };
        assert_eq!(
            frames.as_array().unwrap().iter().map(levels).collect::<Json>(),
            expected,
            "{scenario} in {dialect}"
        );
    }
}

/// By pass.
fn values_of(passes: &Json, name: &str) -> Json {
    passes.as_array().unwrap().iter().map(|pass| pass["values"][name].clone()).collect()
}

#[test]
#[ignore = "needs Node.js"]
fn removing_the_component_gives_the_sprite_its_own_material_back() {
    assert_levels("remove", json!([[1.25], [null]]));
}

#[test]
#[ignore = "needs Node.js"]
fn drivers_go_on_after_a_script_reads_the_sprites_material() {
    assert_levels("readMaterial", json!([[1.25], [1.5]]));
}

#[test]
#[ignore = "needs Node.js"]
fn a_new_node_is_driven_from_its_first_frame() {
    assert_levels("spawnInUpdate", json!([[1], [1.25]]));
    assert_levels("spawnInPause", json!([[1]]));
}

#[test]
#[ignore = "needs Node.js"]
fn disabling_the_component_pauses_it() {
    assert_levels("disable", json!([[1.25], [1.25], [1.5]]));
}

#[test]
#[ignore = "needs Node.js"]
fn a_later_material_is_driven_only_if_it_has_the_effect() {
    assert_levels("assign", json!([[1.25], [null], [1.75]]));
}

#[test]
#[ignore = "needs Node.js"]
fn sprites_that_share_a_material_play_apart() {
    assert_levels("share", json!([[1.25], [1.5, 1.25], [1.75, 1.5, null]]));
}

#[test]
#[ignore = "needs Node.js"]
fn a_copy_of_the_node_outlives_the_original() {
    assert_levels("instantiate", json!([[1.25], [1.25], [null]]));
}

#[test]
#[ignore = "needs Node.js"]
fn macros_reach_a_sprite_that_has_been_drawn_already() {
    for dialect in [V3, V2] {
        let frames = Game::new(dialect, json!({"effect": "macro.effect", "defines": {"BRIGHT": true}}))
            .with_component("addLater");
        assert_eq!(frames[1][0][0]["defines"]["BRIGHT"], true, "{dialect}");
    }
}

#[test]
#[ignore = "needs Node.js"]
fn values_reach_their_pass_after_one_that_is_switched_off() {
    let passes = json!([{}, {"properties": {"level": 0.5}}, {"properties": {"level": 0.75}}]);
    // 3.x drops the first pass, and the last takes its values from the second. 2.4 knows neither key.
    for (dialect, expected) in [(V3, json!([[0.5], [0.5]])), (V2, json!([[0.125], [0.5], [0.75]]))] {
        let game =
            awkward(dialect, json!({"defines": {"FIRST": false}, "properties": {"level": 0.125}, "passes": passes}));
        assert_eq!(values_of(&game.with_component("draw")[0][0], "level"), expected, "{dialect}");
        assert_eq!(values_of(&game.with_material(), "level"), expected, "{dialect}");
    }
}

#[test]
#[ignore = "needs Node.js"]
fn a_pass_takes_macros_from_the_one_that_its_property_index_names() {
    let game = awkward(V3, json!({"passes": [{}, {"defines": {"BRIGHT": true}}, {"defines": {"BRIGHT": false}}]}));
    assert_eq!(game.with_component("draw")[0][0][2]["defines"]["BRIGHT"], true);
    assert_eq!(game.with_material()[2]["defines"]["BRIGHT"], true);
}

#[test]
#[ignore = "needs Node.js"]
fn states_written_as_words_reach_the_engine_as_numbers() {
    let states = json!({"blendState": {"targets": [{"blendDst": "one", "blendColorMask": "rg"}]}});
    let game = awkward(V3, json!({"passes": [{}, {"states": states}]}));
    for passes in [game.with_component("draw")[0][0].take(), game.with_material()] {
        assert_eq!(passes[1]["states"]["blendState"]["targets"][0], json!({"blendDst": 1, "blendColorMask": 3}));
    }
}

#[test]
#[ignore = "needs Node.js"]
fn a_bool_never_makes_the_engine_throw() {
    let preset = json!({"properties": {"isLit": true, "isHidden": true, "level": true}});
    let game = awkward(V3, preset.clone());
    assert_eq!(game.with_component("draw")[0][0][1]["values"], json!({"level": [1], "isLit": [1]}));
    assert_eq!(game.with_material()[1]["values"], json!({"level": [1]}));
    assert!(game.export("tuned.mtl").contains("cannot hold \"isLit\""));
    assert!(game.export("Tuned.ts").contains("\"isLit\" reads 0 where the game falls back to WebGL 1"));
    assert_eq!(awkward(V2, preset).with_material()[1]["values"]["isLit"], json!([1]));
}

#[test]
#[ignore = "needs Node.js"]
fn a_2_4_material_holds_a_whole_matrix_and_leaves_an_array_to_the_component() {
    let (turn, lamps): (Vec<u8>, Vec<u8>) = ((1..=16).collect(), (1..=8).collect());
    let game = awkward(V2, json!({"properties": {"turn": turn, "lamps": lamps}}));
    assert_eq!(game.with_material()[1]["values"], json!({"turn": turn}));
    assert!(game.export("tuned.mtl").contains("cannot hold \"lamps\""));
    assert_eq!(game.with_component("draw")[0][0][1]["values"]["lamps"], json!(lamps));
}

#[test]
#[ignore = "needs Node.js"]
fn an_array_of_samplers_is_set_as_a_list_in_3_x_and_left_out_in_2_4() {
    let preset = json!({"properties": {"maps[0]": "builtin:noise", "maps[2]": "builtin:rainbow-ramp"}});
    let mut game = awkward(V3, preset.clone());
    game.request["fields"] = json!({"maps0Texture": "first", "maps2Texture": "third"});
    assert_eq!(game.with_component("draw")[0][0][1]["values"]["maps"], json!(["first", null, "third"]));
    let maps = &game.with_material()[1]["values"]["maps"];
    assert!(maps[0].is_string() && maps[1].is_null() && maps[2].is_string() && maps[0] != maps[2], "{maps}");

    let game = awkward(V2, preset);
    assert_eq!(game.with_material()[1]["values"], json!({}));
    assert_eq!(game.with_component("draw")[0][0][1]["values"]["maps"], Json::Null);
    assert!(game.export("tuned.mtl").contains("cannot hold \"maps[2]\""));
    assert!(game.export("Tuned.ts").contains("\"maps[2]\" is left out"));
}
