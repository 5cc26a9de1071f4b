//! Both ways that owners lay their files out.

use super::*;

const NESTED_CONFIG: &str = "
crate:
  enabled: true
  start-keys: 2            # with a comment
  duplicate-refund: 0
  reward: BOTH
  blocks: []
  max-at-once: 2
  spin-frames: 8
  stagger-seconds: 0.5
  opening: INVENTORY
  key-item:
    material: TRIAL_KEY
    name: '{accent}&lMY KEY'
    glow: false
  tiers:
    plain:  { name: Plain, color: '{letters}', chance: 9.5, priority: 1 }
    common: { name: Usual, color: '&a',        chance: 0.5, priority: 2 }
";

const FLAT_CONFIG: &str = r#"
crate:
  start-keys: "2"
  duplicate-refund: 0
  max-at-once: 2
  spin-frames: 8
  stagger-seconds: 0.5
tiers:
  common:
    name: "Usual"
    material: LIME_DYE
    color: "{success}"
    chance: 6
    priority: 1
key-item:
  material: minecraft:name_tag
"#;

const NESTED_MESSAGES: &str = "
crate:
  won: 'Got %reward%, %tier%'
  duplicate: ''
  no-keys: '%amount% > %keys%'
  busy: 'Wait'
  empty: 'Empty'
  disabled: 'Off'
  keys-received: 'Keys'
  rewards-claimed: 'Claimed'
";

const FLAT_MESSAGES: &str = "
crate-won: 'Got %emote%, %tier%'
crate-duplicate: ''
crate-no-keys: '%amount% > %keys%'
rewards-claimed: 'Claimed'
";

#[test]
fn nested_and_flat_files_make_the_same_crate() {
    for (config, messages) in [(NESTED_CONFIG, NESTED_MESSAGES), (FLAT_CONFIG, FLAT_MESSAGES)] {
        let mut server = server_with(&[(CONFIG, config), ("messages/en/emotes.yml", messages), ONLY_WAVE]);
        assert_eq!(server.warnings(), [""; 0]);
        let alex = server.join("Alex");
        server.chat(alex);
        server.open(alex, "emotes", 2);
        server.ticks(45);
        server.open(alex, "emotes", 1);
        assert_eq!(
            server.chat(alex),
            [
                "Got Wave, Usual",
                "1 > 0",
                "  • Day 2 of /daily pays these keys.",
                "  • Buy one for 400 coins in /keys shop."
            ]
        );
    }
}

#[test]
fn prices_and_a_shop_section_load() {
    let config =
        "shop:\n  enabled: true\n  tier-prices: { common: 20, rare: 90 }\ncrate:\n  opening: SPATIAL\n";
    let trims = "
patterns:
  ward:
    tier: rare
    price: 120
materials:
  gold:
    price: {amount: 3, currency: stars}
";
    let mut server = server_with(&[
        ("config/armortrims/config.yml", config),
        ("config/armortrims/trims.yml", trims),
        ("config/economy.yml", "currencies: { stars: {} }"),
    ]);
    assert_says(server.console("armortrimsadmin unlocks grant Alex material:gold"), "gold Material");
}

#[test]
fn the_shipped_files_load_without_a_warning() {
    assert_eq!(server().warnings(), [""; 0]);
}

#[test]
fn every_english_message_has_a_spanish_one() {
    let server = server();
    let keys = |language: &str, file: &std::ffi::OsStr| -> Vec<String> {
        let text =
            std::fs::read_to_string(server.folder().join("messages").join(language).join(file)).unwrap();
        let entries = text.lines().filter(|line| !line.trim_start().starts_with(['#', '-']));
        entries.filter_map(|line| Some(line.split_once(':')?.0.to_owned())).collect()
    };
    for file in std::fs::read_dir(server.folder().join("messages/en")).unwrap() {
        let file = file.unwrap().file_name();
        assert_eq!(keys("en", &file), keys("es", &file), "{file:?}");
    }
}
