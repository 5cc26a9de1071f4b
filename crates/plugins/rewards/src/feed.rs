//! Follows the ledger, to count votes towards the party and to pass news on to Discord.
//!
//! All hubs share one record of how far that has got. It moves in the transaction that counts and posts what was
//! read, so every entry is dealt with once, by whichever hub is first, whatever crashes.

use keyfall_config::Values;
use keyfall_host::clock::now;
use keyfall_host::players::Player;
use keyfall_host::storage;
use keyfall_store::{Deed, Feed, LedgerEnd, ListSharedRecords, ReadFeed, RecordKey, Request, Transaction};
use serde::{Deserialize, Serialize};
use valence::prelude::*;

use crate::votes::{self, Parties};
use crate::{PLUGIN, config, decode, discord, encode, phrase};

const RECORD: &str = "feed";
const LOOK_TICKS: i64 = 60;

pub(crate) struct FeedPlugin;

impl Plugin for FeedPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Follower>().add_systems(Update, look);
    }
}

/// The shared record. Its numbers are entries of the ledger.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Progress {
    /// Where the ledger ended when this plugin first ran. Nothing older earns anything.
    beginning: i64,
    read_to: i64,
    parties: Parties,
}

#[derive(Resource, Default)]
struct Follower {
    /// As this hub last read it.
    known: Option<Progress>,
    due_at: i64,
    is_busy: bool,
}

pub(crate) fn parties(world: &World) -> Option<&Parties> {
    world.resource::<Follower>().known.as_ref().map(|progress| &progress.parties)
}

pub(crate) fn beginning(world: &World) -> i64 {
    world.resource::<Follower>().known.as_ref().map_or(0, |progress| progress.beginning)
}

pub(crate) fn look_soon(world: &mut World) {
    world.resource_mut::<Follower>().due_at = 0;
}

fn look(world: &mut World) {
    let (now, mut follower) = (now(world), world.resource_mut::<Follower>());
    if follower.is_busy || now < follower.due_at {
        return;
    }
    (follower.is_busy, follower.due_at) = (true, now + LOOK_TICKS);
    ask(world, ListSharedRecords { plugin: PLUGIN.to_owned() }, |world, records| {
        let Some(record) = records.get(RECORD) else { return begin(world) };
        let (progress, version) = (decode::<Progress>(record), record.version);
        adopt(world, &progress);
        // Most looks find nothing, and then no hub has to pause for the end of the ledger to be certain.
        ask(world, request(world, progress.read_to, i64::MAX), move |world, feed| {
            if feed.entries.is_empty() && !feed.has_more {
                return rest(world);
            }
            ask(world, LedgerEnd, move |world, end| {
                ask(world, request(world, progress.read_to, end), move |world, feed| {
                    advance(world, progress, version, &feed);
                });
            });
        });
    });
}

/// One step of a look. If storage fails, the next look starts again.
fn ask<R: Request>(world: &World, request: R, then: impl FnOnce(&mut World, R::Outcome) + Send + 'static) {
    storage::submit(world, request, |world, result| match result {
        Ok(committed) => then(world, committed.outcome),
        Err(_) => rest(world),
    });
}

fn rest(world: &mut World) {
    world.resource_mut::<Follower>().is_busy = false;
}

fn request(world: &World, after: i64, up_to: i64) -> ReadFeed {
    ReadFeed { after, up_to, ..config(world).discord.interests() }
}

fn begin(world: &World) {
    ask(world, LedgerEnd, |world, end| {
        let progress = Progress { beginning: end, read_to: end, parties: Parties::beginning_after(end) };
        save(world, &progress, 0, Vec::new());
    });
}

fn advance(world: &World, mut progress: Progress, version: i64, feed: &Feed) {
    progress.read_to = feed.read_to;
    let votes = feed.entries.iter().filter(|entry| entry.deed == Deed::Voted);
    match &config(world).votes.party {
        Some(party) => votes.for_each(|vote| progress.parties.count(vote.entry, party.goal)),
        None => progress.parties = Parties::beginning_after(feed.read_to),
    }
    save(world, &progress, version, discord::news(world, &feed.entries));
}

fn save(world: &World, progress: &Progress, version: i64, posts: Vec<String>) {
    let transaction = Transaction::for_server(PLUGIN)
        .require_version(RecordKey::shared(RECORD), version)
        .put(RecordKey::shared(RECORD), encode(progress))
        .run(posts);
    // Whether this hub was first or another, the record has changed.
    ask(world, transaction, |world, _| {
        rest(world);
        look_soon(world);
    });
}

/// Tells this hub's players of what any hub has counted since the last look.
fn adopt(world: &mut World, progress: &Progress) {
    let before = world.resource_mut::<Follower>().known.replace(progress.clone());
    let Some(before) = before else { return catch_everyone_up(world) };
    if progress.parties.latest() > before.parties.latest() {
        keyfall_host::chat::broadcast(world, &phrase(world, "vote-party-begins", Values::new()));
        catch_everyone_up(world);
    } else if progress.read_to > before.read_to {
        let votes = ReadFeed { after: before.read_to, up_to: progress.read_to, ..ReadFeed::default() };
        storage::submit(world, votes, |world, result| match result {
            Ok(read) if !read.outcome.has_more => {
                let voters =
                    read.outcome.entries.iter().filter_map(|vote| Player::with_uuid(world, vote.uuid?));
                voters.for_each(|voter| votes::catch_up(world, voter.entity()));
            }
            _ => catch_everyone_up(world),
        });
    }
}

fn catch_everyone_up(world: &World) {
    Player::all(world).for_each(|player| votes::catch_up(world, player.entity()));
}
