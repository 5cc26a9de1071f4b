use keyfall_keycrate::Crates;

use super::*;
use crate::cli::{folder, keyfall};
use crate::{assert_says, count};

const CHARMS: &str = "config/charms/charms.yml";

#[test]
fn the_crate_stands_in_the_lobby_and_pays_charms_of_every_tier_as_items() {
    let (mut server, alex) = adventurer(&[]);
    let pool = server.world().resource::<Crates>().get("charms").unwrap().pool().clone();
    let mut tiers: Vec<_> = (0..pool.len()).map(|index| pool.tier_of(index).unwrap().as_str()).collect();
    assert_eq!(tiers.len(), 18);
    tiers.dedup();
    assert_eq!(tiers, ["common", "rare", "epic", "legendary"]);

    server.close_window(alex);
    server.console("keys give Alex charms 1");
    server.console("tp Alex -11.5 65 0.5");
    server.right_click(alex, [-12, 66, 3]);
    press(&mut server, alex, "Open 1");
    server.ticks(150);
    let won = server.view(alex).inventory[&36].name.clone();
    server.command(alex, "character");
    assert_says(press(&mut server, alex, &won), "You put on");
    assert_eq!((server.account("Alex").unlocked("charms").len(), server.audit()), (0, vec![]));
    assert_says(server.console("charmsadmin give Alex coper-ring"), "Did you mean copper-ring?");
}

#[test]
fn check_runs_the_scenarios() {
    let rule = "export function speed(currentValue: number, self: ElementRef) { return 90; }";
    let run = keyfall(folder(&[(SPEED, rule)]).path(), "check");
    assert_eq!(run.status, 1);
    for part in ["config/charms/scenarios/rolled.json", "rolled-talents", "expected 102, got 90"] {
        assert_says(&run.err, part);
    }
}

#[test]
fn a_reload_takes_all_of_a_framework_or_none() {
    let (mut server, alex) = adventurer(&["reed-ring"]);
    press(&mut server, alex, "Reed Ring");
    replace(&server, SPEED, "100 +", "300 +");
    assert_says(server.console("reload"), "the scenario \"one-ring-at-a-time\" fails");
    drop_scenarios(&server);
    for (path, good, bad, cause) in [
        (SCHEMA, r#", "15": 9"#, " ,\"16\": 9", "pointBuy costs has no entry for 15"),
        (SCHEMA, r#""worn""#, r#""gear""#, "needs a list called \"worn\""),
        (CHARMS, "reed-ring", "red-ring", "did you mean \"reed-ring\"?"),
    ] {
        replace(&server, path, good, bad);
        assert_says(server.console("reload"), cause);
        replace(&server, path, bad, good);
    }
    assert_eq!(stats(&mut server, alex), [105, 0, 100]);

    assert_says(server.console("reload"), "Reloaded");
    server.command(alex, "character");
    assert_says(read(&server, alex, "Walking speed: 200%"), "At its limit; it would be 305");
    let mut server = server.restart(CharmsPlugin);
    let alex = server.join("Alex");
    assert_eq!(stats(&mut server, alex), [200, 0, 100], "the scenarios stay deleted");
}

#[test]
fn a_worn_charm_whose_preset_is_gone_gives_nothing_and_comes_off() {
    let (mut server, alex) = adventurer(&["copper-ring"]);
    press(&mut server, alex, "Copper Ring");
    for path in ["config/charms/schemas/charm.json", CHARMS] {
        replace(&server, path, "copper-ring", "bronze-ring");
    }
    assert_says(server.console("reload"), "Reloaded");
    server.command(alex, "character");
    assert_says(read(&server, alex, "Copper Ring"), "It has lost its power");
    assert_eq!(stats(&mut server, alex), PLAIN);
    assert_says(press(&mut server, alex, "Copper Ring"), "You took off");
    assert_eq!((count(&server, alex, "raw_copper"), server.audit()), (1, vec![]));
}

#[test]
fn a_broken_rule_is_named_and_the_server_carries_on() {
    let (mut server, alex) = adventurer(&["storm-amulet 2", "copper-ring"]);
    press(&mut server, alex, "Storm Amulet");
    replace(&server, SPEED, "  return", "  while (element.var(self, 'mod_speed') === 18) {}\n  return");
    assert_says(server.console("reload"), "Reloaded");
    server.command(alex, "character");
    assert_says(read(&server, alex, "No bonuses for now"), "rules/speed.ts is broken");
    assert_eq!(stats(&mut server, alex), PLAIN);

    server.click(alex, WORN);
    assert_says(press(&mut server, alex, "Storm Amulet"), "rules/speed.ts is broken");
    press(&mut server, alex, "Copper Ring");
    assert_eq!((count(&server, alex, "amethyst_shard"), stats(&mut server, alex)), (2, [100, 0, 105]));
}

/// Whenever the rules run, they replace the stats.
#[test]
fn rules_run_only_when_a_character_changes() {
    let (mut server, alex) = adventurer(&["copper-ring"]);
    let sam = server.join("Sam");
    let marked = stats::Stats::default().with(Stat::Speed, 77.0);
    for player in [alex, sam].map(|player| server.entity(player)) {
        stats::set(server.world(), player, marked);
    }
    server.console("keys giveall charms 1");
    server.ticks(20);
    assert_eq!([alex, sam].map(|player| stats(&mut server, player)[0]), [77, 77]);
    press(&mut server, alex, "Copper Ring");
    server.console("reload");
    assert_eq!([alex, sam].map(|player| stats(&mut server, player)[0]), [100, 77]);
}
