//! A sampler that is only declared cannot be given a picture in Creator, so its cure lists it as a property too.

use crate::check::fixes;
use crate::effect::Pass;
use crate::effect::header::Node;
use crate::shader::ShaderProblem;
use crate::source::{Diagnostic, Span};
use crate::words::text;

pub fn list_samplers(pass: &Pass, node: &Node, sprite_sampler: &str, found: &mut [Diagnostic]) {
    for fault in found {
        let Some(ShaderProblem::UndeclaredSampler { name }) = fault.problem() else { continue };
        let (name, line) = (name.clone(), format!("uniform sampler2D {name};"));
        let is_here =
            |span: &Span| [&pass.vert, &pass.frag].iter().any(|unit| unit.tokens.iter().any(|own| own.span == *span));
        if name == sprite_sampler
            || pass.properties.iter().any(|property| property.name == name)
            || !fault.fix.iter().flat_map(|fix| &fix.edits).any(|(_, new)| new.contains(&line))
            || !fault.span.as_ref().is_some_and(is_here)
        {
            continue;
        }
        let property = format!("{name}: {{ value: white }}");
        *fault = fault.clone().with_help(text!(check_declare_sampler_help, line, property));
        // Passes may share their properties through an anchor.
        if let Some((fix, edit)) = fault.fix.as_mut().zip(fixes::add_to_pass(node, "properties", &[property]))
            && !fix.edits.contains(&edit)
        {
            fix.edits.push(edit);
        }
    }
}
