//! The tools in the hotbar, and hiding other players.

use keyfall::ShippedPlugins;
use keyfall_testkit::{TestPlayer, TestServer};

use crate::{EMOTE_BLOCK, ONLY_WAVE, assert_says, carried, reply, server_with};

const LOBBY: &str = "config/lobby.yml";
const TOOLS: &str = "
hotbar:
  tools:
    servers: { slot: 0, material: COMPASS, name: '%online% here', actions: [keyfall:servers] }
    players: { slot: 8, material: LIME_DYE, actions: [keyfall:toggle_players], while-hidden: GRAY_DYE }
";
const UNTOUCHED: [&str; 2] = ["36: 1 compass", "44: 1 lime_dye"];
const GROUND: [i32; 3] = [1, 64, 0];

fn with_tools() -> (TestServer, TestPlayer) {
    let mut server = server_with(&[(LOBBY, TOOLS), ONLY_WAVE]);
    let alex = server.join("Alex");
    server.ticks(2);
    (server, alex)
}

fn use_slot(server: &mut TestServer, player: TestPlayer, slot: u8) {
    server.select(player, slot);
    server.ticks(5);
    server.use_item(player);
}

fn real_items(server: &mut TestServer, player: TestPlayer) -> u32 {
    let entity = server.entity(player);
    keyfall_host::inventory::of(server.world(), entity).unwrap().totals().values().sum()
}

#[test]
fn a_tool_works_in_the_air_and_on_a_plain_block_but_not_on_a_crate() {
    let (mut server, alex) = with_tools();
    server.use_item(alex);
    assert_eq!(server.window(alex).title, "Choose a server");
    server.close_window(alex);
    server.right_click(alex, GROUND);
    assert_eq!(server.window(alex).title, "Choose a server");
    server.close_window(alex);

    server.right_click(alex, EMOTE_BLOCK);
    assert_ne!(server.window(alex).title, "Choose a server");
    server.close_window(alex);
    server.ticks(5);
    server.right_click(alex, EMOTE_BLOCK);
    server.close_window(alex);
    server.use_item(alex);
    assert!(server.view(alex).window.is_none(), "the rest of the same click used the tool");
}

#[test]
fn a_click_on_something_that_only_the_client_has_does_not_use_the_tool() {
    let (mut server, alex) = with_tools();
    server.use_entity(alex, 1_000_000);
    server.use_item(alex);
    assert!(server.view(alex).window.is_none());
}

#[test]
fn a_tool_cannot_be_dropped_moved_or_made_real() {
    let (mut server, alex) = with_tools();
    server.drop_one(alex);
    server.swap_hands(alex);
    server.click(alex, 36);
    server.click(alex, 9);
    server.click_with(alex, 36, 1, 0);
    server.console("gamemode creative Alex");
    let tool = server.view(alex).inventory[&36].clone();
    server.conjure(alex, 36, None);
    for slot in [9, 36, 45, -1] {
        server.conjure(alex, slot, Some(&tool));
    }
    assert_eq!(carried(&server, alex), UNTOUCHED);
    assert_eq!(real_items(&mut server, alex), 0);
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn a_tool_steps_aside_for_a_real_item_and_comes_back() {
    let (mut server, alex) = with_tools();
    server.console("give Alex diamond 3");
    server.ticks(4);
    assert_eq!(carried(&server, alex), ["36: 1 compass", "37: 3 diamond", "44: 1 lime_dye"]);

    server.click(alex, 37);
    server.click(alex, 36);
    assert_eq!(carried(&server, alex), ["36: 3 diamond", "37: 1 compass", "44: 1 lime_dye"]);
    server.use_item(alex);
    assert!(server.view(alex).window.is_none());
    use_slot(&mut server, alex, 1);
    assert_eq!(server.window(alex).title, "Choose a server");

    server.close_window(alex);
    server.console("clear Alex");
    server.ticks(4);
    assert_eq!(carried(&server, alex), UNTOUCHED);
}

#[test]
fn deliveries_take_the_slots_of_tools_last() {
    let (mut server, alex) = with_tools();
    server.console("give Alex iron_sword 34");
    server.ticks(4);
    assert!(UNTOUCHED.iter().all(|tool| carried(&server, alex).contains(&(*tool).to_owned())));
    server.console("give Alex iron_sword 2");
    server.ticks(4);
    assert_eq!(crate::count(&server, alex, "iron_sword"), 36);
    assert_eq!(server.account("Alex").pending(), 0);
}

#[test]
fn tools_follow_their_placeholders_and_a_reload() {
    let (mut server, alex) = with_tools();
    assert_eq!(server.view(alex).inventory[&36].name, "1 here");
    server.join("Sam");
    server.ticks(21);
    assert_eq!(server.view(alex).inventory[&36].name, "2 here");

    server.write(
        LOBBY,
        "hotbar: { tools: { a: { slot: 0 }, b: { slot: 0 }, c: { slot: 9 }, d: { name: D } } }",
    );
    let refusal = server.console("reload");
    for part in ["another tool has slot 0", "from 0 to 8", "\"d\" has no slot"] {
        assert_says(&refusal, part);
    }
    server.write(LOBBY, "");
    server.console("reload");
    assert_eq!(carried(&server, alex), [""; 0]);
}

#[test]
fn a_player_hides_the_others_and_their_emotes_from_themselves_alone() {
    let (mut server, alex) = with_tools();
    let sam = server.join("Sam");
    server.console("op Sam");
    server.chat(alex);
    use_slot(&mut server, alex, 8);
    assert!(!server.sees(alex, sam) && server.sees(sam, alex));
    server.ticks(2);
    assert_eq!(server.view(alex).inventory[&44].material, "gray_dye");

    let before = server.view(alex).entities.shown.len();
    let bo = server.join("Bo");
    let seen_by_bo = server.view(bo).entities.shown.len();
    assert!(!server.sees(alex, bo));
    reply(&mut server, sam, "emote play wave");
    assert_ne!(server.view(bo).entities.shown.len(), seen_by_bo);
    assert_eq!(server.view(alex).entities.shown.len(), before);

    use_slot(&mut server, alex, 8);
    assert_says(server.chat(alex).join("\n"), "Wait ");
    server.ticks(60);
    server.use_item(alex);
    assert!(server.sees(alex, bo));

    server.ticks(60);
    server.use_item(alex);
    assert!(!server.sees(alex, bo));
    server.write(LOBBY, "");
    server.console("reload");
    assert!(server.sees(alex, bo));
}

#[test]
fn the_shipped_tools_speak_spanish_and_lead_to_each_cosmetic() {
    let mut server = TestServer::furnished(ShippedPlugins, &[]);
    let ana = server.join_speaking("Ana", "es_mx");
    server.ticks(2);
    assert_says(&server.view(ana).inventory[&36].name, "Servidores");
    for slot in [11, 13, 15] {
        use_slot(&mut server, ana, 7);
        assert_eq!(server.window(ana).title, "Cosméticos");
        server.click(ana, slot);
        assert_ne!(server.window(ana).title, "Cosméticos");
        server.close_window(ana);
    }
}

#[test]
fn no_tool_or_button_leads_to_a_plugin_that_is_not_there() {
    let mut bare = TestServer::furnished((), &[]);
    let is_ours =
        |said: &&String| ["cosmetics", "crates:list", "emote:open"].iter().any(|it| said.contains(it));
    assert_eq!(bare.warnings().iter().find(is_ours), None);
    let alex = bare.join("Alex");
    bare.ticks(2);
    assert_eq!(carried(&bare, alex), UNTOUCHED);

    let off = ("config/server.yml", "plugins: { charms: false, rewards: false }");
    let mut server = TestServer::furnished(ShippedPlugins, &[off]);
    let ana = server.join_speaking("Ana", "es_es");
    use_slot(&mut server, ana, 7);
    let shown = server.window(ana).slots[..27].iter().flatten().map(|item| item.material);
    assert_eq!(
        shown.filter(|it| !it.ends_with("pane")).collect::<Vec<_>>(),
        ["armor_stand", "diamond_chestplate"]
    );
}

#[test]
fn putting_armor_on_does_not_use_the_tool_that_comes_back_to_its_slot() {
    let (mut server, alex) = with_tools();
    server.console("give Alex iron_helmet 1");
    server.ticks(2);
    server.click(alex, 37);
    server.click(alex, 36);
    server.ticks(20);
    assert_eq!(carried(&server, alex)[0], "36: 1 iron_helmet");
    use_slot(&mut server, alex, 0);
    assert!(server.view(alex).window.is_none());
    server.ticks(20);
    assert_eq!(carried(&server, alex), ["5: 1 iron_helmet", UNTOUCHED[0], UNTOUCHED[1]]);
}
