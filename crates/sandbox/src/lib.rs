//! Compiles TypeScript, and runs it within limits and with no way out: no files, no network, no other modules.
//!
//! An [`Instance`] is a script that lasts, and trades messages with its owner. [`Pure`] calls functions in a new
//! engine that has no clock or randomness either, so that they give the same result every time.
//!
//! ```
//! use std::sync::{Arc, mpsc};
//! use keyfall_sandbox::{Instance, Limits, compile};
//!
//! const API: &str = "export const { send, receive } = import.meta;";
//! let source = "import { send, receive } from 'keyfall'; receive((json: string) => send(`[${json}]`));";
//! let compiled = Arc::new(compile("plugins/echo.ts", source).unwrap());
//! let (outbox, answers) = mpsc::channel();
//! let instance = Instance::start(compiled, API, Limits::default(), move |json| drop(outbox.send(json)));
//! instance.send("7".into());
//! assert_eq!(answers.recv().unwrap(), "[7]");
//! ```

mod clock;
mod compile;
mod engine;
mod fault;
mod instance;
mod limits;
mod marks;
mod pure;
mod runner;
mod watchdog;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use self::compile::{Compiled, Import, Literal, Mistake, SOURCE_BYTES_MAX, compile, compile_pure};
pub use self::fault::{Cause, Fault};
pub use self::instance::{Cost, Instance, State};
pub use self::limits::Limits;
pub use self::pure::{Budget, Data, Pure};

/// The one module that a script can import.
const API_MODULE: &str = "keyfall";

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
