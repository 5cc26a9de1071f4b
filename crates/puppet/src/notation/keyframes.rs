//! A `keys:` value: frames that each say how long they take to reach, and what changes.

use keyfall_config::{quoted, suggest};

use super::ease::{EASES, Ease, curve, speed_between};
use super::{Line, SECONDS_MAX, Vocabulary, fold, number};

const KEYFRAMES_MAX: usize = 256;
/// Sums of seconds that differ by less than this are the same moment.
const INSTANT: f32 = 1e-3;

#[derive(Debug)]
pub(crate) struct Keyframes {
    vocabulary: &'static Vocabulary,
    /// Never empty: the first is the state at the start.
    keys: Vec<Key>,
    loop_from: Option<f32>,
}

#[derive(Debug)]
struct Key {
    seconds: f32,
    values: Vec<f32>,
    ease: Ease,
}

impl Keyframes {
    /// Reads `text`, and warns at `line` of what it leaves out.
    pub(crate) fn read(
        text: &str,
        vocabulary: &'static Vocabulary,
        loop_from: Option<f32>,
        line: &Line<'_>,
    ) -> Self {
        let start = Key { seconds: 0.0, values: vocabulary.initial(), ease: Ease::Linear };
        let mut keyframes = Self { vocabulary, keys: vec![start], loop_from: None };
        for (index, frame) in text.split('|').filter(|frame| !frame.trim().is_empty()).enumerate() {
            let warn = |problem: String| line.warn(|| format!("frame {}: {problem}", index + 1));
            let words = words(frame);
            let Some(seconds) = words.first().and_then(|word| number(word)).filter(|it| *it >= 0.0) else {
                warn(format!("{} is skipped; start it with the seconds it takes", quoted(frame.trim())));
                continue;
            };
            let seconds = keyframes.seconds() + seconds;
            if index >= KEYFRAMES_MAX || seconds > SECONDS_MAX + INSTANT {
                let limit = format!("{KEYFRAMES_MAX} frames and {SECONDS_MAX} seconds");
                warn(format!("a line holds {limit} at most, so it ends before this frame"));
                break;
            }
            let values = keyframes.keys.last().map(|key| key.values.clone()).unwrap_or_default();
            let mut key = Key { seconds, values, ease: Ease::default() };
            for word in words.iter().skip(1) {
                keyframes.apply(word, &mut key, loop_from.unwrap_or(0.0)).unwrap_or_else(warn);
            }
            keyframes.keys.push(key);
        }
        Self { loop_from, ..keyframes }
    }

    fn apply(&self, word: &str, key: &mut Key, loop_from: f32) -> Result<(), String> {
        match word.split_once('=').map(|(name, value)| (fold(name), value)) {
            Some((name, ease)) if name == "ease" => key.ease = read_ease(ease)?,
            Some((name, numbers)) => self.vocabulary.set(&mut key.values, &name, numbers)?,
            None if fold(word) == "rewind" => self.vocabulary.rewind(&mut key.values, &self.at(loop_from)),
            None => self.vocabulary.say(&mut key.values, &fold(word))?,
        }
        Ok(())
    }

    /// When the last frame is reached.
    pub(crate) fn seconds(&self) -> f32 {
        self.keys.last().map_or(0.0, |key| key.seconds)
    }

    /// The state at a moment. After the last frame it stays as it is.
    pub(crate) fn at(&self, seconds: f32) -> Vec<f32> {
        let index = self.last_reached(seconds);
        let from = &self.keys[index];
        let Some(to) = self.keys.get(index + 1).filter(|_| seconds - from.seconds > INSTANT) else {
            return from.values.clone();
        };
        let span = to.seconds - from.seconds;
        let time = (seconds - from.seconds) / span;
        let progress = to.ease.progress(time);
        let value = |(slot, (start, end)): (usize, (&f32, &f32))| match to.ease {
            Ease::Smooth => {
                start + curve(end - start, [index, index + 1].map(|key| self.speed(key, slot) * span), time)
            }
            _ => start + (end - start) * progress,
        };
        let mut values: Vec<f32> = from.values.iter().zip(&to.values).enumerate().map(value).collect();
        self.vocabulary.confine(&mut values);
        values
    }

    fn last_reached(&self, seconds: f32) -> usize {
        self.keys.partition_point(|key| key.seconds <= seconds + INSTANT).saturating_sub(1)
    }

    /// How fast a smooth curve passes a keyframe. The two ends of a loop are one keyframe.
    fn speed(&self, key: usize, slot: usize) -> f32 {
        let last = self.keys.len() - 1;
        let (arrival, departure) = match self.loop_from.map(|seconds| self.last_reached(seconds)) {
            Some(seam) if key == seam || key == last => (last, seam + 1),
            _ => (key, key + 1),
        };
        let speed_into = |key: usize| {
            let (from, to) = (self.keys.get(key.checked_sub(1)?)?, self.keys.get(key)?);
            let span = Some(to.seconds - from.seconds).filter(|span| *span > INSTANT)?;
            Some((to.values[slot] - from.values[slot]) / span)
        };
        speed_between(speed_into(arrival).unwrap_or(0.0), speed_into(departure).unwrap_or(0.0))
    }
}

/// Splits at white space, except beside a comma or an equals sign.
fn words(frame: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for piece in frame.split_whitespace() {
        match words.last_mut() {
            Some(word) if word.ends_with([',', '=']) || piece.starts_with([',', '=']) => word.push_str(piece),
            _ => words.push(piece.to_owned()),
        }
    }
    words
}

fn read_ease(word: &str) -> Result<Ease, String> {
    let word = fold(word);
    EASES.iter().find(|(name, _)| *name == word).map(|&(_, ease)| ease).ok_or_else(|| {
        format!("no ease {}, so it is in_out{}", quoted(&word), suggest(&word, EASES.map(|(name, _)| name)))
    })
}
