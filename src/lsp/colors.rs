//! Colour swatches, on the defaults of colour properties and on constant vectors of fragment code.

use gen_lsp_types::{Color, ColorInformation, ColorPresentation, Range, TextEdit};

use super::positions;
use super::view::{View, is_written_in};
use crate::effect::PropertyDefault;
use crate::glsl::Kind;
use crate::material::is_color_property;
use crate::source::{SourceFile, Span};

pub fn swatches(view: &View) -> Vec<ColorInformation> {
    let mut found = Vec::new();
    if !view.is_chunk() {
        for property in view.partial.effect.passes().flat_map(|pass| &pass.properties) {
            if let Some(PropertyDefault::Numbers(numbers)) = &property.default
                && let Some(value) = property.node.as_ref().and_then(|node| node.get("value"))
                && value.span.text().starts_with('[')
                && is_color_property(&property.name, &property.editor, numbers)
            {
                found.extend(swatch(&value.span, numbers));
            }
        }
    }
    for body in view.bodies() {
        let Some(unit) = view.unit_holding(&body).filter(|unit| !view.is_vertex_program(unit)) else { continue };
        for (at, token) in unit.tokens.iter().enumerate() {
            let size = if token.is("vec3") {
                3
            } else if token.is("vec4") {
                4
            } else {
                continue;
            };
            // The name, then a bracket or comma before each number, then the closing bracket.
            let Some([_, inside @ .., close]) = unit.tokens.get(at..at + 2 * size + 2) else { continue };
            let pairs = inside
                .as_chunks()
                .0
                .iter()
                .take_while(|[mark, number]| (mark.is("(") || mark.is(",")) && number.kind == Kind::Number);
            let numbers: Vec<f64> = pairs.filter_map(|[_, number]| number.text.parse().ok()).collect();
            if numbers.len() == size && close.is(")") && is_written_in(token, &body) {
                found.extend(swatch(&token.span.to(&close.span), &numbers));
            }
        }
    }
    // Passes share properties through aliases.
    found.sort_by_key(|swatch| swatch.range.start);
    found.dedup_by_key(|swatch| swatch.range);
    found
}

/// A picker would lose a level that is above 1.
fn swatch(span: &Span, numbers: &[f64]) -> Option<ColorInformation> {
    if !matches!(numbers.len(), 3 | 4) || !numbers.iter().all(|level| (0.0..=1.0).contains(level)) {
        return None;
    }
    let [red, green, blue, alpha] = [0, 1, 2, 3].map(|at| numbers.get(at).map_or(1.0, |level| *level as f32));
    Some(ColorInformation { range: positions::range(span), color: Color { red, green, blue, alpha } })
}

/// The colour, written in the form of what stands in the range.
pub fn presentation(file: &SourceFile, range: Range, color: Color) -> Option<ColorPresentation> {
    let written = file.text.get(positions::offset(file, range.start)..positions::offset(file, range.end))?;
    let (opening, rest) = written.split_at(written.find(['(', '['])? + 1);
    let count = rest.trim_end_matches([']', ')']).split(',').filter(|part| !part.trim().is_empty()).count();
    // Three decimals tell all 256 levels apart.
    let levels = [color.red, color.green, color.blue, color.alpha]
        .map(|level| format!("{:?}", (level * 1000.0).round() / 1000.0));
    let label = format!(
        "{opening}{}{}",
        levels[..count.clamp(3, 4)].join(", "),
        if opening.ends_with('[') { "]" } else { ")" }
    );
    Some(ColorPresentation {
        text_edit: Some(TextEdit { range, new_text: label.clone() }),
        label,
        additional_text_edits: None,
    })
}
