//! Takes a tour of a real server as players of Minecraft 26.1, and has azalea read all that they are sent.
//!
//! It shares no code with Keyfall. It reads three of `wire`'s files as text, to learn what there is to see.

mod connection;
mod decode;
mod exemptions;
mod expected;
mod player;
mod server;
mod sights;
mod tally;
mod tour;

use std::process::ExitCode;

const _: () =
    assert!(cfg!(debug_assertions), "only a debug build of azalea rejects bytes that are left over");

fn main() -> ExitCode {
    if let Err(error) = tour::take() {
        tally::fault(format!("The tour ended early: {error:#}"));
    }
    match expected::sights() {
        Ok(expected) => tally::require(&expected),
        Err(error) => tally::fault(format!("{error:#}")),
    }
    tally::report()
}
