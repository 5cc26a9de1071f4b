//! What a script's top level has declared, checked as a config file would be.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use keyfall_config::{Effect, Menu, suggest};
use keyfall_host::commands;
use keyfall_host::files::Loader;
use keyfall_keycrate::DeclaredCrate;
use serde_json::Value as Json;
use valence::prelude::*;

use super::file::File;
use super::is_word;
use crate::commands::Form;
use crate::events;
use crate::placeholders::Placeholder;
use crate::protocol::Declaration;

const DECLARATIONS_MAX: usize = 256;
const CRATES_MAX: usize = 8;

#[derive(Default)]
pub(crate) struct Declared {
    pub(crate) events: Vec<&'static str>,
    pub(crate) commands: Vec<Arc<Form>>,
    /// The number of each one's function.
    pub(crate) actions: HashMap<String, usize>,
    pub(crate) placeholders: HashMap<String, Placeholder>,
    pub(crate) menus: Vec<Arc<Menu>>,
    pub(crate) effects: Vec<Effect>,
    pub(crate) crates: Vec<DeclaredCrate>,
}

/// Reads the declarations of one load, in which each name goes to one script.
pub(super) struct Reader<'a> {
    world: &'a World,
    loader: &'a Loader<'a>,
    taken: HashSet<(&'static str, String)>,
    documents: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(world: &'a World, loader: &'a Loader<'a>) -> Self {
        Self { world, loader, taken: HashSet::new(), documents: 0 }
    }

    pub(super) fn read(&mut self, file: &File, declarations: Vec<(String, Declaration)>) -> Declared {
        let mut declared = Declared::default();
        for (count, (stack, declaration)) in declarations.into_iter().enumerate() {
            let line = file.compiled.line_in(&stack);
            if count == DECLARATIONS_MAX {
                file.error(line, format!("a script declares {DECLARATIONS_MAX} things at most"));
                break;
            }
            if let Err(problem) = self.add(&mut declared, declaration, file, line) {
                file.error(line, problem);
            }
        }
        declared
    }

    fn add(
        &mut self,
        to: &mut Declared,
        it: Declaration,
        file: &File,
        line: Option<u32>,
    ) -> Result<(), String> {
        match it {
            Declaration::On { event } => {
                let known = events::names().find(|name| *name == event);
                to.events.push(
                    known.ok_or_else(|| format!("no event {event:?}{}", suggest(&event, events::names())))?,
                );
            }
            Declaration::Command { syntax, options, handler } => {
                let form = Form::parse(&syntax, options, handler)?;
                let is_new = |name: &&String| !to.commands.iter().any(|other| other.names.contains(name));
                form.names.iter().filter(is_new).try_for_each(|name| self.claim_command(name))?;
                to.commands.push(Arc::new(form));
            }
            Declaration::Action { name, handler } => {
                _ = to.actions.insert(self.claim("action", &name)?, handler)
            }
            Declaration::Placeholder { name, record, shows } => {
                let placeholder = Placeholder::new(record, shows, &self.loader.context().theme)?;
                to.placeholders.insert(self.claim("placeholder", &name)?, placeholder);
            }
            Declaration::Menu { json } => {
                to.menus.push(Arc::new(self.loader.menu(&self.supply(file, line, &json)?)));
            }
            Declaration::Effect { json } => {
                to.effects.push(Effect::read(&self.loader.document(&self.supply(file, line, &json)?).root()));
            }
            Declaration::Crate { .. } if to.crates.len() == CRATES_MAX => {
                return Err(format!("a script has {CRATES_MAX} crates at most"));
            }
            Declaration::Crate { id, json } => {
                let name = self.claim("crate", &id)?;
                to.crates.push(DeclaredCrate {
                    id: name.parse().map_err(|error| format!("{id:?} cannot be a crate's id: {error}"))?,
                    document: self.supply(file, line, &json)?,
                    blocks_file: format!("config/scripts/{name}.yml"),
                });
            }
        }
        Ok(())
    }

    fn claim(&mut self, kind: &'static str, written: &str) -> Result<String, String> {
        let name = written.to_lowercase();
        if !is_word(&name) {
            return Err(format!("{written:?} cannot name this {kind}; use letters, digits, - and _"));
        }
        if !self.taken.insert((kind, name.clone())) {
            return Err(format!("the {kind} {name:?} is declared twice; choose another name"));
        }
        Ok(name)
    }

    fn claim_command(&self, name: &str) -> Result<(), String> {
        if commands::is_built_in(self.world, name) {
            return Err(format!("/{name} is a built-in command; choose another name"));
        }
        if !commands::claim(self.loader, name) {
            return Err(format!(
                "/{name} is declared by config/lobby.yml or another script; choose another name"
            ));
        }
        Ok(())
    }

    /// Returns the name under which the loader has it.
    fn supply(&mut self, file: &File, line: Option<u32>, json: &str) -> Result<String, String> {
        if has_commands(&serde_json::from_str(json).map_err(|error| error.to_string())?) {
            return Err("a script cannot have \"commands\"; use an action() and a transaction".into());
        }
        self.documents += 1;
        let name = format!("{}#{}", file.compiled.file, self.documents);
        self.loader.supply(&name, file.document(line, json));
        Ok(name)
    }
}

/// A command would run as the console or as whoever clicks. YAML's merge key could bring some in from elsewhere.
fn has_commands(json: &Json) -> bool {
    let is_barred = |key: &str| ["commands", "<<"].contains(&key.trim().to_lowercase().as_str());
    match json {
        Json::Object(map) => map.iter().any(|(key, value)| is_barred(key) || has_commands(value)),
        Json::Array(list) => list.iter().any(has_commands),
        _ => false,
    }
}
