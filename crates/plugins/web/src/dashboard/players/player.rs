//! `/players/<name or uuid>`: the one page for "I lost my key" and "it's rigged".

use std::time::Instant;

use axum::extract::{Path, Query, State};
use axum::response::Response;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use keyfall_host::players::Player;
use keyfall_store::PlayerId;
use keyfall_store::helpdesk::Profile;
use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use super::wording::Wording;
use super::{
    actions, balances, history, link, luck, never_seen, node, parse_player, require_any_node, waiting,
};
use crate::dashboard::door::Staff;
use crate::dashboard::ui::{Failure, Page, Part, time};
use crate::hub::Hub;
use crate::problem::Problem;

/// The page's query, as it was typed.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct View {
    #[serde(rename = "crate")]
    pub(super) crate_id: String,
    pub(super) kind: String,
    pub(super) from: String,
    pub(super) to: String,
    #[serde(rename = "ref")]
    pub(super) reference: String,
    /// Where the page of the history starts.
    pub(super) page: String,
    /// The day from which luck is counted.
    pub(super) since: String,
    /// `all` to count every draw, however long that takes.
    pub(super) draws: String,
}

impl View {
    pub(super) fn query(&self) -> impl Serialize {
        let all = [
            ("crate", &self.crate_id),
            ("kind", &self.kind),
            ("from", &self.from),
            ("to", &self.to),
            ("ref", &self.reference),
            ("page", &self.page),
            ("since", &self.since),
            ("draws", &self.draws),
        ];
        Vec::from_iter(all.into_iter().filter(|(_, value)| !value.is_empty()))
    }
}

/// When a typed day, or one so many days after it, begins. `None` if the field is empty.
pub(super) fn start_of(day: &str, days_later: i64, zone: &TimeZone) -> Result<Option<i64>, String> {
    let start =
        |day: Date| day.checked_add(jiff::Span::new().days(days_later))?.to_zoned_datetime(zone.clone());
    match day.trim() {
        "" => Ok(None),
        day => match day.parse().and_then(start) {
            Ok(start) => Ok(Some(start.timestamp().as_millisecond())),
            Err(_) => Err(format!("“{day}” is not a day. Write it as 2027-01-31.")),
        },
    }
}

/// A player, as the parts of their page see them.
pub(super) struct Subject {
    /// Their UUID if they have an account, since a name may change hands.
    pub(super) id: PlayerId,
    pub(super) profile: Profile,
    pub(super) wording: Wording,
}

impl Subject {
    pub(super) async fn find(hub: &Hub, player: &PlayerId, deliveries_max: u32) -> Result<Self, Failure> {
        let asked = player.clone();
        let profile = hub.query(move |reader| reader.profile(&asked, deliveries_max));
        let (profile, wording) = tokio::try_join!(profile, Wording::of(hub))?;
        Self::new(player, profile, wording)
    }

    fn new(player: &PlayerId, profile: Option<Profile>, wording: Wording) -> Result<Self, Failure> {
        let profile = profile.ok_or_else(|| never_seen(player))?;
        let id = profile.account.as_ref().map_or_else(|| player.clone(), |account| account.uuid.into());
        Ok(Self { id, profile, wording })
    }

    pub(super) fn path(&self) -> String {
        format!("/players/{}", self.id)
    }

    /// The button that downloads one of the page's tables.
    pub(super) fn export(&self, table: &str, view: &View) -> Markup {
        let href = link(&format!("{}/{table}.csv", self.path()), view.query());
        html! { a.button.quiet href=(href) aria-label={ "Export CSV of " (table) } { "Export CSV" } }
    }
}

pub(super) async fn page(
    staff: Staff,
    State(hub): State<Hub>,
    Path(player): Path<String>,
    Query(view): Query<View>,
) -> Result<Response, Failure> {
    require_any_node(&staff)?;
    let player = parse_player(&player)?;
    let (asked, typed, zone, asked_at) = (player.clone(), view.clone(), hub.time_zone(), Instant::now());
    let (sees_luck, sees_history) = (staff.may(node::STATS), staff.may(node::HISTORY));
    let stored = hub.query(move |reader| {
        Ok((
            reader.profile(&asked, waiting::SHOWN_MAX)?,
            sees_luck.then(|| luck::read(reader, &asked, &typed, &zone)).transpose()?,
            sees_history.then(|| history::read(reader, &asked, &typed, &zone, asked_at)).transpose()?,
        ))
    });
    let ((profile, draws, events), wording, is_online) =
        tokio::try_join!(stored, Wording::of(&hub), is_online(&hub, player.clone()))?;
    let subject = Subject::new(&player, profile, wording)?;
    let page = Page::new(&subject.profile.name).within(Part::Players).lead(lead(&subject, is_online));
    let buttons = html! {
        a.button href="/players" { "Find another" }
        @if actions::may_give(&staff) { a.button.primary href=(actions::give_link(&subject.id)) { "Give or take…" } }
    };
    Ok(page.buttons(buttons).script("players.js").show(
        &staff,
        html! {
            (balances::cards(&staff, &subject))
            @if staff.may(node::DELIVERIES) { (waiting::card(&subject)) }
            @if let Some(draws) = draws { (luck::card(&subject, &view, &draws)) }
            @if let Some(events) = events { (history::card(&staff, &subject, &view, &events)) }
        },
    ))
}

async fn is_online(hub: &Hub, player: PlayerId) -> Result<bool, Problem> {
    let found = hub.on_tick(move |world| match player {
        PlayerId::Uuid(uuid) => Player::with_uuid(world, uuid).is_some(),
        PlayerId::Name(name) => Player::named(world, name.as_str()).is_some(),
    });
    found.await
}

fn lead(Subject { profile, wording, .. }: &Subject, is_online: bool) -> Markup {
    html! {
        @match profile.last_login_ms {
            _ if is_online => span.badge.good { "Online" },
            Some(at) => { "Last login " (time(at, &wording.zone)) },
            None => span.badge.warning { "Never joined" },
        }
        " "
        @match &profile.account {
            Some(account) => code { (account.uuid) },
            None => "Gifts are held for whoever first logs in with this name. Was it mistyped in the store?",
        }
    }
}
