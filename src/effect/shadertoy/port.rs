//! What a piece of code asks of its player, and what must change in it for the wrapper to be that player.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::alpha::Alpha;
use super::channels::{self, Channels};
use super::inputs::{self, Inputs};
use super::own_main::OwnMain;
use super::wrapper;
use crate::glsl::tree::{Item, ItemKind, Meaning, Storage, SymbolKind, Variable};
use crate::glsl::{Token, Tree, words};

pub const MAIN_IMAGE: &str = "mainImage";
pub const MAIN: &str = "sprite_main";
pub const FRAG_COORD: &str = "sprite_fragCoord";
pub const FRAG_COLOR: &str = "sprite_fragColor";

pub struct Port<'a> {
    pub tree: &'a Tree<'a>,
    /// `mainImage`, or a `main` that runs in its place.
    pub entry: &'a Token,
    /// Ranges of tokens, in order, that the wrapper stands in for.
    pub superseded: Vec<Range<usize>>,
    /// The uniforms, inputs and outputs that are declared in those.
    pub(super) declared: Vec<&'a Variable<'a>>,
    /// Where each word is first met outside them.
    pub(super) first_uses: HashMap<&'a str, usize>,
    pub(super) channels: Channels,
    pub(super) inputs: Inputs,
    pub(super) alpha: Alpha,
    /// The author's globals that the wrapper has too.
    clashes: HashSet<&'a str>,
}

impl<'a> Port<'a> {
    /// Nothing if the code has no entry.
    pub fn of(tree: &'a Tree<'a>) -> Option<Self> {
        let runs_main = OwnMain::of(tree).is_some_and(|main| main.must_run);
        let main_image = tree.tokens.iter().find(|token| token.is(MAIN_IMAGE)).filter(|_| !runs_main);
        let main = || tree.tokens.array_windows().find(|[ty, name]| ty.is("void") && name.is("main"));
        let entry = main_image.or_else(|| Some(&main()?[1]))?;
        let items: Vec<&Item<'_>> = tree.items.iter().filter(|item| is_supplied(item, main_image.is_some())).collect();
        let globals = tree.symbols.iter().filter(|symbol| symbol.is_global).map(|symbol| symbol.name.text.as_str());
        let mut port = Self {
            tree,
            entry,
            superseded: merged(items.iter().map(|item| item.range.clone()).chain(player_directives(tree)).collect()),
            declared: items.iter().flat_map(|item| item.variables()).collect(),
            first_uses: HashMap::new(),
            channels: Channels::default(),
            inputs: Inputs::default(),
            alpha: Alpha::default(),
            clashes: globals.filter(|name| wrapper::declares(name)).collect(),
        };
        for (at, token) in tree.tokens.iter().enumerate() {
            if token.is_word() && !port.is_superseded(at) {
                port.first_uses.entry(&token.text).or_insert(at);
            }
        }
        port.channels = Channels::of(&port);
        port.inputs = Inputs::of(&port);
        port.alpha = Alpha::of(&port);
        Some(port)
    }

    pub fn is_plain(&self) -> bool {
        !self.entry.is(MAIN_IMAGE)
    }

    pub fn first_use(&self, word: &str) -> Option<&'a Token> {
        self.first_uses.get(word).map(|at| &self.tree.tokens[*at])
    }

    /// The samplers that are now properties.
    pub fn texture_properties(&self) -> &[String] {
        &self.channels.others
    }

    pub fn is_superseded(&self, token: usize) -> bool {
        let next = self.superseded.partition_point(|range| range.end <= token);
        self.superseded.get(next).is_some_and(|range| range.contains(&token))
    }

    /// What the word at an index is called inside the wrapper, if not the same.
    pub fn renamed(&self, at: usize) -> Option<String> {
        let word = self.tree.tokens.get(at).filter(|token| token.is_word())?.text.as_str();
        Some(match word {
            "gl_FragCoord" => FRAG_COORD.into(),
            "gl_FragColor" if self.is_plain() => FRAG_COLOR.into(),
            "main" if self.is_plain() => MAIN.into(),
            // Code for WebGL 1 may use these as names.
            "smooth" | "flat" | "centroid" | "layout" => format!("{word}Value"),
            _ if words::is_sampler(word) => "int".into(),
            _ if self.channels.has(word) => channels::id(word),
            _ if self.clashes.contains(word) => self.own_name(word),
            _ => self.read_at(at)?.into(),
        })
    }

    /// What a global of the author's is called inside the wrapper.
    pub(super) fn own_name(&self, name: &str) -> String {
        if self.clashes.contains(name) { format!("my_{name}") } else { name.to_owned() }
    }

    /// The wrapper's function for the texture function at an index.
    pub(super) fn read_at(&self, at: usize) -> Option<&'static str> {
        let read = channels::read_for(&self.tree.tokens[at].text)?;
        // A macro of that name is renamed with its calls, since it may call the real one.
        let is_own = self.tree.symbol_at(at).is_some_and(|symbol| symbol.kind != SymbolKind::Macro);
        (!is_own && self.tree.meaning(at) != Meaning::None).then_some(read)
    }
}

fn is_supplied(item: &Item<'_>, has_main_image: bool) -> bool {
    match &item.kind {
        ItemKind::Precision(_) => true,
        ItemKind::Function(function) => has_main_image && function.is_ended && function.name.is("main"),
        ItemKind::Variables(_) => {
            let is_output = |variable: &Variable<'_>| variable.storage() == Storage::Out;
            let can_go = |own: &Variable<'_>| is_output(own) || channels::is_channel(own) || inputs::can_supply(own);
            !item.variables().is_empty() && item.variables().iter().all(can_go)
        }
        _ => false,
    }
}

/// The lines that speak to another player: its version, extensions and textures, and the `#if` round a precision.
fn player_directives(tree: &Tree<'_>) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    for directive in tree.outline.directives() {
        let start = tree.index_of(directive.hash);
        let mut words = (start..tree.tokens.len()).filter(|at| !tree.tokens[*at].is_line_end());
        if matches!(directive.name, "version" | "extension") || directive.name.starts_with("iChannel") {
            let length = directive.tokens.iter().filter(|token| !token.is_line_end()).count();
            ranges.extend(words.nth(length - 1).map(|last| start..last + 1));
            continue;
        }
        let run: Vec<usize> = words.take(9).collect();
        let texts: Vec<&str> = run.iter().map(|at| tree.tokens[*at].text.as_str()).collect();
        if let ["#", "ifdef", "GL_ES", "precision", _, _, ";", "#", "endif"] = texts[..] {
            ranges.push(start..run[8] + 1);
        }
    }
    ranges
}

/// In order, without those inside others.
fn merged(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|later, earlier| later.start < earlier.end);
    ranges
}
