//! The rules that Creator applies to a program's text: precision, extensions and reserved words.

use std::collections::HashSet;

use super::reading::Reading;
use crate::check::{ProgramProblem, fixes};
use crate::glsl::outline::Role;
use crate::glsl::tree::{Item, Storage, Variable};
use crate::glsl::{Directive, Outline, Token, Tree, words};
use crate::shader::ShaderStage;
use crate::source::{Diagnostic, Span};
use crate::words::text;

/// Kept for later use by section 3.7 of the GLSL ES 1.00 specification.
#[rustfmt::skip]
const RESERVED: &[&str] = &[
    "asm", "cast", "class", "default", "double", "dvec2", "dvec3", "dvec4", "enum", "extern", "external", "fixed",
    "flat", "fvec2", "fvec3", "fvec4", "goto", "half", "hvec2", "hvec3", "hvec4", "inline", "input", "interface",
    "long", "namespace", "noinline", "output", "packed", "public", "sampler1D", "sampler1DShadow", "sampler2DRect",
    "sampler2DRectShadow", "sampler2DShadow", "sampler3D", "sampler3DRect", "short", "sizeof", "static", "superp",
    "switch", "template", "this", "typedef", "union", "unsigned", "using", "volatile",
];

pub fn check(reading: &Reading<'_>, tree: &Tree<'_>, found: &mut Vec<Diagnostic>) {
    let lines = reading.lines_for(100, found);
    precision(reading, &lines, found);
    let directives: Vec<&[Token]> = lines.iter().copied().filter(|line| Directive::parse(line).is_some()).collect();
    conditionals(&directives.concat(), found);
    reserved_words(reading, &lines, tree, found);
    if reading.importer.has_retired_names
        && let Some(name) = reading.code.iter().find(|token| token.is("CCPassShadowParams"))
    {
        let fault = ProgramProblem::RetiredShadowMacro.error().at(&name.span);
        found.push(fault.with_help(text!(check_retired_shadow_macro_help)));
    }
    if reading.importer.needs_output_locations && reading.stage == ShaderStage::Fragment {
        found.extend(tree.globals_with(Storage::Out).filter_map(without_location));
    }
}

fn without_location(output: &Variable<'_>) -> Option<Diagnostic> {
    if output.qualifiers.layout.unwrap_or_default().iter().any(|token| token.is("location")) {
        return None;
    }
    let fault = ProgramProblem::OutputWithoutLocation { name: output.name.text.to_string() }.error();
    let fault = fault.at(&output.name.span).with_help(text!(check_output_without_location_help));
    let edit = (fixes::before(&output.qualifiers.keyword?.span), "layout(location = 0) ".to_owned());
    Some(fault.with_fix(text!(check_output_without_location_fix), vec![edit]))
}

/// Slips in `#ifdef`, `#else` and `#endif` lines that our own preprocessor passes over.
fn conditionals(tokens: &[Token], found: &mut Vec<Diagnostic>) {
    let outline = Outline::of(tokens);
    let mut has_else = vec![false; outline.conditionals.len()];
    for line in &outline.lines {
        let Some(directive @ Directive { hash, name, arguments, .. }) = line.directive else { continue };
        let error = |problem: ProgramProblem| problem.error().at(&directive.span());
        match (name, arguments) {
            ("else", [word, ..]) if word.is("if") => {
                let fault = error(ProgramProblem::ElseIf).with_help(text!(check_else_if_help));
                found.push(fault.with_fix(text!(check_else_if_fix), vec![(hash.span.to(&word.span), "#elif".into())]));
                continue;
            }
            ("else" | "endif", [extra, ..]) | ("ifdef" | "ifndef", [_, extra, ..]) => {
                let fault = error(ProgramProblem::ExtraInDirective {
                    token: extra.text.to_string(),
                    directive: name.to_string(),
                });
                found.push(fault.with_help(text!(check_extra_in_directive_help)));
            }
            _ => {}
        }
        if let Role::Opens(branch) = line.role {
            let has_else = &mut has_else[outline.branches[branch].conditional];
            if *has_else {
                found.push(
                    error(ProgramProblem::AfterElse { name: name.to_string() }).with_help(text!(check_after_else_help)),
                );
            }
            *has_else |= name == "else";
        }
    }
}

/// The first `precision` statement's keyword.
pub fn first_precision(tokens: &[Token]) -> Option<&Token> {
    tokens.windows(2).find(|pair| pair[0].is("precision") && words::is_precision(&pair[1].text)).map(|pair| &pair[0])
}

fn precision(reading: &Reading<'_>, lines: &[&[Token]], found: &mut Vec<Diagnostic>) {
    let Some((at, statement)) = lines.iter().enumerate().find_map(|(at, line)| Some((at, first_precision(line)?)))
    else {
        let first = reading.tokens.iter().find(|token| !token.is_line_end() && !token.span.text().is_empty());
        let after_extensions = lines.iter().rposition(|line| is_extension(line).is_some()).map(|at| &lines[at][0].span);
        let line = "precision highp float;";
        if let Some(first) = first
            && reading.is_whole
        {
            let name = reading.unit.includes.first().map_or("", |include| include.name.as_str());
            let fault = ProgramProblem::NoPrecision { name: name.to_string() }.error();
            let edit = after_extensions
                .map_or_else(|| fixes::line_above(&first.span, line), |span| fixes::line_below(span, line));
            let fault = fault.at(&first.span).with_help(text!(check_no_precision_help, line));
            found.push(fault.with_fix(text!(check_no_precision_fix), vec![edit]));
        }
        return;
    };
    for directive in lines[at..].iter().filter_map(|line| is_extension(line)) {
        let span = directive.span();
        let fault = ProgramProblem::LateExtension.error().at(&span);
        let fault = fault.with_help(text!(check_late_extension_help, line = statement.span.line()));
        let edits = vec![fixes::line_above(&statement.span, span.text()), (fixes::whole_lines(&span), String::new())];
        found.push(fault.with_fix(text!(check_late_extension_fix), edits));
    }
}

fn is_extension(line: &[Token]) -> Option<Directive<'_>> {
    Directive::parse(line).filter(|directive| directive.name == "extension")
}

fn reserved_words(reading: &Reading<'_>, lines: &[&[Token]], tree: &Tree<'_>, found: &mut Vec<Diagnostic>) {
    // Blocks are unpacked for WebGL 1, which loses their names and the members that nothing reads.
    let is_unpacked = |token: &Token| {
        tree.items.iter().filter_map(Item::block).any(|block| {
            block.name == token || block.members.iter().any(|member| member.name == token) && !reading.is_read(token)
        })
    };
    let mut seen = HashSet::new();
    for line in lines.iter().filter(|line| Directive::parse(line).is_none_or(|directive| directive.name != "pragma")) {
        for (at, token) in line.iter().enumerate().filter(|(_, token)| token.is_word() && !token.from_engine) {
            let is_called = line.get(at + 1).is_some_and(|next| next.is("("));
            let is_reserved = RESERVED.binary_search(&token.text.as_str()).is_ok()
                || reading.importer.reserves_texture && token.is("texture") && !is_called;
            if is_reserved && !seen.contains(&token.text) && !is_unpacked(token) {
                seen.insert(&token.text);
                found.push(reserved(reading, tree, token));
            }
        }
    }
}

fn reserved(reading: &Reading<'_>, tree: &Tree<'_>, word: &Token) -> Diagnostic {
    let fault = ProgramProblem::ReservedWord { name: word.text.to_string() }.error().at(&word.span);
    let is_shared = tree.globals().any(|global| global.is_interface() && global.name.is(&word.text));
    let is_type = |pair: &[Token]| pair[0].is(&word.text) && pair[1].is_word();
    match word.text.as_str() {
        "switch" | "default" if reading.code.iter().any(|token| token.is("case")) => {
            fault.with_help(text!(check_no_switch_help))
        }
        "texture" if is_shared => fault.with_help(text!(check_rename_texture_help)),
        // Under a new name it would be declared next, and read a blank picture.
        "texture" if !tree.symbols.iter().any(|symbol| symbol.name.is("texture")) => {
            fault.with_help(text!(check_sprite_sampler_help))
        }
        "flat" if reading.code.windows(2).any(is_type) => fault.with_help(text!(check_no_flat_help)),
        _ if reading.code.windows(2).any(is_type) => fault.with_help(text!(check_no_such_type_help)),
        _ if is_shared => fault.with_help(text!(check_rename_everywhere_help)),
        _ => {
            let new = format!("{}Value", word.text);
            let uses = reading
                .unit
                .tokens
                .windows(2)
                .filter(|pair| pair[0].is(&word.text) && !(word.is("texture") && pair[1].is("(")));
            let spans: Vec<&Span> = uses.map(|pair| &pair[0].span).collect();
            let fault = fault.with_help(text!(shader_rename_help));
            if spans.iter().any(|span| span.text() != word.text) || reading.code.iter().any(|token| token.is(&new)) {
                return fault;
            }
            fault.with_fix(
                text!(check_rename_to, name = new),
                spans.into_iter().map(|span| (span.clone(), new.clone())).collect(),
            )
        }
    }
}
