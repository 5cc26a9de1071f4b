use keyfall_core::{BatchId, Inventory, Item, Stack, Thing};

/// `key` is a key item, and any other word is a material with its usual stack limit.
pub(crate) fn item(name: &str) -> Item {
    match name {
        "key" => Item::Key { crate_id: "emotes".parse().unwrap(), batch: 7.into() },
        "egg" => Item::thing(name, 16, Vec::new()),
        "dirt" | "stone" | "carved_pumpkin" | "player_head" => Item::thing(name, 64, Vec::new()),
        _ => Item::thing(name, 1, Vec::new()),
    }
}

pub(crate) fn stack(name: &str, count: u8) -> Stack {
    Stack { item: item(name), count }
}

pub(crate) fn holding(stacks: &[(usize, &str, u8)]) -> Inventory {
    let mut inventory = Inventory::default();
    stacks.iter().for_each(|&(slot, name, count)| assert!(inventory.set(slot, Some(stack(name, count)))));
    inventory
}

#[test]
fn added_items_top_up_the_hands_then_other_stacks_then_fill_the_hotbar() {
    let mut inventory = holding(&[(9, "egg", 15), (38, "egg", 15), (45, "egg", 15)]);
    assert_eq!(inventory.add(&item("egg"), 2), 0);
    assert_eq!(inventory, holding(&[(9, "egg", 15), (38, "egg", 16), (45, "egg", 16)]));
    inventory.add(&item("egg"), 20);
    assert_eq!([9, 36, 37].map(|slot| inventory.slot(slot).unwrap().count), [16, 16, 3]);
}

#[test]
fn what_does_not_fit_is_returned() {
    let mut inventory = holding(&[(45, "key", 60), (1, "key", 1)]);
    assert_eq!(inventory.room_for(&item("key")), 36 * 64 + 4);
    assert_eq!(inventory.add(&item("key"), u32::MAX), u32::MAX - 36 * 64 - 4);
    assert!(!inventory.has_free_slot());
    assert_eq!(inventory.stow(), [stack("key", 1)]);
    assert_eq!(inventory.clear(), 37 * 64);
}

#[test]
fn keys_of_two_batches_do_not_stack() {
    let mut inventory = holding(&[(36, "key", 1)]);
    inventory.add(&Item::Key { crate_id: "emotes".parse().unwrap(), batch: 8.into() }, 1);
    assert_eq!(inventory.held(), Some(&stack("key", 1)));
}

#[test]
fn the_hands_follow_the_selected_slot() {
    let mut inventory = holding(&[(38, "dirt", 3), (45, "key", 2)]);
    assert!(inventory.select(2) && !inventory.select(9));
    assert_eq!(inventory.drop_held(false), Some(stack("dirt", 1)));
    inventory.swap_hands();
    assert_eq!((inventory.drop_held(true), inventory.drop_held(true)), (Some(stack("key", 2)), None));
}

#[test]
fn a_right_click_swaps_armor_but_does_not_wear_a_pumpkin() {
    let mut inventory = holding(&[(6, "iron_chestplate", 1), (36, "elytra", 1), (45, "carved_pumpkin", 1)]);
    assert!(inventory.equip_held(false) && !inventory.equip_held(true));
    assert_eq!(
        inventory,
        holding(&[(6, "elytra", 1), (36, "iron_chestplate", 1), (45, "carved_pumpkin", 1)])
    );
}

#[test]
fn a_creative_player_cannot_break_the_limits() {
    let mut inventory = Inventory::default();
    for (slot, name) in [(0, "dirt"), (46, "dirt"), (usize::MAX, "dirt"), (5, "key"), (5, "iron_boots")] {
        assert!(!inventory.set(slot, Some(stack(name, 1))));
    }
    let heavy = Item::thing("book", 1, vec![0; Thing::DATA_MAX + 1]);
    assert!(!inventory.set(9, Some(Stack { item: heavy, count: 1 })));
    assert!(inventory.set(9, Some(stack("egg", 200))) && inventory.set(10, Some(stack("egg", 0))));
    assert_eq!(inventory, holding(&[(9, "egg", 16)]));
}

#[test]
fn the_stored_form_stays_as_it_is() {
    let json = r#"{"slots":{"36":{"item":{"key":{"crate_id":"emotes","batch":"0000000000000007"}},"count":2}},"cursor":{"item":{"thing":{"material":"paper","max_stack":64,"data":"AQID"}},"count":1},"selected":0}"#;
    let inventory: Inventory = serde_json::from_str(json).unwrap();
    assert_eq!(inventory.cursor().unwrap().item, Item::thing("paper", 64, vec![1, 2, 3]));
    assert_eq!(serde_json::to_string(&inventory).unwrap(), json);

    for (good, bad) in [
        ("36", "0"),
        ("36", "5"),
        ("36", "46"),
        (":2}", ":0}"),
        (":2}", ":65}"),
        (":0}", ":9}"),
        ("AQID", "?"),
    ] {
        assert!(serde_json::from_str::<Inventory>(&json.replace(good, bad)).is_err(), "{bad}");
    }
}

#[test]
fn a_batch_id_is_exactly_sixteen_hex_digits() {
    assert_eq!("00000000000000FF".parse::<BatchId>().unwrap().to_string(), "00000000000000ff");
    assert!(
        ["ff", "+00000000000000f", "000000000000000g"].iter().all(|text| text.parse::<BatchId>().is_err())
    );
}
