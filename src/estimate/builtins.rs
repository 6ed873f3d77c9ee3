//! GLSL's operators and functions, on lanes.

use std::f64::consts::PI;

use super::{Lane, Sources};

/// A single lane stands for every component, as a scalar does in GLSL.
pub fn component(value: &[Lane], index: usize) -> Lane {
    value[index.min(value.len() - 1)]
}

/// One lane that stands for any of them.
pub fn summary(lanes: &[Lane], cause: Sources) -> Lane {
    lanes.iter().fold(lanes[0], |all, lane| all.either(*lane, cause))
}

fn each(arguments: &[&[Lane]], function: impl Fn(&[Lane]) -> Lane) -> Vec<Lane> {
    let size = arguments.iter().map(|argument| argument.len()).max().unwrap_or(1);
    let at = |index: usize| arguments.iter().map(|argument| component(argument, index)).collect::<Vec<_>>();
    (0..size).map(|index| function(&at(index))).collect()
}

pub fn binary(operator: &str, left: &[Lane], right: &[Lane]) -> Vec<Lane> {
    let lanes = each(&[left, right], |pair| {
        let (a, b) = (pair[0], pair[1]);
        match operator {
            "+" => a.plus(b),
            "-" => a.minus(b),
            "*" => a.times(b),
            "/" => a.over(b),
            "<=" | ">=" | "<" | ">" | "==" | "!=" if a.is_nan() || b.is_nan() => Lane::ZERO,
            "<=" => a.at_most(b),
            ">=" => b.at_most(a),
            "<" => b.at_most(a).flipped(),
            ">" => a.at_most(b).flipped(),
            "==" | "!=" | "^^" => a.equals(b),
            "&&" => a.least(b),
            "||" => a.greatest(b),
            _ => unknown(pair),
        }
    });
    match operator {
        "==" => vec![all(&lanes)],
        "!=" | "^^" => vec![all(&lanes).flipped()],
        _ => lanes,
    }
}

/// Each component of a product with a matrix may come from any of the other side's.
pub fn matrix_product(left: &[Lane], right: &[Lane]) -> Lane {
    let term = summary(left, Sources::NONE).times(summary(right, Sources::NONE));
    if term == Lane::ZERO { term } else { unknown(&[term]) }
}

/// A single lane, where the result's components cannot be told apart.
pub fn call(name: &str, arguments: &[&[Lane]]) -> Vec<Lane> {
    match (name, arguments) {
        ("length", [vector]) => vec![length(vector)],
        ("distance", [from, to]) => vec![length(&binary("-", from, to))],
        ("dot", [left, right]) => vec![binary("*", left, right).into_iter().fold(Lane::ZERO, Lane::plus)],
        ("normalize", [vector]) => binary("/", vector, &[length(vector)]),
        ("all", [truths]) => vec![all(truths)],
        ("any", [truths]) => vec![truths.iter().copied().fold(Lane::ZERO, Lane::greatest)],
        _ => {
            let lanes = |pair: &[Lane]| by_component(name, pair).unwrap_or_else(|| unknown(&arguments.concat()));
            each(arguments, lanes)
        }
    }
}

fn by_component(name: &str, arguments: &[Lane]) -> Option<Lane> {
    let from = Sources::of(arguments) | Sources::COMPUTED;
    let stepped = |lane: Lane| Lane::new(lane.low, lane.high, lane.from | Sources::PLATEAU);
    Some(match (name, arguments) {
        ("sin", &[x]) => x.within(-1.0, 1.0, f64::sin),
        ("cos", &[x]) => x.within(-1.0, 1.0, f64::cos),
        ("fract", &[x]) => x.within(0.0, 1.0, |x| x - x.floor()),
        ("abs", &[x]) => x.size(),
        ("floor", &[x]) => stepped(x.rising(f64::floor)),
        ("ceil", &[x]) => stepped(x.rising(f64::ceil)),
        ("round", &[x]) => stepped(x.rising(f64::round)),
        ("trunc", &[x]) => stepped(x.rising(f64::trunc)),
        ("exp", &[x]) => x.rising(f64::exp),
        ("exp2", &[x]) => x.rising(f64::exp2),
        ("sqrt", &[x]) => x.rising(|x| x.max(0.0).sqrt()),
        ("radians", &[x]) => x.rising(f64::to_radians),
        ("degrees", &[x]) => x.rising(f64::to_degrees),
        ("atan", _) => Lane::new(-PI, PI, from),
        ("not", &[x]) => x.flipped(),
        ("min", &[x, y]) => x.least(y),
        ("max", &[x, y]) => x.greatest(y),
        ("clamp", &[x, low, high]) => x.greatest(low).least(high),
        ("step", &[edge, x]) => edge.at_most(x),
        ("dFdx" | "dFdy" | "fwidth", &[x]) if x.constant().is_some_and(f64::is_finite) => Lane::ZERO,
        ("pow", &[x, y]) if x.low > 0.0 && x.constant().and(y.constant()).is_some() => Lane::of(x.low.powf(y.low)),
        ("pow", &[_, Lane::ZERO]) => Lane::ONE,
        ("pow", &[Lane::ZERO, exponent]) if exponent.low > 0.0 => Lane::ZERO,
        ("pow", &[x, exponent]) if x.high <= 1.0 && exponent.low > 0.0 => Lane::new(0.0, 1.0, from),
        ("pow", _) => Lane::new(0.0, f64::INFINITY, from),
        ("mod", &[_, Lane::ZERO]) => Lane::of(f64::NAN),
        ("mod", &[_, y]) => Lane::new(y.low.min(0.0), y.high.max(0.0), from),
        ("mix", &[x, y, share]) if share.low >= 0.0 && share.high <= 1.0 && share.constant().is_none() => {
            x.either(y, from)
        }
        ("mix", &[x, y, share]) => x.times(share.flipped()).plus(y.times(share)),
        // Between equal edges, drivers give a step.
        ("smoothstep", &[low, high, x]) if low.constant().is_some() && low == high => low.at_most(x),
        ("smoothstep", &[low, high, x]) => {
            let share = x.minus(low).over(high.minus(low)).greatest(Lane::ZERO).least(Lane::ONE);
            share.rising(|share| share * share * (3.0 - 2.0 * share))
        }
        _ => return None,
    })
}

fn length(vector: &[Lane]) -> Lane {
    let squares = vector.iter().map(|lane| lane.size().rising(|size| size * size));
    squares.fold(Lane::ZERO, Lane::plus).rising(f64::sqrt)
}

fn all(truths: &[Lane]) -> Lane {
    truths.iter().copied().fold(Lane::ONE, Lane::least)
}

fn unknown(arguments: &[Lane]) -> Lane {
    Lane::any(Sources::of(arguments) | Sources::COMPUTED | Sources::PLATEAU)
}
