//! What an owner asks of the books, on the console and on the command line.

pub(crate) mod accounts;

use std::process::Command;

use keyfall_testkit::TestServer;
use serde_json::{Value, json};

use crate::cli::{folder, keyfall};
use crate::{assert_says, server, server_with};

/// Nearly every second draw is decided by pity.
const BOX: (&str, &str) = (
    "config/crates/box.yml",
    "crate:
  start-keys: 4
  spin-frames: 1
  stagger-seconds: 0
  tiers: {common: {chance: 1}, rare: {chance: 0.000000001, priority: 2}}
  pity: {tier: rare, within: 2}
rewards: {coal: {items: [coal]}, gem: {tier: rare, items: [diamond]}}",
);

fn json_of(folder: &std::path::Path, arguments: &str) -> Value {
    let run = keyfall(folder, arguments);
    serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.err))
}

/// Alex has opened four boxes, and Sam one.
fn after_openings() -> TestServer {
    let mut server = server_with(&[BOX]);
    for (name, amount) in [("Alex", 4), ("Sam", 1)] {
        let player = server.join(name);
        server.open(player, "box", amount);
    }
    server
}

fn edit_database(server: &TestServer, sql: &str) {
    rusqlite::Connection::open(server.folder().join("data/keyfall.db")).unwrap().execute_batch(sql).unwrap();
}

#[test]
fn the_odds_give_the_long_run_rate_with_pity_and_say_what_it_leaves_out() {
    let mut server = server();
    let rewards = json_of(server.folder(), "odds vote --json")["rewards"].clone();
    let jackpot = rewards.as_array().unwrap().iter().find(|reward| reward["id"] == "jackpot").unwrap();
    assert_eq!(jackpot["probability"], 0.025);
    assert!((jackpot["long_run"].as_f64().unwrap() - 0.025 / (1.0 - 0.95_f64.powi(30))).abs() < 1e-12);

    let (console, table) = (server.console("odds vote"), keyfall(server.folder(), "odds vote").out);
    assert_says(&console, "jackpot (legendary) 2.5000 %, and 3.1832 % in the long run with pity");
    assert_says(&table, "40.0    3.1832 %");
    [console, table].iter().for_each(|text| assert_says(text, "leave out limits"));
    assert_says(
        keyfall(server.folder(), "odds vote --markdown").out,
        "% of spins give a Legendary prize in the long run",
    );
    assert!(!server.console("odds emotes").contains("pity"));
    assert_says(server.console("odds vot"), "Error: ");
}

#[test]
fn a_simulation_counts_with_pity_beside_the_plain_draws() {
    let folder = folder(&[BOX]);
    let gem = json_of(folder.path(), "simulate box -n 100 --seed 1 --json")["rewards"][1].clone();
    assert_eq!((&gem["count"], &gem["long_run_count"]), (&json!(0), &json!(50)));
    assert_says(
        keyfall(folder.path(), "simulate box -n 100 --seed 1").out,
        "100 draws by one player, with pity",
    );
}

#[test]
fn stats_show_everyones_draws_or_one_players_luck() {
    let mut server = after_openings();
    assert_says(server.console("stats box"), "gem 2, which is 40.0000 % (expected 50.0000 %)");
    assert_says(server.console("stats box alex"), "Tier rare: 2, against 2.0 on average. Luck 1.00.");
    assert_says(server.console("stats box Sam"), "Tier rare: 0, against 0.5 on average. Luck 0.00.");
    assert_says(server.console("stats box since 2999-01-01"), "0 draws");
    assert_says(server.console("stats box Sam 2999-01-01"), "0 draws");
    assert_says(server.console("stats box since soon"), "YYYY-MM-DD");
    assert_says(server.console("stats box Nobody"), "Error: ");

    let stats = json_of(server.folder(), "stats box --player Sam --json");
    let rare = stats["tiers"].as_array().unwrap().iter().find(|tier| tier["id"] == "rare").unwrap();
    assert_eq!((&stats["draws"], &rare["luck"]), (&json!(1), &json!(0.0)));
    assert_says(keyfall(server.folder(), "stats box --player Alex").out, "4 draws by Alex in the ledger");
    assert_eq!(keyfall(server.folder(), "stats box --player Nobody").status, 1);
}

#[test]
fn the_audit_runs_on_the_console_and_names_what_does_not_add_up() {
    let mut server = after_openings();
    assert_eq!(server.console("audit"), keyfall(server.folder(), "audit").out.trim());
    edit_database(&server, "UPDATE balances SET amount = 9 WHERE scope = 'box'");
    let verdict = server.console("audit");
    assert_says(&verdict, "Error: The books do not add up: 1 problem.\nSam (");
    assert_says(&verdict, "the balance of box keys is 9, but the ledger adds up to 3");
}

#[test]
fn players_need_a_node_for_each_report() {
    let mut server = server();
    let alex = server.join("Alex");
    for (command, reply) in
        [("audit", "add up"), ("sales", "unspent"), ("odds vote", "jackpot"), ("stats vote", "0 draws")]
    {
        server.command(alex, command);
        assert_says(server.chat(alex).join("\n"), "Error: ");
        server.console(&format!("perm add Alex keyfall.command.{}", command.split(' ').next().unwrap()));
        server.command(alex, command);
        server.ticks(3);
        assert_says(server.chat(alex).join("\n"), reply);
    }
}

#[test]
fn sales_are_counted_by_the_days_of_the_time_zone() {
    let mut server = after_openings();
    server.console("keys give Alex box 10 ref:order-1");
    // 2030-03-01 at 23:30 UTC.
    edit_database(&server, "UPDATE ledger SET at = 1898638200000");
    let figures =
        "bought 10, voted 0, won 0, refunded 0, given 8, revoked 0, removed 0, opened 5, unspent 13";
    assert_says(server.console("sales"), &format!("2030-03-01 box {figures}"));

    server.write("config/server.yml", "time-zone: Europe/Madrid");
    server.console("reload");
    assert_says(server.console("sales 2030-03-02"), &format!("2030-03-02 box {figures}"));
    assert_says(server.console("stats box since 2030-03-02"), "5 draws");
    let csv = keyfall(server.folder(), "sales --csv").out;
    assert!(csv.starts_with("day,crate,bought,voted,won,refunded,given,revoked,removed,opened,unspent\n"));
    assert_says(csv, "2030-03-02,box,10,0,0,0,8,0,0,5,13\n");
    let later = json_of(server.folder(), "sales --since 2030-03-03 --json");
    let total = later["totals"].as_array().unwrap().iter().find(|total| total["crate"] == "box").unwrap();
    assert_eq!((&later["days"], &total["bought"], &total["unspent"]), (&json!([]), &json!(0), &json!(13)));
    assert_says(keyfall(server.folder(), "sales").out, "Days are in Europe/Madrid.");
}

#[test]
fn a_crates_id_stays_text_in_the_csv() {
    let server = after_openings();
    edit_database(&server, "UPDATE ledger SET scope = '=1+1' WHERE scope = 'box'");
    assert_says(keyfall(server.folder(), "sales --csv").out, ",'=1+1,");
}

#[test]
fn a_time_zone_needs_no_files_of_the_machine_and_a_slip_is_an_error() {
    let check = |zone: &str| {
        let folder = folder(&[("config/server.yml", &format!("time-zone: {zone}"))]);
        let mut command = Command::new(env!("CARGO_BIN_EXE_keyfall"));
        let output = command
            .arg("check")
            .arg("--dir")
            .arg(folder.path())
            .env("TZDIR", folder.path())
            .output()
            .unwrap();
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    };
    assert!(check("asia/kathmandu").0);
    let (is_fine, errors) = check("Europe/Madird");
    assert!(!is_fine);
    assert_says(&errors, "config/server.yml:1:12: error: \"Europe/Madird\" is no time zone");
    assert_says(&errors, "did you mean \"Europe/Madrid\"?");
}
