//! `history`, as lines for a person, as JSON or as CSV. Events are streamed, however many there are.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use anyhow::{Result, ensure};
use keyfall_core::RewardId;
use keyfall_host::Hub;
use keyfall_store::{Event, Reader};
use keyfall_web::views::{EVENT_COLUMNS, Entry, event_row, time};

use super::books::reader;

pub(crate) fn history(hub: &Hub, player: &str, json: bool, csv: bool) -> Result<()> {
    let (reader, mut out) = (reader(hub)?, BufWriter::new(io::stdout().lock()));
    ensure!(
        reader.history(player, |_| ControlFlow::Break(()))?,
        "{player} has never joined, and was never given anything"
    );
    if json {
        let mut separator = "";
        write!(out, "{{\"entries\":[")?;
        each(&reader, player, |event| {
            let entry = serde_json::to_string(&Entry::from(event))?;
            Ok(write!(out, "{}{entry}", std::mem::replace(&mut separator, ","))?)
        })?;
        writeln!(out, "]}}")?;
    } else if csv {
        let mut table = csv::Writer::from_writer(&mut out);
        table.write_record(EVENT_COLUMNS)?;
        each(&reader, player, |event| Ok(table.write_record(event_row(event))?))?;
        table.flush()?;
    } else {
        each(&reader, player, |event| Ok(writeln!(out, "{}", line(event))?))?;
    }
    Ok(out.flush()?)
}

fn each(reader: &Reader, player: &str, mut print: impl FnMut(&Event) -> Result<()>) -> Result<()> {
    let mut printed = Ok(());
    reader.history(player, |event| {
        printed = print(&event);
        if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    printed
}

fn line(event: &Event) -> String {
    let signed = |label, number: i64| (number != 0).then(|| format!("{label} {number:+}"));
    let named = |label, ids: &[RewardId]| (!ids.is_empty()).then(|| format!("{label} {}", list(ids)));
    let changes = [
        signed("keys", event.keys),
        signed("key items", event.key_items),
        named("won", &event.won),
        named("duplicate", &event.duplicates),
        named("lost", &event.lost),
        event.reference.as_ref().map(|reference| format!("ref {reference}")),
        Some(event.note.clone()).filter(|note| !note.is_empty()),
    ];
    let changes = changes.into_iter().flatten().collect::<Vec<_>>().join(", ");
    format!(
        "{}  {:10}  {:15}  {:16}  {changes}",
        time(event.at_ms),
        crate_id(event),
        event.reason,
        event.actor
    )
}

fn crate_id(event: &Event) -> &str {
    event.crate_id.as_ref().map_or("", |id| id.as_str())
}

fn list(ids: &[RewardId]) -> String {
    ids.iter().map(RewardId::as_str).collect::<Vec<_>>().join(" ")
}
