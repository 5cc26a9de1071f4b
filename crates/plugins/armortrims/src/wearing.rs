//! Which trim a player has chosen for each piece, and what is drawn on them.

use keyfall_config::{Picture, Values};
use keyfall_host::files::Phrase;
use keyfall_host::inventory::looks::{Drawing, Piece};
use keyfall_host::players::Player;
use keyfall_host::{chat, effects, items, storage};
use keyfall_keycrate::Crate;
use keyfall_store::{Account, Choose};
use valence::prelude::*;

use crate::settings::{Mode, Settings};
use crate::trim::Trim;
use crate::{ID, catalogue, tags};

/// The `HideFlags` bit for attributes.
const HIDE_ATTRIBUTES: i32 = 2;

/// The stored choice for a piece, whether or not it can be drawn.
pub(crate) fn chosen(account: &Account, piece: Piece) -> Option<Trim> {
    Trim::parse(account.choices.get(ID)?.get(piece.name())?)
}

/// Marks a choice that an admin made, and that shows although the player lacks its halves.
fn lent_key(piece: Piece) -> String {
    format!("{}-lent", piece.name())
}

pub(crate) fn owns(player: Player<'_>, of: &Crate, trim: &Trim) -> bool {
    trim.halves().iter().all(|half| of.owns(player, half))
}

/// The request that stores these choices. `None` strips a piece.
pub(crate) fn request(
    of: &Crate,
    player: Uuid,
    choices: impl IntoIterator<Item = (Piece, Option<Trim>)>,
    lent: bool,
) -> Choose {
    let changes = choices.into_iter().flat_map(|(piece, trim)| {
        let mark = (lent && trim.is_some()).then(|| true.to_string());
        [(piece.name().to_owned(), trim.map(|trim| trim.to_string())), (lent_key(piece), mark)]
    });
    Choose { player, crate_id: of.id().clone(), changes: changes.collect() }
}

/// Why a player who has these halves may not make these choices.
pub(crate) fn refusal(
    world: &World,
    of: &Crate,
    choices: &[(Piece, Option<Trim>)],
    has: impl Fn(&str) -> bool,
) -> Option<Phrase> {
    if world.resource::<Settings>().mode == Mode::Item {
        return Some(of.phrase("menu-disabled", Values::new()));
    }
    let mut trims = choices.iter().filter_map(|(_, trim)| trim.as_ref());
    let locked = trims.find(|trim| !trim.halves().iter().all(|half| has(half)))?;
    Some(of.phrase("trim-locked", Values::new().with("trim", catalogue::name(of, locked))))
}

/// Stores a player's own choices, or tells them why not. Returns whether they were accepted; `then` runs once
/// they are stored, unless the player has left.
pub(crate) fn choose(
    world: &mut World,
    player: Entity,
    choices: Vec<(Piece, Option<Trim>)>,
    then: impl FnOnce(&mut World) + Send + 'static,
) -> bool {
    let (of, Some(chooser)) = (catalogue::live(world), Player::get(world, player)) else { return false };
    if let Some(refusal) = refusal(world, &of, &choices, |half| of.owns(chooser, half)) {
        chat::tell(world, player, &refusal);
        return false;
    }
    storage::submit(world, request(&of, chooser.account().uuid, choices, false), move |world, result| {
        match result {
            Ok(_) if Player::get(world, player).is_some() => then(world),
            Ok(_) => {}
            Err(_) => chat::tell(world, player, &of.phrase("trim-failed", Values::new())),
        }
    });
    true
}

/// Plays the effect for a trim that was put on, or for taking one off.
pub(crate) fn celebrate(world: &mut World, player: Entity, trim: Option<&Trim>) {
    let (of, settings) = (catalogue::live(world), world.resource::<Settings>());
    let effect = if trim.is_some() { &settings.on_apply } else { &settings.on_remove }.clone();
    let name = trim.map(|trim| catalogue::name(&of, trim)).unwrap_or_default();
    effects::play(world, player, &effect, &Values::new().with("trim", name));
}

/// A piece of armor, like `iron_boots`, with a trim on it.
pub(crate) fn picture(armor: &str, trim: Option<&Trim>) -> Picture {
    let mut picture = items::picture(armor);
    picture.trim = trim.map(|trim| (trim.pattern.clone(), trim.material.clone()));
    picture
}

/// Whether a trim is drawn on this player. One that is not stays stored, for the day its halves return.
pub(crate) fn shows(player: Player<'_>, of: &Crate, trim: &Trim) -> bool {
    catalogue::lists(of, trim)
        && (!player.world().resource::<Settings>().hide_unowned || owns(player, of, trim))
}

/// The choice for a piece, if it is drawn.
pub(crate) fn worn(player: Player<'_>, of: &Crate, piece: Piece) -> Option<Trim> {
    let lent = player.account().choices.get(ID).is_some_and(|choices| choices.contains_key(&lent_key(piece)));
    chosen(player.account(), piece)
        .filter(|trim| shows(player, of, trim) || lent && catalogue::lists(of, trim))
}

/// The stylist. A trim on the armor itself comes first, then the player's choice.
pub(crate) fn style(player: Player<'_>, drawing: &mut Drawing<'_>) {
    let (real, settings) = (drawing.real().map(|stack| &stack.item), player.world().resource::<Settings>());
    let is_armor = real.is_none_or(|item| Piece::of(item).is_some());
    if !is_armor || !settings.drawn {
        return;
    }
    let of = catalogue::live(player.world());
    let name = |trim: &Trim| Values::new().with("trim", catalogue::name(&of, trim));

    let applied = real.filter(|_| settings.mode != Mode::Menu).and_then(tags::on_armor);
    if let Some(trim) = applied.as_ref().filter(|_| settings.armor_lore) {
        drawing.add_lore(&of.phrase("armor-lore", name(trim)).render().to_lore());
    }
    let trim = match drawing.worn() {
        None => applied.filter(|trim| catalogue::lists(&of, trim)),
        Some(piece) => applied
            .filter(|trim| shows(player, &of, trim))
            .or_else(|| worn(player, &of, piece).filter(|_| settings.mode != Mode::Item)),
    };
    let Some(trim) = &trim else { return };
    if let (None, Some(piece), Some(_)) = (real, drawing.worn(), settings.display_armor) {
        let mut armor = items::picture(&settings.armor(piece));
        armor.name = Some(of.phrase("display-armor-name", name(trim)).render());
        armor.lore = of.phrase("display-armor-lore", name(trim)).render().to_lore();
        armor.hide_flags = HIDE_ATTRIBUTES;
        drawing.replace(&armor);
    }
    drawing.set_trim(&trim.pattern, &trim.material);
}
