use super::*;

fn settings(converted: &Converted) -> Value {
    yaml(&converted.text)["crate"].clone()
}

#[test]
fn version_7_is_refused_by_name() {
    for file in [("objects/crate/farm.yml", ""), ("crates/farm.yml", "{ base: {}, display: {} }")] {
        assert!(read(&folder(&[file]), &[]).unwrap_err().contains("ExcellentCrates 7.x"));
    }
}

#[test]
fn a_bad_file_or_line_is_a_note_and_the_rest_imports() {
    let good = farm("Key: { Ids: [k] }\nBlock: { Positions: ['1,64,-3,world', 'nowhere'] }");
    let files = [
        ("crates/bad.yml", "a: [\n"),
        ("crates/farm.yml", &good),
        ("crates/backups/old.yml", &good),
        ("data.db", "junk"),
    ];
    let import = read(&folder(&files), &[]).unwrap();
    assert_eq!(import.crates.len(), 1);
    assert!(import.crates[0].enabled);
    assert_eq!(settings(&import.crates[0])["blocks"], yaml("['-,world,1.0,64.0,-3.0,0.0,0.0']"));
    for part in ["bad.yml, in which no rewards", "the block \"nowhere\"", "no keys were read from data.db"] {
        assert_note(&import.to_do, part);
    }
}

#[test]
fn limits_of_each_version_carry_over() {
    let limit = |keys: &str| {
        yaml(&reward(&format!("Items: ['{BREAD}'], {keys}")).text)["rewards"]["a"]["limit"].clone()
    };
    assert_eq!(limit("Win_Limits: { Amount: 2, Cooldown: 0 }"), yaml("player: 2"));
    assert_eq!(
        limit("Win_Limit: { Player: { Enabled: false, Amount: 2 }, Global: { Enabled: true, Amount: 9 } }"),
        yaml("server: 9")
    );
    assert_eq!(limit("Limits: { Enabled: true, PlayerAmount: 1, GlobalAmount: -1 }"), yaml("player: 1"));
    assert_eq!(limit("Limits: { Enabled: false, PlayerAmount: 1 }"), Value::Null);
    assert_note(&reward("Limits: { Enabled: true, PlayerCooldown: 60 }").to_do, "cooldown");
}

#[test]
fn a_permission_that_was_required_closes_the_crate() {
    assert_closed(
        &convert_among(&farm("Key: { Ids: [k] }\nPermission_Required: true"), &[]),
        "excellentcrates.crate.farm",
    );
    assert_closed(&reward("Required_Permissions: [vip]"), "only players with vip");
}

#[test]
fn repeating_milestones_start_again_after_the_highest() {
    let steps = "List: { 0: { Openings: 10, Reward_Id: a }, 1: { Openings: 50, Reward_Id: a } }";
    let converted = convert_among(&farm(&format!("Milestones: {{ Repeatable: true, {steps} }}")), &[]);
    let written = settings(&converted)["milestones"].as_sequence().unwrap()[..4].to_vec();
    let expected =
        ["every: 50", "at: 10", "at: 60", "at: 110"].map(|when| yaml(&format!("{{ {when}, reward: a }}")));
    assert_eq!(written, expected);
    assert_note(&converted.to_do, "first 1550 openings");

    let once = convert_among(&farm(&format!("Milestones: {{ {steps} }}")), &[]);
    assert_eq!(settings(&once)["milestones"], yaml("[{ at: 10, reward: a }, { at: 50, reward: a }]"));
}

#[test]
fn costs_of_each_version_carry_over() {
    let old = convert_among(
        &farm("Key: { Required: true, Ids: [k] }\nOpening: { Cooldown: 60, Cost: { vault: 2.5 } }"),
        &[],
    );
    assert_eq!(settings(&old)["cost"]["keys"], 1);
    assert_eq!(settings(&old)["cost"]["money"].as_str().unwrap().parse(), Ok(2.5));
    assert_eq!(settings(&old)["cooldown"], "60s");

    let levels = "xp: { Entries: { 0: { Type: currency, Currency: xp_level, Amount: 5 } } }";
    let keys = "keys: { Enabled: true, Entries: { 0: { Type: key, Key: k, Amount: 3 } } }";
    let new = convert_among(&farm(&format!("CostOptions: {{ {levels}, {keys} }}")), &[]);
    assert_eq!(settings(&new)["cost"], yaml("keys: 3"));
    assert_note(&new.to_do, "no longer opens for 5 of \"xp_level\"");
    assert_closed(&convert_among(&farm(&format!("CostOptions: {{ {levels} }}")), &[]), "xp_level");
    assert_closed(&convert_among(&farm("Key: { Required: false }"), &[]), "it was free to open");
}

#[test]
fn a_hologram_takes_its_template() {
    let text = "['<lyellow>%crate_name%</lyellow>', '%excellentcrates_keys_%crate_id%% keys', '%crate_last_opener%']";
    for templates in
        [format!("Templates: {{ top: {text} }}"), format!("TemplateList: {{ top: {{ Text: {text} }} }}")]
    {
        let config = format!("Crate: {{ Holograms: {{ {templates} }} }}");
        let converted = convert_among(
            &farm("Block: { Hologram: { Enabled: true, Template: top } }"),
            &[("config.yml", &config)],
        );
        let label = &yaml(converted.messages.as_ref().unwrap())["crate"]["label"];
        assert_eq!(*label, yaml("['<#ffeea2>%crate%</color>', '%keys% keys']"));
        assert_note(&converted.notes, "%crate_last_opener%");
    }
}
