//! The types of GLSL ES's own variables, and of what its functions return.

use crate::glsl::{Base, Length, Scalar, Type, ValueType, words};

pub fn variable(name: &str) -> Option<Type> {
    let vec4 = Type::vector(Scalar::Float, 4);
    Some(match name {
        "gl_Position" | "gl_FragCoord" | "gl_FragColor" => vec4,
        "gl_FragData" => Type { length: Some(Length::Unknown), ..vec4 },
        "gl_PointCoord" => Type::vector(Scalar::Float, 2),
        "gl_PointSize" | "gl_FragDepth" | "gl_FragDepthEXT" => Type::FLOAT,
        "gl_FrontFacing" => Type::BOOL,
        "gl_DepthRange" => Base::DepthRange.into(),
        "gl_VertexID" | "gl_InstanceID" | "__VERSION__" | "__LINE__" | "__FILE__" => Type::INT,
        _ if name.starts_with("gl_Max") || name.starts_with("gl_Min") => Type::INT,
        _ => return None,
    })
}

pub fn function(name: &str, arguments: &[Type]) -> Option<Type> {
    if !words::is_builtin_function(name) {
        return None;
    }
    let first = *arguments.first()?;
    let as_long_as_first = |scalar: Scalar| Some(Type::vector(scalar, first.value()?.rows));
    match name {
        "length" | "distance" | "dot" | "determinant" => Some(Type::FLOAT),
        "any" | "all" => Some(Type::BOOL),
        "step" | "smoothstep" => arguments.last().copied(),
        "lessThan" | "lessThanEqual" | "greaterThan" | "greaterThanEqual" | "equal" | "notEqual" | "isnan"
        | "isinf" => as_long_as_first(Scalar::Bool),
        "floatBitsToInt" => as_long_as_first(Scalar::Int),
        "floatBitsToUint" => as_long_as_first(Scalar::Uint),
        "intBitsToFloat" | "uintBitsToFloat" => as_long_as_first(Scalar::Float),
        "outerProduct" => Some(ValueType { columns: arguments.get(1)?.value()?.rows, ..first.value()? }.into()),
        "transpose" => first.value().map(|ty| ValueType { rows: ty.columns, columns: ty.rows, ..ty }.into()),
        _ if name.starts_with("pack") => Some(Type::UINT),
        _ if name.starts_with("unpack") => Some(Type::vector(Scalar::Float, 2)),
        _ if name.starts_with("tex") => Some(texture_function(name, first)),
        _ => Some(first),
    }
}

/// A sampler of unknown type, as from an include, is taken for a `sampler2D`.
fn texture_function(name: &str, sampler: Type) -> Type {
    let sampler = if let Base::Sampler(sampler) = sampler.base { sampler } else { "sampler2D" };
    if name == "textureSize" {
        let has_layers = sampler.contains("3D") || sampler.contains("Array");
        Type::vector(Scalar::Int, if has_layers { 3 } else { 2 })
    } else if sampler.ends_with("Shadow") {
        Type::FLOAT
    } else if sampler.starts_with('i') {
        Type::vector(Scalar::Int, 4)
    } else if sampler.starts_with('u') {
        Type::vector(Scalar::Uint, 4)
    } else {
        Type::vector(Scalar::Float, 4)
    }
}
