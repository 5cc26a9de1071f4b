//! Texts a second from the shipped generators, and the time to compile one.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

use std::path::Path;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use keyfall_config::Report;
use keyfall_core::seeded;
use keyfall_textgen::Generator;

fn shipped(name: &str) -> Generator {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../config/generators/{name}.txt"));
    Generator::open(&path, &Report::default()).expect("the shipped generators compile")
}

fn relics(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("generate");
    group.throughput(Throughput::Elements(1));
    for name in ["relics", "reliquias"] {
        let (entry, mut rng) = (shipped(name).default_entry(), seeded(1));
        group.bench_function(name, |bencher| bencher.iter(|| entry.generate(&mut rng)));
    }
    group.finish();
    criterion.bench_function("compile/relics", |bencher| bencher.iter(|| shipped("relics")));
}

criterion_group!(benches, relics);
criterion_main!(benches);
