//! `history`, as lines for a person, as JSON or as CSV. Events are streamed, however many there are.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use anyhow::{Result, ensure};
use keyfall_core::RewardId;
use keyfall_host::Hub;
use keyfall_store::{Event, Reader};
use keyfall_web::views::{Entry, time};

use super::books::reader;

const COLUMNS: [&str; 12] = [
    "time",
    "server",
    "actor",
    "reason",
    "crate",
    "keys",
    "key_items",
    "won",
    "duplicates",
    "lost",
    "ref",
    "note",
];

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
        table.write_record(COLUMNS)?;
        each(&reader, player, |event| Ok(table.write_record(record(event))?))?;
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

fn record(event: &Event) -> [String; COLUMNS.len()] {
    // A spreadsheet would run a cell that starts like a formula, and a ref comes from outside.
    let text = |text: &str| {
        if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text.to_owned() }
    };
    [
        time(event.at_ms),
        text(&event.server),
        text(&event.actor),
        text(&event.reason),
        text(crate_id(event)),
        event.keys.to_string(),
        event.key_items.to_string(),
        text(&list(&event.won)),
        text(&list(&event.duplicates)),
        text(&list(&event.lost)),
        text(event.reference.as_deref().unwrap_or_default()),
        text(&event.note),
    ]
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
