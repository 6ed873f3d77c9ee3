// Tells the effect where its sprite lies in the texture. The SpriteFx script fills the
// attributes, or else the uniforms. With neither, the whole texture is the frame.
in highp vec3 a_fxPlace;
in highp vec3 a_fxRectMin;
in highp vec3 a_fxRectMax;
in highp vec3 a_fxSize;
in highp vec3 a_fxValues;

uniform FxFrame {
  highp vec4 fxRect;
  highp vec4 fxScale;
  highp vec4 fxOrigin;
  highp vec4 fxAcross;
  highp vec4 fxDown;
  highp vec4 fxGrowPixels;
  highp vec4 fxGrowUnits;
  highp vec4 fxAxisX;
  highp vec4 fxAxisY;
  highp vec4 fxNotes;
};

out highp vec4 v_fxMap;
out highp vec4 v_fxRect;
out highp vec4 v_fxSize;
out mediump vec4 v_fxMode;

// After fxReadFrame, these stand for a_position and for the UV of the lone, untrimmed image.
highp vec3 fxPosition;
highp vec2 fxPlace;

// An absent attribute may read as the position, so flags are stored below any real z.
bool fxIsGiven (highp float flags) {
  return flags <= -1000000.0;
}

vec4 fxModeOf (highp float flags) {
  return mod(floor((-flags - 999999.5) / vec4(1.0, 10.0, 100.0, 1000.0)), 10.0);
}

highp vec2 fxTurned (highp vec2 pair) {
  return v_fxMode.x > 0.5 ? pair.yx : pair;
}

// Pushes a vertex on the frame's edge outwards, and gives its new UV.
highp vec2 fxGrow (highp vec2 uv) {
  highp vec2 near = 0.25 * abs(fxTurned(fxScale.zw));
  vec2 side = step(fxRect.zw - near, uv) - step(uv, fxRect.xy + near);
  side = fxTurned(side) * sign(fxScale.zw);
  vec2 before = min(side, 0.0);
  vec2 after = max(side, 0.0);
  highp vec2 units = before * fxGrowUnits.xy + after * fxGrowUnits.zw;
  fxPosition += fxAxisX.xyz * units.x + fxAxisY.xyz * units.y;
  return uv + fxTurned((before * fxGrowPixels.xy + after * fxGrowPixels.zw) * fxScale.zw);
}

void fxReadFrame (highp vec3 position, highp vec2 uv) {
  // With no script, nothing tells the image's size.
  highp vec2 size = fxScale.x > 0.0 ? fxScale.xy : vec2(256.0);
  highp vec2 span = vec2(1.0);
  fxPosition = position;
  fxPlace = uv;
  v_fxMode = vec4(0.0);
  v_fxRect = vec4(0.0, 0.0, 1.0, 1.0);
  if (fxIsGiven(a_fxPlace.z)) {
    v_fxMode = fxModeOf(a_fxPlace.z);
    v_fxRect = vec4(a_fxRectMin.xy, a_fxRectMax.xy);
    size = a_fxSize.xy;
    span = size * vec2(a_fxRectMin.z, a_fxRectMax.z);
    fxPlace = a_fxPlace.xy;
  } else if (fxIsGiven(fxOrigin.z)) {
    v_fxMode = fxModeOf(fxOrigin.z);
    v_fxRect = fxRect;
    span = size * fxScale.zw;
    uv = fxGrow(uv);
    highp vec4 point = vec4(fxPosition, 1.0);
    highp vec2 inNode = vec2(dot(fxAcross, point), dot(fxDown, point));
    fxPlace = v_fxMode.z > 3.5 ? inNode : fxTurned(uv - fxOrigin.xy) / span;
  }
  v_fxMap = vec4(uv - fxTurned(fxPlace * span), span);
  v_fxSize = vec4(size, abs(fxTurned(span / size)));
}

// The members of the PerSprite block, in order: this sprite's own, or else the material's.
highp vec4 fxSpriteValues (highp vec4 material) {
  highp vec4 own = vec4(a_fxValues, a_fxSize.z);
  vec4 isSet = step(-1.0e20, own);
  return fxIsGiven(a_fxPlace.z) ? own * isSet + material * (1.0 - isSet) : material;
}
