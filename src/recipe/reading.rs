//! Reads a recipe as it is stored, or as people type it.

use serde_json::{Map, Value as Json, json};

use super::{MAX_SCALE, MAX_STOPS, MAX_SWAPS, Noise, NoiseKind, Recipe, RecipeProblem, Stop, Swap};
use crate::project::json_number;
use crate::source::nearest_name;
use crate::stage::Color;

const KINDS: [&str; 3] = ["gradient", "noise", "palette"];
const NOISE_KEYS: [&str; 3] = ["kind", "scale", "seed"];

#[derive(Debug)]
pub struct Unreadable {
    /// The keys and list places that lead from the recipe to the mistake.
    pub within: Vec<String>,
    pub problem: RecipeProblem,
}

type Read<T> = Result<T, Unreadable>;

impl From<RecipeProblem> for Unreadable {
    fn from(problem: RecipeProblem) -> Self {
        Self { within: Vec::new(), problem }
    }
}

impl Recipe {
    /// Nothing for a value that is not meant as a recipe.
    pub fn from_json(json: &Json) -> Option<Read<Self>> {
        match json {
            Json::String(text) => Self::from_text(text),
            Json::Object(fields) if fields.keys().any(|key| names_kind(key)) => Some(recipe(fields)),
            _ => None,
        }
    }

    /// `gradient:#000000,#ff8000@0.3,#ffffff`, `noise:cells,8,1`, `palette:#aa0000=#0000aa`, or the JSON.
    /// Nothing for any other text.
    pub fn from_text(text: &str) -> Option<Read<Self>> {
        let text = text.trim();
        if text.starts_with('{') && text.ends_with('}') {
            return Some(match serde_json::from_str(text) {
                Ok(fields) => recipe(&fields),
                Err(error) => Err(RecipeProblem::NotJson { reason: error.to_string() }.into()),
            });
        }
        let (kind, rest) = text.split_once([':', '：'])?;
        let kind = KINDS.into_iter().find(|known| known.eq_ignore_ascii_case(kind.trim()))?;
        Some(of_kind(kind, &rest.into()))
    }
}

/// A misspelling counts, so that it is pointed out as one.
fn names_kind(key: &str) -> bool {
    KINDS.contains(&key) || nearest_name(key, KINDS).is_some()
}

fn recipe(fields: &Map<String, Json>) -> Read<Recipe> {
    let given = known_fields(fields, KINDS)?;
    match Vec::from_iter(KINDS.into_iter().zip(given).filter_map(|(kind, field)| Some((kind, field?))))[..] {
        [(kind, field)] => field.read(|json| of_kind(kind, json)),
        _ => Err(RecipeProblem::NotAlone.into()),
    }
}

fn of_kind(kind: &str, json: &Json) -> Read<Recipe> {
    match kind {
        "gradient" => gradient(json).map(Recipe::Gradient),
        "noise" => noise(json).map(Recipe::Noise),
        _ => {
            let too_many = RecipeProblem::SwapCount { limit: MAX_SWAPS };
            each(&items(json).filter(|items| items.len() <= MAX_SWAPS).ok_or(too_many)?, swap).map(Recipe::Palette)
        }
    }
}

/// A stop with no place is an end, or lies evenly between its neighbours.
fn gradient(json: &Json) -> Read<Vec<Stop>> {
    let items = items(json).filter(|items| (1..=MAX_STOPS).contains(&items.len()));
    let typed = each(&items.ok_or(RecipeProblem::StopCount { limit: MAX_STOPS })?, stop)?;
    let mut stops: Vec<Stop> = Vec::new();
    for (index, &(at, color)) in typed.iter().enumerate() {
        let between = |previous: &Stop| {
            let later = typed[index..].iter().enumerate().find_map(|(ahead, (at, _))| Some((ahead, (*at)?)));
            let (ahead, end) = later.unwrap_or((typed.len() - 1 - index, 1.0));
            ((previous.at + (end - previous.at) / (ahead + 1) as f64) * 1e6).round() / 1e6
        };
        stops.push(Stop { at: at.or_else(|| stops.last().map(between)).unwrap_or(0.0), color });
    }
    stops.sort_by(|first, second| first.at.total_cmp(&second.at));
    Ok(stops)
}

fn stop(json: &Json) -> Read<(Option<f64>, Color)> {
    let place = |json: &Json| {
        let share = json.as_str().and_then(|text| text.trim().strip_suffix('%'));
        let at = share.map_or(json_number(json), |percent| Some(json_number(&percent.into())? / 100.0));
        Ok(at.filter(|at| (0.0..=1.0).contains(at)).ok_or(RecipeProblem::StopOutside)?)
    };
    match json {
        Json::String(text) => match text.split_once('@') {
            Some((typed, at)) => Ok((Some(place(&at.into())?), color(&typed.into())?)),
            None => Ok((None, color(json)?)),
        },
        Json::Array(pair) if pair.len() == 2 => Ok((Some(place(&pair[0])?), color(&pair[1])?)),
        Json::Object(fields) => match known_fields(fields, ["at", "color"])? {
            [at, Some(typed)] => Ok((at.map(|at| at.read(place)).transpose()?, typed.read(color)?)),
            [_, None] => Err(RecipeProblem::NotStop.into()),
        },
        _ => Err(RecipeProblem::NotStop.into()),
    }
}

fn noise(json: &Json) -> Read<Noise> {
    let fields = match (json, items(json)) {
        (Json::Object(fields), _) => fields.clone(),
        (_, Some(items)) if items.len() <= NOISE_KEYS.len() => {
            NOISE_KEYS.map(String::from).into_iter().zip(items).collect()
        }
        _ => return Err(RecipeProblem::NotNoise.into()),
    };
    let [kind, scale, seed] = known_fields(&fields, NOISE_KEYS)?;
    let mut noise = Noise::default();
    if let Some(kind) = kind {
        noise.kind = kind.read(|json| {
            let unknown = RecipeProblem::NoSuchNoise { typed: as_typed(json), known: NoiseKind::NAMES.into() };
            serde_json::from_value(json!(as_typed(json).to_lowercase())).map_err(|_| unknown.into())
        })?;
    }
    if let Some(scale) = scale {
        noise.scale = scale.read(|json| {
            let scale = json_number(json).filter(|scale| (1.0..=MAX_SCALE).contains(scale));
            Ok(scale.ok_or(RecipeProblem::ScaleOutside { limit: MAX_SCALE })?)
        })?;
    }
    if let Some(seed) = seed {
        noise.seed = seed.read(|json| {
            let seed = json_number(json).filter(|seed| f64::from(*seed as u32) == *seed);
            Ok(seed.ok_or(RecipeProblem::NotSeed)? as u32)
        })?;
    }
    Ok(noise)
}

/// A colour alone stays as it is.
fn swap(json: &Json) -> Read<Swap> {
    match json {
        Json::String(text) => {
            let (from, to) = text.split_once('=').unwrap_or((text, text));
            Ok(Swap { from: color(&from.into())?, to: color(&to.into())? })
        }
        Json::Array(pair) if pair.len() == 2 => Ok(Swap { from: color(&pair[0])?, to: color(&pair[1])? }),
        Json::Object(fields) => match known_fields(fields, ["from", "to"])? {
            [Some(from), to] => Ok(Swap { from: from.read(color)?, to: to.unwrap_or(from).read(color)? }),
            [None, _] => Err(RecipeProblem::NotSwap.into()),
        },
        _ => Err(RecipeProblem::NotSwap.into()),
    }
}

fn color(json: &Json) -> Read<Color> {
    let parsed = json.as_str().and_then(|text| text.trim().parse().ok());
    Ok(parsed.ok_or_else(|| RecipeProblem::NotColor { typed: as_typed(json) })?)
}

fn as_typed(json: &Json) -> String {
    json.as_str().map_or_else(|| json.to_string(), |text| text.trim().to_owned())
}

/// A list, or text with commas.
fn items(json: &Json) -> Option<Vec<Json>> {
    match json {
        Json::Array(items) => Some(items.clone()),
        Json::String(text) if text.trim().is_empty() => Some(Vec::new()),
        Json::String(text) => Some(text.split([',', '，']).map(Json::from).collect()),
        _ => None,
    }
}

fn each<T>(items: &[Json], read: impl Fn(&Json) -> Read<T>) -> Read<Vec<T>> {
    items.iter().enumerate().map(|(index, json)| Field { key: &index.to_string(), json }.read(&read)).collect()
}

#[derive(Clone, Copy)]
struct Field<'a> {
    key: &'a str,
    json: &'a Json,
}

impl Field<'_> {
    fn read<T>(self, read: impl FnOnce(&Json) -> Read<T>) -> Read<T> {
        read(self.json).map_err(|mut fault| {
            fault.within.insert(0, self.key.to_owned());
            fault
        })
    }
}

/// The field of each known key, in any letter case. Any other key is a mistake.
fn known_fields<'a, const COUNT: usize>(
    fields: &'a Map<String, Json>,
    known: [&'static str; COUNT],
) -> Read<[Option<Field<'a>>; COUNT]> {
    let mut found = [None; COUNT];
    for (key, json) in fields {
        let Some(place) = known.iter().position(|name| name.eq_ignore_ascii_case(key)) else {
            let problem = RecipeProblem::UnknownKey { key: key.clone(), known: known.into() };
            return Err(Unreadable { within: vec![key.clone()], problem });
        };
        found[place] = Some(Field { key, json });
    }
    Ok(found)
}
