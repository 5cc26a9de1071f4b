use keyfall_config::{Context, Document, Node};

use super::*;

/// Runs `reader` over a file, and gives its result with every diagnostic.
fn read<T>(file: &str, reader: impl FnOnce(&Node) -> T) -> (T, Vec<String>) {
    let names = Names::new(["stone", "paper", "arrow", "potion"], [""; 0], [""; 0]);
    let context = Context { names: Arc::new(names), ..Context::default() };
    let document = Document::parse("a.yml", file.as_bytes(), &context);
    let value = reader(&document.root());
    document.warn_unknown_keys();
    (value, context.report.diagnostics().iter().map(ToString::to_string).collect())
}

#[track_caller]
fn assert_reported(diagnostics: &[String], expected: &[&str]) {
    let matches = diagnostics.iter().zip(expected).all(|(found, words)| found.contains(words));
    assert!(matches && diagnostics.len() == expected.len(), "expected {expected:#?}, found {diagnostics:#?}");
}

/// Each line of the table under `loot`, with the material and potion or name of its item.
fn lines(file: &str) -> (Vec<String>, Vec<String>) {
    read(file, |root| {
        let mut lines = Vec::new();
        LootReader::new(&root.get("items")).read(&root.get("loot"), LootLines::Weighted, |entry, item| {
            lines.push(match item {
                Some(LootItem::Picture(it, _)) => {
                    let more = it.potion.or(it.name.map(|name| name.plain())).unwrap_or_default();
                    format!("{entry} = {} {more}", it.material).trim().to_owned()
                }
                _ => entry.to_string(),
            });
            Ok(())
        });
        lines
    })
}

#[test]
fn lines_name_materials_potions_and_the_items_of_their_file() {
    let (lines, diagnostics) = lines(
        "items:\n  Map: {material: PAPER, name: '&6Old map'}\n\
         loot:\n- minecraft:Arrow 1 4 50\n- POTION:SPEED 1 1 5\n- item:map 1 1 1 rare\n- MONEY 1 2 3\n-\n",
    );
    assert_reported(&diagnostics, &[]);
    let expected = [
        "ARROW 1 4 50 = arrow",
        "POTION:SWIFTNESS 1 1 5 = potion swiftness",
        "item:map 1 1 1 RARE = paper Old map",
        "MONEY:coins 1 2 3",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_bad_line_is_a_warning_at_its_place_and_the_rest_load() {
    let (lines, diagnostics) = lines(
        "loot:\n- ARROWW 1 1 1\n- STONE 1 1\n- item:x 1 1 1\n- COMMAND 1 /say a: b\n- AIR 1 1 1\n\
         - STONE 1 100001 1\n- STONE 1 1 1\n",
    );
    assert_eq!(lines, ["STONE 1 1 1 = stone"]);
    assert_reported(
        &diagnostics,
        &[
            r#"a.yml:2:3: warning: this loot line is skipped: there is no item "arroww"; did you mean "arrow"?"#,
            "a.yml:3:3: warning: this loot line is skipped: write it as MATERIAL MIN MAX WEIGHT",
            "no \"x\" under `items`",
            "put quotes around it",
            "air is no item",
            "100000 items at most",
        ],
    );
}

#[test]
fn stored_json_is_read_with_or_without_quotes() {
    let json = r#"[{"id":"a1","type":"ECONOMY","minAmount":5,"maxAmount":20,"weight":12.5,"currency":"gems"}, {"itemSnapshot":"STONE","minAmount":0}]"#;
    for file in [format!("loot: {json}"), format!("loot: '{json}'")] {
        let (lines, diagnostics) = lines(&file);
        assert_reported(&diagnostics, &[]);
        assert_eq!(lines, ["MONEY:gems 5 20 12.5", "STONE 1 1 50 = stone"]);
    }
}

#[test]
fn a_table_has_a_limit() {
    let (lines, diagnostics) = lines(&format!("loot:\n{}", "- STONE 1 1 1\n".repeat(300)));
    assert_eq!(lines.len(), LOOT_LINES_MAX);
    assert_reported(&diagnostics, &["a.yml:258:3: error: a table has 256 lines at most"]);
}
