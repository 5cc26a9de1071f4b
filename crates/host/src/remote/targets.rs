//! `targets` in `config/server.yml`: the servers that a command reward can name.

use std::collections::BTreeMap;
use std::sync::Arc;

use keyfall_config::{Node, suggest};
use keyfall_remote::target::{Rcon, Replies, Target, TargetError, Webhook};
use keyfall_store::split_target;
use valence::prelude::*;

use crate::files::{Folder, Loader};
use crate::settings::{self, SecretSource};

const TARGETS_MAX: usize = 64;

/// The names of the targets, in lower case.
#[derive(Clone, Debug)]
pub(crate) struct TargetNames(Vec<String>);

impl TargetNames {
    pub(crate) fn read(targets: &Node<'_>) -> Self {
        let mut names = Vec::new();
        for (name, node) in targets.entries() {
            let name = settings::checked_word(&name, &node);
            if names.contains(&name) {
                node.error(format!("there is a target {name} already; names ignore letter case"));
            } else if names.len() == TARGETS_MAX {
                node.error(format!("there are {TARGETS_MAX} targets at most"));
            } else {
                names.push(name);
            }
        }
        Self(names)
    }

    /// Says why a command that names a target could not be sent.
    pub(crate) fn check(&self, command: &str) -> Result<(), String> {
        match split_target(command) {
            Some((name, _)) if !self.0.contains(&name) => {
                let near = suggest(&name, self.0.iter().map(String::as_str));
                Err(format!("{} has no {name:?} under `targets`{near}", settings::PATH))
            }
            Some((name, "")) => Err(format!("say what {name} is to run, like @{name} give %player% diamond")),
            _ => Ok(()),
        }
    }
}

/// The targets that this server can send to.
#[derive(Resource)]
pub(super) struct Targets(pub(super) BTreeMap<String, Arc<dyn Target>>);

pub(super) fn load(world: &World, loader: &Loader<'_>) -> Targets {
    let file = loader.document(settings::PATH);
    let targets = file.root().get("targets").entries().into_iter().filter_map(|(name, node)| {
        let name = name.trim().to_lowercase();
        read(&name, &node, world.resource()).map(|target| (name, target))
    });
    Targets(targets.collect())
}

/// Trouble with a secret is only a warning: the prizes wait, and tools that lack the secret still work.
fn read(name: &str, target: &Node<'_>, folder: &Folder) -> Option<Arc<dyn Target>> {
    let (rcon, webhook, file) = (target.get("rcon"), target.get("webhook"), target.get("secret-file"));
    let source =
        SecretSource::new(format!("KEYFALL_SECRET_{}", name.to_uppercase().replace('-', "_")), &file);
    settings::refuse_written_secrets(target, &format!("targets.{name}"), "secret-file");
    let secret = source.read(folder.path()).and_then(|secret| {
        secret.ok_or_else(|| {
            format!("it has no secret; put one in its secret-file, or set {}", source.variable)
        })
    });
    let key = secret.clone().unwrap_or_default();
    let made: Result<Arc<dyn Target>, _> = match (rcon.string(), webhook.string()) {
        (Some(address), None) => {
            let [retry, fail, delivered] =
                ["retry-on", "fail-on", "delivered-on"].map(|key| starts(&target.get(key)));
            Rcon::new(&address, key, Replies { retry, fail, delivered }).map(|rcon| Arc::new(rcon) as _)
        }
        (None, Some(url)) => Webhook::new(&url, &key).map(|webhook| Arc::new(webhook) as _),
        _ => {
            target
                .error("a target has either `rcon: 10.0.0.5:25575` or `webhook: https://example.org/prizes`");
            return None;
        }
    };
    let report = |error: TargetError| match error {
        TargetError::Address => rcon.error(error.to_string()),
        // An error with a place quotes its line, and the address may hold a token.
        TargetError::Url => {
            target.context().report.error(settings::PATH, format!("targets.{name}.webhook: {error}"))
        }
        _ => file.warn(format!(
            "nothing is sent to {name} yet: {}",
            secret.err().unwrap_or_else(|| error.to_string())
        )),
    };
    made.map_err(report).ok()
}

fn starts(list: &Node<'_>) -> Vec<String> {
    let read = |item: &Node<'_>| {
        let start = item.string().unwrap_or_default().trim_start().to_owned();
        if start.is_empty() {
            item.error("every reply would match this; write how the reply begins");
        }
        start
    };
    list.items().iter().map(read).collect()
}
