//! What is known of one number: the range that it lies in, and what it is made from.

use std::ops::{BitOr, BitOrAssign};

/// A set of the things that a number depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sources(u16);

impl Sources {
    pub const NONE: Self = Self(0);
    pub const UV: Self = Self(1);
    /// The position, or any attribute but the UV and the colour.
    pub const VERTEX: Self = Self(1 << 1);
    pub const FRAG_COORD: Self = Self(1 << 2);
    pub const TIME: Self = Self(1 << 3);
    pub const NODE_COLOR: Self = Self(1 << 4);
    pub const SPRITE_COLOR: Self = Self(1 << 5);
    pub const SPRITE_ALPHA: Self = Self(1 << 6);
    pub const TEXTURE: Self = Self(1 << 7);
    /// A uniform whose value is not known.
    pub const OPEN: Self = Self(1 << 8);
    /// A NaN, or an infinity of either sign.
    pub const UNDEFINED: Self = Self(1 << 9);
    /// It may rest at an end of its range over a whole area, as a step or a texel does and a UV does not.
    pub const PLATEAU: Self = Self(1 << 10);
    /// Arithmetic was done on the way from its sources.
    pub const COMPUTED: Self = Self(1 << 11);
    /// It moves ever further one way, as a clock does and its sine does not.
    pub const DRIFT: Self = Self(1 << 12);
    /// Undefined, and known to be no infinity, so that every comparison with it fails.
    pub const NAN: Self = Self(1 << 13);
    /// Both marks of an undefined number.
    pub const SPOILT: Self = Self(Self::UNDEFINED.0 | Self::NAN.0);
    /// Whatever differs from pixel to pixel.
    pub const PLACE: Self = Self(Self::UV.0 | Self::VERTEX.0 | Self::FRAG_COORD.0);
    pub const SPRITE: Self = Self(Self::SPRITE_COLOR.0 | Self::SPRITE_ALPHA.0);

    pub fn has_any(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn of(lanes: &[Lane]) -> Self {
        lanes.iter().fold(Self::NONE, |all, lane| all | lane.from)
    }
}

impl BitOr for Sources {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Sources {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// One component of a value. False is 0 and true is 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lane {
    pub low: f64,
    pub high: f64,
    pub from: Sources,
}

impl Lane {
    pub const ZERO: Self = Self { low: 0.0, high: 0.0, from: Sources::NONE };
    pub const ONE: Self = Self { low: 1.0, high: 1.0, from: Sources::NONE };

    /// A constant depends on nothing.
    pub fn new(low: f64, high: f64, from: Sources) -> Self {
        if low.is_nan() || high.is_nan() {
            Self::any(from | Sources::SPOILT)
        } else if low == high {
            Self { low, high, from: Sources::NONE }
        } else if low.is_finite() && high.is_finite() {
            Self { low, high, from: from.without(Sources::DRIFT) }
        } else {
            Self { low, high, from }
        }
    }

    pub fn of(number: f64) -> Self {
        Self::new(number, number, Sources::NONE)
    }

    pub fn any(from: Sources) -> Self {
        Self { low: f64::NEG_INFINITY, high: f64::INFINITY, from }
    }

    /// From 0 to 1.
    pub fn share(from: Sources) -> Self {
        Self::new(0.0, 1.0, from | Sources::PLATEAU)
    }

    pub fn constant(self) -> Option<f64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn is_undefined(self) -> bool {
        self.from.has_any(Sources::UNDEFINED) || self.constant().is_some_and(f64::is_infinite)
    }

    pub fn is_nan(self) -> bool {
        self.from.has_any(Sources::NAN)
    }

    /// One or the other, by a choice that depends on `cause`. It is undefined only if both are: the picture may
    /// take the sound way in every pixel.
    pub fn either(self, other: Self, cause: Sources) -> Self {
        let mut from = (self.from | other.from).without(Sources::SPOILT) | cause | Sources::PLATEAU;
        if self.is_nan() && other.is_nan() {
            from |= Sources::SPOILT;
        } else if self.is_undefined() && other.is_undefined() {
            from |= Sources::UNDEFINED;
        }
        Self::new(self.low.min(other.low), self.high.max(other.high), from)
    }

    /// For a loop: an end that has moved since the last turn may move for ever.
    pub fn widened(self, next: Self) -> Self {
        let low = if next.low < self.low { f64::NEG_INFINITY } else { self.low };
        let high = if next.high > self.high { f64::INFINITY } else { self.high };
        Self::new(low, high, self.from | next.from)
    }

    pub fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low, from: self.from }
    }

    /// One minus it, which for a truth is its opposite.
    pub fn flipped(self) -> Self {
        Self { low: 1.0 - self.high, high: 1.0 - self.low, from: self.from }
    }

    pub fn plus(self, other: Self) -> Self {
        self.at_corners(other, |a, b| a + b)
    }

    pub fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }

    pub fn times(self, other: Self) -> Self {
        if self == Self::ZERO || other == Self::ZERO {
            return Self::of(if self.is_undefined() || other.is_undefined() { f64::NAN } else { 0.0 });
        }
        let mut product = self.at_corners(other, |a, b| a * b);
        // A bounded factor of either sign makes a sway of it.
        let sways = |lane: Self| lane.low < 0.0 && lane.high > 0.0 && (lane.high - lane.low).is_finite();
        if sways(self) || sways(other) {
            product.from = product.from.without(Sources::DRIFT);
        }
        product
    }

    pub fn over(self, divisor: Self) -> Self {
        if divisor == Self::ZERO {
            return self.times(Self::of(f64::INFINITY));
        }
        if divisor.low < 0.0 && divisor.high > 0.0 {
            return self.times(Self::any(divisor.from));
        }
        let inverse = |end: f64, other_end: f64| if end == 0.0 { f64::INFINITY.copysign(other_end) } else { 1.0 / end };
        let (low, high) = (inverse(divisor.high, divisor.low), inverse(divisor.low, divisor.high));
        self.times(Self::new(low, high, divisor.from))
    }

    pub fn least(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.min(other.high), self.bounded_by(other))
    }

    pub fn greatest(self, other: Self) -> Self {
        self.negated().least(other.negated()).negated()
    }

    /// Whether this is no more than the other.
    pub fn at_most(self, other: Self) -> Self {
        // What varies smoothly is at the very end of its range in next to no pixel.
        let is_smooth = !(self.from | other.from).has_any(Sources::PLATEAU);
        if self.high <= other.low {
            Self::ONE
        } else if self.low > other.high || (self.low == other.high && is_smooth) {
            Self::ZERO
        } else {
            Self::share(self.bounded_by(other))
        }
    }

    pub fn equals(self, other: Self) -> Self {
        self.at_most(other).least(other.at_most(self))
    }

    /// Through a function that never falls.
    pub fn rising(self, function: fn(f64) -> f64) -> Self {
        Self::new(function(self.low), function(self.high), self.from | Sources::COMPUTED)
    }

    /// Through a function of which only the range is known.
    pub fn within(self, low: f64, high: f64, function: fn(f64) -> f64) -> Self {
        match self.constant() {
            Some(number) => Self::of(function(number)),
            None => Self::new(low, high, self.from | Sources::COMPUTED),
        }
    }

    pub fn size(self) -> Self {
        Self::new(self.low.max(-self.high).max(0.0), self.high.max(-self.low), self.from | Sources::COMPUTED)
    }

    /// A limit or a comparison makes an ordinary number of an infinity.
    fn bounded_by(self, other: Self) -> Sources {
        (self.from | other.from | Sources::PLATEAU | Sources::COMPUTED).without(Sources::SPOILT)
    }

    fn at_corners(self, other: Self, operation: fn(f64, f64) -> f64) -> Self {
        let (mut low, mut high) = (f64::NAN, f64::NAN);
        for a in [self.low, self.high] {
            for b in [other.low, other.high] {
                // Both pass over a NaN, which the open end of a range gives.
                (low, high) = (low.min(operation(a, b)), high.max(operation(a, b)));
            }
        }
        let from = self.from | other.from | Sources::COMPUTED;
        let is_undefined = self.is_undefined() || other.is_undefined();
        Self::new(low, high, if is_undefined { from | Sources::UNDEFINED } else { from })
    }
}
