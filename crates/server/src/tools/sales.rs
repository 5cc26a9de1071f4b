//! `sales`, as a table, as JSON or as CSV.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use jiff::civil::Date;
use keyfall_host::Hub;
use keyfall_host::settings::Settings;
use keyfall_store::support::{KeyFlow, Sales};
use serde_json::{Value, json};

pub(crate) fn sales(mut hub: Hub, since: Option<Date>, json: bool, csv: bool) -> Result<()> {
    super::load(&mut hub)?;
    let (zone, mut out) =
        (hub.world().resource::<Settings>().time_zone(), BufWriter::new(io::stdout().lock()));
    let (sales, zone) = (super::books::reader(&hub)?.sales(zone, since)?, zone.iana_name().unwrap_or("UTC"));
    if json {
        writeln!(out, "{}", to_json(&sales, zone))?;
    } else if csv {
        write_csv(&sales, &mut out)?;
    } else if sales.totals.is_empty() {
        writeln!(out, "The ledger has no keys.")?;
    } else {
        write_table(&sales, &mut out)?;
        writeln!(out, "\nDays are in {zone}. Unspent is what was left at the end of the day.")?;
    }
    Ok(out.flush()?)
}

fn to_json(sales: &Sales, zone: &str) -> Value {
    let with_figures = |mut row: Value, keys: &KeyFlow| {
        keys.columns().into_iter().for_each(|(name, figure)| row[name] = figure.into());
        row
    };
    let days = sales
        .days
        .iter()
        .map(|it| with_figures(json!({ "day": it.day.to_string(), "crate": it.crate_id }), &it.keys));
    let totals = sales.totals.iter().map(|(crate_id, keys)| with_figures(json!({ "crate": crate_id }), keys));
    json!({ "time_zone": zone, "days": days.collect::<Value>(), "totals": totals.collect::<Value>() })
}

fn write_csv(sales: &Sales, out: &mut impl Write) -> Result<()> {
    let mut table = csv::Writer::from_writer(out);
    table.write_record(["day", "crate"].into_iter().chain(names()))?;
    for day in &sales.days {
        // A spreadsheet would run an id that starts like a formula.
        let guard = if day.crate_id.as_str().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        let figures = day.keys.columns().map(|(_, figure)| figure.to_string());
        table.write_record(
            [day.day.to_string(), format!("{guard}{}", day.crate_id)].into_iter().chain(figures),
        )?;
    }
    Ok(table.flush()?)
}

fn write_table(sales: &Sales, out: &mut impl Write) -> io::Result<()> {
    let width = sales.totals.keys().map(|id| id.as_str().chars().count()).fold("crate".len(), usize::max);
    let mut line = |day: &str, crate_id: &str, cells: [String; 9]| {
        writeln!(out, "{day:10}  {crate_id:width$} {}", cells.map(|cell| format!("{cell:>9}")).join(" "))
    };
    let figures = |keys: &KeyFlow| keys.columns().map(|(_, figure)| figure.to_string());
    line("day", "crate", names().map(str::to_owned))?;
    sales
        .days
        .iter()
        .try_for_each(|it| line(&it.day.to_string(), it.crate_id.as_str(), figures(&it.keys)))?;
    sales.totals.iter().try_for_each(|(crate_id, keys)| line("total", crate_id.as_str(), figures(keys)))
}

fn names() -> [&'static str; 9] {
    KeyFlow::default().columns().map(|(name, _)| name)
}
