//! What is made of the fields that a scene or prefab saves.

use serde_json::{Value, json};
use spritefx::nodes::{NodesProblem, Tree, Undrawn};
use spritefx::project::Generation;
use spritefx::source::{Diagnostic, Workspace};

use super::drawing::{BLACK, WHITE, colors, draw};
use super::game::{MAIN, game, link};
use super::nested::{frame, node, square, world_of};
use crate::support::Folder;

const SCRIPT: &str = "280c3rsZJJKnZ9RqbALVwtK";

#[test]
fn a_scripts_fields_do_not_decide_a_prefabs_engine() {
    let folder = Folder::new();
    let root = json!({"__type__": "cc.Node", "_components": [{"__id__": 2}]});
    let script = json!({"__type__": SCRIPT, "_layer": 0, "_lpos": 0, "instance": null});
    let path = folder.write("a.prefab", json!([{"data": {"__id__": 1}}, root, script]).to_string());
    assert_eq!(Tree::read(&path, &Workspace::default().files()).unwrap().generation, Generation::Two);
}

/// 200 instances of a prefab with this component, each of which overrides one field of it.
fn overridden(mut component: Value, field: &str) -> Result<Tree, Diagnostic> {
    let folder = game();
    component["__prefab"] = json!({"fileId": "own"});
    folder.write("assets/coin.prefab", node("coin", [0, 0], [0, 0]).with(component).file("data"));
    let change = json!({"targetInfo": {"localID": ["own"]}, "propertyPath": [field], "value": false});
    let info = json!({"asset": link('6'), "instance": {"propertyOverrides": [change]}});
    let instances = vec![node("", [0, 0], [0, 0]).own("_prefab", info); 200];
    let path = folder.write(MAIN, node("", [0, 0], [0, 0]).over(instances).file("scene"));
    Tree::read(&path, &Workspace::default().files())
}

#[test]
fn an_override_copies_only_what_is_read_and_that_counts_against_the_limit() {
    let megabyte = "x".repeat(1 << 20);
    for (field, undrawn) in [("speed", Some(Undrawn::Script)), ("_enabled", None)] {
        let tree = overridden(json!({"__type__": SCRIPT, "data": megabyte}), field).unwrap();
        assert_eq!((tree.nodes.len(), tree.nodes[199].undrawn), (200, undrawn));
    }
    assert!(overridden(json!({"__type__": "cc.PolygonCollider2D", "_points": [megabyte]}), "_enabled").is_ok());
    let fault = overridden(json!({"__type__": "cc.Label", "_string": megabyte}), "_isBold").unwrap_err();
    assert!(matches!(fault.problem(), Some(NodesProblem::TooLarge { .. })));
}

#[test]
fn components_that_would_change_the_picture_are_named() {
    let folder = game();
    for (component, expected) in [
        (json!({"__type__": "cc.UISkew", "_skew": {"x": 30}}), Some(Undrawn::Skew)),
        (json!({"__type__": "cc.UISkew"}), None),
        (json!({"__type__": "cc.Sorting2D"}), Some(Undrawn::Sorting)),
        (json!({"__type__": "cc.PostProcess"}), Some(Undrawn::PostProcess)),
        (json!({"__type__": "cc.NewRenderer", "_customMaterial": null}), Some(Undrawn::ScriptedRenderer)),
        (json!({"__type__": "cc.Button"}), None),
    ] {
        let world = world_of(&folder, [square("a", [0, 0]).with(component)]);
        assert_eq!((world.tree.nodes[1].undrawn, colors(&draw(&world), [[100, 50]])), (expected, [WHITE]));
    }
}

#[test]
fn an_older_mask_clips_by_its_own_frame() {
    let mask =
        node("mask", [0, 0], [20, 20]).with(json!({"__type__": "cc.Mask", "_type": 3, "_spriteFrame": frame('2')}));
    let world = world_of(&game(), [mask.over([square("inside", [0, 0])])]);
    assert_eq!(colors(&draw(&world), [[100, 50], [115, 50]]), [WHITE, BLACK]);
}
