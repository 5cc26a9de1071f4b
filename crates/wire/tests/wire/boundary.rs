//! A new release of the game has to touch only this crate.

use std::fs;
use std::path::Path;

use crate::workspace;

/// The crates that speak the protocol, and the tools that are not shipped.
const EXEMPT: [&str; 3] = ["wire", "net", "dev"];
/// What code needs in order to name a packet, an entity's field or a numeric id.
const FORBIDDEN: [&str; 13] = [
    "protocol::packets",
    "valence_protocol",
    "packet_id",
    "S2c",
    "C2s",
    "Clientbound",
    "Serverbound",
    "write_packet(",
    "VarInt",
    "EntityKind",
    "ItemStack",
    "to_raw(",
    "Version::V",
];

fn search(folder: &Path, files: &mut usize, found: &mut Vec<String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if EXEMPT.iter().chain(&["tests"]).any(|name| path.ends_with(name)) {
            continue;
        }
        if path.is_dir() {
            search(&path, files, found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let code = fs::read_to_string(&path).unwrap();
            *files += 1;
            found.extend(
                FORBIDDEN
                    .iter()
                    .filter(|word| code.contains(**word))
                    .map(|word| format!("{}: {word}", path.display())),
            );
        }
    }
}

#[test]
fn no_other_shipped_crate_names_a_packet_or_a_number_of_the_protocol() {
    let (mut files, mut found) = (0, Vec::new());
    for folder in ["crates", "examples"] {
        search(&workspace().join(folder), &mut files, &mut found);
    }
    assert!(files > 100, "only {files} files were searched");
    assert_eq!(found, [""; 0]);
}
