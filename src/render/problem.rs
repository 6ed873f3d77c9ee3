//! What can go wrong on the device.

use super::backend::Refusal;
use crate::shader::MAX_TURNS;
use crate::source::problems;
use crate::words::{Text, text};

problems! {
    pub enum RenderProblem {
        NoAdapter { refusals: Vec<Refusal> } = "gpu" => {
            text!(render_no_adapter, count = refusals.len(), refusals = refusals.iter().map(refusal).collect::<Vec<_>>())
        },
        DeviceLost { reason: String } = "gpu" => text!(render_device_lost, reason, length = reason.len()),
        Refused { reason: String } = "gpu" => text!(render_refused, reason),
        Untranslatable { reason: Text } = "gpu" => text!(render_refused, reason),
        NotHandedBack = "gpu" => text!(render_not_handed_back),
        EndlessLoop = "endless-loop" => text!(render_endless_loop, limit = MAX_TURNS),
        NoTexture { sampler: String } = "internal" => text!(render_no_texture, sampler),
    }
}

fn refusal((backend, reason): &Refusal) -> Text {
    let backend = backend.to_string();
    match reason {
        Some(reason) => text!(render_backend_failed, backend, reason),
        None => text!(render_backend_has_none, backend),
    }
}
