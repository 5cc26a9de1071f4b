//! Choosing trims, and who sees them.

use keyfall_host::inventory::looks;
use keyfall_host::items;
use keyfall_testkit::Item;
use valence::entity::EntityId;

use super::*;

pub(crate) const SETTINGS: &str = "config/armortrims/config.yml";
pub(crate) const CATALOGUE: &str = "config/armortrims/trims.yml";
/// Slots of the shipped menu.
pub(crate) const SENTRY: i16 = 10;
const TIDE: i16 = 22;
const QUARTZ: i16 = 10;
const GOLD: i16 = 15;
const BOOTS: i16 = 6;
const STRIP: i16 = 45;
const CRATE: i16 = 53;

const BARE: [&str; 4] = [""; 4];
const TIDE_GOLD: [&str; 4] = [
    "diamond_helmet tide/gold",
    "diamond_chestplate tide/gold",
    "diamond_leggings tide/gold",
    "diamond_boots tide/gold",
];

pub(crate) fn name_at(server: &TestServer, player: TestPlayer, slot: i16) -> String {
    server.window(player).slots[slot as usize].clone().unwrap().name
}

/// Like `iron_boots tide/gold`.
pub(crate) fn look(item: Option<&Item>) -> String {
    let Some(item) = item else { return String::new() };
    item.trim().map_or(item.material.to_owned(), |trim| format!("{} {trim}", item.material))
}

/// The four pieces that `viewer` sees on `wearer`, who may be the same player.
pub(crate) fn seen(server: &mut TestServer, viewer: TestPlayer, wearer: TestPlayer) -> [String; 4] {
    if viewer == wearer {
        return [5, 6, 7, 8].map(|slot| look(server.view(viewer).inventory.get(&slot)));
    }
    let entity = server.entity(wearer);
    let id = server.world().get::<EntityId>(entity).unwrap().get();
    server.view(viewer).armor.get(&id).cloned().unwrap_or_default().map(|item| look(item.as_ref()))
}

/// Alex owns `tide/gold`, and Sam looks on.
pub(crate) fn pair(files: &[(&str, &str)]) -> (TestServer, TestPlayer, TestPlayer) {
    let mut server = server_with(files);
    let [alex, sam] = ["Alex", "Sam"].map(|name| server.join(name));
    server.console("armortrimsadmin unlocks grant Alex pattern:tide");
    server.console("armortrimsadmin unlocks grant Alex material:gold");
    server.chat(alex);
    (server, alex, sam)
}

fn wear_tide_gold(server: &mut TestServer, player: TestPlayer) {
    server.command(player, "armortrim");
    server.click(player, TIDE);
    server.click(player, GOLD);
}

#[test]
fn a_chosen_trim_is_seen_by_its_wearer_by_others_and_after_a_restart() {
    let (mut server, alex, sam) = pair(&[]);
    wear_tide_gold(&mut server, alex);
    let late = server.join("Late");
    for viewer in [alex, sam, late] {
        assert_eq!(seen(&mut server, viewer, alex), TIDE_GOLD);
    }

    let mut server = server.restart(ShippedPlugins);
    let [sam, alex] = ["Sam", "Alex"].map(|name| server.join(name));
    assert_eq!([alex, sam].map(|viewer| seen(&mut server, viewer, alex)), [TIDE_GOLD; 2]);
}

#[test]
fn one_piece_takes_its_own_trim_and_a_second_pick_takes_it_off() {
    let (mut server, alex, sam) = pair(&[]);
    server.command(alex, "trims");
    [BOOTS, TIDE, GOLD].into_iter().for_each(|slot| server.click(alex, slot));
    assert_says(&server.window(alex).title, "Boots");
    assert_eq!(seen(&mut server, sam, alex), ["", "", "", TIDE_GOLD[3]]);
    assert_eq!(server.window(alex).slots[2].clone().unwrap().lore[0], "Gold Tide (1/4)");

    server.click(alex, GOLD);
    assert_eq!([alex, sam].map(|viewer| seen(&mut server, viewer, alex)), [BARE; 2]);
}

#[test]
fn the_menu_strips_everything_and_leads_to_the_crate() {
    let (mut server, alex, sam) = pair(&[]);
    wear_tide_gold(&mut server, alex);
    server.click(alex, STRIP);
    assert_eq!(seen(&mut server, sam, alex), BARE);
    assert_eq!(name_at(&server, alex, CRATE), "TRIM CRATE");
    server.click(alex, CRATE);
    assert_eq!(server.window(alex).title, "Trim Crate");
}

#[test]
fn half_a_trim_cannot_be_worn_whatever_the_menu_offers() {
    let menu = "items: { wear: { slot: 0, actions: ['armortrim:wear tide/quartz'] } }";
    let (mut server, alex, sam) = pair(&[("menus/armortrims/trims.yml", menu)]);
    server.command(alex, "armortrim");
    server.click(alex, 0);
    assert_says(server.chat(alex).concat(), "You need both the pattern and the material of Quartz Tide.");
    assert_eq!(seen(&mut server, sam, alex), BARE);
}

#[test]
fn a_menu_without_a_purchasable_template_draws_the_locked_one() {
    let menu = "sections:\n  grid:\n    slots: 10-16\n    item_template: { name: open }\n    \
        pattern_locked_template: { name: 'locked %entry_id%' }";
    let (mut server, alex, _) = pair(&[("menus/armortrims/trims.yml", menu)]);
    server.command(alex, "armortrim");
    assert_eq!(name_at(&server, alex, SENTRY), "locked sentry");
}

#[test]
fn a_trim_hides_while_a_half_is_gone_and_returns_with_it() {
    let (mut server, alex, sam) = pair(&[]);
    server.console("op Alex");
    server.command(alex, "armortrim");
    server.click(alex, TIDE);
    server.click(alex, QUARTZ);
    server.close_window(alex);
    assert_eq!(seen(&mut server, sam, alex)[0], "diamond_helmet tide/quartz");

    server.console("deop Alex");
    assert_eq!([alex, sam].map(|viewer| seen(&mut server, viewer, alex)), [BARE; 2]);
    server.console("armortrimsadmin unlocks grant Alex material:quartz");
    assert_eq!(seen(&mut server, alex, alex)[0], "diamond_helmet tide/quartz");
}

#[test]
fn an_admin_dresses_anyone_online_or_not_and_newer_trims_get_stand_ins() {
    let (mut server, alex, sam) = pair(&[]);
    server.quit(sam);
    assert_says(server.console("armortrimsadmin set sam FLOW/resin helmet"), "now wears Resin Flow (Helmet)");
    let sam = server.join("Sam");
    assert_eq!(seen(&mut server, alex, sam), ["diamond_helmet tide/copper", "", "", ""]);

    assert_says(server.console("armortrimsadmin set Sam tied/gold"), "Did you mean \"tide/gold\"?");
    assert_says(server.console("armortrimsadmin set Sam tide/gold hat"), "Error: \"hat\" is not helmet");
    assert_says(server.console("armortrimsadmin set Nobody tide/gold"), "Error: Nobody has never joined");
    assert_says(server.console("armortrimsadmin clear Sam boots"), "had no trim there");
    server.console("armortrimsadmin clear Sam");
    assert_eq!(seen(&mut server, alex, sam), BARE);
}

#[test]
fn real_armor_takes_the_trim_and_without_a_display_set_nothing_else_does() {
    let (mut server, alex, sam) = pair(&[(SETTINGS, "behaviour: { display-armor: none }")]);
    server.console("armortrimsadmin set Alex tide/gold");
    server.console("give Alex iron_boots");
    server.console("give Alex elytra");
    [36, 37].into_iter().for_each(|slot| server.click_with(alex, slot, 1, 0));
    assert_eq!(seen(&mut server, sam, alex), ["", "elytra", "", "iron_boots tide/gold"]);

    server.click_with(alex, 8, 2, 0);
    assert!(server.view(alex).inventory[&36].nbt.keys().eq(["keyfall-real"]));
}

#[test]
fn no_click_turns_the_display_set_into_items() {
    let (mut server, alex, _) = pair(&[]);
    server.console("armortrimsadmin set Alex tide/gold");
    for (mode, button) in [(0, 0), (0, 1), (1, 0), (2, 0), (2, 40), (3, 2), (4, 1), (6, 0)] {
        server.click_with(alex, 5, mode, button);
    }
    server.console("gamemode creative Alex");
    server.click_with(alex, 5, 3, 2);
    let helmet = server.view(alex).inventory[&5].clone();
    [36, -1, 5].into_iter().for_each(|slot| server.conjure(alex, slot, Some(&helmet)));

    assert_eq!((carried(&server, alex).len(), &server.view(alex).cursor), (4, &None));
    assert_says(server.console("clear Alex"), "Removed 0 items");
    assert_says(server.console("deliveries list"), "No deliveries");
}

#[test]
fn a_creative_player_moves_their_real_armor_and_not_its_look() {
    let (mut server, alex, _) = pair(&[]);
    server.console("armortrimsadmin set Alex tide/gold");
    server.console("give Alex iron_boots{Damage:3}");
    let real = server.view(alex).inventory[&36].clone();
    server.click_with(alex, 36, 1, 0);
    server.console("gamemode creative Alex");
    let worn = server.view(alex).inventory[&8].clone();
    server.conjure(alex, 8, None);
    server.conjure(alex, 9, Some(&worn));

    let mut server = server.restart(ShippedPlugins);
    let alex = server.join("Alex");
    assert_eq!(server.view(alex).inventory[&9], real);
}

#[test]
fn a_preview_is_for_one_viewer_and_ends_without_a_trace() {
    let (mut server, alex, sam) = pair(&[]);
    let eve = server.join("Eve");
    server.console("armortrimsadmin set Alex tide/gold");
    for (viewer, others) in [(alex, [sam, eve]), (sam, [alex, eve])] {
        let [who, wearer] = [viewer, alex].map(|player| server.entity(player));
        looks::preview(server.world(), who, wearer, [Some(items::picture("iron_helmet")), None, None, None]);
        server.tick();
        assert_eq!(seen(&mut server, viewer, alex), ["iron_helmet", "", "", ""]);
        assert_eq!(others.map(|other| seen(&mut server, other, alex)), [TIDE_GOLD; 2]);

        looks::end_preview(server.world(), who);
        server.tick();
        assert_eq!(seen(&mut server, viewer, alex), TIDE_GOLD);
    }
}

#[test]
fn in_item_mode_the_menu_is_off_and_the_crate_still_opens() {
    let (mut server, alex, sam) = pair(&[(SETTINGS, "behaviour: { mode: item }\ncrate: { start-keys: 1 }")]);
    server.console("armortrimsadmin set Alex tide/gold");
    server.command(alex, "armortrim");
    assert_says(server.chat(alex).concat(), "not from a menu");
    assert_eq!(seen(&mut server, sam, alex), BARE);

    server.command(sam, "armortrim crate 1");
    assert_eq!(server.account("Sam").unlocked("armortrims").len(), 1);
}

#[test]
fn a_reload_redresses_everyone() {
    let (mut server, alex, sam) = pair(&[]);
    server.console("armortrimsadmin set Alex tide/gold");
    server.write(SETTINGS, "behaviour: { display-armor: gold }");
    server.console("reload");
    server.ticks(3);
    for viewer in [alex, sam] {
        assert_eq!(seen(&mut server, viewer, alex)[3], "golden_boots tide/gold");
    }
}
