//! Scenarios: an owner's tests of a framework.

use std::fmt;

use crate::list::{Action, Op};
use crate::{Character, Framework, Inputs, Rolls, Sheet, Value};

/// One file of `scenarios/`.
#[derive(Debug)]
pub(crate) struct Scenario {
    pub(crate) id: String,
    pub(crate) file: String,
    pub(crate) parameters: Inputs,
    pub(crate) rolls: Rolls,
    pub(crate) values: Inputs,
    pub(crate) steps: Vec<Step>,
    pub(crate) lists: Vec<(String, Vec<String>)>,
    pub(crate) modifiers: Inputs,
}

#[derive(Debug)]
pub(crate) struct Step {
    pub(crate) action: Action,
    /// The id of the chosen content.
    pub(crate) chosen: String,
    pub(crate) writes: Option<Vec<Write>>,
    pub(crate) refusal: Option<&'static str>,
    pub(crate) values: Inputs,
}

#[derive(Debug)]
pub(crate) struct Write {
    pub(crate) op: Op,
    pub(crate) list: String,
    pub(crate) preset: String,
}

/// How one scenario went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The scenario's `id`.
    pub id: String,
    /// Its file, with the folder before it.
    pub file: String,
    /// Empty if it passed.
    pub failures: Vec<Failure>,
}

/// An expectation that was not met. It displays as `what: expected 12, got 11`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what}: expected {expected}, got {actual}")]
pub struct Failure {
    /// The place in the scenario, such as `actions.0.expectedValuesAfter.guard`.
    pub(crate) what: String,
    /// What the scenario says.
    pub(crate) expected: String,
    /// What happened.
    pub(crate) actual: String,
}

impl Framework {
    /// Runs every scenario of the folder.
    pub fn run_scenarios(&self) -> Vec<Outcome> {
        let run = |scenario: &Scenario| {
            let mut run = Run { framework: self, failures: Vec::new() };
            let fatal = run.play(scenario).err();
            run.failures.extend(fatal);
            Outcome { id: scenario.id.clone(), file: scenario.file.clone(), failures: run.failures }
        };
        self.scenarios.iter().map(run).collect()
    }
}

struct Run<'a> {
    framework: &'a Framework,
    failures: Vec<Failure>,
}

impl Run<'_> {
    /// An error is a failure after which the scenario cannot go on.
    fn play(&mut self, scenario: &Scenario) -> Result<(), Failure> {
        let created = self.framework.create(&scenario.parameters, &scenario.rolls);
        let mut character = created.map_err(|error| failure("parameters", "a character", error))?;
        let mut sheet = self.sheet("parameters", &character)?;
        self.values("expectedValues", &scenario.values, |id| sheet.value(id));
        for (index, step) in scenario.steps.iter().enumerate() {
            let at = format!("actions.{index}");
            self.step(&at, step, &mut character);
            sheet = self.sheet(&at, &character)?;
            self.values(&format!("{at}.expectedValuesAfter"), &step.values, |id| sheet.value(id));
        }
        for (id, expected) in &scenario.lists {
            self.expect(format!("expectedLists.{id}"), &listed(expected), &listed(character.list(id)));
        }
        self.values("expectedModifiers", &scenario.modifiers, |id| Some(sheet.modifier(id)?.value.into()));
        Ok(())
    }

    fn step(&mut self, at: &str, step: &Step, character: &mut Character) {
        let Action { op, list, .. } = &step.action;
        let result = match op {
            Op::Add => self.framework.add(character, list, &step.chosen),
            Op::Remove => character.remove(list, &step.chosen),
        };
        let refusal = result.as_ref().map_or_else(|refusal| refusal.code(), |()| "no refusal");
        self.expect(format!("{at}.expectedRefusal"), step.refusal.unwrap_or("no refusal"), refusal);
        if let Some(expected) = &step.writes {
            let write =
                result.ok().map(|()| Write { op: *op, list: list.clone(), preset: step.chosen.clone() });
            self.expect(format!("{at}.expectedWrites"), &listed(expected), &listed(write.as_slice()));
        }
    }

    fn sheet(&self, at: &str, character: &Character) -> Result<Sheet, Failure> {
        self.framework.sheet(character).map_err(|error| failure(at, "the rules to run", error))
    }

    fn values(&mut self, at: &str, expected: &Inputs, actual: impl Fn(&str) -> Option<Value>) {
        for (id, expected) in expected {
            let actual = actual(id);
            if !actual.as_ref().is_some_and(|actual| agrees(expected, actual)) {
                let actual = actual.map_or_else(|| "nothing of that name".to_owned(), |it| it.shown());
                self.failures.push(failure(&format!("{at}.{id}"), &expected.shown(), actual));
            }
        }
    }

    fn expect(&mut self, what: String, expected: &str, actual: &str) {
        if expected != actual {
            self.failures.push(failure(&what, expected, actual));
        }
    }
}

/// A number may be expected in quotes, and `0.3` is what a person expects of `0.1 + 0.2`.
fn agrees(expected: &Value, actual: &Value) -> bool {
    match actual {
        Value::Number(actual) => expected.number().is_some_and(|it| (it - actual).abs() < 1e-9),
        Value::Bool(_) => expected.to_string() == actual.to_string(),
        Value::Text(_) => expected == actual,
    }
}

fn failure(what: &str, expected: &str, actual: impl ToString) -> Failure {
    Failure { what: what.to_owned(), expected: expected.to_owned(), actual: actual.to_string() }
}

fn listed(items: &[impl ToString]) -> String {
    format!("[{}]", items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
}

impl fmt::Display for Write {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.op.name(), self.list, self.preset)
    }
}
