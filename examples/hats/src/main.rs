//! Keyfall with its shipped crates and the hat crate.

fn main() -> std::process::ExitCode {
    keyfall::main((keyfall::ShippedPlugins, keyfall_hats::plugin()))
}
