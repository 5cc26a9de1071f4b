//! Scripts in their sandbox.

#![allow(clippy::unwrap_used)]

mod confinement;
mod limits;
mod running;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use keyfall_sandbox::{Cause, Fault, Instance, Limits, State, compile};

const FILE: &str = "plugins/test.ts";
const API: &str = "
    const { send, receive } = import.meta;
    export const say = (text) => send(String(text));
    export const hear = (listener) => receive(function hidden(text) { listener(text); });";
/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
/// Four lines, which compile to one.
const HEAD: &str = "import { say, hear } from 'keyfall';\ninterface Gone {\n  name: string;\n}\n";

/// Limits that no test meets by chance.
fn roomy() -> Limits {
    Limits { time: PATIENCE, share: PATIENCE, ..Limits::default() }
}

/// Starts a script in which `body` begins on line 5.
fn start(body: &str, limits: Limits) -> (Instance, Receiver<String>) {
    let compiled = Arc::new(compile(FILE, &format!("{HEAD}{body}")).unwrap());
    let (outbox, said) = mpsc::channel();
    (Instance::start(compiled, API, limits, move |text| drop(outbox.send(text))), said)
}

#[track_caller]
fn fault(instance: &Instance) -> Fault {
    let State::Stopped(fault) = instance.wait_until_idle(PATIENCE) else { panic!("it was not stopped") };
    assert_eq!(fault.file, FILE);
    fault
}

/// What stops a script that gets one message, and on which line.
#[track_caller]
fn stopped(body: &str, limits: Limits) -> (Cause, u32) {
    let (instance, _) = start(body, limits);
    instance.send("go".into());
    let fault = fault(&instance);
    (fault.cause, fault.line.unwrap())
}

/// All that a sound script says when it gets these messages.
#[track_caller]
fn said(body: &str, messages: &[&str]) -> Vec<String> {
    let (instance, said) = start(body, roomy());
    messages.iter().for_each(|&text| instance.send(text.into()));
    assert_eq!(instance.wait_until_idle(PATIENCE), State::Running);
    said.try_iter().collect()
}
