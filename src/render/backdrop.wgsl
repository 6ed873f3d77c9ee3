// The backdrop, pixel for pixel. `placement` is the canvas pixel that its top-left texel lands on, then -1 if the
// canvas's rows run upwards, and else 1.
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var<uniform> placement: vec4<i32>;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4<f32>(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn shade(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let texel: vec2<i32> = vec2<i32>(i32(position.x) - placement.x, (i32(position.y) - placement.y) * placement.z);
    if any(texel < vec2<i32>(0)) || any(texel >= vec2<i32>(textureDimensions(picture))) {
        discard;
    }
    return textureLoad(picture, texel, 0);
}
