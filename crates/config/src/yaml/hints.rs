//! Names the slip behind a syntax error. A parser says where it gave up, which for a stray quote may be
//! many lines later, and in terms of the YAML grammar.

use super::source::Source;
use super::{Problem, Span};

/// Every recognised slip in the file, and the parser's own complaint when none of them explains it.
pub(super) fn explain(source: &Source, complaint: Problem) -> Vec<Problem> {
    let failed_line = source.whole_line(complaint.span.start);
    let mut slips = find_slips(source);
    if slips.first().is_none_or(|first| first.span.start >= failed_line.end) {
        let advice = advice_for(&complaint.message, source.slice(failed_line));
        slips.push(Problem::error(complaint.span, format!("{}; {advice}", complaint.message)));
    }
    slips
}

fn advice_for(complaint: &str, line: &str) -> &'static str {
    let advice = [
        ("control characters", "delete the invisible character here"),
        ("escape", "write `\\\\` for a backslash, or use single quotes"),
        ("anchor", "text that starts with `*` or `&` needs quotes"),
        ("alias", "text that starts with `*` needs quotes"),
        (
            "mapping values",
            "check the indentation, end the line above with `:`, or quote text that holds `: `",
        ),
        ("expected ':'", "write `key: value`, with a space after the colon"),
        ("expected ','", "close the bracket, or put quotes around text that starts with one"),
    ];
    if line.contains('\t') {
        return "replace the tab with spaces";
    }
    let known = advice.iter().find(|(cause, _)| complaint.contains(cause));
    known.map_or("check that this line is indented like its neighbours", |(_, advice)| advice)
}

fn find_slips(source: &Source) -> Vec<Problem> {
    let mut slips = Vec::new();
    let mut quoted_until = 0;
    let mut block_text_indent = None;
    for &start in source.line_starts() {
        let line = source.rest_of_line(start);
        let body = line.trim_start();
        let indent = line.len() - body.len();
        if start < quoted_until || body.is_empty() || block_text_indent.is_some_and(|outer| indent > outer) {
            continue;
        }
        block_text_indent = None;
        if body.starts_with('#') {
            continue;
        }
        if line[..indent].contains(|c| c != ' ') {
            let culprit = if line[..indent].contains('\t') { "a tab" } else { "a non-breaking space" };
            let message = format!("this line is indented with {culprit}; use plain spaces");
            slips.push(Problem::error(start..start + indent, message));
        }
        if let Some(message) = left_by_pasting(body) {
            slips.push(Problem::error(start + indent..start + line.len(), message));
        }
        let Some(value) = value_of(body) else { continue };
        let span = start + line.len() - value.len()..start + line.len();
        if value.starts_with(['|', '>']) && value.trim_end().len() <= 3 {
            block_text_indent = Some(indent);
        } else if value.starts_with(['"', '\'']) {
            match closing_quote(source, span) {
                Ok(end) => quoted_until = end,
                Err(slip) => slips.push(slip),
            }
        } else if let Some(opening) = misread_opening(value) {
            slips.push(needs_quotes(span, opening));
        }
    }
    slips
}

/// What copying from a web page or a chat leaves in a line.
fn left_by_pasting(body: &str) -> Option<&'static str> {
    let after_key = body.trim_start_matches(|c: char| c.is_alphanumeric() || "_-".contains(c));
    if body.starts_with("```") {
        Some("this is a Markdown code fence, not YAML; remove the line")
    } else if after_key.starts_with(":\u{a0}") || body.starts_with("-\u{a0}") {
        Some("the space before this value is a non-breaking one; retype it")
    } else {
        None
    }
}

/// What follows the `- ` and `key: ` of a line, if it has either.
pub(super) fn value_of(body: &str) -> Option<&str> {
    let entry = body.strip_prefix("- ").map(str::trim_start);
    let rest = entry.unwrap_or(body);
    let is_key = |key: &str| !key.starts_with(['"', '\'', '{', '[', '%', '&']) && !key.contains(" #");
    rest.split_once(": ").filter(|(key, _)| is_key(key)).map(|(_, value)| value.trim_start()).or(entry)
}

fn closing_quote(source: &Source, value: Span) -> Result<usize, Problem> {
    let rest = source.slice(value.start..source.text.len());
    let quote = &rest[..1];
    let end = quoted_length(rest).map(|length| value.start + length);
    let ends_cleanly = |end: usize| {
        let after = source.rest_of_line(end);
        after.trim().is_empty()
            || after.starts_with([',', ':', ']', '}'])
            || after.trim_start().starts_with("# ")
    };
    match end {
        Some(end) if ends_cleanly(end) => Ok(end),
        Some(end) if end <= value.end && source.rest_of_line(end).trim_start().starts_with('#') => Ok(end),
        Some(end) if end <= value.end => {
            let inner = if quote == "'" { "''" } else { "\\\"" };
            let message =
                format!("text goes on after this closing quote; remove it, or write {inner} for a quote");
            Err(Problem::error(end - 1..end, message))
        }
        _ => Err(Problem::error(value, format!("this quote is never closed; end the text with {quote}"))),
    }
}

/// The length of the quoted scalar that `text` starts with.
pub(super) fn quoted_length(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate().peekable();
    let (_, quote) = bytes.next()?;
    while let Some((at, byte)) = bytes.next() {
        if byte == b'\\' && quote == b'"' {
            bytes.next();
        } else if byte == quote && bytes.next_if(|&(_, next)| quote == b'\'' && next == quote).is_none() {
            return Some(at + 1);
        }
    }
    None
}

/// The first character of an unquoted text, when YAML takes it for syntax.
fn misread_opening(value: &str) -> Option<&str> {
    let (opening, rest) = value.split_at_checked(1)?;
    let after_name = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_-".contains(c));
    let named = after_name.len() < rest.len();
    let misread = match opening {
        "%" | "@" | "`" => true,
        "{" => named && after_name.starts_with('}'),
        "&" => !named || after_name.starts_with(|c| c != ' '),
        "[" => rest.rsplit_once(']').is_some_and(|(_, after)| after.trim_start().starts_with(|c| c != '#')),
        _ => false,
    };
    misread.then_some(opening)
}

pub(super) fn needs_quotes(span: Span, opening: &str) -> Problem {
    Problem::error(
        span,
        format!("text that starts with `{opening}` needs quotes around it: \"{opening}...\""),
    )
}

/// `name: &lHello there` is valid YAML: an anchor called `lHello` on the text `there`.
pub(super) fn code_read_as_anchor(source: &Source, at: usize, blank: bool) -> Option<Problem> {
    let name = source.rest_of_line(at).strip_prefix('&')?.split([' ', ',', '&']).next()?;
    let is_code = name.starts_with(|c: char| "0123456789abcdefklmnorx#".contains(c.to_ascii_lowercase()));
    let could_be_a_name = !blank && name.len() > 2 && !name.contains(|c: char| c.is_uppercase() || c == '#');
    let problem = needs_quotes(at..at + 1 + name.len(), "&");
    let unused =
        || format!("the anchor `&{name}` is never used; remove it, or quote the text if it is a colour code");
    is_code.then(|| if could_be_a_name { Problem::warning(problem.span, unused()) } else { problem })
}

/// `color: #ff0000` is valid YAML: no value, and a comment. `after` is where the `:` or `-` ends.
pub(super) fn color_read_as_comment(source: &Source, after: usize) -> Option<Problem> {
    let rest = source.rest_of_line(after);
    let comment = rest.trim_start_matches([':', '-', ' ', '\t']);
    let digits = comment.strip_prefix('#')?.get(..6)?;
    let at = after + rest.len() - comment.len();
    digits.bytes().all(|byte| byte.is_ascii_hexdigit()).then(|| {
        Problem::error(at..at + 7, format!("`#` starts a comment; put the colour in quotes: \"#{digits}\""))
    })
}

/// Finds a character in the punctuation between two values.
pub(super) fn find_outside_comments(gap: &str, wanted: fn(char) -> bool) -> Option<usize> {
    let mut in_comment = false;
    gap.find(|c| {
        in_comment = c == '#' || (in_comment && !matches!(c, '\n' | '\r'));
        wanted(c) && !in_comment
    })
}
