//! `eco` and `balance`.

use keyfall_config::{Styled, Values, closest};
use keyfall_core::command_line::multiplied;
use keyfall_core::{Currency, Money, Price};
use keyfall_store::{Account, ChangeMoney, Gift, Holding, LookUp, MoneyChange, MoneyOutcome};
use valence::prelude::*;

use super::{Currencies, balance};
use crate::app::HostApp;
use crate::chat;
use crate::commands::{Call, Command, Fate, Offer, Outcome, Received, Refusal, Status, named};
use crate::files::{Messages, Phrase};
use crate::players::Player;

const BALANCE: &str = "balance|bal|money";
const BALANCE_NODE: &str = "keyfall.command.balance";

pub(super) struct CommandsPlugin;

impl Plugin for CommandsPlugin {
    fn build(&self, app: &mut App) {
        let about = |key| move |world: &World| phrase(world, key, Values::new());
        let eco = |command: Command, key| {
            command.about(about(key)).permission("keyfall.command.eco").suggest("currency", |world| {
                world.resource::<Currencies>().ids().map(str::to_owned).collect()
            })
        };
        let syntax = |verb| format!("eco|economy {verb} <player> <amount:any> [currency]");
        let change = |verb, change: fn(Money) -> MoneyChange| {
            Command::new(&format!("{} [ref:<id>]", syntax(verb)), move |world, call| {
                run_change(world, call, change)
            })
            .check(move |world, call| read_change(world, call, change).map(drop))
        };
        app.add_default_file("messages/en/money.yml", include_str!("../../../../messages/en/money.yml"))
            .add_default_file("messages/es/money.yml", include_str!("../../../../messages/es/money.yml"))
            .add_config(|_, loader| MoneyMessages(loader.messages(&["server", "money"], &[])))
            .add_hook(announce)
            .add_command(eco(Command::gift(&syntax("give|add"), give), "help-eco-give"))
            .add_command(eco(change("take|remove", MoneyChange::Take), "help-eco-take"))
            .add_command(eco(change("set", MoneyChange::Set), "help-eco-set"))
            .add_command(
                Command::new(BALANCE, show_own)
                    .reports()
                    .about(about("help-balance"))
                    .permission(BALANCE_NODE),
            )
            .add_command(
                Command::new(&format!("{BALANCE} <player>"), show_other)
                    .reports()
                    .about(about("help-balance-of"))
                    .permission(&format!("{BALANCE_NODE}.others")),
            )
            .allow_everyone(BALANCE_NODE);
    }
}

#[derive(Resource)]
struct MoneyMessages(Messages);

fn phrase(world: &World, key: &'static str, values: Values) -> Phrase {
    world.resource::<MoneyMessages>().0.phrase(key, values)
}

fn give(world: &World, call: &Call) -> Result<Offer, Refusal> {
    let (amount, currency) = (read_amount(world, call, false)?, read_currency(world, call)?);
    Ok(Offer::new(Gift::Money(Price { amount, currency: currency.clone() }), move |world, receipt| {
        let total = if let Holding::Money(total) = receipt.holding { total } else { amount };
        let key = match receipt.fate {
            Fate::Given => "money-changed",
            Fate::Held => "money-held",
            Fate::Full => "money-overflow",
        };
        phrase(world, key, receipt.values.with("balance", show(world, total, &currency)))
    }))
}

fn announce(world: &mut World, received: &Received) {
    if let Gift::Money(Price { amount, currency }) = &received.gift {
        notify(world, received.player, currency, Money::ZERO, *amount);
    }
}

fn read_change(world: &World, call: &Call, change: fn(Money) -> MoneyChange) -> Result<ChangeMoney, Refusal> {
    let takes_zero = matches!(change(Money::ZERO), MoneyChange::Set(_));
    Ok(ChangeMoney {
        player: call.player_id("player")?,
        change: change(read_amount(world, call, takes_zero)?),
        currency: read_currency(world, call)?,
        reference: call.reference()?,
        actor: call.actor(),
    })
}

fn run_change(world: &World, call: &Call, change: fn(Money) -> MoneyChange) -> Outcome {
    let request = read_change(world, call, change)?;
    let (player, currency) = (request.player.clone(), request.currency.clone());
    call.commit(world, request, move |world, committed| {
        let online = committed.accounts.first().and_then(|account| Player::with_uuid(world, account.uuid));
        if let (MoneyOutcome::Changed { before, after }, Some(online)) = (committed.outcome, online) {
            notify(world, online.entity(), &currency, before, after);
        }
        let values = named(&player, &committed.accounts);
        let say = |key, held| phrase(world, key, values.with("balance", show(world, held, &currency)));
        match committed.outcome {
            MoneyOutcome::Changed { after, .. } => Ok(say("money-changed", after)),
            MoneyOutcome::Held { total } => Ok(say("money-held", total)),
            MoneyOutcome::AlreadyApplied => Ok(say("money-ref-repeated", Money::ZERO)),
            MoneyOutcome::RefConflict => Err(say("money-ref-conflict", Money::ZERO).into()),
            MoneyOutcome::NotEnough { held } => Err(say("money-not-enough", held).into()),
            MoneyOutcome::UnknownPlayer => Err(say("unknown-player", Money::ZERO).into()),
        }
    })
}

fn read_amount(world: &World, call: &Call, takes_zero: bool) -> Result<Money, Refusal> {
    let written = call.get("amount").unwrap_or_default();
    let (unit, times) = multiplied(written);
    let total = |unit: Money| Money::from_hundredths(unit.hundredths().saturating_mul(times.into()));
    unit.parse().ok().and_then(total).filter(|&amount| takes_zero || amount > Money::ZERO).ok_or_else(|| {
        let least = if takes_zero { "0" } else { "0.01" };
        let values =
            Values::new().with("value", written).with("min", least).with("max", Money::MAX.to_string());
        phrase(world, "money-bad-amount", values).into()
    })
}

fn read_currency(world: &World, call: &Call) -> Result<Currency, Refusal> {
    let Some(written) = call.get("currency") else { return Ok(Currency::default()) };
    let currencies = world.resource::<Currencies>();
    currencies.get(written).cloned().ok_or_else(|| {
        let all: Vec<&str> = currencies.ids().collect();
        let values = Values::new().with("currency", written).with("currencies", all.join(", "));
        match closest(written, all) {
            Some(near) => {
                phrase(world, "money-unknown-currency-near", values.with("suggestion", near)).into()
            }
            None => phrase(world, "money-unknown-currency", values).into(),
        }
    })
}

fn show(world: &World, amount: Money, currency: &Currency) -> Styled {
    world.resource::<Currencies>().show([&Price { amount, currency: currency.clone() }])
}

fn notify(world: &mut World, player: Entity, currency: &Currency, before: Money, after: Money) {
    if before == after {
        return;
    }
    let key = if after > before { "money-received" } else { "money-taken" };
    let difference = before.max(after).saturating_sub(before.min(after));
    let message = phrase(world, key, Values::new().with("amount", show(world, difference, currency)));
    chat::tell(world, player, &message);
}

fn show_own(world: &mut World, call: &Call) -> Outcome {
    if let Some(player) = Player::get(world, call.player()?) {
        call.sender().reply(world, &statement(world, "balance-own", player.account()));
    }
    Ok(Status::Done)
}

fn show_other(world: &mut World, call: &Call) -> Outcome {
    let player = call.player_id("player")?;
    let unknown = phrase(world, "unknown-player", Values::new().with("player", player.to_string()));
    call.submit(world, LookUp { player }, move |world, committed| {
        Ok(statement(world, "balance-other", committed.accounts.first().ok_or(unknown)?))
    })
}

fn statement(world: &World, key: &'static str, account: &Account) -> Phrase {
    let currencies = world.resource::<Currencies>();
    let held: Vec<Price> = currencies.iter().map(|currency| balance(account, currency)).collect();
    phrase(
        world,
        key,
        Values::new().with("player", &account.name).with("balance", currencies.list(&held, ", ")),
    )
}
