//! The server under test: its folder, its ticks and its books.

use std::fs;
use std::path::Path;

use keyfall_host::Hub;
use keyfall_host::players::Player;
use keyfall_store::{Account, Reader};
use keyfall_wire::Version;
use tempfile::TempDir;
use valence::app::Plugins;
use valence::prelude::*;

use crate::client::TestClient;
use crate::{View, Window};

/// A player that [`TestServer::join`] connected.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct TestPlayer(pub(crate) usize);

/// A server on a temporary folder.
///
/// Each call that acts runs the ticks it takes for the action to be committed and shown.
pub struct TestServer {
    hub: Hub,
    waits_for_storage: bool,
    pub(crate) clients: Vec<TestClient>,
    warnings: Vec<String>,
    folder: Box<dyn AsRef<Path>>,
}

impl TestServer {
    /// A server with these plugins and their default files. Its lobby is bare, so that a test sees only the chat,
    /// items and entities that it causes.
    pub fn new<M>(plugins: impl Plugins<M>) -> Self {
        Self::with_files(plugins, &[])
    }

    /// As [`with_files`](Self::with_files), with the shipped tools, sidebar, NPCs and the rest of `config/lobby.yml`.
    pub fn furnished<M>(plugins: impl Plugins<M>, files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().expect("a temporary folder");
        files.iter().for_each(|(path, contents)| write(&folder.path().join(path), contents));
        Self::in_folder(plugins, folder)
    }

    /// A server whose owner has written some files, each given by its path and its contents.
    pub fn with_files<M>(plugins: impl Plugins<M>, files: &[(&str, &str)]) -> Self {
        Self::furnished(plugins, &[&[("config/lobby.yml", "")], files].concat())
    }

    /// A server on a folder of your own, such as one that a killed process has left.
    pub fn in_folder<M>(plugins: impl Plugins<M>, folder: impl AsRef<Path> + 'static) -> Self {
        Self::start(plugins, Box::new(folder))
    }

    /// Stops the server as `stop` does, and starts another on the same folder. Earlier players are gone.
    #[must_use]
    pub fn restart<M>(self, plugins: impl Plugins<M>) -> Self {
        self.restart_after(plugins, |_| {})
    }

    /// As [`restart`](Self::restart), with `meanwhile` given the folder while no server runs.
    #[must_use]
    pub fn restart_after<M>(self, plugins: impl Plugins<M>, meanwhile: impl FnOnce(&Path)) -> Self {
        self.hub.stop();
        meanwhile((*self.folder).as_ref());
        Self::start(plugins, self.folder)
    }

    fn start<M>(plugins: impl Plugins<M>, folder: Box<dyn AsRef<Path>>) -> Self {
        let mut hub = Hub::new(
            (*folder).as_ref(),
            (keyfall_admin::AdminPlugin, keyfall_lobby::LobbyPlugin, keyfall_web::WebPlugin, plugins),
        );
        hub.write_defaults().expect("the default files are written");
        let report = hub.load();
        let warnings: Vec<String> = report.diagnostics().iter().map(ToString::to_string).collect();
        assert!(!report.has_errors(), "the files do not load:\n{}", warnings.join("\n"));
        hub.open().expect("the database opens");
        Self { hub, waits_for_storage: true, clients: Vec::new(), warnings, folder }
    }

    /// What loading the files warned about.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The server folder.
    pub fn folder(&self) -> &Path {
        (*self.folder).as_ref()
    }

    /// Writes a file of the server folder, as its owner would.
    pub fn write(&self, path: &str, contents: &str) {
        write(&self.folder().join(path), contents);
    }

    /// The Bevy world, for what a player cannot do or see.
    pub fn world(&mut self) -> &mut World {
        self.hub.world_mut()
    }

    /// Runs one tick, after storage has answered all that was asked of it before.
    pub fn tick(&mut self) {
        if self.waits_for_storage {
            self.hub.settle();
        }
        self.hub.tick();
        self.clients.iter_mut().for_each(TestClient::receive);
    }

    /// With `false`, ticks go on while storage and other work off the tick are busy, as those of a real server do.
    pub fn wait_for_storage(&mut self, waits: bool) {
        self.waits_for_storage = waits;
    }

    /// Runs this many ticks.
    pub fn ticks(&mut self, count: u32) {
        (0..count).for_each(|_| self.tick());
    }

    /// Connects a player whose client speaks English.
    pub fn join(&mut self, name: &str) -> TestPlayer {
        self.join_speaking(name, "en_us")
    }

    /// Connects a player whose client has this locale, like `es_mx`.
    pub fn join_speaking(&mut self, name: &str, locale: &str) -> TestPlayer {
        self.connect(name, locale, Version::V1_20_1)
    }

    /// Connects a player with a version of the game. If it is later than 1.20.1, their [`View`] has only the chat
    /// and the title of a menu.
    pub fn join_with(&mut self, name: &str, version: Version) -> TestPlayer {
        self.connect(name, "en_us", version)
    }

    fn connect(&mut self, name: &str, locale: &str, version: Version) -> TestPlayer {
        let threshold = self.world().resource::<Server>().compression_threshold();
        let (client, connection) = TestClient::new(name, version, threshold);
        client.send(&crate::input::settings(locale));
        self.clients.push(client);
        self.hub.connect(name.parse().expect("a player's name"), version, connection);
        self.hub.tick();
        self.ticks(4);
        TestPlayer(self.clients.len() - 1)
    }

    /// Closes a player's connection without a word, as a lost network does.
    pub fn quit(&mut self, player: TestPlayer) {
        self.clients[player.0].hang_up();
        self.ticks(2);
    }

    /// Runs a console command to its end, and returns its replies, one to a line.
    pub fn console(&mut self, line: &str) -> String {
        let replies = self.hub.console().run(line);
        while !replies.is_complete() {
            self.tick();
        }
        self.tick();
        replies.collect::<Vec<_>>().join("\n")
    }

    /// The Bevy entity of a player who is online.
    pub fn entity(&self, player: TestPlayer) -> Entity {
        Player::named(self.hub.world(), &self.clients[player.0].name).expect("the player is online").entity()
    }

    /// What a player has been shown.
    pub fn view(&self, player: TestPlayer) -> &View {
        &self.clients[player.0].view
    }

    /// The chat lines that a player received since the last call.
    pub fn chat(&mut self, player: TestPlayer) -> Vec<String> {
        std::mem::take(&mut self.clients[player.0].view.chat)
    }

    /// The menu that a player has open.
    pub fn window(&self, player: TestPlayer) -> &Window {
        self.view(player).window.as_ref().expect("the player has a menu open")
    }

    /// A player's account, read from the database file.
    pub fn account(&mut self, name: &str) -> Books {
        Books(self.reader().account(name).expect("the account is read").expect("the player has joined"))
    }

    /// What `keyfall audit` would find wrong.
    pub fn audit(&mut self) -> Vec<String> {
        self.reader().audit().expect("the books are read").problems.iter().map(ToString::to_string).collect()
    }

    fn reader(&mut self) -> Reader {
        self.hub.settle();
        let database = self.hub.database().expect("config/server.yml loads");
        Reader::open(database).expect("the database opens")
    }
}

/// An account as it is stored.
pub struct Books(Account);

impl Books {
    /// The account keys for a crate.
    pub fn keys(&self, crate_id: &str) -> u32 {
        self.0.crates.get(crate_id).map_or(0, |held| held.keys.get())
    }

    /// The value of a plugin's record that is a counter.
    pub fn count(&self, plugin: &str, record: &str) -> Option<i64> {
        self.0.record(plugin, record).count()
    }

    /// How many deliveries wait for the player.
    pub fn pending(&self) -> u32 {
        self.0.pending
    }

    /// The rewards unlocked in a crate, oldest first.
    pub fn unlocked(&self, crate_id: &str) -> Vec<&str> {
        self.0
            .crates
            .get(crate_id)
            .into_iter()
            .flat_map(|held| &held.unlocked)
            .map(|id| id.as_str())
            .collect()
    }
}

fn write(path: &Path, contents: &str) {
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| fs::write(path, contents))
        .expect("the file is written");
}
