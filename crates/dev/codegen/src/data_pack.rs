//! Reads the vanilla data pack from the Python package `vanilla-mcdoc`.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::fetch::Packages;
use crate::registries::Registries;

/// The parts of the data pack that a client may need.
#[derive(Deserialize)]
pub(crate) struct DataPack {
    pub(crate) registries: Registries,
    /// Members and `#tags` by the tag's path, such as `block/mineable/axe`.
    pub(crate) tags: BTreeMap<String, Vec<String>>,
}

impl DataPack {
    /// Reads every tag, and the entries of the given registries.
    pub(crate) fn read(packages: &Packages, version: &str, registries: &[&str]) -> Result<Self> {
        let json = packages.run_with_mcdoc(version, include_str!("data_pack.py"), registries)?;
        serde_json::from_slice(&json).with_context(|| format!("reading vanilla-mcdoc {version}"))
    }
}
