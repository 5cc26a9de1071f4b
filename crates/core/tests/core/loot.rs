//! Loot tables: their lines, their stored form and their odds.

use keyfall_core::loot::{ItemSpec, LineError, Loot, LootEntry, LootTable, Percent};
use keyfall_core::seeded;
use proptest::prelude::*;

pub(crate) const DRAWS: usize = 20_000;

pub(crate) fn table(lines: &[&str]) -> LootTable {
    LootTable::parse_all(lines.iter().copied(), |line, problem| panic!("{line}: {problem}"))
}

fn stored(json: &str) -> (LootTable, Vec<String>) {
    let mut problems = Vec::new();
    (LootTable::from_json(json, |problem| problems.push(problem.to_string())), problems)
}

/// How often each line is among what `draw` returns.
fn rates<'a>(table: &'a LootTable, mut draw: impl FnMut() -> Vec<&'a LootEntry>) -> Vec<f64> {
    let drawn: Vec<_> = (0..DRAWS).flat_map(|_| draw()).collect();
    let count = |entry| drawn.iter().filter(|it| std::ptr::eq(**it, entry)).count();
    table.entries.iter().map(|entry| count(entry) as f64 / DRAWS as f64).collect()
}

#[track_caller]
pub(crate) fn assert_near(found: &[f64], expected: &[f64], margin: f64) {
    let near = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= margin);
    assert!(near && found.len() == expected.len(), "expected {expected:?}, found {found:?}");
}

#[test]
fn a_weight_is_a_percentage_in_a_roll_and_a_share_in_a_pick() {
    let (table, mut rng) = (table(&["STONE 1 1 10", "DIRT 1 1 30"]), seeded(1));
    for (force_one, odds) in [(false, [0.1, 0.3]), (true, [0.415, 0.615])] {
        assert_near(&table.roll_chances(force_one), &odds, 1e-12);
        assert_near(&rates(&table, || table.roll_entries(force_one, &mut rng)), &odds, 0.012);
    }
    assert_near(&table.pick_chances(), &[0.25, 0.75], 1e-12);
    assert_near(&rates(&table, || Vec::from_iter(table.pick_entry(&mut rng))), &[0.25, 0.75], 0.012);
}

#[test]
fn a_line_without_weight_can_be_forced_but_never_picked() {
    let ((table, _), mut rng) = (stored(r#"{"itemSnapshot":"STONE","weight":0}"#), seeded(1));
    assert_eq!(table.roll(&mut rng).len(), 1);
    assert_eq!(table.roll_items(false, &mut rng), []);
    assert_eq!(table.pick(&mut rng), None);

    let empty = LootTable::default();
    assert_eq!((empty.roll(&mut rng), empty.pick(&mut rng)), (vec![], None));
}

#[test]
fn roll_gives_only_items_and_shuffles_them() {
    let table = table(&["STONE 1 1 100", "MONEY 5 5 100", "DIRT 1 1 250", "COMMAND 100 /say hi"]);
    let mut rng = seeded(1);
    assert_eq!(table.roll_entries(true, &mut rng), Vec::from_iter(&table.entries));
    let mut orders: Vec<String> =
        (0..50).map(|_| table.roll(&mut rng).iter().map(|(item, _)| item.to_string()).collect()).collect();
    orders.sort();
    orders.dedup();
    assert_eq!(orders, ["DIRTSTONE", "STONEDIRT"]);
}

#[test]
fn an_amount_covers_its_range_and_is_never_nothing() {
    let mut rng = seeded(1);
    let mut amounts = |min, max| {
        let entry = LootEntry::new(Loot::Money(Default::default()), min, max, 1.0);
        Vec::from_iter((0..200).map(|_| entry.amount_of(&mut rng)).collect::<std::collections::BTreeSet<_>>())
    };
    assert_eq!([amounts(2, 5), amounts(7, 3), amounts(0, 0)], [vec![2, 3, 4, 5], vec![7], vec![1]]);
}

#[test]
fn every_form_of_a_line_is_read_and_written() {
    for (written, meant) in [
        ("DIAMOND_SWORD 1 1 5 RARE", "DIAMOND_SWORD 1 1 5 RARE"),
        ("  minecraft:arrow\t4  9 12.5 very rare ", "ARROW 4 9 12.5 VERY RARE"),
        ("SPLASH:HEALING 1 2 20", "SPLASH:HEALING 1 2 20"),
        ("potion:speed 1 1 1", "POTION:SWIFTNESS 1 1 1"),
        ("LINGERING:INSTANT_DAMAGE 1 1 1", "LINGERING:HARMING 1 1 1"),
        ("TIPPED:long_swiftness 1 1 1%", "TIPPED:LONG_SWIFTNESS 1 1 1"),
        ("money 5 20 50", "MONEY:coins 5 20 50"),
        ("MONEY:Gems 1 1 0.001", "MONEY:gems 1 1 0.001"),
        ("command 5 epic /say a/b /c", "COMMAND 5 EPIC /say a/b /c"),
        ("ITEM:Relic 1 1 1", "item:relic 1 1 1"),
        ("playerhead-Alex 1 1 1", "playerhead-Alex 1 1 1"),
        (r#"bow{a:'} \' x', b:{c:"{"}} 1 1 1"#, r#"BOW{a:'} \' x', b:{c:"{"}} 1 1 1"#),
    ] {
        let entry: LootEntry = written.parse().unwrap();
        assert_eq!(entry.to_string(), meant);
        assert_eq!(meant.parse(), Ok(entry));
    }
    let Ok(ItemSpec::Potion { material, potion }) = "TIPPED:JUMP".parse() else { panic!() };
    assert_eq!((material, potion.to_string().as_str()), ("tipped_arrow", "leaping"));
}

#[test]
fn unreadable_lines_are_skipped_and_reported() {
    let expected = [
        ("STONE 1 1", LineError::TooShort),
        ("STONE 1.5 2 5", LineError::Amount("1.5".into())),
        ("STONE 0 2 5", LineError::Amount("0".into())),
        ("STONE 3 2 5", LineError::Backwards),
        ("STONE 1 2 0", LineError::Weight("0".into())),
        ("STONE 1 2 NaN", LineError::Weight("NaN".into())),
        ("STONE 1 2 0,5", LineError::Weight("0,5".into())),
        ("SPLASH:LONG_HEALING 1 1 1", LineError::Potion("LONG_HEALING".into())),
        ("nexo:ruby 1 1 1", LineError::Prefix("nexo".into())),
        ("BOW{a:1 1 1 1", LineError::Data),
        ("COMMAND 5 say hi", LineError::Command),
    ];
    let (lines, mut reported) =
        (expected.iter().map(|(line, _)| *line).chain([" ", "DIRT 1 1 1"]), Vec::new());
    let read = LootTable::parse_all(lines, |line, problem| reported.push((line, problem)));
    assert_eq!((read, &reported[..]), (table(&["DIRT 1 1 1"]), &expected[..]));
}

#[test]
fn stored_json_comes_back_byte_for_byte() {
    let json = concat!(
        r#"[{"id":"a1","type":"ECONOMY","minAmount":5,"maxAmount":20,"weight":12.5,"currency":"gems"},"#,
        r#"{"id":"b","type":"ITEM","itemSnapshot":"bytes:AQID","minAmount":1,"maxAmount":2,"weight":50.0,"tier":"Rare"},"#,
        r#"{"id":"c","type":"COMMAND","minAmount":1,"maxAmount":1,"command":"say %player_name%","weight":1.0},"#,
        r#"{"id":"d","type":"ITEM","itemSnapshot":"nexo:ruby","minAmount":1,"maxAmount":1,"weight":1.0}]"#
    );
    let (table, problems) = stored(json);
    assert_eq!(table.entries[0].to_string(), "MONEY:gems 5 20 12.5");
    assert_eq!(problems, [LineError::Prefix("nexo".into()).to_string()]);
    assert_eq!(table.to_json(&mut seeded(1)).unwrap(), json);
    assert_eq!(LootTable::default().to_json(&mut seeded(1)), None);
}

#[test]
fn stored_json_takes_its_defaults_and_reports_what_is_missing() {
    let (read, problems) = stored(
        r#"[3, {"itemSnapshot":"stone","minAmount":4,"weight":"9"}, {"type":"command"}, {"type":"XP"}]"#,
    );
    assert_eq!(read.entries[0].to_string(), "STONE 4 4 50");
    assert_eq!((read.entries.len(), problems.len()), (3, 3), "{problems:?}");
    let ids =
        stored(&read.to_json(&mut seeded(1)).unwrap()).0.entries.into_iter().map(|it| it.id.unwrap().len());
    assert_eq!(Vec::from_iter(ids), [36; 3]);

    for (json, problems) in [("", 0), (" null ", 0), ("[{", 1), ("7", 1)] {
        assert_eq!((stored(json).0, stored(json).1.len()), (LootTable::default(), problems), "{json}");
    }
}

#[test]
fn a_tiny_chance_never_reads_0_nor_a_large_one_100() {
    let shown =
        [0.0, 1.0, 0.415, 1.0 / 3.0, 0.000_000_12, 0.999_999].map(|chance| Percent(chance).to_string());
    assert_eq!(shown, ["0", "100", "41.5", "33.33", "0.000012", "99.9999"]);
}

#[test]
fn a_table_can_be_shared_between_threads() {
    let table = table(&["STONE 1 64 50", "DIRT 1 64 50"]);
    let elsewhere = std::thread::scope(|scope| scope.spawn(|| table.roll(&mut seeded(3))).join().unwrap());
    assert_eq!(elsewhere, table.roll(&mut seeded(3)));
}

proptest! {
    #![proptest_config(crate::repeatable())]

    #[test]
    fn whatever_is_read_is_written_back_the_same(
        line in r#"(COMMAND|MONEY|money:é|splash:|item:|minecraft:|[a-zß{}'"\\:]{0,6}){1,2}( [1-3]){1,3}( /?[a-zß]{0,2}){0,2}"#
    ) {
        if let Ok(entry) = line.parse::<LootEntry>() {
            prop_assert_eq!(entry.to_string().parse(), Ok(entry));
        }
    }

    #[test]
    fn no_weight_upsets_a_draw(weights in prop::collection::vec(prop::num::f64::ANY, 0..6)) {
        let line = |&weight| LootEntry::new(Loot::Command("say".into()), 1, 1, weight);
        let table: LootTable = weights.iter().map(line).collect();
        let can_win = |weight: f64| weight.is_finite() && weight > 0.0;
        let picked = table.pick_entry(&mut seeded(1));
        prop_assert_eq!(picked.is_some_and(|it| can_win(it.weight)), weights.iter().copied().any(can_win));
        prop_assert_eq!(table.roll_entries(true, &mut seeded(1)).is_empty(), weights.is_empty());
    }
}
