//! The options that the window and every command share. They override the file that is opened.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::de::DeserializeOwned;

use super::{DocumentProblem, Loaded, layers_in};
use crate::effect::{Dialect, MacroKind, MacroValue, Pass};
use crate::material::{Controls, Preset, Value};
use crate::nodes::is_scene_path;
use crate::recipe::Recipe;
use crate::source::{Diagnostic, Problem, Workspace, paths};
use crate::stage::{Color, Flip, Frame, MAX_SIDE_PX, SpriteType, Stage, Wrap};
use crate::words::{Language, tr};

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = tr!(cli_help_picture))]
pub struct Overrides {
    #[arg(long, value_name = "PATH", help = tr!(cli_option_layer))]
    pub layer: Vec<PathBuf>,
    #[arg(long, value_name = "IMAGE", help = tr!(cli_option_sprite))]
    pub sprite: Option<PathBuf>,
    #[arg(long, value_name = "STRING", conflicts_with_all = ["sprite", "frame", "play"], allow_hyphen_values = true)]
    #[arg(help = tr!(text_option))]
    pub text: Option<String>,
    #[arg(long, value_name = "FILE", conflicts_with = "sprite", help = tr!(text_option_font))]
    pub font: Option<PathBuf>,
    #[arg(long, value_name = "PIXELS", value_parser = rate, conflicts_with = "sprite", help = tr!(text_option_size))]
    pub font_size: Option<f64>,
    #[arg(long, value_name = "PIXELS", value_parser = number, conflicts_with = "sprite")]
    #[arg(help = tr!(text_option_outline))]
    pub outline: Option<f64>,
    #[arg(long, value_name = "#RRGGBBAA", conflicts_with = "sprite", help = tr!(text_option_outline_color))]
    pub outline_color: Option<Color>,
    #[arg(long, value_name = "NAME", help = tr!(cli_option_frame))]
    pub frame: Option<String>,
    #[arg(long, value_name = "FIRST..LAST", value_parser = run_of_frames, conflicts_with = "frame")]
    #[arg(help = tr!(cli_option_play))]
    pub play: Option<[Option<String>; 2]>,
    #[arg(long, value_name = "F", value_parser = rate, requires = "play", help = tr!(cli_option_play_fps))]
    pub play_fps: Option<f64>,
    #[arg(long = "type", value_name = "TYPE", value_parser = word::<SpriteType>(&["simple", "sliced", "tiled", "filled"]))]
    #[arg(help = tr!(cli_option_type))]
    pub sprite_type: Option<SpriteType>,
    #[arg(long, value_name = "MODE", value_parser = word::<Wrap>(&["clamp", "repeat", "mirror"]))]
    #[arg(help = tr!(cli_option_wrap))]
    pub wrap: Option<Wrap>,
    #[arg(long, help = tr!(cli_option_packed))]
    pub packed: bool,
    #[arg(long, value_name = "FILE", conflicts_with_all = ["sprite", "text"], help = tr!(world_option_screen))]
    pub screen: Option<PathBuf>,
    #[arg(long, value_name = "API", value_parser = word::<Flip>(&["webgl", "metal"]), requires = "screen")]
    #[arg(help = tr!(world_option_flip))]
    pub flip: Option<Flip>,
    #[arg(long, value_name = "WxH", value_parser = size, help = tr!(cli_option_size))]
    pub size: Option<[u32; 2]>,
    #[arg(long, value_name = "WxH", value_parser = size, help = tr!(cli_option_canvas))]
    pub canvas: Option<[u32; 2]>,
    #[arg(long, value_name = "SECONDS", value_parser = number, allow_negative_numbers = true)]
    #[arg(help = tr!(cli_option_time))]
    pub time: Option<f64>,
    #[arg(long, value_name = "#RRGGBB", help = tr!(cli_option_background))]
    pub background: Option<Color>,
    #[arg(long, value_name = "#RRGGBBAA", help = tr!(cli_option_color))]
    pub color: Option<Color>,
    #[arg(long, value_name = "N", help = tr!(cli_option_technique))]
    pub technique: Option<usize>,
    #[arg(long, value_name = "NAME", help = tr!(cli_option_shader))]
    pub shader: Option<String>,
    #[arg(long, value_name = "D", value_parser = dialect, help = tr!(cli_option_dialect))]
    pub dialect: Option<Dialect>,
    #[arg(long, value_name = "DIR", value_parser = folder, help = tr!(cli_option_chunks))]
    pub chunks: Option<PathBuf>,
    #[arg(long, value_name = "NAME=VALUE", value_parser = property, help = tr!(cli_option_set))]
    pub set: Vec<(String, Value)>,
    #[arg(long, value_name = "NAME=VALUE", value_parser = define, help = tr!(cli_option_define))]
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
        let stage = &mut preset.stage;
        if let Some(sprite) = &self.sprite {
            let size = stage.size;
            stage.set_sprite(Some(paths::absolute(sprite)));
            stage.size = size;
        }
        self.apply_text(stage);
        self.apply_screen(stage);
        if let Some(name) = &self.frame {
            (stage.frame, stage.play) = (Some(Frame::named(name)), None);
        }
        if let Some([first, last]) = self.play.clone() {
            let play = stage.play.get_or_insert_default();
            (play.first, play.last, play.fps) = (first, last, self.play_fps.unwrap_or(play.fps));
        }
        stage.sprite_type = self.sprite_type.or(stage.sprite_type);
        stage.wrap = self.wrap.or(stage.wrap);
        stage.packed |= self.packed;
        stage.size = self.size.or(stage.size);
        stage.canvas = self.canvas.or(stage.canvas);
        stage.time = self.time.or(stage.time);
        stage.background = self.background.or(stage.background);
        stage.color = self.color.or(stage.color);
        for path in &self.layer {
            // One that cannot be opened is added as it is, and loading then says why.
            let layers = layers_in(path, &preset.stage, &self.workspace());
            preset.add_layers(&layers.unwrap_or_else(|_| Preset::of_effect(path)));
        }
        let material = &mut preset.material;
        material.technique = self.technique.unwrap_or(material.technique);
        for (name, value) in &self.set {
            material.set(name, Some(value.clone()));
        }
        for (name, value) in &self.define {
            material.set_define(name, Some(value.clone()));
        }
        preset.shader = self.shader.clone().or(preset.shader.take());
        preset.dialect = self.dialect.or(preset.dialect);
    }

    /// Any of the text's options makes text the sprite.
    fn apply_text(&self, stage: &mut Stage) {
        if let Some(string) = &self.text {
            stage.text_mut().string.clone_from(string);
        }
        if let Some(font) = &self.font {
            stage.text_mut().font = Some(paths::absolute(font));
        }
        if let Some(size) = self.font_size {
            stage.text_mut().size = size;
        }
        if let Some(width) = self.outline {
            stage.text_mut().outline = width;
        }
        if let Some(color) = self.outline_color {
            stage.text_mut().outline_color = color;
        }
    }

    fn apply_screen(&self, stage: &mut Stage) {
        // A sprite that is asked for is to be seen.
        if self.sprite.is_some() || self.text.is_some() {
            stage.screen = None;
        }
        if let Some(path) = self.screen.as_deref().map(paths::absolute) {
            let screen = stage.screen.get_or_insert_default();
            if is_scene_path(&path) {
                screen.scene = Some(path);
            } else {
                (screen.scene, stage.backdrop) = (None, Some(path));
            }
        }
        if let (Some(flip), Some(screen)) = (self.flip, &mut stage.screen) {
            screen.flip = flip;
        }
    }

    /// The values that the loaded effect has no place for.
    pub fn misfits(&self, loaded: &Loaded) -> Vec<Diagnostic> {
        let Some(scene) = &loaded.scene else { return Vec::new() };
        let passes = &scene.effect.techniques[scene.technique].passes;
        let mut found = Vec::new();
        for (name, value) in &self.set {
            found.extend(property_misfit(name, value, passes, &loaded.controls));
        }
        for (name, value) in &self.define {
            found.extend(macro_misfit(name, value, passes, &loaded.controls));
        }
        found.into_iter().map(|misfit| misfit.in_file(&scene.effect.file.path)).collect()
    }
}

fn property_misfit(name: &str, value: &Value, passes: &[Pass], controls: &Controls) -> Option<Diagnostic> {
    if let Some(control) = controls.properties.get(name) {
        return control.misfit(value).filter(Diagnostic::is_error);
    }
    // A uniform that properties are packed into has no control, and can still be set whole.
    let mut properties = passes.iter().flat_map(|pass| &pass.properties);
    if properties.any(|property| property.target.is_some() && property.uniform() == name) {
        return None;
    }
    let fault = DocumentProblem::NoSuchProperty { name: name.into() }.error();
    Some(fault.suggesting(name, controls.properties.keys().map(String::as_str)))
}

fn macro_misfit(name: &str, value: &MacroValue, passes: &[Pass], controls: &Controls) -> Option<Diagnostic> {
    let mut macros = passes.iter().flat_map(|pass| &pass.macros).chain(controls.macros.values());
    let Some(declared) = macros.find(|declared| declared.name == name) else {
        let fault = DocumentProblem::NoSuchMacro { name: name.into() }.error();
        return Some(fault.suggesting(name, controls.macros.keys().map(String::as_str)));
    };
    match &declared.kind {
        MacroKind::Options(options) if !options.contains(&value.to_string()) => {
            Some(DocumentProblem::MacroWantsOption { name: name.into(), options: options.clone() }.error())
        }
        MacroKind::Bool | MacroKind::Number { .. } if matches!(value, MacroValue::Text(_)) => {
            Some(DocumentProblem::MacroWantsNumber { name: name.into() }.error())
        }
        _ => None,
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
    sides.ok_or_else(|| tr!(cli_not_size, limit = MAX_SIDE_PX))
}

pub fn number(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite()).ok_or(tr!(cli_not_number))
}

fn rate(text: &str) -> Result<f64, &'static str> {
    let rate = number(text)?;
    if rate > 0.0 { Ok(rate) } else { Err(tr!(cli_not_positive)) }
}

fn run_of_frames(text: &str) -> Result<[Option<String>; 2], &'static str> {
    let (first, last) = text.split_once("..").ok_or(tr!(cli_not_frames))?;
    Ok([first, last].map(|name| if name.is_empty() { None } else { Some(name.to_owned()) }))
}

pub fn folder(text: &str) -> Result<PathBuf, &'static str> {
    let path = paths::absolute(text.as_ref());
    if path.is_dir() { Ok(path) } else { Err(tr!(cli_not_folder)) }
}

fn dialect(text: &str) -> Result<Dialect, &'static str> {
    text.parse().map_err(|_| tr!(cli_not_dialect))
}

fn property(text: &str) -> Result<(String, Value), String> {
    let (name, value) = text.split_once('=').ok_or(tr!(cli_not_property))?;
    if value.starts_with('#') {
        value.parse::<Color>()?;
    }
    let value = match Recipe::from_text(value) {
        Some(recipe) => Value::Recipe(recipe.map_err(|fault| fault.problem.text().to_string())?),
        None => Value::from_literal(value).unwrap_or_else(|| Value::Texture(paths::absolute(value.as_ref()))),
    };
    Ok((name.trim().to_owned(), value))
}

fn define(text: &str) -> Result<(String, MacroValue), &'static str> {
    let (name, value) = text.split_once('=').unwrap_or((text, "true"));
    if name.is_empty() {
        return Err(tr!(cli_not_macro));
    }
    let value = value
        .parse()
        .map(MacroValue::Bool)
        .or_else(|_| value.parse().map(MacroValue::Number))
        .unwrap_or_else(|_| MacroValue::Text(value.into()));
    Ok((name.trim().to_owned(), value))
}
