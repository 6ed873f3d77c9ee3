//! One layer's part of the merged programs.

use std::collections::HashSet;

use super::Layer;
use super::code::Reach;
use super::inputs::Inputs;
use super::layout::indented;
use super::names::{Names, identifier, in_capitals};
use super::reads::{Readers, redirect, unpass_sprite};
use super::vertex::VertexFunction;
use super::writer::{Uniform, Writer};
use crate::effect::Dialect;
use crate::effect::state::{Blend, Factor};
use crate::frame::Growth;
use crate::glsl::Tree;
use crate::glsl::tree::Storage;
use crate::shader::ShaderStage;
use crate::source::{Diagnostic, builtin, paths};

pub struct Section {
    /// The effect's file, without its extension.
    pub title: String,
    /// What its names start with when they clash.
    pub prefix: String,
    /// The macro that turns it off.
    pub switch: String,
    /// From a place to its colour.
    pub function: String,
    pub uniforms: Vec<Uniform>,
    /// Declarations, and then [`Self::function`].
    pub fragment_code: String,
    /// If it moves the quad: declarations, and the function among them that gives the position.
    pub vertex_code: Option<(String, String)>,
}

impl Section {
    /// The top layer may `discard`. One below it gives clear.
    pub fn new(
        layer: &Layer<'_>,
        readers: &Readers,
        above: Option<&Layer<'_>>,
        dialect: Dialect,
        names: &mut Names,
    ) -> Result<Self, Diagnostic> {
        let path = &layer.effect.file.path;
        let title = paths::stem(builtin::name(path).map_or(path, AsRef::as_ref)).replace(char::is_control, " ");
        let prefix = identifier(&title, layer.place);
        let function = names.invent(&format!("{prefix}Layer"));
        let switch = names.invent(&format!("TURN_OFF_{}", in_capitals(&prefix)));
        let (pass, program) = (layer.compiled.pass, layer.compiled.program);
        let inputs = Inputs::of(layer, dialect);

        let has_discard = program.fragment.source.iter().any(|token| token.is("discard"));
        let discarded = (has_discard && above.is_some()).then(|| names.invent(&format!("{prefix}Discarded")));
        let tokens = unpass_sprite(program.fragment.source.clone(), &inputs.sprite_samplers, names)?;
        let tokens = redirect(&tokens, &inputs.sprite_samplers, readers, discarded.as_deref())?;
        let (vertex, fragment) = (Tree::parse(&program.vertex.source), Tree::parse(&tokens));
        let (vertex_reach, fragment_reach) = (Reach::new(&vertex), Reach::new(&fragment));
        let vertex_entry = pass.vert.entry.as_deref().unwrap_or("main");
        let vertex_function = VertexFunction::new(&vertex, &vertex_reach, vertex_entry);

        let mut uniforms = Vec::new();
        let mut writer = Writer::new(ShaderStage::Fragment, &prefix, names, &mut uniforms, &inputs);
        match &vertex_function {
            Some(function) => {
                let statements = function.statements_for(varyings_read(&vertex, &fragment));
                writer.add_statements(&vertex, &vertex_reach, &statements, None)?;
            }
            None => writer.add_vertex_call(&vertex, &vertex_reach, vertex_entry)?,
        }
        let color = writer.add_fragment_call(&fragment, &fragment_reach, pass.frag.entry.as_deref())?;
        let (mut declarations, mut body) = writer.finish();
        if body.contains("stackPlace") || declarations.contains("stackPlace") {
            body.insert_str(0, "stackPlace = place;\n");
        }
        body += &format!("vec4 drawn = clamp({color}, 0.0, 1.0);\n");
        let is_premultiplied = layer.state.blend == Blend::adding(Factor::One, Factor::OneMinusSrcAlpha);
        if is_premultiplied && above.is_some_and(|above| above.state.blend.source == Factor::SrcAlpha) {
            body += "// This layer multiplies by alpha, and the one above takes plain colours.\n";
            body += "drawn.rgb = min(drawn.rgb / max(drawn.a, 0.0001), 1.0);\n";
        }
        match &discarded {
            Some(flag) => {
                declarations.insert_str(0, &format!("bool {flag};\n"));
                body = format!("{flag} = false;\n{body}return {flag} ? vec4(0.0) : drawn;\n");
            }
            None => body += "return drawn;\n",
        }
        let below = if Growth::of(pass).is_asked() { &readers.sprite } else { &readers.image };
        let body = format!("#if {switch}\n  return {below}place);\n#else\n{}#endif\n", indented(&body));
        let fragment_code = format!("{declarations}vec4 {function} (vec2 place) {{\n{}}}\n", indented(&body));

        let mut vertex_code = None;
        if vertex_function.as_ref().is_none_or(VertexFunction::may_move_the_quad) {
            let name = names.invent(&format!("{prefix}Position"));
            let mut writer = Writer::new(ShaderStage::Vertex, &prefix, names, &mut uniforms, &inputs);
            match &vertex_function {
                Some(function) => writer.add_statements(
                    &vertex,
                    &vertex_reach,
                    &function.placing_statements(),
                    function.result.clone(),
                )?,
                None => writer.add_vertex_call(&vertex, &vertex_reach, vertex_entry)?,
            }
            let (declarations, body) = writer.finish();
            vertex_code = Some((format!("{declarations}vec4 {name} () {{\n{}}}\n", indented(&body)), name));
        }
        Ok(Self { title, prefix, switch, function, uniforms, fragment_code, vertex_code })
    }
}

fn varyings_read<'a>(vertex: &Tree<'a>, fragment: &Tree<'_>) -> HashSet<&'a str> {
    let read: HashSet<&str> = fragment.global_uses().map(|token| token.text.as_str()).collect();
    let varyings = vertex.globals().filter(|variable| matches!(variable.storage(), Storage::Out | Storage::Varying));
    varyings.map(|variable| variable.name.text.as_str()).filter(|name| read.contains(name)).collect()
}
