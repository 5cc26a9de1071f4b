//! Changes one list in an owner's file, and proves that nothing else changed.

use super::encoding::{decode_bounded, encode_like};
use super::source::Source;
use super::splice::Splicer;
use super::tree::{self, Entry, Kind, Tree, Value};
use crate::spelling::fold;

/// Why a file was left as it is.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The file is not valid YAML; this holds the line and the cause.
    #[error("the file cannot be read, so it is left as it is: {0}")]
    Unreadable(String),
    /// The list, named here, cannot be changed without changing something else.
    #[error(
        "\"{0}\" cannot be changed on its own; write it as a plain list under plain keys, without aliases"
    )]
    Entangled(String),
}

/// Gives `file` with the list at `path` set to `values`. The list and its parents are created if missing.
///
/// Comments, line endings, the encoding and all other values stay as they are, byte for byte.
pub fn set_string_list(file: &[u8], path: &[&str], values: &[String]) -> Result<Vec<u8>, EditError> {
    let (source, before) = load(file)?;
    let entangled = || EditError::Entangled(path.join("."));
    let text = Splicer::new(&source).set(&before.outline, path, values).ok_or_else(entangled)?;
    let edited = encode_like(file, &text);
    match load(&edited) {
        Ok((_, after)) if only_list_changed(&before.root, &after.root, path, values) => Ok(edited),
        Err(too_large) if edited.len() > super::FILE_BYTES_MAX => Err(too_large),
        _ => Err(entangled()),
    }
}

fn load(bytes: &[u8]) -> Result<(Source, Tree), EditError> {
    let source = Source::new(decode_bounded(bytes).map_err(EditError::Unreadable)?);
    let tree = tree::load(&source).map_err(|problems| {
        let first =
            problems.first().map(|it| format!("line {}: {}", source.line_number(it.span.start), it.message));
        EditError::Unreadable(first.unwrap_or_default())
    })?;
    Ok((source, tree))
}

fn only_list_changed(before: &Value, after: &Value, path: &[&str], values: &[String]) -> bool {
    let Some((key, path)) = path.split_first() else {
        let Kind::List(items) = &after.kind else { return false };
        let is_text =
            |(item, value): (&Value, &String)| matches!(&item.kind, Kind::Text(text) if text == value);
        return items.len() == values.len() && items.iter().zip(values).all(is_text);
    };
    let key = fold(key);
    let split = |value| entries(value).iter().partition::<Vec<_>, _>(|entry| fold(&entry.key) == key);
    let ((old, old_others), (new, new_others)) = (split(before), split(after));
    let nothing = Value::default();
    let old = old.last().map_or(&nothing, |entry| &entry.value);
    same_entries(&old_others, &new_others)
        && new.last().is_some_and(|new| only_list_changed(old, &new.value, path, values))
}

fn entries(value: &Value) -> &[Entry] {
    match &value.kind {
        Kind::Map(map) => &map.entries,
        _ => &[],
    }
}

fn same_entries(a: &[&Entry], b: &[&Entry]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.key == b.key && same(&a.value, &b.value))
}

fn same(a: &Value, b: &Value) -> bool {
    match (&a.kind, &b.kind) {
        (Kind::Null, Kind::Null) => true,
        (Kind::Text(a), Kind::Text(b)) => a == b,
        (Kind::List(a), Kind::List(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b)),
        (Kind::Map(a), Kind::Map(b)) => {
            same_entries(&Vec::from_iter(&a.entries), &Vec::from_iter(&b.entries))
        }
        _ => false,
    }
}
