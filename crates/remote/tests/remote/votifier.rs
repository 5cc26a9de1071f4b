use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use keyfall_remote::votifier::{self, Credentials, Request, Vote};
use rsa::PublicKey;
use rsa::pkcs8::DecodePublicKey;
use serde_json::json;
use sha2::Sha256;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::{KEY_PAIR, folder_with, listen, rest};

const PROXY_HEADERS: [&[u8]; 3] = [
    b"PROXY TCP4 192.0.2.9 192.0.2.1 56324 8192\r\n",
    b"PROXY UNKNOWN\r\n",
    b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c\xc0\0\x02\x09\xc0\0\x02\x01\xdc\x04\x20\0",
];

type Site = BufReader<TcpStream>;

struct Server {
    address: SocketAddr,
    requests: flume::Receiver<Request>,
}

impl Server {
    async fn start(v1: bool) -> Self {
        Self::behind("192.0.2.200", v1).await
    }

    async fn behind(proxy: &str, v1: bool) -> Self {
        let folder = folder_with(&[("rsa/private.key", &KEY_PAIR[0]), ("token.txt", "\u{feff}token\r\n")]);
        let keys = Credentials::load(folder.path(), BTreeMap::new(), v1).unwrap();
        let (listener, address) = listen().await;
        let (votes, requests) = flume::bounded(1);
        tokio::spawn(votifier::serve(listener, Arc::new(keys), vec![proxy.parse().unwrap()], votes));
        Self { address, requests }
    }

    /// Connects, and sends what `message` makes of the challenge.
    async fn send(&self, message: impl FnOnce(&str) -> Vec<u8>) -> Site {
        let mut site = BufReader::new(TcpStream::connect(self.address).await.unwrap());
        let mut greeting = String::new();
        site.read_line(&mut greeting).await.unwrap();
        let challenge = greeting.strip_prefix("VOTIFIER 2 ").unwrap().trim_end();
        site.write_all(&message(challenge)).await.unwrap();
        site
    }

    async fn request(&self) -> Request {
        let request = self.requests.recv_async().await.unwrap();
        let Vote { site, player, address, .. } = &request.vote;
        assert_eq!([site, player, address], ["site", "Alex", "192.0.2.1"]);
        request
    }
}

fn v1_vote() -> Vec<u8> {
    v1_vote_at("1798723477")
}

fn v1_vote_at(timestamp: &str) -> Vec<u8> {
    let key = PublicKey::from_public_key_der(&BASE64_STANDARD.decode(&KEY_PAIR[1]).unwrap()).unwrap();
    key.pkcs1v15_encrypt(format!("VOTE\nsite\nAlex\n192.0.2.1\n{timestamp}\n").as_bytes()).unwrap()
}

fn v2_vote(token: &str, challenge: &str) -> Vec<u8> {
    let payload =
        json!({ "serviceName": "site", "username": "Alex", "address": "192.0.2.1", "challenge": challenge })
            .to_string();
    let mac = Hmac::<Sha256>::new_from_slice(token.as_bytes()).unwrap().chain_update(&payload).finalize();
    frame(&json!({ "payload": payload, "signature": BASE64_STANDARD.encode(mac.into_bytes()) }).to_string())
}

fn frame(json: &str) -> Vec<u8> {
    [b"s:", &(json.len() as u16).to_be_bytes(), json.as_bytes()].concat()
}

#[tokio::test]
async fn both_protocols_share_the_port() {
    let server = Server::start(true).await;
    let site = server.send(|_| v1_vote()).await;
    server.request().await.reply.send(Ok(())).unwrap();
    assert_eq!(rest(site).await, "");

    let site = server.send(|challenge| v2_vote("token", challenge)).await;
    server.request().await.reply.send(Ok(())).unwrap();
    assert_eq!(rest(site).await, "{\"status\":\"ok\"}\r\n");
}

#[tokio::test]
async fn a_v1_vote_counts_though_its_site_left_before_the_greeting() {
    let server = Server::start(true).await;
    let mut site = std::net::TcpStream::connect(server.address).unwrap();
    std::io::Write::write_all(&mut site, &v1_vote()).unwrap();
    drop(site);
    server.request().await;
}

#[tokio::test]
async fn a_vote_that_was_not_stored_is_never_answered_ok() {
    let server = Server::start(false).await;
    let site = server.send(|challenge| v2_vote("token", challenge)).await;
    server.request().await.reply.send(Err("disk full".into())).unwrap();
    assert_eq!(
        rest(site).await,
        "{\"status\":\"error\",\"cause\":\"NotCounted\",\"error\":\"disk full\"}\r\n"
    );

    let site = server.send(|challenge| v2_vote("token", challenge)).await;
    drop(server.request().await);
    assert!(rest(site).await.contains("did not confirm"));
}

#[tokio::test]
async fn a_bad_v2_message_is_told_why() {
    let server = Server::start(false).await;
    let mut overheard = Vec::new();
    let site = server.send(|challenge| {
        overheard = v2_vote("token", challenge);
        v2_vote("guess", challenge)
    });
    assert!(rest(site.await).await.contains("check the token"));
    for (message, reason) in [
        (overheard, "challenge"),
        (frame("hello"), "not a v2 vote"),
        (frame(&"a".repeat(9000)), "longer than 1024"),
    ] {
        let answer = rest(server.send(|_| message).await).await;
        assert!(answer.starts_with("{\"status\":\"error\"") && answer.contains(reason), "{answer}");
    }
    assert!(server.requests.is_empty());
}

#[tokio::test]
async fn a_bad_block_or_one_while_v1_is_off_is_closed_without_a_word() {
    for (v1, block) in
        [(true, vec![1; 256]), (true, vec![0; 256]), (true, vec![255; 256]), (false, v1_vote())]
    {
        let server = Server::start(v1).await;
        assert_eq!(rest(server.send(|_| block).await).await, "");
        assert!(server.requests.is_empty());
    }
}

#[tokio::test]
async fn a_v1_vote_keeps_its_digest_when_it_is_sent_again() {
    let server = Server::start(true).await;
    let digest = async |block: &[u8]| {
        server.send(|_| block.to_vec()).await;
        server.request().await.vote.digest.unwrap()
    };
    let first = digest(&v1_vote()).await;
    assert_eq!(digest(&v1_vote()).await, first);
    assert_ne!(digest(&v1_vote_at("1798723478")).await, first);

    for constant in ["", "0"] {
        let block = v1_vote_at(constant);
        let first = digest(&block).await;
        assert_eq!(digest(&block).await, first);
        assert_ne!(digest(&v1_vote_at(constant)).await, first);
    }
}

#[tokio::test]
async fn v1_votes_wait_for_room_in_a_full_queue() {
    let server = Server::start(true).await;
    for _ in 0..4 {
        drop(server.send(|_| v1_vote()).await);
    }
    // Blocks are decrypted in turn, so when this one has been refused, the four have met the queue of one.
    rest(server.send(|_| vec![1; 256]).await).await;
    assert!(server.requests.is_full());
    for _ in 0..4 {
        server.request().await;
    }
}

#[tokio::test]
async fn a_vote_behind_a_proxy_header_counts_from_a_trusted_address() {
    let server = Server::behind("127.0.0.0/8", true).await;
    for header in PROXY_HEADERS {
        server.send(|_| [header, &v1_vote()].concat()).await;
        server.request().await;

        let mut vote = Vec::new();
        let site = server.send(|challenge| {
            vote = v2_vote("token", challenge);
            header.to_vec()
        });
        let mut site = site.await;
        site.write_all(&vote).await.unwrap();
        server.request().await.reply.send(Ok(())).unwrap();
        assert_eq!(rest(site).await, "{\"status\":\"ok\"}\r\n");
    }
    server.send(|_| v1_vote()).await;
    server.request().await;
}

#[tokio::test]
async fn a_proxy_header_from_another_address_is_named_as_the_cause() {
    let server = Server::start(true).await;
    for header in PROXY_HEADERS {
        let site = server.send(|challenge| [header, &v2_vote("token", challenge)].concat()).await;
        assert!(rest(site).await.contains("votifier.trusted-proxies"));
        assert_eq!(rest(server.send(|_| [header, &v1_vote()].concat()).await).await, "");
    }
    assert!(server.requests.is_empty());
}
