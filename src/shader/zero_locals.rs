//! Starts each local variable at zero, as browsers do. naga does so once per call, not on each turn of a loop.

use crate::glsl::{Token, ValueType};

pub fn apply(tokens: Vec<Token>) -> Vec<Token> {
    let mut output: Vec<Token> = Vec::with_capacity(tokens.len());
    let (mut braces, mut brackets) = (0, 0);
    let mut in_function = false;
    let mut in_struct = false;
    // The type of the declaration statement being read.
    let mut declaring: Option<ValueType> = None;
    for token in tokens {
        let before = |back: usize| output.len().checked_sub(back).map(|index| &output[index]);
        match token.text.as_str() {
            "{" => {
                in_function |= braces == 0 && before(1).is_some_and(|previous| previous.is(")"));
                braces += 1;
            }
            "}" => {
                braces -= 1;
                in_function &= braces > 0;
                in_struct = false;
            }
            "(" | "[" => brackets += 1,
            ")" | "]" => brackets -= 1,
            "struct" => in_struct = true,
            "," | ";" if brackets == 0 => {
                let ends_bare_name = before(1).is_some_and(Token::is_word)
                    && before(2).is_some_and(|lead| lead.is(",") || ValueType::parse(&lead.text).is_some());
                output.extend(declaring.filter(|_| ends_bare_name).map(|ty| token.raw(format!("= {ty}(0)"))));
                declaring = declaring.filter(|_| token.is(","));
            }
            _ if token.is_word() && in_function && !in_struct && brackets == 0 => {
                declaring = declaring.or(before(1).and_then(|ty| ValueType::parse(&ty.text)))
            }
            _ => {}
        }
        output.push(token);
    }
    output
}
