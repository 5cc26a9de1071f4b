//! A table as a file for a spreadsheet.

use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};

/// The download `<name>.csv`, whose first row is `columns`.
pub(in crate::dashboard) fn csv(
    name: &'static str,
    columns: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> Response {
    let headers = [
        (CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
        (CONTENT_DISPOSITION, format!("attachment; filename=\"{name}.csv\"")),
    ];
    (headers, write(columns, rows)).into_response()
}

fn write(columns: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    // Without the mark, Excel reads the file in the machine's old code page.
    let mut file = csv::WriterBuilder::new().flexible(true).from_writer(Vec::from("\u{feff}"));
    let header = columns.iter().map(|&column| column.to_owned()).collect();
    for row in std::iter::once(header).chain(rows) {
        file.write_record(row.into_iter().map(as_text)).expect("memory takes every row");
    }
    file.into_inner().expect("memory takes every row")
}

/// A spreadsheet runs a cell that looks like a formula, unless it begins with an apostrophe.
fn as_text(cell: String) -> String {
    let is_formula =
        cell.trim_start().starts_with(['=', '+', '-', '@']) && !cell.parse().is_ok_and(f64::is_finite);
    if is_formula { format!("'{cell}") } else { cell }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_stays_text_and_a_number_stays_a_number() {
        let row = ["=1+1", " @a", "-5", "a,\"b\""].map(String::from).to_vec();
        assert_eq!(write(&["a"], [row]), "\u{feff}a\n'=1+1,' @a,-5,\"a,\"\"b\"\"\"\n".as_bytes());
    }
}
