//! Code that Creator imports, and that then misbehaves on a Sprite.

use super::reading::Reading;
use super::resources::Stage;
use crate::check::{ProgramProblem, fixes};
use crate::effect::Dialect;
use crate::glsl::tree::Storage;
use crate::glsl::{Directive, Outline, Token, Tree};
use crate::shader::{ShaderProblem, ShaderStage, repairs};
use crate::source::Diagnostic;
use crate::words::text;

pub fn check((reading, tree): Stage<'_>, found: &mut Vec<Diagnostic>) {
    let rules = reading.dialect.rules();
    if reading.stage == ShaderStage::Vertex {
        found.extend(other_uv_attribute(reading, tree));
    }
    found.extend(super::unset_globals::check((reading, tree)));
    if rules.prefers_webgl2() {
        let lines = reading.lines_for(300, &mut Vec::new());
        let code =
            lines.iter().filter(|line| Directive::parse(line).is_none_or(|directive| directive.name == "define"));
        found.extend(repairs::webgl1_only_names(code.flat_map(|line| *line), &Tree::parse_top_level(&lines.concat())));
    }
    if !rules.fills_screen_values {
        for name in ["cc_screenSize", "cc_screenScale"] {
            found.extend(uses(tree, name).next().map(|token| {
                ProgramProblem::NeverFilled { name: name.to_string() }
                    .warning()
                    .at(&token.span)
                    .with_help(text!(check_never_filled_help))
            }));
        }
    }
}

/// The author's uses of a global.
fn uses<'a>(tree: &'a Tree<'a>, name: &'a str) -> impl Iterator<Item = &'a Token> {
    tree.global_uses().filter(move |token| token.is(name) && !token.from_engine)
}

fn other_uv_attribute(reading: &Reading<'_>, tree: &Tree<'_>) -> Option<Diagnostic> {
    let (own, right) = (reading.dialect, reading.dialect.rules().uv_attribute);
    let other = Dialect::ALL.into_iter().find(|dialect| dialect.rules().uv_attribute != right)?;
    let wrong = other.rules().uv_attribute;
    let attribute = |name: &str| tree.globals_with(Storage::In).find(|input| input.name.is(name));
    let declared = attribute(wrong)?;
    if uses(tree, wrong).next().is_none() || uses(tree, right).next().is_some() {
        return None;
    }
    let problem = ProgramProblem::OtherUvAttribute {
        name: wrong.to_string(),
        other: other.to_string(),
        dialect: own.to_string(),
    };
    let renamed = uses(tree, wrong).chain(attribute(right).is_none().then_some(declared.name));
    let edits = renamed.map(|token| (token.span.clone(), right.to_owned())).collect();
    let fault = problem.warning().at(&declared.name.span).with_help(text!(check_other_uv_attribute_help, name = right));
    Some(fault.with_fix(text!(effect_change_to_name, name = right), edits))
}

/// Whether a pass is written for models, so that what would go wrong on a Sprite does not matter.
pub fn is_for_models(stages: [&Reading<'_>; 2]) -> bool {
    let mentions = |name: &str| stages.iter().flat_map(|reading| &reading.code).any(|token| token.is(name));
    !mentions("cc_spriteTexture") && (mentions("a_normal") || stages.iter().any(|reading| !reading.is_whole))
}

/// What depends on both programs of a pass that a Sprite draws.
pub fn check_pass(stages: [Stage<'_>; 2], found: &mut Vec<Diagnostic>) {
    let [(vertex, _), (fragment, _)] = stages;
    if vertex.dialect.rules().prefers_webgl2() {
        found.extend([vertex, fragment].into_iter().filter_map(local_block));
    }
    let mut uniforms = stages.iter().flat_map(|(_, tree)| tree.globals_with(Storage::Uniform));
    let lacks_sampler = vertex.importer.needs_sprite_sampler && !uniforms.any(|uniform| uniform.name.is("texture"));
    let is_undeclared = |fault: &Diagnostic| matches!(fault.problem(), Some(ShaderProblem::UndeclaredSampler { .. }));
    if lacks_sampler && fragment.is_whole && !found.iter().any(is_undeclared) {
        let line = "uniform sampler2D texture;";
        let fault = ProgramProblem::NoSpriteSampler.warning();
        let fault = fault.at(&fragment.unit.span).with_help(text!(check_no_sprite_sampler_help, line));
        found.push(super::cures::adding_line(fault, fragment, line));
    }
}

/// A Sprite binds no local block, and WebGL 2 refuses to draw with a block unbound.
fn local_block(reading: &Reading<'_>) -> Option<Diagnostic> {
    let outline = Outline::of(&reading.tokens);
    let lines = outline.lines.iter().filter(|line| line.inside.is_none() && line.directive.is_none());
    let unguarded: Vec<&Token> = lines.flat_map(|line| line.tokens).collect();
    let block = unguarded.iter().find(|token| token.is("CCLocal"))?;
    let problem = ProgramProblem::LocalBlock;
    let fault = problem.warning().at(&block.span);
    if !block.from_engine || unguarded.iter().any(|token| !token.from_engine && token.text.starts_with("cc_matWorld")) {
        return Some(fault.with_help(text!(check_world_space_help)));
    }
    let edits = vec![fixes::line_above(&block.span, "#if USE_LOCAL"), fixes::line_below(&block.span, "#endif")];
    Some(fault.with_help(text!(check_local_block_help)).with_fix(text!(check_local_block_fix), edits))
}
