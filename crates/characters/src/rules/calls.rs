//! What a constructor and a rule are given, and what they may return.

use std::cell::RefCell;
use std::rc::Rc;

use keyfall_sandbox::{Data, Pure};

use super::{RuleError, RuleFault, Script};
use crate::value::TEXT_CHARS_MAX;
use crate::{Inputs, Value};

/// The most fields that a constructor returns.
const FIELDS_MAX: usize = 512;

/// What a rule asked `element.var` for.
#[derive(Default)]
struct Asked {
    reads: Vec<String>,
    unknown: Option<String>,
}

/// How a call of a rule ended, if it did not fail.
pub(super) enum Derived {
    /// Its result, and the names that it read.
    Value(Value, Vec<String>),
    /// It read this name, which is not known yet.
    Needs(String),
}

/// The fields that a constructor makes of `inputs`.
pub(super) fn construct(
    engine: &Pure,
    script: &Script,
    inputs: &[(String, Value)],
) -> Result<Vec<(String, Value)>, RuleError> {
    let argument = Data::Object(inputs.iter().map(|(id, value)| (id.clone(), to_data(value))).collect());
    let fields = match engine.call(&script.compiled, &script.export, &[argument])? {
        Data::Object(fields) => fields,
        other => return Err(returned(script, describe(&other), "an object of fields")),
    };
    if fields.len() > FIELDS_MAX || fields.iter().any(|(id, _)| id.len() > TEXT_CHARS_MAX) {
        let expected = format!("at most {FIELDS_MAX} fields, with short names");
        return Err(returned(script, "too much".into(), &expected));
    }
    let field = |(id, data)| {
        let Some(value) = from_data(&data) else {
            let found = format!("{} for \"{id}\"", describe(&data));
            return Err(returned(script, found, "a number, text, true or false for each field"));
        };
        Ok((id, value))
    };
    fields.into_iter().map(field).collect()
}

/// Calls a rule, whose result must have the type of `current`.
pub(super) fn derive(
    engine: &Pure,
    script: &Script,
    current: &Value,
    known: &Inputs,
) -> Result<Derived, RuleError> {
    let asked = Rc::new(RefCell::new(Asked::default()));
    let provided = engine.provide("element", "var", reader(known.clone(), asked.clone()));
    provided.map_err(|cause| script.blame(cause.into()))?;
    let result = engine.call(&script.compiled, &script.export, &[to_data(current), Data::Object(Vec::new())]);
    // This comes first, since the rule may have caught the exception.
    let Asked { reads, unknown } = asked.take();
    if let Some(id) = unknown {
        return Ok(Derived::Needs(id));
    }
    let result = result?;
    match from_data(&result).filter(|value| value.type_name() == current.type_name()) {
        Some(value) => Ok(Derived::Value(value, reads)),
        None => Err(returned(script, describe(&result), current.type_name())),
    }
}

/// `element.var`.
fn reader(known: Inputs, asked: Rc<RefCell<Asked>>) -> impl Fn([Data; 2]) -> Option<Data> {
    move |[_, id]| {
        let (Data::Text(id), mut asked) = (id, asked.borrow_mut()) else { return None };
        let Some(value) = known.get(&id) else {
            asked.unknown.get_or_insert(id);
            return None;
        };
        if !asked.reads.contains(&id) {
            asked.reads.push(id);
        }
        Some(to_data(value))
    }
}

fn returned(script: &Script, found: String, expected: &str) -> RuleError {
    script.blame(RuleFault::Returned { found, expected: expected.to_owned() })
}

fn to_data(value: &Value) -> Data {
    match value {
        Value::Number(number) => Data::Number(*number),
        Value::Text(text) => Data::Text(text.clone()),
        Value::Bool(bool) => Data::Bool(*bool),
    }
}

fn from_data(data: &Data) -> Option<Value> {
    match data {
        Data::Number(number) if number.is_finite() => Some(Value::Number(*number)),
        Data::Text(text) if text.chars().count() <= TEXT_CHARS_MAX => Some(Value::Text(text.clone())),
        Data::Bool(bool) => Some(Value::Bool(*bool)),
        _ => None,
    }
}

fn describe(data: &Data) -> String {
    match (from_data(data), data) {
        (Some(value), _) => value.shown(),
        (None, Data::Number(number)) => number.to_string(),
        (None, Data::Text(_)) => format!("text of more than {TEXT_CHARS_MAX} characters"),
        (None, Data::Other(name)) => (*name).to_owned(),
        (None, _) => "object".into(),
    }
}
