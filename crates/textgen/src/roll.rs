//! Dice as markers write them: `2d6`, `d20+3`, `3d4*10`, `1d100/2`.

use keyfall_core::{Dice, DiceError};
use rand::Rng;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Roll {
    pub(crate) dice: Dice,
    operator: char,
    operand: u32,
}

/// Dice that cannot be rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RollError {
    #[error(transparent)]
    Dice(#[from] DiceError),
    #[error("the number after dice is at most {}", u32::MAX)]
    Operand,
    #[error("dice cannot be divided by 0")]
    DividedByZero,
}

impl Roll {
    /// Nothing unless the whole text is written like dice, so that `mod2` can name a table.
    pub(crate) fn parse(text: &str) -> Option<Result<Self, RollError>> {
        let (dice, rest) = text.split_at(text.find(['+', '-', '*', '/']).unwrap_or(text.len()));
        let (operator, operand) = rest.chars().next().map_or(('+', "0"), |operator| (operator, &rest[1..]));
        let (count, sides) = dice.split_once('d')?;
        let is_dice = (count.is_empty() || is_whole(count)) && is_whole(sides) && is_whole(operand);
        is_dice.then(|| match (operator, operand.parse().map_err(|_| RollError::Operand)?) {
            ('/', 0) => Err(RollError::DividedByZero),
            (operator, operand) => Ok(Self { dice: dice.parse()?, operator, operand }),
        })
    }

    pub(crate) fn roll(self, rng: &mut impl Rng) -> i128 {
        let (total, operand) = (i128::from(self.dice.roll(rng)), i128::from(self.operand));
        match self.operator {
            '+' => total + operand,
            '-' => total - operand,
            '*' => total * operand,
            // To the nearest, halves up.
            _ => (2 * total + operand) / (2 * operand),
        }
    }
}

pub(crate) fn is_whole(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
