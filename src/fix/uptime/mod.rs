//! Wraps each growing value where the picture repeats anyway. An effect that never repeats is offered a restart.

mod clock;

use self::clock::{Clocks, FULL_TURN, Site};
use super::Reason;
use super::chunks::{Step, rewritten};
use super::code::Sources;
use super::draft::{Draft, Patch};
use super::proof::{Attempt, Subject};
use crate::check::runtime::{self, Condition, Effort, Hazard};
use crate::effect::Effect;
use crate::material::{Material, Value};
use crate::scene::Shot;
use crate::shader::ShaderStage;

/// Of a repeating texture, a mirrored one, and an angle in radians and in degrees.
const USUAL_PERIODS: [&str; 4] = ["1.0", "2.0", FULL_TURN, "360.0"];
/// Each period that is tried costs a compile.
const MAX_PERIODS: usize = 7;
const MAX_SITES_TRIED: usize = 16;
/// No likely period divides it.
const ODD_STEP: f64 = 0.37;

pub fn cure<'a>(subject: &Subject<'a>) -> Result<Attempt<'a>, Reason> {
    let Some(finding) = subject.finding(Hazard::Uptime)? else { return Ok(Attempt::Needless) };
    let periods = periods(subject);
    let wrapped = at_sites(subject, |index, site, patch| {
        if let Some(period) = &periods[index] {
            wrap(site, period, patch);
        }
    });
    if let Ok(proved @ Attempt::Proved(_)) = wrapped.and_then(|draft| subject.judge(draft, Some(Hazard::Uptime))) {
        return Ok(proved);
    }
    let minutes = if finding.condition == Condition::AfterDay { 60 } else { 10 };
    let restarting = rewritten(&subject.draft, |effect| {
        let mut patch = Patch::default();
        for read in of_each_program(effect, |clocks| clocks.reads()) {
            patch.surround(&read, "(fract(", &format!(" / {0}.0) * {0}.0)", minutes * 60));
        }
        Ok(Step::Finish(patch))
    })?;
    let after = subject.cured_by(restarting, Some(Hazard::Uptime))?;
    Ok(Attempt::Offered(after.draft, Reason::Restarts { minutes }))
}

/// Not with `mod`, which is a subtraction: a driver may put that off until after the sum, and lose the digits anyway.
fn wrap(site: &Site, period: &str, patch: &mut Patch) {
    let period = if period.parse::<f64>().is_ok() { period.to_owned() } else { format!("({period})") };
    match period.as_str() {
        "1.0" => patch.surround(&site.span, "fract(", ")"),
        _ if site.is_sum => patch.surround(&site.span, "fract((", &format!(") / {period}) * {period}")),
        _ => patch.surround(&site.span, "fract(", &format!(" / {period}) * {period}")),
    }
}

/// For each site, the period that its code shows, or else one that the pictures do.
fn periods(subject: &Subject<'_>) -> Vec<Option<String>> {
    let effect = &subject.shot().scene.effect;
    let mut guesses = USUAL_PERIODS.map(String::from).to_vec();
    for divisor in of_each_program(effect, |clocks| clocks.divisors()) {
        if guesses.len() < MAX_PERIODS && guesses.iter().all(|known| known.parse::<f64>() != divisor.parse()) {
            guesses.push(divisor);
        }
    }
    // The shortest keeps the most digits.
    let length = |period: &String| period.parse().unwrap_or(f64::INFINITY);
    guesses.sort_by(|a, b| length(a).total_cmp(&length(b)));
    let other_values = retuned(subject);
    let (mut periods, mut tried) = (Vec::new(), 0);
    for (index, site) in sites(effect).into_iter().enumerate() {
        if site.period.is_some() || tried == MAX_SITES_TRIED {
            periods.push(site.period);
            continue;
        }
        tried += 1;
        let repeats = |step: &str, materials: &[&Material]| repeats_after(subject, index, step, materials) == Ok(true);
        // A value that does not show would pass for any period.
        let shows = !repeats(&ODD_STEP.to_string(), &[subject.material()]);
        let is_period = |guess: &&String| repeats(guess, &[subject.material(), &other_values]);
        periods.push(if shows { guesses.iter().find(is_period).cloned() } else { None });
    }
    periods
}

/// Whether the picture is the same with one site's value a step further on.
fn repeats_after(subject: &Subject<'_>, site: usize, step: &str, materials: &[&Material]) -> Result<bool, Reason> {
    let later = subject.redrafted(at_sites(subject, |index, Site { span, .. }, patch| {
        if index == site {
            patch.surround(span, "((", &format!(") + {step})"));
        }
    })?)?;
    for &material in materials {
        let [before, after] = [subject, &later].map(|subject| Shot { material, ..subject.shot() });
        if !runtime::draw_alike(subject.gpu, &before, &after, Effort::Brief)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// With every number changed, so that a period that depends on the present values is found out.
fn retuned(subject: &Subject<'_>) -> Material {
    let mut material = subject.material().clone();
    for (name, control) in &subject.loaded.controls.properties {
        let Some(numbers) = control.numbers() else { continue };
        let present = material
            .value(0, name)
            .and_then(Value::numbers)
            .or_else(|| numbers.defaults.first().cloned())
            .unwrap_or_default();
        let changed: Vec<f64> =
            present.iter().map(|number| if *number == 0.0 { ODD_STEP } else { number * (1.0 + ODD_STEP) }).collect();
        material.set(name, Some(Value::from_numbers(&changed)));
    }
    material
}

/// A chunk that is copied in keeps its sites, so they are known by their order.
fn at_sites<'a>(subject: &Subject<'a>, change: impl Fn(usize, &Site, &mut Patch)) -> Result<Draft<'a>, Reason> {
    rewritten(&subject.draft, |effect| {
        let mut patch = Patch::default();
        for (index, site) in sites(effect).iter().enumerate() {
            change(index, site, &mut patch);
        }
        Ok(Step::Finish(patch))
    })
}

/// None is inside another.
fn sites(effect: &Effect) -> Vec<Site> {
    let mut apart: Vec<Site> = Vec::new();
    for site in of_each_program(effect, |clocks| clocks.sites()) {
        let (file, range) = (&site.span.file, site.span.range());
        let overlaps = |Site { span, .. }: &Site| {
            span.file.path == file.path && span.range().start < range.end && range.start < span.range().end
        };
        if !apart.iter().any(overlaps) {
            apart.push(site);
        }
    }
    apart
}

fn of_each_program<T>(effect: &Effect, find: impl Fn(&Clocks<'_>) -> Vec<T>) -> Vec<T> {
    let mut found = Vec::new();
    for stage in [ShaderStage::Vertex, ShaderStage::Fragment] {
        for code in &Sources::of(effect, stage).codes() {
            found.extend(find(&Clocks::of(code)));
        }
    }
    found
}
