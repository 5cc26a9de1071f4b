//! From TypeScript to JavaScript. Types are removed, not checked.

use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use oxc::allocator::Allocator;
use oxc::ast::AstKind;
use oxc::ast::ast::Expression;
use oxc::codegen::{Codegen, CodegenOptions};
use oxc::diagnostics::Diagnostics;
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::{GetSpan, SourceType};
use oxc::syntax::module_record::ModuleRecord;
use oxc::transformer::{TransformOptions, Transformer};

use crate::{API_MODULE, Cause, marks, watchdog};

/// The size of the largest file that compiles.
pub const SOURCE_BYTES_MAX: usize = 64 << 10;
/// The compiler recurses once for each level of nesting, and a file can nest once for each of its tokens.
/// Only the part of a stack that is used takes memory.
const STACK_BYTES_PER_TOKEN: usize = 16 << 10;
/// The parser tries some brackets in two ways, so even a short file can take it very long.
const TIME_MAX: Duration = Duration::from_secs(5);

/// A compiled file.
#[derive(Debug)]
pub struct Compiled {
    /// What faults call it.
    pub file: String,
    /// What it imports, apart from types, in the order of the file.
    pub imports: Vec<Import>,
    /// The names that it exports, among which may be `default`.
    pub exports: Vec<String>,
    /// The text that it spells out as the arguments of calls.
    pub literals: Vec<Literal>,
    pub(crate) code: String,
    /// Lines and columns of `code` in order, each with its line in the file. All count from 0.
    origins: Vec<((u32, u32), u32)>,
}

/// A statement that needs another module.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import {
    /// The module's name.
    pub from: String,
    /// The byte at which the statement begins.
    pub offset: usize,
    /// Its line, from 1.
    pub(crate) line: u32,
}

/// Text that is spelt out in a call, as in `element.var(self, "might")`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Literal {
    /// The function: a name, or two with a dot between them.
    pub callee: String,
    /// Which argument it is, from 0.
    pub argument: usize,
    /// The text.
    pub text: String,
    /// The byte at which it begins.
    pub offset: usize,
}

/// Why a file does not compile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The byte of the file at which it is.
    pub offset: usize,
    /// What is wrong.
    pub message: String,
}

impl Compiled {
    /// The file's own line, from 1, of the innermost call in a stack trace that is in this file.
    pub fn line_in(&self, stack: &str) -> Option<u32> {
        let prefix = format!("{}:", self.file);
        stack.lines().find_map(|frame| {
            let (line, column) = frame.rsplit_once(&prefix)?.1.trim_end_matches(')').split_once(':')?;
            let at = (line.parse::<u32>().ok()?.checked_sub(1)?, column.parse().ok()?);
            let after = self.origins.partition_point(|(place, _)| *place < at);
            let near = self.origins.iter().skip(after.saturating_sub(1)).take(2);
            near.min_by_key(|((line, _), _)| line.abs_diff(at.0)).map(|(_, line)| line + 1)
        })
    }
}

/// Compiles a script for an [`Instance`](crate::Instance). It may import `"keyfall"` and nothing else.
pub fn compile(file: &str, source: &str) -> Result<Compiled, Vec<Mistake>> {
    under_watch(file, source, |file, source| {
        let (plain, marked) = translate(file, source)?;
        if let Some(import) = plain.imports.iter().find(|import| import.from != API_MODULE) {
            let message = format!("a script can import only \"{API_MODULE}\", not {:?}", import.from);
            return Err(vec![Mistake { offset: import.offset, message }]);
        }
        // Marks add no lines, so the origins still hold for the file as it was written.
        let (Compiled { code, origins, .. }, _) = translate(file, &marked)?;
        Ok(Compiled { code, origins, ..plain })
    })
}

/// Compiles a file for [`Pure`](crate::Pure), which loads no imports. It gets no marks, since they would count as steps.
pub fn compile_pure(file: &str, source: &str) -> Result<Compiled, Vec<Mistake>> {
    under_watch(file, source, |file, source| Ok(translate(file, source)?.0))
}

/// Gives `work` a deep stack, and walks away from it when its time is up.
fn under_watch(
    file: &str,
    source: &str,
    work: fn(&str, &str) -> Result<Compiled, Vec<Mistake>>,
) -> Result<Compiled, Vec<Mistake>> {
    let refusal = |message| Err(vec![Mistake { offset: 0, message }]);
    if source.len() > SOURCE_BYTES_MAX {
        return refusal(format!("a script holds at most {} KiB", SOURCE_BYTES_MAX >> 10));
    }
    let tokens = source.bytes().filter(u8::is_ascii_punctuation).count() + source.split_whitespace().count();
    let ((done, result), own) = (mpsc::channel(), (file.to_owned(), source.to_owned()));
    let overdue = done.clone();
    let spawned = watchdog::spawn(
        source,
        TIME_MAX,
        (tokens + 256) * STACK_BYTES_PER_TOKEN,
        move || drop(overdue.send(None)),
        move |watch| drop(done.send(Some(watch.turn(|| work(&own.0, &own.1)).0))),
    );
    match spawned.map(|()| result.recv()) {
        Ok(Ok(Some(compiled))) => compiled,
        Ok(Ok(None)) => refusal(format!(
            "this file takes more than {} s to compile; remove it, and restart a running server to end the compiler",
            TIME_MAX.as_secs()
        )),
        Err(cause @ Cause::Stuck) => refusal(format!("this file {cause}")),
        _ => refusal("the TypeScript compiler could not run on this file".into()),
    }
}

/// The compiled file, and its source with marks.
fn translate(file: &str, source: &str) -> Result<(Compiled, String), Vec<Mistake>> {
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, source, SourceType::ts().with_module(true)).parse();
    refuse(&parsed.diagnostics)?;
    let (mut program, record) = (parsed.program, parsed.module_record);
    let mut exports: Vec<_> = record.exported_bindings.keys().map(|name| name.as_str().to_owned()).collect();
    if record.local_export_entries.iter().any(|entry| entry.export_name.is_default()) {
        exports.push("default".into());
    }

    let builder = SemanticBuilder::new_compiler().with_enum_eval(true).with_check_syntax_error(true);
    let built = builder.with_build_nodes(true).build(&program);
    refuse(&built.diagnostics)?;
    let nodes = built.semantic.nodes();
    let literals = nodes.iter().filter_map(|node| literals(node.kind())).flatten().collect();
    let marked = marks::insert(source, nodes);

    let (scoping, options) = (built.semantic.into_scoping(), TransformOptions::default());
    let transformer = Transformer::new(&allocator, Path::new("script.ts"), &options);
    refuse(&transformer.build_with_scoping(scoping, &mut program).diagnostics)?;
    let options = CodegenOptions { source_map_path: Some(file.into()), ..CodegenOptions::default() };
    let written = Codegen::new().with_options(options).build(&program);
    let tokens = written.map.iter().flat_map(|map| map.get_tokens());
    let origins = tokens.map(|it| ((it.get_dst_line(), it.get_dst_col()), it.get_src_line())).collect();
    let (file, imports) = (file.to_owned(), imports(source, &record));
    Ok((Compiled { file, imports, exports, literals, code: written.code, origins }, marked))
}

fn imports(source: &str, record: &ModuleRecord<'_>) -> Vec<Import> {
    let mut imports = Vec::new();
    for (from, requests) in record.requested_modules.iter() {
        for request in requests.iter().filter(|request| !request.is_type) {
            let span = request.statement_span;
            let mut names = record.import_entries.iter().filter(|it| it.statement_span == span).peekable();
            if names.peek().is_none() || names.any(|name| !name.is_type) {
                let offset = span.start as usize;
                let line = source[..offset].matches('\n').count() as u32 + 1;
                imports.push(Import { from: from.as_str().to_owned(), offset, line });
            }
        }
    }
    imports.sort_by_key(|import| import.offset);
    imports
}

fn literals(node: AstKind<'_>) -> Option<Vec<Literal>> {
    let AstKind::CallExpression(call) = node else { return None };
    let name = |it: &Expression<'_>| Some(it.get_identifier_reference()?.name.as_str().to_owned());
    let callee = match call.callee.get_inner_expression().as_member_expression() {
        Some(member) => format!("{}.{}", name(member.object())?, member.static_property_name()?),
        None => name(&call.callee)?,
    };
    let literals = call.arguments.iter().enumerate().filter_map(|(argument, it)| {
        let Expression::StringLiteral(text) = it.as_expression()?.get_inner_expression() else { return None };
        let offset = text.span().start as usize;
        Some(Literal { callee: callee.clone(), argument, text: text.value.as_str().to_owned(), offset })
    });
    Some(literals.collect())
}

fn refuse(diagnostics: &Diagnostics) -> Result<(), Vec<Mistake>> {
    let mistakes = diagnostics.errors().map(|it| Mistake {
        offset: it.labels.first().map_or(0, |label| label.offset() as usize),
        message: it.message.to_string(),
    });
    let mistakes: Vec<_> = mistakes.collect();
    if mistakes.is_empty() { Ok(()) } else { Err(mistakes) }
}
