//! Finds the deals that bring back more than they cost, alone or by way of other deals.

use std::collections::{BTreeMap, BTreeSet};

use crate::{CrateId, Currency, Price};

/// How often what a deal pays is followed into another deal.
const ROUNDS_MAX: usize = 64;
/// The share by which two worths may differ through rounding alone.
const TOLERANCE: f64 = 1e-9;

/// What a player can spend.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tender {
    /// Whole units of a currency.
    Money(Currency),
    /// Keys of a crate, on the account or in the hand.
    Keys(CrateId),
}

impl Tender {
    /// What a price is paid in, and how much of that.
    pub fn of(price: &Price) -> (Self, f64) {
        (Self::Money(price.currency.clone()), price.amount.hundredths() as f64 / 100.0)
    }
}

/// What a deal pays.
#[derive(Clone, Debug, PartialEq)]
pub enum Payoff {
    /// This much of something that can be spent again.
    Tender(Tender, f64),
    /// Something that cannot be spent, such as an item.
    Goods,
    /// All of these, each so many times.
    All(Vec<(f64, Payoff)>),
    /// At least one of these, each with its chance.
    Draw(Vec<(f64, Payoff)>),
    /// The best of so many draws from these.
    BestOf(u32, Vec<(f64, Payoff)>),
}

/// A purchase or an opening that a player can repeat for ever.
#[derive(Clone, Debug)]
pub struct Deal {
    /// What it is paid in.
    pub tender: Tender,
    /// How much of that. It is above 0.
    pub cost: f64,
    /// What it pays.
    pub payoff: Payoff,
}

/// How draws are taken to fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Luck {
    /// Each gives the least that it can.
    Worst,
    /// By their odds.
    Average,
}

/// What something can be turned into, in one tender.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Worth {
    /// How much of that tender.
    pub amount: f64,
    /// Whether something else can be left over as well.
    pub has_extra: bool,
}

impl Worth {
    const EXTRA: Self = Self { amount: 0.0, has_extra: true };

    fn exceeds(self, other: Self) -> bool {
        let is_level = self.amount >= other.amount * (1.0 - TOLERANCE);
        self.amount > other.amount * (1.0 + TOLERANCE) || (is_level && self.has_extra && !other.has_extra)
    }
}

/// The index of each deal that a player gains by repeating, with what it brings back in its own tender.
pub fn profitable(deals: &[Deal], luck: Luck) -> Vec<(usize, Worth)> {
    let mut found = Vec::new();
    for tender in deals.iter().map(|deal| &deal.tender).collect::<BTreeSet<_>>() {
        let rates = Rates::settle(deals, tender, luck);
        for (index, deal) in deals.iter().enumerate().filter(|(_, deal)| deal.tender == *tender) {
            let back = rates.worth(&deal.payoff);
            if back.exceeds(Worth { amount: deal.cost, has_extra: false }) {
                found.push((index, back));
            }
        }
    }
    found
}

/// What one of each tender is worth in a chosen one, by the best deals.
struct Rates<'a> {
    known: BTreeMap<&'a Tender, Worth>,
    luck: Luck,
}

impl<'a> Rates<'a> {
    fn settle(deals: &'a [Deal], chosen: &'a Tender, luck: Luck) -> Self {
        let mut rates =
            Self { known: BTreeMap::from([(chosen, Worth { amount: 1.0, has_extra: false })]), luck };
        for _ in 0..ROUNDS_MAX {
            let mut is_settled = true;
            for deal in deals.iter().filter(|deal| deal.tender != *chosen) {
                let back = rates.worth(&deal.payoff);
                let each = Worth { amount: back.amount / deal.cost, ..back };
                if each.exceeds(rates.of(&deal.tender)) {
                    rates.known.insert(&deal.tender, each);
                    is_settled = false;
                }
            }
            if is_settled {
                break;
            }
        }
        rates
    }

    /// A tender that no deal turns into the chosen one is simply kept.
    fn of(&self, tender: &Tender) -> Worth {
        self.known.get(tender).copied().unwrap_or(Worth::EXTRA)
    }

    fn worth(&self, payoff: &Payoff) -> Worth {
        match payoff {
            Payoff::Goods => Worth::EXTRA,
            Payoff::Tender(tender, count) => {
                let each = self.of(tender);
                Worth { amount: each.amount * count, ..each }
            }
            Payoff::Draw(outcomes) | Payoff::BestOf(_, outcomes) if self.luck == Luck::Worst => {
                let worths: Vec<Worth> = self.possible(outcomes).map(|(_, worth)| worth).collect();
                let amount = worths.iter().map(|worth| worth.amount).reduce(f64::min).unwrap_or_default();
                let least = Worth { amount, has_extra: false };
                Worth { amount, has_extra: worths.iter().any(|worth| worth.exceeds(least)) }
            }
            Payoff::BestOf(draws, outcomes) => {
                let mut worths: Vec<_> = self.possible(outcomes).collect();
                worths.sort_by(|(_, a), (_, b)| a.amount.total_cmp(&b.amount));
                let (mut best, mut below) = (Worth::default(), 0.0);
                for (chance, worth) in worths {
                    let all_within = |share: f64| share.powf((*draws).into());
                    best.amount += worth.amount * (all_within(below + chance) - all_within(below));
                    best.has_extra |= worth.has_extra;
                    below += chance;
                }
                best
            }
            Payoff::All(parts) | Payoff::Draw(parts) => {
                self.possible(parts).fold(Worth::default(), |sum, (times, worth)| Worth {
                    amount: sum.amount + times * worth.amount,
                    has_extra: sum.has_extra || worth.has_extra,
                })
            }
        }
    }

    fn possible(&self, parts: &[(f64, Payoff)]) -> impl Iterator<Item = (f64, Worth)> {
        parts.iter().filter(|(share, _)| *share > 0.0).map(|(share, part)| (*share, self.worth(part)))
    }
}
