//! `config/permissions.yml`: groups, and who holds a node.
//!
//! The nearest source that speaks of a node decides: the player's own nodes, then their groups, then what
//! those inherit, and `default` last. Among equally near rules the longest wins, and then a negation.

mod rule;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, VecDeque};

pub use self::rule::{Rule, RuleError};
use crate::{Node, suggest};

/// The group that everyone is in.
const DEFAULT: &str = "default";
const GROUPS_MAX: usize = 256;
const NAME_CHARS_MAX: usize = 32;

/// The groups of a server.
#[derive(Clone, Debug, Default)]
pub struct Groups(BTreeMap<String, Group>);

#[derive(Clone, Debug, Default)]
struct Group {
    /// Whether each node or wildcard is allowed.
    rules: HashMap<String, bool>,
    parents: Vec<String>,
    /// The group itself and all that it inherits, each with its distance.
    lineage: Vec<(String, usize)>,
    for_sale: bool,
}

/// The rule that decides a node for a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict<'a> {
    /// Whether they hold the node.
    pub allowed: bool,
    /// The node or wildcard of the rule, without its `-`.
    pub pattern: &'a str,
    /// The group that has the rule, or `None` for one of the player's own.
    pub group: Option<&'a str>,
}

impl Groups {
    /// Reads the top of the file.
    pub fn read(root: &Node<'_>) -> Self {
        let list = root.get("groups");
        let mut entries = list.entries();
        if entries.len() > GROUPS_MAX {
            list.error(format!("a server has {GROUPS_MAX} groups at most"));
            list.ignore();
            entries.truncate(GROUPS_MAX);
        }
        entries.iter_mut().for_each(|(name, _)| name.make_ascii_lowercase());
        let names: Vec<&str> = entries.iter().map(|(name, _)| name.as_str()).chain([DEFAULT]).collect();

        let mut groups = Self::default();
        for (name, node) in &entries {
            check_name(name, node);
            if groups.0.insert(name.clone(), Group::read(node, &names)).is_some() {
                node.error(format!("the group {name:?} is written twice; join the two"));
            }
        }
        groups.0.entry(DEFAULT.to_owned()).or_default();
        for (name, node) in &entries {
            let lineage = groups.lineage(name);
            if lineage.iter().any(|(ancestor, _)| groups.0[ancestor].parents.contains(name)) {
                node.get("inherits").error(format!("{name:?} inherits from itself; break the circle"));
            }
            groups.0.entry(name.clone()).or_default().lineage = lineage;
        }
        groups
    }

    /// The names of the groups that a player can be put in, in alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str).filter(|name| *name != DEFAULT)
    }

    /// Whether a store that may only give can put players in this group.
    pub fn is_for_sale(&self, group: &str) -> bool {
        self.0.get(group).is_some_and(|group| group.for_sale)
    }

    /// Whether a player with these groups of their own is in `group`, be it by inheritance. Everyone is in `default`.
    pub fn is_member<'a>(&self, group: &str, own_groups: impl Iterator<Item = &'a str>) -> bool {
        let own = own_groups.chain([DEFAULT]).filter_map(|name| self.0.get(name));
        group == DEFAULT || own.flat_map(|own| &own.lineage).any(|(name, _)| name == group)
    }

    /// Decides a node for a player with these rules and groups of their own. `None` if no rule covers it.
    ///
    /// A group that has left the file counts for nothing.
    pub fn decide<'a>(
        &'a self,
        node: &str,
        own_rules: impl Iterator<Item = &'a str>,
        own_groups: impl Iterator<Item = &'a str>,
    ) -> Option<Verdict<'a>> {
        let patterns = rule::patterns_covering(node);
        let own = own_rules.map(rule::split).filter(|(pattern, _)| patterns.iter().any(|p| p == pattern));
        let own = own.map(|(pattern, allowed)| Verdict { allowed, pattern, group: None });
        own.min_by_key(Verdict::weakness)
            .or_else(|| self.nearest(own_groups, &patterns, |group| group != DEFAULT))
            .or_else(|| self.nearest([DEFAULT].into_iter(), &patterns, |_| true))
    }

    fn nearest<'a>(
        &'a self,
        groups: impl Iterator<Item = &'a str>,
        patterns: &[String],
        counts: impl Fn(&str) -> bool,
    ) -> Option<Verdict<'a>> {
        let sources = groups.filter_map(|name| self.0.get(name)).flat_map(|group| &group.lineage);
        let verdicts = sources.filter(|(name, _)| counts(name)).filter_map(|(name, distance)| {
            let rules = &self.0.get(name)?.rules;
            let (pattern, &allowed) = patterns.iter().find_map(|pattern| rules.get_key_value(pattern))?;
            Some((distance, Verdict { allowed, pattern, group: Some(name) }))
        });
        verdicts.min_by_key(|(distance, verdict)| (*distance, verdict.weakness())).map(|(_, verdict)| verdict)
    }

    fn lineage(&self, name: &str) -> Vec<(String, usize)> {
        let (mut distances, mut queue) = (BTreeMap::from([(name, 0)]), VecDeque::from([(name, 0)]));
        while let Some((name, distance)) = queue.pop_front() {
            for parent in self.0[name].parents.iter().filter(|parent| self.0.contains_key(*parent)) {
                distances.entry(parent).or_insert_with(|| {
                    queue.push_back((parent, distance + 1));
                    distance + 1
                });
            }
        }
        distances.into_iter().map(|(name, distance)| (name.to_owned(), distance)).collect()
    }
}

impl Verdict<'_> {
    fn weakness(&self) -> (Reverse<usize>, bool) {
        (
            Reverse(self.pattern.trim_end_matches('*').len() + usize::from(!self.pattern.ends_with('*'))),
            self.allowed,
        )
    }
}

impl Group {
    fn read(node: &Node<'_>, names: &[&str]) -> Self {
        let mut group = Self { for_sale: node.get("for-sale").bool().unwrap_or_default(), ..Self::default() };
        for item in node.get("inherits").items() {
            let Some(parent) = item.string().map(|name| name.trim().to_ascii_lowercase()) else { continue };
            if !names.contains(&parent.as_str()) {
                item.error(format!("no group {parent:?}{}", suggest(&parent, names.iter().copied())));
            } else if !group.parents.contains(&parent) {
                group.parents.push(parent);
            }
        }
        for item in node.get("permissions").items() {
            match item.string().map(|text| text.parse::<Rule>()) {
                Some(Ok(rule)) => {
                    let (pattern, allowed) = rule::split(rule.as_str());
                    *group.rules.entry(pattern.to_owned()).or_insert(true) &= allowed;
                }
                Some(Err(error)) => item.error(error.to_string()),
                None => {}
            }
        }
        group
    }
}

fn check_name(name: &str, node: &Node<'_>) {
    let allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
    if !(1..=NAME_CHARS_MAX).contains(&name.len()) || !name.chars().all(allowed) {
        node.error(format!("a group's name has 1 to {NAME_CHARS_MAX} letters, digits, - or _"));
    }
}
