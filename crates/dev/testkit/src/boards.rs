//! What stays on a player's screen, in every version, with the game's rules for teams, scores and bars.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use keyfall_wire::{Clientbound, Version};
use valence::prelude::Uuid;
use valence::protocol::{Decode, VarInt};

use crate::view::plain;
use crate::{TestPlayer, TestServer};

/// A client's sidebar, tab list, boss bars, name tags and resource pack. Text is plain.
#[derive(Default, Debug)]
#[non_exhaustive]
pub struct Boards {
    /// The header and the footer of the tab list.
    pub tab_list: [String; 2],
    /// The address of each resource pack that was offered, and `None` for each that was taken away.
    pub packs: Vec<Option<String>>,
    /// How many packets have changed any of these.
    pub packets: usize,
    title: Option<String>,
    /// Each holder's score, and what is shown in place of their name.
    scores: BTreeMap<String, (i32, Option<String>)>,
    teams: BTreeMap<String, Team>,
    bars: BTreeMap<Uuid, String>,
    /// Each profile's name, and what the tab list shows in its place.
    profiles: BTreeMap<Uuid, (String, Option<String>)>,
}

#[derive(Default, Debug)]
struct Team {
    around: [String; 2],
    color: Option<i32>,
    members: Vec<String>,
}

impl Boards {
    /// The title and then the lines, or nothing.
    pub fn sidebar(&self) -> Vec<String> {
        let mut scores: Vec<_> = self.scores.iter().collect();
        scores.sort_by_key(|(_, (score, _))| -score);
        let line = |(holder, (_, shown)): (&String, &(i32, Option<String>))| {
            shown.clone().unwrap_or_else(|| self.name_tag(holder).replace(holder, ""))
        };
        self.title.iter().cloned().chain(scores.into_iter().map(line)).collect()
    }

    /// The text of each boss bar.
    pub fn boss_bars(&self) -> Vec<&str> {
        self.bars.values().map(String::as_str).collect()
    }

    /// What would stand over the head of the player of this name.
    pub fn name_tag(&self, name: &str) -> String {
        self.team_of(name).map_or(name.to_owned(), |(_, team)| team.around.join(name))
    }

    /// The colour of the name in that tag, as the number of its code.
    pub fn name_color(&self, name: &str) -> Option<i32> {
        self.team_of(name)?.1.color
    }

    /// The names in the tab list, in the game's order.
    pub fn listed(&self) -> Vec<String> {
        let mut all: Vec<_> = self.profiles.values().collect();
        all.sort_by_key(|(name, _)| (self.team_of(name).map(|(id, _)| id), name.to_lowercase()));
        all.into_iter().map(|(name, shown)| shown.clone().unwrap_or_else(|| self.name_tag(name))).collect()
    }

    fn team_of(&self, name: &str) -> Option<(&String, &Team)> {
        self.teams.iter().find(|(_, team)| team.members.iter().any(|member| member == name))
    }

    pub(crate) fn apply(&mut self, version: Version, kind: Clientbound, body: &[u8]) -> Result<()> {
        use Clientbound::*;
        let body = &mut Body { version, bytes: body };
        match kind {
            PlayerInfoUpdate => return self.profile(body),
            PlayerInfoRemove => {
                body.take::<Vec<Uuid>>()?.iter().for_each(|uuid| _ = self.profiles.remove(uuid));
                return Ok(());
            }
            TabList => self.tab_list = [body.text()?, body.text()?],
            SetObjective => self.objective(body)?,
            SetDisplayObjective => ensure!(body.take::<(u8, &str)>()?.0 == 1 && self.title.is_some()),
            SetScore => self.score(body)?,
            ResetScore => {
                _ = self.scores.remove(body.take::<(&str, Option<&str>)>()?.0).context("no score")?
            }
            SetPlayerTeam => self.team(body)?,
            BossEvent => self.bar(body)?,
            ResourcePackPop => self.packs.push(body.take::<Option<Uuid>>().map(|_| None)?),
            ResourcePackPush => {
                version.is_modern().then(|| body.take::<Uuid>()).transpose()?;
                let (url, sha1, _is_required) = body.take::<(String, &str, bool)>()?;
                ensure!(sha1.len() == 40, "a hash of another length");
                body.optional_text()?;
                self.packs.push(Some(url));
            }
            _ => return Ok(()),
        }
        self.packets += 1;
        ensure!(body.bytes.is_empty(), "{kind:?} has bytes left over");
        Ok(())
    }

    fn profile(&mut self, body: &mut Body<'_>) -> Result<()> {
        const ADD_LISTED: u8 = 0x09;
        const DISPLAY_NAME: u8 = 0x20;
        match body.take::<(u8, VarInt, Uuid)>()? {
            (ADD_LISTED, _, uuid) => _ = self.profiles.insert(uuid, (body.take()?, None)),
            (DISPLAY_NAME, _, uuid) => {
                self.profiles.get_mut(&uuid).context("a name for someone unlisted")?.1 =
                    body.optional_text()?;
                self.packets += 1;
            }
            _ => {}
        }
        Ok(())
    }

    fn objective(&mut self, body: &mut Body<'_>) -> Result<()> {
        let (_name, action) = body.take::<(&str, u8)>()?;
        ensure!(self.title.take().is_none() == (action == 0), "an objective was added twice, or is unknown");
        if action == 1 {
            self.scores.clear();
            return Ok(());
        }
        self.title = Some(body.text()?);
        body.take::<VarInt>()?;
        ensure!(!body.version.is_modern() || body.take::<Option<u8>>()? == Some(0), "the numbers would show");
        Ok(())
    }

    fn score(&mut self, body: &mut Body<'_>) -> Result<()> {
        ensure!(self.title.is_some(), "a score without an objective");
        let holder: String = body.take()?;
        if body.version.is_modern() {
            let (_objective, VarInt(score)) = body.take::<(&str, _)>()?;
            self.scores.insert(holder, (score, body.optional_text()?));
            ensure!(!body.take::<bool>()?, "a number format of its own");
        } else if body.take::<(u8, &str)>()?.0 == 0 {
            self.scores.insert(holder, (body.take::<VarInt>()?.0, None));
        } else {
            self.scores.remove(&holder).context("no score")?;
        }
        Ok(())
    }

    fn team(&mut self, body: &mut Body<'_>) -> Result<()> {
        let (name, action) = body.take::<(String, u8)>()?;
        let old = self.teams.remove(&name);
        ensure!(old.is_none() == (action == 0), "the team {name} was added twice, or is unknown");
        if action == 1 {
            return Ok(());
        }
        body.text()?;
        let (around, color) = if body.version >= Version::V26_2 {
            ([body.text()?, body.text()?], body.take::<([VarInt; 2], Option<VarInt>, u8)>()?.1)
        } else {
            let color = match body.version.is_modern() {
                true => body.take::<(u8, [VarInt; 2], VarInt)>()?.2,
                false => body.take::<(u8, [&str; 2], VarInt)>()?.2,
            };
            ([body.text()?, body.text()?], Some(color).filter(|color| color.0 < 16))
        };
        let members = old.map_or_else(|| body.take(), |old| Ok(old.members))?;
        ensure!(members.iter().all(|member| self.team_of(member).is_none()), "a member of two teams");
        self.teams.insert(name, Team { around, color: color.map(|color| color.0), members });
        Ok(())
    }

    fn bar(&mut self, body: &mut Body<'_>) -> Result<()> {
        let (id, VarInt(action)) = body.take()?;
        ensure!(action <= 1 || self.bars.contains_key(&id), "a change to an unknown boss bar");
        match action {
            0 => {
                self.bars.insert(id, body.text()?);
                body.take::<(f32, [VarInt; 2], u8)>()?;
            }
            1 => _ = self.bars.remove(&id),
            2 => _ = body.take::<f32>()?,
            3 => _ = self.bars.insert(id, body.text()?),
            4 => _ = body.take::<[VarInt; 2]>()?,
            _ => bail!("no action of a boss bar"),
        }
        Ok(())
    }
}

/// What is left of a packet.
struct Body<'a> {
    version: Version,
    bytes: &'a [u8],
}

impl<'a> Body<'a> {
    fn take<T: Decode<'a>>(&mut self) -> Result<T> {
        T::decode(&mut self.bytes)
    }

    fn text(&mut self) -> Result<String> {
        if !self.version.is_modern() {
            return self.take().map(plain);
        }
        let component = keyfall_anvil::read_nameless_nbt(&mut self.bytes).context("a text that is no NBT")?;
        Ok(plain(&keyfall_anvil::safe_text(&component).to_string()))
    }

    fn optional_text(&mut self) -> Result<Option<String>> {
        self.take::<bool>()?.then(|| self.text()).transpose()
    }
}

impl TestServer {
    /// What stays on a player's screen.
    pub fn boards(&self, player: TestPlayer) -> &Boards {
        &self.clients[player.0].boards
    }
}
