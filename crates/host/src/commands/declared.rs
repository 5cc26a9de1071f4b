//! Commands that a config file declares, which come and go at a reload.

use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::Arc;

use valence::prelude::*;

use super::syntax::Part;
use super::{Command, CommandList, Keyboard};
use crate::files::Loader;
use crate::players::{Account, Player};

/// The declared forms that clients' trees were made with. Most reloads change none, and then need send no tree.
#[derive(Resource, Default, PartialEq)]
pub(super) struct Announced(Vec<Vec<Part>>);

/// Replaces the commands that `plugin` has declared. They last until the next load, so call it at the start and at
/// each [`Reloaded`](crate::files::Reloaded). No reward can run one.
pub fn declare(world: &mut World, plugin: &'static str, commands: Vec<Command>) {
    let list = &mut world.resource_mut::<CommandList>().into_inner().0;
    list.retain(|command| command.declared_by != Some(plugin));
    list.extend(commands.into_iter().map(|it| Arc::new(Command { declared_by: Some(plugin), ..it })));

    let declared = list.iter().filter(|command| command.declared_by.is_some());
    let forms = Announced(declared.map(|command| command.syntax.parts().to_vec()).collect());
    if *world.resource::<Announced>() == forms {
        return;
    }
    world.insert_resource(forms);
    for player in Player::entities(world) {
        if let Some(mut keyboard) = world.get_mut::<Keyboard>(player) {
            (keyboard.tree, keyboard.rights) = (Vec::new(), None);
        }
        if let Some(mut account) = world.get_mut::<Account>(player) {
            account.set_changed();
        }
    }
}

/// Whether a plugin has added a command of this name or alias, which a declared one must then not have.
pub fn is_built_in(world: &World, name: &str) -> bool {
    let mut all = world.resource::<CommandList>().0.iter();
    all.any(|command| command.declared_by.is_none() && command.syntax.literals_matched(&[name]) > 0)
}

/// Takes a name for a command that is to be declared. Returns false if any plugin has taken it in this load.
pub fn claim(loader: &Loader<'_>, name: &str) -> bool {
    #[derive(Default)]
    struct Claimed(RefCell<HashSet<String>>);

    loader.shared(Claimed::default).0.borrow_mut().insert(name.to_lowercase())
}

/// What a load begins with, so that it finds the same at a reload as at a start.
pub(super) fn without_declared(world: &World) -> CommandList {
    let all = world.resource::<CommandList>().0.iter();
    CommandList(all.filter(|command| command.declared_by.is_none()).cloned().collect())
}
