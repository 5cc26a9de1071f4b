//! The servers that a reward's command can name, as in `@survival give %player% diamond`.

use keyfall_config::suggest;
use keyfall_store::split_target;
use valence::prelude::*;

use crate::settings;

/// Their names, in lower case. The plugin that sends to them adds this as a [config](crate::HostApp::add_config).
#[derive(Resource, Clone, Debug)]
pub struct Targets(pub Vec<String>);

impl Targets {
    /// Says why a command that names a target could not be sent.
    pub(super) fn check(world: &World, command: &str) -> Result<(), String> {
        let known = world.get_resource::<Self>().map_or(&[][..], |targets| &targets.0);
        match split_target(command) {
            Some((name, _)) if !known.contains(&name) => {
                let near = suggest(&name, known.iter().map(String::as_str));
                Err(format!("{} has no {name:?} under `targets`{near}", settings::PATH))
            }
            Some((name, "")) => Err(format!("say what {name} is to run, like @{name} give %player% diamond")),
            _ => Ok(()),
        }
    }
}
