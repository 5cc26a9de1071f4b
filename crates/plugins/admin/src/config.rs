//! This plugin's keys of `config/server.yml`.

use keyfall_host::files::{Loader, Stakes};
use valence::prelude::*;

use crate::backups::Schedule;
use crate::remote::{RconSettings, VoteRewards, VotifierSettings};

#[derive(Resource)]
pub(crate) struct Config {
    pub(crate) backups: Schedule,
    pub(crate) rcon: Option<RconSettings>,
    pub(crate) votifier: Option<VotifierSettings>,
    pub(crate) vote_rewards: VoteRewards,
}

impl Config {
    pub(crate) fn load(world: &World, loader: &Loader<'_>) -> Self {
        let running = world.get_resource::<Self>();
        loader.server_file(|file| {
            let (rcon, votes) = (RconSettings::read(&file.section("rcon")), file.section("votifier"));
            let votifier = loader.until_restart(
                "votifier",
                VotifierSettings::read(&votes),
                running.map(|it| &it.votifier),
            );
            let stakes = if votifier.is_some() { Stakes::Open } else { Stakes::Closed };
            Self {
                backups: Schedule::read(&file.section("backups")),
                rcon: loader.until_restart("rcon", rcon, running.map(|it| &it.rcon)),
                vote_rewards: VoteRewards::read(loader, &votes, stakes),
                votifier,
            }
        })
    }
}
