//! One file of `rules/`, compiled.

use keyfall_sandbox::{Compiled, Mistake, compile_pure};

use super::{RuleError, RuleFault};

const SOURCE_BYTES_MAX: usize = 16 << 10;

/// A constructor or a rule.
#[derive(Debug)]
pub(crate) struct Script {
    /// The name under which it exports its function.
    pub(crate) export: String,
    pub(super) compiled: Compiled,
}

impl Script {
    /// Compiles a file that exports its function under one of `names`.
    pub(crate) fn compile(file: &str, source: &str, names: &[&str]) -> Result<Self, Vec<Mistake>> {
        let refusal = |offset, message| Err(vec![Mistake { offset, message }]);
        if source.len() > SOURCE_BYTES_MAX {
            return refusal(0, format!("a rule file holds at most {} KiB", SOURCE_BYTES_MAX >> 10));
        }
        let compiled = compile_pure(file, source)?;
        if let Some(import) = compiled.imports.first() {
            return refusal(import.offset, "a rule cannot import; copy the code in".into());
        }
        let Some(export) = names.iter().find(|name| compiled.exports.iter().any(|it| it == *name)) else {
            let name = names.first().unwrap_or(&"default");
            return refusal(0, format!("the file must export its function: export function {name}(...)"));
        };
        Ok(Self { export: (*export).to_owned(), compiled })
    }

    /// The names that it spells out in calls of `element.var`, each with its byte offset.
    pub(crate) fn reads(&self) -> impl Iterator<Item = (&str, usize)> {
        let reads = self.compiled.literals.iter().filter(|it| it.callee == "element.var" && it.argument == 1);
        reads.map(|it| (it.text.as_str(), it.offset))
    }

    pub(super) fn blame(&self, fault: RuleFault) -> RuleError {
        RuleError { file: self.compiled.file.clone(), line: None, fault }
    }
}
