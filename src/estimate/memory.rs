//! The values of all variables at one point of a program.

use std::collections::HashMap;
use std::rc::Rc;

use super::builtins::{component, summary};
use super::{Lane, Sources};
use crate::glsl::Type;
use crate::glsl::tree::SymbolId;

/// Never empty. Two ways that hold the very same one have both left the variable alone.
pub type Value = Rc<[Lane]>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slot<'a> {
    Declared(SymbolId),
    BuiltIn(&'a str),
}

/// By default, that of a point which nothing reaches.
#[derive(Clone, Default, PartialEq)]
pub struct Memory<'a>(Option<HashMap<Slot<'a>, Value>>);

impl<'a> Memory<'a> {
    pub fn at_start() -> Self {
        Self(Some(HashMap::new()))
    }

    pub fn is_reached(&self) -> bool {
        self.0.is_some()
    }

    pub fn size(&self) -> usize {
        self.0.as_ref().map_or(0, HashMap::len)
    }

    pub fn get(&self, slot: Slot<'a>) -> Option<&Value> {
        self.0.as_ref()?.get(&slot)
    }

    pub fn set(&mut self, slot: Slot<'a>, value: Value) {
        if let Some(values) = &mut self.0 {
            values.insert(slot, value);
        }
    }

    /// Takes in another way to the same point. `cause` is what chose between them.
    pub fn join(&mut self, other: Self, cause: Sources) {
        self.merge(other, |own, others| own.either(others, cause));
    }

    /// From the start of one turn of a loop, and of the next.
    pub fn widen(&mut self, next: Self) {
        self.merge(next, Lane::widened);
    }

    fn merge(&mut self, other: Self, merged: impl Fn(Lane, Lane) -> Lane) {
        let Some(others) = other.0 else { return };
        let Some(values) = &mut self.0 else { return self.0 = Some(others) };
        for (slot, other) in others {
            let own = values.entry(slot).or_insert_with(|| other.clone());
            if !Rc::ptr_eq(own, &other) {
                *own = paired(own, &other, &merged);
            }
        }
    }
}

pub fn paired(first: &[Lane], second: &[Lane], merged: impl Fn(Lane, Lane) -> Lane) -> Value {
    let size = first.len().max(second.len());
    (0..size).map(|index| merged(component(first, index), component(second, index))).collect()
}

/// With as many lanes as the type has.
pub fn fitted(lanes: &[Lane], ty: Type) -> Value {
    let size = ty.value().map_or(1, |ty| ty.components());
    match lanes {
        [] => vec![Lane::any(Sources::OPEN); size].into(),
        [only] => vec![*only; size].into(),
        _ if lanes.len() == size || !ty.is_known() => lanes.into(),
        _ => vec![summary(lanes, Sources::NONE); size].into(),
    }
}
