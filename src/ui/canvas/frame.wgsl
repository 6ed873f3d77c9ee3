// Shows a drawn frame over a checker. Everything here is in window pixels.
//
// A software renderer runs both sides of every branch, so the common cases get pipelines of their own.
// Whether each pixel of the frame is a sharp square, which needs no sampler.
override is_sharp: bool;
// Whether only `color` matters, and all of its channels show.
override is_plain: bool;

struct Look {
    // The picture's top-left corner, and its texels for each pixel.
    place: vec4<f32>,
    checker_a: vec4<f32>,
    checker_b: vec4<f32>,
    // x: checker squares for each pixel. y: 0 for colour, 1 to 4 for one channel. z: 1 if `on_white` holds a second drawing.
    options: vec4<f32>,
}

@group(0) @binding(0) var<uniform> look: Look;
@group(0) @binding(1) var color: texture_2d<f32>;
@group(0) @binding(2) var on_white: texture_2d<f32>;
@group(0) @binding(3) var reader: sampler;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4<f32>(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

fn read(frame: texture_2d<f32>, at: vec2<f32>) -> vec4<f32> {
    let size: vec2<f32> = vec2<f32>(textureDimensions(frame));
    // The frame's rows run upwards.
    let texel: vec2<f32> = vec2<f32>(at.x * look.place.z, size.y - at.y * look.place.w);
    if is_sharp {
        return textureLoad(frame, vec2<i32>(texel), 0);
    }
    return textureSampleLevel(frame, reader, texel / size, 0.0);
}

@fragment
fn shade(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let at: vec2<f32> = position.xy - look.place.xy;
    let drawn: vec4<f32> = read(color, at);
    let square: vec2<i32> = vec2<i32>(at * look.options.x);
    let behind: vec3<f32> = select(look.checker_a.rgb, look.checker_b.rgb, ((square.x + square.y) & 1) == 1);
    if is_plain {
        return vec4<f32>(drawn.rgb + behind * drawn.a, 1.0);
    }
    let transmittance: vec3<f32> = select(drawn.aaa, read(on_white, at).rgb - drawn.rgb, look.options.z > 0.0);
    let channel: f32 = dot(vec4<f32>(drawn.rgb, 1.0 - transmittance.g), vec4<f32>(vec4<f32>(1.0, 2.0, 3.0, 4.0) == look.options.yyyy));
    return vec4<f32>(select(drawn.rgb + behind * transmittance, vec3<f32>(channel), look.options.y > 0.0), 1.0);
}
