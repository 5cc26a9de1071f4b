use keyfall_core::{Drag, Inventory, Item, SlotClick, Stack};
use keyfall_store::Craft;

use crate::books::*;
use crate::history::events;
use crate::items::*;

const HELMET_SLOT: usize = 5;

fn helmet(data: &[u8]) -> Item {
    Item::thing("iron_helmet", 1, data.to_vec())
}

fn pick_up(inventory: &mut Inventory, slot: i16) {
    inventory.click(&mut Drag::default(), SlotClick { mode: 0, button: 0, slot }, false);
}

#[test]
fn a_trim_item_is_used_up_and_changes_the_armor_once() {
    let books = Books::with_key_items(1);
    books.conjure(ALEX, HELMET_SLOT, helmet(&[]), 1);
    books.conjure(ALEX, 9, thing("template"), 2);
    let mut before = books.inventory(ALEX);
    pick_up(&mut before, 9);
    let mut after = before.clone();
    assert_eq!(after.take_from_cursor(), Some(Stack { item: thing("template"), count: 1 }));
    after.set(HELMET_SLOT, Some(Stack { item: helmet(&[1]), count: 1 }));

    let craft = Craft { uuid: ALEX, before, after: after.clone() };
    assert_eq!([books.run(craft.clone()), books.run(craft)], [true, false]);
    assert_eq!(books.inventory(ALEX), after);
    let event = events(&books, "Alex").pop().unwrap();
    assert_eq!((&*event.reason, &*event.note), ("craft", "-1 iron_helmet, -1 template, 1 iron_helmet"));
    books.assert_sound();
}

#[test]
fn key_items_are_neither_made_nor_used_up_by_crafting() {
    let books = Books::with_key_items(1);
    let before = books.inventory(ALEX);
    let (mut more, mut fewer) = (before.clone(), before.clone());
    more.set(9, before.held().cloned());
    fewer.drop_held(true);
    for after in [more, fewer] {
        assert!(books.refusal(Craft { uuid: ALEX, before: before.clone(), after }).contains("a key item"));
    }
    assert_eq!(books.inventory(ALEX), before);
}
