//! Every column of free text, and how a player is taken out of it.

use std::sync::Arc;

use keyfall_core::{Inventory, Item};

use super::person::Person;

use super::scan::{self, Cell, ID, TEXT, paged};
use super::words::Words;
use crate::deliveries::digest;
use crate::error::Result;
use crate::sql::{Row, Sql, to_json};
use crate::support::sealed;

/// One column. A row of `select` is its key, the column, and the holder that it belongs to. `update` takes the key,
/// and then what the [`Content`] makes of the column.
struct Place {
    key: &'static [Cell],
    select: &'static str,
    update: &'static str,
    content: Content,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Text,
    /// Text that tells its row from others, and so has to stay unlike theirs.
    Label,
    /// The outcome of a request. Without it, a repeat is still refused.
    Receipt,
    /// An item, which goes with its digest.
    Item,
    Items,
    Inventory,
}

const PLACES: &[Place] = &[
    Place {
        key: &[ID],
        select: paged!("ledger", key "id" after "?1",
            "detail, COALESCE((SELECT uuid FROM inherited WHERE entry = id), target, source)", "detail IS NOT NULL"),
        update: "UPDATE ledger SET detail = ?2 WHERE id = ?1",
        content: Content::Text,
    },
    Place {
        key: &[TEXT],
        select: paged!("requests", key "id" after "?1", "receipt, ''", "receipt <> ''"),
        update: "UPDATE requests SET receipt = ?2 WHERE id = ?1",
        content: Content::Receipt,
    },
    Place {
        key: &[TEXT],
        select: paged!("bans", key "holder" after "?1", "reason, holder", "reason <> ''"),
        update: "UPDATE bans SET reason = ?2 WHERE holder = ?1",
        content: Content::Text,
    },
    Place {
        key: &[TEXT],
        select: paged!("polls", key "store" after "?1", "failure, ''", "failure IS NOT NULL"),
        update: "UPDATE polls SET failure = ?2 WHERE store = ?1",
        content: Content::Text,
    },
    Place {
        key: &[ID],
        select: paged!("deliveries", key "id" after "?1", "payload, holder", "kind <> 'item'"),
        update: "UPDATE deliveries SET payload = ?2 WHERE id = ?1",
        content: Content::Text,
    },
    Place {
        key: &[ID],
        select: paged!("deliveries", key "id" after "?1", "failure, holder", "failure IS NOT NULL"),
        update: "UPDATE deliveries SET failure = ?2 WHERE id = ?1",
        content: Content::Text,
    },
    Place {
        key: &[ID],
        select: paged!("deliveries", key "id" after "?1", "payload, holder", "kind = 'item'"),
        update: "UPDATE deliveries SET payload = ?2, digest = ?3 WHERE id = ?1",
        content: Content::Item,
    },
    Place {
        key: &[TEXT, TEXT],
        select: paged!("inventories", key "uuid, server_id" after "?1, ?2", "contents, uuid", "contents LIKE '%\"data\"%'"),
        update: "UPDATE inventories SET contents = ?3 WHERE uuid = ?1 AND server_id = ?2",
        content: Content::Inventory,
    },
    Place {
        key: &[TEXT, TEXT, TEXT],
        select: paged!("records", key "holder, plugin, name" after "?1, ?2, ?3", "value, holder", "value <> ''"),
        update: "UPDATE records SET value = ?4, version = version + 1 WHERE holder = ?1 AND plugin = ?2 AND name = ?3",
        content: Content::Text,
    },
    Place {
        key: &[TEXT, TEXT, TEXT],
        select: paged!("records", key "holder, plugin, name" after "?1, ?2, ?3", "items, holder", "items <> '[]'"),
        update: "UPDATE records SET items = ?4, version = version + 1 WHERE holder = ?1 AND plugin = ?2 AND name = ?3",
        content: Content::Items,
    },
    Place {
        key: &[TEXT, TEXT, TEXT],
        select: paged!("records", key "holder, plugin, name" after "?1, ?2, ?3", "name, holder", "TRUE"),
        update: "UPDATE records SET name = ?4 WHERE holder = ?1 AND plugin = ?2 AND name = ?3",
        content: Content::Label,
    },
    Place {
        key: &[TEXT, TEXT, TEXT],
        select: paged!("choices", key "uuid, crate_id, name" after "?1, ?2, ?3", "value, uuid", "TRUE"),
        update: "UPDATE choices SET value = ?4 WHERE uuid = ?1 AND crate_id = ?2 AND name = ?3",
        content: Content::Text,
    },
    Place {
        key: &[TEXT, TEXT, TEXT],
        select: paged!("choices", key "uuid, crate_id, name" after "?1, ?2, ?3", "name, uuid", "TRUE"),
        update: "UPDATE choices SET name = ?4 WHERE uuid = ?1 AND crate_id = ?2 AND name = ?3",
        content: Content::Label,
    },
    Place {
        key: &[TEXT],
        select: paged!("cooldowns", key "request_id" after "?1", "name, uuid", "TRUE"),
        update: "UPDATE cooldowns SET name = ?2 WHERE request_id = ?1",
        content: Content::Label,
    },
    Place {
        key: &[TEXT],
        select: paged!("transactions", key "request_id" after "?1", "cooldown, uuid", "cooldown IS NOT NULL"),
        update: "UPDATE transactions SET cooldown = ?2 WHERE request_id = ?1",
        content: Content::Label,
    },
];

/// One run of a [`Place`]'s `update`.
struct Edit {
    params: Vec<Cell>,
    is_of_others: bool,
}

/// How many texts of others [`rewrite`] would change.
pub(super) fn count(sql: &dyn Sql, person: &Person) -> Result<u64> {
    PLACES.iter().map(|place| place.edits(sql, person).map(|edits| of_others(&edits))).sum()
}

/// Takes the person out of every text, and counts those of others.
pub(super) fn rewrite(sql: &dyn Sql, person: &Person) -> Result<u64> {
    let mut count = 0;
    for place in PLACES {
        let edits = place.edits(sql, person)?;
        for edit in &edits {
            sql.execute(place.update, &edit.params.iter().map(Cell::value).collect::<Vec<_>>())?;
        }
        count += of_others(&edits);
    }
    Ok(count)
}

fn of_others(edits: &[Edit]) -> u64 {
    edits.iter().filter(|edit| edit.is_of_others).count() as u64
}

impl Place {
    fn edits(&self, sql: &dyn Sql, person: &Person) -> Result<Vec<Edit>> {
        let mut edits = Vec::new();
        scan::each(sql, self.select, self.key, |key, row| {
            let is_own = self.content == Content::Receipt || person.is(row.text(1)?);
            if let Some(clean) = self.content.without(person, is_own, row)? {
                let digest = (self.content == Content::Item).then(|| Cell::Int(digest(&clean)));
                let params = key.iter().cloned().chain([Cell::Text(clean)]).chain(digest).collect();
                edits.push(Edit { params, is_of_others: !is_own });
            }
            Ok(())
        })?;
        Ok(edits)
    }
}

impl Content {
    /// The row's first column without the person; `None` if they are not in it.
    fn without(self, person: &Person, is_own: bool, row: &Row<'_>) -> Result<Option<String>> {
        let (text, words) = (row.text(0)?, person.words(is_own));
        Ok(match self {
            Self::Text => words.remove_from(text),
            // The stand-in keeps it unlike what an earlier erasure made of the same label.
            Self::Label => words.are_in(text).then(|| sealed(&format!("{} {text}", person.stand_in))),
            Self::Receipt => words.are_in(text).then(String::new),
            Self::Item => {
                let mut item: Item = row.json(0)?;
                mask(words, &mut item).then(|| to_json(&item)).transpose()?
            }
            Self::Items => {
                let mut items: Vec<Item> = row.json(0)?;
                let masked = items.iter_mut().filter_map(|item| mask(words, item).then_some(())).count();
                (masked > 0).then(|| to_json(&items)).transpose()?
            }
            Self::Inventory => {
                // Its stacks are reached through its JSON, since an inventory lets nobody set the cursor.
                let mut json = text.to_owned();
                for mut item in row.json::<Inventory>(0)?.totals().into_keys() {
                    let before = to_json(&item)?;
                    if mask(words, &mut item) {
                        json = json.replace(&before, &to_json(&item)?);
                    }
                }
                (json != text).then_some(json)
            }
        })
    }
}

/// Says whether the item changed.
fn mask(words: &Words, item: &mut Item) -> bool {
    let Item::Thing(thing) = item else { return false };
    let Some(masked) = words.mask(&thing.data) else { return false };
    let thing = Arc::make_mut(thing);
    // A head's skin names its owner once more, in base64.
    thing.data = if thing.material == "player_head" && thing.counted.is_none() { Vec::new() } else { masked };
    true
}
