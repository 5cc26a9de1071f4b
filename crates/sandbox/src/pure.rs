//! Calls functions whose result depends on their arguments alone.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use rquickjs::function::Rest;
use rquickjs::{Context, Ctx, Exception, Function, IntoJs, Module, Object, Type, Value};

use crate::{Cause, Compiled, Fault, engine, lock, watchdog};

/// The engine asks whether to go on once in so many steps.
const STEPS_PER_POLL: u32 = 10_000;
const STACK_BYTES: usize = 512 << 10;

/// What all the calls of one [`Pure::run`] may use together.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Calls, loop turns and regular expression steps.
    pub steps: u32,
    /// Bytes of memory.
    pub memory: usize,
    /// For the work inside built-ins, which takes no steps. It is measured as in [`Limits`](crate::Limits).
    pub time: Duration,
}

/// An argument or a result.
#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    /// Any number, even one that is not finite.
    Number(f64),
    /// Text, cut at [`Self::LENGTH_MAX`] characters.
    Text(String),
    /// `true` or `false`.
    Bool(bool),
    /// The first [`Self::LENGTH_MAX`] fields of a plain object. An object among them is [`Self::Other`].
    Object(Vec<(String, Data)>),
    /// The name of any other type. As an argument it is `undefined`.
    Other(&'static str),
}

/// An engine with no clock, no randomness and no imports.
pub struct Pure {
    context: Context,
    budget: Budget,
    steps: Rc<Cell<u32>>,
    /// The file that runs now, for the watchdog to name.
    file: Arc<Mutex<String>>,
}

impl Pure {
    /// Gives `work` a new engine on a new thread, and waits until it is done or out of time.
    /// `files` are those that it may call.
    pub fn run<T: Send + 'static>(
        files: &[&Compiled],
        budget: Budget,
        work: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> Result<T, Fault> {
        let file = Arc::new(Mutex::new(files.first().map(|it| it.file.clone()).unwrap_or_default()));
        let ((finished, result), is_late) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
        let (gave_up, late, current) = (finished.clone(), is_late.clone(), file.clone());
        let spawned = watchdog::spawn(
            files.iter().map(|it| &it.code).collect::<Vec<_>>(),
            budget.time,
            STACK_BYTES,
            move || {
                let _ = gave_up.send(Err(Cause::Time(budget.time)));
                late.store(true, Relaxed);
            },
            move |watch| {
                let (done, _) = watch.turn(|| Ok(work(&Self::new(budget, current, is_late)?)));
                let _ = finished.send(done);
            },
        );
        let result = spawned.and_then(|()| result.recv().map_err(|it| Cause::Unavailable(it.to_string()))?);
        result.map_err(|cause| Fault { cause, file: lock(&file).clone(), line: None })
    }

    fn new(budget: Budget, file: Arc<Mutex<String>>, is_late: Arc<AtomicBool>) -> Result<Self, Cause> {
        let steps = Rc::new(Cell::new(0));
        let taken = Rc::clone(&steps);
        let context = engine::start::<()>(budget.memory, STACK_BYTES, move || {
            taken.update(|steps: u32| steps.saturating_add(STEPS_PER_POLL));
            taken.get() > budget.steps || is_late.load(Relaxed)
        })?;
        let removed = context.with(|ctx| ctx.globals().get::<_, Object>("Math")?.remove("random"));
        removed.map_err(|error| Cause::Unavailable(error.to_string()))?;
        Ok(Self { context, budget, steps, file })
    }

    /// Sets the global `object` to one with a `method` of two arguments, which throws where `answer` gives nothing.
    pub fn provide(
        &self,
        object: &str,
        method: &str,
        answer: impl Fn([Data; 2]) -> Option<Data> + 'static,
    ) -> Result<(), Cause> {
        self.context.with(|ctx| {
            let provide = || {
                let holder = Object::new(ctx.clone())?;
                holder.set(method, function(&ctx, answer)?)?;
                ctx.globals().set(object, holder)
            };
            provide().map_err(|error| engine::explain(&ctx, &error, self.budget.memory).0)
        })
    }

    /// Runs the top level of a file, and then the function that it exports under this name.
    pub fn call(&self, compiled: &Compiled, export: &str, arguments: &[Data]) -> Result<Data, Fault> {
        lock(&self.file).clone_from(&compiled.file);
        let result = self.context.with(|ctx| {
            let call = || {
                let declared = Module::declare(ctx.clone(), compiled.file.as_str(), compiled.code.as_str())?;
                let (module, evaluated) = declared.eval()?;
                evaluated.result::<()>().unwrap_or(Err(rquickjs::Error::WouldBlock))?;
                let arguments = arguments.iter().map(|it| it.write(&ctx)).collect::<Result<_, _>>()?;
                Data::read(&module.get::<_, Function>(export)?.call((Rest(arguments),))?)
            };
            call().map_err(|error| engine::explain(&ctx, &error, self.budget.memory))
        });
        let (cause, stack) = match result {
            _ if self.steps.get() > self.budget.steps => {
                (Cause::Steps(self.budget.steps), result.err().map(|(_, stack)| stack).unwrap_or_default())
            }
            Ok(data) => return Ok(data),
            Err(failure) => failure,
        };
        Err(Fault { cause, file: compiled.file.clone(), line: compiled.line_in(&stack) })
    }
}

fn function<'js>(
    ctx: &Ctx<'js>,
    answer: impl Fn([Data; 2]) -> Option<Data> + 'static,
) -> rquickjs::Result<Function<'js>> {
    Function::new(ctx.clone(), move |ctx: Ctx<'js>, first: Value<'js>, second: Value<'js>| {
        match answer([Data::flat(&first), Data::flat(&second)]) {
            Some(data) => data.write(&ctx),
            None => Err(Exception::throw_reference(&ctx, "there is nothing by that name")),
        }
    })
}

impl Data {
    /// Many fields can share one long text, so a whole copy could be far larger than the engine's memory.
    pub const LENGTH_MAX: usize = 1024;

    fn read(value: &Value<'_>) -> rquickjs::Result<Self> {
        let Some(object) = value.as_object().filter(|_| value.type_of() == Type::Object) else {
            return Ok(Self::flat(value));
        };
        let fields = object.props::<String, Value>().take(Self::LENGTH_MAX);
        let fields = fields.map(|field| field.map(|(name, value)| (cut(&name), Self::flat(&value))));
        Ok(Self::Object(fields.collect::<Result<_, _>>()?))
    }

    fn flat(value: &Value<'_>) -> Self {
        if let Some(number) = value.as_number() {
            Self::Number(number)
        } else if let Some(bool) = value.as_bool() {
            Self::Bool(bool)
        } else if let Some(Ok(text)) = value.as_string().map(rquickjs::String::to_string) {
            Self::Text(cut(&text))
        } else {
            Self::Other(value.type_name())
        }
    }

    fn write<'js>(&self, ctx: &Ctx<'js>) -> rquickjs::Result<Value<'js>> {
        match self {
            Self::Number(number) => number.into_js(ctx),
            Self::Text(text) => text.as_str().into_js(ctx),
            Self::Bool(bool) => bool.into_js(ctx),
            Self::Object(fields) => {
                let object = Object::new(ctx.clone())?;
                fields.iter().try_for_each(|(name, data)| object.set(name.as_str(), data.write(ctx)?))?;
                Ok(object.into_value())
            }
            Self::Other(_) => Ok(Value::new_undefined(ctx.clone())),
        }
    }
}

fn cut(text: &str) -> String {
    text.chars().take(Data::LENGTH_MAX).collect()
}
