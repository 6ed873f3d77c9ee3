//! Draw calls, as the engine batches.

use serde_json::{Value, json};
use spritefx::document::load_world;
use spritefx::nodes::Undrawn;
use spritefx::source::Workspace;
use spritefx::world::{Batch, Cause};

use super::game::{GREEN, MAIN, crowd, game, link, material};
use super::nested::{frame, node, square, world_of, write_picture};

/// The number of nodes, the draw calls and the cause.
fn summary(batches: Vec<Batch>) -> Vec<(usize, usize, Cause)> {
    batches.into_iter().map(|batch| (batch.nodes.len(), batch.draw_calls, batch.cause)).collect()
}

#[test]
fn each_batch_names_what_broke_the_one_before() {
    let (folder, plain) = (game(), square("plain", [0, 0]));
    let label = node("words", [0, 0], [9, 9]).with(json!({"__type__": "cc.Label"}));
    let world = world_of(
        &folder,
        [
            plain.clone(),
            plain.clone().set("_customMaterial", link('4')).set("_color", json!({"a": 0})),
            plain.clone(),
            plain.clone().set("_customMaterial", link('3')),
            plain.clone(),
            label.clone(),
            label,
            node("mask", [0, 0], [9, 9]).with(json!({"__type__": "cc.Mask"})).over([plain.clone()]),
            plain.clone(),
            plain.clone().own("_layer", 1),
            plain.clone().set("_dstBlendFactor", 1),
            node("boss", [0, 0], [9, 9]).with(json!({"__type__": "sp.Skeleton"})),
            plain,
        ],
    );
    let expected = [
        (2, 1, Cause::First),
        (1, 1, Cause::Material(Some("red.mtl".into()))),
        (1, 1, Cause::Material(None)),
        (1, 1, Cause::LabelTexture),
        (1, 1, Cause::LabelTexture),
        (1, 2, Cause::Mask),
        (1, 1, Cause::InsideMask),
        (1, 1, Cause::AfterMask),
        (1, 1, Cause::Layer),
        (1, 1, Cause::Blend),
        (1, 1, Cause::Undrawn(Undrawn::Spine)),
        (1, 1, Cause::AfterUndrawn(Undrawn::Spine)),
    ];
    assert_eq!(summary(world.batches(None)), expected);
}

#[test]
fn the_dynamic_atlas_joins_small_pictures() {
    let folder = game();
    write_picture(&folder, "assets/small.png", 512, [255; 4], '8');
    write_picture(&folder, "assets/large.png", 513, [255; 4], '9');
    let world =
        world_of(&folder, ['2', '8', '9', '2'].map(|digit| square("", [0, 0]).set("_spriteFrame", frame(digit))));
    let expected = [(2, 1, Cause::First), (1, 1, Cause::Texture("large.png".into())), (1, 1, Cause::AtlasPage(1))];
    assert_eq!(summary(world.batches(None)), expected);
    assert_eq!(world.batches_without_atlas(None).len(), 4);
}

#[test]
fn a_full_vertex_buffer_ends_a_batch() {
    let world = world_of(&game(), vec![square("", [0, 0]); 1030]);
    assert_eq!(summary(world.batches(None)), [(1024, 1, Cause::First), (6, 1, Cause::BufferFull)]);
}

#[test]
fn only_creator_2_joins_two_materials_with_the_same_values() {
    let folder = game();
    folder.write(GREEN, material(1.0, 0.0));
    let twins = ['3', '4'].map(|digit| square("", [0, 0]).set("_customMaterial", link(digit)));
    assert_eq!(world_of(&folder, twins.clone()).batches(None).len(), 2);
    let path = folder.write("assets/old.fire", node("", [0, 0], [0, 0]).over(twins).file("scene"));
    assert_eq!(load_world(&path, None, &Workspace::default().files()).unwrap().batches(None).len(), 1);
}

#[test]
fn inspect_counts_them_with_and_without_a_trial() {
    let folder = game();
    let inspect = |options: &[&str]| -> Value {
        serde_json::from_str(&folder.run(&[&["inspect", MAIN], options].concat()).stdout).unwrap()
    };
    let found = inspect(&[]);
    assert_eq!(found["withDynamicAtlas"]["drawCalls"], 4);
    let second = json!({"first": "Canvas/tree", "nodes": 1, "drawCalls": 1, "cause": "material green.mtl"});
    assert_eq!(found["withoutDynamicAtlas"]["batches"][1], second);
    assert_eq!(found["materials"][1]["nodes"], json!(["Canvas/hero", "Canvas/twin"]));
    assert_eq!(found["notDrawn"], json!([{"node": "Canvas/boss", "what": "Spine"}]));
    assert_eq!(inspect(&["--try", "builtin:grey", "--on", "twin"])["withDynamicAtlas"]["drawCalls"], 5);
}

#[test]
fn nodes_out_of_sight_still_cost_their_draw_calls() {
    let folder = game();
    crowd(&folder, 20);
    let world = load_world(&folder.path(MAIN), None, &Workspace::default().files()).unwrap();
    assert_eq!(world.batches(None).len(), 7);
}
