//! What a click in the player's own window does.

use std::ops::Range;

use super::layout::{ARMOR, CURSOR, HOTBAR, MAIN, OFF_HAND, capacity, worn_in};
use super::{Drag, Inventory};
use crate::Stack;

const PICK_UP: u8 = 0;
const QUICK_MOVE: u8 = 1;
const SWAP: u8 = 2;
const CLONE: u8 = 3;
const THROW: u8 = 4;
const DRAG: u8 = 5;
const COLLECT: u8 = 6;

const OUTSIDE: i16 = -999;
const OFF_HAND_BUTTON: i8 = 40;

/// The three numbers of a click packet that the server believes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlotClick {
    /// The kind of click, from 0 to 6.
    pub mode: u8,
    /// The mouse button, the key, or the stage of a drag.
    pub button: i8,
    /// The slot, or -999 for outside the window.
    pub slot: i16,
}

impl Inventory {
    /// Applies a click, and returns what it threw out. Numbers that mean nothing do nothing.
    ///
    /// Items are created only when `creative` is set, by a middle click or a middle drag.
    #[doc(hidden)]
    pub fn click(&mut self, drag: &mut Drag, click: SlotClick, creative: bool) -> Option<Stack> {
        let SlotClick { mode, button, .. } = click;
        let slot = usize::try_from(click.slot).ok().filter(|&slot| slot < Self::SLOTS);
        if mode == DRAG {
            self.drag(drag, button, slot, creative);
            return None;
        }
        // A click in the middle of a drag only ends the drag.
        if drag.abandon() {
            return None;
        }

        let is_carrying = self.cursor().is_some();
        match (mode, button, slot) {
            (PICK_UP | QUICK_MOVE, 0, None) if click.slot == OUTSIDE => return self.take(CURSOR, u8::MAX),
            (PICK_UP | QUICK_MOVE, 1, None) if click.slot == OUTSIDE => return self.take(CURSOR, 1),
            (PICK_UP, 0 | 1, Some(slot)) => self.pick_up(slot, button == 0),
            (QUICK_MOVE, 0 | 1, Some(slot)) => while self.quick_move(slot) {},
            (SWAP, 0..=8, Some(slot)) => {
                return self.swap(slot, HOTBAR.start + usize::from(button.unsigned_abs()));
            }
            (SWAP, OFF_HAND_BUTTON, Some(slot)) => return self.swap(slot, OFF_HAND),
            // The button is whichever one is bound to Pick Block.
            (CLONE, _, Some(slot)) if creative && !is_carrying => {
                let item = self.slot(slot)?.item.clone();
                self.put(CURSOR, &item, u8::MAX);
            }
            (THROW, 0, Some(slot)) if !is_carrying => return self.take(slot, 1),
            (THROW, 1, Some(slot)) if !is_carrying => return self.take(slot, u8::MAX),
            (COLLECT, 0 | 1, Some(slot)) if self.slot(slot).is_none() => self.collect(button == 1),
            _ => {}
        }
        None
    }

    /// A plain left or right click.
    pub(super) fn pick_up(&mut self, slot: usize, left: bool) {
        match self.cursor() {
            None => self.transfer(slot, CURSOR, if left { u8::MAX } else { self.count(slot).div_ceil(2) }),
            Some(carried) if self.is_empty_or_holds(slot, &carried.item) => {
                self.transfer(CURSOR, slot, if left { u8::MAX } else { 1 })
            }
            Some(_) => self.exchange(CURSOR, slot),
        };
    }

    /// One round of a shift-click, which repeats while anything moves: of a stack of pumpkins, one is worn
    /// and the rest change rows.
    fn quick_move(&mut self, from: usize) -> bool {
        let Some(stack) = self.slot(from) else { return false };
        let worn = worn_in(&stack.item).filter(|&worn| from >= ARMOR.end && self.slot(worn).is_none());
        let targets = match worn {
            Some(worn) => worn..worn + 1,
            None if MAIN.contains(&from) => HOTBAR,
            None if HOTBAR.contains(&from) => MAIN,
            None => MAIN.start..HOTBAR.end,
        };
        self.spread(from, targets)
    }

    /// Tops up the stacks among `targets`, then uses the first empty one. Says whether anything moved.
    fn spread(&mut self, from: usize, targets: Range<usize>) -> bool {
        let before = self.count(from);
        let (stacks, empty): (Vec<_>, Vec<_>) = targets.partition(|&slot| self.slot(slot).is_some());
        for to in stacks.into_iter().chain(empty.first().copied()) {
            self.transfer(from, to, u8::MAX);
        }
        self.count(from) < before
    }

    /// A number key, or the key that swaps hands.
    fn swap(&mut self, slot: usize, hand: usize) -> Option<Stack> {
        if self.exchange(slot, hand) || capacity(slot, &self.slot(hand)?.item) == 0 {
            return None;
        }
        // Only one of the stack can be worn, so the hand stays full and what was worn needs another place.
        let worn = self.slots[slot].take();
        self.transfer(hand, slot, u8::MAX);
        self.put_back(worn?)
    }

    /// A double click, which breaks into full stacks last.
    fn collect(&mut self, backwards: bool) {
        for spare_full_stacks in [true, false] {
            for step in 0..Self::SLOTS {
                let slot = if backwards { Self::SLOTS - 1 - step } else { step };
                let is_full = self.slot(slot).is_some_and(|stack| stack.count == stack.item.max_stack());
                if self.cursor().is_some() && !(spare_full_stacks && is_full) {
                    self.transfer(slot, CURSOR, u8::MAX);
                }
            }
        }
    }
}
