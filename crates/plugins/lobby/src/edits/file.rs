//! The files under `data/edits`: one for each lobby, with a line for each block.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::{fs, io};

use keyfall_config::FILE_BYTES_MAX;
use keyfall_host::blocks::AnyBlock;
use keyfall_host::files::Loader;
use valence::prelude::*;

use super::EDITS_MAX;

const FOLDER: &str = "data/edits";
const HEADER: &str = "# The blocks that were placed or broken in the game: x, y, z and the block.\n\
                      # Stop the server before you change this file.\n";

#[derive(Default)]
pub(super) struct Saved {
    pub(super) blocks: BTreeMap<BlockPos, AnyBlock>,
    /// The file as it was read.
    pub(super) bytes: Vec<u8>,
}

pub(super) fn path(lobby: &str) -> String {
    format!("{FOLDER}/{lobby}.txt")
}

/// Which lobby a start builds is not known yet, so the files of all are checked.
pub(super) fn read_all(loader: &Loader<'_>) -> HashMap<String, Saved> {
    let (folder, report, mut files) = (loader.folder(), &loader.context().report, HashMap::new());
    let listed = fs::read_dir(folder.path().join(FOLDER)).inspect_err(|error| {
        if error.kind() != io::ErrorKind::NotFound {
            report.error(FOLDER, format!("cannot read this folder: {error}"));
        }
    });
    for entry in listed.into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let Some(lobby) = name.strip_suffix(".txt").filter(|lobby| !lobby.starts_with('.')) else { continue };
        let bytes = folder.read(&path(lobby)).map_err(|error| format!("cannot read this file: {error}"));
        match bytes.and_then(|bytes| Ok(Saved { blocks: parse(&bytes)?, bytes })) {
            Ok(saved) => drop(files.insert(lobby.to_owned(), saved)),
            Err(fault) => {
                report.error(
                    &path(lobby),
                    format!("{fault}; mend the file, or move it away to do without its edits"),
                );
            }
        }
    }
    files
}

fn parse(bytes: &[u8]) -> Result<BTreeMap<BlockPos, AnyBlock>, String> {
    if bytes.len() > FILE_BYTES_MAX {
        return Err(format!("this file is larger than {} MiB", FILE_BYTES_MAX >> 20));
    }
    let text = str::from_utf8(bytes).map_err(|_| "this file is not UTF-8 text")?.to_ascii_lowercase();
    let mut blocks = BTreeMap::new();
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let line = line.split('#').next().unwrap_or_default().trim();
        if line.is_empty() {
            continue;
        }
        let (position, block) = parse_line(line).map_err(|fault| format!("line {number} {fault}"))?;
        blocks.insert(position, block);
        if blocks.len() > EDITS_MAX {
            return Err(format!("this file has more than {EDITS_MAX} blocks"));
        }
    }
    Ok(blocks)
}

fn parse_line(line: &str) -> Result<(BlockPos, AnyBlock), String> {
    let mut words = line.split_whitespace();
    let [Some(x), Some(y), Some(z)] = [(); 3].map(|()| words.next()?.parse().ok()) else {
        return Err("does not begin with three whole numbers, like 3 65 -2 oak_log[axis=x]".into());
    };
    let written = words.collect::<Vec<_>>().join(" ");
    let block = AnyBlock::parse(&written).ok_or_else(|| {
        format!("has no block of the game: {:?}", written.chars().take(80).collect::<String>())
    })?;
    Ok((BlockPos::new(x, y, z), block))
}

pub(super) fn write(blocks: &BTreeMap<BlockPos, AnyBlock>) -> String {
    let mut text = HEADER.to_owned();
    for (BlockPos { x, y, z }, block) in blocks {
        _ = writeln!(text, "{x} {y} {z} {block}");
    }
    text
}
