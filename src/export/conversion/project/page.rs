//! The report as one HTML file, with its pictures and both languages in it, and no script.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use html_escape::encode_safe;

use super::{Entry, Outcome, Report, report};
use crate::source::{Diagnostic, Severity};
use crate::words::{Language, Text, text};

const STYLE: &str = include_str!("page.css");
/// Each with its tag and its own name.
const LANGUAGES: [(Language, &str, &str); 2] =
    [(Language::English, "en", "English"), (Language::Chinese, "zh-CN", "中文")];
/// Of a line that a finding points at. Generated code can be one very long line.
const MAX_QUOTED_CHARS: usize = 200;

pub(super) fn write(report: &Report, language: Language) -> String {
    let title = text!(migrate_page_title, project = report.project);
    let mut choice = String::new();
    for (each, tag, name) in LANGUAGES {
        let checked = if each == language { " checked" } else { "" };
        choice += &format!(r#"<label><input type="radio" name="language" id="{tag}"{checked}> {name}</label>"#);
    }
    let mut body = format!("<header><h1>{}</h1><form>{choice}</form></header>\n<nav>", words(&title));
    for (outcome, entries) in report.groups() {
        let (class, heading) = (class_of(outcome), words(&outcome.heading(entries.len())));
        body += &format!(r##"<a class="{class}" href="#{class}">{heading}</a>"##);
    }
    body += &format!("</nav>\n<p>{}</p>\n", words(&text!(migrate_others, count = report.others)));
    if let Some(fault) = &report.no_device {
        body += &format!("<p>{}</p><ul>{}</ul>\n", words(&text!(migrate_no_device)), finding(report, "", fault));
    }
    for (outcome, entries) in report.groups() {
        let (class, heading) = (class_of(outcome), words(&outcome.heading(entries.len())));
        let articles: String = entries.iter().map(|entry| article(report, entry)).collect();
        body += &format!("<section id=\"{class}\" class=\"{class}\"><h2>{heading}</h2>\n{articles}</section>\n");
    }
    let title = title.in_language(language);
    format!(
        "<!doctype html>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>{}</title>\n<style>\n{STYLE}</style>\n{body}",
        encode_safe(&title)
    )
}

fn class_of(outcome: Outcome) -> String {
    format!("{outcome:?}").to_lowercase()
}

/// In both languages, of which the style shows one.
fn words(text: &Text) -> String {
    let span =
        |(language, tag, _)| format!(r#"<span lang="{tag}">{}</span>"#, encode_safe(&text.in_language(language)));
    LANGUAGES.map(span).concat()
}

fn article(report: &Report, entry: &Entry) -> String {
    let (mut figures, mut mismatch) = (String::new(), String::new());
    if let Some(pair) = &entry.pair {
        for (picture, caption) in pair.pictures.iter().zip([text!(migrate_before), text!(migrate_after)]) {
            let (data, caption) = (BASE64_STANDARD.encode(picture), words(&caption));
            figures += &format!(
                r#"<figure><img alt="" src="data:image/png;base64,{data}"><figcaption>{caption}</figcaption></figure>"#
            );
        }
        mismatch.extend(pair.mismatch.iter().map(|text| format!("<p>{}</p>", words(text))));
    }
    let findings: String = entry.findings.iter().map(|each| finding(report, &entry.label, each)).collect();
    format!(
        "<article>{figures}<div><h3>{}</h3>{mismatch}<ul>{findings}</ul></div></article>\n",
        encode_safe(&entry.label)
    )
}

/// `subject` is the label of the file that it is listed under.
fn finding(report: &Report, subject: &str, finding: &Diagnostic) -> String {
    let (class, level) = match finding.severity {
        Severity::Error => ("failed", text!(level_error)),
        Severity::Warning => ("review", text!(level_warning)),
        Severity::Note => ("carried", text!(level_note)),
    };
    let mut item = format!(r#"<b class="{class}">{}</b> {}"#, words(&level), words(&finding.message()));
    if let Some(help) = finding.help() {
        item += &format!("<small>{}</small>", words(&help));
    }
    if let Some(path) = &finding.path {
        let [project, output] = &report.roots;
        let is_new = path.starts_with(output);
        let mut place = report::label(if is_new { output } else { project }, path);
        let mut quote = String::new();
        if let Some(span) = &finding.span {
            place += &format!(":{}", span.line());
            let line: String = span.file.line_text(span.line()).trim().chars().take(MAX_QUOTED_CHARS).collect();
            quote = format!(" <code>{}</code>", encode_safe(&line));
        }
        if place != subject {
            let place = if is_new { text!(migrate_in_new, place) } else { text!(migrate_in_old, place) };
            item += &format!("<small>{}{quote}</small>", words(&place));
        }
    }
    format!("<li>{item}</li>")
}
