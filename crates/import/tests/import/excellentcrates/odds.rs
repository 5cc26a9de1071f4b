use super::*;

/// Each reward is its id, then its keys.
fn list(rewards: &[(&str, &str)]) -> String {
    let entry = |(id, keys): &(&str, &str)| format!("{id}: {{ {keys}, Items: ['{BREAD}'] }}");
    format!(
        "Key: {{ Required: true }}\nRewards: {{ List: {{ {} }} }}",
        rewards.iter().map(entry).collect::<Vec<_>>().join(", ")
    )
}

#[track_caller]
fn assert_odds(converted: &Converted, expected: &[f64]) {
    assert!(converted.enabled, "{:#?}", converted.notes);
    assert_eq!(converted.odds.len(), expected.len());
    for (odds, expected) in converted.odds.iter().zip(expected) {
        assert!((odds.old - expected).abs() < 1e-12 && (odds.new - expected).abs() < 1e-12, "{odds:?}");
    }
}

fn opened_with(path: &str, opening: &str) -> Converted {
    let rewards = list(&[("a", "Weight: 9, Rarity: common"), ("b", "Weight: 1, Rarity: rare")]);
    convert_among(&format!("Animation: {{ Enabled: true, Id: Show }}\n{rewards}"), &[CONFIG, (path, opening)])
}

#[test]
fn a_rarity_is_drawn_first_and_one_with_nothing_to_win_is_not() {
    let rewards = list(&[
        ("a", "Weight: 3, Rarity: common"),
        ("b", "Weight: 1, Rarity: no_such"),
        ("c", "Weight: 500, Rarity: RARE"),
        ("d", "Weight: 0, Rarity: mythic"),
        ("e", "Chance: 50, Rarity: rare"),
    ]);
    let converted = convert_among(&format!("_dataver: 600\n{rewards}"), &[CONFIG]);
    // 70 and 25 are in play: three quarters and a quarter of 14/19, then 5/19.
    assert_odds(&converted, &[21.0 / 38.0, 7.0 / 38.0, 5.0 / 19.0, 0.0, 0.0]);
    assert_note(&converted.notes, "there is no rarity \"no_such\"");
    assert_eq!(
        yaml(&converted.text)["crate"]["tiers"]["rare"],
        yaml("{ name: '<#5e9dfd>Rare', chance: 25.0 }")
    );
}

#[test]
fn version_5_0_has_chances_that_are_weights() {
    let rewards = list(&[
        ("a", "Chance: 90, Rarity: common"),
        ("b", "Chance: 60, Rarity: common"),
        ("c", "Chance: 1, Rarity: rare"),
    ]);
    let converted =
        convert_among(&rewards, &[("rarity.yml", "{ common: { Chance: 45 }, rare: { Chance: 15 } }")]);
    assert_odds(&converted, &[0.45, 0.3, 0.25]);
}

#[test]
fn odds_that_cannot_be_known_close_the_crate() {
    let rewards = list(&[("a", "Weight: 1, Rarity: common"), ("b", "Weight: 1, Rarity: rare")]);
    assert_closed(&convert_among(&rewards, &[]), "weights of its rarities");
    assert_closed(
        &convert_among(&list(&[("a", "Weight: 1"), ("b", "Weight: '2,5'")]), &[CONFIG]),
        "must be a number",
    );
    assert_closed(&convert_among(&list(&[("a", "Weight: -1")]), &[CONFIG]), "no reward could be won");
}

#[test]
fn an_opening_pays_a_prize_for_each_winning_slot_from_its_own_rarities() {
    let opening = |second: &str| {
        let runs = format!(
            "{{ a: {{ SpinnerId: top, Slots: '9,10,11' }}, b: {{ SpinnerId: {second}, Slots: '12' }} }}"
        );
        let spinners = "Spinners: { REWARD: { top: { Rarities: [rare] }, all: { Rarities: ['*'] } } }";
        let file =
            format!("Settings: {{ WinSlots: '10,11,12', RunOnLaunch: {{ REWARD: {runs} }} }}\n{spinners}");
        opened_with("openings/inventory/show.yml", &file)
    };
    let converted = opening("top");
    assert_odds(&converted, &[0.0, 1.0]);
    let settings = &yaml(&converted.text)["crate"];
    assert_eq!([&settings["prizes"], &settings["opening"]], [&yaml("3"), &yaml("STRIP")]);
    assert_closed(&opening("all"), "different rarities");
}

#[test]
fn the_openings_of_version_5_are_read_too() {
    let script = |chance: u32| {
        let run =
            |slot| format!(r#"'[run_reward] id:"r" slots:"%selected_slot_{slot}%" chance:"{chance}.0"'"#);
        let settings = format!("Mode: SELECTION, ScriptRunner: {{ OnStart: [{}, {}] }}", run(0), run(1));
        opened_with(
            "openingsv2/show.yml",
            &format!("Settings: {{ {settings} }}\nRewards: {{ r: {{ Rarities: ['*'] }} }}"),
        )
    };
    let settings = &yaml(&script(100).text)["crate"];
    assert_eq!([&settings["prizes"], &settings["opening"]], [&yaml("2"), &yaml("CARDS")]);
    assert_closed(&script(10), "only by chance");
    let sliders = opened_with("openings/show.yml", "Rewards: { r: { Start_Chance: 100, Win_Slots: '3,4' } }");
    assert_eq!(yaml(&sliders.text)["crate"]["prizes"], 2);
}

#[test]
fn a_crate_in_which_players_chose_is_not_opened_as_a_random_one() {
    assert_closed(
        &opened_with("openings/selectable/show.yml", "Selection: { Amount: 1 }"),
        "choose the prize",
    );
    assert_eq!(yaml(&opened_with("openings/simple_roll/show.yml", "").text)["crate"]["opening"], "SPATIAL");
}
