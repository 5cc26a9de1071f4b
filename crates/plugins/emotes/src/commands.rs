//! The forms of `/emote` and `/emotesadmin` that are about playing. The crate library adds the rest.

use keyfall_config::Values;
use keyfall_host::commands::{Call, Command, Outcome, Refusal, Status};
use keyfall_host::files::Phrase;
use keyfall_host::players::Player;
use keyfall_host::{HostApp, storage};
use keyfall_store::LookUp;
use valence::prelude::*;

use crate::catalogue::Emotes;
use crate::collection::{self, Tab};
use crate::rules::{Ownership, Playable, describe};
use crate::{ADMIN_COMMAND, COMMAND, duets, favourites, phrase, show, the_crate};

/// A form's syntax after the command's name, the key of its help text, and its handler.
type Form = (&'static str, &'static str, fn(&mut World, &Call) -> Outcome);

const FOR_PLAYERS: &[Form] = &[
    ("", "help-collection", |world, call| browse(world, call.player()?, Tab::All)),
    ("play <emote:id> [partner]", "help-play", play),
    ("cancel|stop", "help-cancel", cancel),
    ("accept|yes [player]", "help-accept", |world, call| {
        done(duets::accept(world, call.player()?, call.get("player")))
    }),
    ("decline|deny|no [player]", "help-decline", |world, call| {
        done(duets::decline(world, call.player()?, call.get("player")))
    }),
    ("preview <emote:id>", "help-preview", |world, call| {
        done(show::preview(world, call.player()?, &emote(world, call)?))
    }),
    ("list|mine", "help-list", list),
    ("favourite|favorite|fav <emote:id>", "help-favourite", |world, call| {
        done(favourites::toggle(world, call.player()?, call.get("emote").unwrap_or_default()))
    }),
    ("favourites|favorites|favs", "help-favourites", |world, call| {
        browse(world, call.player()?, Tab::Favourites)
    }),
    ("favourites|favorites|favs clear", "help-favourites-clear", clear_own_favourites),
];

const FOR_ADMINS: &[Form] = &[
    ("play|force <player> <emote:id> [partner]", "help-force", force),
    ("cancel|stop [player]", "help-cancel-others", cancel_others),
    ("preview play <emote:id> [player]", "help-preview-other", preview_for),
    ("menu open <player>", "help-menu-open", open_for),
    ("player favourites|favorites clear <player>", "help-favourites-clear-other", clear_favourites),
];

pub(crate) struct CommandsPlugin;

impl Plugin for CommandsPlugin {
    fn build(&self, app: &mut App) {
        let roots = [
            (COMMAND, "exyliaemotes.command.emote", FOR_PLAYERS),
            (ADMIN_COMMAND, "exyliaemotes.admin", FOR_ADMINS),
        ];
        for (root, node, forms) in roots {
            for &(syntax, about, run) in forms {
                let command = Command::new(&format!("{root} {syntax}"), run);
                let command = if syntax.starts_with("preview") { command.on_sender() } else { command };
                app.add_command(
                    command
                        .permission(node)
                        .check(|world, call| {
                            call.get("emote").map_or(Ok(()), |_| emote(world, call).map(drop))
                        })
                        .about(move |world| phrase(world, about, Values::new()))
                        .suggest("emote", |world| {
                            Emotes::of(the_crate(world)).iter().map(|it| it.id.to_string()).collect()
                        })
                        .suggest("partner", |world| {
                            Player::all(world).map(|it| it.name().to_owned()).collect()
                        }),
                );
            }
        }
    }
}

fn browse(world: &mut World, player: Entity, tab: Tab) -> Outcome {
    collection::open(world, player, tab);
    Ok(Status::Done)
}

fn play(world: &mut World, call: &Call) -> Outcome {
    let (player, emote) = (call.player()?, emote(world, call)?);
    done(match partner(world, call)? {
        Some(guest) => duets::invite(world, player, guest, &emote),
        None => show::solo(world, player, &emote, Ownership::Needed),
    })
}

fn cancel(world: &mut World, call: &Call) -> Outcome {
    if !show::cancel(world, call.player()?) {
        return Err(phrase(world, "not-playing", Values::new()).into());
    }
    reply(world, call, "cancelled", Values::new())
}

fn list(world: &mut World, call: &Call) -> Outcome {
    let (of, Some(player)) = (the_crate(world).clone(), Player::get(world, call.player()?)) else {
        return Ok(Status::Done);
    };
    let owned: Vec<_> = Emotes::of(&of).iter().filter(|emote| of.owns(player, emote.id.as_str())).collect();
    let header = of.standing(player).with("amount", owned.len());
    let mut lines = vec![phrase(world, if owned.is_empty() { "list-empty" } else { "list-header" }, header)];
    lines.extend(owned.iter().map(|emote| phrase(world, "list-entry", describe(&of, emote.id.as_str()))));
    lines.iter().for_each(|line| call.sender().reply(world, line));
    Ok(Status::Done)
}

fn clear_own_favourites(world: &mut World, call: &Call) -> Outcome {
    let Some(player) = Player::get(world, call.player()?) else { return Ok(Status::Done) };
    favourites::clear(world, player.account(), call.sender().clone())?;
    Ok(Status::Pending)
}

fn force(world: &mut World, call: &Call) -> Outcome {
    let (player, emote) = (call.online(world, "player")?, emote(world, call)?);
    let (player, values) = (player.entity(), emote.values(player.name()));
    match partner(world, call)? {
        Some(partner) => duets::force(world, [player, partner], &emote)?,
        None => show::solo(world, player, &emote, Ownership::Waived)?,
    }
    reply(world, call, "admin-playing", values)
}

fn cancel_others(world: &mut World, call: &Call) -> Outcome {
    if call.get("player").is_none() {
        let count = show::cancel_all(world);
        return reply(world, call, "admin-cancelled-all", Values::new().with("amount", count));
    }
    let (player, values) = named(world, call)?;
    if !show::cancel(world, player) {
        return Err(phrase(world, "admin-not-playing", values).into());
    }
    reply(world, call, "admin-cancelled", values)
}

fn preview_for(world: &mut World, call: &Call) -> Outcome {
    let (player, emote) = (call.online_or_self(world, "player")?, emote(world, call)?);
    show::preview(world, player, &emote)?;
    let values = emote.values(Player::get(world, player).map_or("", Player::name));
    reply(world, call, "admin-previewing", values)
}

fn open_for(world: &mut World, call: &Call) -> Outcome {
    let (player, values) = named(world, call)?;
    collection::open(world, player, Tab::All);
    reply(world, call, "admin-menu-opened", values)
}

/// Works on a player who is offline too.
fn clear_favourites(world: &mut World, call: &Call) -> Outcome {
    let (player, sender) = (call.player_id("player")?, call.sender().clone());
    let unknown = phrase(world, "unknown-player", Values::new().with("player", player.to_string()));
    storage::submit(world, LookUp { player }, move |world, result| {
        let outcome = match result {
            Ok(found) => match found.accounts.first() {
                Some(account) => favourites::clear(world, account, sender.clone()),
                None => Err(unknown),
            },
            Err(_) => Err(phrase(world, "favourites-failed", Values::new())),
        };
        sender.resume(world, outcome.map(|()| Status::Pending).map_err(Refusal::from));
    });
    Ok(Status::Pending)
}

fn done(result: Result<(), Phrase>) -> Outcome {
    result?;
    Ok(Status::Done)
}

fn emote(world: &World, call: &Call) -> Result<Playable, Refusal> {
    Ok(Playable::find(world, call.get("emote").unwrap_or_default())?)
}

fn partner(world: &World, call: &Call) -> Result<Option<Entity>, Refusal> {
    call.get("partner").map(|_| call.online(world, "partner").map(Player::entity)).transpose()
}

/// The online player that the command names, and `%player%`.
fn named(world: &World, call: &Call) -> Result<(Entity, Values), Refusal> {
    call.online(world, "player").map(|player| (player.entity(), Values::new().with("player", player.name())))
}

fn reply(world: &mut World, call: &Call, key: &'static str, values: Values) -> Outcome {
    call.sender().reply(world, &phrase(world, key, values));
    Ok(Status::Done)
}
