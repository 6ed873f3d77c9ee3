//! The values in a script that are known without running it.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use oxc_ast::ast::{BinaryOperator, Expression, ObjectExpression, TemplateLiteral, UnaryOperator};
use oxc_span::GetSpan;

use crate::glsl::{Token, lex, tokens_at};
use crate::source::{SourceFile, Span};

/// Constants that double each other could otherwise make a string of any size.
const MAX_SOURCE_BYTES: usize = 4 << 20;

/// A string, and where it was written.
#[derive(Clone)]
pub struct Source {
    pub span: Span,
    pieces: Rc<[Piece]>,
}

#[derive(Clone)]
struct Piece {
    span: Span,
    text: Rc<str>,
}

impl Source {
    fn new(span: Span, text: &str) -> Self {
        Self { pieces: [Piece { span: span.clone(), text: text.into() }].into(), span }
    }

    fn joined(span: Span, parts: &[Source]) -> Option<Self> {
        let pieces = parts.iter().flat_map(|part| part.pieces.iter());
        let bytes: usize = pieces.clone().map(|piece| piece.text.len() + 16).sum();
        (bytes <= MAX_SOURCE_BYTES).then(|| Self { span, pieces: pieces.cloned().collect() })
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
        fields.iter().find(|(own, _)| own == key).map(|(_, value)| value)
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn source(&self) -> Option<&Source> {
        if let Self::Text(source) = self { Some(source) } else { None }
    }

    pub fn name(&self) -> Option<&Source> {
        self.get("name")?.source()
    }

    /// A number, a list of them, or a vector written as `{ x, y }` or `cc.v2(x, y)`.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        let number = |value: &Self| if let Self::Number(number) = value { Some(*number) } else { None };
        let numbers: Option<Vec<f64>> = match self {
            Self::List(items) => items.iter().map(number).collect(),
            Self::Object(fields) => fields.iter().map(|(_, value)| number(value)).collect(),
            _ => number(self).map(|number| vec![number]),
        };
        numbers.filter(|numbers| !numbers.is_empty())
    }
}

/// The variables met so far.
pub struct Constants {
    file: Arc<SourceFile>,
    values: HashMap<String, ScriptValue>,
}

impl Constants {
    pub fn new(file: &Arc<SourceFile>) -> Self {
        Self { file: file.clone(), values: HashMap::new() }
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
        self.known(expression.get_inner_expression()).unwrap_or(ScriptValue::Unknown)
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
            Expression::TemplateLiteral(template) => {
                ScriptValue::Text(Source::joined(inside_quotes(), &self.template_parts(template)?)?)
            }
            Expression::BinaryExpression(sum) if sum.operator == BinaryOperator::Addition => {
                let parts = [self.value(&sum.left).source()?.clone(), self.as_text(&sum.right)?];
                ScriptValue::Text(Source::joined(self.span(whole), &parts)?)
            }
            Expression::Identifier(identifier) => self.values.get(identifier.name.as_str())?.clone(),
            Expression::StaticMemberExpression(member) => {
                self.value(&member.object).get(&member.property.name)?.clone()
            }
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
        let lines: Vec<&Source> = lines.items().iter().map(ScriptValue::source).collect::<Option<_>>()?;
        let parts: Vec<Source> = lines.into_iter().flat_map(|line| [separator.clone(), line.clone()]).skip(1).collect();
        Source::joined(self.span(whole), &parts).filter(|_| !parts.is_empty()).map(ScriptValue::Text)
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
