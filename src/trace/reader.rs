//! What each statement computes at a pixel, and how often it runs. Tile number n keeps the last value of slot n.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::code::{Code, is_authors};
use super::notes::{Notes, Number, Site, SiteKind};
use super::problem::TraceProblem;
use super::steps::{self, Entry, Steps};
use super::tiles::{self, MAX_TILES, Outcome, Question};
use crate::glsl::Tree;
use crate::glsl::tree::{Function, Statement, StatementKind, Storage, Variable};
use crate::render::{DrawSource, Gpu};
use crate::scene::Shot;
use crate::shader::Program;
use crate::source::Diagnostic;

const WANTS: &str = "bool _probeWasWanted = false;
  bool _probeWants(int slot) {
    bool isOwn = all(bvec2(slot == _probeTile, !_probeIsGone)), isWanted = all(bvec2(isOwn, _probeIsOn));
    _probeCount += int(isOwn);
    _probeWasWanted = any(bvec2(_probeWasWanted, isWanted));
    return isWanted;
  }";

pub struct Reader {
    pub code: Arc<Code>,
    /// For each pass, in the order of the code.
    pub sites: Vec<Vec<Site>>,
    unstepped: Vec<Noting>,
    /// Slower to compile, so made only once a turn or a call is chosen.
    stepped: OnceLock<Result<Vec<Noting>, Diagnostic>>,
}

/// A pass's program, with a note at each site.
struct Noting {
    program: Program,
    slots: usize,
}

#[derive(Clone, Debug)]
pub struct PassReading {
    pub outcome: Outcome,
    /// For each site.
    pub seen: Vec<Seen>,
}

#[derive(Clone, Debug)]
pub struct Seen {
    /// In all turns and calls.
    pub runs: u32,
    /// The last value in the chosen ones. Nothing if it did not run there.
    pub value: Option<Vec<Number>>,
}

impl Reader {
    pub fn new(code: Arc<Code>) -> Result<Self, Diagnostic> {
        let (unstepped, sites) = compile(&code, false)?;
        Ok(Self { code, sites, unstepped, stepped: OnceLock::new() })
    }

    /// Has the driver compile the programs, which it finishes only at their first draw.
    pub fn warm_up(&self, gpu: &Gpu, shot: &Shot<'_>) {
        // A reading that is asked for will meet the same fault, and report it.
        self.read(gpu, shot, shot.layout().canvas.map(|side| side / 2), &Steps::default()).ok();
    }

    /// For each pass. `shot` is of the scene that the code came from, and `pixel` is counted from its top-left.
    pub fn read(
        &self,
        gpu: &Gpu,
        shot: &Shot<'_>,
        pixel: [u32; 2],
        steps: &Steps,
    ) -> Result<Vec<PassReading>, Diagnostic> {
        let frame = shot.frame()?;
        tiles::check_pixel(pixel, frame.canvas_px)?;
        let passes = if steps.0.is_empty() {
            &self.unstepped
        } else {
            let stepped = self.stepped.get_or_init(|| Ok(compile(&self.code, true)?.0));
            stepped.as_ref().map_err(Diagnostic::clone)?
        };
        let mut readings = Vec::new();
        for (draw, Noting { program, slots }) in passes.iter().enumerate() {
            let question =
                Question::new(&frame, draw, program, pixel).with(steps.uniforms(&self.code.passes[draw].tokens));
            let answers = question.ask(gpu, *slots)?;
            let mut seen = Vec::new();
            for site in &self.sites[draw] {
                let own = &answers.kept[site.slots.clone()];
                let tally = own[0][3] as u32;
                seen.push(Seen { runs: tally / 2, value: (tally % 2 == 1).then(|| site.numbers(own)) });
            }
            readings.push(PassReading { outcome: answers.outcome, seen });
        }
        Ok(readings)
    }
}

/// Both forms have the same sites and slots.
fn compile(code: &Code, is_stepped: bool) -> Result<(Vec<Noting>, Vec<Vec<Site>>), Diagnostic> {
    let (stepping, was_chosen) =
        if is_stepped { (steps::DECLARATIONS, "_probeWasWanted") } else { (steps::UNSTEPPED, "_probeCount > 0") };
    // The fourth float is twice the runs, and one more if any was in the chosen turns.
    let answer = format!("vec4(_probeKept.xyz, float(_probeCount * 2 + int({was_chosen})))");
    let (mut passes, mut sites) = (Vec::new(), Vec::new());
    for pass in &code.passes {
        let tree = Tree::parse(&pass.tokens);
        let mut notes = Notes::new(tiles::begin(&tree, &[stepping, WANTS]));
        note_all(&mut notes);
        let slots = notes.slot_count();
        if slots > MAX_TILES {
            return Err(TraceProblem::TooManyValues { limit: MAX_TILES }.error());
        }
        passes.push(Noting { program: code.compile(pass, tiles::finish(notes.patch, &answer)?)?, slots });
        notes.sites.sort_by_key(|site| site.range.start);
        sites.push(notes.sites);
    }
    Ok((passes, sites))
}

/// Gives every statement that does anything a site.
fn note_all(notes: &mut Notes<'_, '_>) {
    let tree = notes.patch.tree;
    // A loop's variable is of use as each turn begins, and not as its header leaves it.
    let mut is_in_header = vec![false; tree.tokens.len()];
    for statement in &tree.statements {
        if let StatementKind::For { body, .. } = statement.kind {
            is_in_header[statement.range.start..tree[body].range.start].fill(true);
        }
    }
    notes.assignments(|at| is_in_header[at]);
    let noted: HashSet<Range<usize>> = notes.sites.iter().map(|site| site.range.clone()).collect();
    for (function, body) in tree.functions().filter(|(function, _)| is_authors(function.name)) {
        for statement in tree.statements_in(body) {
            steps::step_return(&mut notes.patch, function, statement);
            match statement.kind {
                StatementKind::Expression(root) if noted.contains(&tree[root].range) => {}
                _ if is_in_header[statement.range.start] && !statement.is_loop() => {}
                _ => note_statement(notes, statement),
            }
        }
        note_function(notes, function, body);
    }
}

fn note_statement<'a>(notes: &mut Notes<'_, 'a>, statement: &Statement<'a>) {
    let (tree, first) = (notes.patch.tree, statement.range.start);
    let kind = match statement.kind {
        StatementKind::If { ref branches, .. } => {
            for (condition, _) in branches {
                notes.around(SiteKind::Condition, "", tree[*condition].range.start, &tree[*condition]);
            }
            return;
        }
        StatementKind::Switch { value, .. } => {
            notes.around(SiteKind::Condition, "", first, &tree[value]);
            return;
        }
        StatementKind::Return(Some(value)) if notes.around(SiteKind::Return, "", first, &tree[value]) => return,
        StatementKind::Discard => SiteKind::Discard,
        StatementKind::Expression(_) | StatementKind::Return(_) | StatementKind::Break | StatementKind::Continue => {
            SiteKind::Reached
        }
        _ => {
            let Some(body) = steps::loop_body(&notes.patch, statement) else { return };
            return note_loop(notes, statement, body);
        }
    };
    let note = notes.of_count(kind, "0.0", first, statement.range.clone());
    notes.patch.wrap(statement.range.clone(), format!("{{ {note};"), "}");
}

fn note_loop<'a>(notes: &mut Notes<'_, 'a>, statement: &Statement<'a>, body: &Statement<'a>) {
    let (tree, keyword) = (notes.patch.tree, statement.range.start);
    let reached = notes.of_count(SiteKind::Reached, "0.0", keyword, keyword..keyword);
    let (header, variables) = match statement.kind {
        StatementKind::For { start, .. } => (tree[start].range.end..body.range.start, tree[start].variables()),
        StatementKind::Do { .. } => (body.range.end..statement.range.end, &[][..]),
        _ => (keyword..body.range.start, &[][..]),
    };
    let each = notes.of_count(SiteKind::Turns, "_probeBegun", keyword, header) + ";";
    let entry = Entry { each, chosen: note_given(notes, variables, keyword) };
    steps::step_loop(&mut notes.patch, statement, body, &entry);
    notes.patch.wrap(statement.range.clone(), format!("{{ {reached};"), "}");
}

fn note_function<'a>(notes: &mut Notes<'_, 'a>, function: &Function<'a>, body: &Statement<'a>) {
    let (name, brace) = (notes.patch.tree.index_of(function.name), body.range.start);
    let each = notes.of_count(SiteKind::Calls, "_probeBegun", name, brace..brace) + ";";
    let entry = Entry { each, chosen: note_given(notes, &function.parameters, brace) };
    steps::step_function(&mut notes.patch, function, body, &entry);
}

/// Statements that note the variables, whose sites count as being at a token.
fn note_given(notes: &mut Notes<'_, '_>, variables: &[Variable<'_>], at: usize) -> String {
    let mut code = String::new();
    for variable in variables.iter().filter(|variable| variable.storage() != Storage::Out) {
        let (name, token) = (&variable.name.text, variable.declarator.start);
        if let Some(note) = notes.of_code(SiteKind::Given, name, variable.resolved, token, at..at) {
            code += &format!("{note};");
        }
    }
    code
}
