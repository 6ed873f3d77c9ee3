//! The values in a script that are known without running it.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use oxc_ast::ast::{BinaryOperator, Expression, ObjectExpression, TemplateLiteral, UnaryOperator};
use oxc_span::GetSpan;

use crate::glsl::{Token, lex, tokens_at};
use crate::source::{SourceFile, Span};

/// Constants that double each other could otherwise make a string of any size.
const MAX_STRING_BYTES: usize = 2 << 20;
/// For all the strings that one script joins.
const MAX_JOINED_BYTES: usize = 128 << 20;
/// What a piece of a string costs beyond its text.
const PIECE_BYTES: usize = 32;
const MAX_NAME_BYTES: usize = 256;
const MAX_DEPTH: usize = 200;

/// A string, and where it was written.
#[derive(Clone)]
pub struct Source {
    pub span: Span,
    pieces: Rc<[Piece]>,
    bytes: usize,
}

#[derive(Clone)]
struct Piece {
    span: Span,
    text: Rc<str>,
}

impl Source {
    fn new(span: Span, text: &str) -> Self {
        let pieces = [Piece { span: span.clone(), text: text.into() }].into();
        Self { span, pieces, bytes: text.len() + PIECE_BYTES }
    }

    pub fn text(&self) -> String {
        self.pieces.iter().map(|piece| &*piece.text).collect()
    }

    /// Tokens point into the script: exactly where the string stands there as it is, otherwise at their piece.
    pub fn tokens(&self) -> Vec<Token> {
        if let [only] = &*self.pieces {
            let is_verbatim = only.span.text().replace('\r', "") == only.text.replace('\r', "");
            return if is_verbatim { lex(&only.span) } else { tokens_at(&only.text, &only.span) };
        }
        let text = self.text();
        let mut tokens = lex(&SourceFile::new("", text.as_str()).span(0..text.len()));
        let (mut pieces, mut start) = (&self.pieces[..], 0);
        for token in &mut tokens {
            while let [first, rest @ ..] = pieces
                && !rest.is_empty()
                && token.span.range().start >= start + first.text.len()
            {
                (pieces, start) = (rest, start + first.text.len());
            }
            let piece = pieces[0].span.range();
            let at = (piece.start + token.span.range().start - start).min(piece.end);
            token.span = pieces[0].span.file.span(at..(at + token.text.len()).min(piece.end));
        }
        tokens
    }
}

#[derive(Clone)]
pub enum ScriptValue {
    Unknown,
    Bool(bool),
    Number(f64),
    Text(Source),
    List(Rc<[ScriptValue]>),
    Object(Rc<[(String, ScriptValue)]>),
}

impl ScriptValue {
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Self::Object(fields) = self else { return None };
        fields.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn source(&self) -> Option<&Source> {
        if let Self::Text(source) = self { Some(source) } else { None }
    }

    pub fn name(&self) -> Option<&Source> {
        self.get("name")?.source().filter(|name| name.bytes <= MAX_NAME_BYTES)
    }

    /// A number, a list of them, or a vector written as `{ x, y }` or `cc.v2(x, y)`.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        let number = |value: &Self| if let Self::Number(number) = value { Some(*number) } else { None };
        let numbers: Option<Vec<f64>> = match self {
            Self::List(items) if items.len() <= 64 => items.iter().map(number).collect(),
            Self::Object(fields) if fields.len() <= 16 => fields.iter().map(|(_, value)| number(value)).collect(),
            _ => number(self).map(|number| vec![number]),
        };
        numbers.filter(|numbers| !numbers.is_empty())
    }
}

/// The variables met so far.
pub struct Constants {
    file: Arc<SourceFile>,
    values: HashMap<String, ScriptValue>,
    joined_bytes: Cell<usize>,
    depth: Cell<usize>,
}

impl Constants {
    pub fn new(file: &Arc<SourceFile>) -> Self {
        Self { file: file.clone(), values: HashMap::new(), joined_bytes: Cell::new(0), depth: Cell::new(0) }
    }

    pub fn declare(&mut self, name: String, value: &Expression<'_>) {
        self.values.insert(name, self.value(value));
    }

    pub fn object(&self, object: &ObjectExpression<'_>) -> ScriptValue {
        let properties = object.properties.iter().filter_map(|property| property.as_property());
        ScriptValue::Object(
            properties
                .filter_map(|property| Some((property.key.static_name()?.into(), self.value(&property.value))))
                .collect(),
        )
    }

    pub fn value(&self, expression: &Expression<'_>) -> ScriptValue {
        let depth = self.depth.replace(self.depth.get() + 1);
        let known = (depth < MAX_DEPTH).then(|| self.known(expression.get_inner_expression()));
        self.depth.set(depth);
        known.flatten().unwrap_or(ScriptValue::Unknown)
    }

    fn joined(&self, span: Span, parts: &[Source]) -> Option<ScriptValue> {
        let bytes = parts.iter().map(|part| part.bytes).sum();
        self.joined_bytes.set(self.joined_bytes.get().saturating_add(bytes));
        let pieces = || parts.iter().flat_map(|part| part.pieces.iter().cloned()).collect();
        (bytes <= MAX_STRING_BYTES && self.joined_bytes.get() <= MAX_JOINED_BYTES && !parts.is_empty())
            .then(|| ScriptValue::Text(Source { span, pieces: pieces(), bytes }))
    }

    /// The terms of `a + b + c`, which starts with a string. A shader may have one for each line.
    fn terms(&self, mut sum: &Expression<'_>) -> Option<Vec<Source>> {
        let mut terms = Vec::new();
        while let Expression::BinaryExpression(pair) = sum
            && pair.operator == BinaryOperator::Addition
        {
            terms.push(self.as_text(&pair.right)?);
            sum = &pair.left;
        }
        terms.push(self.value(sum).source()?.clone());
        terms.reverse();
        Some(terms)
    }

    fn known(&self, expression: &Expression<'_>) -> Option<ScriptValue> {
        let whole = expression.span();
        let inside_quotes = || self.span(whole.shrink(1));
        Some(match expression {
            Expression::BooleanLiteral(literal) => ScriptValue::Bool(literal.value),
            Expression::NumericLiteral(literal) => ScriptValue::Number(literal.value),
            Expression::UnaryExpression(unary) if unary.operator == UnaryOperator::UnaryNegation => {
                ScriptValue::Number(-self.value(&unary.argument).numbers()?[0])
            }
            Expression::StringLiteral(literal) => ScriptValue::Text(Source::new(inside_quotes(), &literal.value)),
            Expression::TemplateLiteral(template) => self.joined(inside_quotes(), &self.template_parts(template)?)?,
            Expression::BinaryExpression(sum) if sum.operator == BinaryOperator::Addition => {
                self.joined(self.span(whole), &self.terms(expression)?)?
            }
            Expression::Identifier(identifier) => self.values.get(identifier.name.as_str())?.clone(),
            Expression::StaticMemberExpression(member) => match self.value(&member.object) {
                // A class's fields are kept by their own names.
                ScriptValue::Unknown => self.values.get(member.property.name.as_str())?.clone(),
                object => object.get(&member.property.name)?.clone(),
            },
            Expression::ObjectExpression(object) => self.object(object),
            Expression::ArrayExpression(array) => {
                self.list(array.elements.iter().filter_map(|element| element.as_expression()))
            }
            Expression::CallExpression(call) => {
                let arguments = self.list(call.arguments.iter().filter_map(|argument| argument.as_expression()));
                match call.callee_name()? {
                    "v2" | "v3" | "v4" => arguments,
                    "join" => self.join(
                        &self.value(call.callee.as_member_expression()?.object()),
                        arguments.items().first()?.source()?,
                        whole,
                    )?,
                    _ => return None,
                }
            }
            _ => return None,
        })
    }

    fn list<'e, 'a: 'e>(&self, items: impl Iterator<Item = &'e Expression<'a>>) -> ScriptValue {
        ScriptValue::List(items.map(|item| self.value(item)).collect())
    }

    fn join(&self, lines: &ScriptValue, separator: &Source, whole: oxc_span::Span) -> Option<ScriptValue> {
        if self.joined_bytes.replace(self.joined_bytes.get() + lines.items().len()) > MAX_JOINED_BYTES {
            return None;
        }
        let lines: Vec<&Source> = lines.items().iter().map(ScriptValue::source).collect::<Option<_>>()?;
        let parts: Vec<Source> = lines.into_iter().flat_map(|line| [separator.clone(), line.clone()]).skip(1).collect();
        self.joined(self.span(whole), &parts)
    }

    fn template_parts(&self, template: &TemplateLiteral<'_>) -> Option<Vec<Source>> {
        let mut parts = Vec::new();
        for (index, quasi) in template.quasis.iter().enumerate() {
            parts.push(Source::new(self.span(quasi.span), quasi.value.cooked.as_ref()?));
            if let Some(expression) = template.expressions.get(index) {
                parts.push(self.as_text(expression)?);
            }
        }
        Some(parts)
    }

    fn as_text(&self, expression: &Expression<'_>) -> Option<Source> {
        match self.value(expression) {
            ScriptValue::Number(number) => Some(Source::new(self.span(expression.span()), &number.to_string())),
            other => other.source().cloned(),
        }
    }

    fn span(&self, span: oxc_span::Span) -> Span {
        self.file.span(span.start as usize..span.end as usize)
    }
}
