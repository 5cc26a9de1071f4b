//! The thin interface that every transaction is written against.
//!
//! Statements keep to what SQLite and PostgreSQL share, and number their parameters `?1`, `?2` and so on.

use std::fmt::Display;
use std::str::FromStr;

use keyfall_core::{Keys, Money};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Result;
use crate::holder::Holder;
use crate::{Changes, StoreError};

/// One connection to a database.
pub(crate) trait Sql: Send {
    /// Runs a statement and counts the rows it changed. Statements are static so that they can be cached.
    fn execute(&self, statement: &'static str, params: &[Value<'_>]) -> Result<usize>;

    /// Runs a statement of a transaction, perhaps only along with the next call, which then gets its error.
    fn send(&self, statement: &'static str, params: &[Value<'_>]) -> Result<()> {
        self.execute(statement, params).map(drop)
    }

    /// Waits for whatever has been [sent](Self::send).
    fn flush(&self) -> Result<()> {
        Ok(())
    }

    /// Runs a query and streams its rows.
    fn for_each(
        &self,
        query: &'static str,
        params: &[Value<'_>],
        visit: &mut dyn FnMut(&Row<'_>) -> Result<()>,
    ) -> Result<()>;

    /// Starts a transaction that sees one consistent snapshot and writes nothing.
    fn begin_read(&self) -> Result<()>;

    /// Starts a transaction that may write.
    fn begin_write(&self) -> Result<()>;

    /// Starts a transaction beside which nobody else writes, so that no lock can be refused.
    fn begin_alone(&self) -> Result<()> {
        self.begin_write()
    }

    /// Keeps other servers away from one account, name, batch or ref until the transaction ends.
    ///
    /// It never waits. After [`StoreError::Locked`], the transaction has to be done again [alone](Self::begin_alone).
    fn lock(&self, holder: &str) -> Result<()>;

    /// Locks every holder there is, or fails as [`lock`](Self::lock) does.
    fn lock_everything(&self) -> Result<()> {
        Ok(())
    }

    /// Waits, between transactions, until all that are writing now have ended. A back end that commits in the order
    /// of its ids has no need to.
    fn outwait_writers(&self) -> Result<()> {
        Ok(())
    }

    /// A number that grows whenever a row is changed, on a back end that announces changes.
    fn rows_changed(&self) -> u64 {
        0
    }

    /// Has the other servers told of these changes, if the transaction commits.
    fn announce(&self, _changes: &Changes) {}

    /// Makes the transaction durable.
    fn commit(&self) -> Result<(), CommitError>;

    /// Abandons the transaction, if there still is one.
    fn rollback(&self);

    /// Checks the connection between transactions, and makes a new one if it has been lost.
    fn ping(&self) -> Result<()> {
        Ok(())
    }

    /// Does upkeep that is due, between transactions and after their answers.
    fn tidy(&self) {}

    /// Whether the database is a file of ours, in which deleted rows stay readable until it is wiped.
    fn is_file(&self) -> bool {
        false
    }

    /// Reads the whole of the database's file, if it has one, and says what is wrong with it.
    fn damage(&self) -> Result<Vec<String>> {
        Ok(Vec::new())
    }
}

/// How a commit failed.
pub(crate) enum CommitError {
    /// Nothing was written.
    Refused(StoreError),
    /// The transaction may or may not have landed.
    InDoubt(StoreError),
}

impl From<CommitError> for StoreError {
    fn from(failure: CommitError) -> Self {
        let (CommitError::Refused(error) | CommitError::InDoubt(error)) = failure;
        error
    }
}

impl dyn Sql + '_ {
    /// Reads every row of a query.
    pub(crate) fn all<T>(
        &self,
        query: &'static str,
        params: &[Value<'_>],
        read: impl Fn(&Row<'_>) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut found = Vec::new();
        self.for_each(query, params, &mut |row| read(row).map(|value| found.push(value)))?;
        Ok(found)
    }

    /// Reads the row of a query that has at most one.
    pub(crate) fn one<T>(
        &self,
        query: &'static str,
        params: &[Value<'_>],
        read: impl Fn(&Row<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.all(query, params, read)?.pop())
    }

    /// Whether a query that has at most one row has it.
    pub(crate) fn exists(&self, query: &'static str, params: &[Value<'_>]) -> Result<bool> {
        Ok(self.one(query, params, |_| Ok(()))?.is_some())
    }

    /// Reads a query's single number, taking no row as 0.
    pub(crate) fn number(&self, query: &'static str, params: &[Value<'_>]) -> Result<i64> {
        Ok(self.one(query, params, |row| row.int(0))?.unwrap_or(0))
    }

    /// Runs `read` against one snapshot.
    pub(crate) fn snapshot<T>(&self, read: impl FnOnce(&dyn Sql) -> Result<T>) -> Result<T> {
        self.begin_read()?;
        let result = read(self);
        self.rollback();
        result
    }

    /// Runs `write` in a transaction of its own, which is committed only if it succeeds.
    pub(crate) fn transaction<T>(&self, write: impl FnOnce(&dyn Sql) -> Result<T>) -> Result<T> {
        self.begin_write()?;
        write(self).and_then(|value| Ok(self.commit().map(|()| value)?)).inspect_err(|_| self.rollback())
    }
}

/// A parameter or a column.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Value<'a> {
    Null,
    /// A NULL parameter in the place of a number, which PostgreSQL has to tell from one in the place of text.
    NoNumber,
    Int(i64),
    Text(&'a str),
}

impl From<i64> for Value<'_> {
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<u32> for Value<'_> {
    fn from(number: u32) -> Self {
        Self::Int(number.into())
    }
}

impl From<Option<i64>> for Value<'_> {
    fn from(number: Option<i64>) -> Self {
        number.map_or(Self::NoNumber, Self::Int)
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl<'a> From<Option<&'a str>> for Value<'a> {
    fn from(text: Option<&'a str>) -> Self {
        text.map_or(Self::Null, Self::Text)
    }
}

/// The parameters of a statement, from numbers and text, either of which may be optional.
macro_rules! params {
    ($($value:expr),* $(,)?) => {
        &[$($crate::sql::Value::from($value)),*]
    };
}
pub(crate) use params;

/// The text of a column that [`Row::json`] reads.
pub(crate) fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| StoreError::Failed(error.to_string()))
}

/// One row of a query. Anyone can edit a database, so every read is checked.
pub(crate) struct Row<'a>(pub(crate) &'a [Value<'a>]);

impl Row<'_> {
    pub(crate) fn int(&self, column: usize) -> Result<i64> {
        match self.0.get(column) {
            Some(&Value::Int(number)) => Ok(number),
            other => Err(StoreError::Damaged(format!("expected a number, found {other:?}"))),
        }
    }

    pub(crate) fn text(&self, column: usize) -> Result<&str> {
        match self.0.get(column) {
            Some(&Value::Text(text)) => Ok(text),
            other => Err(StoreError::Damaged(format!("expected text, found {other:?}"))),
        }
    }

    pub(crate) fn parse<T: FromStr<Err: Display>>(&self, column: usize) -> Result<T> {
        let text = self.text(column)?;
        text.parse().map_err(|why| StoreError::Damaged(format!("{text:?} is not a valid id: {why}")))
    }

    pub(crate) fn json<T: DeserializeOwned>(&self, column: usize) -> Result<T> {
        serde_json::from_str(self.text(column)?).map_err(|why| StoreError::Damaged(why.to_string()))
    }

    pub(crate) fn holder(&self, column: usize) -> Result<Holder> {
        self.text(column).map(Holder::stored)
    }

    /// Reads a column that may be NULL.
    pub(crate) fn optional<T>(
        &self,
        column: usize,
        read: fn(&Self, usize) -> Result<T>,
    ) -> Result<Option<T>> {
        if matches!(self.0.get(column), Some(Value::Null)) { Ok(None) } else { read(self, column).map(Some) }
    }

    pub(crate) fn count(&self, column: usize) -> Result<u32> {
        let count = self.int(column)?;
        count.try_into().map_err(|_| StoreError::Damaged(format!("{count} is not a count")))
    }

    pub(crate) fn money(&self, column: usize) -> Result<Money> {
        let hundredths = self.int(column)?;
        let money = u64::try_from(hundredths).ok().and_then(Money::from_hundredths);
        money.ok_or_else(|| StoreError::Damaged(format!("{hundredths} hundredths is not an amount of money")))
    }

    pub(crate) fn keys(&self, column: usize) -> Result<Keys> {
        let count = self.int(column)?;
        let keys = u32::try_from(count).ok().and_then(Keys::new);
        keys.ok_or_else(|| StoreError::Damaged(format!("{count} is not an amount of keys")))
    }
}
