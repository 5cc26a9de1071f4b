//! An RCON client.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use super::{Failure, Message, Replies, Target, TargetError};
use crate::rcon::packet::{self, BODY_BYTES_MAX, COMMAND, LOGIN, LOGIN_RESULT, Packet};

const PORT: u16 = 25575;
const LOGIN_ID: i32 = 1;
const COMMAND_ID: i32 = 2;
/// What a server answers with while the client is not logged in.
const NO_ID: i32 = -1;
/// Some servers send an empty packet before the answer to a login.
const STRAY_PACKETS_MAX: usize = 4;

/// Another Minecraft server's remote console.
pub struct Rcon {
    host: String,
    port: u16,
    password: String,
    replies: Replies,
}

impl Rcon {
    /// `address` is a host's name or IP address, with an optional port.
    pub fn new(address: &str, password: String, replies: Replies) -> Result<Self, TargetError> {
        let (host, port) = host_and_port(address.trim()).ok_or(TargetError::Address)?;
        if !fits(&password) {
            return Err(TargetError::Password);
        }
        Ok(Self { host, port, password, replies })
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
        let reply = connection
            .write(COMMAND_ID, COMMAND, &message.command)
            .and_then(|()| connection.read(|packet| matches!(packet.id, COMMAND_ID | NO_ID)))
            .map_err(|error| Failure::Unknown(format!("no reply came: {error}")))?;
        if reply.id == NO_ID {
            return Err(Failure::Unreachable("RCON has forgotten the login".into()));
        }
        self.replies.judge(&String::from_utf8_lossy(&reply.body))
    }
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
