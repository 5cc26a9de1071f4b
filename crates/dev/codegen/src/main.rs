//! Writes `crates/wire/data`, the tables of Minecraft's names and numbers, from published packages.
//!
//! This is a development tool. Its output is committed, so building Keyfall needs neither it nor the
//! network. It knows nothing of the other crates. To add a release, add a row to [`releases::RELEASES`].

mod data_pack;
mod fetch;
mod game;
mod login_packet;
mod names;
mod npm_data;
mod registries;
mod releases;
mod rust_data;
mod sections;
mod table;
mod tags;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};

use crate::fetch::Packages;
use crate::game::Game;
use crate::names::Names;
use crate::releases::RELEASES;
use crate::table::Table;

fn main() -> Result<()> {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).context("no workspace")?;
    let target = env::var_os("CARGO_TARGET_DIR").map_or_else(|| workspace.join("target"), PathBuf::from);
    let packages = Packages::new(&target.join("codegen"), python()?)?;

    // Nothing is written until every release has been read, so a failure leaves the old tables whole.
    let mut files = Vec::new();
    let mut names = Names::default();
    for release in RELEASES {
        let protocol = release.protocol;
        let game = Game::load(release, &packages).with_context(|| format!("reading protocol {protocol}"))?;
        names.add(&game)?;
        let table = Table::new(release, game).with_context(|| format!("tabulating protocol {protocol}"))?;
        files.push((format!("{protocol}.json.gz"), table.compress()?));
    }
    files.push(("names.txt".to_owned(), names.to_string().into_bytes()));

    let folder = workspace.join("crates/wire/data");
    fs::create_dir_all(&folder)?;
    for (name, bytes) in files {
        fs::write(folder.join(&name), &bytes).with_context(|| format!("writing {name}"))?;
        println!("{name}: {} bytes", bytes.len());
    }
    Ok(())
}

/// The interpreter that the command line names.
fn python() -> Result<OsString> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    match arguments.as_slice() {
        [] => Ok("python3.14".into()),
        [flag, python] if flag == "--python" => Ok(python.clone()),
        _ => bail!("usage: cargo run -p keyfall-codegen [-- --python <path of Python 3.14>]"),
    }
}
