//! What a vote earns.

use std::collections::BTreeMap;
use std::time::Duration;

use keyfall_config::Node;
use keyfall_core::PlayerName;
use keyfall_store::{Vote, split_target};
use valence::prelude::*;

use super::TargetNames;
use crate::commands::plan_gift;
use crate::settings::{Section, Settings};

const DEFAULT: &str = "default";
const LINES_MAX: usize = 32;
const LINE_BYTES_MAX: usize = 512;
const SITE_CHARS_MAX: usize = 64;
const WINDOW_MAX: Duration = Duration::from_secs(7 * 86_400);

/// `votifier.rewards` and `votifier.repeat-window`.
#[derive(Clone)]
pub(crate) struct VoteRewards {
    /// Command lines, by [`site_word`].
    by_site: BTreeMap<String, Vec<String>>,
    window: Duration,
}

impl VoteRewards {
    pub(crate) fn read(votifier: &Section<'_>, targets: &TargetNames) -> Self {
        let rewards = votifier.section("rewards");
        let sites = [rewards.shipped, rewards.owner].into_iter().flat_map(|sites| sites.entries());
        let window = votifier.get("repeat-window");
        let seconds = window.seconds().unwrap_or_default();
        if seconds > WINDOW_MAX.as_secs_f64() {
            window.error("the window is 7d at most");
        }
        Self {
            by_site: sites.map(|(site, list)| (site_word(&site), read_lines(&list, targets))).collect(),
            window: Duration::from_secs_f64(seconds.min(WINDOW_MAX.as_secs_f64())),
        }
    }

    /// The request that stores a vote together with all that it earns.
    ///
    /// A line that gives to the voter becomes part of the transaction. Any other waits as a delivery, and so
    /// does one that is refused, so that an admin can retry it and the voter loses nothing.
    pub(super) fn vote(&self, world: &World, player: PlayerName, site: &str) -> Vote {
        let site = site_word(site);
        let (mut gifts, mut commands) = (Vec::new(), Vec::new());
        for line in self.by_site.get(&site).or_else(|| self.by_site.get(DEFAULT)).into_iter().flatten() {
            let line = line.replace("%site%", &site);
            match plan_gift(world, &line.replace("%player%", player.as_str()), player.as_str()) {
                Ok(Some(gift)) => gifts.push(gift),
                Ok(None) | Err(_) => commands.push(line),
            }
        }
        Vote { player, site, window: self.window, gifts, commands }
    }
}

fn read_lines(list: &Node<'_>, targets: &TargetNames) -> Vec<String> {
    let items = list.items();
    if items.len() > LINES_MAX {
        list.error(format!("a vote runs {LINES_MAX} commands at most"));
    }
    let read = |item: &Node<'_>| {
        let line = item.string().filter(|line| !line.trim().is_empty())?;
        if line.len() > LINE_BYTES_MAX {
            item.error(format!("a command here has {LINE_BYTES_MAX} bytes at most"));
        }
        targets.require(item, &line);
        Some(line)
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

/// Warns about each of the owner's reward lines that a vote would be refused.
pub(crate) fn check_vote_rewards(world: &World, votifier: &Node<'_>) {
    if world.resource::<Settings>().votifier.is_none() {
        return;
    }
    for item in votifier.get("rewards").entries().iter().flat_map(|(_, list)| list.items()) {
        let runs_here = |line: &String| !line.trim().is_empty() && split_target(line).is_none();
        let Some(line) = item.string().filter(runs_here) else { continue };
        if let Err(reason) =
            plan_gift(world, &line.replace("%player%", "Voter").replace("%site%", "site"), "Voter")
        {
            item.warn(format!(
                "this reward would be refused: {}",
                reason.render().plain().replace('\n', " ")
            ));
        }
    }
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
