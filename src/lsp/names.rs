//! Every place where a name means the same thing: in one program, in the header, and in the effects that share a chunk.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::buffers::Buffers;
use super::header::{self, Role};
use super::includers;
use super::macro_words::MacroWords;
use super::view::{View, part_of, touches};
use crate::effect::container::ProgramSource;
use crate::effect::{Unit, chunk_dialect};
use crate::glsl::tree::{Meaning, Storage, Symbol, SymbolKind};
use crate::glsl::{Tree, words};
use crate::source::{Span, paths};

/// On a `#pragma` line these belong to Creator, whatever else has their name.
const PRAGMA_WORDS: [&str; 10] =
    ["builtin", "default", "define", "editor", "extension", "global", "local", "meta", "options", "range"];

#[derive(Clone)]
pub struct Occurrence {
    pub span: Span,
    pub is_declaration: bool,
}

/// Occurrences that one program, or one effect, shows to be of the same thing.
#[derive(Default)]
struct Group {
    occurrences: Vec<Occurrence>,
    /// Whether a material can set it.
    is_settable: bool,
    /// Whether a macro has the name where it may as well select a vector's components.
    is_unsure: bool,
    /// The other names that it must not take.
    neighbours: HashSet<String>,
}

pub struct Usage {
    /// The name under the cursor.
    pub here: Span,
    /// In order of file and place.
    pub occurrences: Vec<Occurrence>,
    pub is_settable: bool,
    pub is_program: bool,
    pub is_unsure: bool,
    pub neighbours: HashSet<String>,
    /// The effects that have it.
    pub effects: Vec<PathBuf>,
}

impl Usage {
    /// Within the view's own effect.
    pub fn nearby(view: &View, offset: usize) -> Option<Self> {
        let (here, is_program) = name_at(view, offset)?;
        Self::joined(here, is_program, &[view])
    }

    /// Also in the other effects that include a chunk which has the name.
    pub fn everywhere(view: &View, offset: usize, buffers: &Buffers) -> Option<Self> {
        let files = buffers.workspace.files();
        let mut usage = Self::nearby(view, offset)?;
        let (mut others, mut seen) = (Vec::new(), HashSet::from([paths::identity(&view.partial.effect.file.path)]));
        let mut searched = HashSet::new();
        loop {
            let known = others.len();
            for path in usage.occurrences.iter().map(|occurrence| &occurrence.span.file.path) {
                if searched.insert(path.clone()) && chunk_dialect(path).is_some() && !buffers.is_engines(path) {
                    let mut effects = includers::with_open(&includers::on_disk(path, buffers), buffers);
                    effects.retain(|effect| seen.insert(paths::identity(effect)));
                    others.extend(effects.iter().filter_map(|effect| View::of_effect(effect, &files)));
                }
            }
            if others.len() == known {
                return Some(usage);
            }
            let views: Vec<&View> = [view].into_iter().chain(&others).collect();
            usage = Self::joined(usage.here, usage.is_program, &views)?;
        }
    }

    /// Groups that share an occurrence are of one thing.
    fn joined(here: Span, is_program: bool, views: &[&View]) -> Option<Self> {
        let mut identities = HashMap::new();
        let mut place = |span: &Span| {
            let identity = identities.entry(span.file.path.clone()).or_insert_with(|| paths::identity(&span.file.path));
            (identity.clone(), span.range().start)
        };
        let (mut groups, mut holders) = (Vec::new(), HashMap::<_, Vec<usize>>::new());
        for view in views {
            for group in if is_program { vec![of_program(view, here.text())] } else { groups_of(view, here.text()) } {
                for occurrence in &group.occurrences {
                    holders.entry(place(&occurrence.span)).or_default().push(groups.len());
                }
                groups.push(Some((group, view)));
            }
        }
        let mut unvisited = holders.remove(&place(&here))?;
        let (mut occurrences, mut all, mut effects) = (BTreeMap::new(), Group::default(), Vec::new());
        while let Some(index) = unvisited.pop() {
            let Some((group, view)) = groups[index].take() else { continue };
            for occurrence in group.occurrences {
                let place = place(&occurrence.span);
                unvisited.extend(holders.remove(&place).unwrap_or_default());
                occurrences.entry(place).or_insert(occurrence);
            }
            all.is_settable |= group.is_settable;
            all.is_unsure |= group.is_unsure;
            all.neighbours.extend(group.neighbours);
            if !view.is_alone && !effects.contains(&view.partial.effect.file.path) {
                effects.push(view.partial.effect.file.path.clone());
            }
        }
        let (occurrences, Group { is_settable, is_unsure, neighbours, .. }) =
            (occurrences.into_values().collect(), all);
        Some(Self { here, occurrences, is_settable, is_program, is_unsure, neighbours, effects })
    }
}

/// The name, and whether it is a program's.
fn name_at(view: &View, offset: usize) -> Option<(Span, bool)> {
    if let Some(word) = view.cursor(offset).and_then(|cursor| cursor.word()) {
        return Some((word.span.clone(), false));
    }
    let is_here = |span: &Span| touches(span, offset) && Arc::ptr_eq(&span.file, &view.file);
    if let Some(program) = program_names(view).into_iter().find(|name| is_here(&name.span)) {
        return Some((program.span, true));
    }
    header::mentions(&view.partial.effect).into_iter().find(|name| is_here(&name.span)).map(|name| (name.span, false))
}

pub fn name_of(program: &ProgramSource) -> Span {
    let file = &program.body.file;
    let start = file.text[..program.body.range().start].rfind(&program.name).unwrap_or_default();
    file.span(start..start + program.name.len())
}

fn program_names(view: &View) -> Vec<Occurrence> {
    let effect = &view.partial.effect;
    let mut found: Vec<_> =
        effect.programs.iter().map(|program| Occurrence { span: name_of(program), is_declaration: true }).collect();
    let in_header =
        header::mentions(effect).into_iter().filter(|name| name.role == Role::Program).map(|name| name.span);
    // A unit's first include is the program itself.
    let includes = view.units().flat_map(|unit| unit.includes.iter().skip(1));
    let of_programs =
        includes.filter(|include| include.own.as_ref().is_some_and(|body| Arc::ptr_eq(&body.file, &effect.file)));
    let included = of_programs.filter_map(|include| part_of(&include.span, include.name.trim_end_matches(".chunk")));
    found.extend(in_header.chain(included).map(|span| Occurrence { span, is_declaration: false }));
    found
}

fn of_program(view: &View, name: &str) -> Group {
    let (occurrences, others): (Vec<_>, Vec<_>) =
        program_names(view).into_iter().partition(|known| known.span.text() == name);
    Group {
        occurrences,
        neighbours: others.iter().map(|other| other.span.text().to_owned()).collect(),
        ..Group::default()
    }
}

fn groups_of(view: &View, name: &str) -> Vec<Group> {
    // Uniforms, varyings and a material's macros go by name through the whole effect.
    let (mut shared, mut groups) = (Group::default(), Vec::new());
    let is_macro = view.macros().any(|known| known.name == name);
    let mentions = header::mentions(&view.partial.effect);
    for mention in mentions.iter().filter(|mention| matches!(mention.role, Role::Property | Role::Use)) {
        if mention.span.text() == name {
            shared
                .occurrences
                .push(Occurrence { span: mention.span.clone(), is_declaration: mention.role == Role::Property });
            shared.is_settable = true;
        } else {
            shared.neighbours.insert(mention.span.text().into());
        }
    }
    for (program, unit) in &view.partial.programs {
        let Some((mut global, reach)) = in_unit(unit, name, &mut groups) else { continue };
        for mention in mentions.iter().filter(|mention| mention.span.text() == name) {
            if matches!(&mention.role, Role::Entry(of) if of == program) {
                global.occurrences.push(Occurrence { span: mention.span.clone(), is_declaration: false });
            }
        }
        if reach == Reach::Effect || (reach == Reach::Macro && is_macro) {
            shared.occurrences.extend(global.occurrences);
            shared.neighbours.extend(global.neighbours);
            shared.is_settable |= global.is_settable || is_macro;
        } else {
            groups.push(global);
        }
    }
    groups.push(shared);
    groups
}

/// How far a global name reaches.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Reach {
    /// It is undeclared or a macro, so a material may set it.
    Macro,
    Program,
    Effect,
}

/// The group of the global name. Those of locals and fields go to `groups`.
fn in_unit(unit: &Unit, name: &str, groups: &mut Vec<Group>) -> Option<(Group, Reach)> {
    let tokens = &unit.tokens;
    let first = tokens.iter().position(|token| token.is(name))?;
    let tree = Tree::parse(tokens);
    let (mut global, mut reach, mut built_in) = (Group::default(), Reach::Macro, Group::default());
    let (mut locals, owners) = (HashMap::new(), owners_of_field(&tree, name));
    for at in (first..tokens.len()).filter(|at| tokens[*at].is(name) && !is_pragma_word(&tree, *at)) {
        let Some(occurrence) = occurrence_at(&tree, at) else { continue };
        let group = match tree.symbol_at(at) {
            Some(symbol) if symbol.is_global || is_block(&tree, symbol) => {
                let own = reach_of(&tree, symbol);
                reach = if own > reach { own } else { reach };
                global.is_settable |= symbol.kind == SymbolKind::Variable(Storage::Uniform);
                &mut global
            }
            // By scope, since each branch of an `#if` may declare it.
            Some(symbol) => {
                let owner = owners.get(&tree.index_of(symbol.name));
                let scope = owner.map_or((None, symbol.scope.end), |owner| (Some(&owner.name.text), owner.scope.end));
                locals
                    .entry(scope)
                    .or_insert_with(|| Group { neighbours: local_neighbours(&tree, symbol), ..Group::default() })
            }
            None if tree.meaning(at) == Meaning::None => continue,
            None if words::is_builtin_function(name) => &mut built_in,
            None => &mut global,
        };
        group.occurrences.push(occurrence);
    }
    global.neighbours = names_in(&tree, 0..tokens.len());
    groups.extend(locals.into_values().chain([built_in]));
    groups.extend(joined_by_macros(&tree, name));
    Some((global, reach))
}

fn occurrence_at(tree: &Tree<'_>, at: usize) -> Option<Occurrence> {
    let is_declaration = matches!(tree.meaning(at), Meaning::Declares(_));
    Some(Occurrence { span: tree.tokens[at].written()?.clone(), is_declaration })
}

/// By the token that declares each field of this name, its struct.
fn owners_of_field<'t, 'a>(tree: &'t Tree<'a>, name: &str) -> HashMap<usize, &'t Symbol<'a>> {
    let mut owners = HashMap::new();
    for owner in &tree.symbols {
        let SymbolKind::Struct(members) = &owner.kind else { continue };
        for field in members.iter().map(|member| &tree[*member]).filter(|field| field.name.is(name)) {
            owners.insert(tree.index_of(field.name), owner);
        }
    }
    owners
}

/// A word in a macro means another thing at each call, so all that it can mean must keep one name.
fn joined_by_macros(tree: &Tree<'_>, name: &str) -> [Group; 2] {
    let words = MacroWords::of(tree, name);
    let (mut locals, mut fields) = (Vec::new(), Vec::new());
    for symbol in tree.symbols.iter().filter(|symbol| symbol.name.is(name) && !symbol.is_global) {
        if symbol.kind == SymbolKind::Field {
            fields.push(tree.index_of(symbol.name));
        } else if words.is_called_in(&symbol.scope) {
            locals.push(tree.index_of(symbol.name));
        }
    }
    let group = |declared: &[usize], used: &[usize], is_unsure: bool| {
        if declared.is_empty() || (used.is_empty() && !is_unsure) {
            return Group::default();
        }
        let occurrences = declared.iter().chain(used).filter_map(|at| occurrence_at(tree, *at)).collect();
        Group { occurrences, is_unsure, ..Group::default() }
    };
    [group(&locals, &words.free, false), group(&fields, &words.fields, words.may_be_field)]
}

fn is_pragma_word(tree: &Tree<'_>, at: usize) -> bool {
    let lines = &tree.outline.lines;
    let Some(directive) = lines[lines.partition_point(|line| line.start <= at) - 1].directive else { return false };
    directive.name == "pragma"
        && directive.definition().is_none()
        && PRAGMA_WORDS.contains(&tree.tokens[at].text.as_str())
}

fn is_block(tree: &Tree<'_>, symbol: &Symbol<'_>) -> bool {
    let before = &tree.tokens[..tree.index_of(symbol.name)];
    matches!(symbol.kind, SymbolKind::Struct(_)) && before.last().is_some_and(|word| word.is("uniform"))
}

fn reach_of(tree: &Tree<'_>, symbol: &Symbol<'_>) -> Reach {
    match symbol.kind {
        SymbolKind::Macro => Reach::Macro,
        SymbolKind::Variable(Storage::Uniform | Storage::In | Storage::Out | Storage::Varying) => Reach::Effect,
        _ if is_block(tree, symbol) => Reach::Effect,
        _ => Reach::Program,
    }
}

/// The names that a local would hide or be hidden by, or the other fields of its struct.
fn local_neighbours(tree: &Tree<'_>, symbol: &Symbol<'_>) -> HashSet<String> {
    let around = tree.item_at(tree.index_of(symbol.name)).map(|item| item.range.clone());
    let mut names = names_in(tree, around.unwrap_or(symbol.scope.clone()));
    let macros = tree.outline.directives().filter_map(|directive| directive.definition()).flatten();
    names.extend(macros.filter(|token| tree.is_global_word(tree.index_of(token))).map(|token| token.text.to_string()));
    names
}

fn names_in(tree: &Tree<'_>, tokens: std::ops::Range<usize>) -> HashSet<String> {
    let named = tokens.filter(|at| tree.meaning(*at) != Meaning::None && !is_pragma_word(tree, *at));
    named.map(|at| tree.tokens[at].text.to_string()).collect()
}
