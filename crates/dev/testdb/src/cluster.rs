//! Creates, starts, stops and removes a cluster.

use std::fs::{self, OpenOptions, Permissions};
use std::io::Write;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::OnceLock;
use std::thread;
use std::time::Duration;

use crate::TestDatabase;
use crate::database::query;
use crate::programs::Programs;

/// Waits for its input to close, which it does however this process ends.
const JANITOR: &str = r#"read -r _; "$1" stop -D "$2/data" -m immediate; rm -rf "$2""#;

const SETTINGS: &str = "
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
dynamic_shared_memory_type = mmap
fsync = off
";

/// Another program can take a port between its choice and its use.
const START_ATTEMPTS: u32 = 10;

/// A running PostgreSQL that trusts whoever connects from this machine.
pub struct Cluster {
    programs: Programs,
    folder: PathBuf,
    port: u16,
    janitor: Child,
}

impl Cluster {
    /// The cluster that the tests of one binary share. One that stops it needs [its own](Self::start).
    pub fn shared() -> Option<&'static Self> {
        static SHARED: OnceLock<Option<Cluster>> = OnceLock::new();
        SHARED.get_or_init(|| Self::start("")).as_ref()
    }

    /// Starts a new cluster, or reports a skip if PostgreSQL is not installed.
    ///
    /// `settings` are lines for `postgresql.conf`. A measurement needs `fsync = on` among them.
    pub fn start(settings: &str) -> Option<Self> {
        let folder =
            tempfile::Builder::new().prefix("keyfall-postgres-").tempdir().expect("a temporary folder");
        let programs = Programs::find(folder.path())?;
        programs.hand_over(folder.path());
        let mut janitor = programs.command(Path::new("sh"));
        janitor.args(["-c", JANITOR, "janitor"]).arg(programs.path("pg_ctl")).arg(folder.path());
        let janitor = janitor.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let mut cluster =
            Self { programs, janitor: janitor.expect("sh starts"), folder: folder.keep(), port: 0 };

        let options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"];
        cluster.run("initdb", &options).unwrap_or_else(|why| panic!("{why}"));
        cluster.configure(&format!("{SETTINGS}{settings}"));
        let free_port =
            || TcpListener::bind("127.0.0.1:0").and_then(|free| free.local_addr()).expect("a port").port();
        cluster.port = cluster.launch(free_port).unwrap_or_else(|why| panic!("{why}"));
        cluster.administer("CREATE ROLE keyfall LOGIN");
        Some(cluster)
    }

    /// Its port on 127.0.0.1, which a restart keeps.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// Creates an empty database, owned by the user `keyfall`, who is no superuser.
    pub fn database(&self) -> TestDatabase {
        TestDatabase::create(self.port)
    }

    /// Runs SQL as the superuser.
    pub fn administer(&self, sql: &str) {
        query(self.port, "postgres", "postgres", sql).unwrap_or_else(|why| panic!("{sql}: {why}"));
    }

    /// Adds lines to `postgresql.conf`, for the next start.
    pub fn configure(&self, settings: &str) {
        let file = OpenOptions::new().append(true).open(self.folder.join("data/postgresql.conf"));
        file.and_then(|mut file| writeln!(file, "{settings}")).expect("the settings are written");
    }

    /// Puts a file such as `server.key` or `pg_hba.conf` into the data folder, for the next start.
    pub fn install(&self, name: &str, contents: &[u8]) {
        let file = self.folder.join("data").join(name);
        let written = fs::write(&file, contents);
        written
            .and_then(|()| fs::set_permissions(&file, Permissions::from_mode(0o600)))
            .expect("the file is written");
        self.programs.hand_over(&file);
    }

    /// Shuts it down in good order, ending every connection.
    pub(crate) fn stop(&self) {
        self.run("pg_ctl", &["stop", "--mode=fast"]).unwrap_or_else(|why| panic!("{why}"));
    }

    /// Ends its processes on the spot, so that the next start has to recover from the log.
    pub fn kill(&self) {
        self.run("pg_ctl", &["stop", "--mode=immediate"]).unwrap_or_else(|why| panic!("{why}"));
    }

    /// Starts it again, after stopping it if it is running, and waits until it takes connections.
    pub fn restart(&self) {
        if self.run("pg_ctl", &["status"]).is_ok() {
            self.stop();
        }
        self.launch(|| self.port).unwrap_or_else(|why| panic!("{why}"));
    }

    /// Returns the port that it listens on, or else its log.
    fn launch(&self, choose_port: impl Fn() -> u16) -> Result<u16, String> {
        let log = self.folder.join("log");
        for _ in 0..START_ATTEMPTS {
            let port = choose_port();
            if self
                .run("pg_ctl", &["start", "-l", &log.to_string_lossy(), "-o", &format!("-p {port}")])
                .is_ok()
            {
                return Ok(port);
            }
            thread::sleep(Duration::from_millis(200));
        }
        Err(format!("PostgreSQL did not start:\n{}", fs::read_to_string(log).unwrap_or_default()))
    }

    fn run(&self, program: &str, arguments: &[&str]) -> Result<(), String> {
        let mut command = self.programs.command(&self.programs.path(program));
        match command.args(arguments).env("PGDATA", self.folder.join("data")).output() {
            Ok(output) if output.status.success() => Ok(()),
            Ok(output) => Err(format!("{program} failed: {}", String::from_utf8_lossy(&output.stderr))),
            Err(error) => Err(format!("cannot run {program}: {error}")),
        }
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        // Waiting closes its input first.
        drop(self.janitor.wait());
    }
}
