//! What went wrong, as a value. Each stage has its own enum of problems, with their arguments.

use std::any::Any;
use std::fmt::Debug;

use crate::words::Text;

pub trait Problem: Any + Debug + Send + Sync {
    /// Creator's `EFX` code where it has one, otherwise a word of ours. It is for users and their scripts.
    fn code(&self) -> &'static str;

    fn text(&self) -> Text;
}

/// The expressions that give one enum's problems their codes, as they are written.
pub struct CodeExpressions(pub &'static [&'static str]);

inventory::collect!(CodeExpressions);

/// Each code that stands in quotes in some [`problems!`], with repeats.
pub fn written_codes() -> impl Iterator<Item = &'static str> {
    let expressions = inventory::iter::<CodeExpressions>().flat_map(|of_enum| of_enum.0);
    expressions.flat_map(|expression| expression.split('"').skip(1).step_by(2))
}

/// Defines a stage's enum of problems, each with its arguments, its code and its message, and the methods `error`,
/// `warning` and `note`, which make a [`super::Diagnostic`] of one.
///
/// ```text
/// problems! {
///     pub enum AtlasProblem {
///         NoFrames = "atlas" => text!(atlas_no_frames),
///         NoSuchFrame { name: String } = "atlas" => text!(atlas_no_such_frame, name),
///     }
/// }
/// ```
macro_rules! problems {
    ($(#[$about:meta])* $visibility:vis enum $name:ident {
        $($(#[$variant_about:meta])* $variant:ident $({ $($field:ident: $ty:ty),+ $(,)? })? = $code:expr => $text:expr),+ $(,)?
    }) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq)]
        $visibility enum $name {
            $($(#[$variant_about])* $variant $({ $($field: $ty),+ })?),+
        }

        inventory::submit!($crate::source::CodeExpressions(&[$(stringify!($code)),+]));

        #[allow(unused_variables, reason = "an argument may serve only the code, the message, or whoever matches on it")]
        impl $crate::source::Problem for $name {
            fn code(&self) -> &'static str {
                match self {
                    $(Self::$variant $({ $($field),+ })? => $code),+
                }
            }

            fn text(&self) -> $crate::words::Text {
                match self {
                    $(Self::$variant $({ $($field),+ })? => $text),+
                }
            }
        }

        #[allow(dead_code, reason = "not every stage uses every severity")]
        impl $name {
            pub fn error(self) -> $crate::source::Diagnostic {
                $crate::source::Diagnostic::of($crate::source::Severity::Error, self)
            }

            pub fn warning(self) -> $crate::source::Diagnostic {
                $crate::source::Diagnostic::of($crate::source::Severity::Warning, self)
            }

            pub fn note(self) -> $crate::source::Diagnostic {
                $crate::source::Diagnostic::of($crate::source::Severity::Note, self)
            }
        }
    };
}

pub(crate) use problems;
