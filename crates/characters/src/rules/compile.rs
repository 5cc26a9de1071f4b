//! From TypeScript to JavaScript. Types are removed, not checked.

use std::path::Path;
use std::thread;

use oxc::allocator::Allocator;
use oxc::ast::AstKind;
use oxc::ast::ast::Expression;
use oxc::codegen::{Codegen, CodegenOptions};
use oxc::diagnostics::Diagnostics;
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::SourceType;
use oxc::transformer::{TransformOptions, Transformer};

const SOURCE_BYTES_MAX: usize = 16 << 10;
/// The compiler recurses once for each level of nesting, and a file can nest once for each of its bytes.
/// Only the part that is used takes memory.
const STACK_BYTES: usize = 256 << 20;

/// A compiled file.
#[derive(Debug)]
pub(crate) struct Script {
    /// What diagnostics call it.
    pub(crate) file: String,
    /// The name under which it exports its function.
    pub(crate) export: String,
    /// The names that it spells out in calls of `element.var`, each with its byte offset.
    pub(crate) reads: Vec<(String, usize)>,
    pub(super) code: String,
}

/// Messages, each with its byte offset.
type Mistakes = Vec<(usize, String)>;

/// Compiles a file that exports its function under one of `names`.
pub(crate) fn compile(file: &str, source: &str, names: &[&str]) -> Result<Script, Mistakes> {
    if source.len() > SOURCE_BYTES_MAX {
        return Err(vec![(0, format!("a rule file holds at most {} KiB", SOURCE_BYTES_MAX >> 10))]);
    }
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        let result =
            thread.spawn_scoped(scope, || translate(file, source, names)).ok().and_then(|it| it.join().ok());
        result.unwrap_or_else(|| Err(vec![(0, "the TypeScript compiler could not run on this file".into())]))
    })
}

fn translate(file: &str, source: &str, names: &[&str]) -> Result<Script, Mistakes> {
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, source, SourceType::ts().with_module(true)).parse();
    refuse(&parsed.diagnostics)?;
    let (mut program, record) = (parsed.program, parsed.module_record);
    if let Some(import) = record.import_entries.iter().find(|import| !import.is_type) {
        return Err(vec![(
            import.statement_span.start as usize,
            "a rule cannot import; copy the code in".into(),
        )]);
    }
    let exports = |name: &str| match name {
        "default" => record.local_export_entries.iter().any(|entry| entry.export_name.is_default()),
        _ => record.exported_bindings.keys().any(|exported| exported.as_str() == name),
    };
    let Some(export) = names.iter().find(|name| exports(name)) else {
        let name = names.first().unwrap_or(&"default");
        return Err(vec![(0, format!("the file must export its function: export function {name}(...)"))]);
    };

    let builder = SemanticBuilder::new_compiler().with_enum_eval(true).with_check_syntax_error(true);
    let built = builder.with_build_nodes(true).build(&program);
    refuse(&built.diagnostics)?;
    let reads = built.semantic.nodes().iter().filter_map(|node| name_read(node.kind())).collect();
    let (scoping, options) = (built.semantic.into_scoping(), TransformOptions::default());
    let transformer = Transformer::new(&allocator, Path::new("rule.ts"), &options);
    refuse(&transformer.build_with_scoping(scoping, &mut program).diagnostics)?;
    let code = Codegen::new().with_options(CodegenOptions::minify()).build(&program).code;
    Ok(Script { file: file.to_owned(), export: (*export).to_owned(), reads, code })
}

fn name_read(node: AstKind<'_>) -> Option<(String, usize)> {
    let AstKind::CallExpression(call) = node else { return None };
    let Expression::StringLiteral(name) = call.arguments.get(1)?.as_expression()?.get_inner_expression()
    else {
        return None;
    };
    let is_read = call.callee.is_specific_member_access("element", "var");
    is_read.then(|| (name.value.as_str().to_owned(), name.span.start as usize))
}

fn refuse(diagnostics: &Diagnostics) -> Result<(), Mistakes> {
    let mistakes: Mistakes = diagnostics
        .errors()
        .map(|it| (it.labels.first().map_or(0, |label| label.offset() as usize), it.message.to_string()))
        .collect();
    if mistakes.is_empty() { Ok(()) } else { Err(mistakes) }
}
