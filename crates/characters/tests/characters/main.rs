//! The library as a plugin uses it.

#![allow(clippy::unwrap_used)]

mod files;
mod lists;
mod pools;
mod rules;

use keyfall_characters::*;
use keyfall_config::Context;
use serde_json::{Value as Json, json};

fn try_load(files: &[(&str, String)]) -> Result<Framework, Problems> {
    Framework::load(&Files::new("", files.iter().cloned()), &Context::default())
}

/// A character schema with these further keys.
fn miner(keys: Json) -> (&'static str, String) {
    let mut schema = json!({ "id": "miner", "name": "Miner", "elementType": "character" });
    schema.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    ("schemas/miner.json", format!("{schema:#}"))
}

fn inputs(values: Json) -> Inputs {
    serde_json::from_value(values).unwrap()
}

#[track_caller]
fn assert_refused(loaded: Result<Framework, Problems>, fragment: &str) {
    let problems = loaded.unwrap_err().to_string();
    assert!(problems.contains(fragment), "{fragment:?} is not in {problems}");
}
