//! A lasting script, on its own thread.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use rquickjs::context::intrinsic::{Date, Proxy, TypedArrays};
use rquickjs::object::Property;
use rquickjs::{Context, Ctx, Exception, Function, Module, Persistent, Value};

use crate::instance::Shared;
use crate::watchdog::Watch;
use crate::{API_MODULE, Cause, Limits, engine, marks};

const SECOND: Duration = Duration::from_secs(1);

type Kept = Persistent<Value<'static>>;

struct Runner {
    shared: Arc<Shared>,
    outbox: Box<dyn Fn(String)>,
    receiver: RefCell<Option<Persistent<Function<'static>>>>,
    /// Rejected promises that have no handler yet, each with its reason and line.
    rejections: RefCell<Vec<(Kept, Kept, Option<u32>)>>,
    /// When the current message came. Rates go by this, so that catching up after a hold-up is no flood.
    now: Cell<Instant>,
    sent: Tally,
    micros_used: Tally,
}

/// A sum that starts again when its span is over.
struct Tally {
    span: Duration,
    since: Cell<Instant>,
    sum: Cell<u128>,
}

impl Tally {
    fn new(span: Duration) -> Self {
        Self { span, since: Instant::now().into(), sum: 0.into() }
    }

    fn add(&self, now: Instant, amount: u128) -> u128 {
        if now.saturating_duration_since(self.since.get()) >= self.span {
            self.since.set(now);
            self.sum.set(0);
        }
        self.sum.update(|sum| sum + amount);
        self.sum.get()
    }
}

/// Runs the top level and then each message, until the script ends.
pub(crate) fn serve(shared: &Arc<Shared>, watch: &Watch, api: &str, outbox: Box<dyn Fn(String)>) {
    let (Limits { memory, stack, .. }, asked) = (shared.limits, shared.clone());
    let context = match engine::start::<(Date, Proxy, TypedArrays)>(memory, stack, move || asked.has_ended())
    {
        Ok(context) => context,
        Err(cause) => return shared.stop(cause, None),
    };
    let runner = Rc::new(Runner {
        shared: shared.clone(),
        outbox,
        receiver: RefCell::default(),
        rejections: RefCell::default(),
        now: Instant::now().into(),
        sent: Tally::new(SECOND),
        micros_used: Tally::new(Limits::WINDOW),
    });
    let (runtime, tracker) = (context.runtime(), runner.clone());
    runtime.set_host_promise_rejection_tracker(Some(Box::new(move |ctx, promise, reason, is_handled| {
        tracker.track(Persistent::save(&ctx, promise), Persistent::save(&ctx, reason), is_handled);
    })));
    // This walks the whole heap, so it is not done for every message.
    let measure = || {
        let bytes = runtime.memory_usage().malloc_size.try_into().unwrap_or_default();
        shared.count(|cost| cost.memory = bytes);
        Instant::now()
    };

    runner.turn(&context, watch, |ctx| runner.load(ctx, api));
    let mut measured = measure();
    while let Some((json, came)) = shared.next() {
        runner.now.set(came);
        runner.turn(&context, watch, |ctx| runner.deliver(ctx, json));
        shared.count(|cost| cost.received += 1);
        if measured.elapsed() >= SECOND {
            measured = measure();
        }
    }
    // The engine aborts the process if one of its values outlives it.
    runtime.set_host_promise_rejection_tracker(None);
    drop((runner.receiver.take(), runner.rejections.take()));
}

impl Runner {
    /// Does `work` and the promise jobs that follow, and stops the script if any of it goes wrong.
    fn turn(&self, context: &Context, watch: &Watch, work: impl FnOnce(&Ctx<'_>) -> rquickjs::Result<()>) {
        let (shared, limits) = (&self.shared, self.shared.limits);
        let ((), used) = watch.turn(|| {
            context.with(|ctx| {
                if let Some(((cause, stack), marked)) = self.failure(&ctx, work(&ctx)) {
                    shared.stop(cause, shared.compiled.line_in(&stack).or(marked));
                }
            });
        });
        shared.count(|cost| cost.time += used);
        if used > limits.time {
            shared.stop(Cause::Time(limits.time), None);
        } else if self.micros_used.add(self.now.get(), used.as_micros()) > limits.share.as_micros() {
            shared.stop(Cause::Share(limits.share), None);
        }
    }

    /// Finishes a turn. A failure is a cause with its stack trace, and the line that was marked at the time.
    fn failure(&self, ctx: &Ctx<'_>, result: rquickjs::Result<()>) -> Option<((Cause, String), Option<u32>)> {
        let memory = self.shared.limits.memory;
        let result =
            result.and_then(|()| ctx.drain_jobs().or_else(|error| Err(ctx.throw(error.into_value(ctx)?))));
        if let Err(error) = result {
            let marked = self.shared.marked_line();
            return Some((engine::explain(ctx, &error, memory), marked));
        }
        let (_, reason, marked) = self.rejections.take().into_iter().next()?;
        Some((engine::explain_thrown(&reason.restore(ctx).ok()?, Cause::Rejected, memory), marked))
    }

    fn load<'js>(self: &Rc<Self>, ctx: &Ctx<'js>, api: &str) -> rquickjs::Result<()> {
        let (marker, sender, listener) = (self.clone(), self.clone(), self.clone());
        let mark = move |ctx: Ctx<'js>, line: u32| {
            marker.shared.line.store(line, Relaxed);
            marker.go_on(&ctx)
        };
        let send = move |ctx: Ctx<'js>, json: String| {
            sender.send(json);
            sender.go_on(&ctx)
        };
        let receive = move |ctx: Ctx<'js>, function: Function<'js>| {
            listener.receiver.replace(Some(Persistent::save(&ctx, function)));
        };
        ctx.globals().prop(marks::FUNCTION, Property::from(Function::new(ctx.clone(), mark)?))?;

        let api = Module::declare(ctx.clone(), API_MODULE, api)?;
        let bridge = api.meta()?;
        bridge.set("send", Function::new(ctx.clone(), send)?)?;
        bridge.set("receive", Function::new(ctx.clone(), receive)?)?;
        api.eval()?.1.result::<()>().transpose()?;

        let compiled = &self.shared.compiled;
        // A name that the API lacks fails before any statement has run.
        self.shared.line.store(compiled.imports.first().map_or(0, |import| import.line), Relaxed);
        let script = Module::declare(ctx.clone(), compiled.file.as_str(), compiled.code.as_str())?;
        script.eval()?.1.result::<()>().transpose().map(drop)
    }

    fn deliver(&self, ctx: &Ctx<'_>, json: String) -> rquickjs::Result<()> {
        let Some(receiver) = self.receiver.borrow().clone() else { return Ok(()) };
        receiver.restore(ctx)?.call::<_, Value>((json,)).map(drop)
    }

    fn send(&self, json: String) {
        let (shared, limits) = (&self.shared, self.shared.limits);
        if json.len() > limits.sent_bytes {
            shared.stop(Cause::Oversized(limits.sent_bytes), None);
        } else if self.sent.add(self.now.get(), 1) > limits.sent_per_second.into() {
            shared.stop(Cause::Flood(limits.sent_per_second), None);
        } else if !shared.has_ended() {
            shared.count(|cost| cost.sent += 1);
            (self.outbox)(json);
        }
    }

    /// Throws once the script has ended. A loop of slow built-ins would take long to reach the engine's own check.
    fn go_on(&self, ctx: &Ctx<'_>) -> rquickjs::Result<()> {
        if self.shared.has_ended() { Err(Exception::throw_internal(ctx, "stopped")) } else { Ok(()) }
    }

    fn track(&self, promise: Kept, reason: Kept, is_handled: bool) {
        let mut rejections = self.rejections.borrow_mut();
        if !is_handled {
            rejections.push((promise, reason, self.shared.marked_line()));
        } else if let Some(at) = rejections.iter().rposition(|(rejected, ..)| *rejected == promise) {
            rejections.remove(at);
        }
    }
}
