// One colour, with no texture and no blending.
override red: f32;
override green: f32;
override blue: f32;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4<f32>(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn shade() -> @location(0) vec4<f32> {
    return vec4<f32>(red, green, blue, 1.0);
}
