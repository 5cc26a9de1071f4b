//! The spool on disk: one line of JSON for each request.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::Spooled;
use crate::RequestId;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Line {
    pub(super) id: RequestId,
    pub(super) request: Spooled,
}

/// The file exists only while it has lines.
pub(super) struct SpoolFile {
    path: PathBuf,
    /// Its whole lines. What follows was cut off by a crash or a full disk, and was never acknowledged.
    length: u64,
}

impl SpoolFile {
    pub(super) fn open(path: &Path) -> io::Result<(Self, Vec<Line>)> {
        let mut bytes = Vec::new();
        match File::open(path) {
            Ok(mut file) => drop(file.read_to_end(&mut bytes)?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        let length = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        let lines =
            serde_json::Deserializer::from_slice(&bytes[..length]).into_iter().collect::<Result<_, _>>()?;
        Ok((Self { path: path.to_owned(), length: length as u64 }, lines))
    }

    /// Adds all of the lines durably, or none.
    pub(super) fn append(&mut self, lines: &[Line]) -> io::Result<()> {
        if self.length == 0 {
            return self.replace(lines);
        }
        let (bytes, mut file) = (encode(lines)?, File::options().write(true).open(&self.path)?);
        file.set_len(self.length)?;
        file.seek(SeekFrom::End(0))?;
        if let Err(error) = file.write_all(&bytes).and_then(|()| file.sync_data()) {
            let _ = file.set_len(self.length);
            return Err(error);
        }
        self.length += bytes.len() as u64;
        Ok(())
    }

    /// Leaves only these lines. Leaving none works on a full disk too.
    pub(super) fn replace(&mut self, lines: &[Line]) -> io::Result<()> {
        let (bytes, folder) = (encode(lines)?, self.path.parent().unwrap_or(Path::new(".")));
        if lines.is_empty() {
            fs::remove_file(&self.path)
                .or_else(|error| if self.path.exists() { Err(error) } else { Ok(()) })?;
        } else {
            // Such a file is for its owner alone.
            let mut file = NamedTempFile::new_in(folder)?;
            file.write_all(&bytes)?;
            file.as_file().sync_data()?;
            file.persist(&self.path)?;
        }
        self.length = bytes.len() as u64;
        if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
    }
}

fn encode(lines: &[Line]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for line in lines {
        serde_json::to_writer(&mut bytes, line)?;
        bytes.push(b'\n');
    }
    Ok(bytes)
}
