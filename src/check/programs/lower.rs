//! Lowers a program to GLSL ES 1.00 as Creator does, keeping the cases that its patterns miss.

use std::collections::{BTreeMap, HashSet};

use compact_str::format_compact;

use super::blocks::is_opaque;
use super::reading::Reading;
use crate::check::{ProgramProblem, fixes};
use crate::glsl::tree::{Block, Storage, Variable};
use crate::glsl::{Kind, Token, Tree, closing, tokens_at, words};
use crate::shader::{ShaderProblem, ShaderStage};
use crate::source::Diagnostic;
use crate::words::text;

/// Gives each `texture(sampler, ...)` the name that goes with its sampler's type. The `#if`s are still in.
pub fn texture_calls(reading: &Reading<'_>, found: &mut Vec<Diagnostic>) -> Vec<Token> {
    let mut tokens = reading.tokens.clone();
    // Creator finds these by a pattern too, in any scope and in macros.
    let samplers: BTreeMap<&str, &str> = (reading.tokens.windows(2).rev())
        .filter(|pair| pair[1].is_word())
        .filter_map(|pair| Some((pair[1].text.as_str(), pair[0].text.strip_prefix("sampler")?)))
        .collect();
    let own_functions: HashSet<&str> = reading.functions.iter().map(|name| name.text.as_str()).collect();
    let options_macros = options_macros(reading);
    for (index, call) in reading.tokens.iter().enumerate() {
        let Some(suffix) = call.text.strip_prefix("texture") else { continue };
        let mut rest = reading.tokens[index + 1..].iter().filter(|token| !token.is_line_end());
        let (Some(open), Some(name), Some(after)) = (rest.next(), rest.next(), rest.next()) else { continue };
        if !open.is("(")
            || suffix.starts_with("2D")
            || suffix.starts_with("Cube")
            || own_functions.contains(call.text.as_str())
        {
            continue;
        }
        let is_matched =
            name.is_word() && (after.is(",") || reading.importer.translates_sampler_elements && after.is("["));
        if !is_matched && !words::is_builtin_function(&call.text) {
            continue;
        }
        // Creator's pattern has no end, so a longer name satisfies it too.
        let sampler = samplers
            .range(name.text.as_str()..)
            .next()
            .filter(|(declared, _)| declared.starts_with(name.text.as_str()));
        if !is_matched || !reading.importer.allows_space_before_sampler && name.spaced && name.span.text() == name.text
        {
            found.push(unmatched_call(reading, call, open, name));
        } else if sampler.is_none() && reading.is_whole && !options_macros.contains(name.text.as_str()) {
            found.push(undeclared_sampler(reading, name, &samplers));
        }
        let shape = sampler.map_or("2D", |(_, shape)| if *shape == "ExternalOES" { "2D" } else { shape });
        tokens[index].text = format_compact!("texture{shape}{suffix}");
    }
    tokens
}

/// Such a macro may stand for a sampler.
fn options_macros<'a>(reading: &'a Reading<'_>) -> HashSet<&'a str> {
    let pragmas = reading.directives().filter(|(_, directive)| directive.name == "pragma");
    let pairs = pragmas.flat_map(|(_, directive)| directive.arguments.windows(2));
    pairs.filter(|pair| pair[1].is("options")).map(|pair| pair[0].text.as_str()).collect()
}

fn unmatched_call(reading: &Reading<'_>, call: &Token, open: &Token, name: &Token) -> Diagnostic {
    let is_reserved = reading.importer.reserves_texture && call.is("texture");
    let problem =
        if is_reserved { ProgramProblem::UntranslatedReservedCall } else { ProgramProblem::UntranslatableCall };
    let fault = problem.error().at(&call.span);
    let fault = fault.with_help(text!(check_untranslatable_call_help));
    let edit = (open.span.after().to(&fixes::before(&name.span)), String::new());
    if reading.importer.allows_space_before_sampler || !name.spaced {
        fault
    } else {
        fault.with_fix(text!(check_untranslatable_call_fix), vec![edit])
    }
}

fn undeclared_sampler(reading: &Reading<'_>, name: &Token, samplers: &BTreeMap<&str, &str>) -> Diagnostic {
    let fault = ShaderProblem::UndeclaredSampler { name: name.text.to_string() }.error().at(&name.span);
    let line = match name.text.as_str() {
        "cc_spriteTexture" if reading.dialect.rules().marks_sprite_sampler => {
            "#include <builtin/internal/sprite-texture>".to_owned()
        }
        "texture" if reading.importer.reserves_texture => {
            let (fault, own) =
                (fault.with_help(text!(check_sprite_sampler_help)), reading.dialect.rules().sprite_sampler);
            let Some(span) = name.written() else { return fault };
            return fault.with_fix(text!(effect_change_to_name, name = own), vec![(span.clone(), own.into())]);
        }
        name => format!("uniform sampler2D {name};"),
    };
    let fault = super::cures::adding_line(fault.with_help(text!(shader_add_line_help, line)), reading, &line);
    fixes::respelling(fault, &name.span, &name.text, samplers.keys().copied())
}

/// Unpacks blocks, and turns `in` and `out` into their older forms. `tokens` have been preprocessed.
pub fn declarations(reading: &Reading<'_>, tokens: &[Token], found: &mut Vec<Diagnostic>) -> Vec<Token> {
    let (mut lowered, mut outputs, mut instances) = (Vec::with_capacity(tokens.len()), Vec::new(), Vec::new());
    let tree = Tree::parse_top_level(tokens);
    for item in &tree.items {
        let code = without_layout(&tokens[item.range.clone()]);
        match (item.block(), item.variables().first().map(|variable| variable.storage())) {
            (Some(block), _) => {
                instances.extend(block.instance.map(|instance| &instance.text));
                unpack(block, reading, &mut lowered);
            }
            (_, Some(storage @ (Storage::In | Storage::Out))) if !code[0].is("attribute") => {
                found.extend(unmatched_declaration(reading, item.variables(), code));
                let keyword = match (storage, reading.stage) {
                    (Storage::Out, ShaderStage::Fragment) => {
                        outputs.extend(item.variables().iter().map(|variable| &variable.name.text));
                        continue;
                    }
                    (Storage::In, ShaderStage::Vertex) => "attribute",
                    _ => "varying",
                };
                let older = |token: &Token| {
                    if token.is("in") || token.is("out") { token.renamed(keyword) } else { token.clone() }
                };
                lowered.extend(code.iter().filter(|token| !token.is("flat")).map(older));
            }
            _ => lowered.extend_from_slice(code),
        }
    }
    let mut result: Vec<Token> = Vec::with_capacity(lowered.len());
    for token in lowered {
        match outputs.iter().position(|output| **output == token.text) {
            Some(_) if outputs.len() == 1 => result.push(token.renamed("gl_FragColor")),
            Some(_) => result.extend(tokens_at("gl_FragData[0]", &token.span)),
            None if token.is(".") && result.last().is_some_and(|last| instances.contains(&&last.text)) => {
                drop(result.pop())
            }
            None => result.push(token),
        }
    }
    result
}

fn without_layout(tokens: &[Token]) -> &[Token] {
    match tokens {
        [layout, open, _, ..] if layout.is("layout") && open.is("(") => {
            closing(tokens, 1).map_or(tokens, |close| &tokens[close + 1..])
        }
        _ => tokens,
    }
}

fn unpack(block: &Block<'_>, reading: &Reading<'_>, lowered: &mut Vec<Token>) {
    for member in block.members.iter().filter(|member| reading.is_read(member.name)) {
        let symbol = |text: &str| Token { kind: Kind::Symbol, ..member.name.renamed(text) };
        lowered.push(member.ty.renamed("uniform"));
        if !is_opaque(member.ty) {
            lowered.extend(member.qualifiers.precision.cloned());
        }
        lowered.extend([member.ty.clone(), member.name.clone()]);
        if let Some(length) = member.length {
            lowered.extend([symbol("[")].into_iter().chain(length.iter().cloned()).chain([symbol("]")]));
        }
        lowered.push(symbol(";"));
    }
}

/// Creator finds these by a pattern: the keyword, one space, and one name.
fn unmatched_declaration(reading: &Reading<'_>, variables: &[Variable<'_>], tokens: &[Token]) -> Option<Diagnostic> {
    let [keyword, next] = tokens.array_windows().find(|[word, _]| word.is("in") || word.is("out"))?;
    if keyword.from_engine || keyword.span.text() != keyword.text || next.span.text() != next.text {
        return None;
    }
    let fault = |problem: ProgramProblem| super::reading::as_syntax_error(problem.error(), reading.importer);
    if let [first, second, ..] = variables {
        let commas = crate::glsl::split_on(tokens, ",");
        let start = format!("; {} ", keyword.span.to(&first.ty.span).text());
        let edit = |pair: &[&[Token]]| {
            Some((pair[0].last()?.span.after().to(&fixes::before(&pair[1].first()?.span)), start.clone()))
        };
        let fault =
            fault(ProgramProblem::SeveralNames).at(&second.name.span).with_help(text!(check_several_names_help));
        return Some(fault.with_fix(text!(check_several_names_fix), commas.windows(2).filter_map(edit).collect()));
    }
    let space = keyword.span.after().to(&fixes::before(&next.span));
    (space.text() != " ").then(|| {
        fault(ProgramProblem::NotOneSpace { keyword: keyword.text.to_string() })
            .at(&keyword.span.to(&next.span))
            .with_help(text!(check_not_one_space_help))
            .with_fix(text!(check_not_one_space_fix), vec![(space, " ".into())])
    })
}
