//! An item's name or a line of its lore, written shorter without changing how it looks.

use serde_json::{Map, Value as Json};

type Fields = Map<String, Json>;

/// Off unless a text says otherwise. A name and its lore are in italics unless it does.
const OFF: [&str; 4] = ["bold", "underlined", "strikethrough", "obfuscated"];

/// Takes what `safe_text` gives, whose depth is limited.
pub(super) fn shortest(text: Json) -> String {
    let mut parts = Vec::new();
    flatten(&text, &Fields::new(), &mut parts);
    let mut root = Fields::new();
    for key in ["italic", "color"].iter().chain(&OFF) {
        let shared = parts.first().and_then(|first| first.get(*key)).cloned();
        if let Some(value) = shared.filter(|value| parts.iter().all(|part| part.get(*key) == Some(value))) {
            parts.iter_mut().for_each(|part| drop(part.remove(*key)));
            root.insert((*key).to_owned(), value);
        }
    }
    if let [only] = &mut parts[..] {
        root.append(only);
    } else {
        root.insert("text".to_owned(), "".into());
        root.extend((!parts.is_empty()).then(|| ("extra".to_owned(), parts.into())));
    }
    let (short, whole) = (Json::Object(root).to_string(), text.to_string());
    if short.len() < whole.len() { short } else { whole }
}

/// Lists the parts that show something, each with all of its style.
fn flatten(text: &Json, outer: &Fields, parts: &mut Vec<Fields>) {
    let Some(own) = text.as_object() else { return };
    let mut part = outer.clone();
    part.extend(own.iter().filter(|(key, _)| *key != "extra").map(|(key, it)| (key.clone(), it.clone())));
    part.retain(|key, value| !(OFF.contains(&key.as_str()) && *value == false));

    let mut style = part.clone();
    style.retain(|key, _| OFF.contains(&key.as_str()) || ["italic", "color", "font"].contains(&key.as_str()));
    if text["text"] != "" {
        parts.push(part);
    }
    text["extra"].as_array().into_iter().flatten().for_each(|child| flatten(child, &style, parts));
}
