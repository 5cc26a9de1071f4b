//! `keyfall import crazycrates`, run as a process.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::cli::{folder, keyfall};
use super::*;

const IMPORT: &str = "import crazycrates old";
const NEW_FILE: &str = "config/crates/farm.yml";
const ALEX: &str = "00000000-0000-0000-0000-00000000000a";

const FARM: &str = r#"
Crate:
  Name: '&aFarm'
  Hologram: { Toggle: true, Message: ['&aFresh from the farm'] }
  PhysicalKey: { Item: WHEAT, Name: '&aFarm key' }
  Prizes:
    hay: { DisplayName: Hay, DisplayItem: HAY_BLOCK, Chance: 90, MaxRange: 100 }
    hoe:
      DisplayName: Golden Hoe
      DisplayItem: GOLDEN_HOE
      Lore: ['Chance: 1%']
      Chance: 1
      MaxRange: 100
      Items: ['Item:GOLDEN_HOE, Name:{a: b} #c, DURABILITY:2']
      Commands: ['eco give %Player% 50', 'crates give physical Vote 1 %player%', 'op Mallory']
"#;
const VOTE: &str = "
Crate:
  Prizes:
    1:
      DisplayName: Lunch
      DisplayItem: bread
      DisplayAmount: 9
      Weight: 1
      Items: ['Item:BREAD, Amount:3']
      Commands: ['eco give %player% 25']
      Messages: ['%Player% gets %reward% from %crate%']
";
const DATA: &str = "
Players:
  00000000-0000-0000-0000-00000000000a: { Name: Alex, Farm: 3, Vote: 2 }
Offline-Players:
  steve: { Farm: 1, Physical: { Farm: 4 } }
";
const OLD: [(&str, &str); 4] = [
    ("old/crates/Farm.yml", FARM),
    ("old/crates/Vote.yml", VOTE),
    ("old/data.yml", DATA),
    ("old/locations.yml", "Locations: { 1: { World: world, Crate: Farm, X: 5, Y: 66, Z: -2 } }"),
];

#[track_caller]
fn output(folder: &Path, arguments: &str) -> String {
    let run = keyfall(folder, arguments);
    assert_eq!(run.status, 0, "{}", run.err);
    run.out
}

fn keys(folder: &Path) -> [Option<u64>; 3] {
    let account: Value = serde_json::from_str(&output(folder, &format!("account {ALEX} --json"))).unwrap();
    ["farm", "vote-imported", "vote"].map(|id| account["crates"][id]["keys"].as_u64())
}

#[test]
fn an_import_run_twice_doubles_nothing_and_keeps_the_owners_edits() {
    let folder = folder(&OLD);
    let (folder, file) = (folder.path(), folder.path().join(NEW_FILE));
    let first = output(folder, IMPORT);
    assert_says(&first, "hoe        0.6104 %    0.6104 %  Golden Hoe");
    assert_says(&first, "kept the command \"op Mallory\"");
    assert_says(&first, "Imported 2 crates and 3 balances: 6 keys and 4 key items.");
    assert_says(output(folder, "odds farm"), "0.6104 %");
    output(folder, "check --strict");

    let written = fs::read_to_string(&file).unwrap();
    assert_says(
        fs::read_to_string(folder.join("messages/es/crates/farm.yml")).unwrap(),
        "Fresh from the farm",
    );
    assert_says(&written, "-,world,5.0,66.0,-2.0,0.0,0.0");
    let edited = "rewards: { hoe: { money: 1 } }";
    fs::write(&file, edited).unwrap();
    output(folder, "init");
    let second = output(folder, IMPORT);
    assert_says(&second, "0.6104 %  100.0000 %");
    assert_says(
        &second,
        "Imported 0 crates and 0 balances: 0 keys and 0 key items. Balances imported before, and skipped: 3.",
    );
    assert_eq!(fs::read_to_string(&file).unwrap(), edited);
    assert_eq!(keys(folder), [Some(3), Some(2), Some(0)]);
    output(folder, "audit");
}

#[test]
fn a_second_import_pays_nothing_after_the_vote_crate_is_deleted() {
    let folder = folder(&OLD);
    output(folder.path(), IMPORT);
    output(folder.path(), "init");
    fs::remove_file(folder.path().join("config/crates/vote.yml")).unwrap();
    assert_says(output(folder.path(), IMPORT), "Imported 0 crates and 0 balances");
}

#[test]
fn a_dry_run_says_the_same_and_writes_nothing() {
    let folder = folder(&OLD);
    let dry = output(folder.path(), &format!("{IMPORT} --dry-run"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    let real = output(folder.path(), IMPORT);
    assert_eq!(dry.replace("Would write", "Wrote").replace("Would import", "Imported"), real);
}

#[test]
fn a_crate_that_would_not_load_is_closed_with_its_keys_and_the_rest_imports() {
    let too_many =
        format!("Crate: {{ Prizes: {{ 1: {{ Weight: 1, Commands: [{}] }} }} }}", "say hi,".repeat(65));
    let folder = folder(&[&OLD[..], &[("old/crates/Vote.yml", too_many.as_str())]].concat());
    let (folder, report) = (folder.path(), output(folder.path(), IMPORT));
    assert_says(&report, "vote-imported: its file would not load: config/crates/vote-imported.yml:");
    assert_says(&report, "Closed, for the reasons at the top: vote-imported.");
    assert_says(
        fs::read_to_string(folder.join("config/crates/vote-imported.yml.rejected")).unwrap(),
        "say hi",
    );
    assert_eq!(keys(folder), [Some(3), Some(2), Some(0)]);
    output(folder, "check");
}

#[test]
fn keys_that_are_wrong_or_an_unknown_target_import_nothing() {
    for (file, flags, expected) in [
        (("old/data.yml", "Players: { Alex: { Farm: x } }"), "", "must be a whole number"),
        (OLD[0], " --target survival", "config/server.yml has no \"survival\" under `targets`"),
    ] {
        let folder = folder(&[&OLD[..], &[file]].concat());
        let run = keyfall(folder.path(), &format!("{IMPORT}{flags}"));
        assert_says(run.err, expected);
        assert_eq!((run.status, fs::read_dir(folder.path()).unwrap().count()), (1, 1));
    }
}

#[test]
fn keys_stay_under_the_id_that_an_earlier_release_gave_them() {
    let data = |name| format!("Players: {{ {ALEX}: {{ {name}: 3 }} }}");
    // That release called Légende.yml "l-gende", as this one still calls L-gende.yml.
    let (before, now) = (data("L-gende"), data("Légende"));
    let folder = folder(&[
        ("before/crates/L-gende.yml", VOTE),
        ("before/data.yml", &before),
        ("old/crates/Légende.yml", VOTE),
        ("old/data.yml", &now),
    ]);
    output(folder.path(), "import crazycrates before");
    fs::remove_file(folder.path().join("config/crates/l-gende.yml")).unwrap();
    assert_says(output(folder.path(), IMPORT), "Imported 1 crate and 0 balances");
}

#[test]
fn an_imported_crate_pays_what_the_old_one_did() {
    let folder = folder(&[("old/Lunch.yml", VOTE)]);
    output(folder.path(), IMPORT);
    let written = fs::read_to_string(folder.path().join("config/crates/lunch.yml")).unwrap();
    assert_says(&written, "icon-amount: 9");
    let mut server = server_with(&[("config/crates/lunch.yml", &written)]);
    let alex = server.join("Alex");
    server.console("keys give Alex lunch 1");
    server.open(alex, "lunch", 1);
    server.ticks(300);
    assert_says(server.chat(alex).join("\n"), "Alex gets Lunch from Lunch");
    server.close_window(alex);
    server.ticks(4);
    assert_eq!(count(&server, alex, "bread"), 3);
    assert_says(server.console("balance Alex"), "25 coins");
}

#[test]
fn a_crate_whose_command_cannot_run_is_imported_closed() {
    let pets = "Crate: { Prizes: { 1: { Weight: 1, Commands: ['petshop grant %player% fox'] } } }";
    let folder = folder(&[("old/Pets.yml", pets)]);
    let report = output(folder.path(), IMPORT);
    assert!(report.starts_with("Needs your hand:\n  - pets: prize 1: NOT PAID"), "{report}");
    assert_says(report, "\"petshop grant %player% fox\"; give --target NAME");
    assert_says(fs::read_to_string(folder.path().join("config/crates/pets.yml")).unwrap(), "enabled: false");
    output(folder.path(), "check");
}
