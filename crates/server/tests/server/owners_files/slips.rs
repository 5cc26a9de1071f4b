//! A slip in what decides odds, a price, a limit or a payout is an error.

use keyfall_keycrate::Crates;

use super::*;

const CHARM_CONFIG: &str = "config/charms/config.yml";
const CHESTS: &str = "config/loot/chests.yml";
const MINES: &str = "config/loot/mines.yml";

const CRATE_KEYS: &str = "crate enabled start-keys duplicate-refund reward max-at-once legacy-keys duplicates \
    cooldown pity milestones tiers chance common rare epic legendary shop tier-prices";
/// Each shipped file that decides what players get, with the keys that do.
const DECIDING: &[(&str, &str)] = &[
    (CONFIG, CRATE_KEYS),
    (TRIM_CONFIG, CRATE_KEYS),
    (CHARM_CONFIG, CRATE_KEYS),
    (EMOTES, "emotes tier"),
    ("config/armortrims/trims.yml", "patterns materials tier"),
    ("config/charms/charms.yml", "charms tier"),
    (
        VOTE,
        "crate tiers chance pity tier within milestones every reward weight limit player rewards items material enchantments money keys emotes armortrims loot commands",
    ),
    (CHESTS, "items material enchantments fortune chests cooldown permission loot"),
    (
        MINES,
        "items material mines from to regrow tool tool-cooldown fortune mode per-level max-level silk-touch \
         multiplier multipliers blocks stone diamond_ore weight loot",
    ),
    ("config/economy.yml", "currencies"),
    ("config/server.yml", "votifier repeat-window rewards default"),
];

/// Where `key:` stands in a line that is no comment.
fn find_key(line: &str, key: &str) -> Option<usize> {
    let at = format!(" {line}").find(&format!(" {key}:"))?;
    (!line.trim_start().starts_with('#')).then_some(at)
}

fn has_error(reported: &[String], place: &str) -> bool {
    reported.iter().any(|said| said.starts_with(place) && said.contains(": error: "))
}

#[test]
fn misspelling_any_deciding_key_of_the_shipped_files_is_an_error() {
    let (mut checker, mut passed) = (Checker::new(), Vec::new());
    // The files do not hide one another's errors, so each load tries one key of each.
    for turn in 0..DECIDING.iter().map(|(_, keys)| keys.split(' ').count()).max().unwrap() {
        let (mut files, mut slips) = (Vec::new(), Vec::new());
        for &(path, keys) in DECIDING {
            let Some(key) = keys.split(' ').nth(turn) else { continue };
            let mut lines: Vec<String> = checker.shipped(path).lines().map(str::to_owned).collect();
            let is_tier = ["common", "rare", "epic", "legendary"].contains(&key);
            let mut decides_nothing = false;
            for (index, line) in lines.iter_mut().enumerate() {
                if line.starts_with(char::is_alphabetic) {
                    // A plugin that is misspelt stays on, as shipped. `switches` tests one that was to be off.
                    decides_nothing = ["camera:", "armor-lore:", "plugins:"].contains(&line.as_str());
                }
                let Some(at) = find_key(line, key).filter(|_| !decides_nothing) else { continue };
                line.insert(at + key.len() - 1, 'x');
                // A tier's name is missed by the rewards in the file beside it.
                let folder = path.trim_end_matches("config.yml");
                slips.push((key, if is_tier { folder.to_owned() } else { format!("{path}:{}:", index + 1) }));
            }
            files.push((path, lines.join("\n")));
        }
        let reported = checker.check(&files.iter().map(|(path, text)| (*path, &**text)).collect::<Vec<_>>());
        assert!(!slips.is_empty());
        passed.extend(slips.into_iter().filter(|(_, place)| !has_error(&reported, place)));
    }
    assert_eq!(passed, []);
}

#[test]
fn deleting_any_line_that_the_shipped_odds_and_prizes_need_is_an_error() {
    let mut checker = Checker::new();
    let needed = [
        (CONFIG, "chance tiers common rare epic legendary"),
        (TRIM_CONFIG, "chance crate tiers tier-prices"),
        (CHARM_CONFIG, "crate tiers"),
        ("config/armortrims/trims.yml", "patterns wild gold"),
        (
            VOTE,
            "crate tiers material rewards coins rockets supplies emote-key trim-key jackpot loyalty keys loot",
        ),
        (CHESTS, "material garden loot"),
        (MINES, "material quarry from to fortune blocks stone coal_ore diamond_ore"),
    ];
    let mut edits: Vec<(&str, Vec<(usize, String)>)> = Vec::new();
    for (path, keys) in needed {
        let text = checker.shipped(path);
        let lines: Vec<&str> = text.lines().collect();
        let is_needed =
            |at: &usize| keys.split(' ').any(|key| lines[*at].trim_start().starts_with(&format!("{key}:")));
        // A key's material is only its look.
        let is_needed = |at: &usize| is_needed(at) && lines[at - 1].trim() != "key-item:";
        let without = |at: usize| (at + 1, [&lines[..at], &lines[at + 1..]].concat().join("\n"));
        edits.push((path, (0..lines.len()).filter(is_needed).map(without).collect()));
    }
    for turn in 0..edits.iter().map(|(_, texts)| texts.len()).max().unwrap() {
        let edits: Vec<_> =
            edits.iter().filter_map(|(path, texts)| Some((*path, texts.get(turn)?))).collect();
        let reported =
            checker.check(&edits.iter().map(|(path, (_, text))| (*path, &**text)).collect::<Vec<_>>());
        for (path, (line, _)) in edits {
            assert!(has_error(&reported, path), "{path} passes without line {line}: {reported:#?}");
        }
    }
}

#[test]
fn a_plugins_crate_without_its_settings_is_the_shipped_one_as_its_header_says() {
    let mut checker = Checker::new();
    let mut load = |files: &[(&str, &str)]| {
        assert_reported(&checker.check(files), &[]);
        let crates = checker.hub.world().resource::<Crates>().iter();
        crates
            .map(|of| format!("{:?} {:?} {:?}", of.pool().odds(), of.rules(), of.cost_of_collection()))
            .collect::<Vec<_>>()
    };
    assert_eq!(load(&[(CONFIG, ""), (TRIM_CONFIG, ""), (CHARM_CONFIG, "")]), load(&[]));
}

#[test]
fn a_value_that_is_unreadable_empty_repeated_or_misplaced_is_an_error() {
    let cases = [
        (
            "crate: {tiers: {common: {chance: 9}, rare: {priority: 2}}}",
            "money: 1",
            "the tier \"rare\" has no chance",
        ),
        ("crate: {tiers: {common: {chance: 1,5}}}", "money: 1", "write decimals with a point"),
        ("crate: {tiers: {common: {chance: -3}}}", "money: 1", "cannot be below 0"),
        ("crate: {tiers: {common: {chance: 3%}}}", "money: 1", "must be a number"),
        ("crate: {tiers: {common: {chance: 1}, common: {chance: 2}}}", "money: 1", "repeats the key"),
        ("crate: {tiers: {common: {chance: 1, Chance: 2}}}", "money: 1", "repeats the key"),
        (
            "crate: {tiers: {common: {chance: 1}}}\ntiers: {common: {chance: 2}}",
            "money: 1",
            "keep one of the two",
        ),
        ("crate: {duplicate-refund: -1}", "money: 1", "from 0 to 100000"),
        ("cooldown: 1h", "money: 1", "check its indentation"),
        ("shop: {tier-prices: {comon: 5}}", "money: 1", "did you mean \"common\"?"),
        ("", "money: 1, tier: legendery", "did you mean \"legendary\"?"),
        ("", "money: 1, weight: ", "\"weight\" has no value"),
        ("", "money: 1, chance: 5", "unknown key \"chance\""),
        ("", "money: 1,000", "thousands with no comma"),
        ("", "money: 1, limit: {each: 1}", "unknown key \"each\""),
        ("", "money: 1, price: {amount: 5, curency: gems}", "did you mean \"currency\"?"),
        ("", "items: CAKE, money: -50", "cannot be negative"),
        ("", "items: CAKE, money: 0", "this pays nothing"),
        ("", "money: {amount: 5, curency: gems}", "did you mean \"currency\"?"),
        ("", "money: 1, unlocks: {emotes: }", "has no value"),
        ("", "money: 1, items: DIAMND 3", "this item cannot be paid"),
        ("items: {gem: {material: DIAMND}}", "items: 'item:gem'", "did you mean \"diamond\"?"),
    ];
    let paths: Vec<String> = (0..cases.len()).map(|case| format!("config/crates/box{case}.yml")).collect();
    let texts = cases.map(|(top, reward, _)| format!("{top}\nrewards: {{a: {{{reward}}}}}"));
    let reported = Checker::new()
        .check(&paths.iter().zip(&texts).map(|(path, text)| (&**path, &**text)).collect::<Vec<_>>());
    for (path, (.., cause)) in paths.iter().zip(cases) {
        let said: Vec<String> = reported.iter().filter(|said| said.starts_with(path)).cloned().collect();
        assert_reported(&said, &[cause]);
        assert_says(&said[0], ": error: ");
    }
}

#[test]
fn a_slip_in_a_look_and_a_deleted_tier_only_warn() {
    let file = "crate: {tiers: {uncommon: {nmae: Odd}}}\nnotes: mine\nrewards: {a: {money: 1, tier: common, icno: CAKE}}";
    assert_reported(
        &Checker::new().check(&[(BOX, file)]),
        &[
            "warning: unknown key \"nmae\"",
            "warning: unknown key \"notes\"",
            "warning: no tier \"common\", so \"a\" falls into \"uncommon\"",
            "warning: unknown key \"icno\"",
        ],
    );
}
