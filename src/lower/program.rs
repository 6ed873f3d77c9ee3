//! One stage as WebGL 1 would compile it, and what the rewrites need to know of its expressions.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::source::Source;
use crate::effect::{Dialect, Unit};
use crate::glsl::tree::{
    Expression, ExpressionId, ExpressionKind, Function, Item, Meaning, Statement, StatementKind, Storage, SymbolId,
    SymbolKind, Variable,
};
use crate::glsl::{Origin, Token, Tree, words};
use crate::shader::ShaderStage;
use crate::source::{SourceFile, Span};

/// Where some text starts.
pub type Place = (*const SourceFile, usize);

pub fn place(span: &Span) -> Place {
    (std::sync::Arc::as_ptr(&span.file), span.range().start)
}

pub struct Program<'a> {
    pub unit: &'a Unit,
    pub stage: ShaderStage,
    pub dialect: Dialect,
    pub tree: &'a Tree<'a>,
    pub source: &'a Source,
    /// For each expression.
    facts: Vec<Facts>,
    /// The indices of the names whose variables are written there.
    written_names: HashSet<usize>,
    /// How many tokens of the tree were written at each place.
    copies: HashMap<Place, usize>,
    words: HashSet<&'a str>,
}

#[derive(Clone, Copy, Default)]
struct Facts {
    is_constant: bool,
    has_effects: bool,
    is_written: bool,
}

impl<'a> Program<'a> {
    pub fn new(unit: &'a Unit, stage: ShaderStage, dialect: Dialect, tree: &'a Tree<'a>, source: &'a Source) -> Self {
        let mut copies = HashMap::new();
        for span in tree.tokens.iter().filter_map(Token::written) {
            *copies.entry(place(span)).or_default() += 1;
        }
        let written = source.pieces.iter().flat_map(|piece| &piece.tokens);
        let words = written.chain(tree.tokens).filter(|token| token.is_word()).map(|word| word.text.as_str()).collect();
        let facts = vec![Facts::default(); tree.expressions.len()];
        let mut program =
            Self { unit, stage, dialect, tree, source, facts, written_names: HashSet::new(), copies, words };
        program.study();
        program
    }

    fn study(&mut self) {
        let tree = self.tree;
        let mut constants = HashMap::new();
        for variable in self.variables().filter(|variable| variable.storage() == Storage::Const) {
            constants.extend(variable.initializer.map(|value| (variable.symbol, value)));
        }
        let functions: HashMap<SymbolId, &Function<'_>> =
            tree.functions().map(|(function, _)| (function.symbol, function)).collect();
        for (at, expression) in tree.expressions.iter().enumerate() {
            let callee = self.symbol(expression.range.start).and_then(|symbol| functions.get(&symbol));
            let targets = targets(expression, callee.copied());
            let operands = expression.kind.operands();
            let may_be_constant = match expression.kind {
                ExpressionKind::Name(name) => match self.symbol(expression.range.start) {
                    Some(symbol) => constants.get(&symbol).is_some_and(|value| self.is_constant(*value)),
                    None => name.text.starts_with("gl_Max"),
                },
                ExpressionKind::Call { name, .. } => {
                    callee.is_none() && words::ES100_FUNCTIONS.contains(&name.text.as_str())
                }
                ExpressionKind::Binary { operator, .. } => !operator.is(","),
                _ => targets.is_empty() && expression.ty.length.is_none(),
            };
            // A function of the author's may write to a global.
            let is_own_call = matches!(expression.kind, ExpressionKind::Call { .. }) && callee.is_some();
            self.facts[at].is_constant = may_be_constant && operands.iter().all(|operand| self.is_constant(*operand));
            self.facts[at].has_effects =
                is_own_call || !targets.is_empty() || operands.iter().any(|operand| self.has_effects(*operand));
            for target in targets {
                self.mark_written(target);
            }
        }
    }

    fn mark_written(&mut self, mut target: ExpressionId) {
        loop {
            let (expression, at) = (&self.tree[target], self.index(&self.tree[target]));
            self.facts[at].is_written = true;
            match expression.kind {
                ExpressionKind::Index { base, .. }
                | ExpressionKind::Field { base, .. }
                | ExpressionKind::Group(base) => target = base,
                _ => break self.written_names.extend([expression.range.start]),
            }
        }
    }

    fn index(&self, expression: &Expression<'a>) -> usize {
        self.tree.expressions.element_offset(expression).expect("the expression is one of this tree's")
    }

    /// By the rules of GLSL ES 1.00, where no array is.
    pub fn is_constant(&self, expression: ExpressionId) -> bool {
        self.facts[self.index(&self.tree[expression])].is_constant
    }

    /// Whether working it out twice, or never, could change anything.
    pub fn has_effects(&self, expression: ExpressionId) -> bool {
        self.facts[self.index(&self.tree[expression])].has_effects
    }

    /// Whether it, or a part of it, is assigned to.
    pub fn is_written(&self, expression: &Expression<'a>) -> bool {
        self.facts[self.index(expression)].is_written
    }

    pub fn is_written_in(&self, variable: SymbolId, mut tokens: Range<usize>) -> bool {
        tokens.any(|at| self.written_names.contains(&at) && self.symbol(at) == Some(variable))
    }

    /// Whether code that runs between the token at `from` and an expression may write to a variable that it reads.
    pub fn is_changed_since(&self, from: usize, expression: &Expression<'a>) -> bool {
        let tree = self.tree;
        let read: HashSet<SymbolId> = expression.range.clone().filter_map(|at| self.symbol(at)).collect();
        let reads_global =
            read.iter().any(|own| tree[*own].is_global && tree[*own].kind == SymbolKind::Variable(Storage::Plain));
        let before = tree.expressions[..self.index(expression)].iter().rev();
        before.take_while(|earlier| earlier.range.start >= from).any(|earlier| {
            let is_own_call =
                matches!(earlier.kind, ExpressionKind::Call { .. }) && self.symbol(earlier.range.start).is_some();
            earlier.range.end <= expression.range.start
                && self.facts[self.index(earlier)].has_effects
                && (is_own_call && reads_global
                    || read.iter().any(|own| self.is_written_in(*own, earlier.range.clone())))
        })
    }

    /// The expressions round one in its statement, innermost first.
    pub fn around(&self, inner: &Expression<'a>, statement: &Statement<'a>) -> Vec<&'a Expression<'a>> {
        let later = self.tree.expressions[self.index(inner) + 1..].iter();
        let own = later.take_while(|outer| outer.range.end <= statement.range.end);
        own.filter(|outer| outer.range.contains(&inner.range.start)).collect()
    }

    /// Its value, if it is a whole number that no material can change.
    pub fn fixed_value(&self, expression: &Expression<'a>) -> Option<i32> {
        let is_of_material = self.tree.tokens[expression.range.clone()].iter().any(|t| t.origin == Origin::Generated);
        if is_of_material { None } else { expression.value?.try_into().ok() }
    }

    /// What the token at an index refers to.
    pub fn symbol(&self, token: usize) -> Option<SymbolId> {
        if token >= self.tree.tokens.len() {
            return None;
        }
        if let Meaning::Uses(symbol) = self.tree.meaning(token) { Some(symbol) } else { None }
    }

    /// The name and arguments, if it calls one of the language's own functions.
    pub fn built_in_call<'e>(&self, expression: &'e Expression<'a>) -> Option<(&'a str, &'e [ExpressionId])> {
        let ExpressionKind::Call { name, arguments } = &expression.kind else { return None };
        let name: &'a Token = name;
        self.symbol(expression.range.start).is_none().then_some((name.text.as_str(), arguments))
    }

    /// Globals, then locals.
    pub fn variables(&self) -> impl Iterator<Item = &'a Variable<'a>> + use<'a> {
        self.tree.globals().chain(self.tree.statements.iter().flat_map(Statement::variables))
    }

    /// The innermost one round a token.
    pub fn statement_at(&self, token: usize) -> Option<&'a Statement<'a>> {
        let statements = &self.tree.statements;
        let next = statements.get(statements.partition_point(|statement| statement.range.end <= token))?;
        std::iter::once(next).chain(self.tree.ancestors(next)).find(|statement| statement.range.contains(&token))
    }

    /// Whether several statements can take its place with no braces round them.
    pub fn is_in_block(&self, statement: &Statement<'a>) -> bool {
        statement.parent.is_some_and(|parent| matches!(self.tree[parent].kind, StatementKind::Block(_)))
    }

    /// Whether it stands in the header of a `for`, where only one statement can.
    pub fn starts_loop(&self, statement: &Statement<'a>) -> bool {
        let parent = statement.parent.map(|parent| &self.tree[parent].kind);
        matches!(parent, Some(StatementKind::For { start, .. }) if self.tree[*start].range == statement.range)
    }

    pub fn entry_name(&self) -> &'a str {
        self.unit.entry.as_deref().unwrap_or("main")
    }

    /// The entry function, and its body.
    pub fn entry(&self) -> Option<(&'a Item<'a>, &'a Statement<'a>)> {
        let (_, body) = self.tree.functions().find(|(function, _)| function.name.is(self.entry_name()))?;
        Some((self.tree.item_at(body.range.start)?, body))
    }

    /// The names of the functions that the entry reaches, where `mentions` gives the tokens that count for each.
    pub fn reached(&self, mentions: impl Fn(&'a Item<'a>) -> &'a [Token]) -> HashSet<&'a str> {
        let mut unreached: HashMap<&str, Vec<&Item<'_>>> = HashMap::new();
        for item in &self.tree.items {
            if let Some(function) = item.function().filter(|function| function.body.is_some()) {
                unreached.entry(&function.name.text).or_default().push(item);
            }
        }
        let (mut reached, mut names) = (HashSet::new(), vec![self.entry_name()]);
        while let Some(name) = names.pop() {
            for item in unreached.remove(name).unwrap_or_default() {
                reached.insert(name);
                names.extend(mentions(item).iter().map(|token| token.text.as_str()));
            }
        }
        reached
    }

    /// The names of the functions that can run.
    pub fn live_functions(&self) -> HashSet<&'a str> {
        self.reached(|item| &self.tree.tokens[item.range.clone()])
    }

    /// The tokens outside functions, and in those that can run.
    pub fn live_tokens(&self) -> impl Iterator<Item = usize> + use<'a> {
        let live = self.live_functions();
        let is_live = move |item: &&Item<'_>| item.function().is_none_or(|own| live.contains(own.name.text.as_str()));
        self.tree.items.iter().filter(is_live).flat_map(|item| item.range.clone())
    }

    pub fn copies(&self, written: &Span) -> usize {
        self.copies.get(&place(written)).copied().unwrap_or(0)
    }

    /// A name that the program does not use.
    pub fn free_name(&self, wanted: &str) -> String {
        self.name_like(wanted, |_| false)
    }

    /// The name of a function or macro that we add. One that we added before is known by its comment.
    pub fn helper_name(&self, wanted: &str) -> String {
        self.name_like(wanted, |name| self.source.contains(&format!("// {name}: ")))
    }

    fn name_like(&self, wanted: &str, is_ours: impl Fn(&str) -> bool) -> String {
        let mut names = std::iter::once(wanted.to_owned()).chain((2..).map(|number| format!("{wanted}{number}")));
        names.find(|name| !self.words.contains(name.as_str()) || is_ours(name)).unwrap_or_default()
    }
}

/// What an expression itself assigns to.
fn targets(expression: &Expression<'_>, callee: Option<&Function<'_>>) -> Vec<ExpressionId> {
    match (&expression.kind, callee) {
        (ExpressionKind::Assignment { target, .. }, _) => vec![*target],
        (ExpressionKind::Prefix { operator, operand } | ExpressionKind::Postfix { operator, operand }, _)
            if operator.is("++") || operator.is("--") =>
        {
            vec![*operand]
        }
        (ExpressionKind::Call { arguments, .. }, Some(callee)) => {
            let pairs = arguments.iter().zip(&callee.parameters);
            let outputs = pairs.filter(|(_, parameter)| matches!(parameter.storage(), Storage::Out | Storage::InOut));
            outputs.map(|(argument, _)| *argument).collect()
        }
        _ => Vec::new(),
    }
}
