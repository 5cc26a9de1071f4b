//! `token` on the console, for owners who have only a panel.

use keyfall_config::Values;
use keyfall_host::HostApp;
use keyfall_host::commands::{Call, Command, Outcome, Refusal};
use keyfall_host::files::Phrase;
use keyfall_store::tokens::{CreateToken, ListTokens, RevokeToken, Secret, Token, TokenName};
use valence::prelude::*;

use crate::config::phrase;
use crate::views::day;

pub(crate) struct CommandsPlugin;

impl Plugin for CommandsPlugin {
    fn build(&self, app: &mut App) {
        app.add_command(at_console("token create <name:any> <scopes:text>", "help-token-create", create))
            .add_command(at_console("token list", "help-token-list", list))
            .add_command(at_console("token revoke <name:any>", "help-token-revoke", revoke));
    }
}

/// Anyone else's replies go to chat, to the log or over RCON, where a token must never be.
fn at_console(syntax: &str, help: &'static str, run: fn(&World, &Call) -> Outcome) -> Command {
    let refusal = |world: &World| Refusal::from(phrase(world, "token-console-only", Values::new()));
    Command::new(
        syntax,
        move |world, call| {
            if call.sender().is_console() { run(world, call) } else { Err(refusal(world)) }
        },
    )
    .check(move |world, _| Err(refusal(world)))
    .about(move |world| phrase(world, help, Values::new()))
    .permission("keyfall.command.token")
}

fn create(world: &World, call: &Call) -> Outcome {
    // The command line's spelling works here too.
    let scopes = call.get("scopes").unwrap_or_default().replace("--scope", "").parse();
    let secret = Secret::random();
    let request = CreateToken {
        name: name(world, call)?,
        digest: secret.digest(),
        scopes: scopes.map_err(|_| phrase(world, "token-bad-scope", Values::new()))?,
    };
    let values = Values::new().with("name", request.name.as_str()).with("scopes", request.scopes.to_string());
    call.submit(world, request, move |world, committed| {
        if committed.outcome {
            Ok(phrase(world, "token-created", values.with("token", secret.reveal())))
        } else {
            Err(phrase(world, "token-exists", values).into())
        }
    })
}

fn list(world: &World, call: &Call) -> Outcome {
    call.submit(world, ListTokens, |world, committed| {
        if committed.outcome.is_empty() {
            return Ok(vec![phrase(world, "token-none", Values::new())]);
        }
        Ok(committed.outcome.iter().map(|token| entry(world, token)).collect())
    })
}

fn entry(world: &World, token: &Token) -> Phrase {
    let values = Values::new()
        .with("name", token.name.as_str())
        .with("scopes", token.scopes.to_string())
        .with("created", day(token.created_at_ms));
    match token.revoked_at_ms {
        Some(at) => phrase(world, "token-entry-revoked", values.with("revoked", day(at))),
        None => phrase(world, "token-entry", values),
    }
}

fn revoke(world: &World, call: &Call) -> Outcome {
    let name = name(world, call)?;
    let values = Values::new().with("name", name.as_str());
    call.submit(world, RevokeToken { name }, move |world, committed| {
        if committed.outcome {
            Ok(phrase(world, "token-revoked", values))
        } else {
            Err(phrase(world, "token-unknown", values).into())
        }
    })
}

fn name(world: &World, call: &Call) -> Result<TokenName, Refusal> {
    let name = call.get("name").unwrap_or_default().parse();
    name.map_err(|_| phrase(world, "token-bad-name", Values::new()).into())
}
