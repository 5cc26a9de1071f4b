//! Giving and taking keys and money.
//!
//! Unlike a store's commands, these are never spooled: a client hears of an outage, and its ref makes a retry safe.

use std::fmt::Display;

use axum::extract::State;
use axum::{Extension, Json};
use keyfall_core::{Currency, Keys, Money, Price};
use keyfall_store::{
    Actor, BalanceChange, BalanceOutcome, ChangeKeys, ChangeMoney, Gift, Give, GiveOutcome, Holding, PlayerId,
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoResponses, ToSchema};

use super::extract::{Body, Path};
use super::fields::{KeyAmount, MoneyAmount, Player, Ref};
use super::{announce, players};
use crate::hub::Hub;
use crate::problem::{Cause, Problem};

/// Keys to give or take.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct KeyOrder {
    /// The crate's id.
    #[serde(rename = "crate")]
    #[schema(examples("emotes"))]
    crate_id: String,
    amount: KeyAmount,
    #[serde(rename = "ref")]
    reference: Ref,
}

/// Money to give or take.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct MoneyOrder {
    /// The currency's id.
    #[serde(default = "default_currency")]
    #[schema(default = default_currency, examples("coins"))]
    currency: String,
    amount: MoneyAmount,
    #[serde(rename = "ref")]
    reference: Ref,
}

fn default_currency() -> String {
    Currency::default().to_string()
}

/// A change that is on disk.
#[derive(Serialize, ToSchema)]
pub(super) struct Receipt {
    outcome: Outcome,
    /// What the player has now, or what is held for them. It is null for a repeat, and when a name that has an
    /// account may have changed hands.
    #[schema(required)]
    balance: Option<Balance>,
}

/// `applied` to the account; `held` for the player's next login; or `repeated`, when the ref was used for this same
/// change before, so that nothing changed now.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
enum Outcome {
    Applied,
    Held,
    Repeated,
}

/// A number of keys, or money as text such as `12.50`.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum Balance {
    Keys(u32),
    Money(String),
}

impl From<Keys> for Balance {
    fn from(keys: Keys) -> Self {
        Self::Keys(keys.get())
    }
}

impl From<Money> for Balance {
    fn from(money: Money) -> Self {
        Self::Money(money.to_string())
    }
}

#[derive(IntoResponses)]
#[expect(dead_code, reason = "it only describes the four routes")]
enum Answers {
    /// It is done, now or by an earlier request with this ref
    #[response(status = OK)]
    Done(Receipt),
    /// There is no such crate or currency, or no such player to take from
    #[response(status = NOT_FOUND)]
    Unknown(Problem),
    /// The ref was used for something else, or the balance does not allow it. Nothing changed.
    #[response(status = CONFLICT)]
    Conflict(Problem),
}

type Answer = Result<Json<Receipt>, Problem>;

/// Give keys
///
/// The player need not be online, or ever have joined.
#[utoipa::path(post, path = "/api/v1/players/{player}/keys/give", tag = "changes",
    params(Player), request_body = KeyOrder, responses(Answers))]
pub(super) async fn give_keys(
    State(hub): State<Hub>,
    Extension(actor): Extension<Actor>,
    Path(Player(player)): Path<Player>,
    Body(order): Body<KeyOrder>,
) -> Answer {
    let gift = Gift::Keys { crate_id: hub.find_crate(&order.crate_id)?.id().clone(), amount: order.amount.0 };
    give(&hub, Give { player, gift, reference: Some(order.reference.0), actor }).await
}

/// Give money
///
/// The player need not be online, or ever have joined.
#[utoipa::path(post, path = "/api/v1/players/{player}/money/give", tag = "changes",
    params(Player), request_body = MoneyOrder, responses(Answers))]
pub(super) async fn give_money(
    State(hub): State<Hub>,
    Extension(actor): Extension<Actor>,
    Path(Player(player)): Path<Player>,
    Body(order): Body<MoneyOrder>,
) -> Answer {
    let gift = Gift::Money(Price { amount: order.amount.0, currency: hub.find_currency(&order.currency)? });
    give(&hub, Give { player, gift, reference: Some(order.reference.0), actor }).await
}

/// Take keys
///
/// It takes the whole amount or nothing.
#[utoipa::path(post, path = "/api/v1/players/{player}/keys/take", tag = "changes",
    params(Player), request_body = KeyOrder, responses(Answers))]
pub(super) async fn take_keys(
    State(hub): State<Hub>,
    Extension(actor): Extension<Actor>,
    Path(Player(player)): Path<Player>,
    Body(order): Body<KeyOrder>,
) -> Answer {
    let (of, amount) = (hub.find_crate(&order.crate_id)?, order.amount.0);
    let request = ChangeKeys {
        player: player.clone(),
        crate_id: of.id().clone(),
        change: BalanceChange::Take(amount),
        reference: Some(order.reference.0),
        actor,
    };
    taken(&player, hub.change(request, announce::keys_taken(of, amount)).await?)
}

/// Take money
///
/// It takes the whole amount or nothing.
#[utoipa::path(post, path = "/api/v1/players/{player}/money/take", tag = "changes",
    params(Player), request_body = MoneyOrder, responses(Answers))]
pub(super) async fn take_money(
    State(hub): State<Hub>,
    Extension(actor): Extension<Actor>,
    Path(Player(player)): Path<Player>,
    Body(order): Body<MoneyOrder>,
) -> Answer {
    let price = Price { amount: order.amount.0, currency: hub.find_currency(&order.currency)? };
    let request = ChangeMoney {
        player: player.clone(),
        currency: price.currency.clone(),
        change: BalanceChange::Take(price.amount),
        reference: Some(order.reference.0),
        actor,
    };
    taken(&player, hub.change(request, announce::money_taken(price)).await?)
}

async fn give(hub: &Hub, request: Give) -> Answer {
    let balance = |holding| match holding {
        Holding::Keys(keys) => Some(keys.into()),
        Holding::Money(money) => Some(money.into()),
        _ => None,
    };
    let announce = announce::given(request.gift.clone());
    match hub.change(request, announce).await? {
        GiveOutcome::Given(holding) => receipt(Outcome::Applied, balance(holding)),
        GiveOutcome::Held(holding) => receipt(Outcome::Held, balance(holding)),
        GiveOutcome::HeldForName => receipt(Outcome::Held, None),
        GiveOutcome::AlreadyApplied => receipt(Outcome::Repeated, None),
        GiveOutcome::Full(_) => Err(Cause::AccountFull.saying("the account cannot hold that much more")),
        GiveOutcome::Blocked => {
            Err(Cause::RefRevoked.saying("this ref was revoked in advance, so it pays nothing"))
        }
        GiveOutcome::RefConflict => Err(ref_conflict()),
    }
}

fn taken<A: Into<Balance> + Display>(player: &PlayerId, outcome: BalanceOutcome<A>) -> Answer {
    match outcome {
        BalanceOutcome::Changed { after, .. } => receipt(Outcome::Applied, Some(after.into())),
        BalanceOutcome::Held { total } => receipt(Outcome::Held, Some(total.into())),
        BalanceOutcome::AlreadyApplied => receipt(Outcome::Repeated, None),
        BalanceOutcome::NotEnough { held } => {
            Err(Cause::NotEnough.saying(format!("{player} has only {held}, so nothing was taken")))
        }
        BalanceOutcome::UnknownPlayer => Err(players::unknown(player)),
        BalanceOutcome::RefConflict => Err(ref_conflict()),
    }
}

fn receipt(outcome: Outcome, balance: Option<Balance>) -> Answer {
    Ok(Json(Receipt { outcome, balance }))
}

fn ref_conflict() -> Problem {
    Cause::RefConflict.saying("this ref was used for a different change; each change needs a ref of its own")
}
