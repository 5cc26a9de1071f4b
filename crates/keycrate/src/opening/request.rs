//! What an opening asks of the store, and the keys that pay for it.

use std::collections::BTreeMap;
use std::sync::Arc;

use keyfall_core::{Award, Keys, Order, RewardId, SeededRng, Stack};
use keyfall_host::inventory;
use keyfall_host::players::Player;
use keyfall_store::{Awards, Bundle, Open, Payment};

use crate::{Crate, rules, standing};

/// The account if it can pay for `count` openings, or else one stack of key items that can.
pub(crate) fn payment(player: Player<'_>, of: &Crate, count: u8) -> Option<Payment> {
    let cost = of.rules.cost.times(count).keys;
    if standing::keys(player, of) >= cost {
        return Some(Payment::Account);
    }
    let (slot, _) = standing::key_stacks(player, of).find(|(_, held)| Keys::from(*held) >= cost)?;
    Some(Payment::KeyItemsIn(inventory::of(player.world(), player.entity())?.clone(), slot))
}

pub(crate) fn request(opener: Player<'_>, opened: &Crate, count: u8, payment: Payment, seed: u64) -> Open {
    Open {
        uuid: opener.account().uuid,
        crate_id: opened.id().clone(),
        pool: opened.pool.clone(),
        order: Order { count, refund: opened.settings.refund },
        seed,
        payment,
        awards: awards(opener, opened),
        rules: opened.rules.clone(),
        barred: rules::barred(opener, opened),
    }
}

/// The crate's own are shared, unless its catalogue makes one for this player.
fn awards(opener: Player<'_>, opened: &Crate) -> Arc<dyn Awards> {
    let shared = opened.awards.clone();
    let tokens: BTreeMap<_, _> = (opened.rewards.iter())
        .filter(|reward| shared.award(&reward.id).token().is_some())
        .filter_map(|reward| Some((reward.id.clone(), opened.catalogue.token_for(opener, reward)?)))
        .collect();
    if tokens.is_empty() { shared } else { Arc::new(Personal { shared, tokens }) }
}

/// A crate's awards, with the tokens that were made for one player.
#[derive(Debug)]
struct Personal {
    shared: Arc<dyn Awards>,
    tokens: BTreeMap<RewardId, Stack>,
}

impl Awards for Personal {
    fn award(&self, reward: &RewardId) -> Award<'_> {
        let award = self.shared.award(reward);
        self.tokens.get(reward).map_or(award, |token| award.with_token(token))
    }

    fn draw(&self, reward: &RewardId, winner: &str, rng: &mut SeededRng) -> Bundle {
        self.shared.draw(reward, winner, rng)
    }
}
