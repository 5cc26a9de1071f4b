use keyfall_config::Report;
use keyfall_core::seeded;
use keyfall_textgen::Generator;

use crate::{compile, said, text};

fn load_error(source: &str) -> String {
    let (generator, reported) = compile(source);
    assert!(generator.is_none(), "{source}");
    reported.join("\n")
}

fn draw_error(source: &str) -> String {
    compile(source).0.unwrap().default_entry().generate(&mut seeded(1)).unwrap_err().to_string()
}

#[test]
fn what_can_never_work_is_refused_at_load() {
    let no_row = r#"a.txt:2:1: error: the table "t" has no row with a weight above 0"#;
    assert_eq!(load_error("[t]\n;t\n0,a\n3,"), no_row);
    assert_eq!(load_error("[t]\n;t"), no_row);
    assert_eq!(load_error("[x1001@>a]"), "a.txt:1:2: error: a marker repeats at most 1000 times");
    assert_eq!(load_error("[1001d6]"), "a.txt:1:2: error: at most 1000 dice are rolled at once");
    assert_eq!(load_error("[d6/0@>a]"), "a.txt:1:2: error: dice cannot be divided by 0");
    assert!(load_error(&format!("{},a\nb", "9".repeat(400))).contains("a weight is at most"));
    assert!(load_error("// nothing").contains("there is no template or table"));
    assert!(load_error(&"a".repeat(3 << 20)).contains("larger than 2 MiB"));
}

#[test]
fn markers_nest_64_deep() {
    let nested = |depth| format!("{}a{}", "[>".repeat(depth), "]".repeat(depth));
    assert_eq!(text(&nested(64)), "a");
    assert!(load_error(&nested(65)).contains("brackets nest more than 64 deep"));
    assert!(load_error(&nested(100_000)).contains("brackets nest more than 64 deep"));
    assert!(draw_error("[t]\n;t\nmore [t]").starts_with("a.txt:3: markers nest more than 64 deep"));
}

#[test]
fn a_text_that_would_not_end_stops_at_a_limit() {
    assert_eq!(draw_error("[d1*5000@>a]"), "a.txt:1: a marker repeats at most 1000 times");
    assert_eq!(draw_error("[d[>0]]"), "a.txt:1: a die has from 1 to 1000000000 sides");
    assert!(draw_error("[x1000@>[x1000@>[x0@>a]]]").contains("more than 100000 draws"));
    assert!(draw_error("[x1000@1000d6]").contains("more than 100000 draws"));
    let long = "a".repeat(100_000);
    assert!(draw_error(&format!("[x1000@>{long}]")).contains("longer than 1 MiB"));
    assert!(draw_error(&format!("[x1000@>{long}|num]")).contains("read more than 8 MiB"));
}

#[test]
fn a_chain_of_includes_ends() {
    let read = |name: &str| Ok(format!("x\n;@use\nnext:n{name}").into_bytes());
    let report = Report::default();
    assert!(Generator::compile("a.txt", read, &report).is_none());
    assert!(said(&report)[0].ends_with("a generator has at most 64 files; join some"));
}
