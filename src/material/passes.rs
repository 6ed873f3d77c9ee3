//! Whose macros and values each pass of a technique gets. In 3.x they are not always its own.

use super::{Material, Value};
use crate::effect::header::Node;
use crate::effect::{Dialect, Effect, MacroValue, Pass};

/// The passes of one technique.
#[derive(Clone, Copy)]
pub struct Passes<'a> {
    pub all: &'a [Pass],
    pub dialect: Dialect,
    /// The same passes in the header.
    nodes: &'a [Node],
}

impl<'a> Passes<'a> {
    /// Empty if the effect has no such technique.
    pub fn of(effect: &'a Effect, technique: usize) -> Self {
        let node = effect.header.as_ref().and_then(|header| header.list("techniques").get(technique));
        Self {
            all: effect.techniques.get(technique).map_or(&[], |technique| &technique.passes),
            dialect: effect.dialect,
            nodes: node.map_or(&[], |node| node.list("passes")),
        }
    }

    /// A pass by itself, at index 0.
    pub fn lone(pass: &'a Pass, dialect: Dialect) -> Self {
        Self { all: std::slice::from_ref(pass), dialect, nodes: &[] }
    }

    /// The other pass that a pass's `propertyIndex` names. That one's macros and values win over its own.
    pub fn source_of(self, index: usize) -> Option<usize> {
        if !self.dialect.rules().heeds_property_index {
            return None;
        }
        let source = self.nodes.get(index)?.get("propertyIndex")?.as_number()? as usize;
        (source != index && source < self.all.len()).then_some(source)
    }

    /// The passes that a pass takes from by `propertyIndex`, strongest first, and then itself.
    pub fn sources_of(self, index: usize) -> Vec<usize> {
        let (mut sources, mut taker) = (vec![index], index);
        while let Some(source) = self.source_of(taker) {
            sources.push(source);
            // The engine goes through the passes in order, so a later one has taken nothing yet.
            if source > taker {
                break;
            }
            taker = source;
        }
        sources.reverse();
        sources
    }

    /// The macro that turns a pass on.
    pub fn switch_of(self, index: usize) -> Option<&'a str> {
        if self.dialect.rules().heeds_pass_switch { self.all[index].switch.as_deref() } else { None }
    }
}

impl Material {
    /// The first of these passes' values.
    pub fn value_from(&self, sources: &[usize], name: &str) -> Option<&Value> {
        sources.iter().find_map(|pass| self.value(*pass, name))
    }

    /// What the material gives a macro in a pass, the pass's own `embeddedMacros` aside.
    pub fn define_in<'a>(&'a self, passes: Passes<'a>, index: usize, name: &str) -> Option<&'a MacroValue> {
        let inherited = match passes.source_of(index) {
            Some(source) if source < index => self.fixed_or_defined(passes, source, name),
            Some(source) => self.define(source, name),
            None => None,
        };
        inherited.or_else(|| self.define(index, name))
    }

    fn fixed_or_defined<'a>(&'a self, passes: Passes<'a>, index: usize, name: &str) -> Option<&'a MacroValue> {
        match passes.all[index].embedded_macros.iter().find(|(embedded, _)| embedded == name) {
            Some((_, value)) => Some(value),
            None => self.define_in(passes, index, name),
        }
    }

    /// Whether the engine's material has this pass at all.
    pub fn is_switched_on(&self, passes: Passes<'_>, index: usize) -> bool {
        let Some(switch) = passes.switch_of(index) else { return true };
        self.fixed_or_defined(passes, index, switch).is_some_and(MacroValue::is_on)
    }

    /// The passes whose values the engine gives a pass, strongest first. It numbers the passes that are switched on
    /// afresh, and so a pass also gets the values that are stored under its new number.
    pub fn value_sources(&self, passes: Passes<'_>, index: usize) -> Vec<usize> {
        let mut present: Vec<usize> = (0..index).filter(|earlier| self.is_switched_on(passes, *earlier)).collect();
        present.push(index);
        let mut place = present.len() - 1;
        let mut sources = vec![place];
        loop {
            let source = passes.source_of(present[place]).unwrap_or(present[place]);
            if source != place {
                sources.push(source);
            }
            if source >= place {
                break;
            }
            place = source;
        }
        sources.reverse();
        sources
    }
}
