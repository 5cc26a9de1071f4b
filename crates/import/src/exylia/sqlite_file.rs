//! The table in a SQLite file.

use std::path::Path;

use rusqlite::{Connection, OpenFlags, Row};

use super::rows::Rows;

const QUERY: &str = r#"
    SELECT CAST(players.plugin AS TEXT), CAST(players.uuid AS TEXT),
           CAST(players."keys" AS TEXT), CAST(players.unlocked AS TEXT)
    FROM exylia_crate_players AS players"#;

pub(super) fn read(path: &Path) -> Result<Rows, String> {
    let failed = |error: rusqlite::Error| format!("cannot read exylia_crate_players: {error}");
    let file = connect(path).map_err(failed)?;
    let mut query = file.prepare(QUERY).map_err(failed)?;
    let found = query.query_map([], columns).map_err(failed)?;

    let mut rows = Rows::default();
    for (position, fields) in (1..).zip(found) {
        let fields = fields.map_err(failed)?;
        rows.add(position, Ok(fields.each_ref().map(|field| field.as_deref().unwrap_or_default())))?;
    }
    Ok(rows)
}

fn columns(row: &Row<'_>) -> rusqlite::Result<[Option<String>; 4]> {
    Ok([row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?])
}

/// Connects in a way that leaves the other plugin's folder as it is.
pub(crate) fn connect(path: &Path) -> rusqlite::Result<Connection> {
    // A writable connection would replay a journal that it finds. A read-only one would leave behind the
    // empty journal that it has to create when there is none.
    let real_path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let has_journal = ["-wal", "-journal"].iter().any(|suffix| {
        let mut journal = real_path.clone().into_os_string();
        journal.push(suffix);
        Path::new(&journal).exists()
    });
    let flags =
        if has_journal { OpenFlags::SQLITE_OPEN_READ_ONLY } else { OpenFlags::SQLITE_OPEN_READ_WRITE };
    Connection::open_with_flags(path, flags)
}
