//! Makes a vertex program read its frame, and use the frame's position and place for its two attributes.

use crate::effect::{Dialect, Effect, Unit};
use crate::fix::chunks::unused_program_name;
use crate::fix::code::Code;
use crate::fix::draft::Patch;
use crate::fix::layout::append_program;
use crate::frame::VERTEX_PROGRAM;
use crate::glsl::Tree;
use crate::glsl::tree::ExpressionKind;

/// With instancing, the engine's mesh inputs fill all of WebGL 1's attributes, and Creator tries it with every switch on.
const NO_INSTANCING: &str = "
  // A sprite is never instanced, and the frame needs the attributes that instancing would take.
  #undef USE_INSTANCING
  #define USE_INSTANCING 0";

pub fn read_frame(effect: &Effect, code: &Code<'_>, patch: &mut Patch) {
    if code.mentions("fxReadFrame") {
        return;
    }
    let has_mesh_inputs = code.unit.tokens.iter().any(|token| token.from_engine && token.is("a_normal"));
    if has_mesh_inputs && effect.dialect == Dialect::V3 {
        code.add_at_start(patch, NO_INSTANCING);
    }
    let [position, uv, _] = effect.dialect.rules().sprite_attributes();
    let mut arguments = Vec::new();
    for (attribute, stand_in, size) in [(position, "fxPosition", 3), (uv, "fxPlace", 2)] {
        let declared = code.require_attribute(patch, attribute, size);
        arguments.push(resized(attribute, declared, size));
        for at in code.uses(attribute) {
            patch.replace(&code.tree.tokens[at].span, resized(stand_in, size, declared));
        }
    }
    if !code.unit.includes.iter().any(|include| include.name == VERTEX_PROGRAM) {
        code.add_includes(patch, &[format!("#include <{VERTEX_PROGRAM}>")]);
    }
    for (_, body) in code.entries() {
        code.add_first_statements(patch, body, &[format!("fxReadFrame({});", arguments.join(", "))]);
    }
}

/// A vector cut short, or filled out as an attribute is.
fn resized(vector: &str, from: usize, to: usize) -> String {
    if to == from {
        vector.into()
    } else if to < from {
        format!("{vector}.{}", &"xyzw"[..to])
    } else {
        format!("vec{to}({vector}, {})", ["0.0", "0.0", "0.0", "1.0"][from..to].join(", "))
    }
}

/// The outputs that the engine's own code sets to an attribute.
pub fn engine_copies(unit: &Unit, attribute: &str) -> Vec<String> {
    let tree = Tree::parse(&unit.tokens);
    let mut outputs = Vec::new();
    for expression in &tree.expressions {
        if let ExpressionKind::Assignment { target, operator, .. } = expression.kind
            && let ([output], [.., equals, value]) = (tree.tokens_of(target), &unit.tokens[expression.range.clone()])
            && operator.from_engine
            && equals.is("=")
            && value.is(attribute)
        {
            outputs.push(output.text.to_string());
        }
    }
    outputs
}

/// For an entry in the engine's chunks: one of the effect's own that calls it, and then hands the UV on itself.
pub fn own_entry(effect: &Effect, unit: &Unit) -> Patch {
    let mut patch = Patch::default();
    let Some(entry) = &unit.entry else { return patch };
    let (chunk, attribute) = (&unit.includes[0].name, effect.dialect.rules().uv_attribute);
    let name = unused_program_name(effect, chunk.rsplit('/').next().unwrap_or(chunk));
    let mut text = format!("CCProgram {name} %{{\n  #include <{chunk}>\n\n  vec4 framedVert () {{\n");
    text += &format!("    vec4 position = {entry}();\n");
    for output in engine_copies(unit, attribute) {
        if effect.passes().any(|pass| pass.frag.tokens.iter().any(|token| token.is(&output))) {
            text += &format!("    {output} = {attribute};\n");
        }
    }
    append_program(&mut patch, effect, &(text + "    return position;\n  }\n}%\n"));
    let techniques = effect.header.iter().flat_map(|header| header.list("techniques"));
    for node in techniques.flat_map(|technique| technique.list("passes")).filter_map(|pass| pass.get("vert")) {
        if node.span.text() == unit.span.text() {
            patch.replace(&node.span, format!("{name}:framedVert"));
        }
    }
    patch
}
