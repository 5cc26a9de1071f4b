//! Made-up players, and what they ask of a store.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use keyfall_core::{CrateId, Keys, Order, PlayerName, Pool, TierWeight, Tokens};
use keyfall_store::{Login, Open, OpenOutcome, Payment, RequestId, Store};
use uuid::Uuid;

/// Like the shipped emotes: each tier's chance, and how many rewards it has.
const TIERS: [(&str, f64, usize); 4] =
    [("common", 60.0, 28), ("rare", 25.0, 20), ("epic", 12.0, 14), ("legendary", 3.0, 8)];

/// More than any run can spend.
const START_KEYS: u32 = 1_000_000;

pub(super) const REELS: u8 = 4;

pub(super) struct Player {
    pub(super) uuid: Uuid,
    pub(super) name: PlayerName,
}

impl Player {
    /// The `number`th player of a family, whose UUIDs and names all contain its tag in eight hex digits.
    pub(super) fn new(tag: u32, number: usize) -> Result<Self> {
        let uuid = Uuid::from_u128(u128::from(tag) << 96 | number as u128);
        Ok(Self { uuid, name: format!("P{tag:08x}_{number}").parse()? })
    }

    /// The tag of the `family`th family. No two are equal, and they are as scattered as real UUIDs.
    pub(super) fn tag(family: usize) -> u32 {
        (family as u32).wrapping_mul(0x9e37_79b1)
    }
}

pub(super) struct Crate {
    pub(super) id: CrateId,
    pool: Arc<Pool>,
}

impl Crate {
    pub(super) fn new() -> Result<Self> {
        let (mut tiers, mut rewards) = (Vec::new(), Vec::new());
        for (priority, (name, weight, count)) in (1..).zip(TIERS) {
            tiers.push(TierWeight { id: name.parse()?, weight, priority });
            for number in 0..count {
                rewards.push((format!("{name}_{number}").parse()?, name.parse()?));
            }
        }
        Ok(Self { id: "emotes".parse()?, pool: Arc::new(Pool::new(tiers, rewards)) })
    }

    pub(super) fn login(&self, player: &Player) -> Result<Login> {
        let keys = Keys::new(START_KEYS).context("too many start keys")?;
        Ok(Login {
            uuid: player.uuid,
            name: player.name.clone(),
            bedrock_prefix: Default::default(),
            start_keys: vec![(self.id.clone(), keys)],
        })
    }

    pub(super) fn open(&self, player: &Player, reels: u8) -> Open {
        Open {
            uuid: player.uuid,
            crate_id: self.id.clone(),
            pool: Arc::clone(&self.pool),
            order: Order { count: reels, refund: 1.into() },
            seed: rand::random(),
            payment: Payment::Account,
            awards: Arc::new(Tokens::default()),
            rules: Arc::default(),
            barred: Vec::new(),
        }
    }

    /// Has the players open in turn for a while, with `at_once` of them waiting for an answer at any moment.
    pub(super) fn rush<'p>(
        &self,
        store: &Store,
        players: impl Iterator<Item = &'p Player>,
        at_once: usize,
        length: Duration,
    ) -> Result<Pace> {
        let (answer, answers) = mpsc::channel();
        let (started, mut openings) = (Instant::now(), 0);
        for player in players {
            let answer = answer.clone();
            let done = move |result| drop(answer.send(result));
            store.submit(RequestId::random(), self.open(player, REELS), done)?;
            openings += 1;
            if openings >= at_once {
                expect_prizes(answers.recv()??.outcome)?;
            }
            if started.elapsed() >= length {
                break;
            }
        }
        drop(answer);
        answers.into_iter().try_for_each(|answer| expect_prizes(answer?.outcome))?;
        Ok(Pace { openings, took: started.elapsed() })
    }
}

/// How many openings were answered in how long.
#[derive(Clone, Copy, Default)]
pub(super) struct Pace {
    pub(super) openings: usize,
    pub(super) took: Duration,
}

impl Pace {
    pub(super) fn a_second(self) -> f64 {
        self.openings as f64 / self.took.as_secs_f64()
    }
}

/// A refusal is cheap, and must not be timed as an opening.
pub(super) fn expect_prizes(outcome: OpenOutcome) -> Result<()> {
    match outcome {
        OpenOutcome::Opened { .. } => Ok(()),
        other => bail!("an opening was refused: {other:?}"),
    }
}
