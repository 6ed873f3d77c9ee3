//! The GLSL preprocessor. We run our own so that every token keeps its place and expansion has a limit.

use super::macros::{Definition, Macros};
use super::outline::Role;
use super::{Directive, GlslProblem, Kind, Outline, Token, evaluate, join, lines, tokens_at};
use crate::source::Diagnostic;

impl Directive<'_> {
    fn fault(&self, problem: GlslProblem) -> Diagnostic {
        problem.error().at(&self.span())
    }
}

/// The code of every `#if` branch together.
pub fn without_directives(tokens: &[Token]) -> Vec<Token> {
    let mut code = Vec::with_capacity(tokens.len());
    code.extend(lines(tokens).filter(|line| Directive::parse(line).is_none()).flat_map(code_of));
    code
}

/// With the line ends gone, a space keeps the first token apart from the line before.
fn code_of(line: &[Token]) -> impl Iterator<Item = Token> {
    let code = line.iter().filter(|token| !token.is_line_end());
    code.enumerate().map(|(index, token)| Token { spaced: token.spaced || index == 0, ..token.clone() })
}

#[derive(Default)]
pub struct Preprocessed<'a> {
    /// With no directives or line ends.
    pub code: Vec<Token>,
    /// Those that are not inside a branch that is off.
    pub directives: Vec<Directive<'a>>,
}

/// Follows the directives and expands the macros, starting from `defines` (name and replacement).
pub fn preprocess<'a>(tokens: &'a [Token], defines: &[(String, String)]) -> Result<Preprocessed<'a>, Diagnostic> {
    let mut result = Preprocessed::default();
    let Some(first) = tokens.first() else { return Ok(result) };
    let mut macros = Macros::default();
    for (name, value) in defines {
        let body = tokens_at(value, &first.span);
        macros.define(Definition { name: first.renamed(name.as_str()), parameters: None, body });
    }
    let outline = Outline::of(tokens);
    let mut is_on = vec![false; outline.branches.len()];
    let mut is_decided = vec![false; outline.conditionals.len()];
    let mut unexpanded = Vec::new();
    for line in &outline.lines {
        if line.inside.is_some_and(|branch| !is_on[branch]) {
            continue;
        }
        let Some(directive) = line.directive else {
            unexpanded.extend(code_of(line.tokens));
            continue;
        };
        result.directives.push(directive);
        match (line.role, directive.name) {
            (Role::Opens(branch), _) => {
                let is_decided = &mut is_decided[outline.branches[branch].conditional];
                is_on[branch] = !*is_decided && holds(&directive, &macros)?;
                *is_decided |= is_on[branch];
            }
            (Role::Unopened, name) => return Err(directive.fault(GlslProblem::Unopened { name: name.to_string() })),
            (_, "define" | "undef") => {
                result.code.extend(macros.expand(std::mem::take(&mut unexpanded))?);
                let definition = Definition::parse(&code_of(directive.arguments).collect::<Vec<_>>());
                let definition = definition.ok_or_else(|| directive.fault(GlslProblem::UnnamedMacro))?;
                if directive.name == "define" {
                    macros.define(definition)
                } else {
                    macros.undefine(&definition.name.text)
                }
            }
            (_, "error") => {
                return Err(directive.fault(GlslProblem::ErrorDirective { said: join(directive.arguments) }));
            }
            (_, "" | "endif" | "pragma" | "extension" | "version" | "line" | "property") => {}
            (_, other) => return Err(directive.fault(GlslProblem::UnknownDirective { name: other.to_string() })),
        }
    }
    if let Some(unclosed) = outline.conditionals.iter().rfind(|conditional| conditional.endif.is_none()) {
        let opening = outline.branches[unclosed.branches[0]].directive;
        return Err(opening.fault(GlslProblem::Unclosed { name: opening.name.to_string() }));
    }
    let mut rest = macros.expand(unexpanded)?;
    rest.splice(..0, result.code);
    result.code = rest;
    Ok(result)
}

fn holds(directive: &Directive<'_>, macros: &Macros) -> Result<bool, Diagnostic> {
    let is_defined = |token: Option<&Token>| token.is_some_and(|token| macros.get(&token.text).is_some());
    match directive.name {
        "else" => return Ok(true),
        "ifdef" | "ifndef" => return Ok(is_defined(directive.arguments.first()) == (directive.name == "ifdef")),
        _ => {}
    }
    let mut condition = Vec::new();
    let mut rest = code_of(directive.arguments);
    while let Some(token) = rest.next() {
        if !token.is("defined") {
            condition.push(token);
            continue;
        }
        let mut name = rest.next();
        if name.as_ref().is_some_and(|open| open.is("(")) {
            name = rest.next();
            rest.next();
        }
        condition
            .push(Token { kind: Kind::Number, ..token.renamed(if is_defined(name.as_ref()) { "1" } else { "0" }) });
    }
    let value = evaluate(&macros.expand(condition)?, &|name| Some((name == "true").into()));
    value.map(|value| value != 0).ok_or_else(|| directive.fault(GlslProblem::BadCondition))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glsl::lex_str;

    fn run(code: &str) -> String {
        preprocess(&lex_str(code), &[("N".into(), "2".into())])
            .map_or_else(|fault| fault.to_string(), |done| join(&done.code))
    }

    #[test]
    fn follows_conditions() {
        assert_eq!(run("#if N * 2 == 4 && !defined(M)\na\n#elif 1\nb\n#else\nc\n#endif"), "a");
        assert_eq!(run("#ifdef M\n#if 1\na\n#else\nb\n#endif\n#elif N > 1\nc\n#endif"), "c");
        assert_eq!(run("a\n#if 1\nb"), ":2:1: this #if has no #endif");
    }

    #[test]
    fn expands_like_c() {
        assert_eq!(run("#define F(a, b) a ## _x + \\\n b\n#define G F\nG(p,\n G(q, N))"), "p_x + q_x + 2");
        assert_eq!(run("#define A A + B\n#define B A\nA\n#undef A\nA"), "A + A A");
    }

    #[test]
    fn a_token_knows_where_it_was_written_and_where_expanded() {
        let tokens = lex_str("#define INNER a\n#define OUTER(x) INNER x N\nOUTER(\nb)");
        let code = preprocess(&tokens, &[("N".into(), "2".into())]).unwrap().code;
        let lines: Vec<_> =
            code.iter().map(|token| (token.written().map(|span| span.line()), token.span.line())).collect();
        assert_eq!(lines, [(Some(1), 3), (Some(4), 4), (None, 3)]);
    }

    #[test]
    fn refuses_a_blow_up() {
        let defines: String = (1..60).map(|n| format!("#define M{n} M{0} M{0}\n", n - 1)).collect();
        assert!(run(&format!("{defines}M59")).contains("past the limit"));
    }
}
