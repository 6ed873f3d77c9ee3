//! GLSL as tokens that remember where they came from, and as a tree over them. Knows nothing of Cocos or of a GPU.

mod condition;
pub mod functions;
pub mod macros;
pub mod outline;
mod preprocess;
mod print;
mod problem;
mod rewrite;
mod token;
pub mod tree;
mod types;
pub mod words;

pub use condition::evaluate;
pub use outline::{Directive, Outline, directives, lines};
pub use preprocess::{Preprocessed, preprocess, without_directives};
pub use print::{join, print};
pub use problem::GlslProblem;
pub use rewrite::Rewrite;
#[cfg(test)]
pub(crate) use rewrite::assert_rewrites;
pub use token::{Kind, Origin, Token, closing, ends_in_comment, lex, lex_str, split_on, tokens_at};
pub use tree::{Base, Length, Tree, Type};
pub use types::{Scalar, ValueType};

/// Holds tokens to being those of `expected`, white space aside.
#[cfg(test)]
#[track_caller]
pub(crate) fn assert_code(tokens: &[Token], expected: &str) {
    let spaced = |tokens: &[Token]| {
        let code = tokens.iter().filter(|token| !token.is_line_end());
        code.map(|token| token.text.as_str()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(spaced(tokens), spaced(&lex_str(expected)));
}
