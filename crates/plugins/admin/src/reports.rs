//! `audit` and `sales`, for an owner who has a console and no shell.

use keyfall_config::Values;
use keyfall_host::commands::{Call, Command, Outcome, Refusal};
use keyfall_host::files::{Messages, Phrase};
use keyfall_host::settings::Settings;
use keyfall_host::{HostApp, reports};
use keyfall_store::Audit;
use keyfall_store::support::{KeyFlow, Sales};
use valence::prelude::*;

/// A chat window or a panel shows no more. The command line has no limit.
const PROBLEMS_MAX: usize = 20;
const DAYS_MAX: usize = 100;

/// A form's syntax, the key of its help text, and its handler.
const FORMS: [(&str, &str, fn(&mut World, &Call) -> Outcome); 2] =
    [("audit", "help-audit", audit), ("sales [day]", "help-sales", sales)];

pub(crate) struct ReportsPlugin;

impl Plugin for ReportsPlugin {
    fn build(&self, app: &mut App) {
        app.add_default_file("messages/en/reports.yml", include_str!("../../../../messages/en/reports.yml"))
            .add_default_file("messages/es/reports.yml", include_str!("../../../../messages/es/reports.yml"))
            .add_config(|_, loader| ReportMessages(loader.messages(&["reports"], &[])));
        for (syntax, about, run) in FORMS {
            let node = format!("keyfall.command.{}", syntax.split(' ').next().unwrap_or_default());
            let command = Command::new(syntax, run).reports().permission(&node);
            app.add_command(command.about(move |world| phrase(world, about, Values::new())));
        }
    }
}

#[derive(Resource)]
struct ReportMessages(Messages);

fn phrase(world: &World, key: &'static str, values: Values) -> Phrase {
    world.resource::<ReportMessages>().0.phrase(key, values)
}

fn audit(world: &mut World, call: &Call) -> Outcome {
    let locale = call.sender().locale(world).to_owned();
    reports::read(world, call, |reader| reader.audit(), move |world, audit| verdict(world, &audit, &locale))
}

/// A program gets a refusal without the replies before it, so the problems are part of the refusal.
fn verdict(world: &World, audit: &Audit, locale: &str) -> Result<Vec<Phrase>, Refusal> {
    if audit.problems.is_empty() {
        let values = Values::new().with("accounts", audit.accounts).with("entries", audit.entries);
        let legacy = audit.legacy_keys.iter().map(|(crate_id, keys)| {
            phrase(world, "audit-legacy", Values::new().with("crate", crate_id).with("keys", *keys))
        });
        return Ok([phrase(world, "audit-sound", values)].into_iter().chain(legacy).collect());
    }
    let mut list: Vec<String> = audit.problems.iter().take(PROBLEMS_MAX).map(ToString::to_string).collect();
    let problems = audit.problems.len() as u64 + audit.unlisted;
    if problems > list.len() as u64 {
        let more = Values::new().with("more", problems - list.len() as u64);
        list.push(phrase(world, "audit-more", more).render_in(locale).plain());
    }
    Err(phrase(
        world,
        "audit-unsound",
        Values::new().with("problems", problems).with("list", list.join("\n")),
    )
    .into())
}

fn sales(world: &mut World, call: &Call) -> Outcome {
    let (since, zone) = (reports::day(call, "day")?, world.resource::<Settings>().time_zone().clone());
    reports::read(
        world,
        call,
        move |reader| reader.sales(&zone, since),
        |world, sales| Ok(describe(world, &sales)),
    )
}

fn describe(world: &World, sales: &Sales) -> Vec<Phrase> {
    if sales.totals.is_empty() {
        return vec![phrase(world, "sales-none", Values::new())];
    }
    let zone = world.resource::<Settings>().time_zone().iana_name().unwrap_or("UTC");
    let mut lines = vec![phrase(world, "sales-header", Values::new().with("zone", zone))];
    let (older, newest) = sales.days.split_at(sales.days.len().saturating_sub(DAYS_MAX));
    if !older.is_empty() {
        lines.push(phrase(world, "sales-older", Values::new().with("lines", older.len())));
    }
    for day in newest {
        let values = figures(&day.keys).with("day", day.day.to_string()).with("crate", day.crate_id.as_str());
        lines.push(phrase(world, "sales-day", values));
    }
    for (crate_id, keys) in &sales.totals {
        lines.push(phrase(world, "sales-total", figures(keys).with("crate", crate_id.as_str())));
    }
    lines
}

fn figures(keys: &KeyFlow) -> Values {
    keys.columns().into_iter().fold(Values::new(), |values, (name, figure)| values.with(name, figure))
}
