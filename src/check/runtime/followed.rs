//! What the code of a shot's passes says, to point at a line and to spare the drawing that can show nothing.

use crate::material::{Outlook, PassCode, Passes};
use crate::scene::Shot;
use crate::source::{Span, on_large_stack};

pub struct Followed {
    /// The pass's place in the technique.
    pub index: usize,
    /// Where its fragment program gives its result.
    pub result: Span,
    pub outlook: Outlook,
}

/// Each pass that is drawn, and whose code can be followed.
pub fn follow(shot: &Shot<'_>) -> Vec<Followed> {
    let work = || {
        let mut followed = Vec::new();
        for (code, state) in codes(shot).iter().zip(shot.states()) {
            if let Some(outlook) = code.outlook(shot.material, &|_| false) {
                let outlook = Outlook { state, ..outlook };
                followed.push(Followed { index: code.index, result: code.result().clone(), outlook });
            }
        }
        followed
    };
    on_large_stack(work).unwrap_or_default()
}

/// It parses, so it needs a large stack.
pub fn codes<'a>(shot: &Shot<'a>) -> Vec<PassCode<'a>> {
    let passes = Passes::of(&shot.scene.effect, shot.scene.technique);
    let programs = shot.scene.programs.iter();
    programs
        .map(|(index, program)| PassCode::new(passes, *index, program.stages().map(|one| &one.source[..])))
        .collect()
}
