//! Reads Exylia's `exylia_crate_players` table, from a SQLite file or a CSV export.

mod csv_file;
mod rows;
pub(crate) mod sqlite_file;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use keyfall_core::{Keys, RewardId};
use uuid::Uuid;

/// As many as the store imports at once.
const ROWS_MAX: usize = 1_000_000;
const CSV_BYTES_MAX: u64 = 512 * 1024 * 1024;
const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";
/// How H2's files begin: `.mv.db`, the same when encrypted, and the older `.h2.db`.
const H2_MAGICS: [&[u8]; 3] = [b"H:2,", b"H2encrypt", b"-- H2 0.5/B -- "];
const H2_ADVICE: &str = "it is an H2 database, which Keyfall cannot read. Stop the old server, open the database with \
    H2's shell (java -cp h2.jar org.h2.tools.Shell), and run \
    CALL CSVWRITE('players.csv', 'SELECT * FROM exylia_crate_players', 'charset=UTF-8'); then import players.csv";

/// What one player has in one plugin's crate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The plugin, such as `ExyliaEmotes`.
    pub plugin: String,
    /// The player.
    pub uuid: Uuid,
    /// Their keys.
    pub keys: Keys,
    /// Their unlocks, in order of acquisition.
    pub unlocked: Vec<RewardId>,
}

/// Why a source gave no rows. It displays as one line for each problem, starting with the path.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file cannot be read, or does not hold the table.
    #[error("{path}: {why}")]
    Unreadable {
        /// The source.
        path: PathBuf,
        /// What is wrong with it.
        why: String,
    },
    /// Some rows make no sense.
    #[error(fmt = list_bad_rows)]
    BadRows {
        /// The source.
        path: PathBuf,
        /// Each bad row's line, or its position in a SQLite table, and what is wrong with it.
        rows: Vec<(u64, String)>,
    },
}

fn list_bad_rows(path: &Path, rows: &[(u64, String)], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let lines: Vec<_> = rows.iter().map(|(line, why)| format!("{}:{line}: {why}", path.display())).collect();
    f.write_str(&lines.join("\n"))
}

/// Reads every row of a SQLite file or a CSV export, whatever the file is called. One bad row fails them all.
pub fn read(source: &Path) -> Result<Vec<Row>, ReadError> {
    let path = source.to_owned();
    match collect(source) {
        Ok(rows) if rows.bad.is_empty() => Ok(rows.good),
        Ok(rows) => Err(ReadError::BadRows { path, rows: rows.bad }),
        Err(why) => Err(ReadError::Unreadable { path, why }),
    }
}

fn collect(source: &Path) -> Result<rows::Rows, String> {
    let file = File::open(source).map_err(|error| error.to_string())?;
    let read =
        |limit, bytes: &mut _| (&file).take(limit).read_to_end(bytes).map_err(|error| error.to_string());
    let mut bytes = Vec::new();
    read(SQLITE_MAGIC.len() as u64, &mut bytes)?;
    if bytes == SQLITE_MAGIC {
        drop(file);
        return sqlite_file::read(source);
    }
    if H2_MAGICS.iter().any(|magic| bytes.starts_with(magic)) {
        return Err(H2_ADVICE.to_owned());
    }
    read(CSV_BYTES_MAX, &mut bytes)?;
    if bytes.len() as u64 > CSV_BYTES_MAX {
        return Err(format!("it is larger than {} MiB; split it", CSV_BYTES_MAX >> 20));
    }
    csv_file::read(&bytes)
}
