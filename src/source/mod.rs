//! Text with file and span, diagnostics, and the workspace, and reading and writing files. Knows nothing of Cocos.

pub mod builtin;
mod caches;
pub mod changes;
mod consent;
mod diagnostic;
pub mod disk;
pub mod edit;
mod faults;
mod file;
mod files;
mod held;
mod memory;
pub mod paths;
mod problem;
pub mod save;
mod scratch;
mod stamp;
mod threads;
mod undecoded;
mod workspace;

pub use caches::Caches;
pub use diagnostic::{Diagnostic, Fix, Severity, nearest_name, sort_and_dedup};
pub use faults::{Obstacle, SourceProblem, reason_of};
pub use file::{SourceFile, Span};
pub use files::Files;
pub use memory::{keep_large_blocks_apart, return_freed_memory};
pub(crate) use problem::problems;
pub use problem::{CodeExpressions, Problem, written_codes};
pub use threads::{STACK_BYTES, lock, lower_priority, on_large_stack, on_new_large_stack};
pub use workspace::Workspace;
