//! The only module that uses the JavaScript engine.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rquickjs::context::intrinsic::{Eval, Json, MapSet, Promise, RegExp, RegExpCompiler};
use rquickjs::{Coerced, Context, Ctx, Exception, Function, IntoJs, Module, Object, Runtime, Type};

use super::{Progress, RuleFault, Script};
use crate::value::TEXT_CHARS_MAX;
use crate::{Inputs, Value};

/// The calls, loop turns and regular expression steps of one sheet, all its rules together.
pub(super) const STEPS_MAX: u32 = 200_000;
/// The engine asks whether to go on once in so many steps.
const STEPS_PER_POLL: u32 = 10_000;
pub(super) const MEMORY_BYTES_MAX: usize = 8 << 20;
const STACK_BYTES_MAX: usize = 512 << 10;
/// The most fields that a constructor returns.
const FIELDS_MAX: usize = 512;

type JsValue<'js> = rquickjs::Value<'js>;

/// An engine with no clock, no randomness and no way out.
pub(super) struct Sandbox {
    context: Context,
    steps: Rc<Cell<u32>>,
    progress: Arc<Progress>,
}

/// What a rule asked `element.var` for.
#[derive(Default)]
struct Asked {
    reads: Vec<String>,
    unknown: Option<String>,
}

impl Sandbox {
    pub(super) fn new(progress: &Arc<Progress>) -> Result<Self, RuleFault> {
        let unavailable = |error: rquickjs::Error| RuleFault::Unavailable(error.to_string());
        let runtime = Runtime::new().map_err(unavailable)?;
        let context = Context::custom::<(Eval, Json, MapSet, Promise, RegExpCompiler, RegExp)>(&runtime);
        let context = context.map_err(unavailable)?;
        context.with(|ctx| ctx.globals().get::<_, Object>("Math")?.remove("random")).map_err(unavailable)?;

        let steps = Rc::new(Cell::new(0));
        let (taken, watched) = (Rc::clone(&steps), progress.clone());
        runtime.set_memory_limit(MEMORY_BYTES_MAX);
        runtime.set_max_stack_size(STACK_BYTES_MAX);
        runtime.set_interrupt_handler(Some(Box::new(move || {
            taken.update(|steps: u32| steps.saturating_add(STEPS_PER_POLL));
            taken.get() > STEPS_MAX || watched.is_abandoned()
        })));
        Ok(Self { context, steps, progress: progress.clone() })
    }

    /// The fields that a constructor makes of `inputs`.
    pub(super) fn construct(
        &self,
        script: &Arc<Script>,
        inputs: &[(String, Value)],
    ) -> Result<Vec<(String, Value)>, RuleFault> {
        self.call(script, |ctx, function| {
            let argument = Object::new(ctx.clone())?;
            inputs.iter().try_for_each(|(id, value)| argument.set(id.as_str(), to_js(ctx, value)?))?;
            let result: JsValue = function.call((argument,))?;
            let Some(object) = result.as_object().filter(|_| result.type_of() == Type::Object) else {
                return Ok(Err(returned(describe(&result), "an object of fields")));
            };
            let mut fields = Vec::new();
            for property in object.props::<String, JsValue>() {
                let (id, value) = property?;
                if fields.len() == FIELDS_MAX || id.len() > TEXT_CHARS_MAX {
                    let expected = format!("at most {FIELDS_MAX} fields, with short names");
                    return Ok(Err(returned("too much".into(), &expected)));
                }
                let Some(value) = from_js(&value) else {
                    let found = format!("{} for \"{id}\"", describe(&value));
                    return Ok(Err(returned(found, "a number, text, true or false for each field")));
                };
                fields.push((id, value));
            }
            Ok(Ok(fields))
        })
    }

    /// A rule's result, which has the type of `current`, and the names that it read.
    pub(super) fn derive(
        &self,
        script: &Arc<Script>,
        current: &Value,
        known: &Inputs,
    ) -> Result<(Value, Vec<String>), RuleFault> {
        let asked = Rc::new(RefCell::new(Asked::default()));
        let result = self.call(script, |ctx, function| {
            let element = Object::new(ctx.clone())?;
            element.set("var", reader(ctx, known.clone(), asked.clone())?)?;
            ctx.globals().set("element", element)?;
            let result: JsValue = function.call((to_js(ctx, current)?, Object::new(ctx.clone())?))?;
            let value = from_js(&result).filter(|value| value.type_name() == current.type_name());
            Ok(value.ok_or_else(|| returned(describe(&result), current.type_name())))
        });
        // This comes first, since the rule may have caught the exception.
        match asked.take() {
            Asked { unknown: Some(id), .. } => Err(RuleFault::Unknown(id)),
            Asked { reads, .. } => Ok((result?, reads)),
        }
    }

    /// Evaluates the script, and hands its function to `work`.
    fn call<T>(
        &self,
        script: &Arc<Script>,
        work: impl for<'js> FnOnce(&Ctx<'js>, Function<'js>) -> rquickjs::Result<Result<T, RuleFault>>,
    ) -> Result<T, RuleFault> {
        self.progress.enter(script);
        let result = self.context.with(|ctx| {
            let run = || {
                let declared = Module::declare(ctx.clone(), script.export.as_str(), script.code.as_str())?;
                let (module, evaluated) = declared.eval()?;
                evaluated.result::<()>().unwrap_or(Err(rquickjs::Error::WouldBlock))?;
                work(&ctx, module.get(script.export.as_str())?)
            };
            run().unwrap_or_else(|error| Err(fault(&ctx, &error)))
        });
        if self.steps.get() > STEPS_MAX { Err(RuleFault::Steps) } else { result }
    }
}

/// `element.var`.
fn reader<'js>(ctx: &Ctx<'js>, known: Inputs, asked: Rc<RefCell<Asked>>) -> rquickjs::Result<Function<'js>> {
    Function::new(ctx.clone(), move |ctx: Ctx<'js>, _: JsValue<'js>, id: String| {
        let Some(value) = known.get(&id) else {
            asked.borrow_mut().unknown.get_or_insert(id);
            return Err(Exception::throw_reference(&ctx, "no such field"));
        };
        if !asked.borrow().reads.contains(&id) {
            asked.borrow_mut().reads.push(id);
        }
        to_js(&ctx, value)
    })
}

fn fault(ctx: &Ctx<'_>, error: &rquickjs::Error) -> RuleFault {
    let thrown = match error {
        rquickjs::Error::Exception => ctx.catch(),
        rquickjs::Error::Allocation => return RuleFault::Memory,
        rquickjs::Error::WouldBlock => return RuleFault::Unavailable("it awaits at its top level".into()),
        other => return RuleFault::Unavailable(other.to_string()),
    };
    // With no memory left for an error, the engine throws null, or an error that has no text.
    match thrown.get::<Coerced<String>>() {
        Ok(Coerced(text)) if !thrown.is_null() && !text.starts_with("InternalError") => RuleFault::Threw(
            text.chars().take(TEXT_CHARS_MAX).collect::<String>().replace(char::is_control, " "),
        ),
        _ => RuleFault::Memory,
    }
}

fn returned(found: String, expected: &str) -> RuleFault {
    RuleFault::Returned { found, expected: expected.to_owned() }
}

fn to_js<'js>(ctx: &Ctx<'js>, value: &Value) -> rquickjs::Result<JsValue<'js>> {
    match value {
        Value::Number(number) => number.into_js(ctx),
        Value::Text(text) => text.as_str().into_js(ctx),
        Value::Bool(bool) => bool.into_js(ctx),
    }
}

fn from_js(value: &JsValue<'_>) -> Option<Value> {
    let text = || value.as_string()?.to_string().ok().filter(|text| text.chars().count() <= TEXT_CHARS_MAX);
    let number = value.as_number().filter(|number| number.is_finite());
    number.map(Value::Number).or_else(|| value.as_bool().map(Value::Bool)).or_else(|| text().map(Value::Text))
}

fn describe(value: &JsValue<'_>) -> String {
    match (from_js(value), value.as_number()) {
        (Some(value), _) => value.shown(),
        (None, Some(number)) => number.to_string(),
        _ if value.is_string() => format!("text of more than {TEXT_CHARS_MAX} characters"),
        _ => value.type_name().to_owned(),
    }
}
