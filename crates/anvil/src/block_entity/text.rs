//! Text of any version, as JSON that any client accepts.
//!
//! A client fails on broken JSON, and also on good JSON that is no text component, such as `{}`. So nothing
//! is passed through: each component is rebuilt from the parts that are safe. Click and hover events are left
//! out, as are scores and selectors, which only the game's own server could fill in.

use serde_json::{Map, Value as Json};
use valence_nbt::{Compound, List, Value};

use crate::chunk::DataVersion;
use crate::nbt;

pub(super) const BLANK: &str = r#"{"text":""}"#;

const DEPTH_MAX: usize = 16;
/// Room for a line with a colour for each letter, and far below the 64 KiB that an NBT string can hold.
const JSON_BYTES_MAX: usize = 8 << 10;
const STYLES: [&str; 5] = ["bold", "italic", "underlined", "strikethrough", "obfuscated"];
const COLORS: &str = "black dark_blue dark_green dark_aqua dark_red dark_purple gold gray dark_gray blue green aqua \
                      red light_purple yellow white";

pub(super) fn json(stored: &Value, version: DataVersion) -> String {
    let loose = match stored {
        Value::String(written) if version < DataVersion::NBT_TEXT => parse(written),
        other => from_nbt(other),
    };
    let json = Json::Object(component(&loose, 1)).to_string();
    if json.len() <= JSON_BYTES_MAX { json } else { BLANK.to_owned() }
}

/// A text from anyone, which is NBT or else JSON in a string, as a component that no client fails on.
pub fn safe_text(stored: &Value) -> Json {
    let loose = if let Value::String(written) = stored { parse(written) } else { from_nbt(stored) };
    Json::Object(component(&loose, 1))
}

fn parse(written: &str) -> Json {
    match serde_json::from_str(written) {
        // A price of 1.50 is valid JSON, but was never meant as a number.
        Ok(Json::Number(_)) | Err(_) => written.into(),
        Ok(json) => json,
    }
}

fn from_nbt(value: &Value) -> Json {
    match value {
        Value::String(text) => text.as_str().into(),
        Value::Byte(flag) => (*flag != 0).into(),
        Value::Int(number) => (*number).into(),
        Value::List(list) => from_list(list),
        Value::Compound(fields) => from_compound(fields),
        _ => Json::Null,
    }
}

/// Borrows where `nbt::elements` copies: a copy at every level would multiply a deep text by its depth.
fn from_list(list: &List) -> Json {
    match list {
        List::String(strings) => strings.as_slice().into(),
        List::List(lists) => lists.iter().map(from_list).collect(),
        List::Compound(compounds) => compounds.iter().map(from_compound).collect(),
        _ => Json::Null,
    }
}

fn from_compound(fields: &Compound) -> Json {
    match nbt::wrapped(fields) {
        Some(element) => from_nbt(element),
        None => fields.iter().map(|(key, field)| (key.clone(), from_nbt(field))).collect(),
    }
}

fn component(loose: &Json, depth: usize) -> Map<String, Json> {
    match loose {
        _ if depth > DEPTH_MAX => literal(&Json::Null),
        Json::Object(fields) => from_fields(fields, depth),
        // The first element of a list lends its style to the rest.
        Json::Array(parts) => {
            let Some((first, rest)) = parts.split_first() else { return literal(&Json::Null) };
            let mut parent = component(first, depth + 1);
            append(&mut parent, "extra", rest, depth);
            parent
        }
        plain => literal(plain),
    }
}

fn from_fields(fields: &Map<String, Json>, depth: usize) -> Map<String, Json> {
    let string = |key: &str| fields.get_key_value(key).filter(|(_, value)| value.is_string());
    let list = |key: &str| fields.get(key).and_then(Json::as_array).map_or(&[][..], Vec::as_slice);
    let owned = |(key, value): (&String, &Json)| (key.clone(), value.clone());

    let mut safe = match (fields.get("text"), string("translate").or_else(|| string("keybind"))) {
        (None, Some(key)) => {
            let mut looked_up = [Some(key), string("fallback")].into_iter().flatten().map(owned).collect();
            append(&mut looked_up, "with", list("with"), depth);
            looked_up
        }
        (text, _) => literal(text.unwrap_or(&Json::Null)),
    };
    safe.extend(string("color").filter(|(_, color)| color.as_str().is_some_and(is_color)).map(owned));
    safe.extend(string("font").filter(|(_, font)| font.as_str().is_some_and(is_id)).map(owned));
    safe.extend(
        STYLES.iter().filter_map(|&style| Some((style.into(), fields.get(style)?.as_bool()?.into()))),
    );
    append(&mut safe, "extra", list("extra"), depth);
    safe
}

fn literal(plain: &Json) -> Map<String, Json> {
    let text = match plain {
        Json::String(text) => text.clone(),
        Json::Number(_) | Json::Bool(_) => plain.to_string(),
        _ => String::new(),
    };
    Map::from_iter([("text".into(), text.into())])
}

/// Adds children to a list of `parent`, without ever leaving an empty list, which a client refuses.
fn append(parent: &mut Map<String, Json>, key: &str, children: &[Json], depth: usize) {
    if !children.is_empty()
        && let Json::Array(list) = parent.entry(key).or_insert(Json::Array(Vec::new()))
    {
        list.extend(children.iter().map(|child| Json::Object(component(child, depth + 1))));
    }
}

fn is_color(color: &str) -> bool {
    match color.strip_prefix('#') {
        Some(digits) => digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()),
        None => COLORS.split(' ').any(|known| known == color),
    }
}

/// Whether every version takes this for an id, like `my_pack:ruby`. One that does not ends the connection.
pub fn is_id(id: &str) -> bool {
    let (namespace, path) = id.split_once(':').unwrap_or(("minecraft", id));
    let is_word =
        |word: &str| word.chars().all(|char| matches!(char, 'a'..='z' | '0'..='9' | '_' | '-' | '.'));
    namespace != ".." && is_word(namespace) && path.split('/').all(is_word)
}
