//! Code as lines: which of them are directives, and how the `#if`s nest. Nothing is evaluated.

use super::{Kind, Token};
use crate::source::Span;

/// How many `#if`s round a name are looked at to see whether it can reach a use, so that cost stays linear.
const MAX_BRANCHES_COMPARED: usize = 32;

/// A line that starts with `#`.
#[derive(Clone, Copy, Debug)]
pub struct Directive<'a> {
    pub hash: &'a Token,
    pub name: &'a str,
    /// What follows the name, without the line end.
    pub arguments: &'a [Token],
    /// The whole line, without its end.
    pub tokens: &'a [Token],
}

impl<'a> Directive<'a> {
    pub fn parse(line: &'a [Token]) -> Option<Self> {
        let tokens = &line[..line.len() - usize::from(line.last()?.kind == Kind::Newline)];
        match tokens {
            [hash] if hash.is("#") => Some(Self { hash, name: "", arguments: &[], tokens }),
            [hash, name, arguments @ ..] if hash.is("#") => Some(Self { hash, name: &name.text, arguments, tokens }),
            _ => None,
        }
    }

    /// From the `#` to the last argument.
    pub fn span(&self) -> Span {
        self.hash.span.to(&self.arguments.last().unwrap_or(self.hash).span)
    }

    /// What follows `#define` or `#pragma define`, which starts with the macro's name.
    pub fn definition(&self) -> Option<&'a [Token]> {
        let words = match (self.name, self.arguments) {
            ("define", words) => words,
            ("pragma", [define, words @ ..]) if define.is("define") => words,
            _ => return None,
        };
        words.first()?.is_word().then_some(words)
    }
}

/// Each line, with its line end.
pub fn lines(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split_inclusive(|token| token.kind == Kind::Newline)
}

pub fn directives(tokens: &[Token]) -> impl Iterator<Item = Directive<'_>> {
    lines(tokens).filter_map(Directive::parse)
}

#[derive(Debug)]
pub struct Line<'a> {
    /// With the line end.
    pub tokens: &'a [Token],
    /// The index of its first token.
    pub start: usize,
    pub directive: Option<Directive<'a>>,
    /// The innermost branch round it. The directives of a conditional stand outside its branches.
    pub inside: Option<usize>,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Code, or a directive that is no part of a conditional.
    Plain,
    /// The `#if`, `#elif` or `#else` of this branch.
    Opens(usize),
    /// The `#endif` of this conditional.
    Closes(usize),
    /// An `#elif`, `#else` or `#endif` with no `#if`.
    Unopened,
}

#[derive(Debug)]
pub struct Branch<'a> {
    pub directive: Directive<'a>,
    pub conditional: usize,
    /// The index of the first token after it.
    end: usize,
}

/// From an `#if` to its `#endif`.
#[derive(Debug)]
pub struct Conditional<'a> {
    /// Never empty.
    pub branches: Vec<usize>,
    pub endif: Option<Directive<'a>>,
    /// The branch round it.
    pub inside: Option<usize>,
    /// The index of the first token after its last branch.
    end: usize,
}

/// Branches and conditionals are in the order of their first lines, and name each other by index.
#[derive(Debug, Default)]
pub struct Outline<'a> {
    pub lines: Vec<Line<'a>>,
    pub branches: Vec<Branch<'a>>,
    pub conditionals: Vec<Conditional<'a>>,
}

impl<'a> Outline<'a> {
    pub fn of(tokens: &'a [Token]) -> Self {
        let Self { lines: mut all, mut branches, mut conditionals } = Self::default();
        let (mut current, mut start): (Option<usize>, _) = (None, 0);
        for line in lines(tokens) {
            let directive = Directive::parse(line);
            let (mut inside, mut role) = (current, Role::Plain);
            match (directive, current) {
                (Some(directive @ Directive { name: "if" | "ifdef" | "ifndef", .. }), _) => {
                    (current, role) = (Some(branches.len()), Role::Opens(branches.len()));
                    let end = tokens.len();
                    conditionals.push(Conditional { branches: vec![branches.len()], endif: None, inside, end });
                    branches.push(Branch { directive, conditional: conditionals.len() - 1, end });
                }
                (Some(directive @ Directive { name: "elif" | "else", .. }), Some(previous)) => {
                    let conditional = branches[previous].conditional;
                    inside = conditionals[conditional].inside;
                    (current, role) = (Some(branches.len()), Role::Opens(branches.len()));
                    branches[previous].end = start;
                    conditionals[conditional].branches.push(branches.len());
                    branches.push(Branch { directive, conditional, end: tokens.len() });
                }
                (Some(Directive { name: "endif", .. }), Some(last)) => {
                    let conditional = &mut conditionals[branches[last].conditional];
                    (branches[last].end, conditional.end, conditional.endif) = (start, start, directive);
                    inside = conditional.inside;
                    (current, role) = (inside, Role::Closes(branches[last].conditional));
                }
                (Some(Directive { name: "elif" | "else" | "endif", .. }), None) => role = Role::Unopened,
                _ => {}
            }
            all.push(Line { tokens: line, start, directive, inside, role });
            start += line.len();
        }
        Self { lines: all, branches, conditionals }
    }

    pub fn directives(&self) -> impl Iterator<Item = Directive<'a>> {
        self.lines.iter().filter_map(|line| line.directive)
    }

    /// The tokens that are neither in directives nor line ends, each with its index.
    pub fn code(&self) -> impl Iterator<Item = (usize, &'a Token)> {
        let lines = self.lines.iter().filter(|line| line.directive.is_none());
        lines.flat_map(|line| (line.start..).zip(line.tokens)).filter(|(_, token)| !token.is_line_end())
    }

    pub fn conditional_of(&self, branch: usize) -> &Conditional<'a> {
        &self.conditionals[self.branches[branch].conditional]
    }

    /// The innermost branch round the token at an index.
    pub fn branch_at(&self, token: usize) -> Option<usize> {
        // Preprocessed code has none, and the parser asks for every name.
        if self.branches.is_empty() {
            return None;
        }
        self.lines[..self.lines.partition_point(|line| line.start <= token)].last()?.inside
    }

    /// The branches round the token at an index, innermost first.
    pub fn branches_at(&self, token: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.branch_at(token), |branch| self.conditional_of(*branch).inside)
    }

    /// Whether two tokens are in different branches of one conditional, and so never in a program together.
    pub fn are_alternatives(&self, earlier: usize, later: usize) -> bool {
        let mut around = self.branches_at(earlier).take(MAX_BRANCHES_COMPARED);
        around.any(|branch| (self.branches[branch].end..self.conditional_of(branch).end).contains(&later))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glsl::lex_str;

    #[test]
    fn lines_know_their_branches() {
        let tokens = lex_str("a\n#if A\nb\n#ifdef B\nc\n#endif\n#else\nd\n#endif\n#endif\n#if C\ne");
        let outline = Outline::of(&tokens);
        let at = |word: &str| tokens.iter().position(|token| token.is(word)).unwrap();
        let around = ["a", "b", "c", "d", "e"].map(|word| outline.branches_at(at(word)).collect::<Vec<_>>());
        assert_eq!(around, [&[][..], &[0], &[1, 0], &[2], &[3]]);
        assert_eq!(outline.conditionals[0].branches, [0, 2]);
        assert_eq!([outline.lines[8].role, outline.lines[9].role], [Role::Closes(0), Role::Unopened]);
        assert!(outline.conditionals[2].endif.is_none());
        assert!(outline.are_alternatives(at("c"), at("d")) && !outline.are_alternatives(at("c"), at("e")));
    }
}
