//! `spritefx probe`.

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::{Failure, print};
use crate::document::Overrides;
use crate::source::paths;
use crate::trace::{Assigned, Number, Sequence};
use crate::words::tr;

#[derive(Args)]
pub struct Arguments {
    #[arg(help = tr!(cli_option_path))]
    path: PathBuf,
    #[arg(long, value_name = "X,Y", value_parser = pixel, allow_hyphen_values = true, help = tr!(probe_option_at))]
    at: [u32; 2],
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let open = || super::open(&arguments.path, &arguments.overrides, &arguments.overrides.workspace());
    let ((document, loaded), gpu) = super::with_device(open)?;
    let shot = loaded.shot(document.preset.stage.time.unwrap_or(0.0))?;
    let sequence = Sequence::at(&gpu, &shot, arguments.at).map_err(|fault| fault.in_file(document.path()))?;
    let mut values = Vec::new();
    for Assigned { pass, name, span, value } in sequence.values {
        let (file, value) = (paths::shown(&span.file.path), Vec::from_iter(value.into_iter().map(to_json)));
        values.push(json!({ "name": name, "file": file, "line": span.line(), "pass": pass, "value": value }));
    }
    let result = sequence.result.map(|color| color.map(|channel| to_json(Number::Float(channel))));
    let mut object = json!({ "result": result, "values": values });
    if sequence.is_truncated {
        object["truncated"] = true.into();
    }
    print(&object.to_string());
    Ok(())
}

/// A float goes through its shortest text, so that 0.2 is not written as 0.20000000298.
fn to_json(number: Number) -> Value {
    match number {
        Number::Float(float) if float.is_finite() => float.to_string().parse::<f64>().ok().into(),
        Number::Float(_) => number.to_string().into(),
        Number::Whole(whole) => whole.into(),
        Number::Bool(truth) => u8::from(truth).into(),
    }
}

fn pixel(text: &str) -> Result<[u32; 2], &'static str> {
    let coordinates =
        text.split_once([',', '，']).and_then(|(x, y)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]));
    coordinates.ok_or(tr!(probe_not_pixel))
}
