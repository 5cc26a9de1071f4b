//! Dragging the cursor's stack over slots, which takes one packet to start, one for each slot and one to end.

use super::Inventory;
use super::layout::{CURSOR, capacity};
use crate::Item;

const START: i8 = 0;
const ADD_SLOT: i8 = 1;
const END: i8 = 2;

/// The drag in progress, if any. It holds no items, so it can be forgotten at any time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Drag(Option<Stroke>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Stroke {
    share: Share,
    slots: Vec<usize>,
}

/// What each slot gets, by the left, right and middle button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Share {
    Even,
    One,
    FullStack,
}

impl Drag {
    /// Forgets the drag, and says whether there was one.
    pub(super) fn abandon(&mut self) -> bool {
        self.0.take().is_some()
    }
}

impl Inventory {
    /// One packet of a drag. One that comes out of turn ends the drag.
    pub(super) fn drag(&mut self, drag: &mut Drag, button: i8, slot: Option<usize>, creative: bool) {
        let stroke = drag.0.take();
        let Some(carried) = self.cursor().cloned() else { return };
        let share = match button >> 2 {
            0 => Share::Even,
            1 => Share::One,
            2 if creative => Share::FullStack,
            _ => return,
        };
        match (button & 3, stroke) {
            (START, None) => drag.0 = Some(Stroke { share, slots: Vec::new() }),
            (ADD_SLOT, Some(mut stroke)) => {
                let has_enough =
                    stroke.share == Share::FullStack || usize::from(carried.count) > stroke.slots.len();
                let is_new = |slot: &usize| !stroke.slots.contains(slot);
                let slot =
                    slot.filter(is_new).filter(|&slot| has_enough && self.accepts(slot, &carried.item));
                stroke.slots.extend(slot);
                drag.0 = Some(stroke);
            }
            // The player may have left creative mode since the drag began.
            (END, Some(stroke)) if creative || stroke.share != Share::FullStack => self.share_out(&stroke),
            _ => {}
        }
    }

    /// A full stack of the same item is accepted too: it gets nothing, but counts when the shares are cut.
    fn accepts(&self, slot: usize, item: &Item) -> bool {
        capacity(slot, item) > 0 && self.is_empty_or_holds(slot, item)
    }

    fn share_out(&mut self, stroke: &Stroke) {
        let Some(carried) = self.cursor().cloned() else { return };
        let slots = u8::try_from(stroke.slots.len()).unwrap_or(u8::MAX);
        match (stroke.share, stroke.slots.as_slice()) {
            (_, []) | (Share::FullStack, [_]) => {}
            (share, &[slot]) => self.pick_up(slot, share == Share::Even),
            (Share::FullStack, targets) => {
                for &slot in targets {
                    let placed = self.put(slot, &carried.item, u8::MAX);
                    self.take(CURSOR, placed);
                }
            }
            _ if carried.count < slots => {}
            (share, targets) => {
                for &slot in targets {
                    self.transfer(CURSOR, slot, if share == Share::Even { carried.count / slots } else { 1 });
                }
            }
        }
    }
}
