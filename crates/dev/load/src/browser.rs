//! Just enough HTTP to use the dashboard and the API.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

const PATIENCE: Duration = Duration::from_secs(60);

/// Someone who has signed in to the dashboard.
pub(crate) struct Browser {
    address: SocketAddr,
    cookie: String,
}

impl Browser {
    /// With the console's line that holds a link.
    pub(crate) fn sign_in(line: &str) -> Result<Self> {
        let link = line.split_once("http://").and_then(|(_, link)| link.split_once("/enter#"));
        let (address, token) = link.context("the console printed no link")?;
        let (address, token) = (address.parse()?, token.split_whitespace().next().unwrap_or_default());
        let headers = format!("Origin: http://{address}\r\nContent-Type: application/x-www-form-urlencoded");
        let answer = send(address, "POST /enter", &headers, &format!("token={token}"), 303)?;
        let cookie = answer.lines().find_map(|line| line.strip_prefix("set-cookie: ")?.split(';').next());
        Ok(Self { address, cookie: cookie.context("the link gave no cookie")?.to_owned() })
    }

    pub(crate) fn get(&self, path: &str) -> Result<String> {
        send(self.address, &format!("GET {path}"), &format!("Cookie: {}", self.cookie), "", 200)
    }

    /// Calls the API on the same port.
    pub(crate) fn post(&self, token: &str, path: &str, json: &str) -> Result<String> {
        let headers = format!("Authorization: Bearer {token}\r\nContent-Type: application/json");
        send(self.address, &format!("POST /api/v1{path}"), &headers, json, 200)
    }
}

/// Returns the whole answer, and fails unless it has this status.
fn send(address: SocketAddr, request: &str, headers: &str, body: &str, status: u16) -> Result<String> {
    let mut socket = TcpStream::connect(address)?;
    socket.set_read_timeout(Some(PATIENCE))?;
    let length = body.len();
    let message = format!(
        "{request} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\nContent-Length: {length}\r\n{headers}\r\n\r\n{body}"
    );
    socket.write_all(message.as_bytes())?;
    let mut answer = String::new();
    socket.read_to_string(&mut answer)?;
    let first_line = answer.lines().next().unwrap_or_default();
    ensure!(
        first_line.starts_with(&format!("HTTP/1.1 {status}")),
        "{request} was answered with {first_line}"
    );
    Ok(answer)
}
