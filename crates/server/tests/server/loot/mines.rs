use std::thread;
use std::time::Duration;

use keyfall::ShippedPlugins;
use keyfall_host::blocks;
use keyfall_host::stats::{self, Stat, Stats};
use keyfall_testkit::{TestPlayer, TestServer};
use valence::prelude::*;
use valence::protocol::VarInt;
use valence::protocol::packets::play::PlayerActionC2s;
use valence::protocol::packets::play::player_action_c2s::PlayerAction;

use super::{MINES, arrive, break_ledger, coins, heard, send};
use crate::{assert_says, count, server, server_with};

const FACE: [i32; 3] = [0, 66, -16];
const BESIDE: [i32; 3] = [1, 66, -16];
const MOUTH: &str = "0.5 65 -13.5";

fn mine(settings: &str, block: &str, loot: &str) -> String {
    format!(
        "mines:\n  pit: {{from: '3 68 -16', to: '-3 65 -18', tool: iron_pickaxe, {settings}, blocks: {{{block}: {{loot: [{loot}]}}}}}}\n"
    )
}

/// Alex stands at the mine, with the tool that it gave unless they were given another.
fn miner(file: &str, tool: Option<&str>) -> (TestServer, TestPlayer) {
    let mut server = server_with(&[(MINES, file)]);
    let alex = server.join("Alex");
    tool.into_iter().for_each(|tool| _ = server.console(&format!("give Alex {tool}")));
    server.ticks(3);
    arrive(&mut server, "Alex", MOUTH);
    (server, alex)
}

fn act(server: &mut TestServer, player: TestPlayer, action: PlayerAction, block: [i32; 3]) {
    let packet =
        PlayerActionC2s { action, position: block.into(), direction: Direction::South, sequence: VarInt(1) };
    send(server, player, &packet);
}

/// Returns whether the block is gone.
fn dig(server: &mut TestServer, player: TestPlayer, block: [i32; 3], ticks: u32) -> bool {
    act(server, player, PlayerAction::StartDestroyBlock, block);
    server.ticks(ticks);
    act(server, player, PlayerAction::StopDestroyBlock, block);
    server.ticks(5);
    kind(server, block) == "air"
}

fn kind(server: &mut TestServer, block: [i32; 3]) -> &'static str {
    blocks::at(server.world(), block.into()).to_kind().to_str()
}

#[test]
fn a_new_player_is_given_a_tool_that_digs_only_at_the_mine() {
    let mut server = server();
    let alex = server.join("Alex");
    arrive(&mut server, "Alex", MOUTH);
    assert_says(heard(&mut server, alex), "Here is a tool for The Quarry");
    let can_destroy =
        |server: &TestServer| format!("{:?}", server.view(alex).inventory[&36].nbt.get("CanDestroy"));
    assert_says(can_destroy(&server), "minecraft:diamond_ore");
    assert!(dig(&mut server, alex, FACE, 15));
    assert!(coins(&mut server, "Alex") > 0);

    arrive(&mut server, "Alex", "0.5 65 0.5");
    assert_eq!(can_destroy(&server), "None");
    arrive(&mut server, "Alex", MOUTH);
    assert_eq!(count(&server, alex, "iron_pickaxe"), 1);

    server.console("clear Alex");
    arrive(&mut server, "Alex", "0.5 65 0.5");
    arrive(&mut server, "Alex", MOUTH);
    assert_says(heard(&mut server, alex), "You can have another in ");
    assert_eq!((count(&server, alex, "iron_pickaxe"), server.audit()), (0, vec![]));
}

#[test]
fn only_an_honest_dig_of_an_open_block_in_the_mine_counts() {
    let (mut server, alex) = miner(&mine("regrow: 1h", "iron_ore", "'MONEY 2 2 100'"), None);
    assert!(!dig(&mut server, alex, FACE, 0), "too fast");
    assert!(!dig(&mut server, alex, [0, 66, -17], 15), "buried");
    server.ticks(15);
    act(&mut server, alex, PlayerAction::StopDestroyBlock, FACE);
    act(&mut server, alex, PlayerAction::StartDestroyBlock, BESIDE);
    server.ticks(15);
    act(&mut server, alex, PlayerAction::StopDestroyBlock, FACE);
    server.ticks(5);
    assert_eq!((kind(&mut server, FACE), coins(&mut server, "Alex")), ("iron_ore", 0));
    assert!(dig(&mut server, alex, FACE, 15));
    assert_eq!(coins(&mut server, "Alex"), 2);

    let (mut server, alex) = miner(&mine("regrow: 1h", "spruce_log", "'MONEY 2 2 100'"), None);
    assert!(!dig(&mut server, alex, [4, 66, -13], 60), "of the mine's kind, but outside it");
    server.console("gamemode creative Alex");
    assert!(!dig(&mut server, alex, FACE, 60), "creative");
}

#[test]
fn with_the_button_held_the_last_block_is_dug_again_without_a_new_start() {
    let (mut server, alex) = miner(&mine("regrow: 2s", "iron_ore", "'MONEY 2 2 100'"), None);
    let finish_after = |server: &mut TestServer, ticks| {
        server.ticks(ticks);
        act(server, alex, PlayerAction::StopDestroyBlock, FACE);
        server.tick();
        kind(server, FACE) == "air"
    };
    let wait_for_regrowth = |server: &mut TestServer| {
        assert!((0..60).any(|_| {
            server.tick();
            kind(server, FACE) != "air"
        }));
    };
    act(&mut server, alex, PlayerAction::StartDestroyBlock, FACE);
    server.ticks(20);
    act(&mut server, alex, PlayerAction::AbortDestroyBlock, FACE);
    assert!(!finish_after(&mut server, 0), "looking away starts the dig again");
    act(&mut server, alex, PlayerAction::AbortDestroyBlock, FACE);
    assert!(finish_after(&mut server, 15), "after looking back");

    wait_for_regrowth(&mut server);
    assert!(finish_after(&mut server, 15), "after it has grown back");
    wait_for_regrowth(&mut server);
    assert!(!finish_after(&mut server, 0), "the wait for the block is no digging");
}

#[test]
fn steady_digging_is_paid_in_lots_and_a_quit_or_a_stop_pays_the_rest() {
    let (mut server, alex) = miner(&mine("regrow: 1h", "stone", "'MONEY 2 2 100', 'COAL 1 1 100'"), None);
    assert!([FACE, BESIDE, [2, 66, -16]].iter().all(|&block| dig(&mut server, alex, block, 8)));
    assert_eq!(coins(&mut server, "Alex"), 2);
    server.ticks(40);
    assert_eq!((coins(&mut server, "Alex"), count(&server, alex, "coal")), (6, 3));

    assert!(dig(&mut server, alex, [-1, 66, -16], 8));
    server.quit(alex);
    assert_eq!(coins(&mut server, "Alex"), 8);
    let alex = server.join("Alex");
    arrive(&mut server, "Alex", MOUTH);
    assert!([[0, 67, -16], [1, 67, -16]].iter().all(|&block| dig(&mut server, alex, block, 8)));
    let mut server = server.restart(ShippedPlugins);
    assert_eq!((coins(&mut server, "Alex"), kind(&mut server, FACE), server.audit()), (12, "stone", vec![]));
}

#[test]
fn while_storage_refuses_the_mine_is_closed_and_what_was_dug_is_paid_later() {
    let (mut server, alex) = miner(&mine("regrow: 1h", "stone", "'MONEY 2 2 100'"), None);
    break_ledger(&server, true);
    assert!(dig(&mut server, alex, FACE, 8) && !dig(&mut server, alex, BESIDE, 8));
    assert_says(heard(&mut server, alex), "The mine is closed for a moment");
    break_ledger(&server, false);
    wait_for_coins(&mut server, 2);
    assert!(dig(&mut server, alex, BESIDE, 8));
}

/// The spool tries again by the wall clock, and not by ticks.
fn wait_for_coins(server: &mut TestServer, expected: u32) {
    for _ in 0..600 {
        if coins(server, "Alex") > 0 {
            break;
        }
        thread::sleep(Duration::from_millis(100));
    }
    assert_eq!(coins(server, "Alex"), expected);
}

#[test]
fn a_miner_who_leaves_while_storage_is_locked_is_paid_when_it_returns() {
    let loot = "'MONEY 2 2 100', 'COMMAND 100 /keys give %player% armortrims 1'";
    let (mut server, alex) = miner(&mine("regrow: 1h", "stone", loot), None);
    assert!(dig(&mut server, alex, FACE, 8) && dig(&mut server, alex, BESIDE, 8));
    assert_eq!(server.account("Alex").keys("armortrims"), 1);
    let other = rusqlite::Connection::open(server.folder().join("data/keyfall.db")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    server.quit(alex);

    let mut server = server.restart_after(ShippedPlugins, |_| drop(other));
    assert_eq!((coins(&mut server, "Alex"), server.account("Alex").keys("armortrims")), (4, 2));
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn a_player_with_a_long_queue_cannot_dig_and_so_loses_no_items() {
    let (mut server, alex) = miner(&mine("regrow: 1h", "stone", "'MONEY 2 2 100', 'COAL 1 1 100'"), None);
    (0..64).for_each(|_| _ = server.console("give Alex dirt 6400"));
    assert!(!dig(&mut server, alex, FACE, 8));
    assert_says(heard(&mut server, alex), "you cannot dig until you make room");
    assert_eq!((coins(&mut server, "Alex"), server.account("Alex").pending()), (0, 64));
}

#[test]
fn fortune_is_capped_and_multiplies_with_the_best_multiplier_held() {
    let settings =
        "fortune: {mode: linear, per-level: 1, max-level: 2}, multiplier: 2, multipliers: {a.b: 5, c.d: 3}";
    let tool = "iron_pickaxe{Enchantments:[{id:fortune,lvl:9},{id:silk_touch,lvl:1}]}";
    let (mut server, alex) = miner(&mine(settings, "stone", "'MONEY 2 2 100', 'COAL 1 1 100'"), Some(tool));
    assert!(dig(&mut server, alex, FACE, 8));
    assert_eq!((coins(&mut server, "Alex"), count(&server, alex, "coal")), (12, 6));
    server.console("op Alex");
    assert!(dig(&mut server, alex, BESIDE, 60));
    assert_eq!(coins(&mut server, "Alex"), 12 + 60);
}

#[test]
fn silk_touch_takes_the_block_where_allowed_and_a_weak_tool_takes_nothing() {
    let tool = "stone_pickaxe{Enchantments:[{id:silk_touch,lvl:1},{id:efficiency,lvl:20}]}";
    let (mut server, alex) = miner(&mine("silk-touch: true", "iron_ore", "'MONEY 2 2 100'"), Some(tool));
    act(&mut server, alex, PlayerAction::StartDestroyBlock, FACE);
    server.ticks(5);
    assert_eq!((count(&server, alex, "iron_ore"), coins(&mut server, "Alex")), (1, 0));

    server.write(MINES, &mine("silk-touch: true", "diamond_ore", "'MONEY 2 2 100'"));
    server.console("reload");
    server.ticks(10);
    assert!(!dig(&mut server, alex, BESIDE, 2));
    assert_says(heard(&mut server, alex), "needs a better tool");
}

#[test]
fn a_block_grows_back_but_never_onto_a_player() {
    let (mut server, alex) = miner(&mine("regrow: 1s", "stone", ""), None);
    assert!(dig(&mut server, alex, FACE, 8));
    arrive(&mut server, "Alex", "0.5 65 -14.7");
    server.ticks(20);
    assert_eq!(kind(&mut server, FACE), "air");
    arrive(&mut server, "Alex", MOUTH);
    assert_eq!(kind(&mut server, FACE), "stone");
}

#[test]
fn blocks_grow_by_weight_and_a_mine_that_is_removed_gives_the_world_back() {
    let blocks = "{coal_ore: {weight: 3}, 'minecraft:Iron_Ore': {weight: 1}, gold_ore: {weight: 0}}";
    let mut server = server_with(&[(
        MINES,
        &format!("mines: {{sky: {{from: '0,90,0', to: '15,105,15', blocks: {blocks}}}}}"),
    )]);
    let census = |server: &mut TestServer, wanted| {
        (0..4096).filter(|at| kind(server, [at % 16, 90 + at / 256, at / 16 % 16]) == wanted).count()
    };
    server.ticks(6);
    let (coal, iron) = (census(&mut server, "coal_ore"), census(&mut server, "iron_ore"));
    assert!(coal + iron == 4096 && coal.abs_diff(3072) < 200, "{coal} coal, {iron} iron");
    server.write(MINES, "mines: {}");
    server.console("reload");
    assert_eq!(census(&mut server, "air"), 4096);
}

#[test]
fn a_file_with_mistakes_names_each() {
    let mut server = server();
    server.write(
        MINES,
        "mines:\n  a: {from: '0 0 0', to: '99 99 99', tool: stick, blocks: {coal_or: {}}}\n  \
         b: {from: '0 0 0', to: '1 1 1', multiplier: -1, blocks: {stone: {}}}\n  \
         c: {from: '1 1 1', to: '2 2 2', blocks: {}}\n  d: {blocks: {stone: {}}}\n",
    );
    let reply = server.console("reload");
    for cause in [
        "1000000 blocks",
        "must be a pickaxe",
        "mean \"coal_ore\"",
        "from 0 to 1000",
        "shares blocks",
        "1 to 32 kinds",
        "two opposite corners",
    ] {
        assert_says(&reply, cause);
    }
}

#[test]
fn stats_multiply_money_and_add_fortune_up_to_the_mines_limit() {
    let settings = "regrow: 1h, fortune: {mode: linear, per-level: 1, max-level: 3}";
    let file = mine(settings, "stone", "'MONEY 2 2 100', 'COAL 1 1 100'");
    for (fortune, coal) in [(1.0, 3), (5.0, 4)] {
        let (mut server, alex) = miner(&file, Some("iron_pickaxe{Enchantments:[{id:fortune,lvl:1s}]}"));
        let entity = server.entity(alex);
        stats::set(
            server.world(),
            entity,
            Stats::default().with(Stat::Fortune, fortune).with(Stat::Coins, 150.0),
        );
        assert!(dig(&mut server, alex, FACE, 8));
        assert_eq!((count(&server, alex, "coal"), coins(&mut server, "Alex")), (coal, 3 * coal));
    }
}

#[test]
fn a_stint_of_digging_is_one_line_of_the_history_with_its_totals() {
    let (mut server, alex) = miner(&mine("regrow: 1h", "stone", "'COAL 2 2 100', 'MONEY 5 5 100'"), None);
    for block in [FACE, BESIDE] {
        assert!(dig(&mut server, alex, block, 10));
        server.ticks(70);
    }
    let history = server.console("history Alex");
    let dug: Vec<&str> = history.lines().filter(|line| line.contains("dug in the mine")).collect();
    assert_eq!(dug.len(), 1, "{history}");
    assert_says(dug[0], "4 coal, +10 coins");
    let payments =
        crate::cli::keyfall(server.folder(), "history Alex").out.matches("2 coal, +5 coins").count();
    assert_eq!(payments, 2, "the command line keeps each payment");
}

#[test]
fn what_is_dug_up_bears_the_miners_name() {
    let pit = mine("regrow: 1h", "stone", "'item:find 1 1 100'");
    let (mut server, alex) =
        miner(&format!("items: {{find: {{material: FLINT, name: 'Dug by %player%'}}}}\n{pit}"), None);
    assert!(dig(&mut server, alex, FACE, 10));
    server.ticks(70);
    assert!(server.view(alex).inventory.values().any(|item| item.name == "Dug by Alex"));
}
