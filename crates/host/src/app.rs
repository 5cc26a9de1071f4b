//! The calls with which a plugin registers itself.

use std::borrow::Cow;

use valence::prelude::*;

use crate::commands::{Command, CommandList};
use crate::files::{Folder, Loader, Loaders};
use crate::menus::{Action, Actions};
use crate::permissions::Defaults;

/// Registers a plugin's files, commands, actions and hooks. Implemented for Bevy's `App`.
pub trait HostApp: sealed::Sealed {
    /// Ships a file of the server folder. It is written when missing and never overwritten.
    fn add_default_file(&mut self, path: &str, contents: impl Into<Cow<'static, str>>) -> &mut Self;

    /// Builds a resource from the server folder at every load. It replaces the live one only if no
    /// file of any plugin has an error.
    fn add_config<R: Resource>(&mut self, load: fn(&World, &Loader<'_>) -> R) -> &mut Self;

    /// Runs `check` at every load, once all files have been read without an error and rewards' commands are
    /// planned. Its world holds nothing but the plugins' new configs. An error that it reports keeps them all out.
    fn add_config_check(&mut self, check: fn(&World, &Loader<'_>)) -> &mut Self;

    /// Adds one form of a command, for players and the console alike.
    fn add_command(&mut self, command: Command) -> &mut Self;

    /// Lets menus call `run` as `namespace:id`. It returns whether the button's later steps run.
    fn add_action(
        &mut self,
        id: &str,
        run: impl Fn(&mut World, Entity, &[String]) -> bool + Send + Sync + 'static,
    ) -> &mut Self;

    /// Gives a permission node to everyone, or with `a.*` those one word below `a`.
    /// Any other node belongs to ops.
    /// `config/permissions.yml` can give or take away either.
    fn allow_everyone(&mut self, node: &str) -> &mut Self;

    /// Calls `hook` at the moment a `T` happens, before the next packet is read. The host raises
    /// [`Joined`](crate::players::Joined), [`Quitting`](crate::players::Quitting),
    /// [`BlockClick`](crate::blocks::BlockClick), [`BlockDug`](crate::blocks::BlockDug),
    /// [`SceneClick`](crate::scene::SceneClick), [`CursorClick`](crate::inventory::CursorClick),
    /// [`PlayerClick`](crate::players::PlayerClick), [`Interrupted`](crate::cutscene::Interrupted),
    /// [`Delivered`](crate::inventory::Delivered), [`Received`](crate::commands::Received) and
    /// [`Reloaded`](crate::files::Reloaded).
    fn add_hook<T: 'static>(&mut self, hook: fn(&mut World, &T)) -> &mut Self;
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for valence::prelude::App {}
}

impl HostApp for App {
    fn add_default_file(&mut self, path: &str, contents: impl Into<Cow<'static, str>>) -> &mut Self {
        self.world.resource_mut::<Folder>().ship(path, contents.into());
        self
    }

    fn add_config<R: Resource>(&mut self, load: fn(&World, &Loader<'_>) -> R) -> &mut Self {
        self.world.resource_mut::<Loaders>().add(load);
        self
    }

    fn add_config_check(&mut self, check: fn(&World, &Loader<'_>)) -> &mut Self {
        self.world.resource_mut::<Loaders>().add_check(check);
        self
    }

    fn add_command(&mut self, command: Command) -> &mut Self {
        self.world.resource_mut::<CommandList>().add(command);
        self
    }

    fn add_action(
        &mut self,
        id: &str,
        run: impl Fn(&mut World, Entity, &[String]) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        let action: Action = std::sync::Arc::new(run);
        self.world.resource_mut::<Actions>().add(id, action);
        self
    }

    fn allow_everyone(&mut self, node: &str) -> &mut Self {
        self.world.resource_mut::<Defaults>().allow_everyone(node);
        self
    }

    fn add_hook<T: 'static>(&mut self, hook: fn(&mut World, &T)) -> &mut Self {
        self.world.get_resource_or_insert_with(|| Hooks::<T>(Vec::new())).0.push(hook);
        self
    }
}

#[derive(Resource)]
struct Hooks<T: 'static>(Vec<fn(&mut World, &T)>);

/// Calls every hook for `event`, in the order they were added.
pub(crate) fn raise<T: 'static>(world: &mut World, event: &T) {
    let hooks = world.get_resource::<Hooks<T>>().map(|hooks| hooks.0.clone());
    for hook in hooks.unwrap_or_default() {
        hook(world, event);
    }
}

/// The number of the tick that is running.
pub(crate) fn now(world: &World) -> i64 {
    world.resource::<Server>().current_tick()
}
