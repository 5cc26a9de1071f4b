//! `eco` and `balance`.

use keyfall_config::{Styled, Values, closest};
use keyfall_core::{Currency, Money, Price};
use keyfall_store::{Account, ChangeMoney, Gift, LookUp, MoneyChange, MoneyOutcome};
use valence::prelude::*;

use super::{Currencies, balance};
use crate::commands::{Call, Command, Refusal};
use crate::files::{Messages, Phrase};
use crate::players::Player;
use crate::{HostApp, chat};

const BALANCE: &str = "balance|bal|money";
const BALANCE_NODE: &str = "keyfall.command.balance";

pub(super) struct CommandsPlugin;

impl Plugin for CommandsPlugin {
    fn build(&self, app: &mut App) {
        let about = |key| move |world: &World| phrase(world, key, Values::new());
        let eco = |verb: &str, key, change: fn(Money) -> MoneyChange| {
            let syntax = format!("eco|economy {verb} <player> <amount:any> [currency] [ref:<id>]");
            Command::new(&syntax, move |world, call| run_change(world, call, change))
                .about(about(key))
                .permission("keyfall.command.eco")
                .suggest("currency", |world| {
                    world.resource::<Currencies>().ids().map(str::to_owned).collect()
                })
        };
        app.add_default_file("messages/en/money.yml", include_str!("../../../../messages/en/money.yml"))
            .add_default_file("messages/es/money.yml", include_str!("../../../../messages/es/money.yml"))
            .add_config(|_, loader| MoneyMessages(loader.messages(&["server", "money"], &[])))
            .add_command(eco("give|add", "help-eco-give", MoneyChange::Give).gift(gift))
            .add_command(eco("take|remove", "help-eco-take", MoneyChange::Take))
            .add_command(eco("set", "help-eco-set", MoneyChange::Set))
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

fn gift(world: &World, call: &Call) -> Result<Gift, Refusal> {
    Ok(Gift::Money(Price { amount: read_amount(world, call, false)?, currency: read_currency(world, call)? }))
}

fn run_change(world: &World, call: &Call, change: fn(Money) -> MoneyChange) -> Result<(), Refusal> {
    let takes_zero = matches!(change(Money::ZERO), MoneyChange::Set(_));
    let (player, change, currency) =
        (call.name("player")?, change(read_amount(world, call, takes_zero)?), read_currency(world, call)?);
    let values = Values::new().with("player", player.as_str());
    let request = ChangeMoney {
        player,
        currency: currency.clone(),
        change,
        reference: call.reference()?,
        actor: call.actor(),
    };
    call.submit(world, request, move |world, committed| {
        if let MoneyOutcome::Changed { before, after } = committed.outcome {
            committed
                .accounts
                .iter()
                .for_each(|account| notify(world, account.uuid, &currency, before, after));
        }
        let say = |key, held| phrase(world, key, values.with("balance", show(world, held, &currency)));
        match committed.outcome {
            MoneyOutcome::Changed { after, .. } => Ok(say("money-changed", after)),
            MoneyOutcome::Held { total } => Ok(say("money-held", total)),
            MoneyOutcome::AlreadyApplied => Ok(say("money-ref-repeated", Money::ZERO)),
            MoneyOutcome::RefConflict => Err(say("money-ref-conflict", Money::ZERO).into()),
            MoneyOutcome::NotEnough { held } => Err(say("money-not-enough", held).into()),
            MoneyOutcome::Overflow { held } => Err(say("money-overflow", held).into()),
            MoneyOutcome::UnknownPlayer => Err(say("unknown-player", Money::ZERO).into()),
        }
    });
    Ok(())
}

fn read_amount(world: &World, call: &Call, takes_zero: bool) -> Result<Money, Refusal> {
    let written = call.get("amount").unwrap_or_default();
    written.parse().ok().filter(|&amount| takes_zero || amount > Money::ZERO).ok_or_else(|| {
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

fn notify(world: &mut World, uuid: Uuid, currency: &Currency, before: Money, after: Money) {
    let Some(player) = Player::with_uuid(world, uuid).filter(|_| before != after) else { return };
    let key = if after > before { "money-received" } else { "money-taken" };
    let difference = before.max(after).saturating_sub(before.min(after));
    let message = phrase(world, key, Values::new().with("amount", show(world, difference, currency)));
    chat::tell(world, player.entity(), &message);
}

fn show_own(world: &mut World, call: &Call) -> Result<(), Refusal> {
    if let Some(player) = Player::get(world, call.player()?) {
        call.sender().reply(world, &statement(world, "balance-own", player.account()));
    }
    Ok(())
}

fn show_other(world: &mut World, call: &Call) -> Result<(), Refusal> {
    let player = call.name("player")?;
    let unknown = phrase(world, "unknown-player", Values::new().with("player", player.as_str()));
    call.submit(world, LookUp { player }, move |world, committed| {
        Ok(statement(world, "balance-other", committed.accounts.first().ok_or(unknown)?))
    });
    Ok(())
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
