//! Takes a player out of the refs, each of which has to stay used for ever.

use std::collections::HashSet;
use std::fmt::Write;

use sha2::{Digest, Sha256};

use super::ERASED;
use super::person::Person;
use super::scan::{self, TEXT, paged};
use crate::error::Result;
use crate::sql::{Sql, params};

/// `?1` is a ref, and `?2` what it becomes.
const RENAME: &[&str] = &[
    "UPDATE refs SET id = ?2 WHERE id = ?1",
    "UPDATE ledger SET reference = ?2 WHERE reference = ?1",
    "UPDATE orders SET reference = ?2 WHERE reference = ?1",
];

/// The refs of a holder's entries, but for a give to everyone.
const CITED: &str = "
    SELECT DISTINCT reference FROM ledger JOIN refs ON refs.id = reference
    WHERE ledger.id IN (SELECT id FROM ledger WHERE target = ?1 UNION ALL SELECT id FROM ledger WHERE source = ?1
                        UNION ALL SELECT entry FROM inherited WHERE uuid = ?1)
      AND arguments NOT LIKE 'give-all %'
      AND NOT EXISTS (SELECT 1 FROM inherited WHERE entry = ledger.id AND uuid <> ?1)";

/// What is stored in place of a ref that named an erased player. Whoever asks whether a ref was used, or was charged
/// back, has to ask for this too.
pub(crate) fn sealed(reference: &str) -> String {
    Sha256::digest(reference).iter().take(16).fold("erased:".to_owned(), |mut text, byte| {
        let _ = write!(text, "{byte:02x}");
        text
    })
}

struct Edit {
    id: String,
    new_id: Option<String>,
    new_arguments: Option<String>,
    is_of_others: bool,
}

/// How many refs of others [`rewrite`] would rename.
pub(super) fn count(sql: &dyn Sql, person: &Person) -> Result<u64> {
    Ok(of_others(&edits(sql, person)?))
}

/// Takes the person out of every ref and chargeback, and counts the refs of others that it renames.
pub(super) fn rewrite(sql: &dyn Sql, person: &Person) -> Result<u64> {
    let edits = edits(sql, person)?;
    for Edit { id, new_id, new_arguments, .. } in &edits {
        if let Some(arguments) = new_arguments {
            sql.execute(
                "UPDATE refs SET arguments = ?2 WHERE id = ?1",
                params![id.as_str(), arguments.as_str()],
            )?;
        }
        if let Some(new_id) = new_id {
            for statement in RENAME {
                sql.execute(statement, params![id.as_str(), new_id.as_str()])?;
            }
        }
    }
    let renamed: HashSet<&str> = edits.iter().filter(|it| it.new_id.is_some()).map(|it| &*it.id).collect();
    seal_unpaid(sql, |name| renamed.contains(name) || person.words(false).are_in(name))?;
    Ok(of_others(&edits))
}

fn of_others(edits: &[Edit]) -> u64 {
    edits.iter().filter(|edit| edit.is_of_others).count() as u64
}

fn edits(sql: &dyn Sql, person: &Person) -> Result<Vec<Edit>> {
    let (mut own, mut edits) = (HashSet::<String>::new(), Vec::new());
    for holder in &person.holders {
        own.extend(sql.all(CITED, params![holder.as_str()], |row| row.parse(0))?);
    }
    scan::each(sql, paged!("refs", key "id" after "?1", "id, arguments", "TRUE"), &[TEXT], |_, row| {
        let (id, arguments) = (row.text(0)?, row.text(1)?);
        let (is_own, is_import) = (own.contains(id), arguments == "import");
        let new_id = if is_import {
            import_mark(person, id)
        } else {
            person.words(is_own).are_in(id).then(|| sealed(id))
        };
        let new_arguments = arguments_without(person, is_own, arguments);
        if new_id.is_some() || new_arguments.is_some() {
            let is_of_others = new_id.is_some() && !is_own && !is_import;
            edits.push(Edit { id: id.to_owned(), new_id, new_arguments, is_of_others });
        }
        Ok(())
    })?;
    Ok(edits)
}

/// The mark of an imported balance is its source, its holder and its crate. The audit counts marks by their last word.
fn import_mark(person: &Person, mark: &str) -> Option<String> {
    let [_, holder, crate_id] = mark.split(' ').collect::<Vec<_>>()[..] else { return None };
    let is_theirs = person.is(holder) || person.as_player.are_in(holder.trim_start_matches("name:"));
    is_theirs.then(|| format!("{} {crate_id}", sealed(&format!("{} {mark}", person.stand_in))))
}

/// Arguments are a verb, the player, and what was moved. Once they differ, the command is refused when it comes again.
fn arguments_without(person: &Person, is_own: bool, arguments: &str) -> Option<String> {
    let (verb, rest) = arguments.split_once(' ')?;
    if is_own {
        return Some(format!("{verb} {ERASED}"));
    }
    let (player, moved) = rest.split_once(' ').filter(|_| verb != "give-all")?;
    person.as_player.remove_from(player).map(|player| format!("{verb} {player} {moved}"))
}

/// A chargeback, or an order that never ran, can hold a ref that is not among the refs.
fn seal_unpaid(sql: &dyn Sql, is_theirs: impl Fn(&str) -> bool) -> Result<()> {
    let mut found = HashSet::new();
    for query in [
        paged!("chargebacks", key "name" after "?1", "name", "TRUE"),
        paged!("orders", key "id" after "?1", "reference", "reference <> id"),
    ] {
        scan::each(sql, query, &[TEXT], |_, row| {
            found.extend(Some(row.text(0)?).filter(|name| is_theirs(name)).map(str::to_owned));
            Ok(())
        })?;
    }
    for name in found {
        let sealed = sealed(&name);
        let both = params![name.as_str(), sealed.as_str()];
        sql.execute("UPDATE orders SET reference = ?2 WHERE reference = ?1", both)?;
        sql.execute(
            "INSERT INTO chargebacks (name, store, at) SELECT ?2, store, at FROM chargebacks WHERE name = ?1
             ON CONFLICT DO NOTHING",
            both,
        )?;
        sql.execute("DELETE FROM chargebacks WHERE name = ?1", &both[..1])?;
    }
    Ok(())
}
