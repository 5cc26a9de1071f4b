//! Expands compiled rows into one text, within the limits.

use std::fmt::Write;

use rand::{Rng, RngExt};

use crate::filter::Filter;
use crate::generator::Compiled;
use crate::limits::{DEPTH_MAX, REPEATS_MAX, REREAD_BYTES_MAX, STEPS_MAX, TEXT_BYTES_MAX};
use crate::marker::{Built, BuiltTarget, Marker, Modifier, Origin, Piece, Target};
use crate::roll::{Roll, RollError};
use crate::table::pick_evenly;

/// Enough for most texts to be written without growing.
const USUAL_BYTES: usize = 512;

/// A text went over a limit. It displays as `path:line: reason`, for the marker that was being drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}:{line}: {excess}")]
pub struct DrawError {
    path: String,
    line: usize,
    excess: Excess,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Excess {
    #[error(
        "markers nest more than {DEPTH_MAX} deep; give the table that draws itself a likelier way to end"
    )]
    Depth,
    #[error("a marker repeats at most {REPEATS_MAX} times")]
    Repeats,
    #[error("one text takes more than {STEPS_MAX} draws; repeat less")]
    Steps,
    #[error("the text is longer than {} MiB; repeat less", TEXT_BYTES_MAX >> 20)]
    Length,
    #[error("filters and built names read more than {} MiB for one text; use fewer", REREAD_BYTES_MAX >> 20)]
    Reread,
    #[error(transparent)]
    Roll(#[from] RollError),
}

/// One text from the section numbered `section`, whose header is at `origin`.
pub(crate) fn draw(
    compiled: &Compiled,
    section: usize,
    origin: Origin,
    rng: &mut impl Rng,
) -> Result<String, DrawError> {
    let text = String::with_capacity(USUAL_BYTES);
    let mut draw = Draw { compiled, rng, text, origin, depth: 0, steps: 0, reread: 0 };
    match draw.target(&Target::Section(section)) {
        Ok(()) => Ok(draw.text),
        Err(excess) => {
            Err(DrawError { path: compiled.paths[draw.origin.file].clone(), line: draw.origin.line, excess })
        }
    }
}

struct Draw<'a, R> {
    compiled: &'a Compiled,
    rng: &'a mut R,
    /// Everything is written here, and filters rewrite its end.
    text: String,
    /// The innermost marker that is being drawn. An error leaves it in place.
    origin: Origin,
    depth: usize,
    steps: usize,
    reread: usize,
}

impl<R: Rng> Draw<'_, R> {
    fn row(&mut self, row: &[Piece]) -> Result<(), Excess> {
        for piece in row {
            match piece {
                Piece::Text(text) => self.text.push_str(text),
                Piece::Marker(marker) => {
                    let Marker { origin, modifier, target, filters } = &**marker;
                    self.inside(*origin, |draw| draw.marker(*modifier, target, filters))?;
                }
                Piece::Built(built) => self.inside(built.origin, |draw| draw.built(built))?,
            }
            self.check_length()?;
        }
        Ok(())
    }

    fn inside(
        &mut self,
        origin: Origin,
        draw: impl FnOnce(&mut Self) -> Result<(), Excess>,
    ) -> Result<(), Excess> {
        let around = std::mem::replace(&mut self.origin, origin);
        if self.depth == DEPTH_MAX {
            return Err(Excess::Depth);
        }
        self.depth += 1;
        draw(self)?;
        self.depth -= 1;
        self.origin = around;
        Ok(())
    }

    fn marker(&mut self, modifier: Modifier, target: &Target, filters: &[Filter]) -> Result<(), Excess> {
        let (times, first) = (self.times(modifier)?, self.text.len());
        self.step(times.max(1) as usize)?;
        for _ in 0..times {
            let before = self.text.len();
            if before > first {
                self.text.push(' ');
            }
            let start = self.text.len();
            self.target(target)?;
            if self.text.len() == start {
                self.text.truncate(before);
                continue;
            }
            for filter in filters {
                self.read_again(start)?;
                filter.apply(&mut self.text, start);
            }
        }
        Ok(())
    }

    fn times(&mut self, modifier: Modifier) -> Result<u32, Excess> {
        let times = match modifier {
            Modifier::Once => return Ok(1),
            Modifier::Chance { hits, out_of } => return Ok((self.rng.random_range(0..out_of) < hits).into()),
            Modifier::Times(times) => times.into(),
            Modifier::Rolled(roll) => self.roll(roll)?.max(0),
        };
        u32::try_from(times).ok().filter(|&times| times <= REPEATS_MAX).ok_or(Excess::Repeats)
    }

    fn target(&mut self, target: &Target) -> Result<(), Excess> {
        let row = match target {
            Target::Section(section) => self.compiled.tables[*section].pick(self.rng),
            Target::Choice(options) => pick_evenly(options, self.rng),
            Target::Roll(roll) => {
                let total = self.roll(*roll)?;
                return write!(self.text, "{total}").map_err(|_| Excess::Length);
            }
        };
        self.row(row)
    }

    fn roll(&mut self, roll: Roll) -> Result<i128, Excess> {
        self.step(roll.dice.count() as usize)?;
        Ok(roll.roll(self.rng))
    }

    fn built(&mut self, built: &Built) -> Result<(), Excess> {
        let modifier = built.modifier.as_ref().map(|row| self.part(row)).transpose()?;
        let filters = built.filters.iter().map(|row| self.part(row)).collect::<Result<Vec<_>, _>>()?;
        let found;
        let target = match &built.target {
            BuiltTarget::Known(target) => target,
            BuiltTarget::Name(row) => {
                let name = self.part(row)?;
                let section = || self.compiled.names.find(built.origin.file, &name).map(Target::Section);
                found = Roll::parse(&name).transpose()?.map(Target::Roll).or_else(section);
                let Some(target) = &found else {
                    self.write_unknown(modifier.as_deref(), &name, &filters);
                    return Ok(());
                };
                target
            }
        };
        let modifier = modifier.and_then(|text| Modifier::times(&text).map(Ok).or(Modifier::parse(&text)));
        let filters: Vec<_> = filters.iter().filter_map(|name| Filter::named(name)).collect();
        self.marker(modifier.transpose()?.unwrap_or(Modifier::Once), target, &filters)
    }

    /// Draws a part of a built marker, which is not a part of the text.
    fn part(&mut self, row: &[Piece]) -> Result<String, Excess> {
        let start = self.text.len();
        self.row(row)?;
        self.read_again(start)?;
        Ok(self.text.drain(start..).as_str().trim().to_owned())
    }

    fn write_unknown(&mut self, modifier: Option<&str>, name: &str, filters: &[String]) {
        self.text.push('[');
        self.text.extend(modifier.into_iter().flat_map(|modifier| [modifier, "@"]));
        self.text.push_str(name);
        self.text.extend(filters.iter().flat_map(|filter| ["|", filter]));
        self.text.push(']');
    }

    fn step(&mut self, steps: usize) -> Result<(), Excess> {
        self.steps += steps;
        if self.steps > STEPS_MAX { Err(Excess::Steps) } else { Ok(()) }
    }

    fn read_again(&mut self, start: usize) -> Result<(), Excess> {
        self.reread += self.text.len() - start;
        if self.reread > REREAD_BYTES_MAX { Err(Excess::Reread) } else { self.step(1) }
    }

    fn check_length(&self) -> Result<(), Excess> {
        if self.text.len() > TEXT_BYTES_MAX { Err(Excess::Length) } else { Ok(()) }
    }
}
