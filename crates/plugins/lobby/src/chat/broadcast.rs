//! `broadcast`, which is `say` with colours.

use keyfall_config::{Styled, Template, Theme, Values};
use keyfall_core::command_line::ISOLATE;
use keyfall_host::commands::{Call, Outcome, Status};
use keyfall_host::{HostApp, chat};
use valence::prelude::*;

use super::{check_voice, command};
use crate::config::phrase;

const CHARS_MAX: usize = 1024;

pub(super) struct BroadcastPlugin;

impl Plugin for BroadcastPlugin {
    fn build(&self, app: &mut App) {
        app.add_config(|_, loader| Colors(loader.context().theme.clone())).add_command(command(
            "broadcast|bc <message:text>",
            "chat-help-broadcast",
            broadcast,
        ));
    }
}

#[derive(Resource)]
struct Colors(Theme);

fn broadcast(world: &mut World, call: &Call) -> Outcome {
    check_voice(world, call)?;
    let written = call.get("message").unwrap_or_default();
    if written.chars().count() > CHARS_MAX {
        return Err(phrase(world, "chat-long-broadcast", Values::new().with("max", CHARS_MAX)).into());
    }
    let message = render(written, &world.resource::<Colors>().0);
    chat::broadcast(world, &phrase(world, "chat-broadcast", Values::new().with("message", message)));
    Ok(Status::Done)
}

/// The values that a reward or a menu has put in are isolated. They are bound after the rest is parsed.
fn render(written: &str, theme: &Theme) -> Styled {
    let (mut markup, mut values) = (String::new(), Values::new());
    for (index, part) in written.split(ISOLATE).enumerate() {
        if index % 2 == 0 {
            markup += part;
        } else {
            markup += &format!("%_{index}%");
            values.set(format!("_{index}"), part);
        }
    }
    Template::parse(&markup, theme).render(&values)
}
