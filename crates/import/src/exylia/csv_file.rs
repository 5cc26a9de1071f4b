//! The table as database tools and spreadsheets export it.

use csv::{ReaderBuilder, StringRecord, Trim};
use keyfall_config::decode;

use super::rows::{COLUMNS, Rows};

const DELIMITERS: [u8; 4] = *b",;\t|";

/// How far down the header may be, below titles or Excel's `sep=` line.
const HEADER_LINE_MAX: usize = 20;

struct Header {
    /// Where its line starts in the text.
    start: usize,
    delimiter: u8,
    width: usize,
    /// Where each of [`COLUMNS`] is.
    columns: [usize; 4],
}

pub(super) fn read(bytes: &[u8]) -> Result<Rows, String> {
    // Exports that were joined end to end have byte order marks inside.
    let text = decode(bytes)?.replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n");
    let header = Header::find(&text).ok_or_else(|| {
        format!(
            "it is neither a SQLite file nor a CSV file with a header that names each of the columns {} once; \
             export exylia_crate_players as CSV, with column names",
            COLUMNS.join(", ")
        )
    })?;

    let mut rows = Rows::default();
    let (mut line, mut counted) = (1, 0);
    for record in records(&text[header.start..], header.delimiter) {
        let record = record.map_err(|error| error.to_string())?;
        // The reader places a record before the empty lines that it skipped to reach it.
        let skipped_from = header.start + record.position().map_or(0, |position| position.byte() as usize);
        let start = text.len() - text.get(skipped_from..).unwrap_or_default().trim_start_matches('\n').len();
        line += text.get(counted..start).unwrap_or_default().matches('\n').count() as u64;
        counted = start;
        // Joining two exports repeats the header.
        if record.iter().any(|field| !field.is_empty()) && columns_of(&record) != Some(header.columns) {
            rows.add(line, header.fields(&record))?;
        }
    }
    Ok(rows)
}

impl Header {
    fn find(text: &str) -> Option<Self> {
        let mut next = 0;
        text.split_inclusive('\n').take(HEADER_LINE_MAX).find_map(|line| {
            let start = next;
            next += line.len();
            DELIMITERS.into_iter().find_map(|delimiter| {
                let record = records(line, delimiter).next()?.ok()?;
                Some(Self { start, delimiter, width: record.len(), columns: columns_of(&record)? })
            })
        })
    }

    fn fields<'a>(&self, record: &'a StringRecord) -> Result<[&'a str; 4], String> {
        let (found, width) = (record.len(), self.width);
        if record.iter().skip(width).any(|field| !field.is_empty()) {
            return Err(format!(
                "it has {found} fields and the header has {width}; put quotes around unlocked"
            ));
        }
        if found < width {
            return Err(format!("it has {found} fields and the header has {width}; is the file cut short?"));
        }
        Ok(self.columns.map(|column| record.get(column).unwrap_or_default()))
    }
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = csv::Result<StringRecord>> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(Trim::All).delimiter(delimiter);
    builder.from_reader(text.as_bytes()).into_records()
}

fn columns_of(record: &StringRecord) -> Option<[usize; 4]> {
    let position = |name: &str| {
        let is_named = |field: &str| field.trim_matches(['"', '`']).eq_ignore_ascii_case(name);
        let mut found = record.iter().enumerate().filter(|(_, field)| is_named(field));
        found.next().filter(|_| found.next().is_none()).map(|(column, _)| column)
    };
    let [plugin, uuid, keys, unlocked] = COLUMNS.map(position);
    Some([plugin?, uuid?, keys?, unlocked?])
}
