//! `token`. It works while the server runs, and before its first start.

use std::io::{self, Write};

use anyhow::{Error, Result, ensure};
use keyfall_host::Hub;
use keyfall_store::OpenError;
use keyfall_store::tokens::{CreateToken, Secret, TokenName, TokenTable};
use keyfall_web::views::day;

use super::books::{explain, unloadable};

#[derive(clap::Subcommand)]
pub(crate) enum Token {
    /// Make a token and print it; it cannot be shown again
    Create {
        /// What history will call it, such as shop
        name: TokenName,
        /// What it may do: read, give, take or admin; repeat this, or separate them with commas
        #[arg(long = "scope", value_name = "SCOPE", required = true)]
        scopes: Vec<String>,
    },
    /// Show the name and the scopes of every token
    List,
    /// Make a token useless, at once and on every server
    Revoke {
        /// The name that it was made with
        name: TokenName,
    },
}

pub(crate) fn token(hub: Hub, token: Token) -> Result<()> {
    match token {
        Token::Create { name, scopes } => create(hub, name, &scopes.join(",")),
        Token::List => list(&hub),
        Token::Revoke { name } => revoke(&hub, &name),
    }
}

fn create(mut hub: Hub, name: TokenName, scopes: &str) -> Result<()> {
    let secret = Secret::random();
    let token = CreateToken { name, digest: secret.digest(), scopes: scopes.parse().map_err(Error::msg)? };
    let database = hub.database().map_err(unloadable)?;
    let table = match TokenTable::open(&database) {
        Err(OpenError::Missing | OpenError::Outdated { .. }) => {
            // Makes the tables as a start would, with its refusal of a database that has been lost.
            super::load(&mut hub)?;
            hub.open_store()?.close();
            TokenTable::open(&database)?
        }
        opened => opened?,
    };
    ensure!(
        table.create(&token)?,
        "there is a token called {} already; revoke it, or choose another name",
        token.name
    );
    Ok(writeln!(io::stdout(), "{}", secret.reveal())?)
}

fn list(hub: &Hub) -> Result<()> {
    let (tokens, mut out) = (open(hub)?.list()?, io::stdout().lock());
    if tokens.is_empty() {
        writeln!(out, "There are no tokens; `keyfall token create NAME --scope read` makes one.")?;
    }
    let width = tokens.iter().map(|token| token.name.as_str().len()).max().unwrap_or_default();
    for token in tokens {
        let revoked = token.revoked_at_ms.map(|at| format!(", revoked {}", day(at))).unwrap_or_default();
        writeln!(
            out,
            "{:width$}  {:20}  made {}{revoked}",
            token.name,
            token.scopes,
            day(token.created_at_ms)
        )?;
    }
    Ok(())
}

fn revoke(hub: &Hub, name: &TokenName) -> Result<()> {
    ensure!(open(hub)?.revoke(name)?, "no live token is called {name}; `keyfall token list` shows them all");
    Ok(writeln!(io::stdout(), "Revoked {name}.")?)
}

/// Reads only `config/server.yml`, so that a mistake in some menu cannot keep a leaked token alive.
fn open(hub: &Hub) -> Result<TokenTable> {
    let database = hub.database().map_err(unloadable)?;
    TokenTable::open(&database).map_err(|error| explain(error, &database))
}
