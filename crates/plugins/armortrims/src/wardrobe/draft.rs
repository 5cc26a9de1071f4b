//! What a player is trying on.

use keyfall_host::inventory::looks::Piece;

use crate::trim::{Target, Trim};

/// A trim for each piece, beside the ones that are saved.
pub(super) struct Draft {
    saved: [Option<Trim>; 4],
    tried: [Option<Trim>; 4],
    /// The pieces that the next pick is for.
    pub(super) target: Target,
    /// The last pattern and material picked. A bare piece takes its other half from here.
    last: Trim,
}

impl Draft {
    /// `first` completes the first pick of a player who wears no trim.
    pub(super) fn new(saved: [Option<Trim>; 4], first: Trim) -> Self {
        let last = saved.iter().flatten().next().cloned().unwrap_or(first);
        Self { tried: saved.clone(), saved, target: Target::Set, last }
    }

    pub(super) fn on(&self, piece: Piece) -> Option<&Trim> {
        self.tried[piece as usize].as_ref()
    }

    /// The trims on the target's pieces.
    pub(super) fn targeted(&self) -> impl Iterator<Item = Option<&Trim>> {
        self.target.pieces().map(|piece| self.on(piece))
    }

    /// Changes one half of the trim on each piece of the target.
    pub(super) fn pick(&mut self, change: impl Fn(&mut Trim)) {
        change(&mut self.last);
        for piece in self.target.pieces() {
            change(self.tried[piece as usize].get_or_insert_with(|| self.last.clone()));
        }
    }

    pub(super) fn strip(&mut self) {
        self.target.pieces().for_each(|piece| self.tried[piece as usize] = None);
    }

    pub(super) fn revert(&mut self) {
        self.tried.clone_from(&self.saved);
    }

    /// What saving would store. A piece that was left alone is not among them, so it need not be owned.
    pub(super) fn changes(&self) -> Vec<(Piece, Option<Trim>)> {
        let changed =
            Piece::ALL.into_iter().filter(|&piece| self.on(piece) != self.saved[piece as usize].as_ref());
        changed.map(|piece| (piece, self.on(piece).cloned())).collect()
    }

    /// Takes note of what is stored now. Pieces that were left alone follow it.
    pub(super) fn rebase(&mut self, saved: [Option<Trim>; 4]) {
        let changes = self.changes();
        (self.tried, self.saved) = (saved.clone(), saved);
        changes.into_iter().for_each(|(piece, trim)| self.tried[piece as usize] = trim);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trim(written: &str) -> Option<Trim> {
        Trim::parse(written)
    }

    #[test]
    fn a_pick_keeps_each_pieces_other_half_and_completes_a_bare_one() {
        let mut draft = Draft::new([trim("eye/iron"), None, None, trim("rib/gold")], trim("a/b").unwrap());
        draft.pick(|trim| trim.pattern = "tide".into());
        assert_eq!(draft.tried, ["tide/iron", "tide/iron", "tide/iron", "tide/gold"].map(trim));
    }

    #[test]
    fn only_what_was_changed_is_saved_and_the_rest_follows_the_account() {
        let mut draft = Draft::new([trim("eye/iron"), None, None, trim("rib/gold")], trim("a/b").unwrap());
        draft.target = Target::One(Piece::Boots);
        draft.strip();
        draft.rebase([trim("vex/lapis"), None, None, trim("rib/gold")]);
        assert_eq!(draft.changes(), [(Piece::Boots, None)]);
        assert_eq!(draft.on(Piece::Helmet), trim("vex/lapis").as_ref());
        draft.revert();
        assert_eq!(draft.changes(), []);
    }
}
