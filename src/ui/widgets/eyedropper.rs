//! Carries a colour from a click in the viewport to the field that asked for one.

use egui::{Context, Id, Key};

use crate::stage::Color;

/// One field at a time waits for a colour.
#[derive(Clone, Copy)]
pub struct Eyedropper {
    field: Id,
    taken: Option<Color>,
    /// The pass in which the field was last on show.
    seen: u64,
}

impl Eyedropper {
    fn id() -> Id {
        Id::unique("eyedropper")
    }

    /// A field that has gone from sight waits no longer, and Escape cancels.
    fn present(ctx: &Context) -> Option<Self> {
        let dropper: Self = ctx.data(|data| data.get_temp(Self::id()))?;
        if dropper.seen + 1 < ctx.cumulative_pass_nr() || ctx.input(|input| input.key_pressed(Key::Escape)) {
            Self::put_away(ctx);
            return None;
        }
        Some(dropper)
    }

    fn store(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Self::id(), self));
    }

    fn put_away(ctx: &Context) {
        ctx.data_mut(|data| data.remove::<Self>(Self::id()));
    }

    pub fn toggle(ctx: &Context, field: Id) {
        if Self::is_for(ctx, field) {
            Self::put_away(ctx);
        } else {
            Self { field, taken: None, seen: ctx.cumulative_pass_nr() }.store(ctx);
        }
    }

    pub fn is_for(ctx: &Context, field: Id) -> bool {
        Self::present(ctx).is_some_and(|dropper| dropper.field == field)
    }

    pub fn is_waiting(ctx: &Context) -> bool {
        Self::present(ctx).is_some()
    }

    pub fn give(ctx: &Context, color: Color) {
        if let Some(dropper) = Self::present(ctx) {
            Self { taken: Some(color), ..dropper }.store(ctx);
            ctx.request_repaint();
        }
    }

    /// A field calls it on each frame.
    pub fn take(ctx: &Context, field: Id) -> Option<Color> {
        let dropper = Self::present(ctx).filter(|dropper| dropper.field == field)?;
        match dropper.taken {
            Some(_) => Self::put_away(ctx),
            None => Self { seen: ctx.cumulative_pass_nr(), ..dropper }.store(ctx),
        }
        dropper.taken
    }
}
