//! Holograms and NPCs.

use keyfall::ShippedPlugins;
use keyfall_host::Hold;
use keyfall_testkit::{Kind, Shown, TestPlayer, TestServer};

const PATH: &str = "config/lobby.yml";
const LOBBY: &str = "# Mine
holograms:
  placed:
    hello: # by the spawn
      at: 0.5, 67, 3.5
      text: ['Hello %player%', '%online% here']
    far: { at: [200, 65, 0], text: Far }
npcs:
  placed:
    guide:
      at: 0.5, 65, -2.5
      text: Guide
      actions: ['right: keyfall:servers']
      commands: ['left: console: keys give %player% vote 1']
";

fn start(lobby: &str) -> (TestServer, TestPlayer) {
    let mut server =
        TestServer::with_files(ShippedPlugins, &[(PATH, lobby), ("messages/es/menus.yml", "Guide: Guía")]);
    let alex = server.join("Alex");
    server.console("op Alex");
    server.ticks(21);
    (server, alex)
}

fn reads(server: &TestServer, player: TestPlayer, text: &str) -> bool {
    server.view(player).entities.shown.values().any(|shown| shown.text == text)
}

fn npcs(server: &TestServer, player: TestPlayer) -> Vec<(i32, Shown)> {
    let shown = server.view(player).entities.shown.clone();
    shown.into_iter().filter(|(_, shown)| shown.kind == Kind::Mannequin).collect()
}

fn file(server: &TestServer) -> String {
    std::fs::read_to_string(server.folder().join(PATH)).unwrap()
}

fn run(server: &mut TestServer, player: TestPlayer, command: &str) -> String {
    server.ticks(20);
    server.chat(player);
    server.command(player, command);
    server.tick();
    server.chat(player).join("\n")
}

#[test]
fn each_player_reads_the_near_holograms_with_their_own_values_and_language() {
    let (mut server, alex) = start(LOBBY);
    assert!(reads(&server, alex, "Hello Alex\n1 here") && reads(&server, alex, "Guide"));
    assert!(!reads(&server, alex, "Far"));
    let sam = server.join_speaking("Sam", "es_es");
    server.ticks(21);
    assert!(reads(&server, alex, "Hello Alex\n2 here"));
    assert!(reads(&server, sam, "Hello Sam\n2 here") && reads(&server, sam, "Guía"));

    let before = server.view(alex).entities.shown.clone();
    server.console("reload");
    server.ticks(45);
    assert_eq!(server.view(alex).entities.shown, before, "nothing was spawned or described again");
}

#[test]
fn an_npc_looks_at_each_player_who_is_near() {
    let (mut server, alex) = start(LOBBY);
    let sam = server.join("Sam");
    server.console("tp Alex -2.5 65 -2.5");
    server.console("tp Sam 12.5 65 -2.5");
    server.ticks(5);
    assert!((npcs(&server, alex)[0].1.yaw - 90.0).abs() < 2.0);
    assert_eq!(npcs(&server, sam)[0].1.yaw, 0.0);
}

#[test]
fn one_click_runs_the_lines_of_its_button_once() {
    let (mut server, alex) = start(LOBBY);
    let (guide, keys) = (npcs(&server, alex)[0].0, server.account("Alex").keys("vote"));
    server.hit_entity(alex, guide);
    server.hit_entity(alex, guide);
    server.ticks(6);
    assert_eq!(server.account("Alex").keys("vote"), keys + 1);
    assert!(server.view(alex).window.is_none());
    server.use_entity(alex, guide);
    assert!(server.view(alex).window.is_some());
}

#[test]
fn commands_save_to_the_file_and_keep_what_the_owner_wrote_meanwhile() {
    let (mut server, alex) = start(LOBBY);
    let owners = LOBBY.replace("text: Guide", "text: Guide # new").replace("%online% here", "Edited");
    server.write(PATH, &owners);
    for command in ["create shop &6Shop: #1", "addline shop gone", "addline shop b", "removeline shop 2"] {
        run(&mut server, alex, &format!("hologram {command}"));
    }
    assert!(reads(&server, alex, "Shop: #1\nb") && reads(&server, alex, "Hello Alex\nEdited"));
    server.console("tp Alex 2.5 65 1.5");
    run(&mut server, alex, "hologram move SHOP");
    assert!(run(&mut server, alex, "hologram list").contains("shop: 2.5, 66.5, 1.5"));
    run(&mut server, alex, "hologram remove shop");
    assert!(!reads(&server, alex, "Shop: #1\nb"));
    assert_eq!(file(&server), owners);
}

#[test]
fn an_npc_that_is_made_in_the_game_outlives_a_restart() {
    let (mut server, alex) = start("");
    for command in ["create bo", "skin bo efe-slim", "hold bo bow", "action bo keyfall:servers"] {
        assert!(!run(&mut server, alex, &format!("npc {command}")).contains("Error"), "{command}");
    }
    assert!(file(&server).contains("      skin: \"efe-slim\"\n      holds: \"bow\"\n"), "{}", file(&server));
    let mut server = server.restart(ShippedPlugins);
    let sam = server.join("Sam");
    server.tick();
    server.use_entity(sam, npcs(&server, sam)[0].0);
    assert!(server.view(sam).window.is_some());
}

#[test]
fn a_bad_command_names_its_cause_and_changes_nothing() {
    let (mut server, alex) = start(LOBBY);
    for (command, cause) in [
        ("hologram create Hello", "There is a Hello already"),
        ("hologram create a.b", "an id is 1 to 32"),
        ("hologram move guide", "There is no guide"),
        ("hologram setline hello 3 x", "no line 3"),
        ("hologram scale hello 11", "from 0.1 to 10"),
        ("npc action guide conect a", "no action \"conect\""),
        ("npc hold guide bwo", "bwo"),
        ("npc skin guide Nobody", "Nobody"),
    ] {
        let reply = run(&mut server, alex, command);
        assert!(reply.contains("Error") && reply.contains(cause), "{command}: {reply}");
    }
    assert_eq!(file(&server), LOBBY);
    server.write(PATH, "npcs: 'open");
    assert!(run(&mut server, alex, "npc remove guide").contains("left as it is"));
    let sam = server.join("Sam");
    server.write(PATH, LOBBY);
    run(&mut server, sam, "npc remove guide");
    assert_eq!(file(&server), LOBBY);
}

#[test]
fn a_reload_refuses_what_is_over_a_limit_and_turns_fixtures_off() {
    let (mut server, alex) = start(LOBBY);
    let many: String = (0..201).map(|n| format!("    h{n}: {{at: '0 65 0', text: x}}\n")).collect();
    for (lobby, cause) in [
        (format!("holograms:\n  placed:\n{many}"), "200 holograms at most"),
        (LOBBY.replace("Far", &"x".repeat(257)), "256 characters"),
        (LOBBY.replace("0.5, 67, 3.5", "0.5, nan, 3"), "x, y, z"),
        (LOBBY.replace("text: Guide", "skin: {value: abcd}"), "its signature"),
    ] {
        server.write(PATH, &lobby);
        assert!(server.console("reload").contains(cause), "{cause}");
    }
    let most = many.split_once('\n').unwrap().1;
    server.write(PATH, &format!("holograms:\n  placed:\n{most}npcs: {{enabled: false}}"));
    server.console("reload");
    server.tick();
    assert_eq!(server.view(alex).entities.shown.values().filter(|shown| shown.text == "x").count(), 48);
    assert!(npcs(&server, alex).is_empty());
}

#[test]
fn the_shipped_fixtures_of_a_plugin_that_is_off_are_left_out() {
    for (settings, count) in [("", 4), ("plugins: {rewards: false, loot: false}", 3)] {
        let mut server = TestServer::furnished(ShippedPlugins, &[("config/server.yml", settings)]);
        assert!(server.warnings().iter().all(|it| !it.contains("lobby.yml")), "{:?}", server.warnings());
        let alex = server.join("Alex");
        server.tick();
        assert_eq!(npcs(&server, alex).len(), count);
        assert_eq!(reads(&server, alex, "The Mine\nDig for coins"), settings.is_empty());
    }
}

#[test]
fn neither_a_hologram_nor_a_tool_gives_away_a_prize_that_is_still_falling() {
    let (mut server, alex) = start(
        "holograms: { placed: { purse: { at: '0.5, 67, 3.5', text: '%balance%' } } }\n\
         hotbar: { tools: { purse: { slot: 0, material: GOLD_NUGGET, name: '%balance%' } } }",
    );
    let (entity, tool) = (server.entity(alex), server.view(alex).inventory[&36].clone());
    let hold = Hold::new(server.world(), entity);
    server.console("eco give Alex 1500");
    server.ticks(41);
    assert!(reads(&server, alex, "0 coins"));
    assert_eq!(server.view(alex).inventory[&36], tool);
    hold.end(server.world());
    server.ticks(41);
    assert!(reads(&server, alex, "1,500 coins"));
    assert_ne!(server.view(alex).inventory[&36], tool);
}

#[test]
fn the_shipped_boards_and_holograms_have_a_value_for_every_placeholder() {
    let mut server = TestServer::furnished(ShippedPlugins, &[crate::ONLY_WAVE]);
    let alex = server.join("Alex");
    for line in [
        "emotesadmin keys set Alex 5",
        "armortrimsadmin keys set Alex 2",
        "eco give Alex 1500",
        "rank add Alex vip",
    ] {
        server.console(line);
    }
    server.ticks(45);
    let boards = server.boards(alex);
    let lines = ["▍ Keys: 7", "▍ Balance: 1,500 coins", "▍ Streak: 0 days", "", "▍ Online: 1"];
    assert_eq!(boards.sidebar(), [["KEYFALL", "", "Alex", "▍ Rank: VIP", ""], lines].concat());
    assert_eq!(boards.tab_list[0], "\nKEYFALL\nOnline: 1/1000\n");
    assert_eq!(boards.boss_bars(), ["Welcome, Alex!"]);
    assert_eq!(boards.listed(), ["[VIP] Alex"]);
    for text in [
        "Welcome, Alex!\nClick a crate to open it",
        "Daily reward\nReady!",
        "Most crates opened\n1. - \n2. - \n3. - ",
    ] {
        assert!(reads(&server, alex, text), "{text}");
    }
}
