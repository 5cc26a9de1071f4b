use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};
use keyfall_store::support::{Erase, KeyFlow};
use keyfall_store::{Actor, Give, GiveAll, KeyChange, Transaction, VoidBatch};

use super::lifetime::*;
use super::transfer::transfer;
use crate::books::*;
use crate::items::*;
use crate::votes::vote;

fn total(books: &Books) -> KeyFlow {
    let total = books.reader().sales(&TimeZone::UTC, None).unwrap().totals["emotes"];
    let stored = books.select(
        "SELECT CAST((SELECT COALESCE(SUM(amount), 0) FROM balances WHERE kind = 'key')
                   + (SELECT COALESCE(SUM(issued - redeemed), 0) FROM batches WHERE void = 0) AS TEXT)",
    );
    let KeyFlow { bought, voted, won, refunded, given, revoked, removed, opened, unspent } = total;
    assert_eq!(bought + voted + won + refunded + given - revoked - removed - opened, unspent);
    assert_eq!(stored, [unspent.to_string()]);
    total
}

#[test]
fn each_key_is_counted_by_where_it_came_from_and_where_it_went() {
    let books = Books::with_alex(1);
    books.run(ordered("order-1", give("Alex", 10)));
    books.run(ordered("order-2", give_key_items("Alex", 20)));
    books.run(Give { actor: Actor::Token("shop".into()), ..ordered("order-3", give("Newcomer", 40)) });
    books.run(Give { actor: Actor::Rcon, ..give("Alex", 2) });
    let reference = Some("party".parse().unwrap());
    books.run(GiveAll {
        players: vec![ALEX],
        crate_id: emotes(),
        keys: 4.into(),
        reference,
        actor: Actor::Console,
    });
    books.run(vote("Alex"));
    books.run(Transaction::new("loot", "chest", ALEX).give_keys(emotes(), 3)).unwrap();
    books.opened(open(ALEX, &["wave"], 3, 1));
    books.claim(ALEX);
    books.use_key(ALEX);
    books.run(keys("Alex", KeyChange::Take(5.into())));
    books.run(login(STEVE, "Newcomer", 0));
    books.revoke("order-3");
    books.run(VoidBatch { batch: books.batch(), reissue: true, actor: Actor::Console });
    books.revoke("order-2");
    let expected = KeyFlow {
        bought: 70,
        voted: 1,
        won: 3,
        refunded: 3,
        given: 7,
        // One of them is what a duplicate refunded for a key item of order-2.
        revoked: 60,
        removed: 5,
        opened: 4,
        unspent: 15,
    };
    assert_eq!(total(&books), expected);
}

#[test]
fn a_transfer_changes_no_figure_and_an_erasure_keeps_the_sales() {
    let books = lifetime();
    let before = total(&books);
    books.run(transfer("Zelda", "Steve")).unwrap();
    assert_eq!(total(&books), before);
    books.run(Erase { player: STEVE.into(), keep_mentions: false, actor: Actor::Console }).unwrap();
    assert_eq!(total(&books), KeyFlow { removed: before.removed + 8, unspent: before.unspent - 8, ..before });
}

#[test]
fn days_are_those_of_the_time_zone_and_carry_over_what_is_unspent() {
    let books = Books::new();
    for (time, keys) in [("2030-03-01T12:00Z", 1), ("2030-03-01T18:10Z", 2), ("2030-03-01T18:20Z", 4)] {
        let time: Timestamp = time.parse().unwrap();
        books.clock.set_ahead(time.as_millisecond() - Timestamp::now().as_millisecond());
        books.run(give("Alex", keys));
    }
    let days = |zone: &TimeZone, since: Option<&str>| {
        let sales = books.reader().sales(zone, since.map(|day| day.parse().unwrap())).unwrap();
        let days = sales.days.iter().map(|it| format!("{} +{} = {}", it.day, it.keys.given, it.keys.unspent));
        (days.collect::<Vec<_>>().join(", "), sales.totals["emotes"].given, sales.totals["emotes"].unspent)
    };
    let kathmandu = TimeZone::fixed(Offset::from_seconds((5 * 60 + 45) * 60).unwrap());
    assert_eq!(days(&TimeZone::UTC, None), ("2030-03-01 +7 = 7".into(), 7, 7));
    assert_eq!(days(&kathmandu, None), ("2030-03-01 +3 = 3, 2030-03-02 +4 = 7".into(), 7, 7));
    assert_eq!(days(&kathmandu, Some("2030-03-02")), ("2030-03-02 +4 = 7".into(), 4, 7));
    assert_eq!(days(&kathmandu, Some("2031-01-01")), (String::new(), 0, 7));
}
