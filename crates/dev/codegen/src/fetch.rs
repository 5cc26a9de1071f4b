//! Fetches packages through their ordinary clients, and keeps what is needed of them in a cache.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::releases::NPM_VERSION;

/// It writes the data pack's JSON, so it is pinned like the data.
const PYDANTIC: &str = "pydantic==2.14.4";

/// The cache of packages.
pub(crate) struct Packages {
    cache: PathBuf,
    python: OsString,
}

impl Packages {
    pub(crate) fn new(cache: &Path, python: OsString) -> Result<Self> {
        Ok(Self { cache: std::path::absolute(cache)?, python })
    }

    /// A folder with the generated text files of the crate `minecraft_data`.
    pub(crate) fn rust_data(&self, version: &str) -> Result<PathBuf> {
        self.cached(&format!("minecraft_data-{version}"), |folder| {
            // Cargo downloads what a manifest depends on, and says where it put it. Nothing is built.
            let manifest = folder.join("Cargo.toml");
            let package = "[workspace]\n[package]\nname = 'fetch'\nedition = '2024'\n[lib]\npath = 'none.rs'";
            fs::write(&manifest, format!("{package}\n[dependencies]\nminecraft_data = '={version}'\n"))?;
            let mut cargo = Command::new("cargo");
            cargo.args(["metadata", "--format-version=1", "--manifest-path"]).arg(&manifest);
            let metadata: Value = serde_json::from_slice(&run(&mut cargo)?)?;
            let mut packages = metadata["packages"].as_array().into_iter().flatten();
            let found = packages.find(|package| package["name"] == "minecraft_data");
            let path = found.and_then(|package| package["manifest_path"].as_str());
            let generated = Path::new(path.context("cargo did not fetch it")?).with_file_name("generated");
            for file in fs::read_dir(generated)? {
                let file = file?;
                fs::copy(file.path(), folder.join(file.file_name()))?;
            }
            Ok(())
        })
    }

    /// The `data` folder of the npm package `minecraft-data`, with Java Edition's files.
    pub(crate) fn npm_data(&self) -> Result<PathBuf> {
        const DATA: &str = "package/minecraft-data/data";
        let name = format!("minecraft-data-{NPM_VERSION}");
        let folder = self.cached(&name, |folder| {
            let package = format!("minecraft-data@{NPM_VERSION}");
            run(Command::new("npm").args(["pack", "--loglevel=error", &package]).current_dir(folder))?;
            let archive = format!("{name}.tgz");
            let wanted = [format!("{DATA}/pc"), format!("{DATA}/dataPaths.json")];
            run(Command::new("tar").args(["-xzf", &archive]).args(wanted).current_dir(folder))?;
            Ok(fs::remove_file(folder.join(archive))?)
        })?;
        Ok(folder.join(DATA))
    }

    /// Runs a script with the folder that holds the Python package `vanilla-mcdoc` as its first argument.
    /// Returns what it prints.
    pub(crate) fn run_with_mcdoc(&self, version: &str, script: &str, arguments: &[&str]) -> Result<Vec<u8>> {
        let check = "import sys; sys.exit(sys.version_info[:2] != (3, 14))";
        run(Command::new(&self.python).args(["-c", check]))
            .context("Python 3.14 is needed: put `python3.14` on the PATH, or pass `--python <path>`")?;
        let folder = self.cached(&format!("vanilla-mcdoc-{version}"), |folder| {
            let mut pip = Command::new(&self.python);
            pip.args(["-m", "pip", "install", "--quiet", "--no-compile", "--target"]).arg(folder);
            run(pip.args([&format!("vanilla-mcdoc=={version}"), PYDANTIC]))?;
            Ok(())
        })?;
        run(Command::new(&self.python).args(["-I", "-c", script]).arg(folder).args(arguments))
    }

    /// Fills a folder of the cache unless it exists. An interrupted download never gets the final name.
    fn cached(&self, name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let folder = self.cache.join(name);
        if !folder.exists() {
            eprintln!("Fetching {name}");
            let partial = self.cache.join("partial");
            if partial.exists() {
                fs::remove_dir_all(&partial)?;
            }
            fs::create_dir_all(&partial)?;
            fill(&partial).with_context(|| format!("fetching {name}"))?;
            fs::rename(&partial, &folder)?;
        }
        Ok(folder)
    }
}

/// Returns what the command prints. Its complaints go to the terminal.
fn run(command: &mut Command) -> Result<Vec<u8>> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("starting {program}"))?;
    ensure!(output.status.success(), "{program} failed ({})", output.status);
    Ok(output.stdout)
}
