//! One player: a small client of any supported version, which checks what it is sent.

mod hands;
mod legs;
mod login;
mod prizes;
mod sight;
mod text;
mod wire;

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use keyfall_store::Reader;
use keyfall_wire::{Clientbound, Registry, Serverbound, Version};
use rand::RngExt;
use rand::rngs::StdRng;
use valence::protocol::{RawBytes, VarInt};

use self::hands::Hands;
pub(crate) use self::hands::Pastime;
pub(crate) use self::legs::Legs;
use self::legs::Walker;
use self::login::Phase;
use self::prizes::Prizes;
use self::sight::Sight;
pub(crate) use self::wire::{Inflater, next_frame};
use self::wire::{Payload, Wire};

pub(crate) struct Bot {
    pub(crate) name: String,
    pub(crate) sight: Sight,
    /// Bytes, as they came over the socket.
    pub(crate) received: usize,
    /// What came in each round, if it is being recorded.
    pub(crate) tape: Option<Vec<Vec<u8>>>,
    pub(crate) is_emoting: bool,
    pub(crate) login_time: Duration,
    connected: Instant,
    phase: Phase,
    own_id: i32,
    round: u32,
    wire: Wire,
    walker: Walker,
    hands: Option<Hands>,
    prizes: Prizes,
}

impl Bot {
    pub(crate) fn connect(
        address: SocketAddr,
        version: Version,
        name: String,
        legs: Legs,
        rng: &mut StdRng,
    ) -> Result<Self> {
        let mut wire = Wire::connect(address, version)?;
        login::greet(&mut wire, &name, address.port())?;
        Ok(Self {
            name,
            sight: Sight::default(),
            received: 0,
            tape: None,
            is_emoting: false,
            login_time: Duration::ZERO,
            connected: Instant::now(),
            phase: Phase::LoggingIn,
            own_id: 0,
            round: rng.random_range(0..20),
            wire,
            walker: Walker::new(legs, rng),
            hands: None,
            prizes: Prizes::default(),
        })
    }

    /// Begins a pastime, unless they have one.
    pub(crate) fn take_up(&mut self, pastime: Pastime, rng: &mut StdRng) {
        self.hands.get_or_insert_with(|| Hands::new(pastime, rng));
    }

    pub(crate) fn expect_keys(&mut self, keys: u32) {
        self.prizes.given += keys;
    }

    pub(crate) fn expect_stop(&mut self) {
        self.phase = Phase::Leaving;
    }

    pub(crate) fn has_arrived(&self) -> bool {
        self.walker.has_arrived
    }

    pub(crate) fn has_left(&self) -> bool {
        self.wire.is_closed
    }

    pub(crate) fn prizes(&self) -> u32 {
        self.prizes.count
    }

    pub(crate) fn compare(&self, books: &Reader) -> Result<()> {
        self.prizes.compare_account(&books.account(&self.name)?.context("has no account")?)
    }

    /// One round: reads all that has come, then acts.
    pub(crate) fn play(&mut self, inflater: &mut Inflater, rng: &mut StdRng) -> Result<()> {
        let mut buffer = std::mem::take(&mut inflater.buffer);
        let mut stream = self.wire.receive(&mut buffer)?;
        self.received += stream.len();
        if let Some(tape) = &mut self.tape {
            tape.push(stream.to_vec());
        }
        while let Some(frame) = next_frame(&mut stream) {
            match self.phase {
                _ if !self.wire.is_compressed => self.enter(&Payload::Plain(frame))?,
                Phase::LoggingIn | Phase::Configuring => self.enter(&inflater.open(frame)?)?,
                Phase::Playing | Phase::Leaving if inflater.ignores(frame) => {}
                Phase::Playing | Phase::Leaving => {
                    let packet = inflater.open(frame)?;
                    match self.wire.kind(&packet)? {
                        Clientbound::ContainerSetSlot if self.prizes.see(&packet)? => {}
                        Clientbound::ContainerSetSlot => inflater.ignore(frame),
                        kind => self.read(kind, &packet, rng)?,
                    }
                }
            }
        }
        inflater.buffer = buffer;
        ensure!(!self.wire.is_closed || self.phase == Phase::Leaving, "lost the connection");

        self.round += 1;
        if self.phase == Phase::Playing {
            if !self.is_emoting {
                self.walker.step(self.round, &mut self.wire, rng)?;
            }
            if let Some(hands) = self.hands.as_mut().filter(|_| self.walker.has_arrived) {
                hands.act(self.is_emoting, &mut self.wire)?;
            }
            if self.wire.version.is_modern() {
                self.wire.send(Serverbound::ClientTickEnd, ())?;
            }
        }
        self.wire.flush();
        Ok(())
    }

    fn enter(&mut self, packet: &Payload<'_>) -> Result<()> {
        self.phase = login::answer(&mut self.wire, self.phase, packet)?;
        self.login_time = self.connected.elapsed();
        Ok(())
    }

    fn read(&mut self, kind: Clientbound, packet: &Payload<'_>, rng: &mut StdRng) -> Result<()> {
        let version = self.wire.version;
        match kind {
            Clientbound::Login => self.own_id = packet.decode()?,
            Clientbound::SystemChat => self.hear(&text::plain(version, packet.fields())?, rng)?,
            Clientbound::OpenScreen => {
                let [_window, VarInt(menu)] = packet.decode()?;
                match &mut self.hands {
                    Some(hands) if Some(menu) == version.id(Registry::Menu, "generic_9x3") => {
                        hands.see_question(rng)
                    }
                    Some(hands) if hands.pastime == Pastime::Reels => {}
                    _ => bail!("was shown a menu that it did not ask for"),
                }
            }
            Clientbound::KeepAlive => self.wire.send(Serverbound::KeepAlive, RawBytes(packet.fields()))?,
            Clientbound::PlayerPosition => self.walker.teleport(packet, &mut self.wire)?,
            Clientbound::SetCamera => self.is_emoting = packet.decode::<VarInt>()?.0 != self.own_id,
            Clientbound::Disconnect => {
                ensure!(
                    self.phase == Phase::Leaving,
                    "was kicked: {}",
                    text::plain(version, packet.fields())?
                );
            }
            _ => self.sight.see(version, kind, packet)?,
        }
        Ok(())
    }

    fn hear(&mut self, line: &str, rng: &mut StdRng) -> Result<()> {
        let Some(prize) = self.prizes.hear(line)? else { return Ok(()) };
        let hands = self.hands.as_mut().context("was given a prize without opening")?;
        let reel = hands.hear_prize(rng);
        if hands.pastime == Pastime::Reels && self.phase == Phase::Playing {
            self.prizes.compare_reel(self.wire.version, reel, &prize)?;
        }
        Ok(())
    }
}
