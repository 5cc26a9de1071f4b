//! Constructors and rules: TypeScript that is compiled once, and runs in a sandbox.

mod calls;
mod script;

use std::sync::Arc;
use std::time::Duration;

use keyfall_sandbox::{Budget, Cause, Fault, Pure};

use self::calls::Derived;
pub(crate) use self::script::Script;
use crate::{Field, Inputs, Origin, Value};

/// For one sheet, all its rules together. The time is far more than the steps take.
const BUDGET: Budget = Budget { steps: 200_000, memory: 8 << 20, time: Duration::from_secs(2) };

/// A constructor or a rule that failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {fault}", .line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct RuleError {
    /// Its file, with the folder before it.
    pub file: String,
    line: Option<u32>,
    /// What it did.
    pub(crate) fault: RuleFault,
}

/// What went wrong in a constructor or a rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RuleFault {
    /// It threw, or passed a limit other than the time.
    #[error("the rule {0}")]
    Stopped(Cause),
    /// Its steps were so slow that the clock stopped it.
    #[error("the rule took too long; give it less to do")]
    Time,
    /// Its result cannot be used.
    #[error("the rule returned {found}, but must return {expected}")]
    Returned {
        /// What it returned.
        found: String,
        /// What it should have.
        expected: String,
    },
    /// It read a name that is neither a field nor a modifier.
    #[error("the rule reads {0}, which is neither a field nor a modifier")]
    Unknown(String),
    /// These rules wait for each other.
    #[error("the rules read each other in a cycle: {}", .0.join(" -> "))]
    Cycle(Vec<String>),
    /// The constructor returned a field with the id of a modifier.
    #[error("the constructor returns \"{0}\", which is a modifier; rename one of them")]
    Collision(String),
}

impl From<Cause> for RuleFault {
    fn from(cause: Cause) -> Self {
        if matches!(cause, Cause::Time(_)) { Self::Time } else { Self::Stopped(cause) }
    }
}

impl From<Fault> for RuleError {
    fn from(Fault { cause, file, line }: Fault) -> Self {
        Self { file, line, fault: cause.into() }
    }
}

/// What a character's rules start from.
pub(crate) struct Ledger {
    pub(crate) inputs: Vec<(String, Value)>,
    pub(crate) set_once: Inputs,
    pub(crate) modifiers: Inputs,
}

/// The constructor and the rules of one framework.
#[derive(Debug, Default)]
pub(crate) struct Rules {
    constructor: Option<Arc<Script>>,
    /// Each is named after the field that it derives.
    derived: Arc<[Script]>,
}

impl Rules {
    pub(crate) fn new(constructor: Option<Script>, derived: Vec<Script>) -> Self {
        Self { constructor: constructor.map(Arc::new), derived: derived.into() }
    }

    /// Every field. Each call has a new engine, so nothing is left over from another character.
    pub(crate) fn derive(&self, ledger: Ledger) -> Result<Vec<Field>, RuleError> {
        let scripts = self.constructor.as_deref().into_iter().chain(self.derived.iter());
        let files: Vec<_> = scripts.map(|script| &script.compiled).collect();
        if files.is_empty() {
            return Ok(ledger.start(Vec::new(), &[]));
        }
        let (constructor, derived) = (self.constructor.clone(), self.derived.clone());
        Pure::run(&files, BUDGET, move |engine| {
            let mut made = Vec::new();
            if let Some(constructor) = constructor {
                made = calls::construct(engine, &constructor, &ledger.inputs)?;
                if let Some((id, _)) = made.iter().find(|(id, _)| ledger.modifiers.contains_key(id)) {
                    return Err(constructor.blame(RuleFault::Collision(id.clone())));
                }
            }
            let mut fields = ledger.start(made, &derived);
            apply(engine, &derived, &mut fields, ledger.modifiers)?;
            Ok(fields)
        })?
    }
}

impl Ledger {
    /// The fields before any rule has run. One that only a rule names starts at 0.
    fn start(&self, made: Vec<(String, Value)>, derived: &[Script]) -> Vec<Field> {
        let input = |(id, value)| Field { id, value, origin: Origin::Input };
        let mut fields: Vec<_> = self.inputs.iter().cloned().map(input).collect();
        for (id, value) in made {
            if let Some(field) = fields.iter_mut().find(|field| field.id == id) {
                field.value = value;
                continue;
            }
            let is_derived = derived.iter().any(|rule| rule.export == id);
            let kept = self.set_once.get(&id).filter(|it| !is_derived && it.type_name() == value.type_name());
            fields.push(Field { value: kept.cloned().unwrap_or(value), id, origin: Origin::Start });
        }
        for rule in derived {
            if fields.iter().all(|field| field.id != rule.export) {
                fields.push(Field { id: rule.export.clone(), value: 0.into(), origin: Origin::Start });
            }
        }
        fields
    }
}

/// Runs each rule after those it reads. One that asks for a field too early is run again once that is known.
fn apply(engine: &Pure, rules: &[Script], fields: &mut [Field], mut known: Inputs) -> Result<(), RuleError> {
    let rule_of = |id: &str| rules.iter().find(|rule| rule.export == id);
    known.extend(
        fields.iter().filter(|it| rule_of(&it.id).is_none()).map(|it| (it.id.clone(), it.value.clone())),
    );
    for rule in rules {
        let mut waiting = vec![rule];
        while let Some(&rule) = waiting.last() {
            let field = fields.iter_mut().find(|it| it.id == rule.export && !known.contains_key(&it.id));
            let Some(field) = field else {
                waiting.pop();
                continue;
            };
            match calls::derive(engine, rule, &field.value, &known)? {
                Derived::Value(value, reads) => {
                    known.insert(field.id.clone(), value.clone());
                    (field.value, field.origin) = (value, Origin::Rule { reads });
                }
                Derived::Needs(id) => {
                    let needed = rule_of(&id)
                        .ok_or_else(|| rule.blame(RuleFault::Unknown(keyfall_config::quoted(&id))))?;
                    if let Some(at) = waiting.iter().position(|rule| rule.export == id) {
                        let ids = waiting.iter().skip(at).map(|rule| rule.export.clone());
                        return Err(needed.blame(RuleFault::Cycle(ids.chain([id.clone()]).collect())));
                    }
                    waiting.push(needed);
                }
            }
        }
    }
    Ok(())
}
