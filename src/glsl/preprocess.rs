//! The GLSL preprocessor. We run our own so that every token keeps its place and expansion has a limit.

use super::macros::{Definition, Macros};
use super::{Kind, Token, evaluate, join, tokens_at};
use crate::source::Diagnostic;

/// A line that starts with `#`.
pub struct Directive<'a> {
    pub hash: &'a Token,
    pub name: &'a str,
    /// What follows the name, without the line end.
    pub arguments: &'a [Token],
}

impl<'a> Directive<'a> {
    pub fn parse(line: &'a [Token]) -> Option<Self> {
        let end = line.len() - usize::from(line.last()?.kind == Kind::Newline);
        let (hash, rest) = line[..end].split_first().filter(|(hash, _)| hash.is("#"))?;
        let (name, arguments) =
            rest.split_first().map_or(("", rest), |(name, arguments)| (name.text.as_str(), arguments));
        Some(Self { hash, name, arguments })
    }

    fn fault(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error("EFX2406", message).at(&self.hash.span.to(&self.arguments.last().unwrap_or(self.hash).span))
    }
}

/// Each line, with its line end.
pub fn lines(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split_inclusive(|token| token.kind == Kind::Newline)
}

/// The code of every `#if` branch together.
pub fn without_directives(tokens: &[Token]) -> Vec<Token> {
    lines(tokens).filter(|line| Directive::parse(line).is_none()).flat_map(code_of).collect()
}

/// With the line ends gone, a space keeps the first token apart from the line before.
fn code_of(line: &[Token]) -> impl Iterator<Item = Token> {
    let code = line.iter().filter(|token| !matches!(token.kind, Kind::Newline | Kind::Continuation));
    code.enumerate().map(|(index, token)| Token { spaced: token.spaced || index == 0, ..token.clone() })
}

struct Branch<'a> {
    opening: Directive<'a>,
    /// Whether the lines being read count.
    live: bool,
    /// Whether no later `#elif` or `#else` can count.
    settled: bool,
}

/// Follows the directives and expands the macros, starting from `defines` (name and replacement). No line ends remain.
pub fn preprocess(tokens: &[Token], defines: &[(String, String)]) -> Result<Vec<Token>, Diagnostic> {
    let Some(first) = tokens.first() else { return Ok(Vec::new()) };
    let mut macros = Macros::default();
    for (name, value) in defines {
        macros.define(Definition {
            name: first.renamed(name.as_str()),
            parameters: None,
            body: tokens_at(value, &first.span),
        });
    }
    let (mut output, mut unexpanded) = (Vec::new(), Vec::new());
    let mut branches: Vec<Branch<'_>> = Vec::new();
    for line in lines(tokens) {
        let live = branches.last().is_none_or(|branch| branch.live);
        let Some(directive) = Directive::parse(line) else {
            unexpanded.extend(code_of(line).filter(|_| live));
            continue;
        };
        let unopened = || directive.fault(format!("this #{} has no #if", directive.name));
        match directive.name {
            "if" | "ifdef" | "ifndef" => {
                let holds = live && holds(&directive, &macros)?;
                branches.push(Branch { opening: directive, live: holds, settled: holds || !live });
            }
            "elif" | "else" => {
                let branch = branches.last_mut().ok_or_else(unopened)?;
                branch.live = !branch.settled && holds(&directive, &macros)?;
                branch.settled |= branch.live;
            }
            "endif" => _ = branches.pop().ok_or_else(unopened)?,
            _ if !live => {}
            "define" | "undef" => {
                output.extend(macros.expand(std::mem::take(&mut unexpanded))?);
                let definition = Definition::parse(&code_of(directive.arguments).collect::<Vec<_>>());
                let definition = definition.ok_or_else(|| directive.fault("a macro's name is missing here"))?;
                if directive.name == "define" {
                    macros.define(definition)
                } else {
                    macros.undefine(&definition.name.text)
                }
            }
            "error" => return Err(directive.fault(format!("#error {}", join(directive.arguments)))),
            "" | "pragma" | "extension" | "version" | "line" | "property" => {}
            other => return Err(directive.fault(format!("#{other} is not a preprocessor directive"))),
        }
    }
    if let Some(branch) = branches.last() {
        return Err(branch.opening.fault(format!("this #{} has no #endif", branch.opening.name)));
    }
    output.extend(macros.expand(unexpanded)?);
    Ok(output)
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
    value.map(|value| value != 0).ok_or_else(|| directive.fault("this condition is not an expression of whole numbers"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glsl::lex_str;

    fn run(code: &str) -> String {
        preprocess(&lex_str(code), &[("N".into(), "2".into())])
            .map_or_else(|fault| fault.to_string(), |tokens| join(&tokens))
    }

    #[test]
    fn follows_conditions() {
        assert_eq!(run("#if N * 2 == 4 && !defined(M)\na\n#elif 1\nb\n#else\nc\n#endif"), "a");
        assert_eq!(run("#ifdef M\n#if 1\na\n#else\nb\n#endif\n#elif N > 1\nc\n#endif"), "c");
        assert_eq!(run("a\n#if 1\nb"), "test:2:1: this #if has no #endif");
    }

    #[test]
    fn expands_like_c() {
        assert_eq!(run("#define F(a, b) a ## _x + \\\n b\n#define G F\nG(p,\n G(q, N))"), "p_x + q_x + 2");
        assert_eq!(run("#define A A + B\n#define B A\nA\n#undef A\nA"), "A + A A");
    }

    #[test]
    fn refuses_a_blow_up() {
        let defines: String = (1..60).map(|n| format!("#define M{n} M{0} M{0}\n", n - 1)).collect();
        assert!(run(&format!("{defines}M59")).contains("past the limit"));
    }
}
