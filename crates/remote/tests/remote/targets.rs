use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use base64::prelude::*;
use hmac::{Hmac, KeyInit, Mac};
use keyfall_remote::target::{Failure, Message, Rcon, Replies, Target, TargetError, Webhook};
use serde_json::{Value, json};

const SECRET: &str = "sixteen bytes or more";
const AMPLE: Duration = Duration::from_secs(20);
const SHORT: Duration = Duration::from_secs(1);

/// Serves one connection.
fn mock<T: Send + 'static>(serve: impl FnOnce(TcpStream) -> T + Send + 'static) -> (String, JoinHandle<T>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    (address, thread::spawn(move || serve(listener.accept().unwrap().0)))
}

/// A port of our own that refuses connections for as long as the socket lives.
fn closed_port() -> (String, socket2::Socket) {
    let socket = socket2::Socket::new(socket2::Domain::IPV4, socket2::Type::STREAM, None).unwrap();
    socket.bind(&std::net::SocketAddr::from(([127, 0, 0, 1], 0)).into()).unwrap();
    (socket.local_addr().unwrap().as_socket().unwrap().to_string(), socket)
}

fn message(command: &str) -> Message {
    let (id, won_at) = ("id-1".into(), "2026-01-31T18:00:00Z".into());
    Message { id, won_at, player: "Alex".into(), uuid: None, command: command.into() }
}

fn wait_for_hangup(mut stream: TcpStream) {
    let _ = stream.read_to_end(&mut Vec::new());
}

fn rcon(address: &str) -> Rcon {
    Rcon::new(address, SECRET.into(), Replies::default()).unwrap()
}

fn read_packet(stream: &mut TcpStream) -> (i32, String) {
    let mut length = [0; 4];
    stream.read_exact(&mut length).unwrap();
    let mut rest = vec![0; i32::from_le_bytes(length) as usize];
    stream.read_exact(&mut rest).unwrap();
    let body = String::from_utf8(rest[8..rest.len() - 2].to_vec()).unwrap();
    (i32::from_le_bytes(rest[..4].try_into().unwrap()), body)
}

fn write_packet(stream: &mut TcpStream, id: i32, kind: i32, body: &str) {
    let head = [body.len() as i32 + 10, id, kind].map(i32::to_le_bytes);
    stream.write_all(&[head.as_flattened(), body.as_bytes(), &[0, 0]].concat()).unwrap();
}

/// Logs the client in, and reads its command.
fn take_command(stream: &mut TcpStream) -> (i32, String) {
    let (id, password) = read_packet(stream);
    assert_eq!(password, SECRET);
    write_packet(stream, id, 0, "");
    write_packet(stream, id, 2, "");
    read_packet(stream)
}

#[test]
fn the_start_of_an_rcon_reply_says_what_became_of_the_command() {
    for (reply, outcome) in [
        (String::new(), Ok(())),
        ("Gave 1 [Unknown command] to Alex".into(), Ok(())),
        ("ñ".repeat(4096), Ok(())),
        ("No player was found\n".into(), Err(Failure::Deferred("No player was found".into()))),
        ("§cUnknown §lcommand.".into(), Err(Failure::Refused("Unknown command.".into()))),
    ] {
        let (address, server) = mock(move |mut stream| {
            let (id, command) = take_command(&mut stream);
            write_packet(&mut stream, id, 0, &reply);
            command
        });
        assert_eq!(rcon(&address).send(&message("give Alex ñ"), AMPLE), outcome);
        assert_eq!(server.join().unwrap(), "give Alex ñ");
    }
}

#[test]
fn rcon_is_unreachable_until_the_login_succeeds() {
    let (closed, _socket) = closed_port();
    let wrong_password = mock(|mut stream| {
        read_packet(&mut stream);
        write_packet(&mut stream, -1, 2, "");
    });
    let other_protocol = mock(|mut stream| stream.write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n").unwrap());
    for address in [closed, wrong_password.0, other_protocol.0, mock(wait_for_hangup).0] {
        let outcome = rcon(&address).send(&message("say hi"), SHORT);
        assert!(matches!(&outcome, Err(Failure::Unreachable(why)) if !why.contains(SECRET)), "{outcome:?}");
    }
}

#[test]
fn an_rcon_command_without_a_reply_has_an_unknown_outcome() {
    for end in [drop, wait_for_hangup] {
        let (address, _) = mock(move |mut stream| {
            take_command(&mut stream);
            end(stream);
        });
        assert!(matches!(rcon(&address).send(&message("say hi"), SHORT), Err(Failure::Unknown(_))));
    }
}

#[test]
fn a_command_that_rcon_would_cut_is_not_sent() {
    let (closed, _socket) = closed_port();
    for command in ["ñ".repeat(724), "say\0op Mallory".into()] {
        assert!(matches!(rcon(&closed).send(&message(&command), SHORT), Err(Failure::Refused(_))));
    }
}

fn webhook(address: &str) -> Webhook {
    Webhook::new(&format!("http://{address}/private-path"), SECRET).unwrap()
}

struct Post {
    head: Vec<String>,
    body: String,
}

impl Post {
    fn read(stream: &TcpStream) -> Self {
        let mut reader = BufReader::new(stream);
        let head = reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        let mut post = Self { head, body: String::new() };
        reader.take(post.header("content-length").parse().unwrap()).read_to_string(&mut post.body).unwrap();
        post
    }

    fn header(&self, name: &str) -> &str {
        self.head.iter().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap()
    }
}

fn answering(status: u16, header: String) -> (String, JoinHandle<Post>) {
    mock(move |mut stream| {
        let post = Post::read(&stream);
        let _ = write!(stream, "HTTP/1.1 {status} Status\r\n{header}\r\ncontent-length: 0\r\n\r\n");
        post
    })
}

#[test]
fn a_webhook_gets_the_prize_as_signed_json() {
    let (address, server) = answering(204, "server: mock".into());
    let command = r#"say "}, "admin": true, "x": "\"#;
    assert_eq!(webhook(&address).send(&message(command), AMPLE), Ok(()));

    let post = server.join().unwrap();
    assert_eq!((post.head[0].as_str(), post.header("webhook-id")), ("POST /private-path HTTP/1.1", "id-1"));
    let data = json!({ "player": "Alex", "uuid": null, "command": command });
    let expected = json!({ "type": "prize.won", "timestamp": "2026-01-31T18:00:00Z", "data": data });
    assert_eq!(serde_json::from_str::<Value>(&post.body).unwrap(), expected);
    let signed = format!("id-1.{}.{}", post.header("webhook-timestamp"), post.body);
    let mac = Hmac::<sha2::Sha256>::new_from_slice(SECRET.as_bytes()).unwrap().chain_update(signed);
    let signature = BASE64_STANDARD.encode(mac.finalize().into_bytes());
    assert_eq!(post.header("webhook-signature"), format!("v1,{signature}"));
}

#[test]
fn a_webhooks_status_says_what_became_of_the_prize_and_no_redirect_is_followed() {
    let elsewhere = TcpListener::bind("127.0.0.1:0").unwrap();
    let location = format!("location: http://{}/", elsewhere.local_addr().unwrap());
    let outcome = |status| webhook(&answering(status, location.clone()).0).send(&message("hi"), AMPLE);
    for status in [302, 307, 401, 404, 429, 503] {
        assert!(matches!(outcome(status), Err(Failure::Unreachable(_))), "{status}");
    }
    assert!(matches!(outcome(500), Err(Failure::Deferred(_))));
    assert_eq!(outcome(400), Err(Failure::Refused("the webhook answered 400 Bad Request".into())));
    elsewhere.set_nonblocking(true).unwrap();
    assert!(elsewhere.accept().is_err());
}

#[test]
fn a_webhook_that_cannot_be_reached_is_not_named() {
    let (closed, _socket) = closed_port();
    let no_tls = Webhook::new(&format!("https://{}/private-path", mock(drop).0), SECRET).unwrap();
    for webhook in [webhook(&closed), no_tls] {
        let outcome = webhook.send(&message("hi"), AMPLE);
        assert!(
            matches!(&outcome, Err(Failure::Unreachable(why)) if !why.contains("private")),
            "{outcome:?}"
        );
    }
}

#[test]
fn a_webhook_without_a_readable_answer_is_tried_again() {
    let silent = [drop, wait_for_hangup].map(|end| {
        let serve = move |stream| {
            Post::read(&stream);
            end(stream);
        };
        mock(serve).0
    });
    let endless = answering(200, format!("padding: {}", "a".repeat(20_000))).0;
    for address in silent.iter().chain([&endless]) {
        assert!(matches!(webhook(address).send(&message("hi"), SHORT), Err(Failure::Unreachable(_))));
    }
}

#[test]
fn retry_after_sets_the_pause_in_seconds_or_by_the_receivers_clock() {
    let dated =
        |time| format!("date: Sun, 06 Nov 1994 08:49:37 GMT\r\nretry-after: Sun, 06 Nov 1994 {time} GMT");
    for (status, header, seconds) in [
        (429, "retry-after: 120".into(), Some(120)),
        (500, "Retry-After: 7".into(), Some(7)),
        (503, dated("08:51:07"), Some(90)),
        (503, dated("08:00:00"), Some(0)),
        (429, "retry-after: soon".into(), None),
    ] {
        let pause = match webhook(&answering(status, header).0).send(&message("hi"), AMPLE) {
            Err(Failure::Throttled(pause, _)) => Some(pause.as_secs()),
            Err(Failure::Unreachable(_)) => None,
            other => panic!("{other:?}"),
        };
        assert_eq!(pause, seconds);
    }
}

#[test]
fn addresses_and_secrets_are_checked_before_anything_is_sent() {
    let address = |address| Rcon::new(address, SECRET.into(), Replies::default()).err();
    for good in ["survival", " 127.0.0.1:25575 ", "[::1]:1", "mc_1.internal:2"] {
        assert_eq!(address(good), None);
    }
    for bad in ["", "25575", ":25575", "host:port", "host:99999", "rcon://host"] {
        assert_eq!(address(bad), Some(TargetError::Address));
    }
    for bad in ["", "127.0.0.1/prizes", "ftp://127.0.0.1", "http://"] {
        assert_eq!(Webhook::new(bad, SECRET).err(), Some(TargetError::Url));
    }
    for weak in ["short", "whsec_not base64 though it is long"] {
        assert_eq!(Webhook::new("http://127.0.0.1", weak).err(), Some(TargetError::Secret));
    }
}
