//! Turns every uniform, attribute, varying and output into a plain global, and wraps `main`.
//!
//! Globals are filled by their initialisers, which run in order, so the author's own globals may depend on them.
//! That frees the author's types from Vulkan's layout rules.

use std::collections::HashMap;

use super::layout::Layout;
use super::stage::ShaderStage;
use super::uniforms::UniformBlock;
use super::varyings::Varying;
use super::{ShaderProblem, names};
use crate::glsl::tree::{Block, Declaration, Item, ItemKind, Storage, Variable};
use crate::glsl::{Base, Rewrite, Token, Tree, tokens_at};
use crate::source::Diagnostic;
use crate::words::text;

/// If a fragment program has a function of this name, its colour goes through that last.
pub const FINISH: &str = "_probeFinish";

pub fn apply(
    tree: &Tree<'_>,
    rewrite: &mut Rewrite<'_>,
    stage: ShaderStage,
    mesh_attributes: &[&str],
    varyings: &[Varying],
) -> Result<Layout, Diagnostic> {
    let mut rewriter = Rewriter {
        stage,
        mesh_attributes,
        varyings: varyings.iter().map(|varying| (varying.name.as_str(), varying)).collect(),
        mentions: tree.global_mentions(),
        block: UniformBlock::new(tree),
        attributes: HashMap::new(),
        epilogue: String::new(),
        color: None,
    };
    for item in &tree.items {
        if let Some(tokens) = rewriter.replacement(tree, item)? {
            rewrite.splice(item.range.clone(), tokens);
        }
    }
    if let Some(last) = tree.tokens.len().checked_sub(1) {
        rewrite.insert_before(0, &rewriter.prologue());
        rewrite.insert_after(last, &rewriter.main());
    }
    Ok(rewriter.block.layout)
}

struct Rewriter<'a> {
    stage: ShaderStage,
    mesh_attributes: &'a [&'a str],
    varyings: HashMap<&'a str, &'a Varying>,
    mentions: HashMap<&'a str, usize>,
    block: UniformBlock<'a>,
    /// Those declared so far, and whether by one of the engine's chunks.
    attributes: HashMap<String, bool>,
    /// What `main` does after the author's has run.
    epilogue: String,
    /// The author's first fragment output.
    color: Option<String>,
}

impl Rewriter<'_> {
    /// Nothing for an item that stays. So does a broken one, for the compiler to report.
    fn replacement(&mut self, tree: &Tree<'_>, item: &Item<'_>) -> Result<Option<Vec<Token>>, Diagnostic> {
        let mut tokens = Vec::new();
        match &item.kind {
            _ if item.is_broken => return Ok(None),
            ItemKind::Block(block @ Block { instance: Some(instance), .. }) => {
                return Ok(Some(tokens_at(&self.block.add_instance(block, instance)?, &instance.span)));
            }
            ItemKind::Block(_) | ItemKind::Invariant => {}
            ItemKind::Variables(Declaration { definition, variables })
                if variables.iter().any(Variable::is_interface) =>
            {
                if let Some(definition) = definition {
                    tokens.extend_from_slice(&tree.tokens[definition.range.clone()]);
                    tokens.extend(tokens_at(";", &tree[definition.symbol].name.span));
                }
            }
            _ => return Ok(None),
        }
        for variable in item.variables() {
            tokens.extend(tokens_at(&self.declare(variable)?, &variable.name.span));
        }
        Ok(Some(tokens))
    }

    fn is_read(&self, variable: &Variable<'_>) -> bool {
        self.mentions.get(variable.name.text.as_str()).is_some_and(|count| *count > 1)
    }

    fn declare(&mut self, variable: &Variable<'_>) -> Result<String, Diagnostic> {
        if variable.initializer.is_some() {
            let problem = ShaderProblem::InitialisedInput { name: names::original(&variable.name.text).to_string() };
            return Err(problem.error().at(&variable.name.span).with_help(text!(shader_initialised_input_help)));
        }
        let plain = format!("{};", variable.plain_declaration());
        Ok(match (variable.storage(), self.stage) {
            (Storage::Uniform, _) if matches!(variable.resolved.base, Base::Sampler(_)) => {
                self.block.add_sampler(variable)?
            }
            (Storage::Uniform, _) => self.block.add(variable, self.is_read(variable), false)?,
            (Storage::In, ShaderStage::Vertex) => self.attribute(variable)?,
            (Storage::Out, ShaderStage::Fragment) => {
                let element = if variable.length.is_some() { "[0]" } else { "" };
                let padding =
                    variable.resolved.base.value().map_or("", |ty| [", 0, 0, 1", ", 0, 1", ", 1", ""][ty.rows - 1]);
                self.color.get_or_insert_with(|| format!("vec4({}{element}{padding})", variable.name.text));
                plain
            }
            (_, stage) => match self.varyings.get(variable.name.text.as_str()) {
                Some(varying) if stage == ShaderStage::Vertex => {
                    self.epilogue += &varying.stores();
                    varying.declarations("out") + &plain
                }
                Some(varying) => {
                    format!("{} {} = {};", varying.declarations("in"), variable.plain_declaration(), varying.load())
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
        let supplied = self.mesh_attributes.iter().position(|name| *name == names::original(&variable.name.text));
        match supplied {
            Some(location) => {
                Ok(format!("{} = {}(_attribute{location});", variable.plain_declaration(), variable.ty.text))
            }
            None => self.block.add(variable, self.is_read(variable), true),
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
            .filter(|(_, name, _)| self.mentions.contains_key(name.as_str()));
        let inputs = match self.stage {
            ShaderStage::Vertex => (0..self.mesh_attributes.len())
                .map(|location| format!("layout(location = {location}) in vec4 _attribute{location}; "))
                .collect(),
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
                    .find(|(name, _)| self.mentions.contains_key(name.as_str()))
                    .map(|(name, element)| format!("{name}{element}"));
                let (color, finish) = (self.color.clone().or(old).unwrap_or("vec4(0.0)".into()), names::of(FINISH));
                if self.mentions.contains_key(finish.as_str()) {
                    format!("_color = {finish}({color});")
                } else {
                    format!("_color = {color};")
                }
            }
        };
        format!("void main() {{ {}(); {} {result} }}", names::of("main"), self.epilogue)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effect::Dialect;
    use crate::glsl::assert_rewrites;

    #[test]
    fn uniforms_and_outputs_become_globals_and_a_broken_one_stays() {
        let fragment = |tree: &Tree<'_>, rewrite: &mut Rewrite<'_>| {
            apply(tree, rewrite, ShaderStage::Fragment, &Dialect::V3.rules().sprite_attributes(), &[]).unwrap();
        };
        assert_rewrites(
            fragment,
            "uniform P { vec2 size; float unread; }; uniform sampler2D map; out vec3 tone; invariant tone;
             void f (float unread) { tone.xy = size * unread; } uniform float 1;",
            "layout(std140) uniform _Uniforms { vec4 _uniform0[1]; }; layout(location = 0) out vec4 _color;
             vec2 size = vec2(_uniform0[0].xy); uniform highp sampler2D map; vec3 tone;
             void f (float unread) { tone.xy = size * unread; } uniform float 1;
             void main() { Zqmain(); _color = vec4(tone, 1); }",
        );
    }
}
