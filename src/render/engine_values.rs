//! The uniforms that the engine fills: the clock, and the camera.

use kurbo::Affine;

use super::{Camera, Draw, Frame};
use crate::effect::Dialect;
use crate::stage::Flip;

const FRAMES_PER_SECOND: f64 = 60.0;
/// `cc_cameraPos.w`: a bit each for "y goes up" in screen space and in clip space.
const WEBGL_Y_SIGNS: f64 = 3.0;
const METAL_Y_SIGNS: f64 = 1.0;
/// That of a new camera: f/16, 1/125 s, ISO 100.
const STANDARD_EXPOSURE: f64 = 1.0 / 38400.0;
/// Where a 3.x Canvas puts its camera.
const V3_CAMERA_DISTANCE: f64 = 1000.0;
/// Near, then far.
const V3_CLIP_PLANES: [f64; 2] = [0.0, 2000.0];
const V2_CLIP_PLANES: [f64; 2] = [1.0, 4096.0];
/// A 2.x camera stands back until a view of about 60 degrees spans the canvas's height.
const V2_HEIGHT_PER_DISTANCE: f64 = 1.1566;
/// Keeps a very tall canvas in front of the far plane.
const V2_MAX_DISTANCE: f64 = 4000.0;

/// Maps the plane, and apart from it scales and moves z. A camera that faces the plane needs no more than this.
#[derive(Clone, Copy)]
struct Transform {
    plane: Affine,
    z_scale: f64,
    z_shift: f64,
}

impl Transform {
    fn then(self, next: Self) -> Self {
        Self {
            plane: next.plane * self.plane,
            z_scale: self.z_scale * next.z_scale,
            z_shift: self.z_shift * next.z_scale + next.z_shift,
        }
    }

    fn inverse(self) -> Self {
        Self { plane: self.plane.inverse(), z_scale: self.z_scale.recip(), z_shift: -self.z_shift / self.z_scale }
    }

    fn columns(self) -> Vec<f64> {
        let mut columns = columns_of(self.plane);
        (columns[2][2], columns[3][2]) = (self.z_scale, self.z_shift);
        columns.concat()
    }
}

fn columns_of(transform: Affine) -> [[f64; 4]; 4] {
    let [xx, xy, yx, yy, dx, dy] = transform.as_coeffs();
    [[xx, xy, 0.0, 0.0], [yx, yy, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [dx, dy, 0.0, 1.0]]
}

/// The numbers of a uniform that the engine fills. One that it leaves alone has none, and reads zero.
pub fn engine_value(name: &str, frame: &Frame<'_>, draw: &Draw<'_>) -> Vec<f64> {
    let dialect = draw.material.dialect;
    let [width, height] = frame.canvas_px.map(f64::from);
    let Camera { centre: [x, y], height: seen_height, .. } = frame.camera;
    let y_signs = if frame.flip == Flip::Metal { METAL_Y_SIGNS } else { WEBGL_Y_SIGNS };
    let upwards = if frame.starts_at_top() { -1.0 } else { 1.0 };
    let fills = dialect.rules().fills_screen_values;
    let (distance, [near, far]) = if dialect == Dialect::V3 {
        (V3_CAMERA_DISTANCE, V3_CLIP_PLANES)
    } else {
        ((seen_height / V2_HEIGHT_PER_DISTANCE).min(V2_MAX_DISTANCE) + V2_CLIP_PLANES[0], V2_CLIP_PLANES)
    };
    let view = Transform { plane: frame.camera.view_from_world(), z_scale: 1.0, z_shift: -distance };
    let projection = Transform {
        plane: Affine::scale_non_uniform(2.0 / (seen_height * width / height), upwards * 2.0 / seen_height),
        z_scale: 2.0 / (near - far),
        z_shift: (near + far) / (near - far),
    };
    let time = frame.time_secs;
    match name {
        "cc_matView" | "view" => view.columns(),
        "cc_matProj" | "proj" => projection.columns(),
        "cc_matViewProj" | "viewProj" => view.then(projection).columns(),
        "cc_matViewInv" => view.inverse().columns(),
        "cc_matProjInv" => projection.inverse().columns(),
        "cc_matViewProjInv" => view.then(projection).inverse().columns(),
        "cc_matWorld" | "model" => columns_of(draw.world_from_local).concat(),
        "cc_matWorldIT" => {
            let inverse = columns_of(draw.world_from_local.inverse());
            (0..4).flat_map(|row| inverse.map(|column| column[row])).collect()
        }
        "cc_time" => {
            vec![time, FRAMES_PER_SECOND.recip(), (time * FRAMES_PER_SECOND).floor(), if fills { time } else { 0.0 }]
        }
        "cc_cameraPos" => vec![x, y, distance, if fills { y_signs } else { 0.0 }],
        "cc_screenSize" | "cc_nativeSize" if fills => vec![width, height, width.recip(), height.recip()],
        "cc_screenScale" if fills => vec![1.0; 4],
        "cc_exposure" => vec![STANDARD_EXPOSURE, STANDARD_EXPOSURE.recip(), 1.0, STANDARD_EXPOSURE.recip()],
        "cc_mainLitDir" | "cc_surfaceTransform" => vec![0.0, 0.0, 1.0, 0.0],
        "cc_nearFar" => vec![near, far, -1.0],
        "cc_viewPort" => vec![0.0, 0.0, width, height],
        _ => Vec::new(),
    }
}
