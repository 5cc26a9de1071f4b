//! What every page is made of. `maud` escapes each value, so what players and stores wrote stays text.

mod csv;
mod page;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use keyfall_config::Styled;
use maud::{Markup, Render, html};

pub(super) use self::csv::csv;
pub(super) use self::page::{Failure, Page, Part};

/// A line that says how something went.
#[derive(Clone)]
pub(super) enum Notice {
    Done(String),
    Warning(String),
    Refused(String),
}

impl Render for Notice {
    fn render(&self) -> Markup {
        match self {
            Self::Done(text) => html! { p.notice.good role="status" { (text) } },
            Self::Warning(text) => html! { p.notice.warning role="status" { (text) } },
            Self::Refused(text) => html! { p.notice.bad role="alert" { (text) } },
        }
    }
}

/// What stands in place of a list that has nothing in it.
pub(super) fn empty(what: &str, advice: impl Render) -> Markup {
    html! { div.empty { strong { (what) } p { (advice) } } }
}

/// Text in the game's colours, for a dark ground such as `.tooltip`. The policy allows no `style`, so `page.js` paints it.
pub(super) fn styled(text: &Styled) -> Markup {
    html! {
        @for run in text.runs() {
            @let [bold, italic, underlined, struck] = run.decorations;
            span.bold[bold].italic[italic].underlined[underlined].struck[struck] data-color=[run.color] { (run.text) }
        }
    }
}

/// A bar that is filled to a share from 0 to 1. It is a picture of a figure that stands beside it.
pub(super) fn bar(share: f64) -> Markup {
    html! { svg.bar aria-hidden="true" { rect width={ (format!("{:.2}", share.clamp(0.0, 1.0) * 100.0)) "%" } height="100%" rx="3" {} } }
}

/// Milliseconds since 1970, to the minute.
pub(super) fn time(at_ms: i64, zone: &TimeZone) -> Markup {
    let at = Timestamp::from_millisecond(at_ms).unwrap_or_default();
    html! { time datetime=(at) { (zone.to_datetime(at).strftime("%Y-%m-%d %H:%M")) } }
}

/// A whole number, like `1,234,567`.
pub(super) fn number(value: impl Into<i128>) -> String {
    let value = value.into();
    let digits = value.unsigned_abs().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{}{}", if value < 0 { "-" } else { "" }, groups.join(","))
}

/// A chance from 0 to 1, with enough digits that a rare one is not shown as none.
pub(super) fn percent(chance: f64) -> String {
    let decimals = if chance > 0.0 { (-chance.log10()).ceil().clamp(2.0, 12.0) } else { 0.0 };
    format!("{:.*}%", decimals as usize, chance * 100.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_easy_to_read_and_a_rare_chance_keeps_its_digits() {
        assert_eq!([0, 999, -1_234_567].map(number), ["0", "999", "-1,234,567"]);
        assert_eq!([0.0, 1.0, 0.125, 0.000_001_23].map(percent), ["0%", "100.00%", "12.50%", "0.000123%"]);
    }
}
