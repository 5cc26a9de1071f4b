//! Sets the JavaScript engine up, and reads its errors.

use rquickjs::context::Intrinsic;
use rquickjs::context::intrinsic::{Eval, Json, MapSet, Promise, RegExp, RegExpCompiler};
use rquickjs::{Coerced, Context, Ctx, Error, Object, Runtime, Value};

use crate::Cause;

/// How much of a thrown value is shown.
const THROWN_CHARS_MAX: usize = 256;

/// An engine with the language itself and `Extras`. It has no module loader, so it can import only what is declared
/// in it. `must_stop` is asked once in 10,000 steps.
pub(crate) fn start<Extras: Intrinsic>(
    memory: usize,
    stack: usize,
    must_stop: impl FnMut() -> bool + 'static,
) -> Result<Context, Cause> {
    let start = || {
        let runtime = Runtime::new()?;
        let context =
            Context::custom::<(Eval, Json, MapSet, Promise, RegExpCompiler, RegExp, Extras)>(&runtime)?;
        context.with(|ctx| {
            let globals = ctx.globals();
            globals.remove("SharedArrayBuffer")?;
            globals.remove("Atomics")?;
            // This hook is handed the functions on the stack, which include the API's private ones.
            globals.get::<_, Object>("Error")?.remove("prepareStackTrace")
        })?;
        runtime.set_memory_limit(memory);
        runtime.set_max_stack_size(stack);
        runtime.set_interrupt_handler(Some(Box::new(must_stop)));
        Ok(context)
    };
    start().map_err(|error: Error| Cause::Unavailable(error.to_string()))
}

/// What `error` means, and its stack trace if it has one. `memory` is the engine's limit.
pub(crate) fn explain(ctx: &Ctx<'_>, error: &Error, memory: usize) -> (Cause, String) {
    match error {
        Error::Exception => explain_thrown(&ctx.catch(), Cause::Threw, memory),
        Error::Allocation => (Cause::Memory(memory), String::new()),
        Error::WouldBlock => (Cause::Unavailable("it awaits at its top level".into()), String::new()),
        other => (Cause::Unavailable(other.to_string()), String::new()),
    }
}

pub(crate) fn explain_thrown(
    thrown: &Value<'_>,
    cause: fn(String) -> Cause,
    memory: usize,
) -> (Cause, String) {
    let stack = thrown.as_object().and_then(|it| it.get("stack").ok()).unwrap_or_default();
    // With no memory left for an error, the engine throws null, or an error that has no text.
    let cause = match thrown.get::<Coerced<String>>() {
        Ok(Coerced(text)) if !thrown.is_null() && !text.starts_with("InternalError") => {
            cause(text.chars().take(THROWN_CHARS_MAX).collect::<String>().replace(char::is_control, " "))
        }
        _ => Cause::Memory(memory),
    };
    (cause, stack)
}
