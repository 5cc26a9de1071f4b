//! The command line, run as a process.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::*;

pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

pub(crate) fn keyfall(folder: &Path, arguments: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_keyfall"));
    let output =
        command.args(arguments.split(' ')).arg("--dir").arg(folder).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

pub(crate) fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, contents) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    folder
}

fn rewards(folder: &Path, arguments: &str) -> Vec<Value> {
    let run = keyfall(folder, arguments);
    assert_eq!(run.status, 0, "{}", run.err);
    serde_json::from_str::<Value>(&run.out).unwrap()["rewards"].as_array().unwrap().clone()
}

/// How many rewards each tier has, and its whole chance in thousandths.
fn tiers(files: &[(&str, &str)], crate_id: &str) -> Vec<(String, usize, f64)> {
    let mut tiers: BTreeMap<String, (usize, f64)> = BTreeMap::new();
    for reward in rewards(folder(files).path(), &format!("odds {crate_id} --json")) {
        let tier = tiers.entry(reward["tier"].as_str().unwrap().into()).or_default();
        *tier = (tier.0 + 1, tier.1 + reward["probability"].as_f64().unwrap());
    }
    tiers.into_iter().map(|(id, (count, chance))| (id, count, (chance * 1000.0).round())).collect()
}

fn expected<const N: usize>(tiers: [(&str, usize, f64); N]) -> Vec<(String, usize, f64)> {
    tiers.map(|(id, count, chance)| (id.to_owned(), count, chance)).into()
}

#[test]
fn the_shipped_catalogues_have_their_tiers() {
    let emotes = [("common", 20, 600.0), ("epic", 19, 120.0), ("legendary", 7, 30.0), ("rare", 22, 250.0)];
    let trims = [("common", 13, 600.0), ("epic", 7, 120.0), ("legendary", 1, 30.0), ("rare", 8, 250.0)];
    assert_eq!(tiers(&[], "emotes"), expected(emotes));
    assert_eq!(tiers(&[], "armortrims"), expected(trims));
}

#[test]
fn scaling_every_weight_changes_nothing() {
    let config =
        "tiers: { common: {chance: 6}, rare: {chance: 2.5}, epic: {chance: 1.2}, legendary: {chance: 0.3} }";
    assert_eq!(tiers(&[(CONFIG, config)], "emotes"), tiers(&[], "emotes"));
}

#[test]
fn a_deleted_tier_shares_out_its_odds_and_its_emotes_fall_into_the_first() {
    let config =
        "tiers: { rare: {chance: 25, priority: 2}, common: {chance: 60}, epic: {chance: 12, priority: 3} }";
    let shared = [("common", 27, 619.0), ("epic", 19, 124.0), ("rare", 22, 258.0)];
    assert_eq!(tiers(&[(CONFIG, config)], "emotes"), expected(shared));

    let folder = folder(&[(CONFIG, config)]);
    assert_eq!(["check", "check --strict"].map(|check| keyfall(folder.path(), check).status), [0, 1]);
}

#[test]
fn a_million_draws_agree_with_the_odds() {
    let folder = folder(&[]);
    // Fair draws pass these bounds, for 67 and 28 degrees of freedom, 999 times in 1,000.
    for (crate_id, bound) in [("emotes", 108.5), ("armortrims", 56.9)] {
        let odds = rewards(folder.path(), &format!("odds {crate_id} --json"));
        let drawn = rewards(folder.path(), &format!("simulate {crate_id} -n 1000000 --seed 7 --json"));
        let terms = odds.iter().zip(&drawn).map(|(odds, drawn)| {
            assert_eq!(odds["id"], drawn["id"]);
            let due = odds["probability"].as_f64().unwrap() * 1e6;
            (drawn["count"].as_f64().unwrap() - due).powi(2) / due
        });
        let statistic: f64 = terms.sum();
        assert!(statistic < bound, "{crate_id}: chi-squared is {statistic}");
    }
}

#[test]
fn init_never_overwrites() {
    let folder = folder(&[ONLY_WAVE]);
    assert_says(keyfall(folder.path(), "init").out, "Wrote config/server.yml");
    assert_eq!(fs::read_to_string(folder.path().join(EMOTES)).unwrap(), ONLY_WAVE.1);
    assert_eq!(keyfall(folder.path(), "check --strict").status, 0);
}

#[test]
fn check_reports_every_mistake_at_once_with_its_line_and_fix() {
    let folder = folder(&[
        ("config/server.yml", "auth: ofline\nmax-player: 3\n"),
        (CONFIG, "crate:\n  start-keys: many\n  duplicate-refund: 2\n"),
        (EMOTES, "emotes:\n  wave:\n    tier: legendery\n"),
        ("menus/emotes/crate.yml", "title: 'unclosed\n"),
    ]);
    let run = keyfall(folder.path(), "check");
    assert_eq!((run.status, run.out.as_str()), (1, ""));
    for (place, advice) in [
        ("config/server.yml:1:7: error", "\"offline\""),
        ("config/server.yml:2:1: warning", "did you mean \"max-players\"?"),
        ("config/emotes/config.yml:2:15: error", "number"),
        ("config/emotes/config.yml:3:21: warning", "more than 50%"),
        ("config/emotes/emotes.yml:3:11: error", "did you mean \"legendary\"?"),
        ("menus/emotes/crate.yml:1:", "quote"),
    ] {
        assert_says(run.err.lines().find(|line| line.starts_with(place)).unwrap_or(&run.err), advice);
        assert_says(&run.err, place);
    }
}

#[test]
fn check_takes_menus_from_anywhere() {
    let folder = folder(&[
        ("good.yml", "items: { a: { slot: 1, actions: ['other:thing'] } }"),
        ("bad.yml", "size: 10"),
    ]);
    assert_eq!(keyfall(folder.path(), "check --menu good.yml").out, "No errors, 1 warning.\n");
    for menus in ["good.yml bad.yml", "missing.yml"] {
        assert_eq!(keyfall(folder.path(), &format!("check --menu {menus}")).status, 1);
    }
}

#[test]
fn refused_input_is_1_and_wrong_usage_is_2() {
    let folder = folder(&[]);
    let run = keyfall(folder.path(), "odds emote");
    assert_says(run.err, "did you mean \"emotes\"?");
    assert_eq!(
        [run.status, keyfall(folder.path(), "audit").status, keyfall(folder.path(), "odds").status],
        [1, 1, 2]
    );
}

#[test]
fn account_and_audit_read_a_running_server() {
    let mut server = server();
    server.join("Alex");
    server.console("emotesadmin unlocks grant Alex wave");

    let account: Value = serde_json::from_str(&keyfall(server.folder(), "account alex --json").out).unwrap();
    let crates = json!({ "armortrims": { "keys": 0, "unlocked": [] }, "charms": { "keys": 0, "unlocked": [] }, "vote": { "keys": 0, "unlocked": [] }, "emotes": { "keys": 1, "unlocked": ["wave"] } });
    assert_eq!(
        (&account["name"], &account["crates"], &account["pending"]),
        (&json!("Alex"), &crates, &json!(0))
    );
    assert_eq!(keyfall(server.folder(), "account Nobody").status, 1);
    assert_eq!(keyfall(server.folder(), "audit").status, 0);

    let database = rusqlite::Connection::open(server.folder().join("data/keyfall.db")).unwrap();
    let view = "SELECT plugin || ' ' || keys || ' ' || unlocked FROM exylia_crate_players WHERE unlocked IS NOT NULL";
    assert_eq!(database.query_row(view, [], |row| row.get::<_, String>(0)).unwrap(), "ExyliaEmotes 1 wave");
    database.execute("DELETE FROM unlocks", []).unwrap();
    let run = keyfall(server.folder(), "audit");
    assert_eq!(run.status, 1);
    assert_says(run.out, "Alex");
}
