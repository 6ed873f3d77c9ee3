//! Takes the programs of an old effect through each rewrite in turn.

use std::collections::{HashMap, HashSet};

use super::code::{Code, FreeNames};
use super::edits::{dedented, indented};
use super::entry::{self, Entry};
use super::names::{self, Renames};
use super::{Values, blocks, conditions, directives, engine, globals, prelude};
use crate::effect::{Dialect, Effect, Macro, MacroKind, MacroValue, Unit};
use crate::glsl;
use crate::shader::ShaderStage;

pub struct Program {
    pub name: String,
    /// What stands between `%{` and `}%`, with plain line ends.
    pub text: String,
    /// Nothing for a program that both stages include.
    stage: Option<ShaderStage>,
}

pub struct Programs {
    /// In the order of [`Effect::programs`].
    pub list: Vec<Program>,
    pub renames: Renames,
    /// By the program that a pass names: the function that used to be `main`.
    entries: HashMap<String, String>,
}

impl Program {
    fn rewrite(&mut self, step: impl FnOnce(&Code) -> String) {
        self.text = step(&Code::new(&self.text));
    }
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
    pub fn convert(effect: &Effect, values: &Values) -> Self {
        let sprite = values.sprite_sampler.as_deref().unwrap_or(effect.dialect.rules().sprite_sampler);

        let units: Vec<(&Unit, ShaderStage)> = effect
            .passes()
            .flat_map(|pass| [(&*pass.vert, ShaderStage::Vertex), (&*pass.frag, ShaderStage::Fragment)])
            .collect();
        let switches: Vec<&Macro> = effect.passes().flat_map(|pass| &pass.macros).collect();
        let mut list = read(effect, &units);
        let codes: Vec<Code> = list.iter().map(|program| Code::new(&program.text)).collect();
        let words = codes.iter().flat_map(|code| &code.all).map(|token| token.text.to_string());
        let mut free = FreeNames(words.collect());
        let renames = names::clashes(&codes, effect.dialect, &mut free);
        let own_texture = free.take("tex");
        let own_programs: HashSet<String> = list.iter().map(|program| program.name.clone()).collect();
        for program in &mut list {
            let stage = program.stage;
            program.rewrite(conditions::settle);
            program.rewrite(|code| engine::includes(code, &own_programs));
            program.rewrite(engine::texture_macros);
            program.rewrite(|code| directives::rewrite(code, effect.dialect, &switches));
            program.rewrite(engine::one_uniform_a_line);
            program.rewrite(|code| engine::inputs(code, effect.dialect, sprite));
            program.rewrite(|code| names::rewrite(code, stage, &renames, &own_texture));
            if stage == Some(ShaderStage::Fragment) {
                program.rewrite(entry::outputs);
            }
        }
        let mut programs = Self { list, renames, entries: HashMap::new() };
        let entries = [(ShaderStage::Vertex, "vert", "clipPosition"), (ShaderStage::Fragment, "frag", "outColor")]
            .map(|(stage, function, result)| Entry { stage, function: free.take(function), result: free.take(result) });
        let named = units.iter().filter_map(|(unit, _)| unit.entry.as_deref());
        let functions: HashSet<&str> =
            named.chain(entries.iter().map(|own| own.function.as_str())).chain(["main"]).collect();
        let mut seen = HashSet::new();
        let units: Vec<_> = units.into_iter().filter(|(unit, stage)| seen.insert(parts(unit, *stage))).collect();
        for (unit, stage) in &units {
            programs.return_from_entry(unit, &entries[usize::from(*stage == ShaderStage::Fragment)]);
        }
        programs.assign_globals(&units, &functions, &mut free);
        let codes: Vec<_> = programs.list.iter().map(|own| (Code::new(&own.text), own.stage)).collect();
        programs.list.iter_mut().zip(blocks::pack(&codes, &mut free)).for_each(|(program, text)| program.text = text);
        for (unit, stage) in &units {
            let ranges = switches.iter().filter(|_| effect.dialect == Dialect::V20).filter_map(|own| range_of(own));
            programs.add_preludes(&parts(unit, *stage), ranges.collect());
        }
        programs
    }

    /// The programs of a stage, those that are included first.
    fn of<'a>(&'a self, names: &'a [&str]) -> impl Iterator<Item = usize> + 'a {
        let (root, included) = names.split_at(1);
        included.iter().chain(root).filter_map(|name| self.list.iter().rposition(|program| program.name == *name))
    }

    pub fn codes(&self, unit: &Unit, stage: ShaderStage) -> Vec<Code> {
        self.of(&parts(unit, stage)).map(|index| Code::new(&self.list[index].text)).collect()
    }

    /// What a pass now writes after `vert:` or `frag:`.
    pub fn reference(&self, unit: &Unit, stage: ShaderStage) -> String {
        let program = parts(unit, stage)[0];
        match unit.entry.as_ref().or(self.entries.get(program)) {
            Some(entry) => format!("{program}:{}", self.renames.get(entry).unwrap_or(entry)),
            None => program.to_owned(),
        }
    }

    fn return_from_entry(&mut self, unit: &Unit, entry: &Entry) {
        let names = parts(unit, entry.stage);
        let (indices, codes): (Vec<usize>, _) = (self.of(&names).collect(), self.codes(unit, entry.stage));
        let is_fragment = entry.stage == ShaderStage::Fragment;
        let keeps_main = is_fragment && codes.iter().any(entry::has_own_output);
        let output = if is_fragment { "gl_FragColor" } else { "gl_Position" };
        let touches: Vec<bool> = codes.iter().map(|code| code.mentions(output)).collect();
        let is_shared = codes.iter().zip(&touches).any(|(code, touches)| *touches && code.functions("main").is_empty());

        if !keeps_main && (unit.entry.is_none() || (is_fragment && is_shared)) && !codes.is_empty() {
            let first = touches.iter().position(|touches| *touches);
            for (at, (index, code)) in indices.iter().zip(&codes).enumerate() {
                self.list[*index].text = entry::rewrite(code, entry, is_shared, first == Some(at));
            }
            if unit.entry.is_none() {
                self.entries.insert(names[0].to_owned(), entry.function.clone());
            }
        }
    }

    fn assign_globals(&mut self, units: &[(&Unit, ShaderStage)], entries: &HashSet<&str>, free: &mut FreeNames) {
        // By program: the call that assigns its globals, where that takes one.
        let mut calls: HashMap<usize, String> = HashMap::new();
        for (unit, stage) in units {
            let (indices, codes): (Vec<usize>, _) = (self.of(&parts(unit, *stage)).collect(), self.codes(unit, *stage));
            let varying: HashSet<String> = codes.iter().flat_map(globals::not_constant).collect();
            let mut earlier = String::new();
            for (index, code) in indices.into_iter().zip(&codes) {
                let text = &mut self.list[index].text;
                earlier += calls.entry(index).or_insert_with(|| {
                    if entries.iter().any(|entry| !code.functions(entry).is_empty()) {
                        *text = globals::into_entries(code, entries, &earlier, &varying);
                        return String::new();
                    }
                    let function = free.take("setGlobals");
                    let Some(moved) = globals::into_function(code, &function, &varying) else {
                        free.0.remove(&function);
                        return String::new();
                    };
                    *text = moved;
                    format!("{function}();\n")
                });
            }
        }
    }

    /// `ranges` are the annotations of a script's number macros, by name.
    fn add_preludes(&mut self, names: &[&str], ranges: Vec<(&str, String)>) {
        let indices: Vec<usize> = self.of(names).collect();
        let codes: Vec<Code> = indices.iter().map(|index| Code::new(&self.list[*index].text)).collect();
        let has = |test: &dyn Fn(&[glsl::Token]) -> bool| codes.iter().any(|code| code.tokens.windows(3).any(test));
        let lacks_precision = !has(&|run| run[0].is("precision") && run[2].is("float"));
        let mut lacks_sprite = !has(&|run| run[0].is("sampler2D") && run[1].is("cc_spriteTexture"));
        for (index, code) in indices.iter().zip(&codes) {
            let mut more: Vec<String> =
                ranges.iter().filter(|(name, _)| code.mentions(name)).map(|(_, line)| line.clone()).collect();
            if code.mentions("cc_spriteTexture") && std::mem::take(&mut lacks_sprite) {
                more.push(engine::SPRITE_DECLARATION.into());
            }
            self.list[*index].text = prelude::add(code, lacks_precision && Some(index) == indices.last(), &more);
        }
    }
}

/// A 3.8 macro starts at the low end of its range, so that is where the script's value goes.
fn range_of(switch: &Macro) -> Option<(&str, String)> {
    let MacroKind::Number { min, max } = switch.kind else { return None };
    let first = if let Some(MacroValue::Number(value)) = switch.suggested { value } else { min };
    Some((&switch.name, format!("#pragma define-meta {} range([{first}, {}])", switch.name, max.max(first))))
}

fn read(effect: &Effect, units: &[(&Unit, ShaderStage)]) -> Vec<Program> {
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
        let stage = stages.iter().next().copied().filter(|_| stages.len() == 1);
        list.push(Program { name, text, stage });
    }
    list
}
