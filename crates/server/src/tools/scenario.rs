//! `scenario`, which checks any character framework.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};
use keyfall_characters::{Files, Framework};
use keyfall_config::Context;

use super::files::refuse_errors;
use super::{count, locate};

pub(crate) fn scenario(dir: &Path, folder: &Path) -> Result<()> {
    let (folder, cx, mut out) = (locate(dir, folder), Context::default(), io::stdout().lock());
    let loaded = Framework::load(&Files::read(&folder, &folder.to_string_lossy())?, &cx);
    if let Err(problems) = &loaded {
        writeln!(out, "{}", serde_json::to_string(problems)?)?;
    }
    refuse_errors(&cx.report)?;

    let outcomes = loaded?.run_scenarios();
    for outcome in &outcomes {
        let verdict = if outcome.failures.is_empty() { "ok  " } else { "FAIL" };
        writeln!(out, "{verdict} {} ({})", outcome.id, outcome.file)?;
        outcome.failures.iter().try_for_each(|failure| writeln!(out, "     {failure}"))?;
    }
    let all = count(outcomes.len() as u64, "scenario");
    match outcomes.iter().filter(|outcome| !outcome.failures.is_empty()).count() {
        0 => Ok(writeln!(out, "No errors, {all} passed.")?),
        failed => bail!("{failed} of {all} failed"),
    }
}
