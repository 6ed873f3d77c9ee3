//! Asks before something of the user's is changed or replaced.

use super::Continuation;
use super::Session;
use crate::source::save::{Consent, Target};
use crate::source::{SourceProblem, paths};
use crate::words::{Text, text};

pub struct Question {
    pub title: Text,
    pub text: Text,
    /// The button that agrees. The other cancels.
    pub button: Text,
    then: Option<Continuation>,
}

impl Question {
    pub fn new(title: Text, text: Text, button: Text, then: impl FnOnce(&mut Session) + Send + 'static) -> Self {
        Self { title, text, button, then: Some(Box::new(then)) }
    }

    pub fn agree(&mut self, session: &mut Session) {
        if let Some(then) = self.then.take() {
            then(session);
        }
    }
}

impl Session {
    pub(in crate::ui) fn ask(&mut self, question: Question) {
        self.questions.push_back(question);
        self.ctx.request_repaint();
    }

    /// Goes on at once if no file is in the way that `consent` does not cover, and otherwise only if the user agrees.
    pub(in crate::ui) fn ask_before_replacing(
        &mut self,
        targets: Vec<Target>,
        consent: Consent,
        then: impl FnOnce(&mut Self, Consent) + Send + 'static,
    ) {
        let look = move || {
            let is_in_the_way = |target: &Target| {
                target
                    .judge(&consent)
                    .is_err_and(|refusal| matches!(refusal.problem(), Some(SourceProblem::InTheWay { .. })))
            };
            let in_the_way: Vec<_> = targets.into_iter().filter(is_in_the_way).map(|target| target.path).collect();
            (in_the_way, consent)
        };
        self.spawn(look, |session, (in_the_way, mut consent)| {
            let Some(name) = in_the_way.first().map(|path| paths::file_name(path)) else {
                return then(session, consent);
            };
            let text = match in_the_way.len() - 1 {
                0 => text!(dialog_file_exists, name),
                more => text!(dialog_files_exist, name, more),
            };
            if let Consent::Files(files) = &mut consent {
                files.extend(in_the_way);
            }
            let (title, button) = (text!(dialog_replace_file), text!(dialog_replace));
            session.ask(Question::new(title, text, button, move |session| then(session, consent)));
        });
    }
}
