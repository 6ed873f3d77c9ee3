// egui's triangles: a colour times the font's texture, both with premultiplied alpha.
@group(0) @binding(0) var font: texture_2d<f32>;
@group(0) @binding(1) var reader: sampler;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) color: vec4<f32>,
}

// `share` runs from 0 to 1, across the window and down it.
@vertex
fn place(@location(0) share: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) color: vec4<f32>) -> Corner {
    return Corner(vec4<f32>(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y, 0.0, 1.0), uv, color);
}

@fragment
fn shade(corner: Corner) -> @location(0) vec4<f32> {
    return corner.color * textureSampleLevel(font, reader, corner.uv, 0.0);
}
