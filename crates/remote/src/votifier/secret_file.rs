//! Small text files that are written once and never replaced, because sites hold copies of what is in them.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::CredentialsError;

const BYTES_MAX: u64 = 16 * 1024;

/// The text of `path`, without the byte order mark and outer whitespace that editors add.
/// If there is no such file, it is first written with the text from `make`.
pub(super) fn read_or_create(
    path: &Path,
    make: impl FnOnce() -> io::Result<String>,
) -> Result<String, CredentialsError> {
    let text = match read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            make().and_then(|text| create(path, &text)).and_then(|()| read(path))
        }
        text => text,
    };
    text.map_err(|error| CredentialsError::Io { path: path.into(), error })
}

fn read(path: &Path) -> io::Result<String> {
    let mut text = String::new();
    if File::open(path)?.take(BYTES_MAX + 1).read_to_string(&mut text)? as u64 > BYTES_MAX {
        return Err(io::Error::new(ErrorKind::FileTooLarge, "too large to be a key or a token"));
    }
    Ok(text.trim_start_matches('\u{feff}').trim().into())
}

/// The file appears whole or not at all, and only its owner can read it, as with any temporary file.
fn create(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    match file.persist_noclobber(path) {
        // If another process was first, its file is the one to use.
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => return Err(failure.error),
        _ => {}
    }
    // Not every system can sync a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
