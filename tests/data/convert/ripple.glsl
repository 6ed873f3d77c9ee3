// Ripples over the picture. 水波
#define TAU 6.28318f

vec4 look(sampler2D channel, vec2 uv) {
    return texture(channel, uv);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = fragCoord / iResolution.xy;
    float ring = tanh(sin(length(fragCoord - iMouse.xy) * 0.05 * TAU - iTime));
    fragColor = look(iChannel0, uv + 0.01 * round(ring)) + 0.1 * textureLod(iChannel1, uv, 0.0);
}
