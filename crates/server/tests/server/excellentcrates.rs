//! `keyfall import excellentcrates`, run as a process.

use serde_json::Value;

use super::cli::{folder, keyfall};
use super::*;

const ALEX: &str = "00000000-0000-0000-0000-00000000000a";
const CONFIG: &str = "
Rewards: { Rarities: { common: { Weight: 75 }, rare: { Weight: 25 } } }
Crate: { Holograms: { TemplateList: { default: { Text: ['<lyellow>%crate_name%'] } } } }
";
const FARM: &str = r#"
_dataver: 600
Name: <lgreen>Farm
Key: { Required: true, Ids: [gold] }
Block: { Positions: ['5,66,-2,world'], Hologram: { Enabled: true } }
Milestones: { Repeatable: true, List: { 0: { Openings: 5, Reward_Id: coins }, 1: { Openings: 20, Reward_Id: hoe } } }
Rewards:
  List:
    coins: { Type: COMMAND, Weight: 10, Rarity: common, Commands: ['eco give %player_name% 50'] }
    hoe:
      Type: ITEM
      Weight: 1
      Rarity: rare
      Broadcast: true
      ItemsData:
        '0':
          Provider: vanilla
          Data: { Value: '{id:"minecraft:golden_hoe",components:{"minecraft:custom_name":"100% gold"}}' }
"#;
const MINE: &str = "
Key: { Required: true, Ids: [gold] }
Rewards: { List: { coins: { Weight: 1, Commands: ['eco give %player% 5'] } } }
";
const FREE: &str = "
Opening: { Cooldown: 86400 }
Rewards: { List: { key: { Weight: 1, Commands: ['crate key give %player% gold'] } } }
";
const USERS: &str = r#"uuid,keys,keysOnHold
00000000-0000-0000-0000-00000000000a,"{""gold"": 3}",{}
"#;

#[test]
fn a_shared_key_is_imported_once_and_into_one_crate() {
    let folder = folder(&[
        ("old/config.yml", CONFIG),
        ("old/crates/farm.yml", FARM),
        ("old/crates/free.yml", FREE),
        ("old/crates/mine.yml", MINE),
        ("old/users.csv", USERS),
    ]);
    let folder = folder.path();
    let import = |flags: &str| keyfall(folder, format!("import excellentcrates old {flags}").trim());
    let keys = || {
        let account: Value =
            serde_json::from_str(&keyfall(folder, &format!("account {ALEX} --json")).out).unwrap();
        ["farm", "mine"].map(|id| account["crates"][id]["keys"].as_u64().unwrap_or(0))
    };

    assert_says(import("").err, "--key gold=CRATE");
    assert!(!folder.join("config/crates/farm.yml").exists());

    for flags in ["--key gold=farm", "--key gold=farm", ""] {
        let run = import(flags);
        assert_eq!(run.status, 0, "{}", run.err);
        assert_eq!(keys(), [3, 0]);
    }
    assert_says(keyfall(folder, "odds farm").out, "25");

    assert_says(import("--key gold=mine").err, "would double it");
    for deleted in ["farm", "free"] {
        std::fs::remove_file(folder.join(format!("config/crates/{deleted}.yml"))).unwrap();
    }
    assert_says(import("--key gold=mine").err, "would double it");
    assert_eq!(keys(), [3, 0]);
}

#[test]
fn an_item_too_long_for_the_target_closes_its_crate_and_the_rest_imports() {
    let target = "targets: { survival: { rcon: '127.0.0.1:1', secret-file: config/survival.secret } }";
    let folder = folder(&[
        ("config/server.yml", target),
        ("config/survival.secret", "a password"),
        ("old/config.yml", CONFIG),
        ("old/crates/farm.yml", &FARM.replace("100% gold", &"gold ".repeat(400))),
        ("old/crates/mine.yml", &MINE.replace("gold", "iron")),
    ]);
    let run = keyfall(folder.path(), "import excellentcrates old --target survival");
    assert_eq!(run.status, 0, "{}", run.err);
    assert_says(&run.out, "RCON takes 1446");
    let file = |id| std::fs::read_to_string(folder.path().join(format!("config/crates/{id}.yml"))).unwrap();
    assert_says(file("farm"), "enabled: false");
    assert_says(file("mine"), "enabled: true");
}
