//! What keyframes may say about a body, a prop or the camera.

use keyfall_config::{quoted, suggest};

use super::number;

/// A hundred turns, at which an `f32` still holds a fraction of a degree.
const DEGREES_MAX: f32 = 36_000.0;

/// The state that keyframes change is a row of numbers. A vocabulary names them.
#[derive(Debug)]
pub(crate) struct Vocabulary {
    /// How many numbers there are.
    pub(crate) slots: usize,
    pub(crate) channels: &'static [Channel],
    /// The numbers that do not start at zero, in the notation itself.
    pub(crate) start: &'static str,
    /// What every word sets before its own channels.
    pub(crate) reset: &'static str,
    pub(crate) words: &'static [(&'static str, &'static str)],
}

/// A name, the first slot of each run that it sets, the length of a run, and the unit.
#[derive(Debug)]
pub(crate) struct Channel(pub &'static str, pub &'static [usize], pub usize, pub Unit);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unit {
    /// Degrees, of which a whole turn changes nothing.
    Angle,
    /// A number between these two.
    Within(f32, f32),
}

impl Unit {
    fn limits(self) -> (f32, f32) {
        match self {
            Self::Angle => (-DEGREES_MAX, DEGREES_MAX),
            Self::Within(min, max) => (min, max),
        }
    }
}

impl Vocabulary {
    /// The state before the first keyframe.
    pub(super) fn initial(&self) -> Vec<f32> {
        let mut values = vec![0.0; self.slots];
        self.set_built_in(&mut values, self.start);
        values
    }

    /// Applies `name=numbers`. An error says what became of it.
    pub(super) fn set(&self, values: &mut [f32], name: &str, numbers: &str) -> Result<(), String> {
        let Some(Channel(_, runs, length, unit)) = self.channels.iter().find(|it| it.0 == name) else {
            let hint = suggest(name, self.channels.iter().map(|channel| channel.0).chain(["ease"]));
            return Err(format!("the channel {} is not supported, so it is ignored{hint}", quoted(name)));
        };
        let amounts: Option<Vec<_>> = numbers.split(',').map(amount).collect();
        let Some(amounts) = amounts.filter(|amounts| amounts.len() <= *length) else {
            let expected = if *length == 1 { "one number such as 0.5" } else { "up to three numbers" };
            return Err(format!("\"{name}\" takes {expected}, so {} is ignored", quoted(numbers)));
        };
        let ((min, max), mut outcome) = (unit.limits(), Ok(()));
        for &first in *runs {
            for (value, &(is_relative, amount)) in values.iter_mut().skip(first).zip(&amounts) {
                let wanted = if is_relative { *value + amount } else { amount };
                *value = wanted.clamp(min, max);
                if *value != wanted {
                    outcome = Err(format!("\"{name}\" must be from {min} to {max}; it is read as {value}"));
                }
            }
        }
        outcome
    }

    /// Applies a whole pose. Angles keep the turns they have made, so `stand` does not undo a flip.
    pub(super) fn say(&self, values: &mut [f32], word: &str) -> Result<(), String> {
        let Some((_, channels)) = self.words.iter().find(|(name, _)| *name == word) else {
            let hint = suggest(word, self.words.iter().map(|(name, _)| *name).chain(["rewind"]));
            return Err(format!(
                "{} is neither a pose nor channel=value, so it is ignored{hint}",
                quoted(word)
            ));
        };
        let turns: Vec<f32> = self.angles(values, whole_turns);
        values.iter_mut().zip(&turns).for_each(|(value, turns)| *value -= turns);
        self.set_built_in(values, self.reset);
        self.set_built_in(values, channels);
        values.iter_mut().zip(&turns).for_each(|(value, turns)| *value += turns);
        Ok(())
    }

    /// Goes back to an `earlier` state, but for the whole turns made since.
    pub(super) fn rewind(&self, values: &mut [f32], earlier: &[f32]) {
        values.iter_mut().zip(earlier).for_each(|(value, earlier)| *value -= earlier);
        let turns = self.angles(values, whole_turns);
        for ((value, earlier), turns) in values.iter_mut().zip(earlier).zip(turns) {
            *value = earlier + turns;
        }
    }

    /// Brings back what an easing carried past a channel's limits.
    pub(super) fn confine(&self, values: &mut [f32]) {
        for (slot, unit) in self.units() {
            if let Unit::Within(min, max) = unit {
                values[slot] = values[slot].clamp(min, max);
            }
        }
    }

    /// `map` of each angle among `values`, and zero for the other numbers.
    fn angles(&self, values: &[f32], map: fn(f32) -> f32) -> Vec<f32> {
        let mut angles = vec![0.0; self.slots];
        for (slot, _) in self.units().filter(|(_, unit)| *unit == Unit::Angle) {
            angles[slot] = map(values[slot]);
        }
        angles
    }

    fn units(&self) -> impl Iterator<Item = (usize, Unit)> {
        self.channels.iter().flat_map(|&Channel(_, runs, length, unit)| {
            runs.iter().flat_map(move |&first| (first..first + length).map(move |slot| (slot, unit)))
        })
    }

    fn set_built_in(&self, values: &mut [f32], channels: &str) {
        for (name, numbers) in channels.split(' ').filter_map(|channel| channel.split_once('=')) {
            let outcome = self.set(values, name, numbers);
            debug_assert_eq!(outcome, Ok(()));
        }
    }
}

/// A number, and whether `~` makes it relative. `~` alone changes nothing.
fn amount(text: &str) -> Option<(bool, f32)> {
    match text.strip_prefix('~') {
        Some("") => Some((true, 0.0)),
        Some(change) => Some((true, number(change)?)),
        None => Some((false, number(text)?)),
    }
}

/// Three quarters count as a turn. Less is a raised arm, which comes down the way it went up.
fn whole_turns(degrees: f32) -> f32 {
    ((degrees + 90_f32.copysign(degrees)) / 360.0).trunc() * 360.0
}
