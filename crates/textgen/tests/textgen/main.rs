//! Generators, as their authors would see them.

#![cfg(test)]

mod chances;
mod files;
mod filters;
mod grammar;
mod limits;
mod robustness;
mod shipped;

use std::io;

use keyfall_config::Report;
use keyfall_core::seeded;
use keyfall_textgen::Generator;

/// Compiles the first of `files`, and gives what was reported.
fn compile_files(files: &[(&str, &[u8])]) -> (Option<Generator>, Vec<String>) {
    let read = |name: &str| {
        let file = files.iter().find(|(known, _)| *known == name);
        file.map(|(_, bytes)| bytes.to_vec()).ok_or(io::Error::from(io::ErrorKind::NotFound))
    };
    let report = Report::default();
    (Generator::compile(files[0].0, read, &report), said(&report))
}

fn said(report: &Report) -> Vec<String> {
    report.diagnostics().iter().map(ToString::to_string).collect()
}

fn compile(source: &str) -> (Option<Generator>, Vec<String>) {
    compile_files(&[("a.txt", source.as_bytes())])
}

/// `count` texts of a generator that has nothing to warn of.
fn texts(source: &str, count: usize) -> Vec<String> {
    let (generator, reported) = compile(source);
    assert_eq!(reported, [""; 0], "{source}");
    let (entry, mut rng) = (generator.unwrap().default_entry(), seeded(1));
    (0..count).map(|_| entry.generate(&mut rng).unwrap()).collect()
}

fn text(source: &str) -> String {
    texts(source, 1).remove(0)
}

fn first_text(generator: Option<Generator>) -> String {
    generator.unwrap().default_entry().generate(&mut seeded(1)).unwrap()
}
