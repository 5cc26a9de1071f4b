//! `account`. It only reads, and works while the server runs.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::{Result, bail};
use keyfall_core::{CrateAccount, Currency, Money};
use keyfall_host::Hub;
use keyfall_keycrate::Crates;
use serde_json::json;

use super::books::reader;
use super::count;

pub(crate) fn account(mut hub: Hub, player: &str, json: bool) -> Result<()> {
    let reader = reader(&hub)?;
    let Some(account) = reader.account(player)? else {
        let held = reader
            .held(player)?
            .into_iter()
            .map(|(id, held)| format!("; held for that name in {id}: {}", summary(&held)));
        bail!("{player} has never joined{}", held.collect::<String>());
    };
    // A mistake in some menu must not hide an account, so a failed load only costs the empty crates.
    hub.load();
    let configured = hub.world().get_resource::<Crates>().into_iter().flat_map(Crates::iter);
    let mut crates: BTreeMap<_, _> =
        configured.map(|listed| (listed.id().clone(), CrateAccount::default())).collect();
    crates.extend(account.crates);
    // Any other currency is listed once the player holds some.
    let mut balances = BTreeMap::from([(Currency::default(), Money::ZERO)]);
    balances.extend(account.balances);

    let mut out = io::stdout().lock();
    if json {
        let entry = |held: &CrateAccount| json!({ "keys": held.keys, "unlocked": held.unlocked });
        let crates: BTreeMap<_, _> = crates.iter().map(|(id, held)| (id.as_str(), entry(held))).collect();
        let balances: BTreeMap<_, _> =
            balances.iter().map(|(id, held)| (id.as_str(), held.to_string())).collect();
        let (name, uuid) = (account.name, account.uuid);
        let account = json!({ "name": name, "uuid": uuid, "crates": crates, "balances": balances, "pending": account.pending });
        return Ok(writeln!(out, "{account}")?);
    }
    writeln!(out, "{} ({}){}", account.name, account.uuid, if account.op { ", operator" } else { "" })?;
    crates.iter().try_for_each(|(id, held)| writeln!(out, "{id}: {}", summary(held)))?;
    let money: Vec<String> = balances.iter().map(|(id, held)| format!("{held} {id}")).collect();
    writeln!(out, "money: {}", money.join(", "))?;
    Ok(writeln!(out, "deliveries waiting: {}", account.pending)?)
}

fn summary(held: &CrateAccount) -> String {
    let unlocked: Vec<&str> = held.unlocked.iter().map(|id| id.as_str()).collect();
    let list = if unlocked.is_empty() { String::new() } else { format!(" ({})", unlocked.join(", ")) };
    format!("{}, {}{list}", count(held.keys.get(), "key"), count(unlocked.len() as u64, "unlock"))
}
