//! `/vote`, and what votes earn beyond their own reward: streaks and parties.

mod party;
mod voter;

use std::collections::BTreeMap;

use keyfall_config::{Node, Styled, Values};
use keyfall_core::CrateId;
use keyfall_host::HostApp;
use keyfall_host::commands::{Call, Outcome, Status};
use keyfall_host::events::Voted;
use keyfall_host::files::Phrase;
use keyfall_host::players::{Joined, Player};
use keyfall_keycrate::KeyHints;
use valence::prelude::*;

pub(crate) use self::party::Parties;
pub(crate) use self::voter::catch_up;
use crate::calendar::Moment;
use crate::reward::{Reward, Source};
use crate::{command, config, feed, phrase, tell};

const LINKS_MAX: usize = 16;
const URL_BYTES_MAX: usize = 256;
const STREAKS_MAX: usize = 32;
const STREAK_DAYS_MAX: u32 = 3650;
const PARTY_VOTES_MAX: i64 = 1_000_000;

pub(crate) struct VotesPlugin;

impl Plugin for VotesPlugin {
    fn build(&self, app: &mut App) {
        KeyHints::add(app, hint);
        app.add_command(command("vote", "keyfall.rewards.vote", "help-vote", show))
            .add_hook(|world, joined: &Joined| catch_up(world, joined.player))
            .add_hook(|world, _: &Voted| feed::look_soon(world));
    }
}

pub(crate) struct Votes {
    links: Vec<Link>,
    /// Each is paid whenever a streak is a multiple of its number of days.
    streaks: BTreeMap<u32, Reward>,
    pub(crate) party: Option<Party>,
}

struct Link {
    name: Styled,
    url: String,
}

pub(crate) struct Party {
    pub(crate) goal: u32,
    reward: Reward,
}

impl Votes {
    pub(crate) fn read(node: &Node<'_>, source: &mut Source<'_>) -> Self {
        let (links, list, party) = (node.get("links"), node.get("streaks"), node.get("party"));
        if links.items().len() > LINKS_MAX {
            links.error(format!("there are {LINKS_MAX} links at most"));
        }
        if list.items().len() > STREAKS_MAX {
            list.error(format!("there are {STREAKS_MAX} rewards for streaks at most"));
        }
        let mut streaks = BTreeMap::new();
        for entry in list.items() {
            let days = required(&entry, "every", STREAK_DAYS_MAX.into());
            if streaks.insert(days, Reward::read(&entry, source)).is_some() {
                entry.error(format!("there is a reward for every {days} days already; join the two"));
            }
        }
        let read_party = || Party {
            goal: required(&party, "goal", PARTY_VOTES_MAX),
            reward: Reward::read(&party, source),
        };
        Self {
            links: links.items().iter().filter_map(Link::read).collect(),
            streaks,
            party: party.exists().then(read_party),
        }
    }

    /// What a streak earns on the day that it reaches this length.
    fn earned(&self, length: u32) -> impl Iterator<Item = &Reward> {
        self.streaks.iter().filter(move |(days, _)| length.is_multiple_of(**days)).map(|(_, reward)| reward)
    }
}

fn required(entry: &Node<'_>, key: &str, max: i64) -> u32 {
    if !entry.get(key).exists() {
        entry.error(format!("this needs `{key}`, a number from 1 to {max}"));
    }
    entry.get(key).integer_in(1..=max).unwrap_or(1) as u32
}

impl Link {
    fn read(node: &Node<'_>) -> Option<Self> {
        let (name, url) = (node.get("name").template(), node.get("url").string().unwrap_or_default());
        // A newer client leaves the server over a link that it cannot parse.
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._~:/?#@!$&'()*+,;=%".contains(c);
        let is_escape =
            |rest: &str| rest.get(..2).is_some_and(|it| it.bytes().all(|b| b.is_ascii_hexdigit()));
        let rest = url.strip_prefix("https://").or_else(|| url.strip_prefix("http://")).unwrap_or_default();
        let is_url = rest.starts_with(|c: char| c.is_ascii_alphanumeric())
            && rest.chars().all(is_plain)
            && rest.split('%').skip(1).all(is_escape)
            && rest.matches('#').count() <= 1;
        if !is_url || url.len() > URL_BYTES_MAX {
            node.error(format!(
                "a link needs a url of up to {URL_BYTES_MAX} plain characters, like {{ name: 'Top List', url: 'https://example.org/vote' }}"
            ));
            return None;
        }
        Some(Self { name: name.map_or_else(|| Styled::literal(rest), |it| it.render(&Values::new())), url })
    }
}

fn show(world: &mut World, call: &Call) -> Outcome {
    let entity = call.player()?;
    let Some(player) = Player::get(world, entity) else { return Ok(Status::Done) };
    let votes = &config(world).votes;
    let mut lines =
        vec![(if votes.links.is_empty() { "vote-no-links" } else { "vote-header" }, Values::new())];
    for Link { name, url } in &votes.links {
        lines.push(("vote-link", Values::new().with("site", name.clone()).with("url", url)));
    }
    let length = voter::streak(player).length(Moment::now(world));
    let counted = feed::parties(world).map_or(0, |parties| parties.votes);
    // A server that nobody votes for need not promise anything.
    if !votes.links.is_empty() || length > 0 {
        let next = votes.streaks.iter().map(|(days, reward)| (days - length % days, reward));
        if let Some((left, reward)) = next.min_by_key(|(left, _)| *left) {
            let values = Values::new().with("streak", length).with("left", left);
            lines.push(("vote-streak", values.with("reward", reward.describe(player, ", "))));
        }
        if let Some(Party { goal, reward }) = &votes.party {
            let values = Values::new().with("votes", counted).with("goal", *goal);
            lines.push(("vote-party", values.with("reward", reward.describe(player, ", "))));
        }
    }
    lines.into_iter().for_each(|(key, values)| tell(world, entity, key, values));
    Ok(Status::Done)
}

fn hint(world: &World, id: &CrateId) -> Option<Phrase> {
    let votes = &config(world).votes;
    let mut rewards = votes.streaks.values().chain(votes.party.iter().map(|party| &party.reward));
    let is_true = !votes.links.is_empty() && rewards.any(|reward| reward.pays_keys(id));
    is_true.then(|| phrase(world, "hint-vote", Values::new()))
}
