//! `spritefx fix`.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use indexmap::IndexMap;

use super::inputs::{Input, inputs, known_code};
use super::{Failure, print, report};
use crate::check;
use crate::document::{Document, Overrides};
use crate::fix::{self, Change, Cure, FixProblem, Outcome, Supply, Wanted};
use crate::game::ScriptSearch;
use crate::project::AssetKind;
use crate::render::Gpu;
use crate::source::{Diagnostic, Severity, Workspace, paths};
use crate::words::tr;

#[derive(Args)]
pub struct Arguments {
    #[arg(required = true, value_name = "PATH", help = tr!(cli_option_check_paths))]
    paths: Vec<PathBuf>,
    #[arg(long, help = tr!(fix_option_runtime))]
    runtime: bool,
    #[arg(long, value_name = "CODE", value_delimiter = ',', help = tr!(fix_option_only))]
    only: Vec<String>,
    #[arg(long, help = tr!(fix_option_dry_run))]
    dry_run: bool,
    #[command(flatten)]
    overrides: Overrides,
}

struct Run<'a> {
    arguments: &'a Arguments,
    wanted: Wanted,
    workspace: Workspace,
    gpu: Option<Gpu>,
    /// By real path, from each file's first text to its last.
    changes: IndexMap<PathBuf, Change>,
    search: ScriptSearch,
    added_scripts: usize,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    for code in &arguments.only {
        known_code(code, &Cure::ALL.map(Cure::code))?;
    }
    let wanted = Wanted { runtime: arguments.runtime, only: arguments.only.clone() };
    let (inputs, mut left) = inputs(&arguments.paths);
    let mut gpu = None;
    if wanted.needs_device() {
        gpu = Gpu::new().map_err(|fault| left.push(fault.into_warning())).ok();
    }
    report(&left);
    let mut run = Run {
        arguments,
        wanted,
        workspace: arguments.overrides.workspace(),
        gpu,
        changes: IndexMap::new(),
        search: ScriptSearch::default(),
        added_scripts: 0,
    };
    check::read_projects_once(&run.workspace);
    let mut cures = 0;
    // A chunk is cured through the effects that include it.
    for input in inputs.iter().filter(|input| !input.is_found_chunk()) {
        let outcome = run.cure(input).unwrap_or_else(|fault| Outcome { left: vec![fault], ..Outcome::default() });
        if !input.is_stray(&outcome.left) {
            run.tell(&input.path, &outcome);
            cures += outcome.cured.len();
            left.extend(outcome.left);
        }
    }
    let (files, problems) =
        (run.changes.len() + run.added_scripts, left.iter().filter(|fault| fault.severity != Severity::Note).count());
    if arguments.dry_run {
        for change in run.changes.values() {
            print(change.diff().trim_end_matches('\n'));
        }
        run.say(&tr!(fix_summary_dry, cures, files, problems));
    } else {
        run.say(&tr!(fix_summary, cures, files, problems));
    }
    if left.iter().any(Diagnostic::is_error) { Err(Failure::Input(Vec::new())) } else { Ok(()) }
}

impl Run<'_> {
    /// A later path sees what an earlier one changed, in a dry run too.
    fn cure(&mut self, input: &Input) -> Result<Outcome, Diagnostic> {
        if !input.is_named && AssetKind::of(&input.path) == Some(AssetKind::Material) {
            return self.cure_found_material(&input.path);
        }
        let overrides = &self.arguments.overrides;
        let mut document = Document::open(&input.path, &self.workspace)?;
        if let Some(missing) = document.missing_effect() {
            return Err(missing.clone());
        }
        overrides.apply(&mut document.preset);
        let own = fix::cure_values(&mut document, &self.workspace.files(), &self.wanted)?;
        if self.gpu.is_some() {
            document.borrow_first_user(&self.workspace);
        }
        if self.gpu.is_some()
            && let Some(misfit) = overrides.misfits(&document.load(&self.workspace)).into_iter().next()
        {
            return Err(misfit);
        }
        let request = document.request();
        let mut outcome = fix::cures(&request, &self.workspace, &self.wanted, self.gpu.as_ref());
        if let Some((change, cured)) = own {
            outcome.changes.push(change);
            outcome.cured.splice(0..0, cured);
        }
        self.apply(&outcome.changes)?;
        let supply = Supply::plan(&request, &outcome.changes, &self.workspace, &self.wanted, &mut self.search);
        outcome.left.extend(supply.left);
        for script in &supply.scripts {
            if !self.arguments.dry_run
                && let Err(fault) = script.write()
            {
                outcome.left.push(fault);
                continue;
            }
            self.search.count_as_added(script);
            self.added_scripts += 1;
            outcome.cured.push(script.into());
        }
        Ok(outcome)
    }

    /// Its effect is cured where the folder has it, and what else is wrong with it is for `check` to say.
    fn cure_found_material(&mut self, path: &Path) -> Result<Outcome, Diagnostic> {
        let document = Document::open(path, &self.workspace).ok().filter(|found| found.missing_effect().is_none());
        let Some(mut document) = document else { return Ok(Outcome::default()) };
        let mut outcome = Outcome::default();
        if let Some((change, cured)) = fix::cure_values(&mut document, &self.workspace.files(), &self.wanted)? {
            (outcome.changes, outcome.cured) = (vec![change], cured);
        }
        self.apply(&outcome.changes)?;
        Ok(outcome)
    }

    fn apply(&mut self, changes: &[Change]) -> Result<(), Diagnostic> {
        if !self.arguments.dry_run {
            fix::save(changes)?;
        }
        for change in changes {
            if self.arguments.dry_run {
                self.workspace.set_unsaved(&change.before.path, &change.after);
            }
            let whole = self.changes.entry(paths::real(&change.before.path)).or_insert_with(|| change.clone());
            whole.after.clone_from(&change.after);
        }
        Ok(())
    }

    fn tell(&self, path: &Path, outcome: &Outcome) {
        let mut told = HashSet::new();
        for cured in outcome.cured.iter().filter(|cured| told.insert((cured.code, &cured.title))) {
            self.say(&format!("{}: [{}] {}", paths::shown(path), cured.code, cured.title));
        }
        for fault in &outcome.left {
            report(std::slice::from_ref(fault));
            let Some(FixProblem::Offered { code, .. }) = fault.problem() else { continue };
            for offer in outcome.offers.iter().filter(|offer| offer.code == *code) {
                for change in offer.beyond(outcome) {
                    to_error_stream(&change.diff());
                }
            }
        }
    }

    /// In a dry run, standard output holds the diff alone, for `patch` to read.
    fn say(&self, line: &str) {
        if self.arguments.dry_run { to_error_stream(line) } else { print(line) }
    }
}

fn to_error_stream(line: &str) {
    writeln!(std::io::stderr(), "{line}").ok();
}
