//! Uniforms that are zero in the game, and break the picture by it.

use super::{Drawn, SpriteProblem};
use crate::check::fixes::{self, Edit};
use crate::material::{Breakage, Material, PassCode, PassUniforms, naming};
use crate::shader::Uniform;
use crate::source::Diagnostic;
use crate::words::text;

/// Each is tried alone, which follows the pass's code again.
const MAX_SUSPECTS: usize = 24;
/// A guess at the side of a sprite, for a default that says what is meant and is then tuned.
const SOME_PIXELS: f64 = 256.0;

pub fn check(drawn: &Drawn<'_>) -> Vec<Diagnostic> {
    let Drawn { case, code, outlook } = drawn;
    let values = PassUniforms::new(code.passes, code.index, &case.material);
    let clocks = stopped_clocks(drawn, &values);
    let mut found = Vec::new();
    for Uniform { name, span, .. } in &clocks {
        let warning = SpriteProblem::StoppedClock { name: name.clone() }.warning().at(span);
        found.push(warning.with_help(text!(sprite_stopped_clock_help)));
    }
    if outlook.breakage().is_none() {
        return found;
    }
    for (uniform, breakage) in breaking_zeros(code, &case.material) {
        let name = uniform.name.clone();
        // A default would only stop a clock at another moment.
        if clocks.iter().any(|clock| clock.name == name)
            || values.names_of(&name).any(|name| values.value(&case.material, name).is_some())
        {
            continue;
        }
        let stated = values.properties(&name).iter().find(|property| property.default.is_some());
        let alone = code.outlook(&case.material, &|other| other != name);
        // A stated zero may be where a fade starts. It is never meant as a divisor or a scale.
        let is_misused = alone.is_some_and(|alone| alone.fragment.divides_by_zero) || naming::is_uv_scale(&name);
        if (stated.is_some() && !is_misused) || drawn.is_set_elsewhere(&name) {
            continue;
        }
        let value = some_value(&uniform);
        let (problem, place) = match stated {
            Some(property) => (SpriteProblem::ZeroDefault { name: name.clone(), breakage }, &property.span),
            None => (SpriteProblem::UnsetUniform { name: name.clone(), breakage }, &uniform.span),
        };
        let fault = problem.warning().at(place).with_help(text!(sprite_unset_uniform_help, name, value));
        found.push(match with_default(drawn, &name, &value) {
            Some(edit) => fault.with_fix(text!(sprite_unset_uniform_fix, name, value), vec![edit]),
            None => fault,
        });
    }
    found
}

/// Other tools run such a uniform by its name, and so does the preview. The game does not.
fn stopped_clocks(drawn: &Drawn<'_>, values: &PassUniforms<'_>) -> Vec<Uniform> {
    let mut clocks = drawn.code.uniforms();
    clocks.retain(|uniform| {
        naming::is_time(&uniform.name)
            && values.properties(&uniform.name).is_empty()
            && values.at_rest(uniform, &drawn.case.material).is_some_and(|all| all == [0.0])
            && !drawn.is_set_elsewhere(&uniform.name)
    });
    clocks
}

/// The uniforms at zero that break a picture which other values of theirs would not.
pub fn breaking_zeros(code: &PassCode<'_>, material: &Material) -> Vec<(Uniform, Breakage)> {
    let values = PassUniforms::new(code.passes, code.index, material);
    let mut zeros = code.uniforms();
    zeros.retain(|uniform| values.at_rest(uniform, material).is_some_and(|all| all.iter().all(|one| *one == 0.0)));
    zeros.truncate(MAX_SUSPECTS);
    let breakage = |is_open: &dyn Fn(&str) -> bool| {
        let is_open_zero = |name: &str| is_open(name) && zeros.iter().any(|zero| zero.name == name);
        code.outlook(material, &is_open_zero)?.breakage()
    };
    let (Some(at_zero), with_all_open) = (breakage(&|_| false), breakage(&|_| true)) else { return Vec::new() };
    let mut guilty = Vec::new();
    if with_all_open == Some(at_zero) {
        return guilty;
    }
    for zero in &zeros {
        match breakage(&|name| name != zero.name) {
            Some(alone) if Some(alone) != with_all_open => guilty.push((zero.clone(), alone)),
            _ => {}
        }
    }
    if guilty.is_empty() {
        // They break it only together, so one of them is cure enough.
        let cures = |zero: &&Uniform| breakage(&|name| name == zero.name) == with_all_open;
        guilty.extend(zeros.iter().find(cures).map(|zero| (zero.clone(), at_zero)));
    }
    guilty
}

/// As a header writes it.
fn some_value(Uniform { name, ty, .. }: &Uniform) -> String {
    let is_pixels = naming::is_sprite_size(name) || naming::is_canvas_size(name) || naming::sprite_axis(name).is_some();
    let number = |index: usize| match index {
        _ if ty.columns > 1 => f64::from(index / ty.rows == index % ty.rows),
        2.. if naming::is_uv_scale(name) => 0.0,
        _ if is_pixels => SOME_PIXELS,
        _ => 1.0,
    };
    let numbers: Vec<String> = (0..ty.components()).map(|index| format!("{:.1}", number(index))).collect();
    if numbers.len() == 1 { numbers.concat() } else { format!("[{}]", numbers.join(", ")) }
}

fn with_default(drawn: &Drawn<'_>, uniform: &str, value: &str) -> Option<Edit> {
    let Some(property) = drawn.code.pass().properties.iter().find(|property| property.uniform() == uniform) else {
        return fixes::add_to_pass(drawn.node()?, "properties", &[format!("{uniform}: {{ value: {value} }}")]);
    };
    let node = property.node.as_ref()?;
    match node.get("value") {
        _ if property.target.is_some() => None,
        Some(old) => Some((old.span.clone(), value.into())),
        None => fixes::add_first(node, &[format!("value: {value}")]),
    }
}
