use keyfall_store::odds::{Chance, ListRevisions, Odds, RecordOdds, Revision, Shift};

use crate::books::*;

fn prize(id: &str, chance: f64) -> Chance {
    Chance { id: id.into(), name: id.to_uppercase(), tier: Some("Common".into()), chance }
}

fn record(prizes: Vec<Chance>, rules: &[&str]) -> RecordOdds {
    let rules = rules.iter().map(ToString::to_string).collect();
    RecordOdds { crate_id: "vote".parse().unwrap(), odds: Odds { tiers: Vec::new(), prizes, rules } }
}

fn revisions(books: &Books, before: Option<u32>, limit: u32) -> Vec<Revision> {
    books.run(ListRevisions { crate_id: "vote".parse().unwrap(), before, limit })
}

#[test]
fn the_same_odds_are_not_recorded_twice_in_a_row_but_a_return_to_older_ones_is() {
    let (mut books, third) = (Books::new(), 1.0 / 3.0);
    let first = record(vec![prize("a", third), prize("b", 1.0 - third)], &["One.", "Two."]);
    assert!(books.run(first.clone()));
    books.restart();
    assert!(!books.run(record(vec![prize("b", 2.0 * third), prize("a", third)], &["Two.", "One."])));
    assert!(books.run(record(vec![prize("a", 1.0)], &[])));
    assert!(books.run(first));

    let numbers = |before, limit| Vec::from_iter(revisions(&books, before, limit).iter().map(|it| it.number));
    assert_eq!([numbers(None, 2), numbers(Some(2), 2)], [vec![3, 2], vec![1]]);
}

#[test]
fn a_revision_says_what_changed() {
    let books = Books::new();
    let renamed = Chance { name: "Less".into(), ..prize("c", 0.125) };
    let (same, gone) = (prize("same", 0.125), prize("b", 0.25));
    books.run(record(
        vec![prize("a", 0.5), gone.clone(), prize("c", 0.125), same.clone()],
        &["Old.", "Kept."],
    ));
    books.run(record(vec![renamed.clone(), prize("a", 0.25), prize("d", 0.5), same], &["Kept.", "New."]));

    let [second, first] = revisions(&books, None, 10).try_into().unwrap();
    assert!(first.changes.is_empty());
    let expected = [
        Shift::Added(prize("d", 0.5)),
        Shift::Removed(gone),
        Shift::Changed(prize("a", 0.5), prize("a", 0.25)),
        Shift::Changed(prize("c", 0.125), renamed),
    ];
    assert_eq!(second.changes.prizes, expected);
    assert_eq!([second.changes.old_rules, second.changes.new_rules], [["Old."], ["New."]]);
}

#[test]
fn of_ten_thousand_changes_the_largest_are_listed_and_the_rest_counted() {
    let books = Books::new();
    let with_last_weight = |last: f64| {
        let weight = |index| if index == 9999 { last } else { 1.0 };
        let prizes = (0..10_000).map(|index| prize(&format!("p{index}"), weight(index) / (9999.0 + last)));
        record(prizes.collect(), &[])
    };
    assert_eq!([1.0, 1.0, 0.5].map(|last| books.run(with_last_weight(last))), [true, false, true]);
    let changes = revisions(&books, None, 1).remove(0).changes;
    assert_eq!((changes.prizes.len(), changes.unlisted), (100, 9900));
    assert!(matches!(&changes.prizes[0], Shift::Changed(_, after) if after.id == "p9999"));
}
