//! One player in front of one crate: their odds, and the draws that follow them.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use rand::Rng;

use crate::{
    Award, CrateAccount, CrateId, Keys, Odds, Opening, Order, PaidWith, Payout, Pool, Prize, Progress,
    Refusal, RewardId, Rules, Wins,
};

/// Everything that a player's next draw depends on. A preview shows [`odds`](Self::odds), and
/// [`decide`](Self::decide) draws from it.
pub struct Standing<'a> {
    pool: &'a Pool,
    rules: &'a Rules,
    payout: Box<dyn Fn(&RewardId) -> Payout + 'a>,
    /// What they have unlocked.
    pub owned: HashSet<&'a RewardId>,
    /// What they may not draw.
    pub barred: HashSet<&'a RewardId>,
    /// Their counts.
    pub progress: Progress,
    /// Everyone's wins of the rewards that have a limit for the server.
    pub server_wins: Wins,
}

impl<'a> Standing<'a> {
    /// A newcomer's. `payout` says what winning each reward gives.
    pub fn new(pool: &'a Pool, rules: &'a Rules, payout: impl Fn(&RewardId) -> Payout + 'a) -> Self {
        let (owned, barred, progress, server_wins) = Default::default();
        Self { pool, rules, payout: Box::new(payout), owned, barred, progress, server_wins }
    }

    /// That of a player who holds `crates`, at the crate `own`.
    pub fn holding(
        pool: &'a Pool,
        rules: &'a Rules,
        award: impl Fn(&RewardId) -> Award<'a> + Copy + 'a,
        own: &CrateId,
        crates: &'a BTreeMap<CrateId, CrateAccount>,
    ) -> Self {
        let unlocked = |of: &CrateId| crates.get(of).map_or(&[][..], |held| &held.unlocked);
        let has_all = |reward: &&RewardId| match award(reward) {
            Award::Bundle { only_unlocks } => only_unlocks.iter().all(|(of, it)| unlocked(of).contains(it)),
            _ => false,
        };
        let unlocks = unlocked(own).iter().filter(|reward| !award(reward).is_bundle());
        let owned = unlocks.chain(pool.rewards().filter(has_all)).collect();
        Self { owned, ..Self::new(pool, rules, move |reward| award(reward).payout()) }
    }

    /// The odds of their next draw.
    pub fn odds(&self) -> Cow<'a, Odds> {
        let (pool, rules) = (self.pool, self.rules);
        if let Some(pity) = rules.pity.as_ref().filter(|pity| self.progress.misses + 1 >= pity.within) {
            // A duplicate would leave the guarantee due, and the player could draw nothing else ever again.
            let is_new = |index| pool.reward(index).is_some_and(|reward| !self.is_duplicate(reward));
            let guaranteed = pool.odds().among(|index| {
                pool.tier_of(index) == Some(&pity.tier) && is_new(index) && self.supply(index) > 0
            });
            if guaranteed.can_draw() {
                return Cow::Owned(guaranteed);
            }
        }
        if self.is_unrestricted() {
            Cow::Borrowed(pool.odds())
        } else {
            Cow::Owned(pool.odds().among(|index| self.supply(index) > 0))
        }
    }

    /// Charges an order against `keys` and draws its prizes, advancing the counts in `self`.
    ///
    /// The whole cost is due first, so refunds cannot pay for the opening that earns them. Every refusal is
    /// decided before the first draw, so none of them depends on luck.
    pub fn decide(
        &mut self,
        order: &Order,
        keys: Keys,
        paid_with: PaidWith,
        now_ms: u64,
        rng: &mut impl Rng,
    ) -> Result<Opening, Refusal> {
        let charged = self.charge(order, keys, paid_with, now_ms)?;
        self.settle(order, charged, now_ms, |standing| standing.odds().draw(rng))
    }

    /// Checks an order as [`decide`](Self::decide) does, and returns what is left of `keys` once it is paid.
    pub fn charge(
        &self,
        order: &Order,
        keys: Keys,
        paid_with: PaidWith,
        now_ms: u64,
    ) -> Result<Keys, Refusal> {
        let cost = self.rules.cost.times(order.count).keys;
        let charge = |held: Keys| held.checked_sub(cost).ok_or(Refusal::NoKeys { cost, held });
        let charged = match paid_with {
            PaidWith::Account => charge(keys)?,
            PaidWith::KeyItems { held } => charge(held.into()).map(|_| keys)?,
        };
        self.check(order, charged, now_ms).map(|()| charged)
    }

    /// Draws one reward for an offer, which changes no count. `None` if nothing can be drawn.
    pub fn draw_for_offer(&self, rng: &mut impl Rng) -> Option<&'a RewardId> {
        self.pool.reward(self.odds().draw(rng)?)
    }

    /// Whether a reward that was offered can still be won, and would be no duplicate.
    pub fn can_win(&self, reward: &RewardId) -> bool {
        self.pool.index_of(reward.as_str()).is_some_and(|index| self.supply(index) > 0)
            && !self.is_duplicate(reward)
    }

    /// Whether any draw could be more than a duplicate.
    pub fn has_something_new(&self) -> bool {
        let mut droppable =
            self.pool.rewards().enumerate().filter(|(index, _)| self.pool.probability(*index) > 0.0);
        droppable.any(|(index, reward)| self.supply(index) > 0 && !self.is_duplicate(reward))
    }

    /// Wins the reward that was chosen from an offer, as if it had been drawn. `keys` is the balance.
    pub fn accept(
        &mut self,
        reward: &RewardId,
        refund: Keys,
        keys: Keys,
        now_ms: u64,
    ) -> Result<Opening, Refusal> {
        let index = self.pool.index_of(reward.as_str());
        self.settle(&Order { count: 1, refund }, keys, now_ms, |_| index)
    }

    /// Wins what `draw` picks, once for each prize of an order that has been paid.
    fn settle(
        &mut self,
        order: &Order,
        keys: Keys,
        now_ms: u64,
        mut draw: impl FnMut(&Self) -> Option<usize>,
    ) -> Result<Opening, Refusal> {
        let (pool, cost, mut prizes, mut reached) = (self.pool, &self.rules.cost, Vec::new(), Vec::new());
        for _ in 0..order.count {
            let index = draw(self).ok_or(Refusal::Empty)?;
            let prize = self.award(pool.reward(index).ok_or(Refusal::Empty)?, order);
            if !(prize.duplicate && prize.refund >= cost.keys && self.is_money_refunded()) {
                reached.extend(self.advance(index, &prize, now_ms));
            }
            prizes.push(prize);
        }
        // These come last, so that one cannot take the only reward that was left for a later reel.
        let milestones: Vec<Prize> = reached.into_iter().map(|reward| self.award(reward, order)).collect();
        let mut refunds = prizes.iter().chain(&milestones).map(|prize| prize.refund);
        let keys_after = refunds.try_fold(keys, Keys::checked_add).ok_or(Refusal::TooManyKeys)?;
        Ok(Opening { prizes, milestones, keys_after })
    }

    /// Whether a duplicate pays back all the money that it cost, which may be none.
    fn is_money_refunded(&self) -> bool {
        let Some(cost) = &self.rules.cost.money else { return true };
        self.rules
            .refund_money
            .as_ref()
            .is_some_and(|back| back.currency == cost.currency && back.amount >= cost.amount)
    }

    fn check(&self, order: &Order, keys: Keys, now_ms: u64) -> Result<(), Refusal> {
        let droppable = (0..self.pool.len()).filter(|&index| self.pool.probability(index) > 0.0);
        let supply = match self.is_unrestricted() {
            true if self.pool.can_draw() => u64::MAX,
            _ => droppable.map(|index| self.supply(index)).fold(0, u64::saturating_add),
        };
        let most = if self.rules.cooldown.is_zero() { supply } else { supply.min(1) };
        let wait = self.rules.wait(&self.progress, now_ms);
        let mut refunds =
            (0..usize::from(order.count) * (1 + self.rules.milestones.len())).map(|_| order.refund);
        match () {
            () if order.count == 0 || supply == 0 => Err(Refusal::Empty),
            () if !wait.is_zero() => Err(Refusal::Cooldown(wait)),
            () if u64::from(order.count) > most => Err(Refusal::AtMost(most as u8)),
            () if refunds.try_fold(keys, Keys::checked_add).is_none() => Err(Refusal::TooManyKeys),
            () => Ok(()),
        }
    }

    fn award(&mut self, reward: &'a RewardId, order: &Order) -> Prize {
        let (payout, duplicate) = ((self.payout)(reward), self.is_duplicate(reward));
        let unlocked = !duplicate && payout != Payout::Item;
        if unlocked {
            self.owned.insert(reward);
        }
        let refund = if duplicate { order.refund } else { Keys::ZERO };
        Prize {
            reward: reward.clone(),
            duplicate,
            refund,
            unlocked,
            token: !duplicate && payout != Payout::Unlock,
        }
    }

    /// Counts an opening whose key stays spent, and returns the rewards of the milestones that it reaches.
    fn advance(&mut self, index: usize, prize: &Prize, now_ms: u64) -> Vec<&'a RewardId> {
        let (rules, progress) = (self.rules, &mut self.progress);
        if let Some(pity) = &rules.pity {
            let hit = self.pool.tier_of(index) == Some(&pity.tier) && !prize.duplicate;
            progress.misses = if hit { 0 } else { progress.misses + 1 };
        }
        if !rules.cooldown.is_zero() {
            progress.opened_at_ms = now_ms.max(1);
        }
        for (limits, wins) in
            [(&rules.player_limits, &mut progress.wins), (&rules.server_limits, &mut self.server_wins)]
        {
            if limits.contains_key(&prize.reward) && !prize.duplicate {
                *wins.entry(prize.reward.clone()).or_default() += 1;
            }
        }
        let done = progress.openings;
        progress.openings += u64::from(!rules.milestones.is_empty());
        let reached =
            rules.milestones.iter().filter(|milestone| milestone.next_after(done) == Some(done + 1));
        reached.map(|milestone| &milestone.reward).collect()
    }

    fn is_duplicate(&self, reward: &RewardId) -> bool {
        self.owned.contains(reward) && (self.payout)(reward) != Payout::Item
    }

    fn is_unrestricted(&self) -> bool {
        let Rules { skip_duplicates, player_limits, server_limits, .. } = self.rules;
        !skip_duplicates && player_limits.is_empty() && server_limits.is_empty() && self.barred.is_empty()
    }

    /// How many more times in a row this player could draw a reward.
    fn supply(&self, index: usize) -> u64 {
        let Some(reward) = self.pool.reward(index).filter(|reward| !self.barred.contains(reward)) else {
            return 0;
        };
        let left = |limits: &Wins, wins: &Wins| {
            limits
                .get(reward)
                .map_or(u64::MAX, |limit| limit.saturating_sub(wins.get(reward).copied().unwrap_or(0)))
        };
        let left = left(&self.rules.player_limits, &self.progress.wins)
            .min(left(&self.rules.server_limits, &self.server_wins));
        match ((self.payout)(reward), self.owned.contains(reward)) {
            (Payout::Item, _) => left,
            (_, owned) if self.rules.skip_duplicates => left.min((!owned).into()),
            // A duplicate is no copy, so it uses up no limit.
            (_, owned) if left > u64::from(!owned) => u64::MAX,
            _ => left,
        }
    }
}
