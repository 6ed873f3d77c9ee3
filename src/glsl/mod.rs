//! GLSL as tokens that remember where the author wrote them. Knows nothing of Cocos or of a GPU.

mod condition;
pub mod declarations;
pub mod functions;
pub mod macros;
mod preprocess;
mod print;
mod token;
mod types;
pub mod words;

pub use condition::evaluate;
pub use preprocess::{Directive, lines, preprocess, without_directives};
pub use print::{join, print};
pub use token::{Kind, Token, closing, lex, split_on, tokens_at};
pub use types::{Scalar, ValueType};

#[cfg(test)]
pub(crate) fn lex_str(text: &str) -> Vec<Token> {
    lex(&crate::source::SourceFile::new("test", text).span(0..text.len()))
}
