//! The dashboard on a million accounts and ten million ledger entries: how long its pages take, and what loading
//! them does to the tick and the writer.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use keyfall_store::RequestId;

use super::fill::{self, FAMILY};
use super::players::Player;
use super::{millis, slowest, summary, time};
use crate::browser::Browser;
use crate::run::Run;
use crate::server::{Folder, Server};
use crate::table::Row;
use crate::ticks::{TICK, Ticks};

const ACCOUNTS: usize = 1_000_000;
const PAGE_TIME_MAX: Duration = Duration::from_millis(300);
const SUMS_TIME_MAX: Duration = Duration::from_secs(600);
const SUMS_PAUSE: Duration = Duration::from_millis(250);
/// Keeps within the hundred requests a second that a token may make.
const GIVE_PAUSE: Duration = Duration::from_millis(15);

/// Each is loaded for another player every time.
const PAGES: [&str; 11] = [
    "/",
    "/?days=all",
    "/crates",
    "/crates/emotes",
    "/players",
    "/players?q=<prefix>",
    "/players?q=<uuid>",
    "/players?q=<ref>",
    "/players/<name>",
    "/players/<name>?crate=emotes",
    "/odds/emotes",
];

pub(crate) fn dashboard(run: &Run) -> Result<Vec<Row>> {
    let families = run.scaled(ACCOUNTS) / FAMILY;
    let mut folder = Folder::new(run)?
        .edit("config/server.yml", |text| Ok(format!("{text}web: {{bind: '127.0.0.1:0'}}\n")))?;
    fill::fill(&folder.database(), families)?;
    if let Some(url) = &run.postgres {
        folder = folder.migrate(url)?;
    }
    let server = folder.start()?;
    let browser = Browser::sign_in(&server.ask("dashboard", "/enter#")?)?;
    let created = server.ask("token create load give", "Copy it now")?;
    let token = created.split_whitespace().last().context("the console printed no token")?;
    let site = Site { server: &server, browser: &browser, token, families };

    let length = run.seconds / 3;
    let quiet = site.measure(|| {
        thread::sleep(length);
        Ok(())
    })?;
    let mut waiting = Vec::new();
    let summing = site.measure(|| site.await_sums().map(|times| waiting = times))?;
    let mut times = PAGES.map(|_| Vec::new());
    let browsing = site.measure(|| site.browse(length, &mut times))?;

    let accounts = families * FAMILY;
    let mut rows = vec![Row::new(
        format!("The first overview of {accounts} accounts and {} ledger entries", accounts * 10),
        format!("Its sums are ready after {:.1} s", summing.took.as_secs_f64()),
    )];
    let pages = PAGES.iter().map(|page| format!("`{page}`")).zip(times);
    let pages: Vec<_> = [("`/` meanwhile".to_owned(), waiting)].into_iter().chain(pages).collect();
    rows.extend(pages.iter().map(|(page, times)| Row::new(page, summary(times))));
    let (page, worst) = pages
        .iter()
        .map(|(page, times)| (page, slowest(times)))
        .max_by_key(|(_, time)| *time)
        .context("no pages")?;
    rows.push(
        Row::new("The slowest page", format!("{page}: {}", millis(worst)))
            .target("300 ms", worst <= PAGE_TIME_MAX),
    );

    rows.extend(quiet.rows("with no page open", None));
    rows.extend(summing.rows("while the sums are built", Some(&quiet)));
    rows.extend(browsing.rows("while pages are loaded without a pause", Some(&quiet)));
    Ok(rows)
}

struct Site<'a> {
    server: &'a Server,
    browser: &'a Browser,
    token: &'a str,
    families: usize,
}

/// The server during one part of the scenario.
struct Measured {
    took: Duration,
    ticks: Ticks,
    gives: Vec<Duration>,
}

impl Site<'_> {
    /// Times the ticks, and a shop's gives, for as long as `work` takes.
    fn measure(&self, work: impl FnOnce() -> Result<()>) -> Result<Measured> {
        let (before, is_over) = (self.server.reading()?, AtomicBool::new(false));
        let &Self { browser, token, families, .. } = self;
        let (took, gives) = thread::scope(|scope| {
            let shop = scope.spawn(|| sell(browser, token, families, &is_over));
            let took = time(work);
            is_over.store(true, Ordering::Relaxed);
            anyhow::Ok((took?, shop.join().map_err(|_| anyhow!("the shop panicked"))??))
        })?;
        Ok(Measured { took, ticks: self.server.reading()?.since(&before)?, gives })
    }

    /// Loads the overview until it has its charts, which have to count every opening.
    fn await_sums(&self) -> Result<Vec<Duration>> {
        let (began, mut times, mut page) = (Instant::now(), Vec::new(), String::new());
        while !page.contains("Keys by source") {
            ensure!(began.elapsed() < SUMS_TIME_MAX, "the sums took more than {SUMS_TIME_MAX:?}");
            thread::sleep(SUMS_PAUSE);
            times.push(time(|| self.browser.get("/").map(|loaded| page = loaded))?);
        }
        let opened = (self.families * FAMILY * fill::KEYS_OPENED).to_string();
        let keys = self.browser.get("/export/keys.csv?days=all")?;
        let emotes = keys.lines().find(|line| line.starts_with("emotes,")).unwrap_or_default();
        ensure!(
            emotes.split(',').nth(8) == Some(&opened),
            "{opened} keys were opened, but the sums say {emotes:?}"
        );
        Ok(times)
    }

    fn browse(&self, length: Duration, times: &mut [Vec<Duration>]) -> Result<()> {
        let (began, mut turn) = (Instant::now(), 0);
        while began.elapsed() < length {
            for (page, times) in PAGES.iter().zip(&mut *times) {
                turn += 1;
                let Player { uuid, name } = fill::player(self.families, turn)?;
                let path = page
                    .replace("<prefix>", &name.as_str()[..2])
                    .replace("<uuid>", &uuid.to_string())
                    .replace("<ref>", &format!("order-{name}"))
                    .replace("<name>", name.as_str());
                times.push(time(|| self.browser.get(&path).map(drop))?);
            }
        }
        Ok(())
    }
}

/// Times gives over the API, each until it is durable.
fn sell(browser: &Browser, token: &str, families: usize, is_over: &AtomicBool) -> Result<Vec<Duration>> {
    let mut times = Vec::new();
    while times.is_empty() || !is_over.load(Ordering::Relaxed) {
        let buyer = fill::player(families, rand::random::<u32>() as usize)?;
        let path = format!("/players/{}/keys/give", buyer.name);
        let order = format!(r#"{{"crate": "emotes", "amount": 1, "ref": "{}"}}"#, RequestId::random());
        times.push(time(|| browser.post(token, &path, &order).map(drop))?);
        thread::sleep(GIVE_PAUSE);
    }
    Ok(times)
}

impl Measured {
    fn rows(&self, when: &str, quiet: Option<&Self>) -> [Row; 2] {
        let Self { ticks, gives, .. } = self;
        let (rate, mean, p99) = (ticks.per_second, ticks.mean_ms, ticks.bound_ms(0.99));
        let tick = Row::new(
            format!("The tick {when}"),
            format!("{rate:.1} a second; mean {mean:.2} ms, p99 under {p99} ms"),
        );
        let give = Row::new(format!("A durable give {when}"), summary(gives));
        let Some(quiet) = quiet else { return [tick, give] };
        let is_prompt = slowest(gives) <= slowest(&quiet.gives) + TICK;
        [
            tick.target("20 ticks a second", ticks.keep_time()),
            give.target("None is a tick later than the slowest without", is_prompt),
        ]
    }
}
