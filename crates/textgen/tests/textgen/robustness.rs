use keyfall_core::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::{compile, compile_files, text};

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "[", "[", "]", "]", "[>", ";", "|", "@", "\n", "\r", " ", ",", ".", "-", "/", "*", "%", "x", "d", "0", "1", "9",
    "99999999999999999999", "a", "b", "[a]", "[b]", "[x9@a]", "[main]", "2d6", "\n;a\nx", "\n;b\ny", "\n;@tpl|a\n",
    "|fem", "|masc", "|num", "|nombre", "|+ar.gen", "ón", "İ", "ß", "\u{301}", "\u{a0}", "🗝",
];
const FILTERS: &[&str] =
    &["may", "min", "frase", "titulo", "nombre", "masc", "fem", "+ar.gen", "+ar.indf", "num"];

/// A generator is given exactly when no error is, and one seed gives one outcome.
fn assert_sound(bytes: &[u8], seed: u64) {
    let (generator, reported) = compile_files(&[("a.txt", bytes)]);
    assert_eq!(generator.is_none(), reported.iter().any(|line| line.contains(": error: ")));
    if let Some(entry) = generator.map(|generator| generator.default_entry()) {
        let drawn = entry.generate(&mut seeded(seed));
        assert!(drawn.as_ref().map_or(0, String::len) <= 1 << 20);
        assert_eq!(drawn, entry.generate(&mut seeded(seed)));
    }
}

/// Markers that are well formed, so that most cases get as far as drawing.
fn marker() -> impl Strategy<Value = String> {
    let leaf = select(&["a", "b", "main", "2d6", "d4-9", "1000d9", "x", ""][..]).prop_map(str::to_owned);
    leaf.prop_recursive(4, 16, 3, |inner| {
        let modifier = select(&["", "", "x3@", "x1000@", "d9@", "50%@", "1/3@", "[d3]@", "[a]@"][..]);
        (modifier, select(&["", ">"][..]), vec(inner, 1..3), vec(select(FILTERS), 0..3)).prop_map(
            |(modifier, choice, parts, filters)| {
                let filters: String = filters.iter().flat_map(|filter| ["|", filter]).collect();
                format!(
                    "[{modifier}{choice}{}{filters}]",
                    parts.join(if choice.is_empty() { "" } else { ";" })
                )
            },
        )
    })
}

proptest! {
    #![proptest_config(Config { cases: 256, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_bytes_compile_or_are_refused(bytes in vec(any::<u8>(), 0..200), seed: u64) {
        assert_sound(&bytes, seed);
    }

    #[test]
    fn any_jumble_of_syntax_compiles_or_is_refused(fragments in vec(select(FRAGMENTS), 0..60), seed: u64) {
        assert_sound(fragments.concat().as_bytes(), seed);
    }

    #[test]
    fn tables_that_draw_each_other_always_end(rows in [marker(), marker(), marker()], seed: u64) {
        let [main, a, b] = rows;
        assert_sound(format!("1,{main}\n;a\n1,{a}\nb\n;b\n1,{b}\nleón").as_bytes(), seed);
    }

    #[test]
    fn every_filter_takes_any_words(words in "[a-zA-ZáéíóñÉİßǅ¿ .0-9-]{0,12}(es|as|ón|a|o|ces)?", filter in select(FILTERS)) {
        let filtered = text(&format!("[>x {words}|{filter}][>{words}|{filter}]"));
        prop_assert!(!filtered.is_empty() && !filtered.contains('['));
    }
}

#[test]
fn a_line_of_stray_brackets_is_read_in_one_pass() {
    let (generator, reported) = compile(&format!("{}{}", "]".repeat(100_000), "[".repeat(100_000)));
    assert!(generator.is_some());
    assert_eq!(reported.len(), 1);
}
