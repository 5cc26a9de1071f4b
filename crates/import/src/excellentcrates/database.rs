//! The plugin's tables: players' keys, and how often each limited reward was won.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use keyfall_config::quoted;
use rusqlite::Connection;
use serde_json::Value as Json;
use uuid::Uuid;

use super::folder::{self, Folder};
use crate::crates::notes::Notes;
use crate::exylia::sqlite_file;

const PLAYERS_MAX: usize = 2_000_000;
const BAD_ROWS_SHOWN: usize = 20;
const CSV_BYTES_MAX: usize = 256 * 1024 * 1024;

/// Counts by the id of a key, in lower case.
pub(super) type Counts = BTreeMap<String, u64>;

pub(super) struct Player {
    /// Virtual keys.
    pub(super) keys: Counts,
    /// Keys of either kind that were given while the player was away.
    pub(super) on_hold: Counts,
}

#[derive(Default)]
pub(super) struct Database {
    pub(super) players: BTreeMap<Uuid, Player>,
    /// The wins of all players together, by the ids of the crate and the reward in lower case.
    pub(super) wins: HashMap<(String, String), u32>,
    /// Why each row that was left out could not be read.
    bad_rows: Vec<String>,
}

impl Database {
    /// A database that cannot be read is a note. Its keys come over in a later import.
    pub(super) fn read(folder: &Folder, notes: &mut Notes) -> Self {
        let settings = folder.setting("Database");
        let prefix = settings.get("Table_Prefix").string().unwrap_or_else(|| "excellentcrates".to_owned());
        let file = settings.get("SQLite").get("FileName").string().unwrap_or_else(|| "data.db".to_owned());
        let is_mysql = settings.get("Type").string().is_some_and(|kind| kind.eq_ignore_ascii_case("mysql"));

        let (name, read) = match (folder.find("users.csv"), folder.find(&file)) {
            (Some(export), _) => ("users.csv", Self::from_csv(&export)),
            _ if is_mysql => {
                let advice = format!("export the table {} as users.csv", quoted(&format!("{prefix}_users")));
                ("MySQL", Err(format!("{advice}, with a header, into the plugin's folder, and import again")))
            }
            (None, Some(path)) => (file.as_str(), Self::from_sqlite(&path, &prefix)),
            (None, None) => (file.as_str(), Err("there is no such file".to_owned())),
        };
        let database = read.unwrap_or_else(|why| {
            notes.ask(format_args!("no keys were read from {name}: {why}"));
            Self::default()
        });
        for row in database.bad_rows.iter().take(BAD_ROWS_SHOWN) {
            notes.ask(format_args!("{name}: {row}, and is left out"));
        }
        if database.bad_rows.len() > BAD_ROWS_SHOWN {
            notes.ask(format_args!("{name}: {} rows are left out in all", database.bad_rows.len()));
        }
        if !database.players.is_empty() {
            notes.add("left out each player's cooldowns, openings and progress towards milestones");
        }
        database
    }

    fn from_sqlite(path: &Path, prefix: &str) -> Result<Self, String> {
        let failed = |error: rusqlite::Error| error.to_string();
        let file = sqlite_file::connect(path).map_err(failed)?;
        let mut database = Self::default();

        let users = table(prefix, "users");
        let mut query = file.prepare(&select(&["uuid", "keys", "keysOnHold"], &users)).map_err(failed)?;
        for (position, row) in (1..).zip(query.query_map([], texts::<3>).map_err(failed)?) {
            database.add(position, row.map_err(failed)?.each_ref().map(String::as_str))?;
        }
        database.read_wins(&file, prefix).map_err(failed)?;
        Ok(database)
    }

    /// The table of users, as a MySQL client exports it.
    fn from_csv(path: &Path) -> Result<Self, String> {
        let bytes = folder::read(path, CSV_BYTES_MAX)?;
        let text = keyfall_config::decode(&bytes)?;
        let mut reader = csv::ReaderBuilder::new().flexible(true).from_reader(text.as_bytes());
        let header = reader.headers().map_err(|error| error.to_string())?;
        let column = |name: &str| {
            let found = header.iter().position(|it| it.trim().eq_ignore_ascii_case(name));
            found.ok_or(format!("its first line names no column {name}; export it with commas and a header"))
        };
        let columns = [column("uuid")?, column("keys")?, column("keysOnHold")?];

        let mut database = Self::default();
        for (position, row) in (1..).zip(reader.records()) {
            let row = row.map_err(|error| error.to_string())?;
            database.add(position, columns.map(|column| row.get(column).unwrap_or_default()))?;
        }
        Ok(database)
    }

    fn add(&mut self, position: usize, [uuid, keys, on_hold]: [&str; 3]) -> Result<(), String> {
        if position > PLAYERS_MAX {
            return Err(format!("it has over {PLAYERS_MAX} players"));
        }
        let problem = match (uuid.trim().parse::<Uuid>(), counts(keys), counts(on_hold)) {
            (Err(_), ..) => "has no UUID".to_owned(),
            (Ok(uuid), ..) if self.players.contains_key(&uuid) => format!("is a second one for {uuid}"),
            (Ok(uuid), Some(keys), Some(on_hold)) => {
                self.players.insert(uuid, Player { keys, on_hold });
                return Ok(());
            }
            (Ok(uuid), ..) => format!("has keys of {uuid} that are not whole numbers in JSON"),
        };
        self.bad_rows.push(format!("row {position} {problem}"));
        Ok(())
    }

    /// 5.3 and 6.x each have a table of their own, and 5.0 has neither.
    fn read_wins(&mut self, file: &Connection, prefix: &str) -> rusqlite::Result<()> {
        let id = |crate_id: &str, reward: &str| (crate_id.to_lowercase(), reward.to_lowercase());
        let old = select(&["crateId", "rewardId", "rewardData"], &table(prefix, "reward_data"));
        if let Ok(mut query) = file.prepare(&old) {
            for row in query.query_map([], texts)? {
                let [crate_id, reward, data] = row?;
                let amount =
                    serde_json::from_str::<Json>(&data).ok().and_then(|data| data["amount"].as_u64());
                self.wins.insert(id(&crate_id, &reward), amount.unwrap_or(0).try_into().unwrap_or(u32::MAX));
            }
        }
        let new = select(&["holder", "crateId", "rewardId", "amount"], &table(prefix, "reward_limits"));
        if let Ok(mut query) = file.prepare(&new) {
            for row in query.query_map([], texts)? {
                let [holder, crate_id, reward, amount] = row?;
                if holder.eq_ignore_ascii_case(&crate_id) {
                    self.wins.insert(id(&crate_id, &reward), amount.parse().unwrap_or(0));
                }
            }
        }
        Ok(())
    }
}

fn table(prefix: &str, name: &str) -> String {
    format!("\"{}_{name}\"", prefix.replace('"', "\"\""))
}

/// SQLite would take an unknown column in quotes for a string, unless it is said whose it is.
fn select(columns: &[&str], table: &str) -> String {
    let columns: Vec<_> = columns.iter().map(|name| format!("CAST(it.\"{name}\" AS TEXT)")).collect();
    format!("SELECT {} FROM {table} AS it", columns.join(", "))
}

fn texts<const N: usize>(row: &rusqlite::Row<'_>) -> rusqlite::Result<[String; N]> {
    Ok(std::array::from_fn(|column| row.get(column).unwrap_or_default()))
}

fn counts(json: &str) -> Option<Counts> {
    let mut counts = Counts::new();
    if !json.trim().is_empty() {
        let written: Option<BTreeMap<String, i64>> = serde_json::from_str(json).ok()?;
        for (key, count) in written.into_iter().flatten().filter(|(_, count)| *count > 0) {
            let sum = counts.entry(key.to_lowercase()).or_default();
            *sum = sum.saturating_add(count.unsigned_abs());
        }
    }
    Some(counts)
}
