//! Deals that bring back more than they cost.

use keyfall_core::{Deal, Luck, Payoff, Tender, profitable};
use proptest::prelude::*;

fn coins() -> Tender {
    Tender::Money("coins".parse().unwrap())
}

fn keys(id: &str) -> Tender {
    Tender::Keys(id.parse().unwrap())
}

fn deal(cost: f64, tender: Tender, payoff: Payoff) -> Deal {
    Deal { tender, cost, payoff }
}

fn found(deals: &[Deal], luck: Luck) -> Vec<usize> {
    let mut found: Vec<usize> = profitable(deals, luck).into_iter().map(|(index, _)| index).collect();
    found.sort_unstable();
    found
}

#[test]
fn getting_the_price_back_is_a_profit_only_with_something_on_top() {
    let back = || (1.0, Payoff::Tender(coins(), 100.0));
    let deals = [
        Payoff::All(vec![back()]),
        Payoff::All(vec![back(), (1.0, Payoff::Goods)]),
        Payoff::All(vec![back(), (1.0, Payoff::Tender(keys("vote"), 1.0))]),
        Payoff::All(vec![(1.0, Payoff::Tender(coins(), 99.99)), (1.0, Payoff::Goods)]),
    ];
    assert_eq!(found(&deals.map(|payoff| deal(100.0, coins(), payoff)), Luck::Worst), [1, 2]);
}

#[test]
fn a_gamble_is_sure_only_if_it_cannot_lose() {
    let gamble = |least| {
        let prizes = vec![
            (0.5, Payoff::Tender(coins(), least)),
            (0.5, Payoff::Tender(coins(), 500.0)),
            (0.0, Payoff::Goods),
        ];
        [deal(100.0, coins(), Payoff::Tender(keys("box"), 1.0)), deal(1.0, keys("box"), Payoff::Draw(prizes))]
    };
    assert_eq!(found(&gamble(100.0), Luck::Worst), [0, 1]);
    assert_eq!(found(&gamble(99.0), Luck::Worst), [0; 0]);
    assert_eq!(found(&gamble(99.0), Luck::Average), [0, 1]);
}

proptest! {
    #![proptest_config(crate::repeatable())]

    #[test]
    fn a_ring_of_trades_pays_exactly_when_it_gives_more_than_it_takes(
        trades in prop::collection::vec((1..6_u32, 1..6_u32), 1..9),
    ) {
        let tender = |at: usize| keys(&format!("c{}", at % trades.len()));
        let trade = |(at, &(cost, paid)): (usize, &(u32, u32))| deal(cost.into(), tender(at), Payoff::Tender(tender(at + 1), paid.into()));
        let deals: Vec<Deal> = trades.iter().enumerate().map(trade).collect();
        let gains = trades.iter().map(|it| it.1).product::<u32>() > trades.iter().map(|it| it.0).product();
        prop_assert_eq!(found(&deals, Luck::Worst).len(), if gains { deals.len() } else { 0 });
    }
}
