//! Copies a layer's code into one of the merged programs, under the names that it has there.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::StackProblem;
use super::code::{Reach, declared_by};
use super::inputs::Inputs;
use super::layout::{indented, lay_out};
use super::names::Names;
use crate::frame::{self, PER_SPRITE_BLOCK};
use crate::glsl::tree::{Item, ItemKind, Storage, Variable};
use crate::glsl::{Base, Tree, ValueType};
use crate::shader::ShaderStage;
use crate::source::Diagnostic;
use crate::words::text;

/// What a program's own `main` writes its results to, with how a plain variable for each is declared.
const OUTPUTS: [(&str, &str, &str); 4] = [
    ("gl_Position", "vec4", ""),
    ("gl_PointSize", "float", ""),
    ("gl_FragColor", "vec4", ""),
    ("gl_FragData", "vec4", "[1]"),
];

pub struct Uniform {
    pub own_name: String,
    pub name: String,
    /// With no storage and no semicolon.
    pub declaration: String,
    /// Nothing for a sampler.
    pub ty: Option<ValueType>,
    /// What the layer declared it as, if it is now a float.
    pub held_type: Option<&'static str>,
    pub is_array: bool,
    /// Whether the layer has it in its `PerSprite` block.
    pub is_per_sprite: bool,
    pub moves_the_quad: bool,
}

pub struct Writer<'w> {
    into: ShaderStage,
    prefix: &'w str,
    names: &'w mut Names,
    uniforms: &'w mut Vec<Uniform>,
    inputs: &'w Inputs,
    /// The varyings, outputs and samplers that are declared so far, which the layer's two programs share.
    shared: HashMap<String, String>,
    /// What each global name of the program that is being copied becomes.
    spellings: HashMap<String, String>,
    declarations: String,
    /// What runs each time the layer is drawn.
    body: String,
}

impl<'w> Writer<'w> {
    pub fn new(
        into: ShaderStage,
        prefix: &'w str,
        names: &'w mut Names,
        uniforms: &'w mut Vec<Uniform>,
        inputs: &'w Inputs,
    ) -> Self {
        let (shared, spellings, declarations, body) = Default::default();
        Self { into, prefix, names, uniforms, inputs, shared, spellings, declarations, body }
    }

    /// The declarations and the body.
    pub fn finish(self) -> (String, String) {
        (self.declarations, self.body)
    }

    /// Statements of a vertex function. In the vertex program, the body then returns `result` or else `gl_Position`.
    pub fn add_statements(
        &mut self,
        tree: &Tree<'_>,
        reach: &Reach<'_, '_>,
        statements: &[Range<usize>],
        result: Option<Range<usize>>,
    ) -> Result<(), Diagnostic> {
        let roots: Vec<_> = statements.iter().cloned().chain(result.clone()).collect();
        self.add_needs(tree, reach, &roots, None, ShaderStage::Vertex)?;
        // Here the place is at hand, unless the author has used its name.
        if !statements.iter().cloned().flatten().any(|at| tree.tokens[at].is("place")) {
            for spelling in self.spellings.values_mut() {
                if spelling == "stackPlace" {
                    *spelling = "place".into();
                }
            }
        }
        let code: String = statements.iter().map(|statement| self.copy(tree, statement.clone())).collect();
        let may_have_locals = statements.iter().any(|statement| !tree.is_global_word(statement.start));
        if self.into == ShaderStage::Vertex {
            let position = result.map_or_else(|| self.output("gl_Position"), |result| self.copy_inline(tree, result));
            self.body += &format!("{code}return {position};\n");
        } else if may_have_locals {
            self.body += &format!("{{\n{}}}\n", indented(&code));
        } else {
            self.body += &code;
        }
        Ok(())
    }

    /// A whole vertex function, for when it cannot be taken apart.
    pub fn add_vertex_call(&mut self, tree: &Tree<'_>, reach: &Reach<'_, '_>, entry: &str) -> Result<(), Diagnostic> {
        self.add_needs(tree, reach, &[], Some(entry), ShaderStage::Vertex)?;
        let call = format!("{}()", self.spelled(entry));
        self.body += &match (self.into, entry) {
            (ShaderStage::Fragment, _) => format!("{call};\n"),
            (ShaderStage::Vertex, "main") => format!("{call};\nreturn {};\n", self.output("gl_Position")),
            (ShaderStage::Vertex, _) => format!("return {call};\n"),
        };
        Ok(())
    }

    /// Gives the expression that is the fragment program's colour. With no `entry`, it has a `main` of its own.
    pub fn add_fragment_call(
        &mut self,
        tree: &Tree<'_>,
        reach: &Reach<'_, '_>,
        entry: Option<&str>,
    ) -> Result<String, Diagnostic> {
        self.add_needs(tree, reach, &[], Some(entry.unwrap_or("main")), ShaderStage::Fragment)?;
        if let Some(entry) = entry {
            return Ok(format!("{}()", self.spelled(entry)));
        }
        self.body += &format!("{}();\n", self.spelled("main"));
        Ok(match (tree.globals_with(Storage::Out).next(), self.shared.get("gl_FragData")) {
            (Some(output), _) => self.output(&output.name.text),
            (None, Some(outputs)) => format!("{outputs}[0]"),
            (None, None) => self.output("gl_FragColor"),
        })
    }

    /// One that the code never writes is zero.
    fn output(&self, name: &str) -> String {
        self.shared.get(name).map_or("vec4(0.0)", String::as_str).to_owned()
    }

    fn spelled<'s>(&'s self, name: &'s str) -> &'s str {
        self.spellings.get(name).map_or(name, String::as_str)
    }

    fn copy(&self, tree: &Tree<'_>, range: Range<usize>) -> String {
        lay_out(tree.tokens, range, &|at| self.spelled_at(tree, at))
    }

    fn copy_inline(&self, tree: &Tree<'_>, range: Range<usize>) -> String {
        let word =
            |at: usize| format!("{}{}", if tree.tokens[at].spaced { " " } else { "" }, self.spelled_at(tree, at));
        range.map(word).collect::<String>().trim_start().to_owned()
    }

    fn spelled_at(&self, tree: &Tree<'_>, at: usize) -> String {
        let word = tree.tokens[at].text.as_str();
        if tree.is_global_word(at) { self.spelled(word) } else { word }.to_owned()
    }

    /// Declares everything that some code of a program from `stage` needs.
    fn add_needs(
        &mut self,
        tree: &Tree<'_>,
        reach: &Reach<'_, '_>,
        roots: &[Range<usize>],
        entry: Option<&str>,
        stage: ShaderStage,
    ) -> Result<(), Diagnostic> {
        let items = reach.items(roots, entry);
        let code: Vec<_> = items.iter().map(|item| item.range.clone()).chain(roots.iter().cloned()).collect();
        self.refuse_other_uses_of_the_sprite(tree, &code)?;
        let used: HashSet<&str> = code.iter().flat_map(|range| reach.globals_in(range.clone())).collect();
        self.spellings = self.engine_spellings(stage);
        let length = self.declarations.len();
        for item in &tree.items {
            if let Some(instance) =
                item.block().and_then(|block| block.instance).filter(|name| used.contains(name.text.as_str()))
            {
                return Err(StackProblem::StructUniform { name: instance.text.to_string() }.error().at(&instance.span));
            }
            let is_per_sprite = item.block().is_some_and(|block| block.name.is(PER_SPRITE_BLOCK));
            for variable in item.variables() {
                let name = variable.name.text.as_str();
                let is_given = name.starts_with("cc_")
                    || frame::is_in_own_code(name)
                    || self.inputs.sprite_samplers.contains(name);
                if variable.is_interface() && used.contains(name) && !is_given {
                    let spelling = self.add_input(variable, stage, is_per_sprite)?;
                    self.spellings.insert(name.to_owned(), spelling);
                }
            }
        }
        for (name, ty, length) in OUTPUTS.into_iter().filter(|(name, ..)| used.contains(name)) {
            let own_name = self.names.invent(&format!("{}{}", self.prefix, &name["gl_".len()..]));
            self.declarations += &format!("{ty} {own_name}{length};\n");
            self.shared.insert(name.to_owned(), own_name.clone());
            self.spellings.insert(name.to_owned(), own_name);
        }
        if self.declarations.len() > length {
            self.declarations += "\n";
        }
        for item in &items {
            let is_overloaded = item.function().is_some_and(|function| reach.declarations_of(&function.name.text) > 1);
            self.add_item(tree, item, is_overloaded);
        }
        Ok(())
    }

    /// Only a read of the real texture may still name it.
    fn refuse_other_uses_of_the_sprite(&self, tree: &Tree<'_>, code: &[Range<usize>]) -> Result<(), Diagnostic> {
        for at in code.iter().cloned().flatten().filter(|at| tree.is_global_word(*at)) {
            let token = &tree.tokens[at];
            let is_function = tree.tokens.get(at + 1).is_some_and(|next| next.is("("));
            let is_read =
                at >= 2 && tree.tokens[at - 2].text.starts_with("fxRead") && self.into == ShaderStage::Fragment;
            if self.inputs.sprite_samplers.contains(token.text.as_str()) && !is_function && !is_read {
                let problem = StackProblem::SpriteUsedOtherwise { name: token.text.to_string() };
                return Err(problem.error().at(&token.span).with_help(text!(stack_sprite_used_otherwise_help)));
            }
        }
        Ok(())
    }

    fn engine_spellings(&self, stage: ShaderStage) -> HashMap<String, String> {
        // A Sprite's vertices are already in the world.
        let mut spellings = vec![("cc_matWorld", "mat4(1.0)"), ("cc_matWorldIT", "mat4(1.0)")];
        if stage == ShaderStage::Vertex {
            let (place, position) = self.place_and_position();
            spellings.extend([("fxPlace", place), ("fxPosition", position), ("fxSpriteValues", "vec4")]);
        }
        spellings.into_iter().map(|(name, spelling)| (name.to_owned(), spelling.to_owned())).collect()
    }

    fn place_and_position(&self) -> (&'static str, &'static str) {
        match self.into {
            ShaderStage::Vertex => ("fxPlace", "fxPosition"),
            ShaderStage::Fragment => ("stackPlace", "v_stackPosition"),
        }
    }

    /// Declares a uniform, attribute, varying or output if it needs it, and gives what stands for it.
    fn add_input(
        &mut self,
        variable: &Variable<'_>,
        stage: ShaderStage,
        is_per_sprite: bool,
    ) -> Result<String, Diagnostic> {
        let (own_name, ty) = (variable.name.text.as_str(), variable.ty.text.as_str());
        if variable.storage() == Storage::In && stage == ShaderStage::Vertex {
            let (place, position) = self.place_and_position();
            return Ok(match (own_name, ty) {
                ("a_texCoord" | "a_uv0", "vec2") => place.to_owned(),
                ("a_texCoord" | "a_uv0", _) => format!("{ty}(vec4({place}, 0.0, 1.0))"),
                ("a_position", "vec3") => position.to_owned(),
                ("a_position", _) => format!("{ty}(vec4({position}, 1.0))"),
                // The node's colour is applied once, above all the layers.
                ("a_color", _) => format!("{ty}(1.0)"),
                _ => {
                    let mut numbers = [0.0, 0.0, 0.0, 1.0];
                    for (number, given) in
                        numbers.iter_mut().zip(self.inputs.attributes.get(own_name).into_iter().flatten())
                    {
                        *number = *given as f32;
                    }
                    format!("{ty}(vec4({}))", numbers.map(|number| format!("{number:?}")).join(", "))
                }
            });
        }
        if self.inputs.node_colors.contains(own_name) {
            return Ok(format!("{ty}(1.0)"));
        }
        if let Some(name) = self.shared.get(own_name) {
            return Ok(name.clone());
        }
        let length = variable.resolved.known_length().map(|length| format!("[{length}]")).unwrap_or_default();
        let is_sampler = matches!(variable.resolved.base, Base::Sampler(_));
        if !is_sampler && variable.resolved.base.value().is_none() {
            return Err(StackProblem::StructUniform { name: own_name.to_owned() }.error().at(&variable.name.span));
        }
        let name = if variable.storage() == Storage::Uniform {
            // The engine cannot set a `bool` or an `int` everywhere, so a float holds it.
            let held_type = ["bool", "int"].into_iter().find(|held| *held == ty && length.is_empty());
            let known = self.uniforms.iter().position(|uniform| uniform.own_name == own_name);
            let index = known.unwrap_or_else(|| {
                let name = self.names.keep(own_name, self.prefix);
                self.uniforms.push(Uniform {
                    own_name: own_name.to_owned(),
                    declaration: format!("{} {name}{length}", if held_type.is_some() { "float" } else { ty }),
                    held_type,
                    name,
                    ty: variable.resolved.base.value(),
                    is_array: !length.is_empty(),
                    is_per_sprite,
                    moves_the_quad: false,
                });
                self.uniforms.len() - 1
            });
            let uniform = &mut self.uniforms[index];
            uniform.moves_the_quad |= self.into == ShaderStage::Vertex;
            if is_sampler {
                self.declarations += &format!("uniform {};\n", uniform.declaration);
            }
            match &uniform.name {
                name if ty == "vec4" && self.inputs.squared.contains(own_name) => {
                    format!("({name} * vec4({name}.rgb, 1.0))")
                }
                name if held_type.is_some() => format!("{ty}({name})"),
                name => name.clone(),
            }
        } else {
            let name = self.names.keep(own_name, self.prefix);
            self.declarations += &format!("{ty} {name}{length};\n");
            name
        };
        self.shared.insert(own_name.to_owned(), name.clone());
        Ok(name)
    }

    fn add_item(&mut self, tree: &Tree<'_>, item: &Item<'_>, is_overloaded: bool) {
        let declared = declared_by(tree, item);
        let is_variable = item.variables().iter().any(|variable| variable.storage() == Storage::Plain);
        let may_be_shared = self.into == ShaderStage::Fragment && !is_variable && !is_overloaded && declared.len() == 1;
        if may_be_shared && self.names.has_helper(declared[0], &self.copy_inline(tree, item.range.clone())) {
            return;
        }
        for name in &declared {
            if !self.spellings.contains_key(*name) {
                self.spellings.insert((*name).to_owned(), self.names.keep(name, self.prefix));
            }
        }
        if may_be_shared {
            self.names.add_helper(&self.spellings[declared[0]], self.copy_inline(tree, item.range.clone()));
        }
        let has_struct = matches!(&item.kind, ItemKind::Variables(declaration) if declaration.definition.is_some());
        if !is_variable || has_struct {
            self.declarations += &(self.copy(tree, item.range.clone()) + "\n");
            return;
        }
        // The layer may be drawn at many places for one pixel, and starts afresh at each.
        for variable in item.variables() {
            let name = self.spelled(&variable.name.text).to_owned();
            let length = variable.resolved.known_length().map(|length| format!("[{length}]")).unwrap_or_default();
            self.declarations += &format!("{} {name}{length};\n", self.spelled(&variable.ty.text));
            if let Some(value) = variable.initializer {
                self.body += &format!("{name} = {};\n", self.copy_inline(tree, tree[value].range.clone()));
            } else if let Some(ty) = variable.resolved.base.value() {
                match variable.resolved.known_length() {
                    Some(length) => {
                        self.body += &format!("for (int fxAt = 0; fxAt < {length}; fxAt++) {name}[fxAt] = {ty}(0);\n")
                    }
                    None => self.body += &format!("{name} = {ty}(0);\n"),
                }
            }
        }
    }
}
