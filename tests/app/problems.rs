//! Problems as values: their Chinese, the verdict, and what is understood of a broken header.

use std::path::Path;

use spritefx::check::{self, Doubt, Report, Verdict};
use spritefx::effect::{self, Dialect, EffectProblem, LoadOptions, Partial};
use spritefx::shader::CompileProblem;
use spritefx::source::{Diagnostic, Workspace};
use spritefx::words::{Language, Text};

const HEADER: &str = "CCEffect %{
  techniques:
  - passes:
    - vert: quad:place
      frag: paint:shade
      properties:
        gain: { value: 0.5 }
        # more
}%
";

const PROGRAMS: &str = "CCProgram quad %{
  precision highp float;
  #include <cc-global>
  in vec3 a_position;
  vec4 place () { return cc_matViewProj * vec4(a_position, 1.0); }
}%
CCProgram paint %{
  precision highp float;
  // global
  uniform Knobs { float gain; };
  vec4 shade () {
    // body
    return vec4(gain);
  }
}%
";

fn edited(edits: &[(&str, &str)]) -> String {
    let mut text = format!("{HEADER}{PROGRAMS}");
    for (old, new) in edits {
        assert!(text.contains(old), "{old}");
        text = text.replacen(old, new, 1);
    }
    text
}

fn report(name: &str, text: &str, dialect: Option<Dialect>) -> Report {
    let options = LoadOptions { dialect, ..LoadOptions::default() };
    check::report(Path::new(name), &options, &Workspace::default().files().with(name, text))
}

fn partial(text: &str) -> Partial {
    let (path, options) = (Path::new("a.effect"), LoadOptions { dialect: Some(Dialect::V3), shader: None });
    let files = Workspace::default().files().with(path, text);
    let partial = effect::load_partial(path, &options, &files).unwrap();
    let shown = |faults: &[Diagnostic]| faults.iter().map(|fault| fault.render(false)).collect::<Vec<_>>();
    assert_eq!(shown(&partial.faults), shown(&effect::load(path, &options, &files).err().unwrap_or_default()));
    partial
}

#[track_caller]
fn assert_has_both_programs(partial: &Partial) {
    let [(quad, vertex), (paint, fragment)] = &partial.programs[..] else { panic!("{}", partial.programs.len()) };
    assert_eq!([quad, paint], ["quad", "paint"]);
    assert!(vertex.includes.iter().any(|include| include.name == "cc-global" && include.found));
    assert!(vertex.tokens.iter().any(|token| token.is("cc_time") && token.from_engine));
    assert!(fragment.tokens.iter().any(|token| token.is("shade")));
}

fn property_names(partial: &Partial) -> Vec<&str> {
    partial.effect.passes().flat_map(|pass| &pass.properties).map(|property| property.name.as_str()).collect()
}

#[test]
fn a_broken_effect_is_explained_in_chinese_at_the_same_codes_and_lines() {
    let text = edited(&[
        ("# more", "glow: { value: 1 }"),
        ("// global", "uniform float loose;"),
        ("// body", "float a = gian;\n    float b = 1;\n    while (gain > 0.0) {}"),
    ]);
    let in_english = report("a.effect", &text, Some(Dialect::V3)).diagnostics;
    Language::Chinese.apply();
    let in_chinese = report("a.effect", &text, Some(Dialect::V3)).diagnostics;
    let shown: String = in_chinese.iter().map(|fault| fault.render(false)).collect();
    Language::English.apply();

    let expected = [("EFX3302", 8), ("EFX2201", 18), ("EFX2406", 21), ("EFX2406", 22), ("EFX2406", 23)];
    for found in [&in_english, &in_chinese] {
        assert_eq!(found.iter().map(|fault| (fault.code(), fault.line().unwrap())).collect::<Vec<_>>(), expected);
    }
    let has_chinese = |text: &Text, language| text.in_language(language).contains(|c| ('一'..='鿿').contains(&c));
    for fault in &in_chinese {
        let title = fault.fix.as_ref().map(|fix| fix.title.clone());
        for words in [fault.message(), fault.help().unwrap()].into_iter().chain(title) {
            assert!(has_chinese(&words, Language::Chinese) && !has_chinese(&words, Language::English), "{words}");
        }
    }
    assert!(in_chinese[2].is(&CompileProblem::Undeclared { name: "gian".into() }));
    for words in ["“gian”未声明", "是否想写“gain”？", "无法把 'int' 转换为 'float'"] {
        assert!(shown.contains(words), "{shown}");
    }
}

#[test]
fn an_unknown_message_of_glslang_is_quoted_in_a_chinese_sentence() {
    let found = report("a.effect", &edited(&[("// body", "void nothing;")]), None).diagnostics;
    let Some(CompileProblem::Unrecognised { said }) = found[0].problem() else { panic!("{}", found[0]) };
    assert_eq!(found[0].message().in_language(Language::English), *said);
    assert_eq!(found[0].message().in_language(Language::Chinese), format!("GLSL 编译器报告：{said}"));
}

#[test]
fn the_verdict_promises_only_what_was_looked_at() {
    let verdict = |edits: &[(&str, &str)]| report("a.effect", &edited(edits), None).verdict();
    let judge = "Creator 3.8";
    let lacked = ("// global", "#include <legacy/shading-toon>");
    assert_eq!(verdict(&[]), Verdict::Accepts { judge });
    assert_eq!(verdict(&[("# more", "glow: { value: 1 }")]), Verdict::Refuses { judge });
    assert_eq!(verdict(&[lacked]), Verdict::Unchecked(Doubt::Unsure { judge }));
    assert_eq!(verdict(&[lacked, ("float gain;", "vec3 gain;")]), Verdict::Refuses { judge });
    assert_eq!(verdict(&[("// body", "float many[99999];")]), Verdict::Unchecked(Doubt::Stopped));

    let with_target = edited(&[("value: 0.5", "value: 0.5, target: gain")]);
    assert_eq!(
        report("a.effect", &with_target, Some(Dialect::V2)).verdict(),
        Verdict::Refuses { judge: "Creator 2.4" }
    );
    let shadertoy = "void mainImage (out vec4 color, in vec2 at) { color = vec4(1.0); }";
    assert_eq!(report("a.glsl", shadertoy, None).verdict(), Verdict::Unchecked(Doubt::OnlyGlsl));
    let old = edited(&[("// global", "#include <shading-toon>")]);
    assert_eq!(report("a.effect", &old, Some(Dialect::V21)).verdict(), Verdict::Unchecked(Doubt::GlslUnread));
}

#[test]
fn a_whole_effect_is_also_a_partial_one() {
    let whole = partial(&edited(&[]));
    assert!(whole.faults.is_empty());
    assert_has_both_programs(&whole);
}

#[test]
fn what_comes_before_a_yaml_fault_is_kept() {
    for broken in ["glow: { value: [1, ", "glow: \"open", "- glow", "glow: a: b"] {
        let partial = partial(&edited(&[("# more", broken)]));
        assert!(matches!(partial.faults[0].problem(), Some(EffectProblem::InvalidYaml { .. })), "{broken}");
        assert_eq!(property_names(&partial).first(), Some(&"gain"), "{broken}");
        assert_has_both_programs(&partial);
    }
}

#[test]
fn the_passes_before_a_wrongly_shaped_one_are_kept() {
    let partial = partial(&edited(&[("        # more", "    - vert: quad:place")]));
    assert!(partial.faults[0].is(&EffectProblem::MissingProgram { key: "frag".into() }));
    assert_eq!(property_names(&partial), ["gain"]);
    assert_has_both_programs(&partial);
}

#[test]
fn programs_need_no_header_and_no_end() {
    for text in [PROGRAMS, PROGRAMS.trim_end_matches("}%\n"), &format!("CCEffect %{{ 7 }}%\n{PROGRAMS}")] {
        let partial = partial(text);
        assert!(!partial.faults.is_empty() && partial.effect.techniques.is_empty());
        assert_has_both_programs(&partial);
    }
}

#[test]
fn every_start_of_an_effect_gives_a_partial_one() {
    let text = edited(&[("# more", "色: { value: [1, 2], editor: { tooltip: \"颜色\" } }")]);
    let header_end = text.find("}%").unwrap();
    for (at, _) in text[..header_end].char_indices().skip("CCEffect %{".len()) {
        assert_eq!(partial(&format!("{}\n{}", &text[..at], &text[header_end..])).programs.len(), 2);
    }
}
