//! Makes a script say which line it is on.
//!
//! A thread that is stuck in a built-in gives no stack trace, and neither does a thrown string or a full memory.
//! So each statement first calls [`FUNCTION`] with its line, where another thread can read it.

use oxc::ast::AstKind as Kind;
use oxc::semantic::AstNodes;
use oxc::span::GetSpan;

/// The global that marks call.
pub(crate) const FUNCTION: &str = "__line";

/// `source` with a mark before each statement of a block, and in each arrow function that has no block.
pub(crate) fn insert(source: &str, nodes: &AstNodes<'_>) -> String {
    let breaks: Vec<_> = source.match_indices('\n').map(|(at, _)| at).collect();
    let mark = |at: u32| format!("{FUNCTION}({})", breaks.partition_point(|&it| it < at as usize) + 1);
    let mut additions = Vec::new();
    for node in nodes.iter() {
        if let Kind::ArrowFunctionExpression(arrow) = node.kind()
            && let Some(body) = arrow.get_expression().map(GetSpan::span)
        {
            additions.extend([(body.start, format!("({},", mark(body.start))), (body.end, ")".into())]);
        } else if does_work(node.kind()) && is_block(nodes.parent_kind(node.id())) {
            let start = node.kind().span().start;
            additions.push((start, format!(";{};", mark(start))));
        }
    }
    additions.sort_by_key(|(at, _)| *at);

    let (mut marked, mut done) = (String::new(), 0);
    for (at, text) in additions {
        marked.extend([&source[done..at as usize], &text]);
        done = at as usize;
    }
    marked + &source[done..]
}

fn is_block(kind: Kind<'_>) -> bool {
    matches!(kind, Kind::Program(_) | Kind::BlockStatement(_) | Kind::FunctionBody(_) | Kind::SwitchCase(_))
}

fn does_work(kind: Kind<'_>) -> bool {
    matches!(
        kind,
        Kind::ExpressionStatement(_)
            | Kind::VariableDeclaration(_)
            | Kind::ReturnStatement(_)
            | Kind::ThrowStatement(_)
            | Kind::IfStatement(_)
            | Kind::SwitchStatement(_)
            | Kind::ForStatement(_)
            | Kind::ForInStatement(_)
            | Kind::ForOfStatement(_)
            | Kind::WhileStatement(_)
            | Kind::DoWhileStatement(_)
    )
}
