//! The names that a script gives to a material's `setProperty`.

use std::collections::HashSet;
use std::sync::Arc;

use oxc_allocator::Allocator;
use oxc_ast::ast::{Argument, CallExpression, ChainElement, Expression, VariableDeclarator};
use oxc_ast_visit::{Visit, walk};

use crate::effect::parse_script;
use crate::source::{Diagnostic, SourceFile, Span};

pub const SETTER: &str = "setProperty";
/// Other objects have that method too, so the receiver's name must have one of these words.
const MATERIAL_WORDS: [&str; 5] = ["mat", "mats", "mtl", "material", "materials"];
/// A long sum nests as deep as it is long, with no bracket to count.
const MAX_DEPTH: usize = 1000;

/// Without their quotes. Needs a large stack.
pub fn names_set_by(script: &Arc<SourceFile>) -> Result<Vec<Span>, Diagnostic> {
    let allocator = Allocator::default();
    let mut finder = Finder { script, holders: HashSet::new(), names: Vec::new(), depth: 0 };
    finder.visit_program(&parse_script(script, &allocator)?);
    Ok(finder.names)
}

struct Finder<'s> {
    script: &'s Arc<SourceFile>,
    /// The variables whose latest declaration gave them a material.
    holders: HashSet<String>,
    names: Vec<Span>,
    depth: usize,
}

impl Finder<'_> {
    fn is_material(&self, mut value: &Expression<'_>) -> bool {
        loop {
            value = match value.get_inner_expression() {
                Expression::Identifier(variable) => {
                    return self.holders.contains(variable.name.as_str()) || speaks_of_material(&variable.name);
                }
                Expression::StaticMemberExpression(member) => return speaks_of_material(&member.property.name),
                Expression::PrivateFieldExpression(member) => return speaks_of_material(&member.field.name),
                Expression::ComputedMemberExpression(element) => &element.object,
                Expression::CallExpression(call) => &call.callee,
                Expression::NewExpression(call) => &call.callee,
                Expression::ChainExpression(chain) => match &chain.expression {
                    ChainElement::CallExpression(call) => &call.callee,
                    ChainElement::TSNonNullExpression(sure) => &sure.expression,
                    ChainElement::StaticMemberExpression(member) => return speaks_of_material(&member.property.name),
                    _ => return false,
                },
                _ => return false,
            };
        }
    }
}

impl<'a> Visit<'a> for Finder<'_> {
    fn visit_expression(&mut self, expression: &Expression<'a>) {
        if self.depth < MAX_DEPTH {
            self.depth += 1;
            walk::walk_expression(self, expression);
            self.depth -= 1;
        }
    }

    fn visit_variable_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        walk::walk_variable_declarator(self, declarator);
        let Some(name) = declarator.id.get_identifier_name() else { return };
        if declarator.init.as_ref().is_some_and(|value| self.is_material(value)) {
            self.holders.insert(name.to_string());
        } else {
            self.holders.remove(name.as_str());
        }
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        walk::walk_call_expression(self, call);
        let Expression::StaticMemberExpression(method) = call.callee.get_inner_expression() else { return };
        let quoted = match &call.arguments[..] {
            [Argument::StringLiteral(name), _, ..] => name.span,
            [Argument::TemplateLiteral(name), _, ..] if name.expressions.is_empty() => name.span,
            _ => return,
        };
        if method.property.name.as_str() == SETTER && self.is_material(&method.object) {
            self.names.push(self.script.span(quoted.start as usize + 1..quoted.end as usize - 1));
        }
    }
}

/// `heroMat` and `getMaterial` do, and `format` does not.
fn speaks_of_material(name: &str) -> bool {
    let (mut spaced, mut follows_small) = (String::new(), false);
    for character in name.chars() {
        if follows_small && character.is_ascii_uppercase() {
            spaced.push(' ');
        }
        spaced.push(character.to_ascii_lowercase());
        follows_small = character.is_ascii_lowercase();
    }
    spaced.split(|character: char| !character.is_ascii_alphabetic()).any(|word| MATERIAL_WORDS.contains(&word))
}
