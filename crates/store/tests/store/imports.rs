use keyfall_core::Keys;
use keyfall_store::{Import, ImportRow, Imported, KeyChange, RequestId, StoreError};

use crate::books::*;

fn import(dry_run: bool) -> Import {
    let unlocked = vec!["wave".parse().unwrap(), "bow".parse().unwrap()];
    let alex = ImportRow { uuid: ALEX, crate_id: emotes(), keys: 3.into(), unlocked };
    let steve = ImportRow { uuid: STEVE, crate_id: emotes(), keys: 0.into(), unlocked: Vec::new() };
    Import { rows: vec![alex, steve], dry_run }
}

#[test]
fn an_import_run_twice_doubles_nothing_and_keeps_the_owners_edits() {
    let books = Books::with_alex(1);
    books.run(grant("Alex", "bow"));
    let added = Imported { rows: 2, already: 0, keys: 3, unlocks: 1 };
    assert_eq!([books.run(import(true)), books.run(import(false))], [added; 2]);
    books.run(keys("Alex", KeyChange::Take(2.into())));

    assert_eq!(books.run(import(false)), Imported { already: 2, ..Imported::default() });
    assert_eq!((books.keys("Alex"), books.unlocked("Alex").join(",")), (2, "bow,wave".to_owned()));
    books.assert_sound();
}

#[test]
fn an_imported_player_gets_a_name_but_no_start_keys_at_first_login() {
    let books = Books::new();
    books.run(import(false));
    assert_eq!(books.reader().account(&ALEX.to_string()).unwrap().unwrap().name, ALEX.to_string());
    assert!(books.run(login(ALEX, "Alex", 9)).first);
    assert_eq!(books.keys("Alex"), 3);
}

#[test]
fn an_import_that_would_overflow_a_balance_imports_nothing() {
    let books = Books::with_alex(0);
    books.run(keys("Alex", KeyChange::Set(Keys::MAX)));
    let mut request = import(false);
    request.rows.reverse();
    assert!(matches!(books.store.call(RequestId::random(), request), Err(StoreError::Invalid(_))));
    assert_eq!(books.reader().audit().unwrap().accounts, 1);
}
