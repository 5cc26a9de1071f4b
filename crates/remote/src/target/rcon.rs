//! An RCON client.

use std::collections::HashSet;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use keyfall_core::PlayerName;

use super::replies::{is_unknown_command, without_colors};
use super::{Failure, Message, Replies, Target, TargetError};
use crate::rcon::packet::{self, BODY_BYTES_MAX, COMMAND, LOGIN, LOGIN_RESULT, OUTPUT, Packet};

/// The longest command that a vanilla server takes.
pub const COMMAND_BYTES_MAX: usize = BODY_BYTES_MAX;

const PORT: u16 = 25575;
const LOGIN_ID: i32 = 1;
const COMMAND_ID: i32 = 2;
const END_ID: i32 = 3;
/// What a server answers with while the client is not logged in.
const NO_ID: i32 = -1;
/// Some servers send an empty packet before the answer to a login.
const STRAY_PACKETS_MAX: usize = 4;
/// A packet of a reply that is shorter than this is its last.
const LONG_PACKET_BYTES: usize = 4000;
/// Enough for the names of ten thousand players.
const LIST_PACKETS_MAX: usize = 64;
/// Paper and Spigot need it before the game's own commands, where a plugin has taken their names. Vanilla refuses it.
const NAMESPACE: &str = "minecraft:";

/// Another Minecraft server's remote console.
pub struct Rcon {
    host: String,
    port: u16,
    password: String,
    replies: Replies,
    /// The connection that asks who is online, with the command that works there. It stays open, since the server logs
    /// each new one.
    watch: Mutex<Option<(Connection, &'static str)>>,
}

impl Rcon {
    /// `address` is a host's name or IP address, with an optional port.
    pub fn new(address: &str, password: String, replies: Replies) -> Result<Self, TargetError> {
        let (host, port) = host_and_port(address.trim()).ok_or(TargetError::Address)?;
        if !fits(&password) {
            return Err(TargetError::Password);
        }
        Ok(Self { host, port, password, replies, watch: Mutex::default() })
    }

    fn log_in(&self, deadline: Instant) -> io::Result<Connection> {
        let mut connection = Connection { stream: self.connect(deadline)?, received: Vec::new(), deadline };
        connection.write(LOGIN_ID, LOGIN, &self.password)?;
        if connection.read(|packet| packet.kind == LOGIN_RESULT)?.id != LOGIN_ID {
            return Err(io::Error::other("the password is wrong"));
        }
        Ok(connection)
    }

    fn connect(&self, deadline: Instant) -> io::Result<TcpStream> {
        let mut connected = Err(ErrorKind::NotFound.into());
        for address in (self.host.as_str(), self.port).to_socket_addrs()? {
            // Half, so that an address which swallows packets leaves time for the next.
            connected = TcpStream::connect_timeout(&address, left(deadline)? / 2);
            if connected.is_ok() {
                break;
            }
        }
        connected
    }
}

impl Target for Rcon {
    fn send(&self, message: &Message, time: Duration) -> Result<(), Failure> {
        if !fits(&message.command) {
            return Err(Failure::Refused(format!("RCON takes one line of 1 to {BODY_BYTES_MAX} bytes")));
        }
        let mut connection = self
            .log_in(Instant::now() + time)
            .map_err(|error| Failure::Unreachable(format!("cannot log in to RCON: {error}")))?;
        let mut run = |command| match connection.run(command) {
            Ok(reply) if reply.id == NO_ID => {
                Err(Failure::Unreachable("RCON has forgotten the login".into()))
            }
            Ok(reply) => Ok(String::from_utf8_lossy(&reply.body).into_owned()),
            Err(error) => Err(Failure::Unknown(format!("no reply came: {error}"))),
        };
        let mut reply = run(&message.command)?;
        if let Some(plain) = message.command.strip_prefix(NAMESPACE).filter(|_| is_unknown_command(&reply)) {
            reply = run(plain)?;
        }
        self.replies.judge(&reply)
    }

    fn has_players(&self) -> bool {
        true
    }

    fn players(&self, time: Duration) -> Option<HashSet<PlayerName>> {
        let (mut watch, deadline) =
            (self.watch.lock().unwrap_or_else(PoisonError::into_inner), Instant::now() + time);
        let (mut connection, mut command) =
            watch.take().or_else(|| Some((self.log_in(deadline).ok()?, "minecraft:list")))?;
        connection.deadline = deadline;
        let mut reply = connection.run_long(command).ok()?;
        if let Some(plain) =
            command.strip_prefix(NAMESPACE).filter(|_| Replies::default().judge(&reply).is_err())
        {
            (reply, command) = (connection.run_long(plain).ok()?, plain);
        }
        *watch = Some((connection, command));
        Some(names_in(&without_colors(&reply)))
    }
}

/// Teams and plugins put their own words and signs around the names. A sign may also be a Bedrock player's prefix.
fn names_in(list: &str) -> HashSet<PlayerName> {
    let is_sign = |c: char| !c.is_ascii_alphanumeric() && c != '_';
    let mut sign = String::new();
    let spellings = list.split_inclusive(is_sign).flat_map(|piece| {
        let (word, next_sign) = piece.split_at(piece.trim_end_matches(is_sign).len());
        [word.to_owned(), std::mem::replace(&mut sign, next_sign.to_owned()) + word]
    });
    spellings.filter_map(|word| word.parse().ok()).collect()
}

fn fits(body: &str) -> bool {
    (1..=BODY_BYTES_MAX).contains(&body.len()) && !body.contains(char::is_control)
}

fn host_and_port(address: &str) -> Option<(String, u16)> {
    if let Ok(address) = address.parse::<SocketAddr>() {
        return Some((address.ip().to_string(), address.port()));
    }
    let (host, port) = match address.split_once(':') {
        Some((host, port)) => (host, port.parse().ok()?),
        None => (address, PORT),
    };
    let is_name = host.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '_'));
    // A bare number is a port without its host.
    (is_name && !host.chars().all(|c| c.is_ascii_digit())).then(|| (host.to_owned(), port))
}

fn left(deadline: Instant) -> io::Result<Duration> {
    let left = deadline.saturating_duration_since(Instant::now());
    if left.is_zero() { Err(ErrorKind::TimedOut.into()) } else { Ok(left) }
}

struct Connection {
    stream: TcpStream,
    received: Vec<u8>,
    deadline: Instant,
}

impl Connection {
    /// Returns the first packet of the reply.
    fn run(&mut self, command: &str) -> io::Result<Packet> {
        self.write(COMMAND_ID, COMMAND, command)?;
        self.read(|packet| matches!(packet.id, COMMAND_ID | NO_ID))
    }

    /// Returns the whole reply. Nothing marks its end, but the answer to a packet that is no command comes after it.
    fn run_long(&mut self, command: &str) -> io::Result<String> {
        let Packet { id: COMMAND_ID, mut body, .. } = self.run(command)? else {
            return Err(io::Error::other("RCON has forgotten the login"));
        };
        if body.len() >= LONG_PACKET_BYTES {
            self.write(END_ID, OUTPUT, "")?;
            for count in 0.. {
                match self.next_packet()? {
                    Packet { id: END_ID, .. } => break,
                    _ if count == LIST_PACKETS_MAX => return Err(io::Error::other("the reply is too long")),
                    more => body.extend(more.body),
                }
            }
        }
        Ok(String::from_utf8_lossy(&body).into_owned())
    }

    /// In one write, since a vanilla server takes each read for one whole packet.
    fn write(&mut self, id: i32, kind: i32, body: &str) -> io::Result<()> {
        self.stream.set_write_timeout(Some(left(self.deadline)?))?;
        self.stream.write_all(&packet::encode(id, kind, body))
    }

    fn read(&mut self, is_wanted: fn(&Packet) -> bool) -> io::Result<Packet> {
        for _ in 0..=STRAY_PACKETS_MAX {
            let packet = self.next_packet()?;
            if is_wanted(&packet) {
                return Ok(packet);
            }
        }
        Err(io::Error::other("the server answers something else"))
    }

    fn next_packet(&mut self) -> io::Result<Packet> {
        let mut buffer = [0; 4096];
        loop {
            if let Some(packet) = packet::take_reply(&mut self.received).map_err(io::Error::other)? {
                return Ok(packet);
            }
            self.stream.set_read_timeout(Some(left(self.deadline)?))?;
            match self.stream.read(&mut buffer) {
                Ok(0) => return Err(io::Error::other("the server hung up")),
                Ok(count) => self.received.extend(buffer.iter().take(count)),
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                Err(error) => return Err(error),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_found_among_prefixes() {
        let found =
            names_in("There are 4 of a max of 20 players online: [VIP] Alex, ★Sam_1★, .Mira_Bel, Admin|Bo\n");
        for name in ["Alex", "Sam_1", ".Mira_Bel", "Bo"] {
            assert!(found.contains(&name.parse().unwrap()), "{name}");
        }
    }
}
