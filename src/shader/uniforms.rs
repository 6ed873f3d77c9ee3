//! Gathers a stage's uniforms into one block of 16-byte slots, and writes the code that reads each back.

use std::collections::HashMap;

use super::interface::declaration;
use super::layout::{Layout, Sampler, Uniform, bindings};
use super::{names, sampler_arrays};
use crate::glsl::declarations::{Block, Item, ItemKind, Storage, Variable};
use crate::glsl::{Scalar, Token, ValueType, evaluate, words};
use crate::source::Diagnostic;

/// 64 KiB, the uniform buffer that every desktop GPU offers. WebGL promises far less.
const MAX_SLOTS: usize = 4096;
const MAX_SAMPLERS: usize = 16;

/// What a program declares at the top level, as far as sizing its variables needs.
pub struct Scope<'a> {
    constants: HashMap<&'a str, i64>,
    structs: HashMap<&'a str, &'a [Variable<'a>]>,
    mentions: HashMap<&'a str, usize>,
}

impl<'a> Scope<'a> {
    pub fn new(tokens: &'a [Token], items: &'a [Item<'a>]) -> Self {
        let mut scope = Self { constants: HashMap::new(), structs: HashMap::new(), mentions: HashMap::new() };
        for word in tokens.iter().filter(|token| token.is_word()) {
            *scope.mentions.entry(&word.text).or_default() += 1;
        }
        for item in items {
            if let ItemKind::Variables { definition: Some(definition), .. } = &item.kind {
                // A struct of structs not yet declared, or of itself, is the compiler's to report.
                if !definition.members.is_empty()
                    && definition.members.iter().all(|member| scope.is_type(&member.ty.text))
                {
                    scope.structs.entry(&definition.name.text).or_insert(&definition.members);
                }
            }
            for constant in item.variables().iter().filter(|variable| variable.qualifiers.storage == Storage::Const) {
                let value = constant.initializer.and_then(|value| scope.evaluate(value));
                scope.constants.extend(value.map(|value| (constant.name.text.as_str(), value)));
            }
        }
        scope
    }

    /// How often a word occurs, its declaration included.
    pub fn mentions(&self, word: &str) -> usize {
        self.mentions.get(word).copied().unwrap_or(0)
    }

    /// The length of an array; nothing for a variable that is not one.
    pub fn length(&self, variable: &Variable<'_>) -> Result<Option<usize>, Diagnostic> {
        let Some(length) = variable.length else { return Ok(None) };
        let fault = || {
            let message = format!(
                "the length of \"{}\" must be a constant from 1 to {MAX_SLOTS}",
                names::original(&variable.name.text)
            );
            Diagnostic::error("EFX2202", message).at(&variable.name.span)
        };
        self.evaluate(length)
            .and_then(|length| usize::try_from(length).ok())
            .filter(|length| (1..=MAX_SLOTS).contains(length))
            .map(Some)
            .ok_or_else(fault)
    }

    pub fn evaluate(&self, tokens: &[Token]) -> Option<i64> {
        evaluate(tokens, &|name| self.constants.get(name).copied())
    }

    fn is_type(&self, name: &str) -> bool {
        words::is_keyword(name, true) || self.structs.contains_key(name)
    }
}

#[derive(Default)]
pub struct UniformBlock {
    pub layout: Layout,
    /// The length of each array of samplers.
    pub sampler_arrays: HashMap<String, usize>,
    members: String,
}

impl UniformBlock {
    pub fn declaration(&self) -> String {
        if self.members.is_empty() {
            return String::new();
        }
        format!("layout(std140, binding = {}) uniform _Uniforms {{ {} }}; ", bindings::UNIFORMS, self.members)
    }

    /// Returns the code that takes the declaration's place.
    pub fn add(
        &mut self,
        variable: &Variable<'_>,
        is_attribute: bool,
        scope: &Scope<'_>,
    ) -> Result<String, Diagnostic> {
        let (name, is_read) = (&variable.name.text, scope.mentions(&variable.name.text) > 1);
        let first = self.layout.uniforms.len();
        let value = self.load(variable, names::original(name), is_read, scope)?;
        self.layout.uniforms[first..].iter_mut().for_each(|uniform| uniform.is_attribute = is_attribute);
        Ok(match value {
            _ if !is_read => String::new(),
            // Copying a long array into a global, for every pixel, is slow, and this kind needs no unpacking.
            _ if variable.length.is_some() && variable.ty.is("vec4") => {
                self.members = self.members.replace(&format!(" _uniform{first}["), &format!(" {name}["));
                String::new()
            }
            value => format!("{} = {value};", declaration(variable)),
        })
    }

    /// A block with an instance name is a struct in all but name.
    pub fn add_instance(
        &mut self,
        block: &Block<'_>,
        instance: &Token,
        scope: &Scope<'_>,
    ) -> Result<String, Diagnostic> {
        let fields: String = block.members.iter().map(|member| declaration(member) + ";").collect();
        let values: Result<Vec<_>, _> = block
            .members
            .iter()
            .map(|member| self.load(member, names::original(&member.name.text), true, scope))
            .collect();
        Ok(format!(
            "struct {0} {{ {fields} }}; {0} {1} = {0}({2});",
            block.name.text,
            instance.text,
            values?.join(", ")
        ))
    }

    pub fn add_sampler(&mut self, variable: &Variable<'_>, scope: &Scope<'_>) -> Result<String, Diagnostic> {
        let Variable { ty, name, .. } = variable;
        if !ty.is("sampler2D") && !ty.is("samplerCube") {
            return Err(Diagnostic::error(
                "unsupported",
                format!("spritefx has 2D and cube textures, but no {}", ty.text),
            )
            .at(&ty.span));
        }
        let original = names::original(&name.text);
        let elements = match scope.length(variable)? {
            Some(length) => {
                self.sampler_arrays.insert(name.text.to_string(), length);
                (0..length)
                    .map(|index| (sampler_arrays::element(&name.text, index), format!("{original}[{index}]")))
                    .collect()
            }
            None => vec![(name.text.to_string(), original.to_owned())],
        };
        let mut code = String::new();
        for (in_code, for_user) in elements {
            code += &format!(
                "layout(binding = {}) uniform highp {} {in_code}; ",
                bindings::texture(self.layout.samplers.len()),
                ty.text
            );
            self.layout.samplers.push(Sampler {
                name: for_user,
                span: name.span.clone(),
                is_cube: ty.is("samplerCube"),
            });
        }
        if self.layout.samplers.len() > MAX_SAMPLERS {
            return Err(Diagnostic::error("limit", format!("a program may have at most {MAX_SAMPLERS} samplers"))
                .at(&name.span));
        }
        Ok(code)
    }

    /// Lays a variable out under the name `path`, and returns the expression that reads it.
    fn load(
        &mut self,
        variable: &Variable<'_>,
        path: &str,
        is_read: bool,
        scope: &Scope<'_>,
    ) -> Result<String, Diagnostic> {
        let (ty, length) = (&variable.ty.text, scope.length(variable)?);
        let elements = if let Some(value_type) = ValueType::parse(ty) {
            let uniform = Uniform {
                name: path.into(),
                span: variable.name.span.clone(),
                ty: value_type,
                count: length.unwrap_or(1),
                slot: None,
                is_attribute: false,
            };
            self.load_numbers(uniform, is_read)?
        } else if let Some(members) = scope.structs.get(ty.as_str()) {
            let element = |index: usize| {
                let path = length.map_or_else(|| path.to_owned(), |_| format!("{path}[{index}]"));
                let fields = members.iter().map(|member| {
                    self.load(member, &format!("{path}.{}", names::original(&member.name.text)), is_read, scope)
                });
                Ok(format!("{ty}({})", fields.collect::<Result<Vec<_>, _>>()?.join(", ")))
            };
            (0..length.unwrap_or(1)).map(element).collect::<Result<_, Diagnostic>>()?
        } else if words::is_sampler(ty) {
            return Err(Diagnostic::error("unsupported", "spritefx cannot run a sampler inside a struct")
                .at(&variable.name.span));
        } else {
            return Err(Diagnostic::error("EFX2406", format!("\"{}\" is not a type", names::original(ty)))
                .at(&variable.ty.span));
        };
        Ok(array_or_element(ty, length, &elements))
    }

    /// Returns the expression that reads each element.
    fn load_numbers(&mut self, uniform: Uniform, is_read: bool) -> Result<Vec<String>, Diagnostic> {
        let Uniform { ty, count, .. } = uniform;
        let (member, slots) = (format!("_uniform{}", self.layout.uniforms.len()), ty.columns * count);
        if self.layout.slots + slots > MAX_SLOTS || self.layout.uniforms.len() >= MAX_SLOTS {
            return Err(Diagnostic::error(
                "limit",
                format!("a program's uniforms may fill at most {MAX_SLOTS} vectors"),
            )
            .at(&uniform.span));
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
                (0..ty.columns).map(|own| column(index * ty.columns + own)).collect::<Vec<_>>().join(", ")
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
