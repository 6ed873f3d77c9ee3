//! Which variables an expression writes, and the numbers that a variable is made of.

use std::collections::HashMap;

use crate::glsl::tree::{Expression, ExpressionId, ExpressionKind, Function, Meaning, Storage, SymbolId, SymbolKind};
use crate::glsl::{Base, Tree, Type, ValueType};

/// An array or a struct of more scalars, vectors and matrices than this is not followed whole.
const MAX_LEAVES: usize = 64;

pub struct Writes<'t, 'a> {
    tree: &'t Tree<'a>,
    functions: HashMap<SymbolId, &'t Function<'a>>,
}

impl<'t, 'a> Writes<'t, 'a> {
    pub fn of(tree: &'t Tree<'a>) -> Self {
        Self { tree, functions: tree.functions().map(|(function, _)| (function.symbol, function)).collect() }
    }

    /// What an assignment, an increment or a call with `out` arguments writes to.
    pub fn targets(&self, expression: &Expression<'a>) -> Vec<&'t Expression<'a>> {
        let mut targets: Vec<ExpressionId> = Vec::new();
        match expression.kind {
            ExpressionKind::Assignment { target, .. } => targets.push(target),
            ExpressionKind::Prefix { operator, operand } | ExpressionKind::Postfix { operand, operator }
                if operator.is("++") || operator.is("--") =>
            {
                targets.push(operand)
            }
            ExpressionKind::Call { name, ref arguments } => match self.tree.meaning(expression.range.start) {
                Meaning::Uses(symbol) => {
                    let parameters = self.functions.get(&symbol).map_or(&[][..], |function| &function.parameters);
                    for (parameter, argument) in parameters.iter().zip(arguments) {
                        if matches!(parameter.storage(), Storage::Out | Storage::InOut) {
                            targets.push(*argument);
                        }
                    }
                }
                _ if name.is("modf") => targets.extend(arguments.get(1)),
                _ => {}
            },
            _ => {}
        }
        targets.into_iter().map(|target| &self.tree[target]).collect()
    }
}

/// `a[i].x`, `a[i]` and then `a`.
pub fn bases<'t, 'a>(tree: &'t Tree<'a>, target: &'t Expression<'a>) -> impl Iterator<Item = &'t Expression<'a>> {
    std::iter::successors(Some(target), |outer| match outer.kind {
        ExpressionKind::Field { base, .. } | ExpressionKind::Index { base, .. } | ExpressionKind::Group(base) => {
            Some(&tree[base])
        }
        _ => None,
    })
}

/// The name of the variable that a target is part of.
pub fn whole<'t, 'a>(tree: &'t Tree<'a>, target: &'t Expression<'a>) -> &'t Expression<'a> {
    bases(tree, target).last().unwrap_or(target)
}

/// Whether working it out twice is the same as once.
pub fn is_repeatable(tree: &Tree<'_>, expression: &Expression<'_>) -> bool {
    expression.range.clone().all(|at| {
        let is_call = tree.symbol_at(at).is_some_and(|symbol| matches!(symbol.kind, SymbolKind::Function(_)));
        !is_call && !matches!(tree.tokens[at].text.as_str(), "++" | "--") && !tree.tokens[at].text.ends_with('=')
    })
}

/// The code and the type of each scalar, vector and matrix in a variable. Nothing for a sampler, or for too many.
pub fn leaves(tree: &Tree<'_>, code: &str, ty: Type) -> Option<Vec<(String, ValueType)>> {
    let mut found = Vec::new();
    let mut unopened = vec![(code.to_owned(), ty)];
    while let Some((code, ty)) = unopened.pop() {
        if ty.length.is_some() {
            unopened.extend((0..ty.known_length()?).rev().map(|index| (format!("{code}[{index}]"), ty.base.into())));
        } else if let Base::Struct(symbol) = ty.base
            && let SymbolKind::Struct(members) = &tree[symbol].kind
        {
            let members = members.iter().rev().map(|member| &tree[*member]);
            unopened.extend(members.map(|member| (format!("{code}.{}", member.name.text), member.ty)));
        } else {
            found.push((code, ty.value()?));
        }
        if found.len() + unopened.len() > MAX_LEAVES {
            return None;
        }
    }
    Some(found)
}

/// The code of each number in a value, column by column.
pub fn components(code: &str, ty: ValueType) -> Vec<String> {
    let component = |index: usize| match (ty.columns, ty.rows) {
        (1, 1) => code.to_owned(),
        (1, _) => format!("{code}[{index}]"),
        (_, rows) => format!("{code}[{}][{}]", index / rows, index % rows),
    };
    (0..ty.components()).map(component).collect()
}
