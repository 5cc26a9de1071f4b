//! `text`, which runs any generator file.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use keyfall_config::Report;
use keyfall_core::seeded;
use keyfall_textgen::Generator;

use super::files::refuse_errors;
use crate::cli::Text;

pub(crate) fn text(dir: &Path, Text { file, entry, count, seed, json }: Text) -> Result<()> {
    let (file, report) = (super::locate(dir, &file), Report::default());
    let generator = Generator::open(&file, &report);
    refuse_errors(&report)?;
    let generator = generator.context("the generator cannot be used")?;
    let entry = entry.map_or_else(|| Ok(generator.default_entry()), |name| generator.entry(&name))?;

    let (mut rng, mut out) = (seeded(seed.unwrap_or_else(rand::random)), BufWriter::new(io::stdout().lock()));
    for left in (0..count).rev() {
        let text = entry.generate(&mut rng)?;
        if json {
            writeln!(out, "{}", serde_json::Value::from(text))?;
        } else {
            // A blank line shows where one text of several lines ends and the next begins.
            writeln!(out, "{text}{}", if left > 0 && text.contains('\n') { "\n" } else { "" })?;
        }
    }
    Ok(out.flush()?)
}
