//! Trim items and removers.

use super::trims::{SETTINGS, look, pair, seen};
use super::*;

const TEMPLATE: &str = "netherite_upgrade_smithing_template";
const SHERD: &str = "blade_pottery_sherd";
const WORN_BOOTS: i16 = 8;
const TRIM_ITEMS: i16 = 36;
const REMOVERS: i16 = 37;

/// Alex wears iron boots, and carries two trim items and two removers.
fn equipped(settings: &str, trim: &str) -> (TestServer, TestPlayer, TestPlayer) {
    let (mut server, alex, sam) = pair(&[(SETTINGS, settings)]);
    server.console("give Alex iron_boots");
    server.click_with(alex, 36, 1, 0);
    server.console(&format!("armortrimsadmin give Alex {trim} 2"));
    server.console("armortrimsadmin remover Alex 2");
    (server, alex, sam)
}

/// Picks a stack up, clicks it onto a slot, and puts the rest back. Returns what the player was told.
fn use_on(server: &mut TestServer, player: TestPlayer, tool: i16, slot: i16) -> String {
    server.chat(player);
    [tool, slot, tool].into_iter().for_each(|slot| server.click_with(player, slot, 0, 0));
    server.chat(player).concat()
}

fn tools(server: &TestServer, player: TestPlayer) -> [u32; 2] {
    [TEMPLATE, SHERD].map(|material| count(server, player, material))
}

#[test]
fn a_trim_item_goes_onto_armor_and_a_remover_brings_it_back() {
    let (mut server, alex, sam) = equipped("", "tide/gold");
    assert_eq!(server.view(alex).inventory[&36].name, "Gold Tide Trim");
    assert_says(use_on(&mut server, alex, REMOVERS, WORN_BOOTS), "no trim to take off");
    assert_says(use_on(&mut server, alex, TRIM_ITEMS, 5), "only works on a real helmet");
    assert_says(use_on(&mut server, alex, TRIM_ITEMS, WORN_BOOTS), "You put the Gold Tide trim on");
    assert_says(use_on(&mut server, alex, TRIM_ITEMS, WORN_BOOTS), "That armor has a trim.");
    assert_eq!(seen(&mut server, sam, alex)[3], "iron_boots tide/gold");

    let mut server = server.restart(ShippedPlugins);
    let alex = server.join("Alex");
    assert_eq!(tools(&server, alex), [1, 2]);
    assert_eq!(server.view(alex).inventory[&8].lore, ["Trim: Gold Tide"]);
    assert_says(use_on(&mut server, alex, REMOVERS, WORN_BOOTS), "You took the Gold Tide trim off.");
    assert_eq!(
        carried(&server, alex),
        ["8: 1 iron_boots".to_owned(), format!("36: 2 {TEMPLATE}"), format!("37: 1 {SHERD}")]
    );
    assert!(server.view(alex).inventory[&8].nbt.keys().eq(["keyfall-real"]));
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn the_armors_own_trim_wins_and_the_choice_fills_the_rest() {
    let (mut server, alex, sam) = equipped("", "tide/gold");
    server.console("armortrimsadmin set Alex rib/iron");
    use_on(&mut server, alex, TRIM_ITEMS, WORN_BOOTS);
    assert_eq!(seen(&mut server, sam, alex)[2..], ["diamond_leggings rib/iron", "iron_boots tide/gold"]);
}

#[test]
fn a_trim_that_its_wearer_does_not_own_is_kept_and_hidden_unless_the_owner_allows_it() {
    for (hide, shown) in [(true, "iron_boots"), (false, "iron_boots rib/iron")] {
        let (mut server, alex, sam) =
            equipped(&format!("behaviour: {{ hide-without-permission: {hide} }}"), "rib/iron");
        assert_eq!(use_on(&mut server, alex, TRIM_ITEMS, WORN_BOOTS).contains("once you own"), hide);
        assert_eq!(seen(&mut server, sam, alex)[3], shown);
        server.click_with(alex, WORN_BOOTS, 2, 8);
        assert_eq!(look(server.view(alex).inventory.get(&44)), "iron_boots rib/iron");
    }
}

#[test]
fn a_remover_needs_room_for_the_trim_item() {
    let (mut server, alex, sam) = equipped("", "tide/gold");
    use_on(&mut server, alex, TRIM_ITEMS, WORN_BOOTS);
    server.click_with(alex, TRIM_ITEMS, 4, 1);
    server.console("tp Alex 0 65 -6");
    server.console("give Alex stone 2240");
    server.click_with(alex, REMOVERS, 0, 1);
    server.click_with(alex, WORN_BOOTS, 0, 0);
    assert_says(server.chat(alex).concat(), "Make room");
    server.close_window(alex);
    assert_eq!(
        (tools(&server, alex), seen(&mut server, sam, alex)[3].as_str()),
        ([0, 2], "iron_boots tide/gold")
    );
}

#[test]
fn trim_items_that_are_not_used_up_do_not_multiply() {
    let (mut server, alex, sam) =
        equipped("behaviour: { consume-trim-item: no, consume-remover: no }", "tide/gold");
    assert_says(use_on(&mut server, alex, TRIM_ITEMS, WORN_BOOTS), "You put");
    use_on(&mut server, alex, REMOVERS, WORN_BOOTS);
    assert_eq!((tools(&server, alex), seen(&mut server, sam, alex)[3].as_str()), ([2, 2], "iron_boots"));
}

#[test]
fn in_menu_mode_a_trim_item_does_nothing_and_is_kept() {
    let (mut server, alex, _) = equipped("mode: menu", "tide/gold");
    assert_says(use_on(&mut server, alex, TRIM_ITEMS, WORN_BOOTS), "this item does nothing");
    assert_eq!((tools(&server, alex), server.warnings().len()), ([2, 2], 0));
}

#[test]
fn a_plain_template_is_no_trim_item() {
    let (mut server, alex, _) = pair(&[]);
    server.console("give Alex iron_boots");
    server.console(&format!("give Alex {TEMPLATE}"));
    use_on(&mut server, alex, 37, 36);
    assert_eq!(carried(&server, alex), [format!("36: 1 {TEMPLATE}"), "37: 1 iron_boots".to_owned()]);
}
