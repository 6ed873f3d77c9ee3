//! Takes the programs of an old effect through each rewrite in turn.

use std::collections::{HashMap, HashSet, hash_map};

use super::code::{Code, FreeNames, Text};
use super::entry::{self, Entry};
use super::names::{self, Renames};
use super::{Values, blocks, conditions, directives, engine, globals, prelude};
use crate::effect::{Effect, Macro, MacroKind, MacroValue, Unit};
use crate::glsl::tree::{ItemKind, Precision};
use crate::shader::ShaderStage;
use crate::source::edit::{Overlap, indent_of, indented};

/// A program on its way to 3.8.
pub struct Draft {
    pub name: String,
    /// What stands between `%{` and `}%`, with plain line ends.
    pub text: Text,
    /// Nothing for a program that both stages include.
    stage: Option<ShaderStage>,
}

pub struct Programs {
    /// In the order of [`Effect::programs`].
    pub list: Vec<Draft>,
    pub renames: Renames,
    /// By the program that a pass names: the function that used to be `main`.
    entries: HashMap<String, String>,
}

/// The names of the programs that make up a stage: the one that the pass names, then what that includes.
fn parts(unit: &Unit, stage: ShaderStage) -> Vec<&str> {
    match (&unit.includes[..], stage) {
        ([], ShaderStage::Vertex) => vec!["sprite-vs"],
        ([], ShaderStage::Fragment) => vec!["sprite-fs"],
        (includes, _) => includes.iter().map(|include| include.name.as_str()).collect(),
    }
}

impl Programs {
    pub fn convert(effect: &Effect, values: &Values) -> Result<Self, Overlap> {
        let sprite = values.sprite_sampler.as_deref().unwrap_or(effect.dialect.rules().sprite_sampler);

        let units: Vec<(&Unit, ShaderStage)> = effect
            .passes()
            .flat_map(|pass| [(&*pass.vert, ShaderStage::Vertex), (&*pass.frag, ShaderStage::Fragment)])
            .collect();
        let switches: Vec<&Macro> = effect.passes().flat_map(|pass| &pass.macros).collect();
        let mut list = read(effect, &units);
        let codes: Vec<Code<'_>> = list.iter().map(|program| program.text.code()).collect();
        let words = codes.iter().flat_map(|code| code.tokens).map(|token| token.text.to_string());
        let mut free = FreeNames(words.collect());
        let renames = names::clashes(&codes, effect.dialect, &mut free);
        let own_texture = free.take("tex");
        let own_programs: HashSet<String> = list.iter().map(|program| program.name.clone()).collect();
        for Draft { text, stage, .. } in &mut list {
            text.rewrite(conditions::choose_branches)?;
            text.rewrite(conditions::write_values)?;
            text.rewrite(|code, edits| engine::includes(code, edits, &own_programs))?;
            text.rewrite(engine::texture_macros)?;
            text.rewrite(|code, edits| directives::rewrite(code, edits, effect.dialect, &switches))?;
            text.rewrite(engine::one_uniform_a_line)?;
            text.rewrite(|code, edits| engine::inputs(code, edits, effect.dialect, sprite))?;
            text.rewrite(|code, edits| names::rewrite(code, edits, *stage, &renames, &own_texture))?;
            if *stage == Some(ShaderStage::Fragment) {
                text.rewrite(entry::outputs)?;
            }
        }
        let mut programs = Self { list, renames, entries: HashMap::new() };
        let entries = [(ShaderStage::Vertex, "vert", "clipPosition"), (ShaderStage::Fragment, "frag", "outColor")]
            .map(|(stage, function, result)| Entry { stage, function: free.take(function), result: free.take(result) });
        let named = units.iter().filter_map(|(unit, _)| unit.entry.as_deref());
        let functions: HashSet<&str> =
            named.chain(entries.iter().map(|entry| entry.function.as_str())).chain(["main"]).collect();
        let mut seen = HashSet::new();
        let units: Vec<_> = units.into_iter().filter(|(unit, stage)| seen.insert(parts(unit, *stage))).collect();
        for (unit, stage) in &units {
            programs.return_from_entry(unit, &entries[usize::from(*stage == ShaderStage::Fragment)])?;
        }
        programs.assign_globals(&units, &functions, &mut free)?;
        let codes: Vec<_> = programs.list.iter().map(|program| (program.text.code(), program.stage)).collect();
        let packed = blocks::pack(&codes, &mut free)?;
        for (program, text) in programs.list.iter_mut().zip(packed) {
            program.text = text;
        }
        let mut ranges = Vec::new();
        if !effect.dialect.rules().annotates_macros {
            ranges.extend(switches.into_iter().filter_map(range_of));
        }
        for (unit, stage) in &units {
            programs.add_preludes(&parts(unit, *stage), &ranges)?;
        }
        Ok(programs)
    }

    /// The programs of a stage, those that are included first.
    fn of<'a>(&'a self, names: &'a [&str]) -> impl Iterator<Item = usize> + 'a {
        let (root, included) = names.split_at(1);
        included.iter().chain(root).filter_map(|name| self.list.iter().rposition(|program| program.name == *name))
    }

    pub fn codes(&self, unit: &Unit, stage: ShaderStage) -> Vec<Code<'_>> {
        self.of(&parts(unit, stage)).map(|index| self.list[index].text.code()).collect()
    }

    /// What a pass now writes after `vert:` or `frag:`.
    pub fn reference(&self, unit: &Unit, stage: ShaderStage) -> String {
        let program = parts(unit, stage)[0];
        match unit.entry.as_ref().or(self.entries.get(program)) {
            Some(entry) => format!("{program}:{}", self.renames.get(entry).unwrap_or(entry)),
            None => program.to_owned(),
        }
    }

    fn return_from_entry(&mut self, unit: &Unit, entry: &Entry) -> Result<(), Overlap> {
        let names = parts(unit, entry.stage);
        let codes = self.codes(unit, entry.stage);
        let is_fragment = entry.stage == ShaderStage::Fragment;
        let keeps_main = is_fragment && codes.iter().any(entry::has_own_output);
        let is_shared = codes.iter().any(|code| code.mentions(entry.output()) && code.functions("main").is_empty());
        let needs_entry = unit.entry.is_none() || (is_fragment && is_shared);
        if keeps_main || !needs_entry || codes.is_empty() {
            return Ok(());
        }
        let first = codes.iter().position(|code| code.mentions(entry.output()));
        let mut texts = Vec::new();
        for (at, (index, code)) in self.of(&names).zip(&codes).enumerate() {
            texts.push((
                index,
                code.rewritten(|code, edits| entry::rewrite(code, edits, entry, is_shared, first == Some(at)))?,
            ));
        }
        self.replace(texts);
        if unit.entry.is_none() {
            self.entries.insert(names[0].to_owned(), entry.function.clone());
        }
        Ok(())
    }

    /// A program that is included twice is rewritten from the same text twice, and changes once.
    fn replace(&mut self, texts: Vec<(usize, Text)>) {
        for (index, text) in texts {
            self.list[index].text = text;
        }
    }

    fn assign_globals(
        &mut self,
        units: &[(&Unit, ShaderStage)],
        entries: &HashSet<&str>,
        free: &mut FreeNames,
    ) -> Result<(), Overlap> {
        // By program: the call that assigns its globals, where that takes one.
        let mut calls: HashMap<usize, String> = HashMap::new();
        for (unit, stage) in units {
            let indices: Vec<usize> = self.of(&parts(unit, *stage)).collect();
            let varying: HashSet<String> = self.codes(unit, *stage).iter().flat_map(globals::not_constant).collect();
            let mut earlier = String::new();
            for index in indices {
                if let hash_map::Entry::Vacant(call) = calls.entry(index) {
                    call.insert(globals::assign(&mut self.list[index].text, entries, &earlier, &varying, free)?);
                }
                earlier += &calls[&index];
            }
        }
        Ok(())
    }

    /// `ranges` are the annotations of a script's number macros, by name.
    fn add_preludes(&mut self, names: &[&str], ranges: &[(&str, String)]) -> Result<(), Overlap> {
        let codes: Vec<_> = self.of(names).map(|index| (index, self.list[index].text.code())).collect();
        let lacks_precision = !codes.iter().any(|(_, code)| states_float_precision(code));
        let mut lacks_sprite =
            !codes.iter().flat_map(|(_, code)| code.tree.globals()).any(|global| global.name.is("cc_spriteTexture"));
        let root = codes.last().map(|(index, _)| *index);
        let mut texts = Vec::new();
        for (index, code) in &codes {
            let mut more: Vec<String> =
                ranges.iter().filter(|(name, _)| code.mentions(name)).map(|(_, line)| line.clone()).collect();
            if code.mentions("cc_spriteTexture") && std::mem::take(&mut lacks_sprite) {
                more.push(engine::SPRITE_DECLARATION.into());
            }
            let adds_precision = lacks_precision && Some(*index) == root;
            texts.push((*index, code.rewritten(|code, edits| prelude::add(code, edits, adds_precision, &more))?));
        }
        self.replace(texts);
        Ok(())
    }
}

fn states_float_precision(code: &Code<'_>) -> bool {
    code.tree.items.iter().any(|item| matches!(item.kind, ItemKind::Precision(Precision { ty, .. }) if ty.is("float")))
}

/// A 3.8 macro starts at the low end of its range, so that is where the script's value goes.
fn range_of(switch: &Macro) -> Option<(&str, String)> {
    let MacroKind::Number { min, max } = switch.kind else { return None };
    let first = if let Some(MacroValue::Number(value)) = switch.suggested { value } else { min };
    Some((&switch.name, format!("#pragma define-meta {} range([{first}, {}])", switch.name, max.max(first))))
}

fn read(effect: &Effect, units: &[(&Unit, ShaderStage)]) -> Vec<Draft> {
    let mut list = Vec::new();
    for (index, program) in effect.programs.iter().enumerate() {
        let mut name = program.name.clone();
        let mut text = program.text.as_deref().unwrap_or(program.body.text()).replace("\r\n", "\n");
        if let (None, Some((unit, stage))) = (&effect.header, units.get(index)) {
            name = parts(unit, *stage)[0].to_owned();
            text = format!("\n{}", indented(&dedented(&text), "  "));
        }
        let users = units.iter().filter(|(unit, stage)| parts(unit, *stage).contains(&name.as_str()));
        let stages: HashSet<ShaderStage> = users.map(|(_, stage)| *stage).collect();
        let stage = if stages.len() == 1 { stages.into_iter().next() } else { None };
        list.push(Draft { name, text: Text::new(text), stage });
    }
    list
}

/// Without blank lines at either end, or the indentation that its lines share.
/// The first line is left out of the count: in a script it follows the opening quote.
fn dedented(text: &str) -> String {
    let margin = text.lines().skip(1).filter(|line| !line.trim().is_empty()).map(|line| indent_of(line).len()).min();
    let lines = text.lines().map(|line| line[margin.unwrap_or(0).min(indent_of(line).len())..].trim_end());
    lines.collect::<Vec<_>>().join("\n").trim_matches('\n').to_owned()
}
