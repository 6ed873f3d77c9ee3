//! `spritefx render`.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::scene::{Trying, flip_note};
use super::{Failure, Force, with_device};
use crate::check::runtime::remarks_on;
use crate::document::{DocumentProblem, Overrides};
use crate::export::pictures::{DEFAULT_FPS, Format, Job, Progress, Timing};
use crate::material::{DEFAULT_LOOP_SECS, Preset};
use crate::period::Period;
use crate::render::Gpu;
use crate::scene::{Scene, Shot};
use crate::source::{Diagnostic, Problem, save};
use crate::stage::BlendMode;
use crate::trace::{self, Wanted};
use crate::words::{Text, text, tr};

/// What a shell reports for a program stopped by Ctrl-C.
const INTERRUPTED_STATUS: i32 = 130;
/// Between updates of the bar, and so before it first shows.
const PROGRESS_PAUSE: Duration = Duration::from_millis(100);
/// Of an animation, to see whether all of it is blank.
const FRAMES_LOOKED_AT: usize = 7;

#[derive(Args)]
pub struct Arguments {
    #[arg(help = tr!(world_option_path))]
    path: PathBuf,
    #[arg(short, long, value_name = "OUT", help = tr!(cli_option_render_output))]
    output: PathBuf,
    #[arg(long, value_name = "N", help = tr!(cli_option_frames))]
    frames: Option<usize>,
    #[arg(long, value_name = "F", default_value_t = DEFAULT_FPS, help = tr!(cli_option_fps))]
    fps: f64,
    #[arg(long, value_name = "NAME", help = tr!(cli_option_clip))]
    clip: Option<String>,
    #[arg(long, value_name = "NAME[@LINE]", help = tr!(probe_option_show))]
    show: Option<Wanted>,
    #[command(flatten)]
    trying: Trying,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let format = Format::of_path(&arguments.output).ok_or_else(|| Failure::Usage(text!(cli_picture_extension)))?;
    let asked = Timing::new(0.0, arguments.frames.unwrap_or(1), arguments.fps);
    format.accepts(asked).map_err(|problem| Failure::Usage(problem.text()))?;
    if arguments.trying.is_scene(&arguments.path)? {
        return run_scene(arguments, format);
    }
    let open = || super::open(&arguments.path, &arguments.overrides, &arguments.overrides.workspace());
    let ((mut document, loaded), gpu) = with_device(open)?;

    if let Some(name) = &arguments.clip {
        let clips = &document.preset.material.clips;
        if !clips.contains_key(name) {
            let fault = DocumentProblem::NoSuchClip { name: name.clone() }.error().in_file(document.path());
            return Err(fault.suggesting(name, clips.keys().map(String::as_str)).into());
        }
        document.preset.material.playing = Some(name.clone());
    }
    let showing;
    let mut scene = loaded.shot(0.0)?.scene;
    if let Some(wanted) = &arguments.show {
        showing = trace::showing(scene, wanted)?;
        (scene, document.preset.stage.blend) = (&showing, Some(BlendMode::Normal));
    }
    super::report(flip_note(scene).as_slice());
    let preset = &document.preset;
    let job = Job { format, path: arguments.output.clone(), timing: arguments.timing(format, &gpu, scene, preset)? };
    watch(&job, |progress| job.run(&gpu, scene, preset, progress, &arguments.force.consent()))?;
    // A variable may well be the same everywhere, and the reasons would be those of the result.
    if arguments.show.is_some() {
        return Ok(());
    }
    let frames = (0..job.timing.frames).step_by(job.timing.frames.div_ceil(FRAMES_LOOKED_AT).max(1));
    let times_secs: Vec<f64> = frames.map(|frame| job.timing.time_secs(frame)).collect();
    let shot = Shot { scene, material: &preset.material, stage: &preset.stage, time_secs: 0.0 };
    // The picture is written, so a failure to explain it is none of the command's.
    super::report(&remarks_on(&gpu, &shot, &times_secs).unwrap_or_default());
    Ok(())
}

fn run_scene(arguments: &Arguments, format: Format) -> Result<(), Failure> {
    if arguments.clip.is_some() || arguments.show.is_some() {
        return Err(Failure::Usage(text!(world_sprite_option)));
    }
    let (scene, gpu) = with_device(|| arguments.trying.open(&arguments.path, &arguments.overrides))?;
    super::report(&scene.undrawn_notes());
    let shot = scene.shot();
    let mut timing = Timing::still(shot.time_secs);
    if format != Format::Png {
        let usual = Timing::of_loop([0.0, DEFAULT_LOOP_SECS], arguments.fps);
        timing = Timing::new(shot.time_secs, arguments.frames.unwrap_or(usual.frames), arguments.fps);
    }
    let job = Job { format, path: arguments.output.clone(), timing };
    watch(&job, |progress| job.run_world(&gpu, shot, scene.read.clone(), progress, &arguments.force.consent()))
}

/// Runs an export with a progress bar, until it ends or Ctrl-C is pressed, and prints its remarks.
pub fn watch(job: &Job, export: impl FnOnce(&Progress) -> Result<Vec<Diagnostic>, Diagnostic>) -> Result<(), Failure> {
    let progress = Progress::default();
    let status = text!(cli_progress, done = "{pos}", all = "{len}", time = "{eta}");
    super::report(&with_progress_bar(&progress, job.timing.frames, &status, || export(&progress))?);
    Ok(())
}

impl Arguments {
    fn timing(&self, format: Format, gpu: &Gpu, scene: &Scene, preset: &Preset) -> Result<Timing, Diagnostic> {
        if format == Format::Png {
            return Ok(Timing::still(preset.stage.time.unwrap_or(0.0)));
        }
        let mut timing = Timing::of_loop(preset.loop_secs(), self.fps);
        if let Some(frames) = self.frames {
            timing.frames = frames;
        } else if preset.stated_loop_secs().is_none() {
            let period = Period::find(gpu, scene, preset).map_err(|fault| fault.in_file(&preset.effect))?;
            super::report(period.remark().map(|remark| remark.in_file(&self.path)).as_slice());
            if let Period::Secs(secs) = period {
                timing = Timing::of_period(secs, self.fps);
            }
        }
        Ok(Timing { start_secs: self.overrides.time.unwrap_or(timing.start_secs), ..timing })
    }
}

/// The bar shows only on a terminal, and only once the work has taken a moment.
pub fn with_progress_bar<T>(progress: &Progress, frames: usize, status: &Text, work: impl FnOnce() -> T) -> T {
    // Ctrl-C does not wait for the device, on which one frame can take many seconds.
    ctrlc::set_handler(|| save::abandon_and_exit(INTERRUPTED_STATUS)).ok();
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {status}"));
    let bar = ProgressBar::new(frames as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    std::thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            while finished.recv_timeout(PROGRESS_PAUSE) == Err(RecvTimeoutError::Timeout) {
                bar.set_position(progress.frames_done() as u64);
            }
            bar.finish_and_clear();
        });
        work()
    })
}
