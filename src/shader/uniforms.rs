//! Gathers a stage's uniforms into one block of 16-byte slots, and writes the code that reads each back.

use std::collections::HashMap;

use super::layout::{Layout, MAX_SAMPLERS, Sampler, Uniform, names_in_code};
use super::{ShaderProblem, names, sampler_arrays};
use crate::glsl::tree::{Block, Declaration, ItemKind, SymbolId, Variable};
use crate::glsl::{Base, Scalar, Token, Tree, ValueType};
use crate::source::Diagnostic;

/// 64 KiB, the uniform buffer that every desktop GPU offers. WebGL promises far less.
const MAX_SLOTS: usize = 4096;

/// The length of an array that crosses into a program; nothing for a variable that is not one.
pub fn length(variable: &Variable<'_>) -> Result<Option<usize>, Diagnostic> {
    let length = variable.resolved.known_length();
    if variable.length.is_none() || length.is_some_and(|length| (1..=MAX_SLOTS).contains(&length)) {
        return Ok(length);
    }
    let name = names::original(&variable.name.text);
    let problem = ShaderProblem::BadLength { name: name.to_string(), limit: MAX_SLOTS };
    Err(problem.error().at(&variable.name.span))
}

pub struct UniformBlock<'a> {
    pub layout: Layout,
    /// The members of each struct of the top level.
    structs: HashMap<SymbolId, &'a [Variable<'a>]>,
    members: String,
}

impl<'a> UniformBlock<'a> {
    pub fn new(tree: &'a Tree<'a>) -> Self {
        let mut structs = HashMap::new();
        for item in &tree.items {
            // An empty struct is an error, and would let structs of structs grow with no limit met.
            if let ItemKind::Variables(Declaration { definition: Some(definition), .. }) = &item.kind
                && !definition.members.is_empty()
            {
                structs.insert(definition.symbol, &definition.members[..]);
            }
        }
        Self { layout: Layout::default(), structs, members: String::new() }
    }

    pub fn declaration(&self) -> String {
        if self.members.is_empty() {
            return String::new();
        }
        format!("layout(std140) uniform {} {{ {} }}; ", names_in_code::UNIFORMS, self.members)
    }

    /// Returns the code that takes the declaration's place.
    pub fn add(&mut self, variable: &Variable<'_>, is_read: bool, is_attribute: bool) -> Result<String, Diagnostic> {
        let (name, first) = (&variable.name.text, self.layout.uniforms.len());
        let value = self.load(variable, names::original(name), is_read)?;
        for uniform in &mut self.layout.uniforms[first..] {
            uniform.is_attribute = is_attribute;
        }
        Ok(match value {
            _ if !is_read => String::new(),
            // Copying a long array into a global, for every pixel, is slow, and this kind needs no unpacking.
            _ if variable.length.is_some() && variable.ty.is("vec4") => {
                self.members = self.members.replace(&format!(" _uniform{first}["), &format!(" {name}["));
                String::new()
            }
            value => format!("{} = {value};", variable.plain_declaration()),
        })
    }

    /// A block with an instance name is a struct in all but name.
    pub fn add_instance(&mut self, block: &Block<'_>, instance: &Token) -> Result<String, Diagnostic> {
        let fields: String = block.members.iter().map(|member| member.plain_declaration() + ";").collect();
        let values: Result<Vec<_>, _> =
            block.members.iter().map(|member| self.load(member, names::original(&member.name.text), true)).collect();
        Ok(format!(
            "struct {0} {{ {fields} }}; {0} {1} = {0}({2});",
            block.name.text,
            instance.text,
            values?.join(", ")
        ))
    }

    pub fn add_sampler(&mut self, variable: &Variable<'_>) -> Result<String, Diagnostic> {
        let Variable { ty, name, .. } = variable;
        if !ty.is("sampler2D") && !ty.is("samplerCube") {
            return Err(ShaderProblem::SamplerType { ty: ty.text.to_string() }.error().at(&ty.span));
        }
        let original = names::original(&name.text);
        let elements = match length(variable)? {
            Some(length) => (0..length)
                .map(|index| (sampler_arrays::element(&name.text, index), format!("{original}[{index}]")))
                .collect(),
            None => vec![(name.text.to_string(), original.to_owned())],
        };
        let mut code = String::new();
        for (in_code, for_user) in elements {
            code += &format!("uniform highp {} {in_code}; ", ty.text);
            self.layout.samplers.push(Sampler {
                name: for_user,
                name_in_code: in_code,
                span: name.span.clone(),
                is_cube: ty.is("samplerCube"),
            });
        }
        if self.layout.samplers.len() > MAX_SAMPLERS {
            return Err(ShaderProblem::TooManySamplers { limit: MAX_SAMPLERS }.error().at(&name.span));
        }
        Ok(code)
    }

    /// Lays a variable out under the name `path`, and returns the expression that reads it.
    fn load(&mut self, variable: &Variable<'_>, path: &str, is_read: bool) -> Result<String, Diagnostic> {
        let (ty, length) = (&variable.ty.text, length(variable)?);
        let elements = if let Some(value_type) = variable.resolved.base.value() {
            let uniform = Uniform {
                name: path.into(),
                span: variable.name.span.clone(),
                ty: value_type,
                count: length.unwrap_or(1),
                slot: None,
                is_attribute: false,
            };
            self.load_numbers(uniform, is_read)?
        } else if let Base::Struct(symbol) = variable.resolved.base
            && let Some(&members) = self.structs.get(&symbol)
        {
            let element = |index: usize| {
                let path = length.map_or_else(|| path.to_owned(), |_| format!("{path}[{index}]"));
                let fields = members.iter().map(|member| {
                    self.load(member, &format!("{path}.{}", names::original(&member.name.text)), is_read)
                });
                Ok(format!("{ty}({})", fields.collect::<Result<Vec<_>, _>>()?.join(", ")))
            };
            (0..length.unwrap_or(1)).map(element).collect::<Result<_, Diagnostic>>()?
        } else if matches!(variable.resolved.base, Base::Sampler(_)) {
            return Err(ShaderProblem::SamplerInStruct.error().at(&variable.name.span));
        } else {
            return Err(ShaderProblem::NotAType { name: names::original(ty).to_string() }
                .error()
                .at(&variable.ty.span));
        };
        Ok(array_or_element(ty, length, &elements))
    }

    /// Returns the expression that reads each element.
    fn load_numbers(&mut self, uniform: Uniform, is_read: bool) -> Result<Vec<String>, Diagnostic> {
        let Uniform { ty, count, .. } = uniform;
        let (member, slots) = (format!("_uniform{}", self.layout.uniforms.len()), ty.columns * count);
        if self.layout.slots + slots > MAX_SLOTS || self.layout.uniforms.len() >= MAX_SLOTS {
            return Err(ShaderProblem::TooManyUniforms { limit: MAX_SLOTS }.error().at(&uniform.span));
        }
        self.layout.uniforms.push(Uniform { slot: is_read.then_some(self.layout.slots), ..uniform });
        if !is_read {
            return Ok(Vec::new());
        }
        self.layout.slots += slots;
        let stored = ValueType::vector(if ty.scalar == Scalar::Bool { Scalar::Int } else { ty.scalar }, 4);
        self.members += &format!("{stored} {member}[{slots}]; ");
        let column = |slot: usize| format!("{member}[{slot}].{}", &"xyzw"[..ty.rows]);
        let element = |index: usize| {
            format!(
                "{ty}({})",
                (0..ty.columns).map(|part| column(index * ty.columns + part)).collect::<Vec<_>>().join(", ")
            )
        };
        Ok((0..count).map(element).collect())
    }
}

/// An array constructor, or for a variable that is not an array its one element.
pub fn array_or_element(ty: &str, length: Option<usize>, elements: &[String]) -> String {
    match length {
        Some(length) => format!("{ty}[{length}]({})", elements.join(", ")),
        None => elements.concat(),
    }
}
