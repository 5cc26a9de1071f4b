use keyfall_import::crates::Owner;

use super::*;

const CRATE: &str =
    "Crate:\n  Prizes:\n    Gem: { DisplayItem: diamond, Weight: 1, Settings: { Max-Pulls: 10 } }\n";
const ALEX: &str = "00000000-0000-0000-0000-00000000000a";

fn balances(import: &Import) -> Vec<String> {
    let lines = import.balances.iter().map(|it| {
        let owner = match &it.owner {
            Owner::Uuid(uuid) => uuid.as_u128().to_string(),
            Owner::Name(name) => name.to_string(),
        };
        format!("{owner} {} {} {}", it.crate_id, it.keys, it.key_items)
    });
    lines.collect()
}

#[test]
fn a_plugin_folder_gives_crates_keys_pulls_and_blocks() {
    let data = format!(
        "Players:\n  {ALEX}: {{ Name: Alex, Farm: 3, Vote: '2', Gone: 7, tracking: {{ Farm: 9 }} }}\n\
         Offline-Players:\n  {ALEX}: {{ Farm: 1, Physical: {{ Farm: 5 }} }}\n  Steve: {{ Name: Steve, farm: 4, Vote: -2 }}\n\
         Prizes: {{ Farm: {{ Gem: {{ Pulls: 4 }} }}, Vote: {{ Gem: {{ Pulls: 12 }} }} }}"
    );
    let locations = "Locations:
      1: { World: spawn, Crate: Farm, X: 1, Y: 64, Z: -3 }
      2: { World: spawn, Crate: Gone, X: 2, Y: 64, Z: 0 }
      3: { World: nether, Crate: Farm, X: 3, Y: 64, Z: 0 }";
    let files = [
        ("Crates/Farm.yml", CRATE),
        ("Crates/more/Vote.yml", CRATE),
        ("Data.yml", &data),
        ("Locations.yml", locations),
        ("config.yml", ""),
    ];
    let import = read(&files, "").unwrap();

    assert_eq!(balances(&import), ["10 farm 4 5", "10 vote-imported 2 0", "steve farm 4 0"]);
    let [farm, vote] = [0, 1].map(|at| yaml(&import.crates[at].text));
    assert_eq!(
        [&farm, &vote].map(|file| file["rewards"]["gem"]["limit"]["server"].as_i64()),
        [Some(6), Some(0)]
    );
    assert_eq!(farm["crate"]["blocks"], yaml("['-,world,1.0,64.0,-3.0,0.0,0.0']"));
    assert_notes(&import.crates[1].notes, &["so this one is \"vote-imported\""]);
    let parts = [
        "\"Gone\", which has no crate file: 7",
        "Steve.Vote is -2",
        "respins",
        "config.yml",
        "3 64 0 in nether",
        "2 64 0",
    ];
    assert_notes(&import.notes, &parts);
}

#[test]
fn a_player_who_spent_the_start_keys_is_listed_with_none() {
    let files = [
        ("crates/Farm.yml", format!("{CRATE}  StartingKeys: 2")),
        ("data.yml", format!("Players: {{ {ALEX}: {{ Name: Alex }} }}")),
    ];
    assert_eq!(balances(&read(&files, "").unwrap()), ["10 farm 0 0"]);
}

#[test]
fn balances_are_read_however_the_file_was_saved_and_past_the_size_of_a_config() {
    let plain = format!("Players:\n  {ALEX}:\n    Farm: 3\nOffline-Players: {{}}\n");
    let utf16 = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let long = format!("# {}\n{plain}", "x".repeat(keyfall_config::FILE_BYTES_MAX));
    for data in [format!("\u{feff}{}", plain.replace('\n', "\r\n")).into_bytes(), utf16, long.into()] {
        let import = read(&[("crates/Farm.yml", CRATE.into()), ("data.yml", data)], "").unwrap();
        assert_eq!(balances(&import), ["10 farm 3 0"]);
    }
}

#[test]
fn balances_in_another_encoding_are_refused() {
    let data = b"Players:\n  Alex:\n    Caf\xE9: 3\n";
    let errors = read(&[("crates/Farm.yml", CRATE.as_bytes()), ("data.yml", data)], "").unwrap_err();
    assert!(errors.contains("line 3 is not valid UTF-8 text; save the file as UTF-8"), "{errors}");
}

#[test]
fn the_id_is_the_stem_in_lower_case_with_dashes() {
    let import = read(&[("My Crate_2.0.yml", CRATE)], "My Crate_2.0.yml").unwrap();
    assert_eq!(import.crates[0].id.as_str(), "my-crate-2-0");
}

#[test]
fn names_in_other_scripts_get_ids_that_their_keys_blocks_and_prizes_follow() {
    let gold = "Crate: { Prizes: { 1: { Weight: 1, Commands: ['cc give v 银箱 2 %player%'] } } }";
    let files = [
        ("crates/金箱.yml", gold),
        ("crates/银箱.yml", CRATE),
        ("data.yml", "Players: { Alex: { 金箱: 1, 银箱: 2 } }"),
        ("locations.yml", "Locations: { 1: { World: world, Crate: 金箱, X: 1, Y: 2, Z: 3 } }"),
    ];
    let import = read(&files, "").unwrap();
    assert_eq!(balances(&import), ["alex jin-xiang 1 0", "alex yin-xiang 2 0"]);
    let file = yaml(&import.crates[0].text);
    assert_eq!(file["rewards"]["1"]["keys"], yaml("{ yin-xiang: 2 }"));
    assert_eq!(file["crate"]["blocks"][0], "-,world,1.0,2.0,3.0,0.0,0.0");
    assert_notes(&import.crates[0].notes, &["is \"jin-xiang\""]);
}

#[test]
fn a_crate_keeps_the_id_under_which_an_earlier_release_stored_its_keys() {
    let id = |server: &Server| read_on(server, &[("Légende.yml", CRATE)], "").unwrap().crates.remove(0).id;
    assert_eq!(id(&server()).as_str(), "legende");
    assert_eq!(id(&Server { stored: ["l-gende".parse().unwrap()].into(), ..server() }).as_str(), "l-gende");
}

#[test]
fn a_crate_file_with_a_mistake_is_left_out_with_its_keys() {
    let payer = "Crate: { Prizes: { 1: { Weight: 1, Commands: ['cc give v Bad 1 %player%'] } } }";
    for (contents, expected) in [
        ("Crate:\n  Prizes:\n    1: { Weight: often }", "Bad.yml:3:18: error: \"Weight\" must be a number"),
        ("Crate: { Prizes: { 1: { Chance: 5, MaxRange: 0 } } }", "must be at least 1"),
        ("Crate: { Name: Empty }", "no prize of this crate can be won"),
        ("Crate: [", "Bad.yml:"),
        ("Just some words", "Bad.yml"),
    ] {
        let data = "Players: { Alex: { Farm: 1, Bad: 2 } }";
        let files = [("crates/Farm.yml", payer), ("crates/Bad.yml", contents), ("data.yml", data)];
        let import = read(&files, "").unwrap();
        assert_notes(&[&import.to_do[..], &import.notes].concat(), &[expected, "\"Bad\", which has no"]);
        assert_eq!(balances(&import), ["alex farm 1 0"]);
        assert_eq!((import.crates.len(), import.crates[0].enabled), (1, false));
        let alone = read(&files, "crates/Bad.yml").unwrap_err();
        assert!(alone.contains(expected), "{alone}");
    }
}

#[test]
fn a_line_that_is_a_list_is_skipped_as_the_plugin_skipped_it() {
    let old =
        "Crate:\n  Prizes:\n    1:\n      Weight: 1\n      Commands:\n      - - 'say hello'\n      - say bye";
    let import = read(&[("Farm.yml", old)], "Farm.yml").unwrap();
    assert_notes(&import.notes, &["Farm.yml:6:", "left out this entry of Commands"]);
    assert_eq!(yaml(&import.crates[0].text)["rewards"]["1"]["commands"], yaml("[say bye]"));
}

#[test]
fn a_mistake_refuses_the_import_and_is_named() {
    for (path, contents, expected) in [
        ("crates/old/FARM.yml", CRATE, "would both be the crate \"farm\""),
        ("data.yml", "Players: { Alex: { Farm: 1.5 } }", "Players.Alex.Farm must be a whole number"),
        ("data.yml", "Players: { Alex: { Farm: 2147483647 } }", "too many keys"),
        ("data.yml", "Players: { Alex: { Farm: 1, Farm: 2 } }", "duplicate"),
        ("data.yml", "Players: [Alex]", "Players must be `key: value` lines"),
        ("locations.yml", "Locations: { 1: { Crate: Farm } }", "a location needs"),
    ] {
        let errors = read(&[("crates/Farm.yml", CRATE), (path, contents)], "").unwrap_err();
        assert!(errors.contains(expected), "{errors}");
    }
    assert!(
        read(&[("config.yml", "Settings: {}")], "config.yml").unwrap_err().contains("there is no crate here")
    );
    assert!(read(&[("a.yml", CRATE)], "b.yml").unwrap_err().contains("cannot read this file"));
}
