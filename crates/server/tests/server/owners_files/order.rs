//! Menus list tiers by their priority.

use super::*;

const TRIMS: (&str, &str) = (
    "config/armortrims/trims.yml",
    "patterns:\n  vex: {name: A-epic, tier: epic}\n  dune: {name: A-common}\n  tide: {name: A-rare, tier: rare}\n\
     materials:\n  gold: {weight: 1}\n",
);
const CATALOGUE: (&str, &str) = (
    EMOTES,
    "emotes:\n  a: {name: A-epic, tier: epic}\n  b: {name: A-common}\n  c: {name: A-rare, tier: rare}\n",
);

/// Checks the emote menu, the trim menu, and the odds and the shop of both crates.
#[track_caller]
fn assert_order(tiers: &str, expected: [&str; 3]) {
    let config =
        format!("tiers: {tiers}\nshop: {{enabled: true, tier-prices: {{common: 1, rare: 1, epic: 1}}}}");
    let mut server = server_with(&[TRIMS, CATALOGUE, (CONFIG, &config), (TRIM_CONFIG, &config)]);
    let alex = server.join("Alex");
    for command in
        ["emote", "emote shop", "crate emotes odds", "armortrim", "armortrim shop", "crate armortrims odds"]
    {
        server.command(alex, command);
        server.ticks(2);
        let names = server.window(alex).slots.iter().flatten();
        let listed: Vec<_> =
            names.filter_map(|item| item.name.strip_prefix("A-")?.split(' ').next()).collect();
        assert_eq!(listed, expected, "in /{command}");
    }
}

#[test]
fn every_menu_lists_the_lowest_priority_first() {
    assert_order(
        "{common: {chance: 6, priority: 1}, rare: {chance: 3, priority: 0}, epic: {chance: 1, priority: 3}}",
        ["rare", "common", "epic"],
    );
}

#[test]
fn tiers_without_a_priority_keep_the_order_of_the_file() {
    assert_order("{rare: {chance: 3}, epic: {chance: 1}, common: {chance: 6}}", ["rare", "epic", "common"]);
    assert_order(
        "{common: {chance: 6, priority: 10}, rare: {chance: 3, priority: 20}, epic: {chance: 1}}",
        ["common", "rare", "epic"],
    );
}
