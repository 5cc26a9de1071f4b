//! The `/emote` menu, and playing from the reels.

use super::*;

const FAVOURITES: i16 = 1;
const FIRST: i16 = 10;
const CRATE_BUTTON: i16 = 49;
const NEXT_PAGE: i16 = 53;
const PRIZE_CELL: i16 = 19;

fn names(server: &TestServer, player: TestPlayer, slots: std::ops::Range<usize>) -> Vec<String> {
    let items = server.window(player).slots[slots].iter().flatten();
    items.map(|item| item.name.clone()).filter(|name| !name.trim().is_empty()).collect()
}

fn grid(server: &TestServer, player: TestPlayer) -> Vec<String> {
    names(server, player, 9..45)
}

fn lore(server: &TestServer, player: TestPlayer, slot: i16) -> String {
    server.window(player).slots[slot as usize].as_ref().unwrap().lore.join("\n")
}

fn press(server: &mut TestServer, player: TestPlayer, slot: i16, [mode, button]: [u8; 2]) {
    server.ticks(5);
    server.click_with(player, slot, mode, button);
}

const RIGHT: [u8; 2] = [0, 1];
const SHIFT: [u8; 2] = [1, 0];

#[test]
fn tabs_and_emotes_follow_their_priority_with_owned_before_locked() {
    let (mut server, [_, sam]) = stage("shop: { enabled: false }");
    server.command(sam, "emote");
    assert_eq!(names(&server, sam, 0..9), ["Favourites", "All", "Moves", "Hello"]);
    assert_eq!(grid(&server, sam), ["Bow", "Wave", "Hug", "Spin"]);
    assert_says(lore(&server, sam, FIRST), "Locked");

    server.console("emotesadmin unlocks grant Sam spin");
    assert_eq!(grid(&server, sam), ["Spin", "Bow", "Wave", "Hug"]);
    assert_says(lore(&server, sam, FIRST), "Legendary · Solo");
    let spin = server.window(sam).slots[FIRST as usize].clone().unwrap();
    assert_says(format!("{:?}", spin.nbt).to_lowercase(), "#ffd700");
    assert_says(lore(&server, sam, 3), "1/1 yours");

    server.click(sam, 4);
    assert_eq!((&*server.window(sam).title, grid(&server, sam).len()), ("Emotes » Hello", 3));
    assert_eq!(names(&server, sam, 49..50), ["EMOTE CRATE"]);
    server.click(sam, CRATE_BUTTON);
    assert_eq!(server.window(sam).title, "Emote Crate");
}

#[test]
fn an_owner_may_hide_what_is_locked() {
    let (mut server, [_, sam]) = stage("behaviour: { hide-without-permission: true }");
    server.console("emotesadmin unlocks grant Sam wave");
    assert_says(server.console("emotesadmin menu open Sam"), "Opened");
    assert_eq!(names(&server, sam, 0..45), ["Favourites", "All", "Hello", "Wave"]);
}

#[test]
fn a_click_closes_the_menu_and_plays() {
    let (mut server, [alex, sam]) = stage("");
    server.command(alex, "emotes");
    server.click(alex, FIRST + 2);
    assert_says(server.chat(alex).concat(), "Hug takes two");
    server.command(alex, "emote");
    server.click(alex, FIRST + 3);
    assert_eq!((server.view(alex).window.is_some(), puppet(&server, sam).len()), (false, BODY));
}

#[test]
fn a_preview_is_private_and_leads_back_to_the_same_page() {
    let mut server = server_with(&[(CONFIG, "preview: { max-ticks: 20 }")]);
    let [alex, sam] = ["Alex", "Sam"].map(|name| server.join(name));
    server.command(alex, "emote");
    server.click(alex, NEXT_PAGE);
    let page = server.window(alex).clone();
    let ends: [fn(&mut TestServer, TestPlayer); 2] =
        [|server, alex| server.sneak(alex), |server, _| server.ticks(300)];
    for end in ends {
        press(&mut server, alex, FIRST, RIGHT);
        assert!(puppet(&server, alex).len() >= BODY && server.camera(alex).is_some());
        assert!(server.view(alex).window.is_none() && server.view(sam).entities.is_empty());
        assert!(server.sees(sam, alex));
        server.ticks(GRACE);
        end(&mut server, alex);
        assert_restored(&mut server, &[alex, sam]);
        assert_eq!(server.window(alex), &page);
    }
    press(&mut server, alex, FIRST, RIGHT);
    server.walk(alex, [1.0, 0.0, 0.0]);
    assert_eq!(server.view(alex).window, None, "who walks off is left alone");
}

#[test]
fn a_preview_costs_no_cooldown_and_gives_way_to_a_real_emote() {
    let (mut server, [alex, sam]) = stage("");
    assert_says(server.console("emotesadmin preview play hug Alex"), "preview of Hug");
    assert_eq!(puppet(&server, alex).len(), 2 * BODY);
    assert_says(answer(&mut server, alex, "emote play wave"), "Playing Wave");
    assert_eq!(puppet(&server, alex).len(), BODY);
    assert_says(answer(&mut server, alex, "emote preview spin"), "already playing");
    server.ticks(25);
    assert_restored(&mut server, &[alex, sam]);
}

#[test]
fn favourites_keep_their_order_through_a_restart() {
    let (mut server, [alex, _]) = stage("");
    assert_says(answer(&mut server, alex, "emote fav Spin"), "Spin is now a favourite");
    server.command(alex, "emote");
    for slot in [FIRST + 1, FIRST, FIRST + 2, FIRST] {
        press(&mut server, alex, slot, SHIFT);
    }
    assert_says(lore(&server, alex, FIRST + 1), "★ Favourite");

    let mut server = server.restart(ShippedPlugins);
    let alex = server.join("Alex");
    server.command(alex, "emote");
    server.click(alex, FAVOURITES);
    assert_eq!(grid(&server, alex), ["Spin", "Wave", "Hug"]);
    assert_says(answer(&mut server, alex, "emote favourites clear"), "Cleared 3 favourites");
    assert_eq!(grid(&server, alex), ["Nothing here yet"]);
}

#[test]
fn an_admin_clears_the_favourites_of_someone_offline() {
    let (mut server, [_, sam]) = stage("");
    server.command(sam, "emote favourite hug");
    server.quit(sam);
    assert_says(server.console("emotesadmin player favourites clear Sam"), "Cleared 1 favourite.");
    assert_says(server.console("emotesadmin player favourites clear Sam"), "no favourites");
    assert_says(server.console("emotesadmin player favourites clear Nobody"), "Error:");
}

#[test]
fn a_locked_emote_is_bought_from_the_menu_when_the_shop_is_on() {
    let (mut server, [_, sam]) = stage("shop: { enabled: true, tier-prices: { rare: 250 } }");
    server.console("eco give Sam 300");
    server.command(sam, "emote");
    assert_says(lore(&server, sam, FIRST), "buy it for 250 coins");
    assert!(!lore(&server, sam, FIRST + 1).contains("buy"));
    server.click(sam, FIRST);
    server.click(sam, 11);
    assert_eq!(server.account("Sam").unlocked("emotes"), ["bow"]);
    server.click(sam, FIRST);
    assert_says(server.chat(sam).concat(), "Playing Bow");
}

#[test]
fn the_winners_cell_plays_the_prize_once_it_has_landed() {
    let only = "emotes:\n  bow: { name: Bow, effects: ['[RAGDOLL] {victim};keys:1 bow'] }\n";
    let mut server = server_with(&[(EMOTES, only)]);
    let alex = server.join("Alex");
    server.open(alex, "emotes", 1);
    server.click(alex, PRIZE_CELL);
    assert!(puppet(&server, alex).is_empty());
    assert_says(answer(&mut server, alex, "emote play bow"), "You do not have Bow");

    server.ticks(200);
    server.click(alex, PRIZE_CELL);
    assert_eq!((server.view(alex).window.is_some(), puppet(&server, alex).len()), (false, BODY));
}
