//! Makes a struct of each message in the English catalogue, with a field for each of its variables. So the compiler
//! refuses a wrong id or argument, and warns of a message that nothing uses. The library's messages get no struct, since
//! they are found by their English.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

const LIBRARY_FILE: &str = "library.ftl";

pub fn generate(catalogue: &Path) -> Result<String, Box<dyn Error>> {
    let mut files = catalogue.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.sort();
    let (mut code, mut table, mut count) = (String::new(), String::new(), 0);
    for (place, file) in files.iter().enumerate() {
        let text = std::fs::read_to_string(file)?;
        let resource = fluent_syntax::parser::parse(text.as_str())
            .map_err(|(_, errors)| format!("{}: {errors:?}", file.display()))?;
        let (first, is_library) = (count, file.ends_with(LIBRARY_FILE));
        for entry in resource.body {
            let Entry::Message(message) = entry else { continue };
            let (id, mut names) = (message.id.name, BTreeSet::new());
            add_variables(&message.value.ok_or(format!("{id} has no text"))?, &mut names);
            let fields: String = names.iter().map(|name| format!("pub {name}: Argument, ")).collect();
            let values: String = names.iter().map(|name| format!("self.{name}, ")).collect();
            if !is_library {
                writeln!(code, "pub struct {id} {{ {fields}}}")?;
                writeln!(code, "impl {id} {{ pub fn text(self) -> Text {{ Text::new({count}, vec![{values}]) }} }}")?;
            }
            writeln!(table, "({id:?}, &{:?}, {place}),", Vec::from_iter(names))?;
            count += 1;
        }
        if is_library {
            writeln!(code, "pub const LIBRARY: std::ops::Range<usize> = {first}..{count};")?;
        }
    }
    let names: Vec<_> = files.iter().filter_map(|file| file.file_name()).collect();
    writeln!(code, "pub static FILES: [&str; {}] = {names:?};", names.len())?;
    writeln!(code, "/// Each message's id, its variables, and its place in [`FILES`].")?;
    writeln!(code, "pub static ALL: [(&str, &[&str], usize); {count}] = [{table}];")?;
    Ok(code)
}

fn add_variables<'a>(pattern: &Pattern<&'a str>, names: &mut BTreeSet<&'a str>) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let (Expression::Inline(inline) | Expression::Select { selector: inline, .. }) = expression;
        if let InlineExpression::VariableReference { id } = inline {
            names.insert(id.name);
        }
        if let Expression::Select { variants, .. } = expression {
            for variant in variants {
                add_variables(&variant.value, names);
            }
        }
    }
}
