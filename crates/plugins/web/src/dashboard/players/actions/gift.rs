//! The form that gives or takes keys, money or a rank, and its confirmation.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::Response;
use keyfall_config::parse_duration;
use keyfall_core::Money;
use keyfall_store::Ref;
use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use super::super::player::Subject;
use super::super::wording::{Wording, counted};
use super::super::{link, node, parse_player};
use super::{Action, Actions, Question, ask, give_link};
use crate::dashboard::door::Staff;
use crate::dashboard::ui::{Failure, Notice, Page, Part};
use crate::hub::Hub;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Keys,
    KeyItems,
    Money,
    Rank,
}

/// Each kind with the beginning of its values, its heading and its node.
const KINDS: [(Kind, &str, &str, &str); 4] = [
    (Kind::Keys, "keys", "Keys on the account", node::KEYS),
    (Kind::KeyItems, "items", "Key items", node::KEYS),
    (Kind::Money, "money", "Money", node::ECO),
    (Kind::Rank, "rank", "Ranks", node::RANK),
];

impl Kind {
    /// The id and the label of each that the server has.
    fn choices(self, wording: &Wording) -> Vec<(String, String)> {
        let crates = |unit| {
            wording
                .crates
                .iter()
                .map(|of| (of.id().to_string(), format!("{} {unit}", of.name().plain())))
                .collect()
        };
        match self {
            Self::Keys => crates("keys"),
            Self::KeyItems => crates("key items"),
            Self::Money => wording.currencies.iter().map(|id| (id.to_string(), id.to_string())).collect(),
            Self::Rank => wording.groups.iter().map(|name| (name.clone(), format!("Rank {name}"))).collect(),
        }
    }
}

pub(in super::super) fn may_give(staff: &Staff) -> bool {
    KINDS.iter().any(|(.., node)| staff.may(node))
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Typed {
    /// `give` or `take`, once a button has been pressed.
    verb: String,
    what: String,
    amount: String,
    #[serde(rename = "ref")]
    reference: String,
}

pub(super) async fn page(
    staff: Staff,
    State(hub): State<Hub>,
    Extension(actions): Extension<Arc<Actions>>,
    Path(player): Path<String>,
    Query(typed): Query<Typed>,
) -> Result<Response, Failure> {
    if !may_give(&staff) {
        staff.require(node::KEYS)?;
    }
    let subject = Subject::find(&hub, &parse_player(&player)?, 0).await?;
    let page = Page::new(format!("Give to {}, or take", subject.profile.name)).within(Part::Players);
    if typed.verb.is_empty() {
        return Ok(page.show(&staff, form(&staff, &subject, &typed)));
    }
    match plan(&subject, &typed) {
        Ok((question, mut action)) => {
            staff.require(action.node)?;
            action.retype_at = Some(link(&give_link(&subject.id), Typed { verb: String::new(), ..typed }));
            Ok(ask(&staff, &actions, question, action))
        }
        Err(why) => {
            let body = html! { (Notice::Refused(why)) (form(&staff, &subject, &typed)) };
            Ok(page.status(StatusCode::UNPROCESSABLE_ENTITY).show(&staff, body))
        }
    }
}

fn form(staff: &Staff, subject: &Subject, typed: &Typed) -> Markup {
    html! {
        form.card.confirmation action=(give_link(&subject.id)) {
            div.fields {
                label { "What" select name="what" autofocus {
                    @for (kind, word, heading, node) in KINDS { @if staff.may(node) {
                        optgroup label=(heading) { @for (id, label) in kind.choices(&subject.wording) {
                            @let value = format!("{word}:{id}");
                            option value=(value) selected[value == typed.what] { (label) }
                        } }
                    } }
                } }
                label {
                    "Amount" input name="amount" value=(typed.amount) autocomplete="off";
                    small { "For a rank, a time such as 30d, or nothing to keep it for good." }
                }
                label {
                    "Ref (optional)" input name="ref" value=(typed.reference) autocomplete="off" autocapitalize="none";
                    small { "Such as an order's number. A ref pays once, and can be revoked." }
                }
            }
            div.buttons {
                button.primary name="verb" value="give" { "Give…" }
                button name="verb" value="take" { "Take…" }
                a.button.quiet href=(subject.path()) { "Back to " (subject.profile.name) }
            }
        }
    }
}

/// Every word of the command is one of ours, or has been parsed. The command itself checks the limits.
fn plan(subject: &Subject, typed: &Typed) -> Result<(Question, Action), String> {
    let Subject { id: player, profile, wording } = subject;
    let (word, id) = typed.what.split_once(':').unwrap_or_default();
    let is_offered = |kind: Kind| kind.choices(wording).iter().any(|(known, _)| known == id);
    let Some((kind, _, _, node)) = KINDS.into_iter().find(|it| it.1 == word && is_offered(it.0)) else {
        return Err(format!("The server has no “{}”. Choose again.", typed.what));
    };
    let (is_take, amount) = (typed.verb == "take", typed.amount.trim());
    let (command, amount, what) = match kind {
        Kind::KeyItems if is_take => {
            return Err(
                "Key items cannot be taken. Revoke their ref, or void their batch with \"batch void\"."
                    .into(),
            );
        }
        Kind::Keys | Kind::KeyItems => {
            let count = amount.parse::<u32>().ok().filter(|count| *count > 0);
            let count = count.ok_or("The amount has to be a whole number, 1 or more.")?;
            let (verb, unit) = match kind {
                Kind::KeyItems => ("item", "key item"),
                _ => (if is_take { "take" } else { "give" }, "key"),
            };
            let name = id.parse().map(|id| wording.crate_name(&id)).unwrap_or_default();
            (["keys", verb], count.to_string(), format!("{} of the {name}", counted(count, unit)))
        }
        Kind::Money => {
            let money = amount.parse::<Money>().ok().filter(|money| *money > Money::ZERO);
            let money = money.ok_or("The amount has to be more than 0, such as 250 or 12.50.")?;
            (["eco", if is_take { "take" } else { "give" }], money.to_string(), format!("{money} {id}"))
        }
        Kind::Rank if is_take && !amount.is_empty() => {
            return Err("A rank is taken whole, so leave the amount empty.".into());
        }
        Kind::Rank if is_take => (["rank", "remove"], String::new(), format!("the rank {id}")),
        Kind::Rank if amount.is_empty() => {
            (["rank", "add"], String::new(), format!("the rank {id} for good"))
        }
        Kind::Rank => {
            let has_unit = amount.ends_with(char::is_alphabetic);
            parse_duration(amount)
                .filter(|_| has_unit)
                .ok_or("The time has to be like 30d or 12h, or empty.")?;
            (["rank", "add"], amount.to_owned(), format!("the rank {id} for {amount}"))
        }
    };
    let reference = match typed.reference.trim() {
        "" => None,
        text => Some(text.parse::<Ref>().map_err(|why| format!("“{text}” is not a ref: {why}."))?),
    };

    let (player, cited) = (player.to_string(), reference.as_ref().map(|it| format!("ref:{it}")));
    let mut words = vec![command[0], command[1], &player];
    words.extend(
        if kind == Kind::Money { [&*amount, id] } else { [id, &*amount] }
            .into_iter()
            .filter(|it| !it.is_empty()),
    );
    words.extend(cited.as_deref());

    let name = &profile.name;
    let effect = html! {
        p { (name) @if is_take { " loses " } @else { " gets " } strong { (what) } "." }
        @if !is_take && profile.last_login_ms.is_none() {
            p { "They have never joined, so it is held for their first login." }
        } @else if kind == Kind::KeyItems {
            p { "The items go into their inventory, or wait until they are online and have room." }
        }
        @if let Some(reference) = reference { p { "If the ref " code { (reference) } " has been used before, nothing changes." } }
    };
    let (title, button) =
        if is_take { (format!("Take from {name}?"), "Take") } else { (format!("Give to {name}?"), "Give") };
    Ok((Question { title, effect, button, is_loss: is_take }, Action::new(node, &words, subject.path())?))
}
