//! Adds up a pixel's work by running its program on what is known before any pixel is drawn.
//!
//! Loops with constant bounds thus run their real number of turns, and constant arithmetic is free, as it is after a
//! driver unrolls them. A branch that depends on the pixel counts as its costlier side.

use std::collections::HashMap;

use naga::valid::{Capabilities, FunctionInfo, ModuleInfo, ValidationFlags, Validator};
use naga::{Block, Expression, Function, GlobalVariable, Handle, LocalVariable, Module, Statement, SwitchCase};

use super::{Work, constants};

/// Past this many turns a loop is taken to end in some way that is not known here.
const MAX_TURNS: usize = 10_000;
/// Past this many statements and expressions, what was counted so far stands as a lower bound.
const MAX_STEPS: usize = 2_000_000;
/// The function that the loop budget adds to every loop's condition.
const LOOP_BUDGET: &str = "_turn(";

pub fn count(module: &Module) -> Work {
    let info = Validator::new(ValidationFlags::empty(), Capabilities::all()).validate(module);
    let (Ok(info), Some(entry)) = (info, module.entry_points.first()) else { return Work::default() };
    let mut walk = Walk { module, info: &info, memory: HashMap::new(), work: Work::default(), steps: 0 };
    walk.call(&entry.function, info.get_entry_point(0), Vec::new(), 0);
    walk.work
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Variable {
    Global(Handle<GlobalVariable>),
    /// With the depth of its call.
    Local(usize, Handle<LocalVariable>),
}

#[derive(Clone, Copy)]
enum Known {
    Number(f64),
    Pointer(Variable),
}

/// How a block ends, from the one that skips the most work to the one that skips none.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Flow {
    Return,
    Break,
    Continue,
    Next,
}

type Memory = HashMap<Variable, f64>;

struct Walk<'a> {
    module: &'a Module,
    info: &'a ModuleInfo,
    /// The variables whose values are known.
    memory: Memory,
    work: Work,
    steps: usize,
}

struct Call<'a> {
    function: &'a Function,
    info: &'a FunctionInfo,
    depth: usize,
    arguments: Vec<Option<Known>>,
    /// By expression.
    values: Vec<Option<Known>>,
    /// The value of each `return` that was reached.
    returned: Vec<Option<Known>>,
    /// Whether this turn of the innermost loop has passed a way out whose condition was known.
    passed_known_exit: bool,
}

impl Call<'_> {
    fn number(&self, expression: Handle<Expression>) -> Option<f64> {
        if let Known::Number(number) = self.values[expression.index()]? { Some(number) } else { None }
    }

    fn variable(&self, pointer: Handle<Expression>) -> Option<Variable> {
        if let Known::Pointer(variable) = self.values[pointer.index()]? { Some(variable) } else { None }
    }
}

impl<'a> Walk<'a> {
    fn call(
        &mut self,
        function: &'a Function,
        info: &'a FunctionInfo,
        arguments: Vec<Option<Known>>,
        depth: usize,
    ) -> Option<Known> {
        if function.name.as_deref() == Some(LOOP_BUDGET) {
            return Some(Known::Number(1.0));
        }
        let values = vec![None; function.expressions.len()];
        let mut call =
            Call { function, info, depth, arguments, values, returned: Vec::new(), passed_known_exit: false };
        self.steps += function.expressions.len();
        for (handle, _) in function.expressions.iter().filter(|(_, expression)| expression.needs_pre_emit()) {
            self.evaluate(&mut call, handle);
        }
        for (handle, local) in function.local_variables.iter() {
            self.store(Variable::Local(depth, handle), local.init.and_then(|init| call.number(init)));
        }
        self.block(&mut call, &function.body);
        if let [only] = call.returned[..] { only } else { None }
    }

    fn block(&mut self, call: &mut Call<'a>, block: &'a Block) -> Flow {
        block
            .iter()
            .map(|statement| self.statement(call, statement))
            .find(|flow| *flow != Flow::Next)
            .unwrap_or(Flow::Next)
    }

    fn statement(&mut self, call: &mut Call<'a>, statement: &'a Statement) -> Flow {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            self.work.is_open_ended = true;
            return Flow::Return;
        }
        match statement {
            Statement::Emit(expressions) => {
                for handle in expressions.clone() {
                    self.evaluate(call, handle);
                }
            }
            Statement::Store { pointer, value } => {
                if let Some(variable) = call.variable(*pointer) {
                    self.store(variable, call.number(*value));
                }
            }
            Statement::Call { function, arguments, result } => {
                let arguments = arguments.iter().map(|argument| call.values[argument.index()]).collect();
                let value =
                    self.call(&self.module.functions[*function], &self.info[*function], arguments, call.depth + 1);
                if let Some(result) = result {
                    call.values[result.index()] = value;
                }
            }
            Statement::Block(block) => return self.block(call, block),
            Statement::If { condition, accept, reject } => {
                let Some(condition) = call.number(*condition) else {
                    return self.any_of(call, [accept, reject], Self::block);
                };
                call.passed_known_exit |=
                    [accept, reject].iter().any(|side| matches!(side.last(), Some(Statement::Break)));
                return self.block(call, if condition == 0.0 { reject } else { accept });
            }
            Statement::Switch { cases, .. } => {
                return self.any_of(call, (0..cases.len()).map(|first| &cases[first..]), Self::cases);
            }
            Statement::Loop { body, continuing, break_if } => return self.repeat(call, body, continuing, *break_if),
            Statement::Break => return Flow::Break,
            Statement::Continue => return Flow::Continue,
            Statement::Return { value } => {
                call.returned.push(value.and_then(|value| call.values[value.index()]));
                return Flow::Return;
            }
            Statement::Kill => return Flow::Return,
            _ => {}
        }
        Flow::Next
    }

    /// Runs each way from the same start, and goes on with the most work and what all of them agree on.
    fn any_of<T>(
        &mut self,
        call: &mut Call<'a>,
        ways: impl IntoIterator<Item = T>,
        run: fn(&mut Self, &mut Call<'a>, T) -> Flow,
    ) -> Flow {
        let (start, before) = (self.memory.clone(), self.work);
        let (mut agreed, mut most, mut furthest) = (None, before, Flow::Return);
        for way in ways {
            (self.memory, self.work) = (start.clone(), before);
            self.steps += start.len();
            furthest = furthest.max(run(self, call, way));
            most = most.max(self.work);
            keep_agreed(agreed.get_or_insert_with(|| self.memory.clone()), &self.memory);
        }
        (self.memory, self.work) = (agreed.unwrap_or(start), most);
        furthest
    }

    /// The first case, and those that it falls into.
    fn cases(&mut self, call: &mut Call<'a>, cases: &'a [SwitchCase]) -> Flow {
        for case in cases {
            match self.block(call, &case.body) {
                Flow::Next if case.fall_through => {}
                Flow::Next | Flow::Break => break,
                flow => return flow,
            }
        }
        Flow::Next
    }

    fn repeat(
        &mut self,
        call: &mut Call<'a>,
        body: &'a Block,
        continuing: &'a Block,
        break_if: Option<Handle<Expression>>,
    ) -> Flow {
        let (start, outer_exit) = (self.memory.clone(), call.passed_known_exit);
        let mut after_one_turn = None;
        for _ in 0..MAX_TURNS {
            call.passed_known_exit = false;
            let mut flow = self.block(call, body);
            if flow >= Flow::Continue {
                flow = self.block(call, continuing);
            }
            let leaves = break_if.and_then(|condition| call.number(condition));
            let is_counted = std::mem::replace(&mut call.passed_known_exit, outer_exit) || leaves.is_some();
            match flow {
                Flow::Return => return Flow::Return,
                Flow::Break => return Flow::Next,
                _ if leaves == Some(1.0) => return Flow::Next,
                _ => after_one_turn.get_or_insert(self.work),
            };
            if !is_counted {
                break;
            }
        }
        keep_agreed(&mut self.memory, &start);
        self.work = Work { is_open_ended: true, ..after_one_turn.unwrap_or(self.work) };
        Flow::Next
    }

    fn evaluate(&mut self, call: &mut Call<'a>, handle: Handle<Expression>) {
        let (module, info) = (self.module, call.info);
        let type_of = |handle: Handle<Expression>| info[handle].ty.inner_with(&module.types);
        let expression = &call.function.expressions[handle];
        let value = match *expression {
            Expression::FunctionArgument(index) => call.arguments.get(index as usize).copied().flatten(),
            Expression::GlobalVariable(global) => Some(Known::Pointer(Variable::Global(global))),
            Expression::LocalVariable(local) => Some(Known::Pointer(Variable::Local(call.depth, local))),
            Expression::Load { pointer } => {
                call.variable(pointer).and_then(|variable| self.memory.get(&variable).copied()).map(Known::Number)
            }
            _ => {
                constants::fold(module, expression, type_of(handle), |operand| call.number(operand)).map(Known::Number)
            }
        };
        if value.is_none() {
            self.work = self.work + Work::of(expression, type_of(handle), type_of);
        }
        call.values[handle.index()] = value;
        self.steps += 1;
    }

    fn store(&mut self, variable: Variable, value: Option<f64>) {
        match value {
            Some(value) => self.memory.insert(variable, value),
            None => self.memory.remove(&variable),
        };
    }
}

fn keep_agreed(memory: &mut Memory, other: &Memory) {
    memory.retain(|variable, value| other.get(variable) == Some(value));
}
