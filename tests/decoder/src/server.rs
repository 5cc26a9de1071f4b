//! A server process in a folder of its own.

use std::io::{BufRead, BufReader, Write};
use std::net::SocketAddr;
use std::path::{self, Path};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::{env, fs, thread};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::tally::{self, PATIENCE};

/// Words in the log that fail the tour. The last two mean that a packet was left out.
const TROUBLE: [&str; 4] = ["ERROR", "panicked", "Could not send", "reaches only 1.20.1"];

pub struct Server {
    pub address: SocketAddr,
    process: Process,
    folder: TempDir,
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Server {
    /// `settings` are lines of `config/server.yml`, and `files` are paths with their texts.
    pub fn start(settings: &str, files: &[(&str, &str)]) -> Result<Self> {
        let folder = TempDir::with_prefix("keyfall-")?;
        let settings = format!("bind: 127.0.0.1:0\nview-distance: 3\n{settings}\n");
        for (path, text) in [("config/server.yml", settings.as_str())].iter().chain(files) {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().context("a file has a folder")?)?;
            fs::write(path, text)?;
        }
        let mut process = Process(spawn(folder.path())?);
        let log = BufReader::new(process.0.stderr.take().context("no log")?);
        let (sender, addresses) = mpsc::channel();
        thread::spawn(move || {
            for line in log.lines().map_while(Result::ok) {
                if let Some((_, rest)) = line.split_once("Listening on ") {
                    _ = sender.send(rest.split([' ', ',']).next().unwrap_or_default().parse());
                } else if !line.contains("INFO") && !line.contains("did not come through the proxy") {
                    eprintln!("server: {line}");
                }
                if TROUBLE.iter().any(|word| line.contains(word)) {
                    tally::fault(format!("The server logged: {line}"));
                }
            }
        });
        let address = addresses.recv_timeout(PATIENCE).context("the server did not start")??;
        let replies = BufReader::new(process.0.stdout.take().context("no console")?);
        thread::spawn(move || {
            for line in replies.lines().map_while(Result::ok).filter(|line| line.starts_with("Error:")) {
                tally::fault(format!("The console replied: {line}"));
            }
        });
        Ok(Self { address, process, folder })
    }

    /// Replaces a file, and has the server read it.
    pub fn reload(&self, path: &str, text: &str) -> Result<()> {
        fs::write(self.folder.path().join(path), text)?;
        self.command("reload")
    }

    /// Types a line on the console.
    pub fn command(&self, line: &str) -> Result<()> {
        Ok(writeln!(self.process.0.stdin.as_ref().context("no console")?, "{line}")?)
    }
}

fn spawn(folder: &Path) -> Result<Child> {
    let binary = path::absolute(env::var_os("KEYFALL_BIN").context("KEYFALL_BIN is not set")?)?;
    Command::new(&binary)
        .args(["run", "--dir"])
        .arg(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .with_context(|| format!("cannot run {}; build it with `cargo build`", binary.display()))
}
