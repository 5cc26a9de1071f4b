//! Putting a charm on, and taking it off. Each is one transaction.

use keyfall_config::Values;
use keyfall_host::files::Phrase;
use keyfall_host::players::Player;
use keyfall_host::{chat, inventory};
use valence::prelude::*;

use crate::actions::{Press, commit};
use crate::catalogue::carried;
use crate::profile::{self, Profile, RECORD};
use crate::ruling::{self, Question};
use crate::{WORN, refusals};

/// `charms:wear <slot of the inventory>`
pub(crate) fn wear(world: &mut World, press: &Press) -> Result<(), Phrase> {
    let (Some(player), Some(inventory)) =
        (Player::get(world, press.player), inventory::of(world, press.player))
    else {
        return Ok(());
    };
    let (game, wanted) = (&*press.game, press.argument(0).parse().ok());
    let Some((slot, item)) = carried(inventory).find(|(slot, _)| Some(*slot) == wanted) else {
        return Ok(());
    };
    let mut character =
        Profile::of(game, player)?.character.ok_or_else(|| game.phrase("no-character", Values::new()))?;
    let (name, preset) = (game.name(item), game.preset(item).map_or("", |preset| &preset.id));
    game.framework
        .add(&mut character, WORN, preset)
        .map_err(|refusal| refusals::list(game, &name, &refusal))?;
    let request = profile::change(player, "wear").stow(RECORD, inventory.clone(), slot);

    if ruling::ask(world, press, Question::Wear(character))?.is_none() {
        return Ok(());
    }
    commit(world, press, request, announce("worn", name));
    Ok(())
}

/// `charms:take_off <place in the worn list>`. It asks nothing of the framework, so a charm always comes off.
pub(crate) fn take_off(world: &mut World, press: &Press) -> Result<(), Phrase> {
    let (Some(player), Ok(index)) = (Player::get(world, press.player), press.argument(0).parse::<usize>())
    else {
        return Ok(());
    };
    let Some(name) = profile::worn(player).get(index).map(|item| press.game.name(item)) else {
        return Ok(());
    };
    let request = profile::change(player, "take-off").unstow(RECORD, index);
    commit(world, press, request, announce("taken-off", name));
    Ok(())
}

fn announce(key: &'static str, charm: String) -> impl FnOnce(&mut World, &Press) {
    move |world, press| {
        chat::tell(world, press.player, &press.game.phrase(key, Values::new().with("charm", charm)))
    }
}
