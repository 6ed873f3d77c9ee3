//! Code that Creator imports, and that then misbehaves on a Sprite.

use super::reading::Reading;
use super::resources::Stage;
use crate::check::fixes;
use crate::effect::Dialect;
use crate::glsl::declarations::{Item, Storage};
use crate::glsl::{self, Token};
use crate::shader::{ShaderStage, repairs};
use crate::source::Diagnostic;

pub fn check((reading, items): Stage<'_>, found: &mut Vec<Diagnostic>) {
    if reading.stage == ShaderStage::Vertex {
        found.extend(other_uv_attribute(reading, items));
    }
    if reading.is_3x {
        let lines = reading.lines_for(300, &mut Vec::new());
        let code = lines.iter().filter(|line| glsl::Directive::parse(line).is_none_or(|own| own.name == "define"));
        let tokens: Vec<Token> =
            code.flat_map(|line| *line).filter(|token| token.is_word() && !token.from_engine).cloned().collect();
        let declared = glsl::without_directives(&lines.concat());
        found.extend(repairs::webgl1_only_names(&tokens, &glsl::declarations::parse(&declared)));
        return;
    }
    for name in ["cc_screenSize", "cc_screenScale"] {
        found.extend(uses(reading, name).next().map(|token| {
            Diagnostic::warning("never-filled", format!("the 2.4 engine never fills \"{name}\", so it reads zero"))
                .at(&token.span)
                .with_help("pass the size in a property, set from a script")
        }));
    }
}

/// The author's mentions of a name, other than those that declare it.
fn uses<'a>(reading: &'a Reading<'_>, name: &'a str) -> impl Iterator<Item = &'a Token> {
    let declares = |previous: &Token| previous.is_word() && !previous.is("return") && !previous.is("else");
    reading
        .code
        .windows(2)
        .filter(move |pair| pair[1].is(name) && !pair[1].from_engine && !declares(&pair[0]))
        .map(|pair| &pair[1])
}

fn other_uv_attribute(reading: &Reading<'_>, items: &[Item<'_>]) -> Option<Diagnostic> {
    let [own, other] = if reading.is_3x { [Dialect::V3, Dialect::V2] } else { [Dialect::V2, Dialect::V3] };
    let (right, wrong) = (own.rules().uv_attribute, other.rules().uv_attribute);
    let attribute = |name: &str| {
        items.iter().flat_map(Item::variables).find(|own| own.qualifiers.storage == Storage::In && own.name.is(name))
    };
    let declared =
        attribute(wrong).filter(|_| uses(reading, wrong).next().is_some() && uses(reading, right).next().is_none())?;
    let message = format!(
        "\"{wrong}\" is the UV attribute of {other}; in {own} it reads (0, 0), so the sprite is one flat colour"
    );
    let renamed = uses(reading, wrong).chain(attribute(right).is_none().then_some(declared.name));
    let edits = renamed.map(|token| (token.span.clone(), right.to_owned())).collect();
    let fault =
        Diagnostic::warning("uv-attribute", message).at(&declared.name.span).with_help(format!("use \"{right}\""));
    Some(fault.with_fix(format!("Change to \"{right}\""), edits))
}

/// Whether a pass is written for models, so that what would go wrong on a Sprite does not matter.
pub fn is_for_models(stages: [&Reading<'_>; 2]) -> bool {
    let mentions = |name: &str| stages.iter().flat_map(|reading| &reading.code).any(|token| token.is(name));
    !mentions("cc_spriteTexture") && (mentions("a_normal") || stages.iter().any(|reading| !reading.is_whole))
}

/// What depends on both programs of a pass that a Sprite draws.
pub fn check_pass(stages: [Stage<'_>; 2], found: &mut Vec<Diagnostic>) {
    let [(vertex, _), (fragment, _)] = stages;
    if vertex.is_3x {
        found.extend([vertex, fragment].into_iter().filter_map(local_block));
        return;
    }
    let mut variables = stages.iter().flat_map(|(_, items)| *items).flat_map(Item::variables);
    let has_sampler = variables.any(|own| own.name.is("texture") && own.qualifiers.storage == Storage::Uniform);
    if !has_sampler && fragment.is_whole && !found.iter().any(|fault| fault.code == "EFX2300") {
        let line = "uniform sampler2D texture;";
        let fault = Diagnostic::warning(
            "sprite-texture",
            "in late 2.4 releases, a Sprite throws a TypeError unless a sampler is called \"texture\"",
        );
        let fault = fault.at(&fragment.unit.span).with_help(format!("add `{line}`, even if nothing reads it"));
        found.push(super::cures::adding_line(fault, fragment, line));
    }
}

/// A Sprite binds no local block, and WebGL 2 refuses to draw with a block unbound.
fn local_block(reading: &Reading<'_>) -> Option<Diagnostic> {
    let (mut depth, mut unguarded) = (0_usize, Vec::new());
    for line in glsl::lines(&reading.tokens) {
        match glsl::Directive::parse(line).map(|directive| directive.name) {
            Some("if" | "ifdef" | "ifndef") => depth += 1,
            Some("endif") => depth = depth.saturating_sub(1),
            None if depth == 0 => unguarded.extend(line),
            _ => {}
        }
    }
    let block = unguarded.iter().find(|token| token.is("CCLocal"))?;
    let message = "a Sprite has no local uniforms, so with this chunk included it is not drawn on WebGL 2";
    let fault = Diagnostic::warning("cc-local", message).at(&block.span);
    if !block.from_engine || unguarded.iter().any(|token| !token.from_engine && token.text.starts_with("cc_matWorld")) {
        return Some(fault.with_help("a Sprite's vertices are already in world space: put this, and each use of cc_matWorld, inside `#if USE_LOCAL`"));
    }
    let edits = vec![fixes::line_above(&block.span, "#if USE_LOCAL"), fixes::line_below(&block.span, "#endif")];
    Some(
        fault
            .with_help("remove the include, or put it inside `#if USE_LOCAL`")
            .with_fix("Put it inside #if USE_LOCAL", edits),
    )
}
