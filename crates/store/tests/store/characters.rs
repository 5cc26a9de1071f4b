use keyfall_core::{Counted, Inventory, Item};
use keyfall_store::{Actor, Character, Gift, Rewrite, RewriteInventory, SaveCharacter, TakeOff, Wear};

use crate::books::*;
use crate::history::events;
use crate::items::*;

const HAND: usize = 36;

fn ring() -> Item {
    let counted = Counted { crate_id: emotes(), reward: "ring".parse().unwrap() };
    Item::thing("gold_nugget", 64, vec![7]).counted_as(counted)
}

fn save(version: i64, sheet: &str) -> SaveCharacter {
    SaveCharacter { uuid: ALEX, crate_id: emotes(), version, sheet: sheet.into() }
}

fn wear(books: &Books, version: i64) -> Wear {
    Wear { uuid: ALEX, crate_id: emotes(), version, inventory: books.inventory(ALEX), slot: HAND }
}

fn take_off(version: i64) -> TakeOff {
    TakeOff { uuid: ALEX, crate_id: emotes(), version, index: 0 }
}

fn character(books: &Books) -> Character {
    books.account("Alex").characters[&emotes()].clone()
}

/// Two rings waited for the name. Alex wears one and holds the other, and the character is at version 2.
fn dressed() -> Books {
    let books = Books::new();
    books.run(gift("Alex", Gift::Item { item: ring(), count: 2 }));
    books.run(login(ALEX, "Alex", 0));
    books.claim(ALEX);
    assert!(books.run(save(0, "strong")) && books.run(wear(&books, 1)));
    books
}

#[test]
fn a_worn_item_leaves_the_inventory_and_the_very_same_comes_back() {
    let mut books = dressed();
    books.restart();
    assert_eq!((character(&books).sheet, character(&books).worn), ("strong".into(), vec![ring()]));
    assert_eq!(books.inventory(ALEX).totals(), [(ring(), 1)].into());
    books.assert_sound();

    assert!(books.run(take_off(2)));
    assert_eq!((character(&books).worn, books.pending("Alex")), (vec![], 1));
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
    let mut forged = wear(&books, 2);
    forged.inventory.add(&ring(), 1);
    let answers =
        [books.run(save(1, "weak")), books.run(wear(&books, 1)), books.run(take_off(3)), books.run(forged)];
    assert_eq!(answers, [false; 4]);
    assert_eq!((character(&books), books.inventory(ALEX)), before);
}

#[test]
fn only_counted_items_are_worn_and_only_worn_ones_taken_off() {
    let books = dressed();
    books.conjure(ALEX, HAND, thing("stone"), 1);
    assert!(books.refusal(wear(&books, 2)).contains("no counted item"));
    assert!(books.refusal(TakeOff { index: 1, ..take_off(2) }).contains("no worn item 1"));
    assert!(books.refusal(save(2, &"x".repeat(70_000))).contains("65536"));
    assert!(books.refusal(SaveCharacter { uuid: STEVE, ..save(0, "") }).contains("has no account"));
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
            format!("UPDATE characters SET worn = '{worn}'"),
            "), worn: has 2 emotes:ring, but the ledger adds up to 1",
        ),
        ("DELETE FROM characters".into(), "), worn: has 0 emotes:ring, but the ledger adds up to 1"),
        ("DELETE FROM inventories".into(), "): has 0 emotes:ring, but the ledger adds up to 1"),
    ] {
        let books = dressed();
        books.edit(&edit);
        assert_eq!(books.problems(), [format!("Alex ({ALEX}{fault}")]);
    }
}
