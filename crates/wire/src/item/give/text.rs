//! A name or a line of lore in as few bytes as will look the same.

use keyfall_anvil::safe_text;
use serde_json::Value as Json;
use valence_nbt::Value;

use super::{ServerVersion, snbt};
use crate::nbt;

/// A stored text as the version has it: NBT, or JSON in a string.
pub(super) fn of(stored: &Value, version: ServerVersion) -> Value {
    let mut text = shortened(safe_text(stored));
    if version >= ServerVersion::NBT_TEXT {
        return nbt::value(text).unwrap_or_else(|| "".into());
    }
    text.sort_all_objects();
    // The string around it has no escapes for these, so JSON's own stand in. They occur only within its strings.
    let mut json = String::new();
    for c in text.to_string().chars() {
        if snbt::is_unprintable(c) || (c == ' ' && json.ends_with(' ')) {
            json += &format!("\\u{:04x}", u32::from(c));
        } else {
            json.push(c);
        }
    }
    json.into()
}

fn shortened(text: Json) -> Json {
    let Json::Object(mut parent) = text else { return text };
    let mut children = match parent.remove("extra") {
        Some(Json::Array(children)) => children,
        _ => Vec::new(),
    };
    if parent.get("text").is_some_and(|text| text == "")
        && let Some(Json::Object(first)) = children.first()
        // Siblings would inherit the style of a child that became their parent.
        && (children.len() == 1 || first.keys().eq(["text"]))
    {
        parent.remove("text");
        parent.extend(first.clone());
        if children.len() == 1 {
            return shortened(parent.into());
        }
        children.remove(0);
    }
    let head = match parent.get("text") {
        Some(plain) if parent.len() == 1 => plain.clone(),
        _ => parent.into(),
    };
    if children.is_empty() {
        return head;
    }
    // The first of a list is the parent of the rest.
    [head].into_iter().chain(children.into_iter().map(shortened)).collect()
}
