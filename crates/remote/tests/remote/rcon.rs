use std::net::SocketAddr;

use keyfall_remote::rcon::{self, Access, PasswordError, Passwords, Request};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::task::JoinHandle;

use crate::{listen, rest};

struct Server {
    address: SocketAddr,
    requests: flume::Receiver<Request>,
    task: JoinHandle<()>,
}

impl Server {
    async fn start() -> Self {
        let (listener, address) = listen().await;
        let (commands, requests) = flume::bounded(1);
        let passwords = Passwords::new("owner".into(), Some("store".into())).unwrap();
        Self { address, requests, task: tokio::spawn(rcon::serve(listener, passwords, commands)) }
    }

    async fn connect(&self) -> Client {
        Client(TcpStream::connect(self.address).await.unwrap())
    }

    async fn log_in(&self, password: &str) -> Client {
        let mut client = self.connect().await;
        client.send(1, 3, password).await;
        assert_eq!(client.receive().await, (1, 2, String::new()));
        client
    }

    async fn request(&self) -> Request {
        self.requests.recv_async().await.unwrap()
    }
}

struct Client(TcpStream);

impl Client {
    async fn send(&mut self, id: i32, kind: i32, body: &str) {
        let header = [body.len() as i32 + 10, id, kind].map(i32::to_le_bytes);
        self.0.write_all(&[header.as_flattened(), body.as_bytes(), &[0, 0]].concat()).await.unwrap();
    }

    async fn receive(&mut self) -> (i32, i32, String) {
        let mut body = vec![0; self.0.read_i32_le().await.unwrap() as usize - 8];
        let (id, kind) = (self.0.read_i32_le().await.unwrap(), self.0.read_i32_le().await.unwrap());
        self.0.read_exact(&mut body).await.unwrap();
        (id, kind, String::from_utf8(body).unwrap().strip_suffix("\0\0").unwrap().into())
    }
}

#[tokio::test]
async fn a_command_carries_the_access_of_its_password() {
    let server = Server::start().await;
    for (password, access) in [("owner", Access::Full), ("store", Access::GiveOnly)] {
        let mut client = server.log_in(password).await;
        client.send(7, 2, "say ñ").await;
        let request = server.request().await;
        assert_eq!((&*request.line, request.access), ("say ñ", access));
        assert_eq!(request.peer, client.0.local_addr().unwrap());
        request.reply.send(String::new()).unwrap();
        assert_eq!(client.receive().await, (7, 0, String::new()));
    }
}

#[tokio::test]
async fn a_command_before_login_is_refused_and_the_socket_stays_open() {
    let server = Server::start().await;
    let mut client = server.connect().await;
    client.send(5, 2, "stop").await;
    assert_eq!(client.receive().await, (-1, 2, String::new()));
    client.send(6, 3, "owner").await;
    assert_eq!(client.receive().await, (6, 2, String::new()));
    assert!(server.requests.is_empty());
}

#[tokio::test]
async fn an_unknown_request_marks_the_end_of_a_split_reply() {
    let server = Server::start().await;
    let mut client = server.log_in("owner").await;
    client.send(2, 2, "help").await;
    client.send(3, 200, "").await;
    server.request().await.reply.send("ñ".repeat(5000)).unwrap();
    for count in [2041, 2041, 918] {
        assert_eq!(client.receive().await, (2, 0, "ñ".repeat(count)));
    }
    assert_eq!(client.receive().await, (3, 0, "Unknown request c8".into()));
}

#[tokio::test]
async fn a_request_that_is_dropped_hangs_up_without_a_reply() {
    let server = Server::start().await;
    let mut client = server.log_in("store").await;
    client.send(2, 2, "keys give Alex emotes 1").await;
    drop(server.request().await);
    assert_eq!(rest(client.0).await, "");
}

#[tokio::test]
async fn malformed_bytes_cost_only_their_connection() {
    let server = Server::start().await;
    let (mut store, mut stranger) = (server.log_in("store").await, server.connect().await);
    stranger.0.write_all(b"GET / HTTP/1.1\r\n\r\n").await.unwrap();
    assert_eq!(rest(stranger.0).await, "");
    store.send(2, 2, "list").await;
    assert_eq!(server.request().await.line, "list");
}

#[tokio::test]
async fn one_address_gets_32_connections() {
    let server = Server::start().await;
    let mut clients = Vec::new();
    for _ in 0..32 {
        clients.push(server.log_in("store").await);
    }
    let mut extra = server.connect().await;
    extra.send(1, 3, "store").await;
    assert!(extra.0.read_u8().await.is_err());

    let mut leaver = clients.pop().unwrap();
    leaver.0.shutdown().await.unwrap();
    rest(leaver.0).await;
    server.log_in("store").await;
}

#[tokio::test]
async fn dropping_the_server_closes_its_connections() {
    let server = Server::start().await;
    let client = server.log_in("owner").await;
    server.task.abort();
    assert_eq!(rest(client.0).await, "");
}

#[test]
fn passwords_that_cannot_protect_anything_are_refused() {
    let new = |full: &str, give: Option<&str>| Passwords::new(full.into(), give.map(Into::into));
    assert_eq!(new("", None).unwrap_err(), PasswordError::Empty);
    assert_eq!(new("a", Some("")).unwrap_err(), PasswordError::Empty);
    assert_eq!(new("a", Some("a")).unwrap_err(), PasswordError::Equal);
    assert_eq!(new("a\0b", None).unwrap_err(), PasswordError::Unsendable);
    assert_eq!(format!("{:?}", new("a", Some("b")).unwrap()), "Passwords { .. }");
}
