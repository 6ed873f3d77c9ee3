//! The sprite frames of an `.anim` clip, in the shapes that Creator 2.x, 3.0 to 3.2, and 3.3 on write.

use std::collections::HashMap;
use std::path::Path;

use indexmap::IndexMap;
use serde_json::Value;

use super::{
    AssetKind, Atlas, FrameList, FrameSource, Meta, ProjectProblem, Scope, Timing, Uuids, json_number, parse_json,
};
use crate::source::{Diagnostic, Files, paths};
use crate::words::text;

const PROPERTY: &str = "spriteFrame";

/// The bits of the engine's `WrapMode`.
const PING_PONG: u64 = 1 << 4;
const REVERSE: u64 = 1 << 5;

/// The keys of one node's sprite frame.
struct Track<'a> {
    is_on_child: bool,
    /// Each one's time, and its link to a sprite frame or null.
    keys: Vec<(&'a Value, &'a Value)>,
}

/// Each sprite frame's name and place, by its UUID.
type Found = HashMap<String, (String, FrameSource)>;

impl FrameList {
    /// The track of the clip's own node, or else the first.
    pub fn of_clip(path: &Path, files: &Files) -> Result<Self, Diagnostic> {
        let file = files.text(path)?;
        let json: Value = parse_json(&file, |reason| ProjectProblem::UnreadableClip { reason })?;
        let clip = json.get(0).unwrap_or(&json);
        let mut tracks = [tracks_by_object(&json, clip), tracks_by_curve(&json, clip), tracks_by_node(clip)]
            .into_iter()
            .flatten()
            .filter(|track| track.keys.iter().any(|(_, link)| link["__uuid__"].is_string()))
            .collect::<Vec<_>>();
        tracks.sort_by_key(|track| track.is_on_child);
        let Some(track) = tracks.first() else {
            return Err(ProjectProblem::NoFrameTrack
                .error()
                .in_file(path)
                .with_help(text!(project_no_frame_track_help)));
        };

        let scope = Scope::around(path);
        let folder = paths::shown(&scope.folder);
        let (mut uuids, mut found) = (Uuids::new(scope, files.workspace()), Found::new());
        let (mut frames, mut places, mut keys) = (IndexMap::new(), HashMap::new(), Vec::new());
        for (time, link) in &track.keys {
            let time = json_number(time).ok_or_else(|| ProjectProblem::KeyWithoutTime.error().in_file(path))?;
            let Some(stated) = link["__uuid__"].as_str() else {
                keys.push((time, None));
                continue;
            };
            let uuid = stated.to_lowercase();
            if !found.contains_key(&uuid)
                && let Some(asset) = uuids.find_frame(&uuid, path)
            {
                found.extend(frames_in(&asset, &uuid, files)?);
            }
            let Some((name, source)) = found.get(&uuid) else {
                let fault = ProjectProblem::MissingFrame { uuid }.error().in_file(path);
                let fault = match file.text.find(stated) {
                    Some(at) => fault.at(&file.span(at..at + stated.len())),
                    None => fault,
                };
                return Err(fault.with_help(text!(project_missing_frame_help, folder)));
            };
            let place = *places.entry(uuid).or_insert_with(|| {
                // Pictures of two folders may have one name.
                let name = if frames.contains_key(name) { format!("{}-{name}", frames.len()) } else { name.clone() };
                frames.insert_full(name, source.clone()).0
            });
            keys.push((time, Some(place)));
        }
        keys.sort_by(|first, second| first.0.total_cmp(&second.0));
        Ok(Self { path: path.to_owned(), frames, timing: Some(timing(clip, keys)) })
    }
}

fn timing(clip: &Value, keys: Vec<(f64, Option<usize>)>) -> Timing {
    let wrap_mode = json_number(&clip["wrapMode"]).unwrap_or(0.0) as u64;
    Timing {
        keys,
        length: json_number(&clip["_duration"]).unwrap_or(0.0).max(0.0),
        speed: json_number(&clip["speed"]).unwrap_or(1.0),
        bounces: wrap_mode & PING_PONG != 0,
        is_reversed: wrap_mode & REVERSE != 0,
    }
}

/// All the frames of an atlas, so that it is read once; or a picture's one, which is `uuid`.
fn frames_in(asset: &Path, uuid: &str, files: &Files) -> Result<Found, Diagnostic> {
    if AssetKind::of(asset) == Some(AssetKind::Image) {
        return Ok([(uuid.to_owned(), (paths::file_name(asset), FrameSource::whole(asset.to_owned())))].into());
    }
    let (Some(meta), atlas) = (Meta::of(asset, files)?, FrameList::from(Atlas::load(asset, files)?)) else {
        return Ok(Found::new());
    };
    let uuids: HashMap<&str, &str> = meta.sub_assets().collect();
    let mut found = Found::new();
    for (name, source) in atlas.frames {
        if let Some(uuid) = Atlas::imported(&name, &uuids) {
            found.insert(uuid.to_lowercase(), (name, source));
        }
    }
    Ok(found)
}

/// From 3.3.
fn tracks_by_object<'a>(json: &'a Value, clip: &'a Value) -> Vec<Track<'a>> {
    let track = |track: &'a Value| {
        let [binding, channel] = ["_binding", "_channel"].map(|key| object(json, &object(json, track)[key]));
        let curve = object(json, &channel["_curve"]);
        track_at(json, &object(json, &binding["path"])["_paths"], &curve["_times"], &curve["_values"])
    };
    list(&clip["_tracks"]).iter().filter_map(track).collect()
}

/// 3.0 to 3.2. A curve names its times by their place in the clip's list.
fn tracks_by_curve<'a>(json: &'a Value, clip: &'a Value) -> Vec<Track<'a>> {
    let track = |curve: &'a Value| {
        let times = &clip["_keys"][curve["data"]["keys"].as_u64()? as usize];
        track_at(json, &curve["modifiers"], times, &curve["data"]["values"])
    };
    list(&clip["_curves"]).iter().chain(list(&clip["curves"])).filter_map(track).collect()
}

fn track_at<'a>(json: &'a Value, steps: &'a Value, times: &'a Value, links: &'a Value) -> Option<Track<'a>> {
    let (property, way) = list(steps).split_last()?;
    let leads_down = |step: &Value| object(json, step)["path"].as_str().is_some_and(|path| !matches!(path, "" | "/"));
    let keys = list(times).iter().zip(list(links)).collect();
    (property == PROPERTY).then(|| Track { is_on_child: way.iter().any(leads_down), keys })
}

/// 2.x.
fn tracks_by_node(clip: &Value) -> Vec<Track<'_>> {
    let (own, mut tracks) = (&clip["curveData"], Vec::new());
    let children = entries(&own["paths"]).map(|child| (true, child));
    for (is_on_child, node) in [(false, own)].into_iter().chain(children) {
        for component in entries(&node["comps"]) {
            let keys = list(&component[PROPERTY]).iter().map(|key| (&key["frame"], &key["value"])).collect();
            tracks.push(Track { is_on_child, keys });
        }
    }
    tracks
}

/// What `{ "__id__": 3 }` stands for in the file's list of objects. Any other value is itself.
fn object<'a>(json: &'a Value, value: &'a Value) -> &'a Value {
    value["__id__"].as_u64().map_or(value, |id| &json[id as usize])
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn entries(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_object().into_iter().flat_map(|entries| entries.values())
}
