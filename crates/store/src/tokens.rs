//! The tokens of the HTTP API. Only a digest of each is stored, so neither a backup nor a query gives one away.

mod values;

use serde::{Deserialize, Serialize};

pub use self::values::{Digest, Scope, Scopes, Secret, TokenName};
use crate::database::BackEnd;
use crate::error::Result;
use crate::request::Apply;
use crate::sql::{Row, Sql, params};
use crate::sqlite::Sqlite;
use crate::tx::Tx;
use crate::{Database, OpenError, Reader, Request, StoreError, time};

/// What is stored of a token.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token {
    /// What the owner calls it.
    pub name: TokenName,
    /// What it is recognised by.
    pub digest: Digest,
    /// What it may do.
    pub scopes: Scopes,
    /// When it was made, in milliseconds since 1970.
    pub created_at_ms: i64,
    /// When it was revoked, if it was.
    pub revoked_at_ms: Option<i64>,
}

/// Stores a new token, and answers `false` if a live one has its name. A revoked one is replaced, so that a program
/// can get a new token and keep its name in the ledger.
#[derive(Clone, Debug)]
pub struct CreateToken {
    /// What to call it.
    pub name: TokenName,
    /// The digest of a new [`Secret`].
    pub digest: Digest,
    /// What it may do.
    pub scopes: Scopes,
}

impl Request for CreateToken {
    type Outcome = bool;
}

impl Apply<bool> for CreateToken {
    const KIND: &'static str = "create-token";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<bool> {
        create(tx.sql, self, tx.now)
    }
}

/// Revokes a token, and answers `false` if no live one has the name.
#[derive(Clone, Debug)]
pub struct RevokeToken {
    /// Which.
    pub name: TokenName,
}

impl Request for RevokeToken {
    type Outcome = bool;
}

impl Apply<bool> for RevokeToken {
    const KIND: &'static str = "revoke-token";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<bool> {
        revoke(tx.sql, &self.name, tx.now)
    }
}

/// Lists every token by name, the revoked ones too.
#[derive(Clone, Debug)]
pub struct ListTokens;

impl Request for ListTokens {
    type Outcome = Vec<Token>;
}

impl Apply<Vec<Token>> for ListTokens {
    const KIND: &'static str = "list-tokens";
    const WRITES: bool = false;
    // It is short, but strangers can cause it, so it stays off the writer's connection.
    const LONG: bool = true;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Vec<Token>> {
        list(tx.sql)
    }
}

/// The three requests for a tool, whether or not a server is running. Unlike a [`Store`](crate::Store), it needs
/// none of the server's settings and touches no other table.
pub struct TokenTable {
    sql: Box<dyn Sql>,
}

impl TokenTable {
    /// Opens a database, which it never creates or migrates.
    pub fn open(database: &Database) -> Result<Self, OpenError> {
        let up_to_date = Reader::open(database)?;
        let sql = match &database.0 {
            // A reader's connection to SQLite cannot write.
            BackEnd::Sqlite(path) => Box::new(Sqlite::create(path)?),
            BackEnd::Postgres(_) => up_to_date.sql,
        };
        Ok(Self { sql })
    }

    /// As [`CreateToken`].
    pub fn create(&self, token: &CreateToken) -> Result<bool, StoreError> {
        self.sql.transaction(|sql| create(sql, token, time::now()))
    }

    /// As [`RevokeToken`].
    pub fn revoke(&self, name: &TokenName) -> Result<bool, StoreError> {
        self.sql.transaction(|sql| revoke(sql, name, time::now()))
    }

    /// As [`ListTokens`].
    pub fn list(&self) -> Result<Vec<Token>, StoreError> {
        self.sql.snapshot(list)
    }
}

fn create(sql: &dyn Sql, CreateToken { name, digest, scopes }: &CreateToken, now: i64) -> Result<bool> {
    let statement = "INSERT INTO tokens (name, digest, scopes, created_at) VALUES (?1, ?2, ?3, ?4)
                     ON CONFLICT (name) DO UPDATE SET digest = ?2, scopes = ?3, created_at = ?4, revoked_at = NULL
                     WHERE tokens.revoked_at IS NOT NULL";
    let scopes = scopes.to_string();
    Ok(sql.execute(statement, params![name.as_str(), digest.as_str(), scopes.as_str(), now])? == 1)
}

fn revoke(sql: &dyn Sql, name: &TokenName, now: i64) -> Result<bool> {
    let statement = "UPDATE tokens SET revoked_at = ?2 WHERE name = ?1 AND revoked_at IS NULL";
    Ok(sql.execute(statement, params![name.as_str(), now])? == 1)
}

fn list(sql: &dyn Sql) -> Result<Vec<Token>> {
    sql.all("SELECT name, digest, scopes, created_at, revoked_at FROM tokens ORDER BY name", &[], |row| {
        Ok(Token {
            name: row.parse(0)?,
            digest: Digest(row.parse(1)?),
            scopes: row.parse(2)?,
            created_at_ms: row.int(3)?,
            revoked_at_ms: row.optional(4, Row::int)?,
        })
    })
}
