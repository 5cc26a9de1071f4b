//! The furniture of `config/lobby.yml`.

mod boards;
mod chat;
mod edits;
mod hotbar;
mod looks;
mod menus;
mod movement;
mod placeholders;
mod selector;
mod stage;
