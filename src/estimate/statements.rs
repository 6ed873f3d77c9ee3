//! Branches, loops and calls.

use std::mem::{replace, take};

use super::memory::{Slot, Value, fitted, paired};
use super::{Call, Lane, MAX_CALL_DEPTH, MAX_STEPS, Run, Sources};
use crate::glsl::tree::{ExpressionId, Function, Statement, StatementId, StatementKind, Storage, Variable};

/// Each turn after the first opens a range or adds a source, so real loops hold still in three or four.
const MAX_TURNS: usize = 12;

impl<'a> Run<'_, 'a> {
    /// Browsers set a new variable to zero.
    pub(super) fn declare(&mut self, variable: &Variable<'a>) {
        let value = variable.initializer.map_or_else(|| [Lane::ZERO].into(), |value| self.value(value));
        self.memory.set(Slot::Declared(variable.symbol), fitted(&value, variable.resolved));
    }

    pub(super) fn enter(
        &mut self,
        (function, body): (&Function<'a>, &Statement<'a>),
        arguments: &[ExpressionId],
    ) -> Value {
        if self.call.depth >= MAX_CALL_DEPTH {
            self.steps += MAX_STEPS;
        }
        let site = self.site;
        let values: Vec<Value> = arguments.iter().map(|argument| self.value(*argument)).collect();
        self.site = site;
        for (parameter, value) in function.parameters.iter().zip(values) {
            // An `out` parameter starts as a new variable does.
            let value = if parameter.storage() == Storage::Out { [Lane::ZERO].into() } else { value };
            self.memory.set(Slot::Declared(parameter.symbol), fitted(&value, parameter.resolved));
        }
        let is_authors = self.inputs.is_authors(function.name);
        let inner = Call { depth: self.call.depth + 1, is_authors, ..Call::default() };
        let outer = replace(&mut self.call, inner);
        self.run(body);
        let ended = replace(&mut self.call, outer);
        self.memory.join(ended.at_return, ended.guards);
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            if matches!(parameter.storage(), Storage::Out | Storage::InOut)
                && let Some(value) = self.memory.get(Slot::Declared(parameter.symbol)).cloned()
            {
                self.store(*argument, &value);
            }
        }
        ended.result.unwrap_or_else(|| [Lane::ZERO].into())
    }

    fn run(&mut self, statement: &Statement<'a>) {
        self.steps += 1;
        if self.steps > MAX_STEPS || !self.memory.is_reached() {
            return;
        }
        let tree = self.tree;
        match &statement.kind {
            StatementKind::Block(statements) => {
                for inner in statements {
                    if let StatementKind::Expression(expression) = tree[*inner].kind {
                        self.call.block_statement = Some(expression);
                    }
                    self.run(&tree[*inner]);
                }
            }
            StatementKind::Declaration(declaration) => {
                for variable in &declaration.variables {
                    self.declare(variable);
                }
            }
            StatementKind::Expression(expression) => drop(self.value(*expression)),
            StatementKind::If { branches, otherwise } => self.choose(branches, *otherwise),
            StatementKind::For { start, condition, step, body } => {
                self.run(&tree[*start]);
                self.repeat(*condition, *body, *step);
            }
            StatementKind::While { condition, body } => self.repeat(Some(*condition), *body, None),
            StatementKind::Return(value) => self.give_back(*value),
            StatementKind::Break => self.call.at_break.join(take(&mut self.memory), self.call.guards),
            StatementKind::Continue => self.call.at_continue.join(take(&mut self.memory), self.call.guards),
            StatementKind::Discard => {
                self.found.discards_by |= self.call.guards | self.tests;
                // With no condition round it, it is what an earlier `return` has left.
                self.found.discard_tests |= if self.tests == Sources::NONE { self.call.guards } else { self.tests };
                take(&mut self.memory);
            }
            StatementKind::Precision(_) | StatementKind::Empty => {}
            // WebGL 1 has neither, so Creator refuses the effect.
            StatementKind::Do { .. }
            | StatementKind::Switch { .. }
            | StatementKind::Label(_)
            | StatementKind::Broken => self.steps += MAX_STEPS,
        }
    }

    fn give_back(&mut self, expression: Option<ExpressionId>) {
        let value = expression.map(|expression| self.value(expression));
        let guards = self.call.guards;
        self.call.result = match (self.call.result.take(), value) {
            (Some(earlier), Some(value)) => Some(paired(&earlier, &value, |a, b| a.either(b, guards))),
            (earlier, value) => earlier.or(value),
        };
        self.call.at_return.join(take(&mut self.memory), guards);
    }

    fn choose(&mut self, branches: &[(ExpressionId, StatementId)], otherwise: Option<StatementId>) {
        let (mut ends, mut cause) = (Vec::new(), Sources::NONE);
        let outer_tests = self.tests;
        for (condition, body) in branches {
            let truth = self.value(*condition)[0];
            if truth == Lane::ZERO {
                continue;
            }
            cause |= truth.from;
            self.tests |= truth.from;
            self.call.guards |= truth.from;
            self.steps += self.memory.size();
            let if_false = if truth == Lane::ONE { Default::default() } else { self.memory.clone() };
            self.run(&self.tree[*body]);
            ends.push(replace(&mut self.memory, if_false));
            if !self.memory.is_reached() || self.steps > MAX_STEPS {
                break;
            }
        }
        if let Some(otherwise) = otherwise {
            self.run(&self.tree[otherwise]);
        }
        self.tests = outer_tests;
        for end in ends {
            self.memory.join(end, cause);
        }
    }

    /// The first turn is run as it is, so that what it always does is not lost among the later ones.
    fn repeat(&mut self, condition: Option<ExpressionId>, body: StatementId, step: Option<ExpressionId>) {
        let outer = (take(&mut self.call.at_break), take(&mut self.call.at_continue));
        for turn in 0..MAX_TURNS {
            self.steps += 3 * self.memory.size();
            let before = self.memory.clone();
            let truth = condition.map_or(Lane::ONE, |condition| self.value(condition)[0]);
            self.call.guards |= truth.from;
            if truth != Lane::ONE {
                self.call.at_break.join(self.memory.clone(), self.call.guards);
            }
            if truth == Lane::ZERO || self.steps > MAX_STEPS {
                break;
            }
            self.run(&self.tree[body]);
            self.memory.join(take(&mut self.call.at_continue), self.call.guards);
            if !self.memory.is_reached() {
                break;
            }
            if let Some(step) = step {
                self.value(step);
            }
            if turn > 0 {
                let next = replace(&mut self.memory, before.clone());
                self.memory.widen(next);
                if self.memory == before {
                    break;
                }
            }
        }
        self.memory = replace(&mut self.call.at_break, outer.0);
        self.call.at_continue = outer.1;
    }
}
