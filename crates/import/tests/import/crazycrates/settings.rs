use super::*;

const PRIZES: &str = "Prizes: { 1: { Weight: 1, DisplayItem: stone } }";

fn settings(keys: &str) -> Value {
    yaml(&convert(&format!("{keys}, {PRIZES}")).text)["crate"].clone()
}

#[test]
fn the_name_is_the_title_of_the_window() {
    assert_eq!(settings("CrateName: Ocean Crate, Name: Basic Chest")["name"], "Ocean Crate");
}

#[test]
fn each_type_gets_the_nearest_opening_and_its_number_of_prizes() {
    for (kind, opening, prizes) in [
        ("CSGO", "STRIP", None),
        ("Wheel", "INVENTORY", None),
        ("War", "CARDS", None),
        ("QuadCrate", "SPATIAL", Some(4)),
        ("Casino", "INVENTORY", Some(3)),
        ("Cosmic, Crate-Type-Settings: { Total-Prize-Amount: 2 }", "CARDS", Some(2)),
    ] {
        let settings = settings(&format!("CrateType: {kind}, Max-Mass-Open: 5"));
        assert_eq!((settings["opening"].as_str(), settings["prizes"].as_i64()), (Some(opening), prizes));
        assert_eq!(settings["max-at-once"], 5);
    }
}

#[test]
fn a_misspelt_type_needs_the_owners_hand() {
    assert_notes(&convert(&format!("CrateType: Cosmik, {PRIZES}")).to_do, &["\"cosmik\" is no CrateType"]);
}

#[test]
fn required_keys_are_the_cost_unless_the_plugin_only_asked_to_see_them() {
    let old = format!("Crate: {{ RequiredKeys: 3, {PRIZES} }}");
    for (config, cost) in [("crate: { use-required-keys: true }", Some(3)), ("Settings: {}", None)] {
        let import = read(&[("crates/Farm.yml", old.as_str()), ("config.yml", config)], "").unwrap();
        assert_eq!(yaml(&import.crates[0].text)["crate"]["cost"]["keys"].as_i64(), cost);
    }
    assert_eq!(settings("RequiredKeys: 3")["cost"]["keys"], 3);
    assert_eq!(settings("RequiredKeys: 65")["enabled"], false);
}

#[test]
fn rerolls_are_carried_for_the_types_that_offered_them() {
    let rerolls = |kind: &str, keys: &str| {
        settings(&format!("CrateType: {kind}, Settings: {{ Rewards: {{ {keys} }} }}"))["rerolls"].as_i64()
    };
    assert_eq!(rerolls("CSGO", "Re-Roll-Spin: true, Permission: { Toggle: true, Max-Cap: 3 }"), Some(3));
    assert_eq!(rerolls("CSGO", "Re-Roll-Spin: true"), Some(100));
    assert_eq!(rerolls("CSGO", "Re-Roll-Spin: false"), None);
    assert_eq!(rerolls("QuadCrate", "Re-Roll-Spin: true"), None);
}

#[test]
fn a_hologram_becomes_the_label() {
    let messages = |toggle| {
        convert(&format!("Hologram: {{ Toggle: {toggle}, Message: ['&aFarm'] }}, {PRIZES}")).messages
    };
    let labels = &yaml(&messages(true).unwrap())["crate"];
    assert_eq!(
        [&labels["label"], &labels["label-status"]],
        [&yaml("['&aFarm']"), &yaml("['&aFarm', '%status%']")]
    );
    assert_eq!(messages(false), None);
}

#[test]
fn an_alternative_is_a_reward_that_is_never_drawn() {
    let converted = convert(
        "Prizes: { Rank: { Weight: 1, DisplayItem: paper, BlackListed-Permissions: [has.rank],
             Alternative-Prize: { Toggle: true, Items: ['Item:STONE, Amount:2'], Messages: [Again] } } }",
    );
    let rewards = &yaml(&converted.text)["rewards"];
    assert_eq!(rewards["rank"]["alternative"], "rank-alternative");
    let expected = "{ name: In place of Paper, icon: STONE, tier: common, weight: 0.0, items: [STONE 2], message: [Again] }";
    assert_eq!(rewards["rank-alternative"], yaml(expected));
}

#[test]
fn an_opening_command_runs_once_or_closes_the_crate() {
    let keys = format!("opening-command: {{ toggle: true, commands: ['eco give %player% 5'] }}, {PRIZES}");
    assert_eq!(yaml(&convert(&keys).text)["rewards"]["1"]["money"], yaml("['5']"));
    assert_notes(&convert(&format!("CrateType: QuadCrate, {keys}")).to_do, &["NOT PAID: opening-command"]);
}
