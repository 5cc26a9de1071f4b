//! One player: a small client of protocol 763 that checks what it is sent.

mod hands;
mod legs;
mod prizes;
mod sight;
mod wire;

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use keyfall_store::Reader;
use rand::RngExt;
use rand::rngs::StdRng;
use valence::protocol::packets::handshaking::HandshakeC2s;
use valence::protocol::packets::handshaking::handshake_c2s::HandshakeNextState;
use valence::protocol::packets::login::{LoginCompressionS2c, LoginHelloC2s, LoginSuccessS2c};
use valence::protocol::packets::play::open_screen_s2c::WindowType;
use valence::protocol::packets::play::*;
use valence::protocol::{PROTOCOL_VERSION, Packet, VarInt};

use self::hands::Hands;
pub(crate) use self::hands::Pastime;
pub(crate) use self::legs::Legs;
use self::legs::Walker;
use self::prizes::Prizes;
use self::sight::Sight;
pub(crate) use self::wire::{Inflater, next_frame};
use self::wire::{Payload, Wire};

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Greeting,
    LoggingIn,
    Playing,
    /// The server has been told to stop, and will reveal every prize at once.
    Leaving,
}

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
    round: u32,
    wire: Wire,
    walker: Walker,
    hands: Option<Hands>,
    prizes: Prizes,
}

impl Bot {
    pub(crate) fn connect(address: SocketAddr, name: String, legs: Legs, rng: &mut StdRng) -> Result<Self> {
        let mut wire = Wire::connect(address)?;
        wire.send(&HandshakeC2s {
            protocol_version: VarInt(PROTOCOL_VERSION),
            server_address: "localhost",
            server_port: address.port(),
            next_state: HandshakeNextState::Login,
        })?;
        wire.send(&LoginHelloC2s { username: &name, profile_id: None })?;
        Ok(Self {
            name,
            sight: Sight::default(),
            received: 0,
            tape: None,
            is_emoting: false,
            login_time: Duration::ZERO,
            connected: Instant::now(),
            phase: Phase::Greeting,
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
                Phase::Greeting => self.turn_compression_on(&Payload::Plain(frame))?,
                Phase::LoggingIn => self.enter(&inflater.open(frame)?)?,
                Phase::Playing | Phase::Leaving if inflater.ignores(frame) => {}
                Phase::Playing | Phase::Leaving => match inflater.open(frame)? {
                    packet if packet.id() != ScreenHandlerSlotUpdateS2c::ID => self.read(&packet, rng)?,
                    slot if self.prizes.see(&slot)? => {}
                    _ => inflater.ignore(frame),
                },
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
        }
        self.wire.flush();
        Ok(())
    }

    fn turn_compression_on(&mut self, packet: &Payload<'_>) -> Result<()> {
        ensure!(packet.id() == LoginCompressionS2c::ID, "was refused: {}", String::from_utf8_lossy(packet));
        self.wire.encoder.set_compression(Some(packet.decode::<VarInt>()?.0.try_into()?));
        self.phase = Phase::LoggingIn;
        Ok(())
    }

    fn enter(&mut self, packet: &Payload<'_>) -> Result<()> {
        ensure!(packet.id() == LoginSuccessS2c::ID, "was refused: {}", String::from_utf8_lossy(packet));
        (self.phase, self.login_time) = (Phase::Playing, self.connected.elapsed());
        self.wire.send(&ClientSettingsC2s {
            locale: "en_us",
            view_distance: 12,
            chat_mode: client_settings_c2s::ChatMode::Enabled,
            chat_colors: true,
            displayed_skin_parts: 0x7f.into(),
            main_arm: client_settings_c2s::MainArm::Right,
            enable_text_filtering: false,
            allow_server_listings: true,
        })
    }

    fn read(&mut self, packet: &Payload<'_>, rng: &mut StdRng) -> Result<()> {
        match packet.id() {
            GameMessageS2c::ID => self.hear(packet.decode()?, rng)?,
            OpenScreenS2c::ID => {
                let (VarInt(_), window) = packet.decode()?;
                match (&mut self.hands, window) {
                    (Some(hands), WindowType::Generic9x3) => hands.see_question(rng),
                    (Some(hands), _) if hands.pastime == Pastime::Reels => {}
                    _ => bail!("was shown a menu that it did not ask for"),
                }
            }
            KeepAliveS2c::ID => self.wire.send(&KeepAliveC2s { id: packet.decode()? })?,
            PlayerPositionLookS2c::ID => self.walker.teleport(&packet.decode()?, &mut self.wire)?,
            SetCameraEntityS2c::ID => self.is_emoting = packet.decode::<VarInt>()?.0 != 0,
            DisconnectS2c::ID => {
                ensure!(self.phase == Phase::Leaving, "was kicked: {}", packet.decode::<&str>()?);
            }
            _ => self.sight.see(packet)?,
        }
        Ok(())
    }

    fn hear(&mut self, json: &str, rng: &mut StdRng) -> Result<()> {
        let Some(prize) = self.prizes.hear(json)? else { return Ok(()) };
        let hands = self.hands.as_mut().context("was given a prize without opening")?;
        let reel = hands.hear_prize(rng);
        if hands.pastime == Pastime::Reels && self.phase == Phase::Playing {
            self.prizes.compare_reel(reel, &prize)?;
        }
        Ok(())
    }
}
