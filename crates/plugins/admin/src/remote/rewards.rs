//! What a vote earns.

use std::collections::BTreeMap;
use std::time::Duration;

use jiff::Timestamp;
use keyfall_config::{Node, is_near_miss};
use keyfall_core::command_line;
use keyfall_host::commands::RewardCommand;
use keyfall_host::files::{Loader, Stakes};
use keyfall_host::loot::Haul;
use keyfall_host::settings::Section;
use keyfall_store::{PlayerId, Ref, Vote};

const DEFAULT: &str = "default";
const LINES_MAX: usize = 32;
const SITE_CHARS_MAX: usize = 64;
const WINDOW_MAX: Duration = Duration::from_secs(7 * 86_400);

/// `votifier.rewards` and `votifier.repeat-window`.
pub(crate) struct VoteRewards {
    /// By [`site_word`].
    by_site: BTreeMap<String, Vec<RewardCommand>>,
    window: Duration,
}

/// Who a vote is for.
#[derive(Clone)]
pub(super) struct Voter {
    pub(super) player: PlayerId,
    /// Their name as a Bedrock player, if they may be one.
    pub(super) bedrock: Option<PlayerId>,
}

impl VoteRewards {
    pub(crate) fn read(loader: &Loader<'_>, votifier: &Section<'_>, stakes: Stakes) -> Self {
        let rewards = votifier.section("rewards");
        refuse_misspelt_default(&rewards.owner);
        let lines = |list: &Node<'_>| list.items().iter().map(Node::string).collect::<Vec<_>>();
        // A server without the emotes, and without votes, need not hear that the shipped reward cannot run.
        let matters = |(site, list): &(String, Node<'_>)| {
            stakes == Stakes::Open || lines(list) != lines(&rewards.shipped.get(site))
        };
        let sites =
            rewards.shipped.entries().into_iter().chain(rewards.owner.entries().into_iter().filter(matters));
        let window = votifier.get("repeat-window");
        let seconds = window.seconds().unwrap_or_default();
        if seconds > WINDOW_MAX.as_secs_f64() {
            window.error("the window is 7d at most");
        }
        Self {
            by_site: sites
                .map(|(site, list)| (site_word(&site), read_lines(loader, &list, stakes)))
                .collect(),
            window: Duration::from_secs_f64(seconds.min(WINDOW_MAX.as_secs_f64())),
        }
    }

    /// The request that stores a vote together with all that it earns.
    pub(super) fn vote(&self, Voter { player, bedrock }: Voter, site: &str, reference: Option<Ref>) -> Vote {
        let (site, mut haul) = (site_word(site), Haul::default());
        for command in self.by_site.get(&site).or_else(|| self.by_site.get(DEFAULT)).into_iter().flatten() {
            haul.add_command(command);
        }
        Vote {
            player,
            bedrock,
            at_ms: Timestamp::now().as_millisecond(),
            reference,
            window: self.window,
            gifts: haul.gifts(),
            commands: haul.commands.iter().map(|line| command_line::bind(line, "%site%", &site)).collect(),
            site,
        }
    }
}

/// It would be taken for the name of one site, and every other vote would earn the shipped reward.
fn refuse_misspelt_default(sites: &Node<'_>) {
    for (site, list) in sites.entries() {
        if site_word(&site) != DEFAULT && is_near_miss(&site, DEFAULT) {
            list.error(format!("{site:?} would be the name of one site; did you mean \"{DEFAULT}\"?"));
        }
    }
}

fn read_lines(loader: &Loader<'_>, list: &Node<'_>, stakes: Stakes) -> Vec<RewardCommand> {
    let items = list.items();
    if items.len() > LINES_MAX {
        list.error(format!("a vote runs {LINES_MAX} commands at most"));
    }
    let read = |item: &Node<'_>| {
        let line = item.string().filter(|line| !line.trim().is_empty())?;
        Some(loader.vote_command(item, &line, stakes))
    };
    items.iter().filter_map(read).collect()
}

/// A site's name as one harmless word in lower case, since the site chooses it and commands may hold it.
fn site_word(site: &str) -> String {
    let tame = |c: char| {
        if c.is_ascii_alphanumeric() || matches!(c, '.' | '-') { c.to_ascii_lowercase() } else { '_' }
    };
    let word: String = site.trim().chars().take(SITE_CHARS_MAX).map(tame).collect();
    if word.is_empty() { "unnamed".to_owned() } else { word }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_site_cannot_add_words_or_placeholders_to_a_command() {
        assert_eq!(site_word(" Top-Sites.org "), "top-sites.org");
        assert_eq!(site_word("x 99 ref:1\n%player%"), "x_99_ref_1__player_");
        assert_eq!(site_word(&"é".repeat(900)).len(), SITE_CHARS_MAX);
    }
}
