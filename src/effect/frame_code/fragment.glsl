// Reads the sprite wherever it lies in its texture. A place runs from 0 to 1 over the lone,
// untrimmed image, from its top-left, as a UV does in the editor.
in highp vec4 v_fxMap;
in highp vec4 v_fxRect;
in highp vec4 v_fxSize;
in mediump vec4 v_fxMode;

// In pixels, the width and height that a place runs over.
highp vec2 fxSize () {
  return v_fxSize.xy;
}

highp vec2 fxTextureUv (highp vec2 place) {
  highp vec2 offset = place * v_fxMap.zw;
  return v_fxMap.xy + (v_fxMode.x > 0.5 ? offset.yx : offset);
}

// Half a texel inside the frame, so that filtering never reaches a neighbour.
highp vec2 fxInside (highp vec2 uv) {
  return clamp(uv, v_fxRect.xy + 0.5 * v_fxSize.zw, v_fxRect.zw - 0.5 * v_fxSize.zw);
}

// 1 in the frame and 0 outside. Its edge is a texel wide, hard, or absent (0, 1 or 2).
float fxCover (highp vec2 uv, float edge) {
  highp vec2 depth = min(uv - v_fxRect.xy, v_fxRect.zw - uv) / v_fxSize.zw;
  highp vec2 cover = edge > 0.5 ? step(0.0, depth) : clamp(depth + 0.5, 0.0, 1.0);
  return edge > 1.5 ? 1.0 : cover.x * cover.y;
}

// The sprite, and clear all round it: for effects that draw past its edge.
vec4 fxReadSprite (sampler2D picture, highp vec2 place) {
  highp vec2 uv = fxTextureUv(place);
  vec4 texel = texture(picture, fxInside(uv));
  return vec4(texel.rgb, texel.a * fxCover(uv, v_fxMode.y));
}

// Repeats (2) or mirrors (3), and otherwise clamps.
highp float fxWrap (highp float place, float mode, highp float pixels) {
  if (mode > 1.5 && mode < 2.5) place = fract(place);
  if (mode > 2.5 && mode < 3.5) place = 1.0 - abs(mod(place, 2.0) - 1.0);
  return clamp(place, 0.5 / pixels, 1.0 - 0.5 / pixels);
}

highp vec2 fxWrappedUv (highp vec2 place) {
  highp float x = fxWrap(place.x, v_fxMode.z, v_fxSize.x);
  return fxTextureUv(vec2(x, fxWrap(place.y, v_fxMode.w, v_fxSize.y)));
}

// A frame that is its whole texture (0) leaves the wrapping to the sampler.
highp vec2 fxImageUv (highp vec2 place) {
  return v_fxMode.z < 0.5 ? fxTextureUv(place) : fxInside(fxWrappedUv(place));
}

float fxImageCover (highp vec2 place) {
  float edge = v_fxMode.z > 3.5 ? max(v_fxMode.y, 1.0) : v_fxMode.y;
  return v_fxMode.z < 0.5 ? 1.0 : fxCover(fxWrappedUv(place), edge);
}

// What the lone image gives: clear in its trimmed margins, and its wrap mode past its edge.
vec4 fxReadImage (sampler2D picture, highp vec2 place) {
  return texture(picture, fxImageUv(place)) * fxImageCover(place);
}
