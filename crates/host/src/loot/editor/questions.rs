//! What a menu cannot ask: text and numbers, which are typed in chat, and a container, which is clicked.

use keyfall_config::Values;
use keyfall_core::Currency;
use keyfall_core::loot::{LineError, Loot, LootEntry};
use valence::prelude::*;

use super::{Session, screens, tell};
use crate::loot::{Table, item};
use crate::prompts::{self, Answer};
use crate::{blocks, commands, menus};

pub(super) const NEW_WEIGHT: f64 = 50.0;
const CONTAINER_WEIGHT: f64 = 100.0;
const CANCEL: [&str; 2] = ["cancel", "cancelar"];

/// A number is the line that is changed, and `None` stands for a new one.
#[derive(Clone)]
pub(super) enum Question {
    Item(Option<usize>),
    Command(Option<usize>),
    Money(Currency),
    Amount(usize),
    Weight(usize),
    Tier(usize),
    Container,
}

impl Question {
    fn message(&self) -> &'static str {
        match self {
            Self::Item(_) => "ask-item",
            Self::Command(_) => "ask-command",
            Self::Money(_) | Self::Amount(_) => "ask-amount",
            Self::Weight(_) => "ask-weight",
            Self::Tier(_) => "ask-tier",
            Self::Container => "ask-container",
        }
    }

    /// Changes the draft, and returns the line to show.
    fn apply(&self, draft: &mut Table, text: &str) -> Result<Option<usize>, String> {
        let in_words = |problem: LineError| problem.to_string();
        let line = match self {
            Self::Item(line) => put(
                draft,
                *line,
                LootEntry::new(Loot::Item(text.parse().map_err(in_words)?), 1, 1, NEW_WEIGHT),
            ),
            Self::Command(line) => {
                let command = text.trim_start_matches('/').trim().to_owned();
                put(draft, *line, LootEntry::new(Loot::Command(command), 1, 1, NEW_WEIGHT))
            }
            Self::Money(currency) => {
                let (min, max) = amounts(text).map_err(in_words)?;
                put(draft, None, LootEntry::new(Loot::Money(currency.clone()), min, max, NEW_WEIGHT))
            }
            Self::Amount(line) => {
                let (min, max) = amounts(text).map_err(in_words)?;
                change(draft, *line, |entry| LootEntry { min, max, ..entry })
            }
            Self::Weight(line) => {
                let weight = LootEntry::parse_weight(text).map_err(in_words)?;
                change(draft, *line, |entry| LootEntry { weight, ..entry })
            }
            Self::Tier(line) => {
                let tier = (!["", "-"].contains(&text)).then(|| text.to_uppercase());
                change(draft, *line, |entry| LootEntry { tier, ..entry })
            }
            Self::Container => return Ok(None),
        };
        line.map(Some)
    }
}

/// Adds a line, or gives an old one the loot of `new` and leaves its numbers. Returns where it is.
pub(super) fn put(draft: &mut Table, line: Option<usize>, new: LootEntry) -> Result<usize, String> {
    match line {
        Some(line) => change(draft, line, |entry| LootEntry { loot: new.loot, ..entry }),
        None => draft.push(new).map(|()| draft.lines.entries.len() - 1),
    }
}

fn change(
    draft: &mut Table,
    line: usize,
    change: impl FnOnce(LootEntry) -> LootEntry,
) -> Result<usize, String> {
    let entry = draft.lines.entries.get(line).ok_or("the line is gone")?.clone();
    draft.put(line, change(entry)).map(|()| line)
}

/// Reads `3`, `1 5` or `1-5`.
fn amounts(text: &str) -> Result<(u32, u32), LineError> {
    let (min, max) = text.split_once([' ', '-']).filter(|(min, _)| !min.is_empty()).unwrap_or((text, text));
    LootEntry::parse_amounts(min, max.trim_start_matches([' ', '-']))
}

pub(super) fn ask(world: &mut World, player: Entity, question: Question) -> Option<()> {
    menus::close(world, player);
    tell(world, player, question.message(), Values::new());
    let wants_block = matches!(question, Question::Container);
    prompts::ask(world, player, wants_block, move |world, answer| {
        let fault = match (&question, &answer) {
            (Question::Command(_), Answer::Line(text)) => commands::plan(world, text).err(),
            _ => None,
        };
        let Some(mut session) = world.get_mut::<Session>(player) else { return };
        let outcome = match answer {
            Answer::Line(text) if CANCEL.iter().any(|word| word.eq_ignore_ascii_case(text.trim())) => {
                Ok(None)
            }
            Answer::Line(text) => match fault {
                Some(cause) => Err(("refused", cause)),
                None => question.apply(&mut session.draft, text.trim()).map_err(|cause| ("refused", cause)),
            },
            Answer::Block(block) => add_contents(world, player, block).ok_or(("no-contents", String::new())),
        };
        match outcome {
            Ok(line) => {
                screens::show_table(world, player);
                line.into_iter().for_each(|line| screens::show_line(world, player, line));
            }
            Err((key, cause)) => {
                tell(world, player, key, Values::new().with("cause", cause));
                ask(world, player, question);
            }
        }
    });
    Some(())
}

/// Gives `None` if the block holds nothing, and else that there is no one line to show.
fn add_contents(world: &mut World, player: Entity, block: BlockPos) -> Option<Option<usize>> {
    let contents = Some(blocks::contents(world, block)).filter(|contents| !contents.is_empty())?;
    let draft = &mut world.get_mut::<Session>(player)?.into_inner().draft;
    let lines = contents.iter().filter_map(|stack| {
        Some(LootEntry::new(Loot::Item(item::spell(&stack.item)?), 1, stack.count.into(), CONTAINER_WEIGHT))
    });
    let added = lines.filter_map(|line| draft.push(line).ok()).count();
    let values = Values::new().with("amount", added).with("skipped", contents.len() - added);
    tell(world, player, if added == contents.len() { "added" } else { "added-some" }, values);
    Some(None)
}
