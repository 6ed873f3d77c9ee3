//! Applies the node's opacity once, at the very end, in the way that the pass's blending needs.

use std::ptr;

use super::Reason;
use super::chunks::{Step, rewritten};
use super::code::{Code, Sources, unused_name};
use super::draft::Patch;
use super::proof::{Attempt, Subject};
use crate::check::fixes;
use crate::check::runtime::Hazard;
use crate::effect::state::{Blend, Equation, Factor};
use crate::effect::{Effect, Pass};
use crate::glsl::tree::{ExpressionKind, StatementKind, Storage};
use crate::shader::ShaderStage;

/// How a colour must change for less of it to show.
#[derive(Clone, Copy, PartialEq)]
enum Fade {
    Alpha,
    /// The blending does not weigh the colour by its alpha.
    Whole,
    /// The colour multiplies what is behind.
    ToWhite,
    /// There is no blending. With it, the colour must cover what is behind as fully as it did.
    Solid,
}

impl Fade {
    fn of(blend: Blend) -> Option<Self> {
        use Factor::{DstColor, One, OneMinusSrcAlpha, OneMinusSrcColor, SrcAlpha, SrcColor, Zero};
        match (blend.source, blend.destination) {
            _ if !blend.enabled => Some(Self::Solid),
            _ if !matches!(blend.equation, Equation::Add | Equation::ReverseSubtract) => None,
            (One, Zero) => Some(Self::Solid),
            (SrcAlpha | Zero, OneMinusSrcAlpha) | (SrcAlpha, One) => Some(Self::Alpha),
            (DstColor, Zero) | (Zero, SrcColor) => Some(Self::ToWhite),
            (_, One | OneMinusSrcAlpha | OneMinusSrcColor) => Some(Self::Whole),
            _ => None,
        }
    }

    /// The blender clamps too, but too late: an alpha of 3 would not start to fade until a third was left.
    fn code(self, opacity: &str) -> String {
        match self {
            Self::Alpha => format!("vec4(pixel.rgb, min(pixel.a, 1.0) * {opacity})"),
            Self::Whole => format!("min(pixel, 1.0) * {opacity}"),
            Self::ToWhite => format!("mix(vec4(1.0), clamp(pixel, 0.0, 1.0), {opacity})"),
            Self::Solid => format!("vec4(pixel.rgb, {opacity})"),
        }
    }
}

pub fn cure<'a>(subject: &Subject<'a>) -> Result<Attempt<'a>, Reason> {
    if subject.finding(Hazard::Opacity)?.is_none() {
        return Ok(Attempt::Needless);
    }
    let technique = subject.material().technique;
    let draft = rewritten(&subject.draft, |effect| faded(effect, technique).map(Step::Finish))?;
    match subject.judge(draft, Some(Hazard::Opacity))? {
        Attempt::Proved(after) if subject.uses_opacity_as_data()? => {
            Ok(Attempt::Offered(after.draft, Reason::OpacityIsData))
        }
        attempt => Ok(attempt),
    }
}

/// Every technique changes, since they share programs. Where they need different things, the chosen one decides.
fn faded(effect: &Effect, technique: usize) -> Result<Patch, Reason> {
    let [vertex, fragment] = [ShaderStage::Vertex, ShaderStage::Fragment].map(|stage| Sources::of(effect, stage));
    let (vertex, fragment) = (vertex.codes(), fragment.codes());
    if vertex.iter().chain(&fragment).any(|code| code.entries().is_empty()) {
        return Err(Reason::EngineEntry);
    }
    let (varying, chosen) = (unused_name(effect, "v_opacity"), &effect.techniques[technique].passes);
    let mut patch = Patch::default();
    let mut functions: Vec<(Fade, String)> = Vec::new();
    for code in &fragment {
        let runs_it = |pass: &&Pass| ptr::eq(&*pass.frag, code.unit);
        let chosen_pass = chosen.iter().find(runs_it);
        let pass = chosen_pass.or_else(|| effect.passes().find(runs_it));
        let fade = match pass.and_then(|pass| Fade::of(pass.state.blend)) {
            None | Some(Fade::Solid) if chosen_pass.is_none() => Fade::Alpha,
            fade => fade.ok_or(Reason::UnknownBlending)?,
        };
        // Two entries of one program may need different functions.
        if !functions.iter().any(|(known, _)| *known == fade) {
            let name = format!("withOpacity{}", ["", "B", "C", "D"][functions.len()]);
            functions.push((fade, unused_name(effect, &name)));
        }
        for (_, name) in functions.iter().filter(|(known, _)| *known == fade) {
            let function = format!("\nvec4 {name} (vec4 pixel) {{\n  return {};\n}}", fade.code(&varying));
            code.add_declarations(&mut patch, &[format!("in float {varying};")]);
            code.add_declarations(&mut patch, &[function]);
            fade_results(code, name, &mut patch);
        }
    }
    for code in &vertex {
        hand_on(code, &fragment, &varying, &mut patch);
    }
    let techniques = effect.header.iter().flat_map(|header| header.list("techniques"));
    for (node, pass) in techniques.skip(technique).take(1).flat_map(|node| node.list("passes")).zip(chosen) {
        if Fade::of(pass.state.blend) == Some(Fade::Solid) {
            patch.edits.extend(fixes::blending_on(node).ok_or(Reason::UnknownBlending)?);
        }
    }
    Ok(patch)
}

/// Sends the opacity by itself. The effect's own code then sees a solid colour, so that it cannot apply it again.
fn hand_on(code: &Code<'_>, fragment: &[Code<'_>], varying: &str, patch: &mut Patch) {
    let tokens = code.tree.tokens;
    code.require_attribute(patch, "a_color", 4);
    code.add_declarations(patch, &[format!("out float {varying};")]);
    for (_, body) in code.entries() {
        code.add_first_statements(patch, body, &[format!("{varying} = a_color.a;")]);
    }
    for at in code.uses("a_color") {
        let is_unread_copy = match &tokens[at.saturating_sub(2)..tokens.len().min(at + 2)] {
            [output, equals, _, end] if equals.is("=") && end.is(";") && code.is_output(at - 2) => {
                code.uses(&output.text).len() == 1 && fragment.iter().all(|code| code.uses(&output.text).is_empty())
            }
            _ => false,
        };
        let lacks_alpha =
            matches!(&tokens[at + 1..], [dot, field, ..] if dot.is(".") && !field.text.contains(['a', 'w', 'q']));
        if !is_unread_copy && !lacks_alpha {
            patch.replace(&tokens[at].span, "vec4(a_color.rgb, 1.0)");
        }
    }
}

fn fade_results(code: &Code<'_>, function: &str, patch: &mut Patch) {
    let tree = &code.tree;
    let output = tree.globals_with(Storage::Out).next().map_or("gl_FragColor", |variable| &variable.name.text);
    let fade_output = format!("{output} = {function}({output});");
    for (entry, body) in code.entries() {
        for statement in tree.statements_in(body) {
            match statement.kind {
                StatementKind::Return(Some(value)) => {
                    patch.surround(&code.span(&tree[value].range), &format!("{function}("), ")");
                }
                StatementKind::Return(None) => {
                    patch.surround(&code.span(&statement.range), &format!("{{ {fade_output} "), " }");
                }
                _ => {}
            }
        }
        let last = (body.range.start..body.range.end - 1).rfind(|at| !tree.tokens[*at].is_line_end());
        let (Some(last), true) = (last, entry.returns.is("void")) else { continue };
        if let Some(ending) = tree.block_statements(body).last()
            && let StatementKind::Expression(expression) = ending.kind
            && let ExpressionKind::Assignment { target, operator, value } = tree[expression].kind
            && matches!(tree.tokens_of(target), [name] if name.is(output))
            && operator.is("=")
            && ending.range.end == last + 1
        {
            patch.surround(&code.span(&tree[value].range), &format!("{function}("), ")");
        } else {
            code.add_statements_after(patch, last, &code.indent_inside(body), std::slice::from_ref(&fade_output));
        }
    }
}
