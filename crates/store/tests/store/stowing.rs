use keyfall_core::{Counted, Inventory, Item};
use keyfall_store::{Actor, Gift, Record, Refused, Rewrite, RewriteInventory, Transaction};

use crate::books::*;
use crate::history::events;
use crate::items::*;

const HAND: usize = 36;

pub(crate) fn ring() -> Item {
    let counted = Counted { crate_id: emotes(), reward: "ring".parse().unwrap() };
    Item::thing("gold_nugget", 64, vec![7]).counted_as(counted)
}

fn change(cause: &str, version: i64) -> Transaction {
    Transaction::new("charms", cause, ALEX).require_version("character", version)
}

fn save(version: i64, sheet: &str) -> Transaction {
    change("character", version).put("character", sheet)
}

fn wear(books: &Books, version: i64) -> Transaction {
    change("wear", version).stow("character", books.inventory(ALEX), HAND)
}

fn take_off(version: i64) -> Transaction {
    change("take-off", version).unstow("character", 0)
}

fn character(books: &Books) -> Record {
    books.account("Alex").record("charms", "character").clone()
}

/// Two rings waited for the name. Alex wears one and holds the other, and the character is at version 2.
fn dressed() -> Books {
    let books = Books::new();
    books.run(gift("Alex", Gift::Item { item: ring(), count: 2 }));
    books.run(login(ALEX, "Alex", 0));
    books.claim(ALEX);
    assert!(books.run(save(0, "strong")).is_ok() && books.run(wear(&books, 1)).is_ok());
    books
}

#[test]
fn a_worn_item_leaves_the_inventory_and_the_very_same_comes_back() {
    let mut books = dressed();
    books.restart();
    assert_eq!((character(&books).value, character(&books).items), ("strong".into(), vec![ring()]));
    assert_eq!(books.inventory(ALEX).totals(), [(ring(), 1)].into());
    books.assert_sound();

    books.run(take_off(2)).unwrap();
    assert_eq!((character(&books).items, books.pending("Alex")), (vec![], 1));
    books.claim(ALEX);
    assert_eq!(books.inventory(ALEX).totals(), [(ring(), 2)].into());
    let told: Vec<_> = events(&books, "Alex").iter().map(|it| format!("{} {}", it.reason, it.note)).collect();
    assert_eq!(told[2..], ["wear 1 emotes:ring", "take-off 1 emotes:ring"]);
    books.assert_sound();
}

#[test]
fn what_was_decided_from_a_stale_character_or_inventory_changes_nothing() {
    let books = dressed();
    let before = (character(&books), books.inventory(ALEX));
    let mut forged = books.inventory(ALEX);
    forged.add(&ring(), 1);
    for stale in [save(1, "weak"), wear(&books, 1), take_off(3)] {
        assert_eq!(books.run(stale), Err(Refused::StaleRecord("character".into())));
    }
    assert_eq!(books.run(change("wear", 2).stow("character", forged, HAND)), Err(Refused::StaleInventory));
    assert_eq!((character(&books), books.inventory(ALEX)), before);
}

#[test]
fn only_counted_items_are_worn_and_only_worn_ones_taken_off() {
    let books = dressed();
    books.conjure(ALEX, HAND, thing("stone"), 1);
    assert!(books.refusal(wear(&books, 2)).contains("no counted item"));
    assert!(books.refusal(change("take-off", 2).unstow("character", 1)).contains("no item 1"));
    assert!(books.refusal(save(2, &"x".repeat(70_000))).contains("65536"));
    assert_eq!(
        books.run(Transaction::new("charms", "character", STEVE).put("character", "")),
        Err(Refused::UnknownPlayer)
    );
    books.assert_sound();
}

#[test]
fn the_ledger_follows_counted_items_through_trades_creative_mode_and_clear() {
    let books = dressed();
    books.run(login(STEVE, "Steve", 0));
    let dropped = books.drop_held(ALEX, true);
    books.assert_sound();
    books.pick_up(STEVE, dropped);
    books.conjure(STEVE, 9, ring(), 5);
    books.assert_sound();
    let (inventory, reason) = (Inventory::default(), Rewrite::Clear);
    books.run(RewriteInventory { uuid: STEVE, inventory, reason, actor: Actor::Console });
    assert_eq!(events(&books, "Steve").pop().unwrap().note, "6 emotes:ring");
    books.assert_sound();
}

#[test]
fn the_audit_notices_a_counted_item_that_was_copied_or_lost() {
    let worn = serde_json::to_string(&[ring(), ring()]).unwrap();
    for (edit, fault) in [
        (
            format!("UPDATE records SET items = '{worn}'"),
            "), stowed: has 2 emotes:ring, but the ledger adds up to 1",
        ),
        ("DELETE FROM records".into(), "), stowed: has 0 emotes:ring, but the ledger adds up to 1"),
        ("DELETE FROM inventories".into(), "): has 0 emotes:ring, but the ledger adds up to 1"),
    ] {
        let books = dressed();
        books.edit(&edit);
        assert_eq!(books.problems(), [format!("Alex ({ALEX}{fault}")]);
    }
}
