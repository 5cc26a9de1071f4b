//! A Minecraft hub server for crate and loot plugins.
