//! Text, which 1.20.1 reads as JSON and later versions as NBT.

use std::io::Write;

use anyhow::Result;
use keyfall_config::Styled;
use serde_json::{Map, Value as Json, json};
use valence_nbt::{Compound, Value};
use valence_protocol::Encode;

use crate::Version;
use crate::nbt::{self, Nameless};

/// A field that holds text.
pub(crate) struct Text<'a>(pub(crate) Version, pub(crate) &'a Styled);

impl Encode for Text<'_> {
    fn encode(&self, out: impl Write) -> Result<()> {
        let Self(version, text) = self;
        if !version.is_modern() {
            return text.to_json().encode(out);
        }
        let mut component = text.to_component();
        let children = component.get_mut("extra").and_then(Json::as_array_mut);
        children.into_iter().flatten().filter_map(Json::as_object_mut).for_each(rename_events);
        Nameless(&nbt::of_json(component)).encode(out)
    }
}

/// The text of an item or a sign, which anyone may have written.
pub(crate) fn of_stored(stored: &Value) -> Compound {
    nbt::of_json(keyfall_anvil::safe_text(stored))
}

fn rename_events(child: &mut Map<String, Json>) {
    if let Some(mut hover) = child.remove("hoverEvent") {
        let mut contents = hover["contents"].take();
        let children = contents.get_mut("extra").and_then(Json::as_array_mut);
        children.into_iter().flatten().filter_map(Json::as_object_mut).for_each(rename_events);
        child.insert("hover_event".into(), json!({ "action": "show_text", "value": contents }));
    }
    if let Some(click) = child.remove("clickEvent").as_ref().and_then(click) {
        child.insert("click_event".into(), click);
    }
}

/// A modern client disconnects at a click that it cannot take, so such a one is left out.
fn click(event: &Json) -> Option<Json> {
    let (action, value) = (event["action"].as_str()?, event["value"].as_str()?);
    let (key, value) = match action {
        "open_url" if is_web_address(value) => ("url", json!(value)),
        "run_command" | "suggest_command" if !value.contains(|c: char| c == '§' || c.is_ascii_control()) => {
            ("command", json!(value))
        }
        "copy_to_clipboard" => ("value", json!(value)),
        "change_page" => ("page", json!(value.parse().ok().filter(|page: &i32| *page > 0)?)),
        _ => return None,
    };
    Some(json!({ "action": action, key: value }))
}

/// Whether Java's `URI` takes it, and the game allows its scheme.
pub(crate) fn is_web_address(address: &str) -> bool {
    let rest =
        address.strip_prefix("https://").or_else(|| address.strip_prefix("http://")).unwrap_or_default();
    let is_allowed = |c: char| c.is_alphanumeric() || "-._~:/?#@!$&'()*+,;=%".contains(c);
    let is_escape = |after: &str| after.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
    rest.starts_with(char::is_alphanumeric)
        && rest.chars().all(is_allowed)
        && rest.matches('#').count() <= 1
        && rest.split('%').skip(1).all(is_escape)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_click_that_would_disconnect_a_modern_client_is_left_out() {
        let click = |action: &str, value: &str| click(&json!({ "action": action, "value": value }));
        assert_eq!(
            click("open_url", "https://a.example/b%20c#d").unwrap()["url"],
            "https://a.example/b%20c#d"
        );
        assert_eq!(click("run_command", "/crate vote").unwrap()["command"], "/crate vote");
        for address in
            ["a.example", "https://", "https://a.example/b c", "https://a.example/100%", "file:///a"]
        {
            assert_eq!(click("open_url", address), None, "{address}");
        }
        assert_eq!([click("run_command", "/say a\nb"), click("change_page", "0")], [None, None]);
    }
}
