//! The crate's public API, as owners' files exercise it. One binary keeps linking short.

mod edited_values;
mod edits;
mod effects;
mod items;
mod menus;
mod permissions;
mod robustness;
mod text;
mod yaml;

use std::sync::Arc;

use keyfall_config::{Context, Document, Names, Node};

fn names() -> Names {
    let items = "stone paper arrow barrier diamond_helmet tripwire_hook grass potion gray_stained_glass_pane \
                 trial_key short_grass chest";
    let sounds = ["block.note_block.hat", "block.bell.use", "ui.button.click", "block.ender_chest.open"];
    Names::new(items.split(' '), sounds, ["flame", "happy_villager"])
        .with_enchantments(vec!["mending", "sharpness", "unbreaking"])
        .with_trims(vec!["flow", "tide"], vec!["gold"])
        .with_component_check(
            |written| if written.contains("bad") { Err("it is bad".into()) } else { Ok(()) },
        )
}

/// Runs `reader` over a file, and gives its result with every diagnostic.
fn read<T>(file: impl AsRef<[u8]>, reader: impl FnOnce(&Node) -> T) -> (T, Vec<String>) {
    let cx = Context { names: Arc::new(names()), ..Context::default() };
    let document = Document::parse("a.yml", file.as_ref(), &cx);
    let value = reader(&document.root());
    document.warn_unknown_keys();
    let diagnostics = cx.report.diagnostics();
    assert!(diagnostics.iter().all(|it| it.snippet().starts_with(&it.to_string())));
    (value, diagnostics.iter().map(ToString::to_string).collect())
}

#[track_caller]
fn read_clean<T>(file: impl AsRef<[u8]>, reader: impl FnOnce(&Node) -> T) -> T {
    let (value, diagnostics) = read(file, reader);
    assert_eq!(diagnostics, [""; 0]);
    value
}

/// Checks that each diagnostic holds its expected words, and that there are no others.
#[track_caller]
fn assert_reported(diagnostics: &[String], expected: &[&str]) {
    let matches = diagnostics.iter().zip(expected).all(|(found, words)| found.contains(words));
    assert!(matches && diagnostics.len() == expected.len(), "expected {expected:#?}, found {diagnostics:#?}");
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
