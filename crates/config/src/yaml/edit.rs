//! Changes values in an owner's file, and proves that nothing else changed.

use super::encoding::{decode_bounded, encode_like};
use super::source::Source;
use super::splice::splice;
use super::tree::{self, Tree};
use super::{DEPTH_MAX, FILE_BYTES_MAX, Yaml};
use crate::spelling::fold;

/// One change to a YAML file, for [`edit_yaml`].
///
/// A path is the keys that lead to a value, which match as in [`Node::get`](super::Node::get). In a list, a step is
/// a position that counts from `"0"`.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    path: Vec<String>,
    value: Option<Yaml>,
}

/// Why a file was left as it is.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The file is not valid YAML; this holds the line and the cause.
    #[error("the file cannot be read, so it is left as it is: {0}")]
    Unreadable(String),
    /// The path leads nowhere, or no file can hold the value.
    #[error("\"{path}\" cannot be changed: {reason}")]
    Impossible {
        /// The path of the edit, with dots.
        path: String,
        /// What is in the way.
        reason: String,
    },
    /// The value, named here, cannot be changed without changing something else.
    #[error("\"{0}\" cannot be changed on its own; write it under plain keys, without anchors or aliases")]
    Entangled(String),
}

impl Edit {
    /// Sets the value at `path`, and creates the keys that lead there. The position after a list's last adds to it.
    ///
    /// Of a list or a map, only the entries that differ are written. Keys that stay keep their order.
    pub fn set(path: &[&str], value: impl Into<Yaml>) -> Self {
        Self { value: Some(value.into()), ..Self::remove(path) }
    }

    /// Removes the key or list entry at `path`, if there is one. Its comments stay.
    pub fn remove(path: &[&str]) -> Self {
        Self { path: path.iter().map(|&step| step.to_owned()).collect(), value: None }
    }

    fn apply(&self, root: &mut Yaml) -> Result<(), String> {
        let Some((last, parents)) = self.path.split_last() else { return Err("the path is empty".into()) };
        let depth_left = DEPTH_MAX.checked_sub(self.path.len()).ok_or("it nests too deep")?;
        let Some(value) = &self.value else {
            match parents.iter().try_fold(root, |parent, step| find(parent, step)) {
                Some(Yaml::Map(entries)) => entries.retain(|(key, _)| fold(key) != fold(last)),
                Some(Yaml::List(items)) => {
                    if let Some(at) = last.parse().ok().filter(|&at| at < items.len()) {
                        items.remove(at);
                    }
                }
                _ => {}
            }
            return Ok(());
        };
        if let Some(flaw) = value.flaw(depth_left) {
            return Err(flaw.into());
        }
        *self.path.iter().try_fold(root, |parent, step| find_or_add(parent, step))? = value.clone();
        Ok(())
    }
}

fn find<'a>(parent: &'a mut Yaml, step: &str) -> Option<&'a mut Yaml> {
    match parent {
        Yaml::Map(entries) => {
            entries.iter_mut().rfind(|(key, _)| fold(key) == fold(step)).map(|it| &mut it.1)
        }
        Yaml::List(items) => items.get_mut(step.parse::<usize>().ok()?),
        _ => None,
    }
}

fn find_or_add<'a>(parent: &'a mut Yaml, step: &str) -> Result<&'a mut Yaml, String> {
    if find(parent, step).is_none() {
        let entry = (step.to_owned(), Yaml::Null);
        match parent {
            Yaml::Map(entries) => entries.push(entry),
            Yaml::List(items) if step.parse() == Ok(items.len()) => items.push(Yaml::Null),
            Yaml::List(items) if !items.is_empty() => {
                return Err(format!("\"{step}\" is no position in a list of {}", items.len()));
            }
            // Owners write `[]` for "no keys" too.
            Yaml::Null | Yaml::List(_) => *parent = Yaml::Map(vec![entry]),
            _ => return Err(format!("a single value stands where the key \"{step}\" belongs")),
        }
    }
    find(parent, step).ok_or_else(|| format!("there is no \"{step}\""))
}

/// Gives `file` with all of `edits` made, in order, or says why that cannot be done.
///
/// Comments, indentation, line endings, the encoding and all other values stay as they are. The result is parsed
/// again to prove it, so a change to a value that an alias (`*name`) repeats elsewhere is refused.
///
/// ```
/// use keyfall_config::{Edit, edit_yaml};
///
/// let edits = [Edit::set(&["shop", "price"], 5), Edit::remove(&["shop", "sale"])];
/// let edited = edit_yaml(b"shop:\n  price: 3 # in coins\n  sale: true\n", &edits);
/// assert_eq!(edited.as_deref(), Ok(&b"shop:\n  price: 5 # in coins\n"[..]));
/// ```
pub fn edit_yaml(file: &[u8], edits: &[Edit]) -> Result<Vec<u8>, EditError> {
    let (source, tree) = load(file)?;
    let before = contents(&tree);
    let mut wanted = before.clone();
    for edit in edits {
        edit.apply(&mut wanted)
            .map_err(|reason| EditError::Impossible { path: edit.path.join("."), reason })?;
    }
    if before.reads_as(&wanted) {
        return Ok(file.to_vec());
    }
    for text in splice(&source, &tree.outline, &before, &wanted) {
        let edited = encode_like(file, &text);
        match load(&edited) {
            Ok((_, after)) if contents(&after).reads_as(&wanted) => return Ok(edited),
            Err(too_large) if edited.len() > FILE_BYTES_MAX => return Err(too_large),
            _ => {}
        }
    }
    Err(EditError::Entangled(Vec::from_iter(edits.iter().map(|edit| edit.path.join("."))).join(", ")))
}

/// A file with nothing in it has no keys.
fn contents(tree: &Tree) -> Yaml {
    match Yaml::of(&tree.root) {
        Yaml::Null => Yaml::Map(Vec::new()),
        contents => contents,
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
