use keyfall_store::{Actor, Gift, Refresh, RequestId, Reset, ResetTotals};

use crate::books::*;
use crate::history::events;

/// Alex has 2 emotes keys, an unlock, 4 trims keys and a key item. Steve has 5 keys, and 1 is held for Sam.
fn season() -> Books {
    let books = Books::with_key_items(2);
    books.use_key(ALEX);
    books.run(give("Alex", 2));
    books.run(gift("Alex", Gift::Keys { crate_id: "trims".parse().unwrap(), amount: 4.into() }));
    books.run(give("Steve", 5));
    books.run(give("Sam", 1));
    books
}

pub(crate) fn reset(player: Option<&str>) -> Reset {
    let player = player.map(|name| name.parse().unwrap());
    Reset { player, crate_id: None, keep_keys: false, preview: false, actor: Actor::Console }
}

#[test]
fn a_preview_counts_what_a_reset_then_removes() {
    let books = season();
    let totals = Some(ResetTotals { accounts: 3, keys: 12, unlocks: 1, wallets: 0 });
    assert_eq!(books.run(Reset { preview: true, ..reset(None) }), totals);
    assert_eq!(books.run(reset(None)), totals);
    assert_eq!(books.run(reset(None)), Some(ResetTotals::default()));

    let accounts =
        books.store.call(RequestId::random(), Refresh { players: vec![ALEX, STEVE] }).unwrap().accounts;
    assert!(accounts.len() == 2 && accounts.iter().all(|account| account.crates.is_empty()));
    assert_eq!(books.key_items(ALEX), 1);
    books.assert_sound();
}

#[test]
fn one_player_is_reset_in_one_crate_and_gets_start_keys_again() {
    let books = season();
    assert_eq!(books.run(reset(Some("Nobody"))), None);
    let totals = books.run(Reset { crate_id: Some(emotes()), ..reset(Some("alex")) });
    assert_eq!(totals, Some(ResetTotals { accounts: 1, keys: 2, unlocks: 1, wallets: 0 }));
    let event = events(&books, "Alex").pop().unwrap();
    assert_eq!((event.reason.as_str(), event.keys, event.lost.len()), ("reset", -2, 1));

    books.run(login(ALEX, "Alex", 3));
    books.run(login(STEVE, "Steve", 3));
    assert_eq!((books.keys("Alex"), books.keys("Steve")), (3, 5));
    books.assert_sound();
}

#[test]
fn kept_keys_bring_no_new_start_keys() {
    let books = season();
    let totals = books.run(Reset { keep_keys: true, ..reset(None) });
    assert_eq!(totals, Some(ResetTotals { accounts: 1, keys: 0, unlocks: 1, wallets: 0 }));
    books.run(login(ALEX, "Alex", 3));
    assert_eq!((books.keys("Alex"), books.unlocked("Alex").len()), (2, 0));
}
