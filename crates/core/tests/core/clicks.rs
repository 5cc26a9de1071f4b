use keyfall_core::{Drag, Inventory, SlotClick, Stack};
use proptest::prelude::*;

use crate::inventories::{holding, item, stack};
use crate::repeatable;

type Click = (u8, i8, i16);
type Slots<'a> = &'a [(usize, &'a str, u8)];

/// Stands for the cursor in a list of slots.
const CURSOR: usize = 99;

fn play(inventory: &mut Inventory, clicks: &[Click], creative: bool) -> Vec<Stack> {
    let mut drag = Drag::default();
    let click =
        |&(mode, button, slot)| inventory.click(&mut drag, SlotClick { mode, button, slot }, creative);
    clicks.iter().filter_map(click).collect()
}

fn arranged(slots: Slots<'_>) -> Inventory {
    let in_grid: Vec<_> =
        slots.iter().map(|&(at, name, n)| (if at == CURSOR { 4 } else { at }, name, n)).collect();
    let mut inventory = holding(&in_grid);
    play(&mut inventory, &[(0, 0, 4)], false);
    inventory
}

/// Checks where the clicks leave everything, and returns what they threw out.
#[track_caller]
fn check(before: Slots<'_>, clicks: &[Click], after: Slots<'_>) -> Vec<Stack> {
    let mut inventory = arranged(before);
    let thrown = play(&mut inventory, clicks, false);
    assert_eq!(inventory, arranged(after));
    thrown
}

fn drag(button: i8, slots: &[i16]) -> Vec<Click> {
    let over = slots.iter().map(|&slot| (5, button * 4 + 1, slot));
    [(5, button * 4, -999)].into_iter().chain(over).chain([(5, button * 4 + 2, -999)]).collect()
}

#[test]
fn a_left_click_takes_places_merges_and_swaps() {
    check(&[(9, "egg", 5)], &[(0, 0, 9), (0, 0, 10)], &[(10, "egg", 5)]);
    check(&[(9, "egg", 10), (CURSOR, "egg", 10)], &[(0, 0, 9)], &[(9, "egg", 16), (CURSOR, "egg", 4)]);
    check(&[(9, "egg", 1), (CURSOR, "key", 2)], &[(0, 0, 9)], &[(9, "key", 2), (CURSOR, "egg", 1)]);
}

#[test]
fn a_right_click_takes_the_larger_half_and_places_one() {
    check(&[(9, "key", 5)], &[(0, 1, 9), (0, 1, 10)], &[(9, "key", 2), (10, "key", 1), (CURSOR, "key", 2)]);
}

#[test]
fn only_a_click_outside_the_window_throws_from_the_cursor() {
    let thrown = check(&[(CURSOR, "key", 5)], &[(0, 0, -1), (4, 0, -999), (0, 1, -999), (0, 0, -999)], &[]);
    assert_eq!(thrown, [stack("key", 1), stack("key", 4)]);
}

#[test]
fn q_throws_one_and_control_q_the_stack_unless_something_is_carried() {
    assert_eq!(check(&[(9, "key", 5)], &[(4, 0, 9), (4, 1, 9)], &[]), [stack("key", 1), stack("key", 4)]);
    let carrying = [(9, "key", 5), (CURSOR, "egg", 1)];
    check(&carrying, &[(4, 1, 9)], &carrying);
}

#[test]
fn an_armor_slot_takes_one_fitting_piece() {
    check(&[(CURSOR, "key", 1)], &[(0, 0, 5), (0, 0, 0)], &[(CURSOR, "key", 1)]);
    check(&[(CURSOR, "iron_boots", 1)], &[(0, 0, 7), (0, 0, 8)], &[(8, "iron_boots", 1)]);
    check(&[(CURSOR, "player_head", 3)], &[(0, 0, 5)], &[(5, "player_head", 1), (CURSOR, "player_head", 2)]);
    let two_for_one = [(5, "iron_helmet", 1), (CURSOR, "player_head", 2)];
    check(&two_for_one, &[(0, 0, 5)], &two_for_one);
}

#[test]
fn a_shift_click_changes_rows_and_tops_up_stacks_first() {
    check(&[(9, "egg", 10), (40, "egg", 12)], &[(1, 0, 9)], &[(36, "egg", 6), (40, "egg", 16)]);
    check(
        &[(44, "key", 1), (1, "egg", 1), (45, "dirt", 1)],
        &[(1, 0, 44), (1, 1, 1), (1, 0, 45)],
        &[(9, "key", 1), (10, "egg", 1), (11, "dirt", 1)],
    );
}

#[test]
fn a_shift_click_equips_where_the_slot_is_free() {
    check(
        &[(9, "shield", 1), (10, "shield", 1)],
        &[(1, 0, 9), (1, 0, 10)],
        &[(45, "shield", 1), (36, "shield", 1)],
    );
    check(&[(9, "carved_pumpkin", 3)], &[(1, 0, 9)], &[(5, "carved_pumpkin", 1), (36, "carved_pumpkin", 2)]);
    check(
        &[(1, "elytra", 1), (8, "iron_boots", 1)],
        &[(1, 0, 1), (1, 0, 8)],
        &[(9, "elytra", 1), (10, "iron_boots", 1)],
    );
}

#[test]
fn number_keys_swap_with_the_hotbar_and_the_off_hand() {
    check(
        &[(9, "key", 2), (38, "egg", 1)],
        &[(2, 2, 9), (2, 40, 9), (2, 9, 38)],
        &[(38, "key", 2), (45, "egg", 1)],
    );
    check(&[(36, "key", 1)], &[(2, 0, 5), (2, 0, 36), (2, 0, 0)], &[(36, "key", 1)]);
}

#[test]
fn a_helmet_displaced_by_a_stack_of_heads_goes_back_in_or_is_thrown() {
    let before = [(5, "iron_helmet", 1), (36, "player_head", 3)];
    check(&before, &[(2, 0, 5)], &[(5, "player_head", 1), (36, "player_head", 2), (37, "iron_helmet", 1)]);
    let mut full = arranged(&before);
    full.add(&item("dirt"), u32::MAX);
    assert_eq!(play(&mut full, &[(2, 0, 5)], false), [stack("iron_helmet", 1)]);
}

#[test]
fn a_left_drag_shares_evenly_and_a_right_drag_gives_one_each() {
    let before = [(CURSOR, "egg", 11), (10, "egg", 15), (12, "key", 1)];
    check(
        &before,
        &drag(0, &[9, 9, 10, 11, 12, 5]),
        &[(CURSOR, "egg", 4), (9, "egg", 3), (10, "egg", 16), (11, "egg", 3), (12, "key", 1)],
    );
    check(&[(CURSOR, "key", 2)], &drag(1, &[9, 10, 11]), &[(9, "key", 1), (10, "key", 1)]);
    check(&[(CURSOR, "key", 2)], &drag(0, &[9]), &[(9, "key", 2)]);
}

#[test]
fn another_click_ends_a_drag_and_does_nothing_else() {
    let mut clicks = drag(0, &[9, 10]);
    clicks.insert(3, (0, 0, 11));
    check(&[(CURSOR, "key", 2)], &clicks, &[(CURSOR, "key", 2)]);
}

#[test]
fn a_double_click_collects_from_full_stacks_last() {
    let before = [(CURSOR, "egg", 1), (9, "egg", 16), (20, "egg", 5), (21, "key", 1)];
    check(&before, &[(6, 0, 21)], &before);
    check(&before, &[(6, 0, 30)], &[(CURSOR, "egg", 16), (9, "egg", 6), (21, "key", 1)]);
}

#[test]
fn the_middle_button_copies_only_in_creative() {
    let clicks = [vec![(3, 2, 9)], drag(2, &[10, 11])].concat();
    check(&[(9, "egg", 1)], &clicks, &[(9, "egg", 1)]);
    let mut inventory = arranged(&[(9, "egg", 1)]);
    play(&mut inventory, &clicks, true);
    assert_eq!(inventory, arranged(&[(9, "egg", 1), (10, "egg", 16), (11, "egg", 16)]));
}

fn inventories() -> impl Strategy<Value = Inventory> {
    let names =
        prop::sample::select(&["key", "egg", "dirt", "player_head", "iron_helmet", "elytra", "shield"][..]);
    prop::collection::vec((0..46usize, names, 1..=64u8), 0..120).prop_map(|stacks| {
        let mut inventory = Inventory::default();
        for (slot, name, count) in stacks {
            inventory.set(slot, Some(stack(name, count)));
        }
        inventory
    })
}

/// Mostly numbers that mean something, because arbitrary ones hardly ever do.
fn clicks() -> impl Strategy<Value = Vec<Click>> {
    let slot = || prop_oneof![8 => 0..46i16, 2 => 5..7i16, 1 => Just(-999), 1 => any::<i16>()];
    let button = prop_oneof![6 => 0..2i8, 2 => 0..11i8, 1 => Just(40), 1 => any::<i8>()];
    let gesture = prop_oneof![
        8 => (0..7u8, button, slot()).prop_map(|click| vec![click]),
        2 => (0..3i8, prop::collection::vec(slot(), 0..6)).prop_map(|(button, slots)| drag(button, &slots)),
        1 => any::<Click>().prop_map(|click| vec![click]),
    ];
    prop::collection::vec(gesture, 0..80).prop_map(|gestures| gestures.concat())
}

/// Reading an inventory back checks every stack against its limit and its slot.
fn is_valid(inventory: &Inventory) -> bool {
    serde_json::from_value(serde_json::to_value(inventory).unwrap())
        .is_ok_and(|read: Inventory| read == *inventory)
}

proptest! {
    #![proptest_config(repeatable())]

    #[test]
    fn no_clicks_create_or_destroy_an_item(mut inventory in inventories(), clicks in clicks()) {
        let before = inventory.totals();
        let mut thrown = play(&mut inventory, &clicks, false);
        prop_assert!(is_valid(&inventory));
        thrown.extend(inventory.stow());

        let mut after = inventory.totals();
        for stack in thrown {
            prop_assert!((1..=stack.item.max_stack()).contains(&stack.count));
            *after.entry(stack.item).or_default() += u32::from(stack.count);
        }
        prop_assert_eq!(after, before);
    }

    #[test]
    fn no_creative_clicks_overfill_a_stack(mut inventory in inventories(), clicks in clicks()) {
        play(&mut inventory, &clicks, true);
        prop_assert!(is_valid(&inventory));
    }
}
