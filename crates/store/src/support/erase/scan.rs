//! Reads a whole table a page at a time, because PostgreSQL hands a writer all the rows of a query at once.

use crate::error::Result;
use crate::sql::{Row, Sql, Value};

/// A query for [`each`]. Its rows are the `key`, in whose order they come, and then the `columns`.
macro_rules! paged {
    ($table:literal, key $key:literal after $after:literal, $columns:literal, $filter:literal) => {
        concat!(
            "SELECT ",
            $key,
            ", ",
            $columns,
            " FROM ",
            $table,
            " WHERE (",
            $key,
            ") > (",
            $after,
            ") AND ",
            $filter,
            " ORDER BY ",
            $key,
            " LIMIT 1000"
        )
    };
}
pub(super) use paged;

/// One column of a key, which outlives its row.
#[derive(Clone)]
pub(super) enum Cell {
    Int(i64),
    Text(String),
}

/// Comes before every number.
pub(super) const ID: Cell = Cell::Int(i64::MIN);
/// Comes before every text that is not empty.
pub(super) const TEXT: Cell = Cell::Text(String::new());

impl Cell {
    pub(super) fn value(&self) -> Value<'_> {
        match self {
            Self::Int(number) => Value::Int(*number),
            Self::Text(text) => Value::Text(text),
        }
    }
}

/// Gives `visit` each row's key, and the columns that follow it.
pub(super) fn each(
    sql: &dyn Sql,
    query: &'static str,
    start: &[Cell],
    mut visit: impl FnMut(&[Cell], &Row<'_>) -> Result<()>,
) -> Result<()> {
    let mut after = Some(start.to_vec());
    while let Some(last) = after.take() {
        sql.for_each(query, &last.iter().map(Cell::value).collect::<Vec<_>>(), &mut |row| {
            let read = |(column, like): (usize, &Cell)| match like {
                Cell::Int(_) => row.int(column).map(Cell::Int),
                Cell::Text(_) => row.parse(column).map(Cell::Text),
            };
            let key = start.iter().enumerate().map(read).collect::<Result<Vec<_>>>()?;
            visit(after.insert(key), &Row(&row.0[start.len()..]))
        })?;
    }
    Ok(())
}
