//! What is understood of one buffer, however unfinished it is.

use std::path::Path;
use std::sync::Arc;

use super::buffers::{Buffer, Buffers};
use super::includers;
use crate::effect::{self, LoadOptions, Macro, Partial, Rules, Unit, chunk_dialect};
use crate::glsl::{self, Kind, Token};
use crate::source::{Files, SourceFile, Span, paths};

pub struct View {
    /// The buffer's effect. For a chunk it is one that includes it, since a chunk may use that one's names.
    pub partial: Partial,
    /// The buffer, as the effect's spans have it.
    pub file: Arc<SourceFile>,
    /// Whether no effect includes the chunk, so that we made one up.
    pub is_alone: bool,
}

/// A place in a program.
pub struct Cursor<'a> {
    /// The program, or the longest one that includes it.
    pub unit: &'a Unit,
    /// The program or chunk as written.
    pub body: Span,
    pub offset: usize,
    /// The index of the word that the cursor touches, or else of the next token.
    pub at: usize,
}

impl View {
    pub fn of(buffer: &Buffer, buffers: &Buffers, files: &Files) -> Option<Self> {
        let path = &buffer.file.path;
        if chunk_dialect(path).is_none() {
            return Self::of_effect(path, files);
        }
        let through = |effect: &Path| Self::of_effect(effect, files)?.into_chunk(&buffer.identity);
        if !buffers.is_engines(path) {
            let on_disk = buffer.includers.get_or_init(|| includers::on_disk(path, buffers));
            if let Some(view) = includers::with_open(on_disk, buffers).iter().find_map(|effect| through(effect)) {
                return Some(view);
            }
        }
        let partial = effect::load_lone_chunk(path, files).ok()?;
        Self { file: partial.effect.file.clone(), partial, is_alone: true }.into_chunk(&buffer.identity)
    }

    pub fn of_effect(path: &Path, files: &Files) -> Option<Self> {
        let partial = effect::load_partial(path, &LoadOptions::default(), files).ok()?;
        Some(Self { file: partial.effect.file.clone(), partial, is_alone: false })
    }

    fn into_chunk(self, identity: &Path) -> Option<Self> {
        let included = self.units().flat_map(|unit| &unit.includes).filter_map(|include| include.own.as_ref());
        let is_it = |file: &Arc<SourceFile>| !Arc::ptr_eq(file, &self.file) && paths::identity(&file.path) == identity;
        let file = included.map(|body| body.file.clone()).find(is_it)?;
        Some(Self { file, ..self })
    }

    pub fn is_chunk(&self) -> bool {
        !Arc::ptr_eq(&self.file, &self.partial.effect.file)
    }

    pub fn rules(&self) -> &'static Rules {
        self.partial.effect.dialect.rules()
    }

    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        self.partial.programs.iter().map(|(_, unit)| unit)
    }

    /// Those that a material can set, once for each pass.
    pub fn macros(&self) -> impl Iterator<Item = &Macro> {
        self.partial.effect.passes().flat_map(|pass| &pass.macros)
    }

    /// The buffer's code: each program, or the whole of a chunk.
    pub fn bodies(&self) -> Vec<Span> {
        if self.is_chunk() {
            return vec![self.file.span(0..self.file.text.len())];
        }
        self.partial.effect.programs.iter().map(|program| program.body.clone()).collect()
    }

    pub fn unit_holding(&self, body: &Span) -> Option<&Unit> {
        let holds = |unit: &&Unit| unit.includes.iter().any(|include| include.own.as_ref() == Some(body));
        self.units().filter(holds).max_by_key(|unit| unit.tokens.len())
    }

    /// Whether every pass that has this program runs it for vertices.
    pub fn is_vertex_program(&self, unit: &Unit) -> bool {
        let is_it = |stage: &Unit| {
            stage.includes.first().map(|first| &first.name) == unit.includes.first().map(|first| &first.name)
        };
        let passes = || self.partial.effect.passes();
        passes().any(|pass| is_it(&pass.vert)) && !passes().any(|pass| is_it(&pass.frag))
    }

    pub fn cursor(&self, offset: usize) -> Option<Cursor<'_>> {
        let body = self.bodies().into_iter().find(|body| touches(body, offset))?;
        let unit = self.unit_holding(&body)?;
        let is_reached = |token: &Token| {
            let end = token.span.range().end;
            (end > offset || (end == offset && token.is_word())) && is_written_in(token, &body)
        };
        let after_last = || Some(unit.tokens.iter().rposition(|token| is_written_in(token, &body))? + 1);
        let at = unit.tokens.iter().position(is_reached).or_else(after_last).unwrap_or(unit.tokens.len());
        Some(Cursor { unit, body, offset, at })
    }
}

impl<'a> Cursor<'a> {
    pub fn word(&self) -> Option<&'a Token> {
        self.unit.tokens.get(self.at).filter(|token| token.kind == Kind::Word && touches(&token.span, self.offset))
    }

    /// What stands before the cursor on its line, within the program.
    pub fn line_before(&self) -> &str {
        self.text_before().rsplit('\n').next().unwrap_or_default()
    }

    pub fn is_in_comment(&self) -> bool {
        glsl::ends_in_comment(self.text_before())
    }

    fn text_before(&self) -> &str {
        &self.body.file.text[self.body.range().start..self.offset]
    }
}

/// A cursor just after a name is still on it.
pub fn touches(span: &Span, offset: usize) -> bool {
    (span.range().start..=span.range().end).contains(&offset)
}

pub fn is_written_in(token: &Token, body: &Span) -> bool {
    !token.from_engine && Arc::ptr_eq(&token.span.file, &body.file) && body.range().contains(&token.span.range().start)
}

/// The first `part` in a span.
pub fn part_of(span: &Span, part: &str) -> Option<Span> {
    let start = span.range().start + span.text().find(part)?;
    Some(span.file.span(start..start + part.len()))
}
