//! Keyfall with its shipped crates and the quest.

fn main() -> std::process::ExitCode {
    keyfall::main((keyfall::ShippedPlugins, keyfall_quest::Quest))
}
