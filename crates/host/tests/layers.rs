//! The host's modules form layers, so no import can close a cycle.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::fs;
use std::path::Path;

/// From the lowest up. A module may use those before it.
const ORDER: &str = "clock error events mutex outgoing port rate settings \
                     players files permissions placeholders items storage backups health hold \
                     effects chat prompts commands previews reports stats \
                     terrain crowd boards looks inventory menus app blocks cutscene scene \
                     sessions network router metrics money loot player_mut hub";

fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).flat_map(|line| [line, "\n"]).collect()
}

/// The words that follow `crate::`, alone or in braces.
fn imports(code: &str) -> impl Iterator<Item = &str> {
    code.split("crate::").skip(1).flat_map(|rest| {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let end = if rest.starts_with('{') { rest.find('}') } else { rest.find(|c| !is_word(c)) };
        rest[..end.unwrap()].split(move |c| !is_word(c)).filter(|word| !word.is_empty())
    })
}

#[test]
fn no_module_uses_one_above_it() {
    let order: Vec<&str> = ORDER.split_whitespace().collect();
    let place = |module: &str| order.iter().position(|known| *known == module);
    let mut faults = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module == "lib" {
            continue;
        }
        let own = place(module).unwrap_or_else(|| panic!("{module} has no place in the order"));
        // `Icon` is another crate's. Any other name of the root would hide the module that it comes from.
        let is_fault = |used: &&str| *used != "Icon" && place(used).is_none_or(|theirs| theirs > own);
        faults.extend(imports(&code(&path)).filter(is_fault).map(|used| format!("{module} uses {used}")));
    }
    assert_eq!(faults, [""; 0]);
}
