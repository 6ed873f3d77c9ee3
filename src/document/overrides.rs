//! The options that the window and every command share. They override the file that is opened.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::de::DeserializeOwned;

use super::Loaded;
use crate::effect::{Dialect, MacroKind, MacroValue};
use crate::material::{Preset, Value};
use crate::source::{Diagnostic, Workspace, paths};
use crate::stage::{Color, Frame, MAX_SIDE_PX, SpriteType, Wrap};
use crate::words::Language;

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Picture")]
pub struct Overrides {
    /// The sprite's picture: PNG, JPEG, WebP, BMP or TGA, or a .plist atlas
    #[arg(long, value_name = "IMAGE")]
    pub sprite: Option<PathBuf>,
    /// Which frame of the .plist atlas [default: the first]
    #[arg(long, value_name = "NAME")]
    pub frame: Option<String>,
    /// Play frames of the .plist atlas: walk_1..walk_8, or .. for all
    #[arg(long, value_name = "FIRST..LAST", value_parser = run_of_frames, conflicts_with = "frame")]
    pub play: Option<[Option<String>; 2]>,
    /// How many of the atlas's frames play in a second [default: 12]
    #[arg(long, value_name = "F", value_parser = rate, requires = "play")]
    pub play_fps: Option<f64>,
    /// How the frame covers the node [default: simple]
    #[arg(long = "type", value_name = "TYPE", value_parser = word::<SpriteType>(&["simple", "sliced", "tiled", "filled"]))]
    pub sprite_type: Option<SpriteType>,
    /// What the sprite's picture reads past its edge [default: from its .meta, or clamp]
    #[arg(long, value_name = "MODE", value_parser = word::<Wrap>(&["clamp", "repeat", "mirror"]))]
    pub wrap: Option<Wrap>,
    /// The node's size in pixels [default: the sprite's]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// The canvas's size in pixels [default: the node's]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub canvas: Option<[u32; 2]>,
    /// The time on the effect's clock
    #[arg(long, value_name = "SECONDS", value_parser = number, allow_negative_numbers = true)]
    pub time: Option<f64>,
    /// The colour behind the sprite [default: transparent]
    #[arg(long, value_name = "#RRGGBB")]
    pub background: Option<Color>,
    /// The node's colour and opacity
    #[arg(long, value_name = "#RRGGBBAA")]
    pub color: Option<Color>,
    /// Which technique to draw, counted from 0
    #[arg(long, value_name = "N")]
    pub technique: Option<usize>,
    /// Which shader of a Creator 2.0 script
    #[arg(long, value_name = "NAME")]
    pub shader: Option<String>,
    /// Read the effect as 3.x, 2.x, 2.1 or 2.0 [default: detected]
    #[arg(long, value_name = "D")]
    pub dialect: Option<Dialect>,
    /// Use the chunks of your own Creator install
    #[arg(long, value_name = "DIR", value_parser = folder)]
    pub chunks: Option<PathBuf>,
    /// Set a property: name=0.5, name=0.5,0.25, name=#ff8000 or name=noise.png
    #[arg(long, value_name = "NAME=VALUE", value_parser = property)]
    pub set: Vec<(String, Value)>,
    /// Set a macro: NAME=true, NAME=4 or NAME=word
    #[arg(long, value_name = "NAME=VALUE", value_parser = define)]
    pub define: Vec<(String, MacroValue)>,
    /// `--lang`, which the window prefers to its own setting.
    #[arg(skip)]
    pub language: Option<Language>,
}

impl Overrides {
    pub fn workspace(&self) -> Workspace {
        Workspace::with_chunks(self.chunks.clone())
    }

    pub fn apply(&self, preset: &mut Preset) {
        let Preset { material, stage, .. } = preset;
        if let Some(sprite) = &self.sprite {
            let size = stage.size;
            stage.set_sprite(Some(paths::absolute(sprite)));
            stage.size = size;
        }
        if let Some(name) = &self.frame {
            (stage.frame, stage.play) = (Some(Frame::named(name)), None);
        }
        if let Some([first, last]) = self.play.clone() {
            let play = stage.play.get_or_insert_default();
            (play.first, play.last, play.fps) = (first, last, self.play_fps.unwrap_or(play.fps));
        }
        stage.sprite_type = self.sprite_type.or(stage.sprite_type);
        stage.wrap = self.wrap.or(stage.wrap);
        stage.size = self.size.or(stage.size);
        stage.canvas = self.canvas.or(stage.canvas);
        stage.time = self.time.or(stage.time);
        stage.background = self.background.or(stage.background);
        stage.color = self.color.or(stage.color);
        material.technique = self.technique.unwrap_or(material.technique);
        self.set.iter().for_each(|(name, value)| material.set(name, Some(value.clone())));
        self.define.iter().for_each(|(name, value)| material.set_define(name, Some(value.clone())));
        preset.shader = self.shader.clone().or(preset.shader.take());
        preset.dialect = self.dialect.or(preset.dialect);
    }

    /// The values that the loaded effect has no place for.
    pub fn misfits(&self, loaded: &Loaded) -> Vec<Diagnostic> {
        let Some(scene) = &loaded.scene else { return Vec::new() };
        let controls = &loaded.controls;
        let fault = |message: String| Diagnostic::error("option", message).in_file(&scene.effect.file.path);
        let passes = &scene.effect.techniques[scene.technique].passes;
        let property = |(name, value): &(String, Value)| match controls.properties.get(name) {
            None if passes
                .iter()
                .flat_map(|pass| &pass.properties)
                .any(|property| property.target.is_some() && property.uniform() == name) =>
            {
                None
            }
            None => Some(
                fault(format!("this effect has no property \"{name}\""))
                    .suggesting(name, controls.properties.keys().map(String::as_str)),
            ),
            Some(control) => {
                control.misfit(value).filter(Diagnostic::is_error).map(|misfit| misfit.in_file(&scene.effect.file.path))
            }
        };
        let define = |(name, value): &(String, MacroValue)| match passes
            .iter()
            .flat_map(|pass| &pass.macros)
            .find(|own| own.name == *name)
            .map(|own| &own.kind)
        {
            None => Some(
                fault(format!("this effect has no macro \"{name}\""))
                    .suggesting(name, controls.macros.keys().map(String::as_str)),
            ),
            Some(MacroKind::Options(options)) if !options.contains(&value.to_string()) => {
                Some(fault(format!("\"{name}\" is one of: {}", options.join(", "))))
            }
            Some(MacroKind::Bool | MacroKind::Number { .. }) if matches!(value, MacroValue::Text(_)) => {
                Some(fault(format!("\"{name}\" takes true, false or a whole number")))
            }
            Some(_) => None,
        };
        self.set.iter().filter_map(property).chain(self.define.iter().filter_map(define)).collect()
    }
}

/// One of the words that a preset has for the same setting.
fn word<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    words: &[&'static str],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(words).try_map(|word| serde_json::from_value(word.into()))
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE_PX).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| format!("write it as 512x256, with each side from 1 to {MAX_SIDE_PX}"))
}

fn number(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite()).ok_or("this is not a number")
}

fn rate(text: &str) -> Result<f64, &'static str> {
    Some(number(text)?).filter(|rate| *rate > 0.0).ok_or("it must be more than 0")
}

fn run_of_frames(text: &str) -> Result<[Option<String>; 2], &'static str> {
    let (first, last) = text.split_once("..").ok_or("write it as FIRST..LAST, or .. for all frames")?;
    Ok([first, last].map(|name| (!name.is_empty()).then(|| name.to_owned())))
}

fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(paths::absolute(text.as_ref())).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

fn property(text: &str) -> Result<(String, Value), String> {
    let (name, value) = text.split_once('=').ok_or("write it as name=value")?;
    if value.starts_with('#') {
        value.parse::<Color>()?;
    }
    let value = Value::from_literal(value).unwrap_or_else(|| Value::Texture(paths::absolute(value.as_ref())));
    Ok((name.trim().to_owned(), value))
}

fn define(text: &str) -> Result<(String, MacroValue), &'static str> {
    let (name, value) = text.split_once('=').unwrap_or((text, "true"));
    let value = value
        .parse()
        .map(MacroValue::Bool)
        .or_else(|_| value.parse().map(MacroValue::Number))
        .unwrap_or_else(|_| MacroValue::Text(value.into()));
    Some((name.trim().to_owned(), value)).filter(|_| !name.is_empty()).ok_or("write it as NAME=value")
}
