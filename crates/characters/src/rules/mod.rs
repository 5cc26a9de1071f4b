//! Constructors and rules: TypeScript that is compiled once, and runs in a sandbox.

mod compile;
mod sandbox;
mod watchdog;

use std::sync::Arc;

pub(crate) use self::compile::{Script, compile};
use self::sandbox::{MEMORY_BYTES_MAX, STEPS_MAX, Sandbox};
use self::watchdog::{Progress, Watchdog};
use crate::{Field, Inputs, Origin, Value};

/// A constructor or a rule that failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {fault}")]
pub struct RuleError {
    /// Its file, with the folder before it.
    pub file: String,
    /// What it did.
    pub(crate) fault: RuleFault,
}

/// What went wrong in a constructor or a rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RuleFault {
    /// It used up its steps, which it does on every machine alike.
    #[error("the rule took more than {STEPS_MAX} steps; look for a loop that never ends")]
    Steps,
    /// Its steps were so slow that the clock stopped it.
    #[error("the rule took too long; give it less to do")]
    Time,
    /// It ran out of memory.
    #[error("the rule needs more than {} MiB of memory", MEMORY_BYTES_MAX >> 20)]
    Memory,
    /// It threw this, which includes calls that nest too deep.
    #[error("the rule threw {0}")]
    Threw(String),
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
    /// The sandbox could not be started.
    #[error("the rule could not be run: {0}")]
    Unavailable(String),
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
    derived: Arc<[Arc<Script>]>,
    watchdog: Watchdog,
}

impl Rules {
    pub(crate) fn new(constructor: Option<Script>, derived: Vec<Script>) -> Self {
        let derived = derived.into_iter().map(Arc::new).collect();
        Self { constructor: constructor.map(Arc::new), derived, watchdog: Watchdog::default() }
    }

    /// Every field. Each call has a new sandbox, so nothing is left over from another character.
    pub(crate) fn derive(&self, ledger: Ledger) -> Result<Vec<Field>, RuleError> {
        let Some(first) = self.constructor.as_ref().or(self.derived.first()) else {
            return Ok(ledger.start(Vec::new(), &[]));
        };
        let (constructor, derived) = (self.constructor.clone(), self.derived.clone());
        self.watchdog.run(first, move |progress| {
            let sandbox = Sandbox::new(progress)?;
            let made = constructor.map(|it| sandbox.construct(&it, &ledger.inputs)).transpose()?;
            let made = made.unwrap_or_default();
            if let Some((id, _)) = made.iter().find(|(id, _)| ledger.modifiers.contains_key(id)) {
                return Err(RuleFault::Collision(id.clone()));
            }
            let mut fields = ledger.start(made, &derived);
            apply(&sandbox, &derived, &mut fields, ledger.modifiers, progress)?;
            Ok(fields)
        })
    }
}

impl Ledger {
    /// The fields before any rule has run. One that only a rule names starts at 0.
    fn start(&self, made: Vec<(String, Value)>, derived: &[Arc<Script>]) -> Vec<Field> {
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
fn apply(
    sandbox: &Sandbox,
    rules: &[Arc<Script>],
    fields: &mut [Field],
    mut known: Inputs,
    progress: &Progress,
) -> Result<(), RuleFault> {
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
            match sandbox.derive(rule, &field.value, &known) {
                Ok((value, reads)) => {
                    known.insert(field.id.clone(), value.clone());
                    (field.value, field.origin) = (value, Origin::Rule { reads });
                }
                Err(RuleFault::Unknown(id)) => {
                    let needed =
                        rule_of(&id).ok_or_else(|| RuleFault::Unknown(keyfall_config::quoted(&id)))?;
                    if let Some(at) = waiting.iter().position(|rule| rule.export == id) {
                        progress.enter(needed);
                        let ids = waiting.iter().skip(at).map(|rule| rule.export.clone());
                        return Err(RuleFault::Cycle(ids.chain([id.clone()]).collect()));
                    }
                    waiting.push(needed);
                }
                Err(fault) => return Err(fault),
            }
        }
    }
    Ok(())
}
