//! Converts a project's effects, chunks, materials and textures into another folder, and draws each before and after.

mod assets;
mod materials;
mod output;
mod page;
mod problem;
mod report;
mod survey;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use self::output::Output;
pub use self::problem::MigrationProblem;
pub use self::report::{Entry, Outcome, Pair, Report};
use self::survey::Survey;
use crate::export::ExportProblem;
use crate::export::pictures::Progress;
use crate::render::Gpu;
use crate::source::save::Consent;
use crate::source::{Diagnostic, Workspace, builtin, on_large_stack, paths};
use crate::stage::Stage;
use crate::words::Language;

/// It has clear, soft and opaque parts, so a fault in blending shows.
const SAMPLE_SPRITE: &str = "character";
const SAMPLE_SIZE_PX: [u32; 2] = [128, 128];

/// A project that has been looked over. Nothing is written until it is [run](Self::run).
pub struct Migration {
    survey: Survey,
    output: PathBuf,
    workspace: Workspace,
}

pub struct Options {
    /// What the pairs are drawn on. With no sprite, a sample.
    pub stage: Stage,
    pub consent: Consent,
    /// The one that the page opens in.
    pub language: Language,
}

/// What the work on each file shares.
struct Run<'a> {
    survey: &'a Survey,
    output: Output,
    gpu: Result<Gpu, Diagnostic>,
    stage: Stage,
    old: &'a Workspace,
    /// Apart from the original's, whose chunk folder is an older Creator's.
    new: Workspace,
    /// The originals whose conversions have errors, once the effects are done.
    refused: HashSet<PathBuf>,
}

impl Migration {
    pub fn plan(project: &Path, output: &Path, workspace: &Workspace) -> Result<Self, Diagnostic> {
        let (project, output) = (paths::absolute(project), paths::absolute(output));
        output::check_place(&project, &output, workspace)?;
        Ok(Self { survey: Survey::of(&project, workspace)?, output, workspace: workspace.clone() })
    }

    /// What [`Progress`] counts up to.
    pub fn steps(&self) -> usize {
        let Survey { chunks, pictures, effects, materials, .. } = &self.survey;
        chunks.len() + pictures.len() + effects.len() + materials.len()
    }

    /// Once cancelled, it leaves the files that were finished and writes no page.
    pub fn run(
        &self,
        gpu: Result<&Gpu, Diagnostic>,
        options: &Options,
        progress: &Progress,
    ) -> Result<Report, Diagnostic> {
        let survey = &self.survey;
        let mut stage = options.stage.clone();
        if stage.sprite.is_none() {
            stage.sprite = Some(builtin::path(SAMPLE_SPRITE));
            stage.size.get_or_insert(SAMPLE_SIZE_PX);
        }
        let mut run = Run {
            survey,
            output: Output::open(survey, &self.output, &options.consent)?,
            gpu: gpu.cloned(),
            stage,
            old: &self.workspace,
            new: Workspace::default(),
            refused: HashSet::new(),
        };
        let mut entries = survey.left.clone();
        // Each kind is drawn from the files that were written for those before it.
        entries.extend(run.each(&survey.chunks, progress, Run::chunk)?);
        entries.extend(run.each(&survey.pictures, progress, Run::picture)?);
        let effects = run.each(&survey.effects, progress, Run::effect)?;
        run.refused = effects.iter().filter(|entry| entry.is_refused).map(|entry| entry.source.clone()).collect();
        entries.extend(effects);
        entries.extend(run.each(&survey.materials, progress, Run::material)?);
        if progress.is_cancelled() {
            run.output.close()?;
            return Err(ExportProblem::Cancelled.error());
        }
        entries.extend(run.output.leftovers());
        let mut report = Report::new(survey, &self.output, entries, run.gpu.err());
        let page = page::write(&report, options.language);
        report.page_fault = run.output.put(&[(report.page.clone(), page.into())]).err();
        report.in_the_way = run.output.close()?;
        Ok(report)
    }
}

impl Run<'_> {
    fn each(
        &self,
        files: &[PathBuf],
        progress: &Progress,
        work: fn(&Self, &mut Entry) -> Result<(), Vec<Diagnostic>>,
    ) -> Result<Vec<Entry>, Diagnostic> {
        let one = |path: &PathBuf| {
            if progress.is_cancelled() {
                return None;
            }
            let mut entry = Entry::new(&self.survey.root, path);
            let outcome = on_large_stack(|| work(self, &mut entry)).unwrap_or_else(|bug| Err(bug.into()));
            entry.finish(outcome.err().unwrap_or_default());
            progress.advance();
            Some(entry)
        };
        // Not the shared pool: the work looks up UUIDs on that one, while these threads wait for it.
        let pool = rayon::ThreadPoolBuilder::new().build();
        let pool = pool.map_err(|error| MigrationProblem::NoThreads { reason: error.to_string() }.error())?;
        Ok(pool.install(|| files.par_iter().with_max_len(1).filter_map(one).collect()))
    }
}
