//! The table in a SQLite file.

use std::path::Path;

use super::rows::Rows;
use crate::StoreError;
use crate::sql::{Row, Sql};
use crate::sqlite::Sqlite;

const QUERY: &str = r#"
    SELECT CAST(players.plugin AS TEXT), CAST(players.uuid AS TEXT),
           CAST(players."keys" AS TEXT), CAST(players.unlocked AS TEXT)
    FROM exylia_crate_players AS players"#;

pub(super) fn read(path: &Path) -> Result<Rows, String> {
    let mut rows = Rows::default();
    let mut position = 0;
    let mut add = |row: &Row<'_>| {
        position += 1;
        let fields = [0, 1, 2, 3].map(|column| row.text(column).unwrap_or_default());
        rows.add(position, Ok(fields)).map_err(StoreError::Failed)
    };
    match Sqlite::connect_as_guest(path).and_then(|file| file.for_each(QUERY, &[], &mut add)) {
        Ok(()) => Ok(rows),
        Err(StoreError::Failed(why)) => Err(format!("cannot read exylia_crate_players: {why}")),
        Err(error) => Err(error.to_string()),
    }
}
