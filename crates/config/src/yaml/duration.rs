//! Durations such as `90`, `2.5h` and `1m30s`.

use std::time::Duration;

use super::parse_number;

/// The seconds in one game tick.
pub(crate) const TICK: f64 = 0.05;
const DAY: f64 = 86_400.0;

/// Reads a time with its unit, such as `30d` or `1h30m`, as a command takes it.
pub fn parse_duration(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(parse_chain(text)?).ok()
}

/// Gives seconds. A bare number counts in `bare_unit` seconds.
pub(super) fn parse(text: &str, bare_unit: f64) -> Option<f64> {
    let seconds = parse_number(text).map(|number| number * bare_unit).or_else(|| parse_chain(text))?;
    (seconds.is_finite() && seconds >= 0.0).then_some(seconds)
}

fn parse_chain(text: &str) -> Option<f64> {
    let text = text.to_ascii_lowercase().replace(' ', "");
    let mut rest = text.as_str();
    let mut seconds = 0.0;
    loop {
        let (number, tail) = rest.split_at(rest.find(char::is_alphabetic)?);
        let (unit, tail) = tail.split_at(tail.find(|c: char| !c.is_alphabetic()).unwrap_or(tail.len()));
        seconds += parse_number(number).filter(|number| *number >= 0.0)? * seconds_in(unit)?;
        if tail.is_empty() {
            return Some(seconds);
        }
        rest = tail;
    }
}

fn seconds_in(unit: &str) -> Option<f64> {
    Some(match unit {
        "ms" => 0.001,
        "t" | "tick" | "ticks" => TICK,
        "s" | "sec" | "second" | "seconds" => 1.0,
        "m" | "min" | "minute" | "minutes" => 60.0,
        "h" | "hour" | "hours" => 3600.0,
        "d" | "day" | "days" => DAY,
        "w" | "week" | "weeks" => 7.0 * DAY,
        "mo" | "month" | "months" => 30.0 * DAY,
        _ => return None,
    })
}
