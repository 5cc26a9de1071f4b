use keyfall_config::{Context, Document, FILE_BYTES_MAX, Node, Report, Rgb, suggest};

use crate::{assert_reported, read, read_clean, utf16};

fn problems(file: impl AsRef<[u8]>) -> Vec<String> {
    read(file, |_| ()).1
}

#[test]
fn scalars_keep_their_spelling() {
    for written in ["1.10", "000000", "0x1F", "1e3", "True", "no", "123456789012345678901234567890"] {
        let found = read_clean(format!("a: [{written}]"), |root| root.get("a").items()[0].string());
        assert_eq!(found.as_deref(), Some(written));
    }
}

#[test]
fn files_read_alike_however_they_were_saved() {
    let files = [
        "display-name: Café\nsize: 9\n".into(),
        "\u{feff}display-name: Café\r\nsize: 9".into(),
        "---\nDISPLAY_NAME: 'Café'\rSize: \"9\"\n---\n".into(),
        "display-name: Café\nsize: 9.0\n".into(),
        utf16("display-name: Café\r\nsize: 9\r\n"),
    ];
    for file in files {
        let found = read_clean(file, |root| (root.get("display-name").string(), root.get("size").integer()));
        assert_eq!(found, (Some("Café".into()), Some(9)));
    }
}

#[test]
fn bytes_that_are_not_utf8_are_refused_with_their_line() {
    for (file, line) in [
        (&b"a: Caf\xE9"[..], 1),
        (b"a: \xC3\xA9\xC3\xA9\r\nb: \xE9", 2),
        (b"a: \xCA\xEB\xFE\xF7", 1),
        (b"a\0:\0 \x001\0", 1),
        (b"PK\x03\x04\0\0", 1),
    ] {
        let expected = format!("error: line {line} is not valid UTF-8 text; save the file as UTF-8");
        assert_reported(&problems(file), &[&expected]);
    }
    assert_reported(&problems(b"\xFF\xFEa\0:"), &["not valid UTF-16LE text; save the file as UTF-8"]);
    assert_eq!(read_clean("a: \u{fffd}", |root| root.get("a").string()).unwrap(), "\u{fffd}");
}

#[test]
fn an_empty_file_has_no_values_and_no_problems() {
    for file in ["", "\n", "# nothing\n", "---\n"] {
        assert!(!read_clean(file, |root| root.get("a").get("b").exists()));
    }
}

#[test]
fn merge_keys_fill_in_what_a_section_leaves_out() {
    let file = "base: &base {a: 1, b: 2}\nitem:\n  b: 3\n  <<: *base\n";
    let found = read_clean(file, |root| ["a", "b"].map(|key| root.get("item").get(key).integer()));
    assert_eq!(found, [Some(1), Some(3)]);
}

#[test]
fn a_repeated_key_warns_and_the_last_wins() {
    let (found, reported) =
        read("a: 1\na: 2\nb-c: 3\nB_C: 4", |root| ["a", "b-c"].map(|key| root.get(key).integer()));
    assert_eq!(found, [Some(2), Some(4)]);
    assert_reported(
        &reported,
        &["2:1: warning: \"a\" repeats the key on line 1", "4:1: warning: \"B_C\" repeats"],
    );
}

#[test]
fn every_wrong_value_is_reported_at_its_place() {
    let file = "# é\né: [x, many]\nchance: 1,5\ntier: legendery\nreels: 12\nspeed: 99\nnested:\n  other: 1\n";
    let ((), reported) = read(file, |root| {
        root.get("é").items()[1].integer();
        root.get("chance").number();
        root.get("tier").choice(&[("rare", 1), ("legendary", 2)]);
        assert_eq!(root.get("reels").integer_in(1..=7), None);
        assert_eq!(root.get("speed").integer_clamped(1..=7), Some(7));
        root.get("nested").ignore();
        root.get("nested").get("name").error("a name is needed");
    });
    let expected = [
        "a.yml:2:8: error: \"é\" must be a whole number, not \"many\"",
        "write decimals with a point",
        "4:7: error: \"tier\" must be one of rare, legendary, not \"legendery\"; did you mean \"legendary\"?",
        "5:8: error: \"reels\" must be a whole number from 1 to 7",
        "6:8: warning",
        "7:1: error: a name is needed",
    ];
    assert_reported(&reported, &expected);
}

#[test]
fn positions_survive_brackets_and_quotes_that_continue_in_any_column() {
    let file = "a:\n  lore: [ # é\n  'x',\n]\n  name: \"two\nlines\"#note\n  size: big\n";
    let ((), reported) = read(file, |root| {
        root.get("a").ignore();
        root.get("a").get("size").integer();
    });
    assert_reported(&reported, &["7:9: error"]);
}

#[test]
fn an_unused_anchor_that_may_be_a_name_only_warns() {
    assert_reported(&problems("a: &default 5\nb: &unit 5"), &["1:4: warning"]);
}

#[test]
fn syntax_errors_name_the_slip() {
    for (file, expected) in [
        ("a:\n\tb: 1\n", "2:1: error: this line is indented with a tab"),
        ("a: \"open\nb: 1\nc: \"fine\"\n", "1:4: error: this quote is never closed"),
        ("a: 'it's'\n", "1:7: error: text goes on after this closing quote"),
        ("a: {primary}Hi\n", "1:4: error: text that starts with `{` needs quotes"),
        ("a:\n  - %x% keys\n", "2:5: error: text that starts with `%` needs quotes"),
        ("a: &a&lHi\n", "1:4: error: text that starts with `&` needs quotes"),
        ("a: &lHi there\n", "1:4: error: text that starts with `&` needs quotes"),
        ("a: &7\nb: 1\n", "1:4: error: text that starts with `&` needs quotes"),
        ("a: [Crates] Hi\n", "1:4: error: text that starts with `[` needs quotes"),
        ("a: #ff0000\nb: 1\n", "1:4: error: `#` starts a comment"),
        ("a:\n  - #ff0000\n", "2:5: error: `#` starts a comment"),
        ("```yaml\na: 1\n", "1:1: error: this is a Markdown code fence"),
        ("a:\u{a0}1\nb: 2\n", "1:1: error: the space before this value is a non-breaking one"),
        ("a: Cost: 5\n", "quote text that holds `: `"),
        ("a:\n  b: 1\n c: 2\n", "3:2: error"),
        ("a: 1\n---\nb: 2\n", "2:1: error: this `---` starts a second document"),
    ] {
        assert_reported(&problems(file), &[expected]);
    }
    assert_reported(&read("a: {primary}", |root| root.get("a").color()).1, &["put quotes around"]);
}

#[test]
fn a_broken_file_reports_all_its_slips_and_nothing_else() {
    let ((), reported) = read("a: %x%\nb: {info}Hi\n", |root| root.get("c").error("c is needed"));
    assert_reported(&reported, &["1:4", "2:4"]);
}

#[test]
fn readers_share_a_document_and_only_unasked_keys_are_unknown() {
    let ((), reported) = read("crate:\n  keys: 1\n  refnud: 2\nshop: {}\n", |root| {
        root.get("crate").get("keys");
        root.get("crate").get("refund");
        root.get("shop");
    });
    assert_reported(&reported, &["3:3: warning: unknown key \"refnud\"; did you mean \"refund\"?"]);
}

#[test]
fn durations_booleans_and_colours_take_their_usual_forms() {
    fn each<T>(list: &str, reader: fn(&Node) -> Option<T>) -> Vec<T> {
        read_clean(list, |root| root.items().iter().filter_map(reader).collect())
    }
    assert_eq!(each("[90, 1m30s, 1.5M, 1800t]", |it| it.seconds()), [90.0; 4]);
    assert_eq!(each("[yes, 'On', TRUE, off]", |it| it.bool()), [true, true, true, false]);
    let gold = "['#FFAA00', ffaa00, '&6', '&#ffaa00', GOLD, <gold>, '<#ffaa00>', '255,170,0']";
    assert_eq!(each(gold, |it| it.color()), [Rgb(255, 170, 0); 8]);
    assert_eq!(each("['{highlight}', 000000]", |it| it.color()), [Rgb(255, 215, 0), Rgb(0, 0, 0)]);
}

#[test]
fn files_over_a_limit_are_refused() {
    let doubling: String = (0..40).map(|n| format!("a{}: &a{} [*a{n}, *a{n}]\n", n + 1, n + 1)).collect();
    assert_reported(&problems(format!("a0: &a0 x\n{doubling}")), &["aliases"]);
    assert_reported(&problems("[".repeat(100_000)), &["nest more than 64 deep"]);
    assert_reported(&problems("a: &a [*a]"), &["nest more than 64 deep"]);
    assert_reported(&problems(vec![b' '; FILE_BYTES_MAX + 1]), &["larger than 2 MiB"]);
    let long = format!("a: {}", "x".repeat(9000));
    assert_reported(&read(long, |root| root.get("a").template()).1, &["longer than 8192"]);
}

#[test]
fn a_flood_of_warnings_does_not_hide_an_error() {
    let report = Report::default();
    (0..2000).for_each(|n| report.warn("a.yml", n.to_string()));
    report.error("a.yml", "bad");
    report.error("a.yml", "bad");
    assert_eq!((report.warnings(), report.errors()), (501, 1));
}

#[test]
fn a_snippet_points_at_the_value() {
    let cx = Context::default();
    Document::parse("a.yml", b"a: 1\nsize: big # slots\n", &cx).root().get("size").error("no");
    let snippet = cx.report.diagnostics()[0].snippet();
    assert_eq!(snippet, "a.yml:2:7: error: no\n  |\n2 | size: big # slots\n  |       ^^^");
}

#[test]
fn only_near_names_are_suggested() {
    assert_eq!(suggest("RAER", ["common", "rare"]), "; did you mean \"rare\"?");
    assert_eq!(suggest("mythic", ["common", "rare"]), "");
}
