use keyfall_core::Keys;
use keyfall_store::{ImportKeys, ImportedKeys, KeyChange, OldBalance, OldOwner};

use crate::books::*;

fn balance(owner: OldOwner, keys: u8, key_items: u32) -> OldBalance {
    OldBalance { owner, crate_id: emotes(), keys: keys.into(), key_items }
}

fn import(dry_run: bool) -> ImportKeys {
    let steve = OldOwner::Name("steve".parse().unwrap());
    ImportKeys {
        source: "old",
        balances: vec![balance(steve, 4, 1), balance(OldOwner::Uuid(ALEX), 3, 2)],
        dry_run,
    }
}

#[test]
fn keys_come_over_once_even_after_a_name_has_found_its_account() {
    let books = Books::new();
    let added = ImportedKeys { balances: 2, already: 0, keys: 7, key_items: 3 };
    assert_eq!([import(true).totals(), books.run(import(true)), books.run(import(false))], [added; 3]);
    books.run(login(ALEX, "Alex", 9));
    books.run(login(STEVE, "Steve", 0));

    assert_eq!(books.run(import(false)), ImportedKeys { already: 2, ..ImportedKeys::default() });
    assert_eq!([books.keys("Alex"), books.keys("Steve")], [3, 4]);
    let queued = "SELECT CAST(amount AS TEXT) FROM deliveries WHERE holder NOT LIKE 'name:%' ORDER BY holder";
    assert_eq!(books.select(queued), ["2", "1"]);
    books.assert_sound();
}

#[test]
fn a_name_that_has_an_account_is_paid_there() {
    let books = Books::new();
    books.run(login(STEVE, "Steve", 1));
    books.run(import(false));
    assert_eq!(books.keys("Steve"), 5);
}

#[test]
fn an_empty_balance_stands_in_for_start_keys_but_not_for_a_later_import() {
    let books = Books::new();
    books.run(ImportKeys {
        source: "old",
        balances: vec![balance(OldOwner::Uuid(ALEX), 0, 0)],
        dry_run: false,
    });
    books.run(login(ALEX, "Alex", 9));
    books.run(import(false));
    assert_eq!(books.keys("Alex"), 3);
}

#[test]
fn one_balance_that_does_not_fit_imports_none() {
    let books = Books::with_alex(0);
    books.run(keys("Alex", KeyChange::Set(Keys::MAX)));
    assert!(books.refusal(import(false)).contains("Alex would have more than"));
    assert_eq!(books.run(import(true)).already, 0);
}
