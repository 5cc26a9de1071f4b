mod guards;

use crate::books::*;

/// Alex won `wave` and a duplicate that paid nothing, and has one key left. Two keys wait for Steve.
fn played() -> Books {
    let books = Books::with_alex(3);
    books.opened(open(ALEX, &["wave"], 2, 0));
    books.run(give("Steve", 2));
    books
}

#[track_caller]
fn assert_caught(edit: &str, holder: &str, fault: &str) {
    let books = played();
    books.edit(edit);
    let problems = books.problems();
    assert!(problems.iter().any(|line| line.starts_with(holder) && line.contains(fault)), "{problems:?}");
}

#[test]
fn honest_books_pass() {
    let audit = played().reader().audit().unwrap();
    assert_eq!((audit.accounts, audit.entries, audit.problems, audit.unlisted), (1, 5, vec![], 0));
}

#[test]
fn an_edited_balance_is_caught() {
    let books = played();
    books.edit("UPDATE balances SET amount = 9 WHERE amount = 1");
    assert_eq!(
        books.problems(),
        [format!("Alex ({ALEX}): the balance of emotes keys is 9, but the ledger adds up to 1")]
    );
}

#[test]
fn a_deleted_held_gift_is_caught() {
    assert_caught(
        "DELETE FROM balances WHERE holder = 'name:steve'",
        "steve",
        "is 0, but the ledger adds up to 2",
    );
}

#[test]
fn a_deleted_unlock_is_caught() {
    assert_caught("DELETE FROM unlocks", "Alex", "lacks the emotes unlock wave");
}

#[test]
fn a_forged_unlock_is_caught() {
    assert_caught(
        &format!("INSERT INTO unlocks VALUES ('{ALEX}', 'emotes', 'bow', 2)"),
        "Alex",
        "has the emotes unlock bow",
    );
}

#[test]
fn a_forged_op_is_caught() {
    assert_caught(&format!("INSERT INTO operators VALUES ('{ALEX}')"), "Alex", "has op");
}

#[test]
fn a_deleted_account_is_caught() {
    assert_caught("DELETE FROM starts; DELETE FROM accounts", &ALEX.to_string(), "has no account");
}

#[test]
fn a_prize_erased_from_both_sides_of_the_books_is_caught() {
    assert_caught(
        "DELETE FROM unlocks; DELETE FROM ledger WHERE reason = 'win'",
        "Alex",
        "paid for: 2, prizes: 1",
    );
}

#[test]
fn any_deleted_ledger_entry_is_caught() {
    for id in 1..=5 {
        assert_caught(&format!("DELETE FROM ledger WHERE id = {id}"), "", "");
    }
}

#[test]
fn problems_beyond_a_thousand_are_only_counted() {
    let books = played();
    books.edit(
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1200)
         INSERT INTO balances SELECT 'name:bot' || n, 'key', 'emotes', 1 FROM numbers",
    );
    let audit = books.reader().audit().unwrap();
    assert_eq!((audit.problems.len(), audit.unlisted), (1000, 200));
}
