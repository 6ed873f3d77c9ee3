//! What must hold for any input, tried on seeded random ones.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use spritefx::document::Document;
use spritefx::effect::MacroValue;
use spritefx::material::{Motion, Preset, Value};
use spritefx::source::{SourceFile, builtin, paths};

use crate::formats::open;

#[derive(Clone, Debug)]
enum Edit {
    Set(String, Option<Value>),
    SetInPass(usize, String, Value),
    Define(String, MacroValue),
    Drive(String, f64),
    Resize([u32; 2]),
}

impl Edit {
    fn apply(self, Preset { material, stage, .. }: &mut Preset) {
        match self {
            Self::Set(name, value) => material.set(&name, value),
            Self::SetInPass(pass, name, value) => material.set_in_pass(pass, &name, Some(value)),
            Self::Define(name, value) => material.set_define(&name, Some(value)),
            Self::Drive(name, scale) => {
                material.drivers.insert(name, Motion::Clock { scale, offset: 0.0, wrap: None }.into());
            }
            Self::Resize(size) => stage.size = Some(size),
        }
    }
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let name = || select(&["level", "颜色", "a \"b\"", "lamps[0].tone"][..]).prop_map(String::from);
    let number = || prop_oneof![-2.0..2.0, prop::num::f64::NORMAL];
    let picture = select(&["noise.png", "../图 片/a.png"][..]).prop_map(|name| paths::absolute(name.as_ref()));
    let value = prop_oneof![
        prop::collection::vec(number(), 1..17).prop_map(|numbers| Value::from_numbers(&numbers)),
        any::<bool>().prop_map(Value::Bool),
        picture.prop_map(Value::Texture),
    ];
    let define = prop_oneof![
        any::<bool>().prop_map(MacroValue::Bool),
        any::<i64>().prop_map(MacroValue::Number),
        name().prop_map(MacroValue::Text),
    ];
    let edit = prop_oneof![
        (name(), prop::option::of(value.clone())).prop_map(|(name, value)| Edit::Set(name, value)),
        (0..3_usize, name(), value).prop_map(|(pass, name, value)| Edit::SetInPass(pass, name, value)),
        (name(), define).prop_map(|(name, value)| Edit::Define(name, value)),
        (name(), number()).prop_map(|(name, scale)| Edit::Drive(name, scale)),
        any::<[u32; 2]>().prop_map(Edit::Resize),
    ];
    prop::collection::vec(edit, 1..12)
}

/// What a slip of the hand might leave in a file.
#[rustfmt::skip]
const SLIPS: &[&str] = &[
    "", "{", "}", "(", ")", "[", "]", ";", ",", ":", "\"", "\n", "\t", "\0", "色", "/*", "//", "\\", "##", "%{", "}%", "*a", "- ",
    "\n#if ", "\n#endif\n", "\n#define ", "\n#include <", "uniform ", "struct ", "in ", "out ", "for ", "switch ", "[0]", "1e99",
];

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn presets_round_trip(edits in edits()) {
        let mut preset = Preset::of_effect("fx/a.effect".as_ref());
        edits.into_iter().for_each(|edit| edit.apply(&mut preset));
        let path = paths::absolute("presets/a.json".as_ref());
        prop_assert_eq!(Preset::parse(&SourceFile::new(&path, preset.to_json(&path))).unwrap(), preset);
    }

    #[test]
    fn undo_and_redo_restore_every_step(edits in edits()) {
        let mut document = Document::default_effect();
        let mut steps = vec![document.preset.clone()];
        for edit in edits {
            edit.apply(&mut document.preset);
            document.checkpoint();
            steps.push(document.preset.clone());
        }
        steps.dedup();
        for step in steps.iter().rev().skip(1) {
            document.undo().unwrap();
            prop_assert_eq!(&document.preset, step);
        }
        prop_assert!(!document.can_undo());
        for step in &steps[1..] {
            document.redo().unwrap();
            prop_assert_eq!(&document.preset, step);
        }
    }

    #[test]
    fn a_mutated_effect_loads_or_says_where_it_is_wrong(
        name in select(builtin::effects().collect::<Vec<_>>()),
        slips in prop::collection::vec((any::<Index>(), 0..12_usize, select(SLIPS)), 1..4),
    ) {
        let mut text = builtin::file(name).unwrap().contents_utf8().unwrap().to_owned();
        for (place, length, slip) in slips {
            let start = text.floor_char_boundary(place.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + length), slip);
        }
        let loaded = open(&text);
        prop_assert_eq!(loaded.scene.is_none(), !loaded.faults.is_empty());
        for diagnostic in loaded.faults.iter().chain(&loaded.remarks) {
            prop_assert!(diagnostic.code() != "internal" && diagnostic.span.is_some(), "{}", diagnostic.render(false));
            prop_assert!(diagnostic.render(false).contains("a.effect"));
        }
    }
}
