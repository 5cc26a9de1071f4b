//! What a player has been told that they won, and whether it agrees with the reels and the books.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use keyfall_store::Account;
use keyfall_wire::Version;
use valence::protocol::{RawBytes, VarInt};

use super::text;
use super::wire::Payload;

/// Where the prizes of four reels land.
const PRIZE_SLOTS: [i16; 4] = [19, 21, 23, 25];
const START_KEYS: u32 = 1;

#[derive(Default)]
pub(super) struct Prizes {
    pub(super) given: u32,
    pub(super) count: u32,
    unlocked: HashSet<String>,
    /// The encoded item in each of [`PRIZE_SLOTS`].
    row: [Vec<u8>; 4],
}

impl Prizes {
    /// Reads the packet of one slot, and returns whether prizes land there.
    pub(super) fn see(&mut self, packet: &Payload<'_>) -> Result<bool> {
        let (window, VarInt(_), slot, RawBytes(item)): (u8, _, i16, _) = packet.decode()?;
        let reel = PRIZE_SLOTS.iter().position(|&at| window != 0 && at == slot);
        Ok(reel.map(|reel| item.clone_into(&mut self.row[reel])).is_some())
    }

    /// Reads a line of chat, and returns the name of the prize if it announces one.
    pub(super) fn hear(&mut self, line: &str) -> Result<Option<String>> {
        let between = |before, after| Some(line.split_once(before)?.1.rsplit_once(after)?.0.to_owned());
        let name = if let Some(name) = between("You won the emote ", " (") {
            ensure!(self.unlocked.insert(name.clone()), "won {name} twice");
            name
        } else if let Some(name) = between("You already know ", ": 1 key back") {
            ensure!(self.unlocked.contains(&name), "was refunded for {name} without having won it");
            name
        } else {
            return Ok(None);
        };
        self.count += 1;
        Ok(Some(name))
    }

    /// The reel that has just landed must show the prize that was announced.
    pub(super) fn compare_reel(&self, version: Version, reel: usize, prize: &str) -> Result<()> {
        let shown = text::item_name(version, self.row.get(reel).context("a fifth reel landed")?)?;
        ensure!(shown == prize, "was told of {prize}, but reel {reel} shows {shown}");
        Ok(())
    }

    /// A duplicate pays its key back, so only the unlocks cost any.
    pub(super) fn compare_account(&self, account: &Account) -> Result<()> {
        let (_, held) = account.crates.iter().find(|(id, _)| id.as_str() == "emotes").context("no keys")?;
        let stored = (held.keys.get() as usize, held.unlocked.len());
        let told = ((START_KEYS + self.given) as usize - self.unlocked.len(), self.unlocked.len());
        ensure!(stored == told, "has {stored:?} keys and emotes in the books, but was told of {told:?}");
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WON: &str = "You won the emote Wave (Common)!";
    const DUPLICATE: &str = "You already know Wave: 1 key back.";

    #[test]
    fn a_prize_is_won_once_and_refunded_only_afterwards() {
        let mut prizes = Prizes::default();
        assert!(prizes.hear(DUPLICATE).is_err());
        assert_eq!(prizes.hear(WON).unwrap().unwrap(), "Wave");
        assert_eq!(prizes.hear(DUPLICATE).unwrap().unwrap(), "Wave");
        assert!(prizes.hear(WON).is_err());
    }
}
