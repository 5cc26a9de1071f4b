//! `help`.

use keyfall_config::Values;
use valence::prelude::*;

use super::{Call, Outcome, Status, open_to};

/// The handler of `help [command]`: lists the forms that the sender may run.
pub fn help(world: &mut World, call: &Call) -> Outcome {
    let wanted = call.get("command").map(|name| name.trim_start_matches('/'));
    let locale = call.sender().locale(world);
    let lines: Vec<Values> = open_to(world, call.sender())
        .filter(|command| wanted.is_none_or(|name| command.syntax.literals_matched(&[name]) > 0))
        .filter(|command| command.is_listed.as_ref().is_none_or(|is_listed| is_listed(world)))
        .filter_map(|command| {
            let about = command.about.as_ref()?(world, locale);
            Some(Values::new().with("usage", command.syntax.to_string()).with("about", about))
        })
        .collect();
    if lines.is_empty() {
        let values = Values::new().with("command", wanted.unwrap_or_default()).with("suggestion", "help");
        return Err(call.refusal("unknown-command", values));
    }
    call.reply(world, "help-header", Values::new());
    lines.into_iter().for_each(|line| call.reply(world, "help-entry", line));
    Ok(Status::Done)
}
