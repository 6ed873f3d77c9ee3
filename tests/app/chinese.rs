//! The commands with `--lang zh-CN`.

use serde_json::Value;

use crate::support::{Folder, Run, effect};

fn run(folder: &Folder, line: &str) -> Run {
    folder.run(&format!("{line} --lang zh-CN").split(' ').collect::<Vec<_>>())
}

#[test]
fn a_refused_export_says_why_and_what_to_do() {
    let folder = Folder::new();
    folder.write("笔记.json", "mine");
    let refused = run(&folder, "export builtin:grey -o 笔记.json");
    assert_eq!((refused.status, folder.read("笔记.json").as_str()), (1, "mine"));
    for words in ["[exists]", "这个文件不是 spritefx 预设，因此没有替换它", "请换一个名称，或用 --force 替换它"]
    {
        assert!(refused.stderr.contains(words), "{}", refused.stderr);
    }
}

#[test]
fn check_sums_up_in_chinese_and_its_json_changes_only_in_its_words() {
    let folder = Folder::new();
    folder.write("a.effect", effect("", "vec4 shade () { return vec4(uv, 0.0, 1.0); }"));
    folder.write("a.json", r#"{ "version": 1, "effect": "a.effect", "stagee": {} }"#);
    let report = run(&folder, "check a.json missing.effect").stdout;
    for words in ["a.json：Creator 3.8", "文件或文件夹不存在", "已检查 2 个文件：1 个错误，1 个警告"]
    {
        assert!(report.contains(words), "{report}");
    }
    let row = |run: Run| serde_json::from_str::<Value>(&run.stdout).unwrap();
    let mut expected = row(folder.run(&["check", "a.json", "--format", "json"]));
    assert_eq!(expected["help"], "did you mean \"stage\"?");
    expected["message"] = "预设中没有“stagee”这个键，它会被保留但不起作用".into();
    expected["help"] = "是否想写“stage”？".into();
    assert_eq!(row(run(&folder, "check a.json --format json")), expected);
}

#[test]
fn every_line_of_help_is_chinese() {
    let folder = Folder::new();
    for line in ["--help", "render -h", "export -h", "inspect -h", "help check", "convert -h", "completions -h"] {
        let help = run(&folder, line);
        assert!(help.status == 0 && help.stdout.contains("用法： spritefx"), "{}", help.stdout);
        for line in help.stdout.lines().map(str::trim) {
            // Options and forms of usage may stand alone on a line.
            assert!(
                !line.is_ascii() || line.is_empty() || line.starts_with('-') || line.starts_with("spritefx"),
                "{line}"
            );
        }
        assert!(!["Print", "default", "possible"].iter().any(|word| help.stdout.contains(word)), "{}", help.stdout);
    }
}

#[test]
fn wrong_usage_is_explained_in_chinese() {
    let folder = Folder::new();
    for (line, words) in [
        ("rendr a.effect", "没有“rendr”这个命令；是否想写“render”？"),
        ("render a.effect", "缺少必需的参数：--output <OUT>"),
        ("render a.effect -o a.txt", "输出文件必须以 .png"),
        ("render a.effect -o a.png --frames 2", "一个 .png 只能保存一帧"),
        ("render a.effect -o a.gif --frames two", "这不是非负整数"),
        ("inspect a.effect --size 0x0", "请写成 512x256 的形式"),
        ("inspect a.effect --wrap tile", "可选值：clamp、repeat、mirror"),
        ("inspect a.effect --sise 1x1", "是否想写“--size”？"),
        ("inspect a.effect --frame a --play ..", "不能与“--play <FIRST..LAST>”同时使用"),
    ] {
        let refused = run(&folder, line);
        assert!(refused.status == 2 && refused.stderr.contains(words), "{line}: {}", refused.stderr);
    }
}
