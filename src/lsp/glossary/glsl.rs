//! GLSL's own functions, variables and keywords.

use crate::glsl::words;
use crate::words::{Text, text, tr};

/// Those that need no description.
#[rustfmt::skip]
pub const PLAIN_KEYWORDS: &[&str] = &[
    "void", "float", "int", "bool", "ivec2", "ivec3", "ivec4", "bvec2", "bvec3", "bvec4", "const", "struct", "if", "else",
    "return", "break", "continue", "true", "false", "layout",
];

/// Creator turns these into their forms for WebGL 1.
const TRANSLATED: [&str; 4] = ["texture", "textureProj", "textureLod", "textureProjLod"];

/// The forms of one name or of a few, and what they do.
type Row = (&'static [&'static str], fn() -> Text);

#[rustfmt::skip]
const ROWS: &[Row] = &[
    (&["genType radians(genType degrees)"], || text!(glossary_glsl_radians)),
    (&["genType degrees(genType radians)"], || text!(glossary_glsl_degrees)),
    (&["genType sin(genType angle)", "genType cos(genType angle)", "genType tan(genType angle)"], || text!(glossary_glsl_trigonometry)),
    (&["genType asin(genType x)", "genType acos(genType x)"], || text!(glossary_glsl_arc)),
    (&["genType atan(genType y, genType x)", "genType atan(genType slope)"], || text!(glossary_glsl_atan)),
    (&["genType sinh(genType x)", "genType cosh(genType x)", "genType tanh(genType x)", "genType asinh(genType x)", "genType acosh(genType x)", "genType atanh(genType x)"], || text!(glossary_glsl_hyperbolic)),
    (&["genType pow(genType base, genType exponent)"], || text!(glossary_glsl_pow)),
    (&["genType exp(genType x)", "genType exp2(genType x)"], || text!(glossary_glsl_exp)),
    (&["genType log(genType x)", "genType log2(genType x)"], || text!(glossary_glsl_log)),
    (&["genType sqrt(genType x)"], || text!(glossary_glsl_sqrt)),
    (&["genType inversesqrt(genType x)"], || text!(glossary_glsl_inversesqrt)),
    (&["genType abs(genType x)"], || text!(glossary_glsl_abs)),
    (&["genType sign(genType x)"], || text!(glossary_glsl_sign)),
    (&["genType floor(genType x)"], || text!(glossary_glsl_floor)),
    (&["genType ceil(genType x)"], || text!(glossary_glsl_ceil)),
    (&["genType trunc(genType x)"], || text!(glossary_glsl_trunc)),
    (&["genType round(genType x)", "genType roundEven(genType x)"], || text!(glossary_glsl_round)),
    (&["genType fract(genType x)"], || text!(glossary_glsl_fract)),
    (&["genType mod(genType x, genType period)", "genType mod(genType x, float period)"], || text!(glossary_glsl_mod)),
    (&["genType modf(genType x, out genType whole)"], || text!(glossary_glsl_modf)),
    (&["genType min(genType a, genType b)", "genType min(genType a, float b)"], || text!(glossary_glsl_min)),
    (&["genType max(genType a, genType b)", "genType max(genType a, float b)"], || text!(glossary_glsl_max)),
    (&["genType clamp(genType x, genType least, genType most)", "genType clamp(genType x, float least, float most)"], || text!(glossary_glsl_clamp)),
    (&["genType mix(genType from, genType to, float share)", "genType mix(genType from, genType to, genType share)"], || text!(glossary_glsl_mix)),
    (&["genType step(float edge, genType x)", "genType step(genType edge, genType x)"], || text!(glossary_glsl_step)),
    (&["genType smoothstep(float low, float high, genType x)", "genType smoothstep(genType low, genType high, genType x)"], || text!(glossary_glsl_smoothstep)),
    (&["genBType isnan(genType x)", "genBType isinf(genType x)"], || text!(glossary_glsl_float_class)),
    (&["genIType floatBitsToInt(genType x)", "genUType floatBitsToUint(genType x)", "genType intBitsToFloat(genIType bits)", "genType uintBitsToFloat(genUType bits)"], || text!(glossary_glsl_bits)),
    (&["uint packSnorm2x16(vec2 pair)", "uint packUnorm2x16(vec2 pair)", "uint packHalf2x16(vec2 pair)"], || text!(glossary_glsl_pack)),
    (&["vec2 unpackSnorm2x16(uint bits)", "vec2 unpackUnorm2x16(uint bits)", "vec2 unpackHalf2x16(uint bits)"], || text!(glossary_glsl_unpack)),
    (&["float length(genType vector)"], || text!(glossary_glsl_length)),
    (&["float distance(genType a, genType b)"], || text!(glossary_glsl_distance)),
    (&["float dot(genType a, genType b)"], || text!(glossary_glsl_dot)),
    (&["vec3 cross(vec3 a, vec3 b)"], || text!(glossary_glsl_cross)),
    (&["genType normalize(genType vector)"], || text!(glossary_glsl_normalize)),
    (&["genType faceforward(genType normal, genType ray, genType reference)"], || text!(glossary_glsl_faceforward)),
    (&["genType reflect(genType ray, genType normal)"], || text!(glossary_glsl_reflect)),
    (&["genType refract(genType ray, genType normal, float ratio)"], || text!(glossary_glsl_refract)),
    (&["mat matrixCompMult(mat a, mat b)"], || text!(glossary_glsl_matrix_product)),
    (&["mat outerProduct(vec column, vec row)"], || text!(glossary_glsl_outer_product)),
    (&["mat transpose(mat matrix)"], || text!(glossary_glsl_transpose)),
    (&["float determinant(mat matrix)"], || text!(glossary_glsl_determinant)),
    (&["mat inverse(mat matrix)"], || text!(glossary_glsl_inverse)),
    (&["bvec lessThan(vec a, vec b)", "bvec lessThanEqual(vec a, vec b)", "bvec greaterThan(vec a, vec b)", "bvec greaterThanEqual(vec a, vec b)", "bvec equal(vec a, vec b)", "bvec notEqual(vec a, vec b)"], || text!(glossary_glsl_compare)),
    (&["bool any(bvec tests)"], || text!(glossary_glsl_any)),
    (&["bool all(bvec tests)"], || text!(glossary_glsl_all)),
    (&["bvec not(bvec tests)"], || text!(glossary_glsl_not)),
    (&["vec4 texture(sampler2D picture, vec2 uv)", "vec4 texture(sampler2D picture, vec2 uv, float bias)", "vec4 texture(samplerCube picture, vec3 direction)"], || text!(glossary_glsl_texture)),
    (&["vec4 texture2D(sampler2D picture, vec2 uv)", "vec4 textureCube(samplerCube picture, vec3 direction)"], || text!(glossary_glsl_texture_old)),
    (&["vec4 textureProj(sampler2D picture, vec3 place)", "vec4 textureProjLod(sampler2D picture, vec3 place, float level)", "vec4 textureProjGrad(sampler2D picture, vec3 place, vec2 across, vec2 up)"], || text!(glossary_glsl_texture_proj)),
    (&["vec4 textureLod(sampler2D picture, vec2 uv, float level)"], || text!(glossary_glsl_texture_lod)),
    (&["vec4 textureGrad(sampler2D picture, vec2 uv, vec2 across, vec2 up)"], || text!(glossary_glsl_texture_grad)),
    (&["vec4 textureOffset(sampler2D picture, vec2 uv, ivec2 offset)", "vec4 textureLodOffset(sampler2D picture, vec2 uv, float level, ivec2 offset)", "vec4 textureGradOffset(sampler2D picture, vec2 uv, vec2 across, vec2 up, ivec2 offset)", "vec4 textureProjOffset(sampler2D picture, vec3 place, ivec2 offset)", "vec4 textureProjLodOffset(sampler2D picture, vec3 place, float level, ivec2 offset)", "vec4 textureProjGradOffset(sampler2D picture, vec3 place, vec2 across, vec2 up, ivec2 offset)"], || text!(glossary_glsl_texture_offset)),
    (&["vec4 texelFetch(sampler2D picture, ivec2 texel, int level)", "vec4 texelFetchOffset(sampler2D picture, ivec2 texel, int level, ivec2 offset)"], || text!(glossary_glsl_texel_fetch)),
    (&["ivec2 textureSize(sampler2D picture, int level)"], || text!(glossary_glsl_texture_size)),
    (&["genType dFdx(genType x)", "genType dFdy(genType x)"], || text!(glossary_glsl_derivative)),
    (&["genType fwidth(genType x)"], || text!(glossary_glsl_fwidth)),
    (&["vec4 gl_FragCoord"], || text!(glossary_glsl_frag_coord)),
    (&["vec4 gl_FragColor"], || text!(glossary_glsl_frag_color)),
    (&["bool gl_FrontFacing"], || text!(glossary_glsl_front_facing)),
    (&["vec4 gl_Position"], || text!(glossary_glsl_position)),
    (&["vec2 vec2(float x, float y)", "vec3 vec3(float x, float y, float z)", "vec4 vec4(float x, float y, float z, float w)"], || text!(glossary_glsl_vector)),
    (&["mat2 mat2(vec2 first, vec2 second)", "mat3 mat3(vec3 first, vec3 second, vec3 third)", "mat4 mat4(vec4 first, vec4 second, vec4 third, vec4 fourth)"], || text!(glossary_glsl_matrix)),
    (&["uniform"], || text!(glossary_glsl_uniform)),
    (&["in"], || text!(glossary_glsl_in)),
    (&["out", "inout"], || text!(glossary_glsl_out)),
    (&["precision", "highp", "mediump", "lowp"], || text!(glossary_glsl_precision)),
    (&["discard"], || text!(glossary_glsl_discard)),
    (&["for"], || text!(glossary_glsl_for)),
    (&["sampler2D", "samplerCube"], || text!(glossary_glsl_sampler)),
];

pub struct Known {
    pub name: &'static str,
    /// Never empty.
    pub forms: Vec<&'static str>,
    /// In Markdown.
    pub about: String,
}

pub fn all() -> impl Iterator<Item = Known> {
    ROWS.iter()
        .flat_map(|(forms, about)| forms.chunk_by(|a, b| name_in(a) == name_in(b)).map(|forms| known(forms, about())))
}

pub fn find(name: &str) -> Option<Known> {
    all().find(|known| known.name == name)
}

fn name_in(form: &str) -> &str {
    form.split('(').next().and_then(|head| head.rsplit(' ').next()).unwrap_or(form)
}

fn known(forms: &'static [&'static str], about: Text) -> Known {
    let name = name_in(forms[0]);
    let mut paragraphs = vec![about.plain()];
    if words::ES300_FUNCTIONS.contains(&name) && !TRANSLATED.contains(&name) && !words::DERIVATIVES.contains(&name) {
        paragraphs.push(tr!(glossary_only_webgl2));
    }
    if forms[0].contains("genType") {
        paragraphs.push(tr!(glossary_gen_type));
    }
    Known { name, forms: forms.to_vec(), about: paragraphs.join("\n\n") }
}
