//! Files as people save them.

use super::*;

const SCHEMA: &str = r#"{
  "id": "miner", "name": "Miñer", "elementType": "character",
  "inputs": { "dig": { "label": "Dig", "min": 1, "max": 5 } }
}"#;

fn read(bytes: impl Into<Vec<u8>>) -> Result<Framework, Problems> {
    let files = [("schemas/miner.json", bytes.into()), ("schemas/._miner.json", vec![0])];
    Framework::load(&Files::new("hub", files), &Context::default())
}

#[test]
fn every_way_of_saving_reads_alike() {
    let saved: [Vec<u8>; 5] = [
        format!("\u{feff}{SCHEMA}").into(),
        SCHEMA.replace('\n', "\r\n").into(),
        format!("\u{feff}{SCHEMA}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        SCHEMA.replace('5', "\"5\"").into(),
        SCHEMA.replace("5 }", "5.0, /* most */ }, // all").replace("all }", "all\n}").into(),
    ];
    for bytes in saved {
        let framework = read(bytes).unwrap();
        assert_eq!((framework.name(), &framework.inputs()[0].kind), ("Miñer", &InputKind::Number(1..=5)));
    }
}

#[test]
fn a_mistake_has_its_line_and_column() {
    assert_refused(
        read(SCHEMA.replace('5', "\"five\"")),
        "hub/schemas/miner.json:3:57: inputs.dig.max: must be",
    );
    assert_refused(read(SCHEMA.replace("1,", "1")), "hub/schemas/miner.json:3:");
    assert_refused(read(SCHEMA.replace("max", "min")), "the key is repeated");
    assert_refused(read("[".repeat(100_000)), "not JSON");
    assert_refused(read(""), "the file is empty");
    assert_refused(try_load(&[]), "one schema must have the elementType");
}
