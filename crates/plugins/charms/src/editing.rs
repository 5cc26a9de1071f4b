//! What the buttons of the form do.

use keyfall_characters::{InputFault, InputKind, Inputs, Method, Pool, Value};
use keyfall_config::Values;
use keyfall_host::files::Phrase;
use keyfall_host::players::Player;
use keyfall_host::{chat, menus};
use valence::prelude::*;

use crate::actions::{Press, commit};
use crate::catalogue::Game;
use crate::draft::{self, Draft, Unsaved};
use crate::form::Form;
use crate::profile::Profile;
use crate::ruling::{self, Question};
use crate::start::Start;
use crate::{refusals, sheet};

/// `charms:step <input> <steps>`
pub(crate) fn step(world: &mut World, press: &Press) -> Result<(), Phrase> {
    let (game, id) = (&*press.game, press.argument(0));
    let input = game.framework.input(id).ok_or_else(|| unknown(game, id))?;
    if input.kind == InputKind::Text {
        menus::close(world, press.player);
        let values = Values::new().with("input", &input.label).with("id", id);
        chat::tell(world, press.player, &game.phrase("input-type", values));
        return Ok(());
    }
    let steps = press.argument(1).parse().unwrap_or(1);
    change(world, press, |draft| {
        draft.step(input, steps).map_err(|(pool, fault)| refusals::pool(game, &pool.id, fault))
    })
}

/// `charms:set <input> <value>`
pub(crate) fn set(world: &mut World, press: &Press) -> Result<(), Phrase> {
    let (game, id) = (&*press.game, press.argument(0));
    let input = game.framework.inputs().iter().find(|input| input.id.eq_ignore_ascii_case(id));
    let input = input.ok_or_else(|| unknown(game, id))?;
    let value =
        input.accept(&press.argument(1).into()).map_err(|fault| refusals::input(game, &input.id, &fault))?;
    change(world, press, |draft| {
        if draft.pool_of(&input.id).is_some() {
            return Err(game.phrase("input-is-score", Values::new().with("input", &input.label)));
        }
        draft.set(&input.id, value);
        let is_refused =
            |pool: &Pool| pool.method(&draft.inputs).is_ok_and(|method| !draft.offers(pool, method));
        if game.framework.pools().iter().any(is_refused) {
            return Err(game.phrase("roll-too-late", Values::new()));
        }
        Ok(())
    })
}

/// `charms:roll <pool>`. The form draws only stored rolls, so nobody sees one that could still be lost.
pub(crate) fn roll(world: &mut World, press: &Press) -> Result<(), Phrase> {
    let (game, Some(player)) = (&*press.game, Player::get(world, press.player)) else { return Ok(()) };
    let mut profile = Profile::of(game, player)?;
    if profile.character.is_some() {
        return Err(game.phrase("roll-too-late", Values::new()));
    }
    let inputs = Draft::of(&game.framework, &profile, player).inputs;
    let pool = game.framework.pools().iter().find(|pool| pool.id == press.argument(0));
    let Some((pool, Ok(Method::Roll(roll)))) = pool.map(|pool| (pool, pool.method(&inputs))) else {
        return Ok(());
    };
    profile.rolls.insert(pool.id.clone(), roll.roll(&mut rand::rng()));
    commit(world, press, profile.save(game, player)?, |_, _| {});
    Ok(())
}

/// `charms:save`
pub(crate) fn save(world: &mut World, press: &Press) -> Result<(), Phrase> {
    let (game, Some(player)) = (&*press.game, Player::get(world, press.player)) else { return Ok(()) };
    let profile = Profile::of(game, player)?;
    let inputs = Draft::of(&game.framework, &profile, player).inputs;
    let blank = game
        .framework
        .inputs()
        .iter()
        .find(|it| it.default.is_none() && inputs.get(&it.id) == Some(&Value::from("")));
    if let Some(input) = blank {
        return Err(refusals::input(game, &input.id, &InputFault::Missing));
    }
    store(world, press, &profile, &inputs)
}

/// Makes the player's character from these inputs, or changes the one that they have.
pub(crate) fn store(
    world: &mut World,
    press: &Press,
    profile: &Profile,
    inputs: &Inputs,
) -> Result<(), Phrase> {
    let (question, done) = match &profile.character {
        Some(character) => (Question::Edit(character.clone(), inputs.clone()), "edited"),
        None => (Question::Create(inputs.clone(), profile.rolls.clone()), "created"),
    };
    let Some(character) = ruling::ask(world, press, question)? else { return Ok(()) };
    let (game, Some(player)) = (&*press.game, Player::get(world, press.player)) else { return Ok(()) };
    let unspent = draft::unspent(&game.framework, inputs);
    let request = Profile { character: Some(character), ..Profile::default() }.save(game, player)?;
    commit(world, press, request, move |world, press| {
        world.entity_mut(press.player).remove::<Unsaved>();
        chat::tell(world, press.player, &press.game.phrase(done, Values::new()));
        if unspent > 0 {
            chat::tell(
                world,
                press.player,
                &press.game.phrase("unspent", Values::new().with("unspent", unspent)),
            );
        }
        if menus::showing::<Form>(world, press.player).is_some()
            || menus::showing::<Start>(world, press.player).is_some()
        {
            sheet::show(world, press.player);
        }
    });
    Ok(())
}

/// `charms:cancel`
pub(crate) fn cancel(world: &mut World, press: &Press) -> Result<(), Phrase> {
    world.entity_mut(press.player).remove::<Unsaved>();
    menus::go_back(world, press.player);
    Ok(())
}

fn change(
    world: &mut World,
    press: &Press,
    change: impl FnOnce(&mut Draft<'_>) -> Result<(), Phrase>,
) -> Result<(), Phrase> {
    let Some(player) = Player::get(world, press.player) else { return Ok(()) };
    let profile = Profile::of(&press.game, player)?;
    let mut draft = Draft::of(&press.game.framework, &profile, player);
    change(&mut draft)?;
    world.entity_mut(press.player).insert(Unsaved(draft.inputs));
    menus::refresh(world, press.player);
    Ok(())
}

fn unknown(game: &Game, input: &str) -> Phrase {
    refusals::input(game, input, &InputFault::Unknown(String::new()))
}
