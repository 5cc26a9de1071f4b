//! `holograms` and `npcs` in `config/lobby.yml`.

use std::sync::Arc;

use keyfall_config::Node;
use keyfall_host::files::{Loader, has_plugin};
use keyfall_host::placeholders::Text;
use valence::prelude::*;

use super::npc::Npc;
use crate::config;

/// The key below which each kind's entries are.
pub(super) const PLACED: &str = "placed";
const LINES_MAX: usize = 24;
const LINE_CHARS_MAX: usize = 256;
const ID_CHARS_MAX: usize = 32;
const COORDINATE_MAX: f64 = 30_000_000.0;
const SCALES: std::ops::RangeInclusive<f64> = 0.1..=10.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Hologram,
    Npc,
}

impl Kind {
    pub(super) const ALL: [Self; 2] = [Self::Hologram, Self::Npc];

    pub(super) fn command(self) -> &'static str {
        self.pick("hologram", "npc")
    }

    /// Its key in the file.
    pub(super) fn key(self) -> &'static str {
        self.pick("holograms", "npcs")
    }

    pub(super) fn pick<T>(self, hologram: T, npc: T) -> T {
        if self == Self::Hologram { hologram } else { npc }
    }
}

pub(super) struct Fixture {
    pub(super) kind: Kind,
    pub(super) id: String,
    /// The foot of a hologram's text, or an NPC's feet.
    pub(super) position: DVec3,
    pub(super) text: Option<Text>,
    pub(super) scale: f32,
    pub(super) npc: Option<Npc>,
    /// It is not if it is for another world, or needs a plugin that is off.
    pub(super) is_shown: bool,
}

#[derive(Resource, Clone)]
pub(super) struct Fixtures(pub(super) Arc<[Fixture]>);

impl Fixtures {
    pub(super) fn read(world: &World, loader: &Loader<'_>) -> Self {
        let read = |kind: Kind| config::part(loader, kind.key(), |part| read_all(world, loader, kind, part));
        Self(Kind::ALL.into_iter().filter_map(read).flatten().collect())
    }

    pub(super) fn of(&self, kind: Kind) -> impl Iterator<Item = &Fixture> {
        self.0.iter().filter(move |fixture| fixture.kind == kind)
    }
}

fn read_all(world: &World, loader: &Loader<'_>, kind: Kind, part: &Node<'_>) -> Vec<Fixture> {
    let (mut fixtures, most) = (Vec::<Fixture>::new(), kind.pick(200, 100));
    let entries = part.get(PLACED).entries();
    if let Some((_, surplus)) = entries.get(most) {
        surplus.error(format!("a lobby has {most} {} at most", kind.pick("holograms", "NPCs")));
        part.ignore();
        return fixtures;
    }
    for (id, entry) in entries {
        let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        if !is_plain || !(1..=ID_CHARS_MAX).contains(&id.len()) {
            entry.error(format!("an id is 1 to {ID_CHARS_MAX} letters, digits, `-` and `_`"));
        } else if fixtures.iter().any(|earlier| is_same_id(&earlier.id, &id)) {
            entry.error(format!("there is a {id:?} already; give this one another id"));
        }
        fixtures.extend(read_one(world, loader, kind, id, &entry));
    }
    fixtures
}

/// Ids match as a file's keys do.
pub(super) fn is_same_id(one: &str, other: &str) -> bool {
    one.replace('-', "_").eq_ignore_ascii_case(&other.replace('-', "_"))
}

fn read_one(world: &World, loader: &Loader<'_>, kind: Kind, id: String, entry: &Node<'_>) -> Option<Fixture> {
    let mut needs = entry.get("needs").items().into_iter().filter_map(|plugin| plugin.string());
    let has_plugins = needs.all(|plugin| has_plugin(world, &plugin.trim().to_lowercase()));
    if !has_plugins {
        // Its actions would be called unknown.
        entry.ignore();
    }
    let is_shown = config::stands_here(world, entry) && has_plugins;
    let npc = (kind == Kind::Npc && has_plugins).then(|| Npc::read(loader, entry));
    let (text, scale) = (read_text(loader, &entry.get("text")), read_scale(&entry.get("scale")));
    Some(Fixture { kind, id, position: read_position(&entry.get("at"))?, text, scale, npc, is_shown })
}

fn read_text(loader: &Loader<'_>, node: &Node<'_>) -> Option<Text> {
    let written =
        Vec::from_iter(node.items().iter().map(|line| line.string().unwrap_or_default())).join("\n");
    if written.lines().count() > LINES_MAX
        || written.lines().any(|line| line.chars().count() > LINE_CHARS_MAX)
    {
        node.error(format!(
            "a text has {LINES_MAX} lines at most, each of up to {LINE_CHARS_MAX} characters"
        ));
    }
    Text::read(loader, node)
}

fn read_scale(node: &Node<'_>) -> f32 {
    let scale = node.number().unwrap_or(1.0);
    if !SCALES.contains(&scale) {
        node.error(format!("a scale is from {} to {}", SCALES.start(), SCALES.end()));
    }
    scale as f32
}

fn read_position(node: &Node<'_>) -> Option<DVec3> {
    let written = Vec::from_iter(node.items().iter().filter_map(Node::string)).join(",");
    let number = |part: &str| part.parse::<f64>().ok().filter(|number| number.abs() <= COORDINATE_MAX);
    let numbers: Option<Vec<f64>> =
        written.split([',', ' ']).filter(|part| !part.is_empty()).map(number).collect();
    let Some(&[x, y, z]) = numbers.as_deref() else {
        node.error("write the place as at: 'x, y, z', like at: '0.5, 65, 3.5'");
        return None;
    };
    Some(DVec3::new(x, y, z))
}

pub(super) fn write_position(position: DVec3) -> String {
    position.to_array().map(|part| ((part * 100.0).round() / 100.0).to_string()).join(", ")
}
