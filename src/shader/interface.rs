//! Turns every uniform, attribute, varying and output into a plain global, and wraps `main`.
//!
//! Globals are filled by their initialisers, which run in order, so the author's own globals may depend on them.
//! That frees the author's types from Vulkan's layout rules.

use std::collections::HashMap;

use super::layout::Layout;
use super::uniforms::{Scope, UniformBlock};
use super::varyings::Varying;
use super::{ShaderStage, names, sampler_arrays};
use crate::effect::Rules;
use crate::glsl::declarations::{self, Block, ItemKind, Storage, Variable};
use crate::glsl::{Token, ValueType, join, words};
use crate::source::Diagnostic;

pub fn apply(
    tokens: &[Token],
    stage: ShaderStage,
    rules: &Rules,
    varyings: &[Varying],
) -> Result<(Vec<Token>, Layout), Diagnostic> {
    let items = declarations::parse(tokens);
    let scope = Scope::new(tokens, &items);
    let varyings = varyings.iter().map(|varying| (varying.name.as_str(), varying)).collect();
    let mut rewriter = Rewriter {
        stage,
        rules,
        varyings,
        scope: &scope,
        block: UniformBlock::default(),
        attributes: HashMap::new(),
        epilogue: String::new(),
        color: None,
    };
    let mut body = Vec::with_capacity(tokens.len());
    for item in &items {
        let is_interface =
            |variable: &Variable<'_>| !matches!(variable.qualifiers.storage, Storage::Plain | Storage::Const);
        match &item.kind {
            ItemKind::Block(block @ Block { instance: Some(instance), .. }) => {
                body.push(instance.raw(rewriter.block.add_instance(block, instance, &scope)?))
            }
            kind if matches!(kind, ItemKind::Block(_)) || item.variables().iter().any(is_interface) => {
                if let ItemKind::Variables { definition: Some(definition), .. } = kind {
                    body.extend(definition.tokens.iter().cloned().chain([definition.name.raw(";")]));
                }
                for variable in item.variables() {
                    body.push(variable.name.raw(rewriter.declare(variable)?));
                }
            }
            _ if tokens[item.range.start].is("invariant") => {}
            _ => body.extend_from_slice(&tokens[item.range.clone()]),
        }
    }
    let body = sampler_arrays::apply(body, &rewriter.block.sampler_arrays, &scope);
    let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return Ok((body, Layout::default())) };
    let (prologue, main) = (first.raw(rewriter.prologue()), last.raw(rewriter.main()));
    Ok(([prologue].into_iter().chain(body).chain([main]).collect(), rewriter.block.layout))
}

struct Rewriter<'a> {
    stage: ShaderStage,
    rules: &'a Rules,
    varyings: HashMap<&'a str, &'a Varying>,
    scope: &'a Scope<'a>,
    block: UniformBlock,
    /// Those declared so far, and whether by one of the engine's chunks.
    attributes: HashMap<String, bool>,
    /// What `main` does after the author's has run.
    epilogue: String,
    /// The author's first fragment output.
    color: Option<String>,
}

impl Rewriter<'_> {
    fn declare(&mut self, variable: &Variable<'_>) -> Result<String, Diagnostic> {
        if variable.initializer.is_some() {
            let message = format!(
                "\"{}\" gets its value from outside the shader, so it cannot have one here",
                names::original(&variable.name.text)
            );
            return Err(Diagnostic::error("EFX2406", message)
                .at(&variable.name.span)
                .with_help("give a default under `properties` in the header"));
        }
        let plain = format!("{};", declaration(variable));
        Ok(match (variable.qualifiers.storage, self.stage) {
            (Storage::Uniform, _) if words::is_sampler(&variable.ty.text) => {
                self.block.add_sampler(variable, self.scope)?
            }
            (Storage::Uniform, _) => self.block.add(variable, false, self.scope)?,
            (Storage::In, ShaderStage::Vertex) => self.attribute(variable)?,
            (Storage::Out, ShaderStage::Fragment) => {
                let element = if variable.length.is_some() { "[0]" } else { "" };
                let padding = ValueType::parse(&variable.ty.text)
                    .map_or("", |ty| [", 0, 0, 1", ", 0, 1", ", 1", ""][ty.rows - 1]);
                self.color.get_or_insert_with(|| format!("vec4({}{element}{padding})", variable.name.text));
                plain
            }
            (_, stage) => match self.varyings.get(variable.name.text.as_str()) {
                Some(varying) if stage == ShaderStage::Vertex => {
                    self.epilogue += &varying.stores();
                    varying.declarations("out") + &plain
                }
                Some(varying) => {
                    format!("{} {} = {};", varying.declarations("in"), declaration(variable), varying.load())
                }
                None => plain,
            },
        })
    }

    fn attribute(&mut self, variable: &Variable<'_>) -> Result<String, Diagnostic> {
        // Before 3.0, the engine's chunks left it to the author to declare `a_texCoord`.
        let is_from_engine = variable.name.from_engine;
        if self.attributes.insert(variable.name.text.to_string(), is_from_engine) == Some(!is_from_engine) {
            return Ok(String::new());
        }
        let supplied = ["a_position", self.rules.uv_attribute, "a_color"]
            .iter()
            .position(|name| *name == names::original(&variable.name.text));
        match supplied {
            Some(location) => Ok(format!("{} = {}(_attribute{location});", declaration(variable), variable.ty.text)),
            None => self.block.add(variable, true, self.scope),
        }
    }

    fn prologue(&self) -> String {
        let stand_ins = [
            ("vec4", "gl_FragColor", ""),
            ("vec4", "gl_FragData", "[8]"),
            ("float", "gl_FragDepth", ""),
            ("float", "gl_PointSize", ""),
            ("vec2", "gl_PointCoord", ""),
        ];
        let stand_ins = stand_ins
            .iter()
            .map(|(ty, name, length)| (ty, names::of(name), length))
            .filter(|(_, name, _)| self.scope.mentions(name) > 0);
        let inputs = match self.stage {
            ShaderStage::Vertex => {
                (0..3).map(|location| format!("layout(location = {location}) in vec4 _attribute{location}; ")).collect()
            }
            ShaderStage::Fragment => "layout(location = 0) out vec4 _color; ".to_owned(),
        };
        self.block.declaration()
            + &inputs
            + &stand_ins.map(|(ty, name, length)| format!("{ty} {name}{length}; ")).collect::<String>()
    }

    fn main(&self) -> String {
        let result = match self.stage {
            // The picture is drawn upside down, so that gl_FragCoord and dFdy count upwards as in WebGL, whose depth is -1..1.
            ShaderStage::Vertex => {
                "gl_Position.y = -gl_Position.y; gl_Position.z = (gl_Position.z + gl_Position.w) * 0.5;".to_owned()
            }
            ShaderStage::Fragment => {
                let old =
                    [("gl_FragColor", ""), ("gl_FragData", "[0]")].map(|(name, element)| (names::of(name), element));
                let old = old
                    .iter()
                    .find(|(name, _)| self.scope.mentions(name) > 0)
                    .map(|(name, element)| format!("{name}{element}"));
                format!("_color = {};", self.color.clone().or(old).as_deref().unwrap_or("vec4(0.0)"))
            }
        };
        format!("void main() {{ {}(); {} {result} }}", names::of("main"), self.epilogue)
    }
}

/// `highp vec2 name[3]`.
pub fn declaration(variable: &Variable<'_>) -> String {
    let precision = variable.qualifiers.precision.map_or("", |precision| precision.text.as_str());
    let length = variable.length.map(|length| format!("[{}]", join(length))).unwrap_or_default();
    format!("{precision} {} {}{length}", variable.ty.text, variable.name.text)
}
