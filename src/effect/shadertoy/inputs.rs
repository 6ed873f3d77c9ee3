//! The values that a player gives the code. Some come from the engine, and the rest become properties.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::channels::{self, SHADERTOY, SIZE};
use super::port::FRAG_COORD;
use super::{Port, forecast};
use crate::glsl::tree::{Storage, Variable};
use crate::glsl::{Scalar, ValueType};
use crate::source::Span;

const SHADERTOY_INPUTS: [(&str, &str, &str); 8] = [
    ("iResolution", "vec3", "vec3(sprite_resolution, 1.0)"),
    ("iTime", "float", "cc_time.x"),
    ("iGlobalTime", "float", "cc_time.x"),
    ("iTimeDelta", "float", "cc_time.y"),
    ("iFrameRate", "float", "1.0 / cc_time.y"),
    ("iFrame", "int", "int(cc_time.z)"),
    ("iDate", "vec4", "vec4(0.0, 0.0, 0.0, cc_time.x)"),
    ("iSampleRate", "float", "44100.0"),
];

/// The names of glslViewer and of GLSL Sandbox, each with Shadertoy's. They count only where they are declared.
const PLAIN_INPUTS: [(&str, &str); 7] = [
    ("u_resolution", "iResolution"),
    ("u_time", "iTime"),
    ("u_delta", "iTimeDelta"),
    ("u_frame", "iFrame"),
    ("u_date", "iDate"),
    ("resolution", "iResolution"),
    ("time", "iTime"),
];

const LISTS: [&str; 2] = ["iChannelTime", "iChannelResolution"];

/// Lines of the wrapper, for the inputs that the code uses.
#[derive(Default)]
pub struct Inputs {
    pub properties: Vec<String>,
    /// Of the uniform block, each with its number of components.
    pub members: Vec<(usize, String)>,
    pub globals: Vec<String>,
    pub assignments: Vec<String>,
    /// The uniforms whose stated values could not be worked out.
    pub unread_values: Vec<Span>,
}

/// Whether the wrapper can declare it in the code's place.
pub fn can_supply(variable: &Variable<'_>) -> bool {
    match variable.storage() {
        Storage::Uniform if LISTS.contains(&variable.name.text.as_str()) => true,
        Storage::Uniform => variable.resolved.value().is_some_and(|ty| ty.columns == 1),
        Storage::In | Storage::Varying => varying(variable).is_some(),
        _ => false,
    }
}

fn varying(variable: &Variable<'_>) -> Option<&'static str> {
    let name = variable.name.text.to_lowercase();
    match variable.resolved.value()?.to_string().as_str() {
        // GLSL Sandbox's, before any pan or zoom.
        "vec2" if name == "surfaceposition" => Some("(sprite_uv - 0.5) * sprite_resolution / sprite_resolution.y"),
        "vec2" if ["uv", "coord", "tex", "st"].iter().any(|word| name.contains(word)) => Some("sprite_uv"),
        "vec4" if name.contains("color") => Some("vec4(1.0)"),
        "vec4" if name.contains("position") => Some("vec4(sprite_uv * 2.0 - 1.0, 0.0, 1.0)"),
        _ => None,
    }
}

impl Inputs {
    pub fn of(port: &Port<'_>) -> Self {
        let kept = port.tree.globals().filter(|global| !port.is_superseded(global.statement.start));
        let own: HashSet<&str> = kept.map(|global| global.name.text.as_str()).collect();
        let is_wanted = |name: &str| port.first_use(name).is_some() && !own.contains(name);
        // The branches of an `#if` may each declare a name.
        let declared: IndexMap<&str, &Variable<'_>> =
            port.declared.iter().map(|variable| (variable.name.text.as_str(), *variable)).collect();
        let is_implied = |name: &str| is_wanted(name) && !declared.contains_key(name);

        let mut inputs = Self::default();
        inputs.assign("vec2", "sprite_resolution", "nodeSize.x > 0.0 ? nodeSize : floor(sprite_size.xy + 0.5)");
        inputs.assign("vec4", FRAG_COORD, "vec4(sprite_uv * sprite_resolution, 0.5, 1.0)");
        for (name, ty, value) in SHADERTOY_INPUTS.into_iter().filter(|(name, ..)| is_implied(name)) {
            inputs.assign(ty, name, value);
        }
        if is_implied("iMouse") {
            inputs.add_property("iMouse", ValueType::vector(Scalar::Float, 4), &[]);
        }
        let stated = forecast::stated_values(port);
        for variable in declared.values().filter(|variable| is_wanted(&variable.name.text)) {
            inputs.add_declared(port, variable, stated.get(variable.name.text.as_str()).map(Vec::as_slice));
        }
        if is_wanted(LISTS[0]) {
            inputs.globals.push(format!("float {}[4];", LISTS[0]));
            inputs.assignments.push(format!("for (int i = 0; i < 4; i++) {}[i] = cc_time.x;", LISTS[0]));
        }
        if is_wanted(LISTS[1]) {
            inputs.globals.push(format!("vec3 {}[4];", LISTS[1]));
            for (index, channel) in SHADERTOY.into_iter().enumerate() {
                let size = size_of(port, channel).unwrap_or_else(|| "0.0, 0.0".into());
                inputs.assignments.push(format!("{}[{index}] = vec3({size}, 1.0);", LISTS[1]));
            }
        }
        inputs
    }

    /// A declaration that sets them before the author's globals start from them. No function can be called that early.
    pub fn early_assignments(&self) -> String {
        let plain = self.assignments.iter().filter(|line| !line.starts_with("for ") && !line.contains(SIZE));
        format!("bool sprite_early = ({} true);", plain.map(|line| line.replace(';', ",")).collect::<String>())
    }

    pub fn needs_channel_size(&self) -> bool {
        self.assignments.iter().any(|line| line.contains(SIZE))
    }

    fn add_declared(&mut self, port: &Port<'_>, variable: &Variable<'_>, stated: Option<&[f64]>) {
        let own_name = port.own_name(&variable.name.text);
        let (Some(ty), name) = (variable.resolved.value(), own_name.as_str()) else { return };
        let written_ty = ty.to_string();
        if variable.storage() == Storage::Out {
            return self.globals.push(format!("{ty} {name};"));
        }
        let as_shadertoy = PLAIN_INPUTS.iter().find(|(plain, _)| *plain == name).map_or(name, |(_, own)| own);
        let of_engine = SHADERTOY_INPUTS.iter().find(|(own, ..)| *own == as_shadertoy);
        let channel_size = name.strip_suffix("Resolution").and_then(|channel| size_of(port, channel));
        match (of_engine, channel_size) {
            _ if variable.storage() != Storage::Uniform => {
                self.assign(&written_ty, name, varying(variable).unwrap_or_default());
            }
            (Some((_, usual_ty, value)), _) if *usual_ty == written_ty => self.assign(usual_ty, name, value),
            (Some(("iResolution", ..)), _) if ty.rows == 2 => {
                self.assign(&written_ty, name, &format!("{ty}(sprite_resolution)"))
            }
            (Some((_, _, value)), _) if ty.rows == 1 => self.assign(&written_ty, name, &format!("{ty}({value})")),
            (_, Some(size)) if ty.rows == 2 => self.assign(&written_ty, name, &format!("{ty}({size})")),
            _ if name == "surfaceSize" && written_ty == "vec2" => {
                self.assign(&written_ty, name, "sprite_resolution / sprite_resolution.y")
            }
            _ => {
                if stated.is_none() && variable.initializer.is_some() {
                    self.unread_values.push(variable.name.span.clone());
                }
                self.add_property(name, ty, stated.unwrap_or_default());
            }
        }
    }

    fn assign(&mut self, ty: &str, name: &str, value: &str) {
        self.globals.push(format!("{ty} {name};"));
        self.assignments.push(format!("{name} = {value};"));
    }

    /// A material sets only floats, and a block holds no three of them.
    fn add_property(&mut self, name: &str, ty: ValueType, stated: &[f64]) {
        let number = |at: usize| format!("{:?}", stated.get(at).copied().unwrap_or(0.0) as f32);
        let numbers = (0..ty.rows).map(number).collect::<Vec<_>>().join(", ");
        let value = if ty.rows == 1 { numbers } else { format!("[{numbers}]") };
        let stored = ValueType::vector(Scalar::Float, if ty.rows == 3 { 4 } else { ty.rows });
        if stored == ty {
            self.properties.push(format!("{name}: {{ value: {value} }}"));
            return self.members.push((ty.rows, format!("{ty} {name};")));
        }
        let member = format!("{name}Value");
        let target = if ty.rows == 3 { format!("{member}.xyz") } else { member.clone() };
        self.properties.push(format!("{name}: {{ value: {value}, target: {target} }}"));
        self.members.push((stored.rows, format!("{stored} {member};")));
        self.assign(&ty.to_string(), name, &format!("{ty}({member})"));
    }
}

fn size_of(port: &Port<'_>, channel: &str) -> Option<String> {
    port.channels.has(channel).then(|| format!("{SIZE}({}, 0)", channels::id(channel)))
}
