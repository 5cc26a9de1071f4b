//! Turns the text of four columns into rows, whichever kind of file it came from.

use std::collections::HashMap;

use keyfall_core::{Keys, RewardId};
use uuid::Uuid;

use super::{ROWS_MAX, Row};

/// The columns that matter, in the order that [`Rows::add`] takes them.
pub(super) const COLUMNS: [&str; 4] = ["plugin", "uuid", "keys", "unlocked"];

/// The rows read so far.
#[derive(Default)]
pub(super) struct Rows {
    pub(super) good: Vec<Row>,
    pub(super) bad: Vec<(u64, String)>,
    lines: HashMap<(String, Uuid), u64>,
}

impl Rows {
    /// Adds a row, or the reason why it could not be split into fields. It fails only when there are too many.
    pub(super) fn add(&mut self, line: u64, fields: Result<[&str; 4], String>) -> Result<(), String> {
        if self.good.len() + self.bad.len() >= ROWS_MAX {
            return Err(format!("it has more than {ROWS_MAX} rows; split it"));
        }
        match fields.and_then(parse) {
            Ok(row) => match self.lines.insert((row.plugin.to_lowercase(), row.uuid), line) {
                None => self.good.push(row),
                Some(earlier) => self.bad.push((
                    line,
                    format!("{} already has a row for {} on line {earlier}; keep one", row.uuid, row.plugin),
                )),
            },
            Err(why) => self.bad.push((line, why)),
        }
        Ok(())
    }
}

fn parse(fields: [&str; 4]) -> Result<Row, String> {
    let [plugin, uuid, keys, unlocked] = fields.map(without_null);
    if plugin.is_empty() || plugin.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER) {
        return Err(format!("plugin is {plugin:?}; write a plugin's name, such as ExyliaEmotes"));
    }
    Ok(Row {
        plugin: plugin.to_owned(),
        uuid: uuid.parse().map_err(|_| format!("uuid is {uuid:?}, which is not a UUID"))?,
        keys: parse_keys(keys).ok_or_else(|| {
            format!("keys is {keys:?}; write a whole number from 0 to {}, without separators", Keys::MAX)
        })?,
        unlocked: unlocked
            .split(',')
            .filter(|id| !id.trim().is_empty())
            .map(parse_reward)
            .collect::<Result<_, _>>()?,
    })
}

/// Each database tool has its own way to write that a field is empty.
fn without_null(field: &str) -> &str {
    let field = field.trim();
    let is_null =
        ["null", "\\N", "(null)", "[null]", "<null>"].iter().any(|it| field.eq_ignore_ascii_case(it));
    if is_null { "" } else { field }
}

/// A spreadsheet may write 3 as `3.0` or `3,00`. With three zeros it could mean thousands, so that is refused.
fn parse_keys(text: &str) -> Option<Keys> {
    let whole = match text.split_once(['.', ',']) {
        Some((whole, "0" | "00")) => whole,
        _ => text,
    };
    whole.parse().ok().and_then(Keys::new)
}

fn parse_reward(id: &str) -> Result<RewardId, String> {
    if id.contains(char::REPLACEMENT_CHARACTER) {
        return Err(format!("unlocked holds {id:?}, which is not valid text; save the file as UTF-8"));
    }
    if id.contains('"') {
        return Err(format!("unlocked holds {id:?}; a quote is out of place"));
    }
    id.parse().map_err(|why| format!("unlocked holds {id:?}, which is not a reward id: {why}"))
}
