//! The script that gives effects their frame in a game and plays their clips, and the data that a material carries for
//! it. Its TypeScript is in `script/`. Knows nothing of documents.

mod motion;
mod problem;
mod scripts;
mod search;
mod text;

pub use problem::{GameProblem, NO_SCRIPT};
pub use scripts::{Needs, Scripts};
pub use search::{Lack, MissingScript, ScriptSearch, authors_scripts, script_naming};
pub use text::{formulas, script};
