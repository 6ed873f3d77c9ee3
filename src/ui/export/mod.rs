//! Exports from the window: pictures and animations, the game component, and the clipboard.

mod background;
mod form;
mod moments;
mod running;

use std::path::Path;

use egui::ColorImage;

pub(super) use self::background::Background;
use self::form::Form;
pub(super) use self::moments::{Answer, ExportForm, Moments, form_dialog};
pub(super) use self::running::Running;
use self::running::announce;
use super::Session;
use super::problem::WindowProblem;
use crate::document::Loaded;
use crate::export::component;
use crate::export::pictures::inexact_warning;
use crate::render::{Gpu, Picture};
use crate::source::save::{Comment, Kind, Target};
use crate::source::{Diagnostic, paths};
use crate::words::{text, tr};

#[derive(Default)]
pub struct Export {
    /// Kept once closed, for the choices that carry over to the next export.
    form: Option<Form>,
    is_open: bool,
    pub running: Running,
}

impl Export {
    pub fn open(&mut self, session: &mut Session) {
        let Some(loaded) = drawable(session) else { return };
        self.form = Form::new(session, loaded, self.form.take());
        self.is_open = true;
    }

    pub fn component(&mut self, session: &mut Session) {
        let Some(loaded) = drawable(session) else { return };
        if let Some(fault) = loaded.effect.as_deref().and_then(|effect| component::accepts(effect).err()) {
            return session.report(&fault);
        }
        let name = component::file_name(&paths::stem(session.document.path()));
        let dialog = session.dialog(tr!(exporter_export_game_component)).add_filter("TypeScript", &["ts"]);
        let targets = |path: &Path| vec![Target::new(path, Kind::Generated(Comment::Slashes))];
        session.pick_save(dialog.set_file_name(name), &["ts"], targets, move |session, path, consent| {
            let name = paths::file_name(&path);
            session.spawn(
                move || Ok(component::write(loaded.shot(0.0)?.scene, &loaded.request.preset, &path, &consent)?),
                move |session, outcome| announce(session, text!(exporter_exported, name), outcome),
            );
        });
    }

    pub fn copy(&mut self, session: &mut Session) {
        let Some(loaded) = drawable(session) else { return };
        let time_secs = session.clock.time_secs;
        copy_picture(session, move |gpu| Ok(gpu.picture(&loaded.shot(time_secs)?)?));
    }

    /// The dialog and the progress.
    pub fn ui(&mut self, ctx: &egui::Context, session: &mut Session) {
        self.running.ui(ctx);
        if !self.is_open {
            return;
        }
        let Some(form) = &mut self.form else { return };
        let Some(answer) = form_dialog(form, ctx, session) else { return };
        self.is_open = false;
        if answer == Answer::Cancel {
            return;
        }
        let (loaded, name) = (form.staged(), paths::stem(session.document.path()));
        self.running.ask_where(session, &form.moments, &name, move |job, gpu, progress, consent| {
            Ok(job.run(gpu, loaded.shot(0.0)?.scene, &loaded.request.preset, progress, consent)?)
        });
    }
}

fn drawable(session: &mut Session) -> Option<Loaded> {
    let loaded = session.snapshot();
    if loaded.is_none() {
        session.report(&WindowProblem::NothingToExport.warning());
    }
    loaded
}

/// The window is closing, and the process would end in the middle of a file.
impl Drop for Export {
    fn drop(&mut self) {
        self.running.stop();
    }
}

/// Draws on another thread, and puts the picture on the clipboard.
pub fn copy_picture(
    session: &mut Session,
    draw: impl FnOnce(&Gpu) -> Result<Picture, Vec<Diagnostic>> + Send + 'static,
) {
    let (device, ctx) = (session.second_device.clone(), session.ctx.clone());
    let draw = move || {
        let picture = draw(&device.gpu())?;
        let size = [picture.pixels.width(), picture.pixels.height()].map(|side| side as usize);
        Ok((ColorImage::from_rgba_unmultiplied(size, &picture.pixels), picture.is_exact))
    };
    session.spawn(draw, move |session, drawn: Result<_, Vec<Diagnostic>>| {
        let remarks = drawn.map(|(image, is_exact)| {
            ctx.copy_image(image);
            if is_exact { Vec::new() } else { vec![inexact_warning()] }
        });
        announce(session, text!(exporter_copied_picture), remarks);
    });
}
