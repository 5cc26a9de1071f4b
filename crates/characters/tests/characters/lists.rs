//! Modifiers, lists, content and scenarios.

use super::*;

/// The character schema and the content schema, to be changed by a test.
fn schemas() -> Json {
    let modifier = |label, stack| json!({ "label": label, "stack": stack, "each": { "min": -4, "max": 4 }, "total": { "min": -6, "max": 6 } });
    let relic = |id, name, part, effect, amount| json!({ "id": id, "name": name, "parameters": { "name": name, "part": part, "effect": effect, "amount": amount } });
    json!({
        "miner": {
            "modifiers": { "mod_haste": modifier("Haste", "sum"), "mod_luck": modifier("Luck", "max") },
            "lists": {
                "gear": { "label": "Gear", "of": "relic", "max": 3, "effects": true, "distinctBy": "name",
                    "caps": [{ "label": "Boots", "where": { "part": { "eq": "Feet" } }, "max": 1 }] },
                "bag": { "label": "Bag", "of": "relic", "max": 9 },
            },
            "actions": {
                "equip": { "op": "list.add", "list": "gear", "choose": "relic" },
                "unequip": { "op": "list.remove", "list": "gear", "choose": "relic" },
            },
        },
        "relic": {
            "id": "relic", "name": "Relic", "elementType": "item",
            "inputs": { "name": { "label": "Name" }, "part": { "label": "Part", "options": ["Feet", "Waist"] },
                "effect": { "label": "Effect" }, "amount": { "label": "Amount" } },
            "effects": [{ "target": "effect", "amount": "amount" }],
            "frames": [{ "id": "card", "source": "layouts/relic.json", "default": true }],
            "content": [
                relic("boots", "Boots", "Feet", "Haste", 3), relic("clogs", "Clogs", "Feet", "None", 0),
                relic("belt", "Belt", "Waist", "Haste", 2), relic("spare", "Belt", "Waist", "Haste", 1),
                relic("sash", "Sash", "Waist", "Haste", 4),
                relic("jinx", "Jinx", "Waist", "Luck", -2), relic("hex", "Hex", "Waist", "Luck", -1),
            ],
        },
    })
}

fn load(schemas: &Json, scenario: Option<Json>) -> Result<Framework, Problems> {
    let rule = r#"export function haste(currentValue: number, self: ElementRef): number {
        return 20 + (element.var(self, "mod_haste") as number);
    }"#;
    let layout = json!({ "icon": "FEATHER", "name": "&a%name%", "lore": ["%part%", "%effect% %amount%"] });
    let mut files = vec![
        miner(schemas["miner"].clone()),
        ("schemas/relic.json", schemas["relic"].to_string()),
        ("layouts/relic.json", layout.to_string()),
        ("rules/haste.ts", rule.into()),
    ];
    files.extend(scenario.map(|it| ("scenarios/gear.json", it.to_string())));
    try_load(&files)
}

fn wearing(framework: &Framework, ids: &[&str]) -> Character {
    let mut character = framework.create(&Inputs::new(), &Rolls::new()).unwrap();
    for id in ids {
        framework.add(&mut character, "gear", id).unwrap();
    }
    character
}

#[test]
fn modifiers_stack_and_the_sheet_says_from_what() {
    let framework = load(&schemas(), None).unwrap();
    let sheet = |ids: &[&str]| framework.sheet(&wearing(&framework, ids)).unwrap();
    assert_eq!(sheet(&["clogs"]).number("haste"), Some(20.0));
    assert_eq!(sheet(&["boots", "belt", "sash"]).number("haste"), Some(26.0));
    assert_eq!(sheet(&["jinx", "hex"]).number("mod_luck"), Some(-1.0));
    let sheet = sheet(&["boots", "belt"]);
    assert_eq!(sheet.field("haste").unwrap().origin, Origin::Rule { reads: vec!["mod_haste".into()] });
    let from = |preset: &str, amount| Contribution { preset: preset.into(), amount };
    assert_eq!(sheet.modifier("mod_haste").unwrap().contributions, [from("boots", 3), from("belt", 2)]);
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let framework = load(&schemas(), None).unwrap();
    let mut full = wearing(&framework, &["boots", "belt", "sash"]);
    let before = full.clone();
    assert_eq!(framework.add(&mut full, "gear", "hat"), Err(Refusal::WrongType));
    assert_eq!(framework.add(&mut full, "gear", "spare"), Err(Refusal::SameName { name: "Belt".into() }));
    assert_eq!(framework.add(&mut full, "gear", "boots").unwrap_err().code(), "SAME_NAME");
    assert_eq!(
        framework.add(&mut full, "gear", "clogs"),
        Err(Refusal::ListCap { label: "Boots".into(), max: 1 })
    );
    assert_eq!(framework.add(&mut full, "gear", "hex"), Err(Refusal::ListFull { max: 3 }));
    assert_eq!(full.remove("gear", "hex"), Err(Refusal::NotInList));
    assert_eq!(full, before);
}

#[test]
fn a_plain_list_takes_duplicates_and_feeds_nothing() {
    let framework = load(&schemas(), None).unwrap();
    let mut character = wearing(&framework, &[]);
    for id in ["boots", "belt", "boots"] {
        framework.add(&mut character, "bag", id).unwrap();
    }
    character.remove("bag", "boots").unwrap();
    assert_eq!(character.list("bag"), ["belt", "boots"]);
    assert_eq!(framework.sheet(&character).unwrap().number("haste"), Some(20.0));
}

#[test]
fn a_stored_character_outlives_a_changed_framework() {
    let mut schemas = schemas();
    let stored = serde_json::to_string(&wearing(&load(&schemas, None).unwrap(), &["boots", "belt"])).unwrap();
    schemas["relic"]["content"].as_array_mut().unwrap().remove(0);
    schemas["miner"]["inputs"] = json!({ "age": { "label": "Age", "min": 16, "max": 99 } });
    let mut character: Character = serde_json::from_str(&stored).unwrap();
    let sheet = load(&schemas, None).unwrap().sheet(&character).unwrap();
    assert_eq!((sheet.number("haste"), sheet.number("age")), (Some(22.0), Some(16.0)));
    assert_eq!(character.remove("gear", "boots"), Ok(()));
}

#[test]
fn a_preset_fills_in_its_layout() {
    let card = load(&schemas(), None).unwrap().preset("boots").unwrap().card.clone().unwrap();
    assert_eq!((card.icon.as_str(), card.name.plain().as_str()), ("FEATHER", "Boots"));
    assert_eq!(card.lore.iter().map(|line| line.plain()).collect::<Vec<_>>(), ["Feet", "Haste 3"]);
}

#[test]
fn mistaken_modifiers_lists_and_presets_are_named() {
    for (parent, key, value, fragment) in [
        ("/miner/modifiers/mod_luck", "label", json!("Haste"), "is taken"),
        ("/miner/modifiers/mod_luck", "label", json!("None"), "is taken"),
        ("/miner/modifiers/mod_luck", "stack", json!("min"), "one of sum, max"),
        ("/miner/modifiers/mod_luck", "appliesTo", json!(vec!["a"; 9]), "at most 8"),
        ("/miner/modifiers/mod_luck/total", "min", json!(1), "must include 0"),
        ("/miner", "inputs", json!({ "mod_luck": { "label": "L" } }), "is an input as well"),
        ("/miner/lists/gear", "of", json!("relics"), "did you mean \"relic\"?"),
        ("/miner/lists/gear", "cap", json!([]), "unknown key \"cap\""),
        ("/miner/lists/gear/caps/0/where/part", "eq", json!("Foot"), "one of Feet, Waist"),
        ("/relic/inputs/amount", "max", json!(9), "come from the modifiers"),
        ("/relic/content/0/parameters", "amount", json!(5), "from -4 to 4"),
        ("/relic/content/0/parameters", "effect", json!("Speed"), "one of None, Haste, Luck"),
        ("/relic/content/1/parameters", "amount", json!(1), "from 0 to 0 for None"),
        ("/miner/modifiers/mod_luck/each", "min", json!(-1), "from -1 to 4 for Luck"),
        ("/relic/content/1", "id", json!("boots"), "another preset"),
    ] {
        let mut schemas = schemas();
        schemas.pointer_mut(parent).unwrap()[key] = value;
        assert_refused(load(&schemas, None), fragment);
    }
}

#[test]
fn a_scenario_sets_expected_against_actual() {
    let mut scenario = json!({
        "id": "gear", "framework": "miner", "expectedValues": { "haste": 20 },
        "actions": [
            { "action": "equip", "choose": { "relic": "boots" }, "expectedValuesAfter": { "haste": 23 },
                "expectedWrites": [{ "op": "list.add", "key": "gear", "value": "boots" }] },
            { "action": "equip", "choose": { "relic": "clogs" }, "expectedRefusal": "LIST_CAP", "expectedWrites": [] },
            { "action": "equip", "choose": { "relic": "belt" } },
            { "action": "unequip", "choose": { "relic": "boots" }, "expectedValuesAfter": { "haste": 22 } },
        ],
        "expectedLists": { "gear": ["belt"] }, "expectedModifiers": { "mod_haste": 2 },
    });
    let failures = |scenario: &Json| -> Vec<String> {
        let outcomes = load(&schemas(), Some(scenario.clone())).unwrap().run_scenarios();
        outcomes[0].failures.iter().map(Failure::to_string).collect()
    };
    assert_eq!(failures(&scenario), [""; 0]);
    scenario["actions"][1]["choose"]["relic"] = "spare".into();
    assert_eq!(
        failures(&scenario),
        [
            "actions.1.expectedRefusal: expected LIST_CAP, got no refusal",
            "actions.1.expectedWrites: expected [], got [list.add gear spare]",
            "actions.2.expectedRefusal: expected no refusal, got SAME_NAME",
            "actions.3.expectedValuesAfter.haste: expected 22, got 21",
            "expectedLists.gear: expected [belt], got [spare]",
            "expectedModifiers.mod_haste: expected 2, got 1",
        ]
    );
}
