//! Cameras that draw into a render texture, which a Sprite shows from the pixel 80, 30 to 120, 70.

use serde_json::json;
use spritefx::nodes::Undrawn;
use spritefx::world::World;

use super::drawing::{BLACK, WHITE, colors, draw};
use super::game::{MAIN, game, link};
use super::nested::{Node, UI_LAYER, frame, node, square, world_of, write_render_texture};
use crate::support::{Folder, effect};

const BLUE: [u8; 3] = [0, 0, 255];
/// Upper left, upper right, lower left and lower right.
const QUARTERS: [[u32; 2]; 4] = [[90, 40], [110, 40], [90, 60], [110, 60]];

/// It clears to blue, and sees 40 units from top to bottom.
fn eye() -> Node {
    let camera = json!({"__type__": "cc.Camera", "_projection": 0, "_visibility": 1, "_orthoHeight": 20});
    node("eye", [500, 0], [0, 0]).with(camera).set("_targetTexture", link('8')).set("_color", json!({"r": 0, "g": 0}))
}

fn upper_half() -> Node {
    square("upper half", [500, 20]).own("_layer", 1)
}

fn seen_by(folder: &Folder, nodes: impl IntoIterator<Item = Node>) -> World {
    write_render_texture(folder, '8');
    let main = json!({"__type__": "cc.Camera", "_projection": 0, "_visibility": UI_LAYER});
    let monitor = square("monitor", [0, 0]).set("_spriteFrame", frame('8'));
    world_of(folder, [node("main", [0, 0], [0, 0]).with(main), monitor].into_iter().chain(nodes))
}

#[test]
fn a_camera_turns_with_its_node_and_ignores_its_scale() {
    let folder = game();
    let turned = eye().own("_lrot", json!({"z": 0.5_f64.sqrt(), "w": 0.5_f64.sqrt()}));
    for eye in [turned.clone(), turned.own("_lscale", json!({"x": -3}))] {
        assert_eq!(colors(&draw(&seen_by(&folder, [eye, upper_half()])), QUARTERS), [BLUE, WHITE, BLUE, WHITE]);
    }
}

#[test]
fn each_camera_keeps_to_its_viewport() {
    let folder = game();
    let left = eye().set("_rect", json!({"width": 0.5}));
    let right = eye().set("_rect", json!({"x": 0.5, "width": 0.5})).set("_visibility", 0);
    for (eyes, expected) in [
        (vec![left.clone()], [WHITE, BLACK, BLUE, BLACK]),
        (vec![left, right], [WHITE, BLUE, BLUE, BLUE]),
        (vec![eye().set("_rect", json!({"y": -0.5}))], [BLACK, BLACK, WHITE, WHITE]),
        (vec![eye().set("_rect", json!({"width": 0}))], [BLACK; 4]),
    ] {
        assert_eq!(colors(&draw(&seen_by(&folder, eyes.into_iter().chain([upper_half()]))), QUARTERS), expected);
    }
}

#[test]
fn a_perspective_or_tilted_camera_is_named_and_its_draw_calls_count() {
    let folder = game();
    for eye in [eye().set("_projection", 1), eye().own("_lrot", json!({"x": 0.6, "w": 0.8}))] {
        let world = seen_by(&folder, [eye, upper_half()]);
        assert_eq!(colors(&draw(&world), QUARTERS), [BLUE; 4]);
        assert_eq!(world.tree.nodes[world.nodes_at("eye")[0]].undrawn, Some(Undrawn::CameraView));
        assert_eq!(world.batches(None).iter().map(|batch| batch.draw_calls).sum::<usize>(), 2);
    }
}

#[test]
fn an_endless_loop_in_a_render_texture_is_reported() {
    let folder = game();
    let code =
        "vec4 shade () { vec4 c = vec4(0.0); for (float i = 0.0; i < 1.0; i += uv.x * 0.0) c.r += uv.y; return c; }";
    folder.write("assets/flat.effect", effect("", code));
    for eye in [eye(), eye().set("_rect", json!({"width": 0.5}))] {
        seen_by(&folder, [eye, upper_half().set("_customMaterial", link('3'))]);
        for subject in [&[MAIN][..], &["builtin:sprite", "--screen", MAIN]] {
            let run = folder.run(&[&["render", "-o", "a.png"], subject].concat());
            assert!(run.status == 1 && run.stderr.contains("error[endless-loop]"), "{}", run.stderr);
        }
    }
}
