//! `account`. It only reads, and works while the server runs.

use std::io::{self, Write};

use anyhow::{Result, bail};
use keyfall_host::Hub;
use keyfall_keycrate::Crates;
use keyfall_web::views::{self, Holdings};

use super::books::reader;
use super::count;

pub(crate) fn account(mut hub: Hub, player: &str, json: bool) -> Result<()> {
    let reader = reader(&hub)?;
    let Some(account) = reader.account(player)? else {
        let held = reader
            .held(player)?
            .into_iter()
            .map(|(id, held)| format!("; held for that name in {id}: {}", summary(&Holdings::from(&held))));
        bail!("{player} has never joined{}", held.collect::<String>());
    };
    // A mistake in some menu must not hide an account, so a failed load only costs the empty crates.
    hub.load();
    let configured = hub.world().get_resource::<Crates>().into_iter().flat_map(Crates::iter);
    let shown = views::Account::new(&account, configured.map(|listed| listed.id()));

    let mut out = io::stdout().lock();
    if json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&shown)?)?);
    }
    writeln!(out, "{} ({}){}", account.name, account.uuid, if account.op { ", operator" } else { "" })?;
    shown.crates.iter().try_for_each(|(id, held)| writeln!(out, "{id}: {}", summary(held)))?;
    let money: Vec<String> = shown.balances.iter().map(|(id, held)| format!("{held} {id}")).collect();
    writeln!(out, "money: {}", money.join(", "))?;
    Ok(writeln!(out, "deliveries waiting: {}", account.pending)?)
}

fn summary(Holdings { keys, unlocked }: &Holdings) -> String {
    let list = if unlocked.is_empty() { String::new() } else { format!(" ({})", unlocked.join(", ")) };
    format!("{}, {}{list}", count(*keys, "key"), count(unlocked.len() as u64, "unlock"))
}
