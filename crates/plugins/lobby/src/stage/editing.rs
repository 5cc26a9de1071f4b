//! Saves what a command changes about one fixture.

use keyfall_config::{Edit, Node, Values, Yaml};
use keyfall_host::commands::{Call, Outcome, Status};
use keyfall_host::files::{Phrase, edit_config};
use valence::prelude::*;

use super::fixture::{Fixtures, Kind, PLACED, is_same_id};
use crate::config::{PATH, phrase};

/// The fixture that a command names, as the file on disk has it now.
pub(super) struct Entry<'a> {
    world: &'a World,
    pub(super) call: &'a Call,
    kind: Kind,
    id: &'a str,
    placed: Node<'a>,
}

pub(super) enum Fault {
    Refused(Phrase),
    File(String),
}

impl From<String> for Fault {
    fn from(cause: String) -> Self {
        Self::File(cause)
    }
}

pub(super) type Plan = Result<Vec<Edit>, Fault>;

/// Makes the edits of `plan` in the file, shows the result to everyone, and replies with the message `done`.
pub(super) fn save(
    world: &mut World,
    call: &Call,
    kind: Kind,
    done: &'static str,
    plan: impl FnOnce(&Entry<'_>) -> Plan,
) -> Outcome {
    let id = call.get("id").unwrap_or_default();
    let values = Values::new().with("id", id).with("file", PATH).with("key", kind.key());
    let plan = |root: &Node<'_>| {
        let part = root.get(kind.key());
        if part.get("enabled").bool() == Some(false) {
            return Err(Fault::Refused(phrase(world, "stage-off", values.clone())));
        }
        plan(&Entry { world, call, kind, id, placed: part.get(PLACED) })
    };
    match edit_config(world, PATH, plan, Fixtures::read) {
        Ok(fixtures) => world.insert_resource(fixtures),
        Err(Fault::Refused(reason)) => return Err(reason.into()),
        Err(Fault::File(cause)) => {
            return Err(phrase(world, "stage-unsaved", values.with("cause", cause)).into());
        }
    }
    call.sender().reply(world, &phrase(world, done, values));
    Ok(Status::Done)
}

impl<'a> Entry<'a> {
    pub(super) fn node(&self) -> Result<Node<'a>, Fault> {
        let entries = self.placed.entries();
        if let Some((_, node)) = entries.iter().find(|(id, _)| is_same_id(id, self.id)) {
            return Ok(node.clone());
        }
        Err(self.refuse("stage-unknown", Values::new().with("command", self.kind.command())))
    }

    pub(super) fn create(&self, keys: Vec<(&str, Yaml)>) -> Plan {
        if self.node().is_ok() {
            return Err(self.refuse("stage-taken", Values::new()));
        }
        Ok(vec![Edit::set(&[self.kind.key(), PLACED, self.id], Yaml::map(keys))])
    }

    pub(super) fn delete(&self) -> Plan {
        self.node()?;
        Ok(vec![Edit::remove(&[self.kind.key(), PLACED, self.id])])
    }

    /// Sets some of its keys, and removes those whose value is null.
    pub(super) fn set(&self, keys: Vec<(&str, Yaml)>) -> Plan {
        self.node()?;
        let edit = |(key, value)| match ([self.kind.key(), PLACED, self.id, key], value) {
            (path, Yaml::Null) => Edit::remove(&path),
            (path, value) => Edit::set(&path, value),
        };
        Ok(keys.into_iter().map(edit).collect())
    }

    /// The list under one of its keys.
    pub(super) fn lines(&self, key: &str) -> Result<Vec<String>, Fault> {
        Ok(self.node()?.get(key).items().iter().map(|line| line.string().unwrap_or_default()).collect())
    }

    pub(super) fn argument(&self, name: &str) -> &'a str {
        self.call.get(name).unwrap_or_default()
    }

    pub(super) fn refuse(&self, key: &'static str, values: Values) -> Fault {
        Fault::Refused(phrase(self.world, key, values.with("id", self.id)))
    }
}
