//! A column for each day. The labels are HTML, so that they keep their size while the picture stretches.

use std::fmt::Write;

use jiff::civil::Date;
use maud::{Markup, html};

use crate::dashboard::ui::number;

/// The picture is this high, and each day this wide.
const HEIGHT: f64 = 100.0;
const DAY_WIDTH: usize = 10;

/// One colour of a chart.
pub(super) struct Series {
    pub(super) name: &'static str,
    /// One for each day.
    pub(super) values: Vec<i64>,
}

/// Several series are stacked, the first at the bottom.
pub(super) fn chart(title: &str, days: &[Date], series: &[Series]) -> Markup {
    let total = |day: usize| series.iter().map(|it| it.values[day].max(0)).sum::<i64>();
    let highest = (0..days.len()).map(total).max().unwrap_or(0);
    let top = round_up(highest);
    let scale = HEIGHT / top as f64;
    let spans_years = days.len() > 300;
    let label = |day: &Date| day.strftime(if spans_years { "%-d %b %Y" } else { "%-d %b" }).to_string();
    let mut marks = vec![days.first(), days.get(days.len() / 2).filter(|_| days.len() > 4), days.last()];
    marks.dedup();
    html! {
        figure.by-day {
            div.scale aria-hidden="true" { @for mark in [top, top / 2, 0] { span { (number(mark)) } } }
            svg role="img" aria-label={ (title) ", at most " (number(highest)) " a day" } preserveAspectRatio="none"
                viewBox={ "0 0 " (days.len() * DAY_WIDTH) " " (HEIGHT) } {
                @for y in [0.0, HEIGHT / 2.0, HEIGHT] { line x2="100%" y1=(y) y2=(y) {} }
                @for (index, day) in days.iter().enumerate().filter(|(index, _)| total(*index) > 0) {
                    g {
                        title { (hint(*day, index, series)) }
                        @for (colour, below, value) in stack(series, index) {
                            rect class={ "series-" (colour) } x=(index * DAY_WIDTH + 1) width=(DAY_WIDTH - 2)
                                y=(format!("{:.2}", HEIGHT - (below + value) as f64 * scale))
                                height=(format!("{:.2}", value as f64 * scale)) {}
                        }
                    }
                }
            }
            div.days aria-hidden="true" { @for day in marks.into_iter().flatten() { span { (label(day)) } } }
        }
        @if series.len() > 1 {
            ul.legend {
                @for (colour, Series { name, values }) in series.iter().enumerate() {
                    li class={ "series-" (colour) } { (name) " " strong { (number(values.iter().sum::<i64>())) } }
                }
            }
        }
    }
}

/// Each series that has something on a day: its number, what lies below it, and its value.
fn stack(series: &[Series], day: usize) -> impl Iterator<Item = (usize, i64, i64)> {
    let mut sum = 0;
    series.iter().map(move |it| it.values[day]).enumerate().filter(|(_, value)| *value > 0).map(
        move |(colour, value)| {
            sum += value;
            (colour, sum - value, value)
        },
    )
}

fn hint(day: Date, index: usize, series: &[Series]) -> String {
    let mut hint = day.strftime("%a %-d %b %Y").to_string();
    for Series { name, values } in series {
        let _ = write!(hint, "\n{name}: {}", number(values[index]));
    }
    hint
}

/// The top of a scale: a round number whose half is whole.
fn round_up(highest: i64) -> i64 {
    if highest <= 10 {
        return (highest + highest % 2).max(2);
    }
    let unit = 10_i64.pow(highest.ilog10() - 1);
    let mut tops =
        [10, 12, 16, 20, 24, 30, 40, 50, 60, 80, 100].into_iter().map(|it| unit.saturating_mul(it));
    tops.find(|top| *top >= highest).unwrap_or(highest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_ends_on_a_round_number() {
        assert_eq!([0, 3, 10, 11, 100, 101, 8001].map(round_up), [2, 4, 10, 12, 100, 120, 10_000]);
    }

    #[test]
    fn a_series_stands_on_those_before_it() {
        let series = [3, 0, 5].map(|value| Series { name: "", values: vec![value] });
        assert_eq!(stack(&series, 0).collect::<Vec<_>>(), [(0, 0, 3), (2, 3, 5)]);
    }
}
