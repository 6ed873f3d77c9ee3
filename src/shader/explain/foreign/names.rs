//! The names that other tools give a shader, and what stands for each here.

use self::Equivalent::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Equivalent {
    /// A function or constant that only has another name.
    Word(&'static str),
    Type(&'static str),
    /// A call that becomes `function(the same arguments, more)`.
    Call {
        function: &'static str,
        more: &'static str,
    },
    /// The dialect's function for reading a texture.
    TextureRead,
    /// Code to write by hand, since arguments move or the meaning differs a little.
    Code(&'static str),
    /// An expression of the engine's clock.
    Clock(&'static str),
    /// An expression of the screen's size, which only 3.x fills in.
    Screen(&'static str),
    Sprite,
    Uv,
    NodeColor,
    /// What the fragment program gives.
    Output,
    /// The size of the whole picture, or a place in it. On a sprite, the UV does this job.
    Canvas,
    /// The engine has nothing like it, so it takes a property of this type.
    Property(&'static str),
    /// A texture besides the sprite.
    Texture,
    /// What is drawn behind, which a Sprite cannot read.
    Backdrop,
    /// A line that states what a pass's header does here.
    PassState,
    /// What follows the colon of a uniform, to shape its control.
    Hint,
}

/// A name with a component, such as `_Time.y`, wins over the name alone.
#[rustfmt::skip]
const UNITY: &[(&str, Equivalent)] = &[
    ("frac", Word("fract")), ("lerp", Word("mix")), ("atan2", Word("atan")), ("rsqrt", Word("inversesqrt")),
    ("ddx", Word("dFdx")), ("ddy", Word("dFdy")),
    ("saturate", Call { function: "clamp", more: "0.0, 1.0" }),
    ("tex2D", TextureRead),
    ("fmod", Code("x - y * float(int(x / y))")), ("mul", Code("a * b")), ("clip", Code("if (x < 0.0) discard;")),
    ("rcp", Code("1.0 / x")), ("mad", Code("a * b + c")), ("log10", Code("log(x) / log(10.0)")),
    ("sincos", Code("s = sin(x); c = cos(x);")), ("Luminance", Code("dot(rgb, vec3(0.22, 0.707, 0.071))")),
    ("SAMPLE_TEXTURE2D", Code("texture(picture, uv)")), ("tex2Dlod", Code("texture(picture, uv.xy)")),
    ("TRANSFORM_TEX", Code("uv * tiling + offset")),
    ("UnityObjectToClipPos", Code("cc_matViewProj * vec4(a_position, 1.0)")),
    ("TransformObjectToHClip", Code("cc_matViewProj * vec4(a_position, 1.0)")),
    ("UNITY_MATRIX_MVP", Code("cc_matViewProj")), ("UNITY_MATRIX_VP", Code("cc_matViewProj")),
    ("UNITY_PI", Word("3.14159265359")), ("UNITY_TWO_PI", Word("6.28318530718")),
    ("float2", Type("vec2")), ("float3", Type("vec3")), ("float4", Type("vec4")),
    ("half", Type("float")), ("half2", Type("vec2")), ("half3", Type("vec3")), ("half4", Type("vec4")),
    ("fixed", Type("float")), ("fixed2", Type("vec2")), ("fixed3", Type("vec3")), ("fixed4", Type("vec4")),
    ("int2", Type("ivec2")), ("int3", Type("ivec3")), ("int4", Type("ivec4")),
    ("bool2", Type("bvec2")), ("bool3", Type("bvec3")), ("bool4", Type("bvec4")),
    ("float2x2", Code("mat2(column0, column1)")), ("float3x3", Code("mat3(column0, column1, column2)")),
    ("float4x4", Code("mat4(column0, column1, column2, column3)")),
    ("_Time.y", Clock("cc_time.x")), ("_Time", Clock("(cc_time.x * vec4(0.05, 1.0, 2.0, 3.0))")),
    ("_SinTime.w", Clock("sin(cc_time.x)")), ("_SinTime", Clock("sin(cc_time.x * vec4(0.125, 0.25, 0.5, 1.0))")),
    ("_CosTime.w", Clock("cos(cc_time.x)")), ("_CosTime", Clock("cos(cc_time.x * vec4(0.125, 0.25, 0.5, 1.0))")),
    ("unity_DeltaTime.x", Clock("cc_time.y")), ("unity_DeltaTime", Clock("vec2(cc_time.y, 1.0 / cc_time.y).xyxy")),
    ("_ScreenParams.xy", Screen("cc_screenSize.xy")),
    ("_ScreenParams", Screen("vec4(cc_screenSize.xy, 1.0 + cc_screenSize.zw)")),
    ("_MainTex", Sprite), ("_BaseMap", Sprite), ("_RendererColor", NodeColor),
    ("_MainTex_TexelSize", Property("vec4")), ("_MainTex_ST", Property("vec4")),
    ("_GrabTexture", Backdrop), ("_CameraOpaqueTexture", Backdrop),
];

#[rustfmt::skip]
const GODOT: &[(&str, Equivalent)] = &[
    ("TIME", Clock("cc_time.x")), ("TEXTURE", Sprite), ("UV", Uv), ("COLOR", Output), ("MODULATE", NodeColor),
    ("FRAGCOORD", Word("gl_FragCoord")), ("TAU", Word("6.28318530718")), ("VERTEX", Code("a_position.xy")),
    ("SCREEN_UV", Screen("(gl_FragCoord.xy / cc_screenSize.xy)")), ("SCREEN_PIXEL_SIZE", Screen("cc_screenSize.zw")),
    ("TEXTURE_PIXEL_SIZE", Property("vec2")), ("NORMAL_TEXTURE", Texture), ("SCREEN_TEXTURE", Backdrop),
    ("shader_type", PassState), ("render_mode", PassState),
    ("hint_range", Hint), ("hint_color", Hint), ("source_color", Hint), ("hint_default_white", Hint),
    ("hint_default_black", Hint), ("hint_albedo", Hint), ("hint_normal", Hint), ("hint_screen_texture", Backdrop),
    ("repeat_enable", Hint), ("repeat_disable", Hint), ("filter_nearest", Hint), ("filter_linear", Hint),
];

#[rustfmt::skip]
const SHADERTOY: &[(&str, Equivalent)] = &[
    ("iTime", Clock("cc_time.x")), ("iGlobalTime", Clock("cc_time.x")), ("iTimeDelta", Clock("cc_time.y")),
    ("iFrame", Clock("int(cc_time.z)")), ("iFrameRate", Clock("(1.0 / cc_time.y)")),
    ("iResolution", Canvas), ("fragCoord", Canvas), ("fragColor", Output),
    ("iChannel0", Sprite), ("iChannel1", Texture), ("iChannel2", Texture), ("iChannel3", Texture),
    ("iMouse", Property("vec4")), ("iDate", Property("vec4")), ("iChannelResolution", Property("vec4")),
];

#[rustfmt::skip]
const GLSL_VIEWER: &[(&str, Equivalent)] = &[
    ("u_time", Clock("cc_time.x")), ("u_delta", Clock("cc_time.y")), ("u_frame", Clock("int(cc_time.z)")),
    ("u_resolution", Canvas), ("v_texcoord", Uv), ("u_tex0", Sprite), ("u_tex1", Texture),
    ("u_mouse", Property("vec2")), ("u_date", Property("vec4")), ("u_tex0Resolution", Property("vec2")),
    ("u_modelViewProjectionMatrix", Code("cc_matViewProj")), ("u_scene", Backdrop),
];

#[rustfmt::skip]
const CREATOR_1: &[(&str, Equivalent)] = &[
    ("CC_Texture0", Sprite), ("CC_Texture1", Texture), ("v_texCoord", Uv), ("v_fragmentColor", NodeColor),
    ("CC_Time.y", Clock("cc_time.x")), ("CC_Time", Clock("(cc_time.x * vec4(0.1, 1.0, 2.0, 4.0))")),
    ("CC_PMatrix", Code("cc_matViewProj")), ("CC_MVPMatrix", Code("cc_matViewProj")),
];

#[rustfmt::skip]
const CREATOR_2: &[(&str, Equivalent)] = &[
    ("CCTexture", Code("color *= texture(picture, uv);")), ("CCTextureRGB", Code("color.rgb *= texture(picture, uv).rgb;")),
];

const GLSL_SANDBOX: &[(&str, Equivalent)] =
    &[("time", Clock("cc_time.x")), ("resolution", Canvas), ("mouse", Property("vec2"))];

/// Its names are plain words, which an author may as well have chosen.
pub const PLAINLY_NAMING_TOOL: &str = "GLSL Sandbox";
/// Its names are at home in a 2.x effect.
pub const OWN_OLDER_TOOL: &str = "Creator 2.x";

const TOOLS: [(&str, &[(&str, Equivalent)]); 7] = [
    ("Unity", UNITY),
    ("Godot", GODOT),
    ("Shadertoy", SHADERTOY),
    ("glslViewer", GLSL_VIEWER),
    ("Creator 1.x", CREATOR_1),
    (OWN_OLDER_TOOL, CREATOR_2),
    (PLAINLY_NAMING_TOOL, GLSL_SANDBOX),
];

/// The tool that has this name, and what stands for it here.
pub fn look_up(name: &str) -> Option<(&'static str, Equivalent)> {
    TOOLS.iter().find_map(|(tool, names)| Some((*tool, names.iter().find(|(known, _)| *known == name)?.1)))
}
