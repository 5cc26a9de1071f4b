//! `keyfall run`.

use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use keyfall_host::Hub;

use crate::console::Terminal;
use crate::screen::{self, Log};
use crate::tools;

pub(crate) fn run(mut hub: Hub, folder: &Path, started: Instant) -> Result<()> {
    let mut log = Log::start();
    #[cfg(unix)]
    allow_more_sockets();
    let written = hub.write_defaults()?;
    if !written.is_empty() {
        tracing::info!("Wrote {} default files into {}", written.len(), folder.display());
    }
    tools::load(&mut hub)?;
    hub.open()?;
    // Reading the files took far more memory than their contents keep, and an idle allocator would hold on to it.
    mimalloc::collect(true);
    tracing::info!("Listening on {} for Minecraft {}", hub.listen()?, keyfall_host::VERSIONS);
    log.catch_up();
    screen::reply(&format!("Done ({:.2}s)! For help, type \"help\"", started.elapsed().as_secs_f64()));

    let terminal = Terminal::start(hub.console(), folder.join("data/console-history.txt"))?;
    hub.run();
    terminal.finish(log);
    Ok(())
}

/// Each player is an open file, and a process usually starts with leave for 1,024.
#[cfg(unix)]
fn allow_more_sockets() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let Rlimit { maximum, .. } = getrlimit(Resource::Nofile);
    if let Err(error) = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum }) {
        tracing::debug!("Cannot raise the limit of open files: {error}");
    }
}
