//! How a prize is shown: its rarity, its look, and each way to open a crate.

mod looks;
mod openings;
mod own_menus;
mod rarity;

use keyfall_testkit::Item;

use super::*;

const GEMS: &str = "config/crates/gems.yml";
/// The slots in which one prize stops: on the reels, among the cards and on the strip.
const ON_REEL: usize = 19;
const ON_CARD: usize = 22;
const ON_STRIP: usize = 22;

/// An owner's crate with these lines under `crate:`, whose rewards are told apart by their material.
fn gems(settings: &str) -> String {
    format!(
        "crate:
  {settings}
  tiers:
    common: {{ name: Common, color: '{{muted}}', chance: 50 }}
    rare: {{ name: Rare, color: '{{info}}', chance: 30 }}
    mythic: {{ name: Mythic, color: '#aa0000', chance: 20 }}
rewards:
  coal: {{ tier: common, items: [COAL] }}
  diamond: {{ tier: rare, items: [DIAMOND] }}
  emerald: {{ tier: mythic, items: [EMERALD] }}
"
    )
}

/// Alex, who has ten keys for the crate `gems`.
fn with_gems(files: &[(&str, &str)]) -> (TestServer, TestPlayer) {
    let mut server = server_with(files);
    let alex = server.join("Alex");
    server.console("keys give Alex gems 10");
    server.chat(alex);
    (server, alex)
}

fn slot(server: &TestServer, player: TestPlayer, slot: usize) -> Item {
    server.window(player).slots[slot].clone().unwrap()
}

/// The names of the prizes that a player has been told of since the last call.
fn won(server: &mut TestServer, player: TestPlayer) -> Vec<String> {
    let name = |line: &String| Some(line.split_once("You won ")?.1.rsplit_once(" (")?.0.to_owned());
    server.chat(player).iter().filter_map(name).collect()
}

fn preview(server: &mut TestServer, player: TestPlayer, id: &str) -> Vec<Item> {
    server.command(player, &format!("crate {id}"));
    server.click(player, 26);
    let shown = server.window(player).slots.iter().flatten();
    shown.filter(|item| item.lore.iter().any(|line| line.starts_with("Chance"))).cloned().collect()
}
