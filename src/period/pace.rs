//! How one number in a program goes with the clock, and what GLSL's operations make of that.

use std::f64::consts::{PI, TAU};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    Known(f64),
    /// It differs from pixel to pixel, or comes round in cycles that have been noted.
    Steady,
    /// It gains this much each second.
    Rising(f64),
    /// It follows the clock in some other way.
    Lost,
}

use Pace::{Known, Lost, Rising, Steady};

impl Pace {
    pub fn rising(rate: f64) -> Self {
        if rate == 0.0 { Steady } else { Rising(rate) }
    }

    pub fn follows_clock(self) -> bool {
        matches!(self, Rising(_) | Lost)
    }

    /// What is left to say once any function at all has been applied.
    pub fn blurred(self) -> Self {
        if self.follows_clock() { Lost } else { Steady }
    }

    /// Either of two, as after a branch that depends on the pixel.
    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (first, second) if first.follows_clock() && second.follows_clock() => Lost,
            (moving, _) | (_, moving) if moving.follows_clock() => moving,
            _ => Steady,
        }
    }

    /// How long it takes to gain `span`.
    pub fn cycle_secs(self, span: f64) -> Option<f64> {
        if let Rising(rate) = self { Some((span / rate).abs()) } else { None }
    }

    pub fn binary(self, operator: &str, other: Self) -> Self {
        match (self, operator, other) {
            (Known(left), _, Known(right)) => known_binary(left, operator, right).map_or(Steady, Known),
            (Known(0.0), "*", _) | (_, "*", Known(0.0)) => Known(0.0),
            (_, "-", _) => self.binary("+", other.binary("*", Known(-1.0))),
            (Rising(left), "+", Rising(right)) => Self::rising(left + right),
            (_, "+", _) => self.or(other),
            (Rising(rate), "*", Known(factor)) | (Known(factor), "*", Rising(rate)) => Rising(rate * factor),
            (Rising(rate), "/", Known(divisor)) => Rising(rate / divisor),
            _ => self.or(other).blurred(),
        }
    }

    /// A built-in function of one number from each argument. Also gives the cycle that it makes.
    pub fn call(name: &str, arguments: &[Self]) -> (Self, Option<f64>) {
        match (name, arguments) {
            ("radians", [angle]) => (angle.binary("*", Known(PI / 180.0)), None),
            ("degrees", [angle]) => (angle.binary("*", Known(180.0 / PI)), None),
            (_, [Known(only)]) => (known_unary(name, *only).map_or(Steady, Known), None),
            (_, [Known(left), Known(right)]) => (known_binary(*left, name, *right).map_or(Steady, Known), None),
            ("clamp", [Known(number), Known(low), Known(high)]) => (Known(number.max(*low).min(*high)), None),
            ("sin" | "cos", [angle @ Rising(_)]) => (Steady, angle.cycle_secs(TAU)),
            ("tan", [angle @ Rising(_)]) => (Steady, angle.cycle_secs(PI)),
            ("fract", [turns @ Rising(_)]) => (Steady, turns.cycle_secs(1.0)),
            ("mod" | "%", [number @ Rising(_), Known(span)]) => (Steady, number.cycle_secs(*span)),
            ("floor" | "ceil" | "round" | "trunc", [number @ Rising(_)]) => (*number, number.cycle_secs(1.0)),
            ("abs", [number @ Rising(rate)]) if *rate > 0.0 => (*number, None),
            ("mix", [from, to, share]) => (from.binary("+", to.binary("-", *from).binary("*", *share)), None),
            _ => (arguments.iter().copied().fold(Steady, Self::or).blurred(), None),
        }
    }
}

fn known_unary(name: &str, number: f64) -> Option<f64> {
    Some(match name {
        "abs" => number.abs(),
        "floor" => number.floor(),
        "ceil" => number.ceil(),
        "round" => number.round(),
        "trunc" => number.trunc(),
        "fract" => number.rem_euclid(1.0),
        "sqrt" => number.sqrt(),
        "exp" => number.exp(),
        "exp2" => number.exp2(),
        "sin" => number.sin(),
        "cos" => number.cos(),
        "acos" => number.acos(),
        "atan" => number.atan(),
        _ => return None,
    })
}

/// An operator or a function. False is 0 and true is 1.
fn known_binary(left: f64, operator: &str, right: f64) -> Option<f64> {
    Some(match operator {
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        "/" => left / right,
        "%" | "mod" => left.rem_euclid(right),
        "pow" => left.powf(right),
        "min" | "&&" => left.min(right),
        "max" | "||" => left.max(right),
        "<" => (left < right).into(),
        "<=" | "step" => (left <= right).into(),
        ">" => (left > right).into(),
        ">=" => (left >= right).into(),
        "==" => (left == right).into(),
        "!=" => (left != right).into(),
        _ => return None,
    })
}
