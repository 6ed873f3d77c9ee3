//! What an effect asks of its frame. It says so in hidden properties, since a built game keeps their names and defaults.

use crate::effect::{Dialect, Pass, Property, PropertyDefault};

pub const SPACE_WISH: &str = "fxSpace";
const GROWS_IN_PIXELS: &str = "growWith_";
const GROWS_IN_SHARES: &str = "growShareWith_";
/// The frame's edge fades over one pixel.
const SOFT_EDGE_PX: f64 = 1.0;

/// What a place runs over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Space {
    Image,
    NodeIfSlicedOrTiled,
    Node,
}

/// How far past the image a pass draws.
pub struct Growth<'a> {
    terms: Vec<Term<'a>>,
}

struct Term<'a> {
    property: &'a Property,
    factor: f64,
    is_share: bool,
}

/// A wish as the header has it. A 2.x property cannot share a uniform, so there it also needs a `float` of its name.
pub fn wish_entry(name: &str, value: &str, dialect: Dialect) -> String {
    let target = if dialect == Dialect::V3 { "target: fxNotes.x, " } else { "" };
    format!("{name}: {{ value: {value}, {target}editor: {{ visible: false }} }}")
}

pub(super) fn is_wish(name: &str) -> bool {
    name == SPACE_WISH || Growth::split_wish(name).is_some()
}

impl Space {
    pub fn of(pass: &Pass) -> Self {
        let wish = pass.properties.iter().find(|property| property.name == SPACE_WISH);
        match wish.map_or(0.0, |wish| largest(defaults(wish))).round() {
            0.0 => Self::Image,
            1.0 => Self::NodeIfSlicedOrTiled,
            _ => Self::Node,
        }
    }
}

impl<'a> Growth<'a> {
    pub fn of(pass: &'a Pass) -> Self {
        let mut terms = Vec::new();
        for wish in &pass.properties {
            if let Some((prefix, name)) = Self::split_wish(&wish.name)
                && let Some(property) = pass.properties.iter().find(|property| property.name == name)
            {
                terms.push(Term { property, factor: largest(defaults(wish)), is_share: prefix == GROWS_IN_SHARES });
            }
        }
        Self { terms }
    }

    /// For a wish to grow: how its name starts, and the property that it follows.
    pub fn split_wish(name: &str) -> Option<(&'static str, &str)> {
        [GROWS_IN_PIXELS, GROWS_IN_SHARES].into_iter().find_map(|prefix| Some((prefix, name.strip_prefix(prefix)?)))
    }

    /// The name of the wish to grow in shares with a property.
    pub fn wish_for_shares(property: &str) -> String {
        format!("{GROWS_IN_SHARES}{property}")
    }

    pub fn is_asked(&self) -> bool {
        !self.terms.is_empty()
    }

    /// In pixels of the image. `uniform_numbers` gives a uniform's present value, by name.
    pub fn pixels<'n>(&self, image_px: [u32; 2], uniform_numbers: impl Fn(&str) -> &'n [f64]) -> f32 {
        self.sum(image_px, |property| {
            let (first, count) = property.target.as_ref().map_or((0, None), |target| (target.first, target.count));
            let numbers = uniform_numbers(property.uniform()).get(first..).unwrap_or_default();
            largest(&numbers[..count.map_or(numbers.len(), |count| count.min(numbers.len()))])
        })
    }

    /// The most that the sliders can ask for.
    pub fn most_pixels(&self, image_px: [u32; 2]) -> f32 {
        self.sum(image_px, |property| {
            let ends = [property.editor.min, property.editor.max].map(Option::unwrap_or_default);
            largest(&ends).max(largest(defaults(property)))
        })
    }

    fn sum(&self, [width, height]: [u32; 2], size_of: impl Fn(&Property) -> f64) -> f32 {
        if self.terms.is_empty() {
            return 0.0;
        }
        let mut pixels = SOFT_EDGE_PX;
        for Term { property, factor, is_share } in &self.terms {
            let unit_px = if *is_share { f64::from(width.max(height)) } else { 1.0 };
            pixels += factor * size_of(property) * unit_px;
        }
        // An edge between pixels would be smoothed by the game's antialiasing.
        (pixels as f32).ceil()
    }
}

fn defaults(property: &Property) -> &[f64] {
    match &property.default {
        Some(PropertyDefault::Numbers(numbers)) => numbers,
        _ => &[],
    }
}

fn largest(numbers: &[f64]) -> f64 {
    numbers.iter().fold(0.0, |largest, number| number.abs().max(largest))
}
