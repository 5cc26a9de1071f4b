//! The `keyfall` binary.

fn main() -> std::process::ExitCode {
    keyfall::main(keyfall::ShippedPlugins)
}
