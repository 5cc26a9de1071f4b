//! `keyfall scenario`.

use crate::cli::{Run, folder, keyfall};

const SCHEMA: &str = r#"{ "id": "miner", "name": "Miner", "elementType": "character",
  "inputs": { "dig": { "label": "Dig", "min": 2, "max": 12 } },
  "pools": { "craft": { "label": "Craft", "inputs": ["dig"], "methods": { "roll": { "dice": "2d6", "count": 1 } } } } }"#;
const SCENARIO: &str = r#"{ "id": "new", "framework": "miner", "parameters": { "dig": 9 },
  "poolRolls": { "craft": [{ "total": 9, "dice": [4, 5] }] }, "expectedValues": { "depth": 18 } }"#;

fn run(schema: &str, scenario: &str) -> Run {
    let rule = "export const depth = (_: number, self: ElementRef) => 2 * element.var(self, 'dig');";
    let files =
        [("f/schemas/miner.json", schema), ("f/scenarios/new.json", scenario), ("f/rules/depth.ts", rule)];
    keyfall(folder(&files).path(), "scenario f")
}

#[test]
fn a_failing_scenario_shows_expected_against_actual() {
    let passed = run(SCHEMA, SCENARIO);
    assert_eq!(
        passed.out, "ok   new (f/scenarios/new.json)\nNo errors, 1 scenario passed.\n",
        "{}",
        passed.err
    );
    let failed = run(SCHEMA, &SCENARIO.replace("18", "19"));
    assert!(failed.out.contains("expectedValues.depth: expected 19, got 18"), "{}", failed.out);
    assert_eq!((passed.status, failed.status), (0, 1));
}

#[test]
fn a_mistaken_schema_is_listed_as_json_and_by_line() {
    let refused = run(&SCHEMA.replace(r#""dice": "2d6", "#, ""), SCENARIO);
    assert!(
        refused.out.starts_with(r#"[{"path":["pools","craft","methods","roll","dice"],"message":"Required""#)
    );
    assert!(refused.err.starts_with("f/schemas/miner.json:3:"), "{}", refused.err);
    assert_eq!(refused.status, 1);
    assert!(keyfall(folder(&[]).path(), "scenario nowhere").err.contains("cannot read nowhere"));
}
