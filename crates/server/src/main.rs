//! The `keyfall` binary.

/// With the system's allocator, a quarter of a busy tick goes into allocating.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    keyfall::main(keyfall::ShippedPlugins)
}
