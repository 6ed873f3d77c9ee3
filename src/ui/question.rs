//! Asks before something of the user's is changed or replaced.

use super::Session;
use super::language::tr;
use super::session::Continuation;
use crate::source::paths;
use crate::source::save::{Consent, Target};

pub struct Question {
    pub title: &'static str,
    pub text: String,
    /// The button that agrees. The other cancels.
    pub button: &'static str,
    pub then: Option<Continuation>,
}

impl Question {
    pub fn new(
        title: &'static str,
        text: String,
        button: &'static str,
        then: impl FnOnce(&mut Session) + Send + 'static,
    ) -> Self {
        Self { title, text, button, then: Some(Box::new(then)) }
    }
}

impl Session {
    pub(super) fn ask(&mut self, question: Question) {
        self.questions.push_back(question);
        self.ctx.request_repaint();
    }

    /// Goes on at once if no file is in the way that `consent` does not cover, and otherwise only if the user agrees.
    pub(super) fn ask_before_replacing(
        &mut self,
        targets: Vec<Target>,
        consent: Consent,
        then: impl FnOnce(&mut Self, Consent) + Send + 'static,
    ) {
        let look = move || {
            let is_in_the_way =
                |target: &Target| target.judge(&consent).is_err_and(|refusal| refusal.code == Target::IN_THE_WAY);
            let in_the_way: Vec<_> = targets.into_iter().filter(is_in_the_way).map(|target| target.path).collect();
            (in_the_way, consent)
        };
        self.spawn(look, |session, (in_the_way, mut consent)| {
            let Some(name) = in_the_way.first().map(|path| paths::file_name(path)) else {
                return then(session, consent);
            };
            let text = match in_the_way.len() - 1 {
                0 => tr(format!("{name} exists already."), format!("{name} 已存在。")),
                more => tr(
                    format!("{name} and {more} more of these files exist already."),
                    format!("{name} 和另外 {more} 个文件已存在。"),
                ),
            };
            if let Consent::Files(files) = &mut consent {
                files.extend(in_the_way);
            }
            let (title, button) = (tr("Replace the file?", "要替换文件吗？"), tr("Replace", "替换"));
            session.ask(Question::new(title, text, button, move |session| then(session, consent)));
        });
    }
}
