//! Figures that are shown as a table, and exported as the same.

use axum::response::Response;
use maud::{Markup, Render, html};

use crate::dashboard::ui::{csv, number, percent};

pub(super) struct Table {
    pub(super) columns: Vec<&'static str>,
    pub(super) rows: Vec<Vec<Cell>>,
}

pub(super) enum Cell {
    Text(String),
    Count(i128),
    Average(f64),
    /// From 0 to 1.
    Share(f64),
}

impl Cell {
    pub(super) fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub(super) fn count(count: impl Into<i128>) -> Self {
        Self::Count(count.into())
    }

    fn is_number(&self) -> bool {
        !matches!(self, Self::Text(_))
    }

    fn for_people(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Count(count) => number(*count),
            Self::Average(average) => tenths(*average),
            Self::Share(share) => percent(*share),
        }
    }

    fn for_programs(self) -> String {
        match self {
            Self::Text(text) => text,
            Self::Count(count) => count.to_string(),
            Self::Average(figure) | Self::Share(figure) => figure.to_string(),
        }
    }
}

/// Like `1,234.5`.
pub(super) fn tenths(figure: f64) -> String {
    let tenths = (figure * 10.0).round() as i64;
    format!("{}.{}", number(tenths / 10), tenths % 10)
}

impl Table {
    pub(super) fn download(self, name: &'static str) -> Response {
        csv(
            name,
            &self.columns,
            self.rows.into_iter().map(|row| row.into_iter().map(Cell::for_programs).collect()),
        )
    }

    /// Its first `rows_max` rows.
    pub(super) fn show(&self, name: &str, rows_max: usize) -> Markup {
        let is_number = |column: usize| self.rows.first().is_some_and(|row| row[column].is_number());
        html! {
            div.table role="region" aria-label=(name) tabindex="0" {
                table {
                    thead { tr { @for (column, name) in self.columns.iter().enumerate() { th.number[is_number(column)] scope="col" { (name) } } } }
                    tbody {
                        @for row in self.rows.iter().take(rows_max) {
                            tr { @for cell in row { td.number[cell.is_number()] { (cell.for_people()) } } }
                        }
                    }
                }
            }
            @if self.rows.len() > rows_max {
                small { "These are " (rows_max) " of " (number(self.rows.len() as u64)) " rows. The CSV file has them all." }
            }
        }
    }
}

/// The link to `/export/<file>.csv`.
pub(super) fn export(file: &str, query: &str, what: impl Render) -> Markup {
    html! { a.button.quiet href={ "/export/" (file) ".csv?" (query) } aria-label={ "Export " (what) " as CSV" } { "Export CSV" } }
}
