//! The parameters of the call that is being typed.

use gen_lsp_types::{
    ActiveParameter, Documentation, ParameterInformation, ParameterInformationLabel, SignatureHelp,
    SignatureInformation,
};

use super::describe::{self, markdown};
use super::glossary::glsl;
use super::view::View;
use crate::glsl::tree::SymbolKind;
use crate::glsl::{Token, Tree};

pub fn help(view: &View, offset: usize) -> Option<SignatureHelp> {
    let cursor = view.cursor(offset).filter(|cursor| !cursor.is_in_comment())?;
    let (name, argument) = open_call(&cursor.unit.tokens[..cursor.at])?;
    let tree = Tree::parse_top_level(&cursor.unit.tokens);
    let mut signatures = Vec::new();
    for symbol in tree.symbols.iter().filter(|symbol| symbol.name.text == name.text) {
        let is_callable = match symbol.kind {
            SymbolKind::Function(_) => true,
            SymbolKind::Macro => {
                tree.tokens.get(tree.index_of(symbol.name) + 1).is_some_and(|open| open.is("(") && !open.spaced)
            }
            _ => false,
        };
        if is_callable {
            signatures.push(signature(describe::declaration(&tree, symbol), describe::about(symbol)));
        }
    }
    if let Some(known) = glsl::find(&name.text) {
        let forms = known.forms.into_iter().filter(|form| form.contains('('));
        signatures.extend(forms.map(|form| signature(form.into(), Some(known.about.clone()))));
    }
    signatures.first()?;
    let is_long_enough =
        |signature: &SignatureInformation| signature.parameters.as_ref().is_some_and(|all| all.len() > argument);
    let active_signature = Some(signatures.iter().position(is_long_enough).unwrap_or_default() as u32);
    Some(SignatureHelp { signatures, active_signature, active_parameter: Some(ActiveParameter::Int(argument as u32)) })
}

/// The name of the innermost call that these tokens leave open, and how many of its arguments they finish.
fn open_call(tokens: &[Token]) -> Option<(&Token, usize)> {
    let (mut depth, mut commas) = (0_usize, 0);
    for (at, token) in tokens.iter().enumerate().rev() {
        match token.text.as_str() {
            ";" | "{" | "}" => return None,
            ")" | "]" => depth += 1,
            "(" | "[" if depth > 0 => depth -= 1,
            "(" if at > 0 && tokens[at - 1].is_word() => return Some((&tokens[at - 1], commas)),
            "(" | "[" => commas = 0,
            "," if depth == 0 => commas += 1,
            _ => {}
        }
    }
    None
}

fn signature(label: String, about: Option<String>) -> SignatureInformation {
    let (head, rest) = label.split_once('(').unwrap_or_default();
    let units = |text: &str| text.encode_utf16().count() as u32;
    let (mut start, mut parameters) = (units(head) + 1, Vec::new());
    for part in rest.split(')').next().unwrap_or_default().split(',') {
        let end = start + units(part);
        if !matches!(part.trim(), "" | "void") {
            let label = ParameterInformationLabel::Tuple((end - units(part.trim_start()), end));
            parameters.push(ParameterInformation { label, documentation: None });
        }
        start = end + 1;
    }
    let documentation = about.map(|about| Documentation::MarkupContent(markdown(about)));
    SignatureInformation { label, documentation, parameters: Some(parameters), active_parameter: None }
}
