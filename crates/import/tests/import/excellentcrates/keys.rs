use rusqlite::Connection;

use super::*;

const ALEX: &str = "00000000-0000-0000-0000-00000000000a";

/// The virtual key `gold` opens both crates, and the physical key `iron` the mine.
fn two_crates() -> TempDir {
    let folder = folder(&[
        ("crates/farm.yml", &farm("Key: { Ids: [gold] }")),
        ("crates/mine.yml", &farm("Key: { Ids: [gold, iron] }")),
        ("keys/gold.yml", "Virtual: true"),
        ("keys/iron.yml", "{ Virtual: false, Item: { Material: BLAZE_ROD, Name: Iron } }"),
    ]);
    let rows = format!(
        r#"CREATE TABLE excellentcrates_users (uuid, keys, keysOnHold);
           INSERT INTO excellentcrates_users VALUES
             ('{ALEX}', '{{"Gold": 5, "gone": 7}}', '{{"gold": 1, "iron": 2}}'), ('nobody', '{{}}', '{{}}');"#
    );
    Connection::open(folder.path().join("data.db")).unwrap().execute_batch(&rows).unwrap();
    folder
}

fn balances(import: &Import) -> Vec<(&str, u32, u32)> {
    import.balances.iter().map(|it| (it.crate_id.as_str(), it.keys.get(), it.key_items)).collect()
}

#[test]
fn a_key_that_opens_several_crates_goes_only_where_the_owner_says() {
    let folder = two_crates();
    let refusal = read(&folder, &[]).unwrap_err();
    assert!(refusal.contains("(farm, mine)") && refusal.contains("--key gold=CRATE"), "{refusal}");
    assert!(read(&folder, &[("gold", "shop")]).unwrap_err().contains("does not open \"shop\""));
    assert!(read(&folder, &[("gold", "farm"), ("gold", "mine")]).unwrap_err().contains("named twice"));

    let import = read(&folder, &[("GOLD", "farm")]).unwrap();
    assert_eq!(balances(&import), [("farm", 6, 0), ("mine", 0, 2)]);
    assert_note(&import.to_do, "7 of the key \"gone\"");
    assert_note(&import.to_do, "row 2 has no UUID");
    assert_note(&import.crates[1].to_do, "\"gold\" went to another crate");
    let mine = &yaml(&import.crates[1].text)["crate"];
    assert_eq!(mine["legacy-keys"], yaml("['excellentcrates:crate_key.id=iron']"));
    assert_eq!(mine["key-item"], yaml("{ material: BLAZE_ROD, name: Iron }"));
}

#[test]
fn a_later_import_keeps_to_the_first_choice() {
    let folder = two_crates();
    let first = read(&folder, &[("gold", "farm")]).unwrap();
    fs::create_dir(folder.path().join("keyfall")).unwrap();
    fs::write(folder.path().join("keyfall/farm.yml"), &first.crates[0].text).unwrap();
    assert_eq!(read(&folder, &[]).unwrap().balances, first.balances);
    assert!(read(&folder, &[("gold", "mine")]).unwrap_err().contains("would double it"));
}

#[test]
fn mysql_is_read_from_an_export_and_never_from_a_stale_file() {
    let folder = two_crates();
    fs::write(folder.path().join("engine.yml"), "Database: { Type: MYSQL, Table_Prefix: ec }").unwrap();
    let import = read(&folder, &[("gold", "mine")]).unwrap();
    assert_eq!(balances(&import), []);
    assert_note(&import.to_do, "export the table \"ec_users\" as users.csv");

    let export = format!("\u{feff}id,UUID,keys,keysOnHold\r\n1,{ALEX},\"{{\n\"\"gold\"\": 4}}\",{{}}\r\n");
    fs::write(folder.path().join("users.csv"), export).unwrap();
    assert_eq!(balances(&read(&folder, &[("gold", "mine")]).unwrap()), [("mine", 4, 0)]);
}

#[test]
fn wins_so_far_come_off_a_limit_for_the_server() {
    let file = format!(
        "Rewards: {{ List: {{ a: {{ Weight: 1, Items: ['{BREAD}'], Limits: {{ Enabled: true, GlobalAmount: 10 }} }} }} }}"
    );
    let folder = folder(&[("crates/farm.yml", &file)]);
    let rows = format!(
        "CREATE TABLE excellentcrates_users (uuid, keys, keysOnHold);
         CREATE TABLE excellentcrates_reward_limits (holder, crateId, rewardId, amount);
         INSERT INTO excellentcrates_reward_limits VALUES ('farm', 'farm', 'a', '4'), ('{ALEX}', 'farm', 'a', '1');"
    );
    Connection::open(folder.path().join("data.db")).unwrap().execute_batch(&rows).unwrap();
    assert_eq!(yaml(&read(&folder, &[]).unwrap().crates[0].text)["rewards"]["a"]["limit"], yaml("server: 6"));
}

#[test]
fn the_plugins_own_key_commands_become_keys() {
    let converted =
        reward("Commands: ['crate key give %player_name% k 2 -s', '/ecrates key give %player% K']");
    assert_eq!(yaml(&converted.text)["rewards"]["a"]["keys"], yaml("farm: 3"));
    assert_closed(&reward("Commands: ['crates give %player% farm']"), "has no match for");
    assert_closed(&reward("Commands: ['crates key give %player% gone']"), "no imported crate");
}
