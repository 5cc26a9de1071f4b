//! Votes from server lists.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;

use keyfall_config::Values;
use keyfall_core::PlayerName;
use keyfall_remote::votifier::{self, Credentials, Request, TrustedProxy};
use keyfall_store::{StoreError, VoteOutcome};
use valence::prelude::*;

use super::Inbox;
use crate::commands::{Call, Refusal};
use crate::files::{Folder, Phrase, server_phrase};
use crate::players::Player;
use crate::settings::{Section, Settings};
use crate::{StartError, chat, net, storage};

const PORT: u16 = 8192;
/// Holds `token.txt` and `rsa/`.
const SECRETS: &str = "config/votifier";

/// The part of `votifier` in `config/server.yml` that opens the port, when it is enabled.
#[derive(Clone, PartialEq)]
pub(crate) struct VotifierSettings {
    bind: SocketAddr,
    tokens: BTreeMap<String, String>,
    v1: bool,
    proxies: Vec<TrustedProxy>,
}

impl VotifierSettings {
    pub(crate) fn read(votifier: &Section<'_>) -> Option<Self> {
        let tokens = votifier.get("tokens").entries().into_iter().map(|(site, node)| {
            let token = node.string().unwrap_or_default().trim().to_owned();
            if token.is_empty() {
                node.error("anyone could sign votes with an empty token; write one, or remove the line");
            }
            (if site.eq_ignore_ascii_case("default") { site.to_lowercase() } else { site }, token)
        });
        let (tokens, v1) =
            (tokens.collect(), !votifier.get("disable-v1-protocol").bool().unwrap_or_default());
        let mut proxies = Vec::new();
        for node in votifier.get("trusted-proxies").items() {
            match node.string().unwrap_or_default().parse() {
                Ok(proxy) => proxies.push(proxy),
                Err(problem) => node.error(problem),
            }
        }
        Some(Self { bind: votifier.port(PORT)?, tokens, v1, proxies })
    }
}

pub(super) fn listen(world: &mut World) -> Result<(), StartError> {
    let Some(VotifierSettings { bind, tokens, v1, proxies }) = world.resource::<Settings>().votifier.clone()
    else {
        return Ok(());
    };
    let credentials = Credentials::load(&world.resource::<Folder>().path().join(SECRETS), tokens, v1)
        .map_err(|error| StartError::Secret(error.to_string()))?;
    let (listener, address) = net::listen("votifier.bind", bind)?;
    tokio::spawn(votifier::serve(listener, Arc::new(credentials), proxies, Inbox::open(world)));
    tracing::info!("Votifier is on {address}; what sites ask for is in {SECRETS}");
    Ok(())
}

pub(super) fn answer(world: &mut World) {
    for Request { vote, reply } in Inbox::take(world) {
        match vote.player.trim().parse() {
            Ok(player) => store(world, player, &vote.site, move |_, result| {
                let summary = result.inspect(|summary| tracing::info!("{}", summary.render().plain()));
                let _ = reply.send(summary.map(drop).map_err(|error| error.to_string()));
            }),
            Err(error) => drop(reply.send(Err(format!("that is no player's name: {error}")))),
        }
    }
}

/// `vote test`: a real vote, but for the socket.
pub(crate) fn test_vote(world: &mut World, call: &Call) -> Result<(), Refusal> {
    store(
        world,
        call.name("player")?,
        call.get("site").unwrap_or("test"),
        call.answer(|_, summary| Ok(summary)),
    );
    Ok(())
}

/// Commits a vote with its rewards, and thanks the voter. `then` is told what became of it.
fn store(
    world: &World,
    player: PlayerName,
    site: &str,
    then: impl FnOnce(&mut World, Result<Phrase, StoreError>) + Send + 'static,
) {
    let vote = world.resource::<Settings>().vote_rewards.vote(world, player, site);
    let values = Values::new().with("player", vote.player.as_str()).with("site", &vote.site);
    storage::submit(world, vote, move |world, result| {
        let summary = result.map(|committed| match committed.outcome {
            VoteOutcome::Paid { name } => {
                let values = values.with("player", &name);
                if let Some(voter) = Player::named(world, &name).map(Player::entity) {
                    chat::tell(world, voter, &server_phrase(world, "vote-thanks", values.clone()));
                }
                server_phrase(world, "vote-paid", values)
            }
            VoteOutcome::Held => server_phrase(world, "vote-held", values),
            VoteOutcome::Repeat => server_phrase(world, "vote-repeat", values),
        });
        then(world, summary);
    });
}
