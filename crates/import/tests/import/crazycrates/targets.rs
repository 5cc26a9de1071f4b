use super::*;

fn pay(target: Option<&str>, commands: &str) -> (Converted, Value) {
    let old = format!(
        "Crate: {{ Name: '&aBig Farm', Prizes: {{ 1: {{ Weight: 1, DisplayItem: stone, Commands: [{commands}] }} }} }}"
    );
    let server = Server { target: target.map(str::to_owned), ..server() };
    let converted = read_on(&server, &[("Farm.yml", old)], "Farm.yml").unwrap().crates.remove(0);
    let file = yaml(&converted.text);
    (converted, file)
}

#[test]
fn another_plugins_command_goes_to_the_target_or_closes_the_crate() {
    let command = "'petshop grant %Player% fox'";
    let (converted, file) = pay(Some("survival"), command);
    assert_eq!((converted.enabled, converted.notes.len()), (true, 0));
    assert_eq!(file["crate"]["target"], "survival");
    assert_eq!(file["rewards"]["1"]["commands"], yaml("['petshop grant %player% fox']"));

    let (converted, _) = pay(None, command);
    assert!(!converted.enabled);
    assert_notes(&converted.to_do, &["give --target NAME"]);
}

#[test]
fn items_and_money_that_become_the_hubs_are_listed() {
    for command in ["'eco give %player% 5'", "'give %player% stone 2'"] {
        assert_notes(&pay(None, command).0.notes, &["items and money are now the hub's"]);
        assert_eq!(pay(Some("survival"), command).0.notes, [""; 0]);
    }
}

#[test]
fn commands_about_the_plugins_own_keys_stay_on_the_hub() {
    let commands =
        "'cc give v %crate% 2 %player% -s', 'crates giveall virtual Farm 1', 'cc take v Mine 1 %player%'";
    let (converted, file) = pay(Some("survival"), commands);
    assert!(converted.enabled);
    assert_eq!(file["rewards"]["1"]["keys"], yaml("{ farm: 2 }"));
    assert_eq!(
        file["rewards"]["1"]["commands"],
        yaml("['@hub keys giveall farm 1', '@hub keys take %player% mine 1']")
    );
}

#[test]
fn the_plugins_placeholders_and_commands_are_carried_or_close_the_crate() {
    let (_, file) = pay(Some("survival"), "'log %crate% %crate_fancy% %reward%'");
    assert_eq!(file["rewards"]["1"]["commands"][0], "log Farm Big Farm Stone");
    for command in
        ["'log %pulls%'", "'pay %vault_eco_balance%'", "'crates forceopen Farm %player%'", "'@hub stop'"]
    {
        assert!(!pay(Some("survival"), command).0.enabled, "{command}");
    }
}
