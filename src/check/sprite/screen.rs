//! Code that is written for a screen of one size.

use super::SpriteProblem;
use crate::material::Outlook;
use crate::source::Diagnostic;
use crate::words::text;

/// A smaller divisor is the size of a cell or a stripe.
const LEAST_SCREEN_PX: f64 = 400.0;

/// A note, unless the canvas is known and is as large as that screen.
pub fn fixed_screen(outlook: &Outlook, canvas_px: Option<[u32; 2]>) -> Option<Diagnostic> {
    let divisions = &outlook.fragment.screen_divisions;
    let mut of_screen = divisions.iter().filter(|(_, sides)| sides.iter().all(|side| *side >= LEAST_SCREEN_PX));
    let (span, sides) = of_screen.next()?;
    // The two sides may be divided one after the other.
    let next = of_screen.next().map_or(sides[0], |(_, next)| next[0]);
    let (width, height) = (sides[0], sides.get(1).copied().unwrap_or(next));
    let is_covered = |canvas: [u32; 2]| f64::from(canvas[0]) >= width && f64::from(canvas[1]) >= height;
    if canvas_px.is_some_and(is_covered) {
        return None;
    }
    let size = format!("{width:.0}x{height:.0}");
    let help = text!(sprite_fixed_screen_help, size);
    Some(SpriteProblem::FixedScreen { size }.note().at(span).with_help(help))
}
