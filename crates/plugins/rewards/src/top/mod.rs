//! `/top`: who has opened, collected and voted the most.

mod cache;
mod placeholder;

use std::sync::Arc;

use keyfall_config::{Contents, Menu, Node, Row, Values};
use keyfall_host::HostApp;
use keyfall_host::commands::{Call, Outcome, Refusal, Status, storage_failed};
use keyfall_host::files::{Loader, Phrase};
use keyfall_host::menus::{self, Screen};
use keyfall_host::players::Player;
use keyfall_store::{Leader, Measure};
use valence::prelude::*;

use crate::calendar::Period;
use crate::{command, config, may, phrase, tell};

const NODE: &str = "keyfall.rewards.top";
const MENU: &str = "menus/rewards/top.yml";
const SHOWN: usize = 10;
const REFRESH_SECONDS: f64 = 60.0;
const MEASURES: [(&str, Measure); 3] =
    [("openings", Measure::Openings), ("collections", Measure::Unlocks), ("votes", Measure::Votes)];
const PERIODS: [(&str, Period); 3] =
    [("week", Period::Week), ("month", Period::Month), ("all", Period::AllTime)];

pub(crate) struct TopPlugin;

impl Plugin for TopPlugin {
    fn build(&self, app: &mut App) {
        let top = command("top [board] [period]", NODE, "help-top", run)
            .suggest("board", |_| words(&MEASURES))
            .suggest("period", |_| words(&PERIODS));
        placeholder::add(app);
        app.add_default_file(MENU, include_str!("../../../../../menus/rewards/top.yml"))
            .init_resource::<cache::Cache>()
            .add_command(top.reports())
            .add_action("rewards:top", |world, player, arguments| {
                let [measure, period] = [0, 1].map(|index| arguments.get(index).map(String::as_str));
                let Some(board) = Board::named(measure, period).filter(|_| may(world, player, NODE)) else {
                    return false;
                };
                open(world, player, board);
                true
            });
    }
}

pub(crate) struct Top {
    refresh_ticks: i64,
    menu: Arc<Menu>,
}

impl Top {
    pub(crate) fn read(node: &Node<'_>, loader: &Loader<'_>) -> Self {
        let seconds = node.get("refresh").seconds().unwrap_or(REFRESH_SECONDS);
        if !(1.0..=86_400.0).contains(&seconds) {
            node.get("refresh").error("this is a time from 1s to 1d");
        }
        Self { refresh_ticks: (seconds * 20.0) as i64, menu: Arc::new(loader.menu(MENU)) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Board {
    measure: Measure,
    period: Period,
}

impl Board {
    fn named(measure: Option<&str>, period: Option<&str>) -> Option<Self> {
        Some(Self { measure: choose(&MEASURES, measure)?, period: choose(&PERIODS, period)? })
    }

    /// `%board%` and `%period%` in a reader's language, and their ids.
    fn values(self, world: &World, render: impl Fn(Phrase) -> keyfall_config::Styled) -> Values {
        let (board, period) = (word(&MEASURES, self.measure), word(&PERIODS, self.period));
        let name = |id| render(config(world).messages.phrase(format!("top-{id}"), Values::new()));
        let ids = Values::new().with("board_id", board).with("period_id", period);
        ids.with("board", name(board)).with("period", name(period))
    }
}

/// The first choice, unless one is written.
fn choose<T: Copy>(choices: &[(&str, T)], written: Option<&str>) -> Option<T> {
    choices.iter().find(|(word, _)| written.is_none_or(|it| it.eq_ignore_ascii_case(word))).map(|(_, it)| *it)
}

fn word<T: PartialEq>(choices: &[(&'static str, T)], chosen: T) -> &'static str {
    choices.iter().find(|(_, choice)| *choice == chosen).map_or("", |(word, _)| word)
}

fn words<T>(choices: &[(&str, T)]) -> Vec<String> {
    choices.iter().map(|(word, _)| (*word).to_owned()).collect()
}

fn row((index, leader): (usize, &Leader)) -> Values {
    Values::new().with("place", index + 1).with("player", &leader.name).with("score", leader.score)
}

fn run(world: &mut World, call: &Call) -> Outcome {
    let board = Board::named(call.get("board"), call.get("period"));
    let board = board.ok_or_else(|| Refusal::from(phrase(world, "top-usage", Values::new())))?;
    let sender = call.sender().clone();
    if let Some(player) = sender.player() {
        open(world, player, board);
        return Ok(Status::Done);
    }
    cache::with(world, board, move |world, result| {
        let lines = result.map_err(|error| storage_failed(world, error)).map(|leaders| {
            let header = if leaders.is_empty() { "top-empty" } else { "top-header" };
            let mut lines = vec![phrase(world, header, board.values(world, |name| name.render()))];
            lines.extend(leaders.iter().enumerate().take(SHOWN).map(|it| phrase(world, "top-row", row(it))));
            lines
        });
        sender.conclude(world, lines);
    });
    Ok(Status::Pending)
}

struct Podium {
    menu: Arc<Menu>,
    board: Board,
    leaders: Arc<[Leader]>,
}

impl Screen for Podium {
    fn menu(&self) -> &Menu {
        &self.menu
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        let own = self.leaders.iter().enumerate().find(|(_, leader)| leader.uuid == player.account().uuid);
        let values = (self.board.values(player.world(), |name| name.render_for(player)))
            .with("own_place", own.map_or(0, |(index, _)| index + 1))
            .with("own_score", own.map_or(0, |(_, leader)| leader.score));
        let rows = self.leaders.iter().enumerate().take(SHOWN).map(|(index, leader)| {
            Row::new(*["first", "second", "third"].get(index).unwrap_or(&"item"), row((index, leader)))
        });
        Contents::new(values).with_rows("main", rows.collect())
    }
}

fn open(world: &mut World, player: Entity, board: Board) {
    cache::with(world, board, move |world, result| match result {
        _ if Player::get(world, player).is_none() => {}
        Ok(leaders) => {
            let menu = config(world).top.menu.clone();
            menus::open(world, player, Arc::new(Podium { menu, board, leaders }));
        }
        Err(error) => tell(world, player, "failed", Values::new().with("cause", error.to_string())),
    });
}
