//! Writes the file of edits on a thread of its own, so that the tick never waits for the disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{fs, io};

use keyfall_config::{read_bounded, write_atomically};
use keyfall_host::blocks::AnyBlock;
use valence::prelude::*;

use super::file::{self, Saved};

/// Changes are gathered for this long, and a write that failed is tried again after it.
const PAUSE: Duration = Duration::from_secs(1);

/// A place, and its block from now on. `None` is the lobby's own.
type Line = (BlockPos, Option<AnyBlock>);

/// Dropping it waits until all that it was told is written.
pub(super) struct Saver {
    running: Option<(Sender<Line>, JoinHandle<()>)>,
    is_failing: Arc<AtomicBool>,
}

impl Saver {
    pub(super) fn start(path: PathBuf, saved: Saved) -> Self {
        let ((sender, lines), is_failing) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
        let writer = Writer { path, saved, is_failing: is_failing.clone() };
        Self { running: Some((sender, thread::spawn(move || writer.run(&lines)))), is_failing }
    }

    pub(super) fn note(&self, position: BlockPos, block: Option<AnyBlock>) {
        if let Some((sender, _)) = &self.running {
            _ = sender.send((position, block));
        }
    }

    /// Whether the last write failed.
    pub(super) fn is_failing(&self) -> bool {
        self.is_failing.load(Ordering::Relaxed)
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.running.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}

struct Writer {
    path: PathBuf,
    saved: Saved,
    is_failing: Arc<AtomicBool>,
}

impl Writer {
    fn run(mut self, lines: &Receiver<Line>) {
        let mut due = None::<Instant>;
        loop {
            let wait = due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
            match lines.recv_timeout(wait) {
                Ok((position, block)) => {
                    self.saved.blocks.remove(&position);
                    self.saved.blocks.extend(block.map(|block| (position, block)));
                    due = due.or(Some(Instant::now() + PAUSE));
                }
                Err(RecvTimeoutError::Timeout) => due = (!self.save()).then(|| Instant::now() + PAUSE),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        if due.is_some() && !self.save() {
            tracing::error!("The latest edits are lost, since {} cannot be written", self.path.display());
        }
    }

    fn save(&mut self) -> bool {
        let written = self.write();
        let was_failing = self.is_failing.swap(written.is_err(), Ordering::Relaxed);
        if let (Err(error), false) = (&written, was_failing) {
            tracing::error!("Cannot write {}, and will keep trying: {error}", self.path.display());
        }
        written.is_ok()
    }

    fn write(&mut self) -> io::Result<()> {
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        match read_bounded(&self.path) {
            Ok(found) if found != self.saved.bytes => set_aside(&self.path)?,
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        let bytes = file::write(&self.saved.blocks).into_bytes();
        write_atomically(&self.path, &bytes)?;
        self.saved.bytes = bytes;
        Ok(())
    }
}

/// Keeps a file that someone else has changed since it was read.
fn set_aside(path: &Path) -> io::Result<()> {
    let mut names = (1..u32::MAX).map(|number| path.with_extension(format!("{number}.bak")));
    let copy = names.find(|name| !name.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
    fs::copy(path, &copy)?;
    tracing::warn!(
        "{} was changed while the server ran; that version is now {}",
        path.display(),
        copy.display()
    );
    Ok(())
}
