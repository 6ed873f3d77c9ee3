//! Finds the cycles in a shot's programs, by running them on the [`Pace`] of each number in place of the number.
//!
//! The result is only a suggestion, so what is hard to follow is passed over: structs, arrays, matrices and early exits.

use std::collections::HashMap;

use super::pace::Pace::{self, Known, Lost, Rising, Steady};
use crate::glsl::tree::{
    ExpressionId, ExpressionKind, Function, Meaning, StatementId, StatementKind, Storage, SymbolId, Variable,
};
use crate::glsl::{Scalar, Token, Tree, Type};
use crate::render::DrawSource;
use crate::scene::Shot;
use crate::source::Diagnostic;

/// Later turns of a loop seldom bring a new cycle.
const MAX_TURNS: usize = 32;
/// Past this many expressions, the cycles found so far stand.
const MAX_STEPS: usize = 200_000;
/// Spread unevenly, so that only a value which rises evenly seems to.
const MOMENTS_SECS: [f64; 3] = [0.37, 1.29, 2.93];
const RATE_TOLERANCE: f64 = 1e-6;
/// Seconds, the length of a frame, frames, and seconds again.
const CC_TIME: [Pace; 4] = [Rising(1.0), Steady, Rising(60.0), Rising(1.0)];

#[derive(Debug, Default)]
pub struct Cycles {
    pub secs: Vec<f64>,
    /// Whether the clock is also used in a way that was not followed.
    pub is_incomplete: bool,
}

/// One for each component of a scalar or vector, and one for the whole of anything else.
type Paces = Vec<Pace>;

pub fn cycles(shot: &Shot<'_>) -> Result<Cycles, Diagnostic> {
    let shots = MOMENTS_SECS.map(|time_secs| Shot { time_secs, ..*shot });
    let frames = [shots[0].frame()?, shots[1].frame()?, shots[2].frame()?];
    let mut cycles = Cycles::default();
    for (index, draw) in frames[0].draws.iter().enumerate() {
        let mut inputs = HashMap::from([("cc_time".to_owned(), CC_TIME.to_vec())]);
        for (name, numbers) in &draw.material.values {
            let at_moments = |at: usize| frames.each_ref().map(|frame| frame.draws[index].material.values[name][at]);
            inputs.insert((*name).into(), (0..numbers.len()).map(at_moments).map(pace_through).collect());
        }
        for stage in draw.material.program.stages() {
            run(&stage.source, &mut inputs, &mut cycles);
        }
    }
    Ok(cycles)
}

/// Of a uniform that has these values at [`MOMENTS_SECS`].
fn pace_through(values: [f64; 3]) -> Pace {
    let [early, late] = [0, 1].map(|at| (values[at + 1] - values[at]) / (MOMENTS_SECS[at + 1] - MOMENTS_SECS[at]));
    if early == 0.0 && late == 0.0 {
        Known(values[0])
    } else if (early - late).abs() < RATE_TOLERANCE * late.abs() {
        Rising(late)
    } else {
        Steady
    }
}

/// Runs a stage's `main`, and adds its outputs to `inputs` for the next.
fn run(tokens: &[Token], inputs: &mut HashMap<String, Paces>, cycles: &mut Cycles) {
    let tree = &Tree::parse(tokens);
    let functions = tree.functions().map(|(function, _)| (function.symbol, function)).collect();
    let mut walk =
        Walk { tree, functions, inputs, cycles, memory: HashMap::new(), calls: Vec::new(), doubt: 0, steps: 0 };
    for variable in tree.globals().filter(|variable| variable.storage() != Storage::Uniform) {
        if variable.initializer.is_some() || !walk.inputs.contains_key(variable.name.text.as_str()) {
            walk.declare(variable);
        }
    }
    if let Some((main, _)) = tree.functions().find(|(function, _)| function.name.is("main")) {
        walk.call(main, &[]);
    }
    let mut memory = walk.memory;
    for variable in tree.globals().filter(|variable| matches!(variable.storage(), Storage::Out | Storage::Varying)) {
        inputs.extend(memory.remove(&variable.symbol).map(|slot| (variable.name.text.to_string(), slot.paces)));
    }
}

struct Walk<'a> {
    tree: &'a Tree<'a>,
    functions: HashMap<SymbolId, &'a Function<'a>>,
    /// Uniforms and varyings.
    inputs: &'a HashMap<String, Paces>,
    cycles: &'a mut Cycles,
    memory: HashMap<SymbolId, Slot>,
    /// The functions that are running, innermost last.
    calls: Vec<Call>,
    /// How many branches deep we are that a pixel may or may not take.
    doubt: usize,
    steps: usize,
}

struct Slot {
    paces: Paces,
    /// Where it was declared. A write under more doubt may not happen.
    doubt: usize,
}

struct Call {
    function: SymbolId,
    doubt: usize,
    result: Option<Paces>,
    has_returned: bool,
}

impl<'a> Walk<'a> {
    fn declare(&mut self, variable: &Variable<'_>) {
        let paces = variable.initializer.map_or(vec![Steady], |value| self.evaluate(value));
        self.memory.insert(variable.symbol, Slot { paces, doubt: self.doubt });
    }

    fn call(&mut self, function: &'a Function<'a>, arguments: &[ExpressionId]) -> Paces {
        let given: Vec<Paces> = arguments.iter().map(|argument| self.evaluate(*argument)).collect();
        let is_running = self.calls.iter().any(|call| call.function == function.symbol);
        let (Some(body), false) = (function.body, is_running) else { return vec![Steady] };
        for (parameter, paces) in function.parameters.iter().zip(given) {
            self.memory.insert(parameter.symbol, Slot { paces, doubt: self.doubt });
        }
        self.calls.push(Call { function: function.symbol, doubt: self.doubt, result: None, has_returned: false });
        self.execute(body);
        let result = self.calls.pop().and_then(|call| call.result);
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            if matches!(parameter.storage(), Storage::Out | Storage::InOut) {
                self.assign(*argument, self.memory[&parameter.symbol].paces.clone());
            }
        }
        result.unwrap_or(vec![Steady])
    }

    fn execute(&mut self, statement: StatementId) {
        if self.steps > MAX_STEPS {
            self.cycles.is_incomplete = true;
            return;
        }
        if self.calls.last().is_some_and(|call| call.has_returned) {
            return;
        }
        match &self.tree[statement].kind {
            StatementKind::Block(statements) => {
                for statement in statements {
                    self.execute(*statement);
                }
            }
            StatementKind::Declaration(declaration) => {
                for variable in &declaration.variables {
                    self.declare(variable);
                }
            }
            StatementKind::Expression(expression) => drop(self.evaluate(*expression)),
            StatementKind::If { branches, otherwise } => self.branch(branches, *otherwise),
            StatementKind::For { start, condition, step, body } => {
                self.execute(*start);
                self.repeat(*condition, *body, *step);
            }
            StatementKind::While { condition, body } | StatementKind::Do { body, condition } => {
                self.repeat(Some(*condition), *body, None)
            }
            StatementKind::Switch { body, .. } => self.execute_in_doubt(*body),
            StatementKind::Return(value) => {
                let paces = value.map_or(vec![Steady], |value| self.evaluate(value));
                let Some(call) = self.calls.last_mut() else { return };
                call.result = Some(call.result.as_ref().map_or(paces.clone(), |other| zip(other, &paces, Pace::or)));
                call.has_returned = call.doubt == self.doubt;
            }
            _ => {}
        }
    }

    fn execute_in_doubt(&mut self, statement: StatementId) {
        self.doubt += 1;
        self.execute(statement);
        self.doubt -= 1;
    }

    fn branch(&mut self, branches: &[(ExpressionId, StatementId)], otherwise: Option<StatementId>) {
        let doubt = self.doubt;
        let mut last = otherwise;
        for (condition, body) in branches {
            match self.evaluate(*condition)[0] {
                Known(0.0) => {}
                Known(_) => {
                    last = Some(*body);
                    break;
                }
                _ => {
                    self.doubt = doubt + 1;
                    self.execute(*body);
                }
            }
        }
        if let Some(body) = last {
            self.execute(body);
        }
        self.doubt = doubt;
    }

    fn repeat(&mut self, condition: Option<ExpressionId>, body: StatementId, step: Option<ExpressionId>) {
        for _ in 0..MAX_TURNS {
            match condition.map_or(Steady, |condition| self.evaluate(condition)[0]) {
                Known(0.0) => return,
                Known(_) => self.execute(body),
                _ => return self.execute_in_doubt(body),
            }
            if let Some(step) = step {
                self.evaluate(step);
            }
        }
    }

    fn evaluate(&mut self, expression: ExpressionId) -> Paces {
        self.steps += 1;
        let paces = self.operate(expression);
        let paces = fitted(paces, self.tree[expression].ty);
        self.cycles.is_incomplete |= paces.contains(&Lost);
        paces
    }

    fn operate(&mut self, expression: ExpressionId) -> Paces {
        match &self.tree[expression].kind {
            ExpressionKind::Literal(token) => vec![literal(token, self.tree[expression].value)],
            ExpressionKind::Name(name) => self.read(name),
            ExpressionKind::Group(inner) => self.evaluate(*inner),
            ExpressionKind::Prefix { operator, operand } | ExpressionKind::Postfix { operand, operator } => {
                let (binary, number) = match operator.text.as_str() {
                    "++" => return self.update(*operand, "+", &[Known(1.0)]),
                    "--" => return self.update(*operand, "-", &[Known(1.0)]),
                    "-" => ("*", -1.0),
                    "!" => ("==", 0.0),
                    _ => ("*", 1.0),
                };
                let paces = self.evaluate(*operand);
                self.combine(&paces, binary, &[Known(number)])
            }
            ExpressionKind::Binary { left, operator, right } => {
                let (left, right) = (self.evaluate(*left), self.evaluate(*right));
                if operator.is(",") { right } else { self.combine(&left, &operator.text, &right) }
            }
            ExpressionKind::Assignment { target, operator, value } => {
                let paces = self.evaluate(*value);
                match operator.text.trim_end_matches('=') {
                    "" => self.assign(*target, paces),
                    operator => self.update(*target, operator, &paces),
                }
            }
            ExpressionKind::Choice { condition, then, otherwise } => match self.evaluate(*condition)[0] {
                Known(0.0) => self.evaluate(*otherwise),
                Known(_) => self.evaluate(*then),
                _ => zip(&self.evaluate(*then), &self.evaluate(*otherwise), Pace::or),
            },
            ExpressionKind::Call { name, arguments } => {
                match self.symbol_of(name).and_then(|symbol| self.functions.get(&symbol)) {
                    Some(function) => self.call(function, arguments),
                    None => self.call_builtin(&name.text, arguments),
                }
            }
            ExpressionKind::Constructor { arguments, .. } => {
                arguments.iter().flat_map(|argument| self.evaluate(*argument)).collect()
            }
            ExpressionKind::Field { base, .. } | ExpressionKind::Index { base, .. } => {
                let paces = self.evaluate(*base);
                match self.components(expression) {
                    Some(components) => components.into_iter().map(|at| component(&paces, at)).collect(),
                    None => vec![whole(&paces)],
                }
            }
            ExpressionKind::Length(_) | ExpressionKind::Missing => vec![Steady],
        }
    }

    fn call_builtin(&mut self, name: &str, arguments: &[ExpressionId]) -> Paces {
        let given: Vec<Paces> = arguments.iter().map(|argument| self.evaluate(*argument)).collect();
        match (name, &given[..]) {
            // A picture that repeats comes round after one width, and one that mirrors after two.
            (_, [_, place, ..]) if name.starts_with("texture") => {
                self.cycles.secs.extend(place.iter().filter_map(|pace| pace.cycle_secs(1.0)));
                vec![Steady]
            }
            ("dot", [left, right]) => {
                vec![self.combine(left, "*", right).into_iter().fold(Known(0.0), |sum, term| sum.binary("+", term))]
            }
            ("length" | "distance" | "normalize" | "cross" | "reflect" | "refract", _) => vec![whole(&given.concat())],
            _ => self.apply(name, &given),
        }
    }

    /// A function of each component in turn.
    fn apply(&mut self, name: &str, arguments: &[Paces]) -> Paces {
        let mut result = Vec::new();
        for at in 0..arguments.iter().map(Vec::len).max().unwrap_or(0) {
            let (pace, cycle) = Pace::call(name, &Vec::from_iter(arguments.iter().map(|paces| component(paces, at))));
            self.cycles.secs.extend(cycle);
            result.push(pace);
        }
        result
    }

    fn combine(&mut self, left: &[Pace], operator: &str, right: &[Pace]) -> Paces {
        if operator == "%" {
            return self.apply(operator, &[left.into(), right.into()]);
        }
        zip(left, right, |left, right| left.binary(operator, right))
    }

    fn read(&self, name: &Token) -> Paces {
        let stored = self.symbol_of(name).and_then(|symbol| self.memory.get(&symbol)).map(|slot| &slot.paces);
        stored.or_else(|| self.inputs.get(name.text.as_str())).cloned().unwrap_or(vec![Steady])
    }

    fn update(&mut self, target: ExpressionId, operator: &str, operand: &[Pace]) -> Paces {
        let old = self.evaluate(target);
        let new = self.combine(&old, operator, operand);
        self.assign(target, new)
    }

    /// Returns what it was given.
    fn assign(&mut self, target: ExpressionId, paces: Paces) -> Paces {
        match self.tree[target].kind {
            ExpressionKind::Name(name) => {
                if let Some(slot) = self.symbol_of(name).and_then(|symbol| self.memory.get_mut(&symbol)) {
                    slot.paces =
                        if slot.doubt == self.doubt { paces.clone() } else { zip(&slot.paces, &paces, Pace::or) };
                }
            }
            ExpressionKind::Field { base, .. } | ExpressionKind::Index { base, .. } => {
                let mut all = self.evaluate(base);
                match self.components(target) {
                    Some(components) => {
                        for (from, to) in components.into_iter().enumerate() {
                            all[to] = component(&paces, from);
                        }
                    }
                    None => all = vec![whole(&all).or(whole(&paces))],
                }
                self.assign(base, all);
            }
            _ => {}
        }
        paces
    }

    /// The components of a vector that a swizzle or a constant index picks.
    fn components(&self, part: ExpressionId) -> Option<Vec<usize>> {
        let (base, picked) = match self.tree[part].kind {
            ExpressionKind::Field { base, name } => {
                (base, name.text.chars().map(|letter| Some("xyzwrgbastpq".find(letter)? % 4)).collect::<Option<_>>()?)
            }
            ExpressionKind::Index { base, index } => (base, vec![usize::try_from(self.tree[index].value?).ok()?]),
            _ => return None,
        };
        let ty = self.tree[base].ty.value()?;
        (ty.columns == 1 && picked.iter().all(|at| *at < ty.rows)).then_some(picked)
    }

    fn symbol_of(&self, name: &Token) -> Option<SymbolId> {
        if let Meaning::Uses(symbol) = self.tree.meaning(self.tree.index_of(name)) { Some(symbol) } else { None }
    }
}

fn literal(token: &Token, whole_value: Option<i64>) -> Pace {
    match (token.text.as_str(), whole_value) {
        (_, Some(value)) => Known(value as f64),
        ("true", _) => Known(1.0),
        ("false", _) => Known(0.0),
        (number, _) => number.trim_end_matches(['f', 'F']).parse().map_or(Steady, Known),
    }
}

/// With as many components as the type has.
fn fitted(paces: Paces, ty: Type) -> Paces {
    let Some(ty) = ty.value().filter(|ty| ty.columns == 1) else { return vec![whole(&paces)] };
    let convert = |pace: Pace| match pace {
        Known(number) if ty.scalar != Scalar::Float => Known(number.trunc()),
        other => other,
    };
    (0..ty.rows).map(|at| convert(component(&paces, at))).collect()
}

/// A lone number stands for every component.
fn component(paces: &[Pace], at: usize) -> Pace {
    paces.get(at).or(paces.last()).copied().unwrap_or(Steady)
}

fn whole(paces: &[Pace]) -> Pace {
    paces.iter().copied().fold(Steady, Pace::or).blurred()
}

fn zip(left: &[Pace], right: &[Pace], combine: impl Fn(Pace, Pace) -> Pace) -> Paces {
    (0..left.len().max(right.len())).map(|at| combine(component(left, at), component(right, at))).collect()
}

#[cfg(test)]
mod tests {
    use std::f64::consts::{PI, TAU};

    use super::*;
    use crate::glsl::lex_str;

    fn cycles_of(stages: &[&str]) -> (Vec<f64>, bool) {
        let inputs = [("cc_time", CC_TIME.to_vec()), ("speed", vec![Known(0.5), Known(0.0)])];
        let mut inputs = inputs.map(|(name, paces)| (name.to_owned(), paces)).into();
        let mut cycles = Cycles::default();
        for stage in stages {
            let code = format!("uniform vec4 cc_time; uniform vec2 speed; in vec2 uv; {stage}");
            run(&lex_str(&code), &mut inputs, &mut cycles);
        }
        (cycles.secs, cycles.is_incomplete)
    }

    fn in_main(body: &str) -> (Vec<f64>, bool) {
        cycles_of(&[&format!("void main() {{ float t = cc_time.x; {body} }}")])
    }

    #[test]
    fn the_factors_on_the_clock_give_the_cycles() {
        assert_eq!(in_main("sin(uv.x * 9.0 - t * 2.0);"), (vec![PI], false));
        assert_eq!(in_main("fract(uv + speed * t);"), (vec![2.0], false));
        assert_eq!(in_main("vec2 p = uv; p.y += t / 4.0; mod(p, 3.0);"), (vec![12.0], false));
        assert_eq!(in_main("int(cc_time.z) % 30;"), (vec![0.5], false));
        assert_eq!(in_main("for (int i = 1; i < 3; i++) { cos(t * float(i)); }"), (vec![TAU, PI], false));
        assert_eq!(in_main("if (speed.y > 0.0) { sin(t); } else if (uv.x > 0.5) { fract(t); }"), (vec![1.0], false));
    }

    #[test]
    fn the_clock_is_followed_through_functions_and_varyings() {
        let vertex = "out float v; void twice(inout float x) { x *= 2.0; } void main() { v = cc_time.x; twice(v); }";
        let fragment =
            "in float v; float half_of(float x) { return x / 2.0; } void main() { fract(half_of(v) / 8.0); }";
        assert_eq!(cycles_of(&[vertex, fragment]), (vec![8.0], false));
    }

    #[test]
    fn a_use_that_cannot_be_followed_is_owned_up_to() {
        assert_eq!(in_main("sin(t * uv.x);"), (vec![], true));
        assert_eq!(in_main("float all[2]; all[0] = t; sin(all[0]);"), (vec![], true));
    }
}
