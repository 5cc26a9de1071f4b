//! Plays a committed opening in the world, before the opener's eyes alone: one crate after another.

mod chest;
mod prize;
mod strip;
mod style;

use std::sync::Arc;

use keyfall_config::{Picture, Values};
use keyfall_core::Prize;
use keyfall_host::Icon;
use keyfall_host::inventory::looks;
use keyfall_host::players::Player;
use keyfall_host::scene::{Part, PartId, SceneClick, Skin, Stage};
use valence::prelude::*;

use self::chest::{CHEST, Pose};
use self::strip::{FACE, KEYFRAME_TICKS, Strip};
pub(crate) use self::style::Style;
use crate::playback::{self, Won};
use crate::show::{Animation, Opening, OpeningFiles, Showing};
use crate::{Preview, key_item, opening, standing};

const AGAIN: &str = "again";
const NEXT: &str = "next";
const DONE: &str = "done";
const HEADER: &str = "header";
const TEXT_WIDTH: f32 = 3.6;
/// The crate grows, and the player finds the reel, before it starts.
const LEAD_TICKS: u32 = 10;
/// From the lid's opening to the mannequin and the buttons.
const PREVIEW_TICKS: u32 = 14;

struct Show {
    player: Entity,
    style: Arc<Style>,
    stage: Stage,
    won: Arc<Won>,
    /// Which of the prizes is playing, and for how many ticks it has.
    current: usize,
    age: u32,
    strip: Option<Strip>,
    /// The armor that the current prize is previewed as.
    armor: Option<Box<[Picture; 4]>>,
}

impl Opening for Style {
    fn read(files: &OpeningFiles<'_>) -> Self {
        files.layout("spatial/crate", Self::from_file)
    }

    /// Shows nothing where there is no room.
    fn start(self: Arc<Self>, world: &mut World, showing: &Showing) -> Option<Box<dyn Animation>> {
        let (player, won) = (showing.player(), showing.won.clone());
        let stage = Stage::open(world, player, self.room())?;
        Some(Box::new(Show { player, style: self, stage, won, current: 0, age: 0, strip: None, armor: None }))
    }
}

impl Animation for Show {
    fn tick(&mut self, world: &mut World, showing: &Showing) -> bool {
        showing.of().is_current(world) && self.advance(world).is_some() && self.stage.tend(world)
    }

    fn click(&mut self, world: &mut World, _: &Showing, click: &SceneClick) -> bool {
        match self.stage.pressed(world, click) {
            Some(PartId(DONE, _)) => return false,
            Some(PartId(NEXT, _)) => self.next(world),
            Some(PartId(AGAIN, _)) => opening::begin_another(world, self.player, self.won.opened.clone()),
            _ => {}
        }
        true
    }

    fn end(&mut self, world: &mut World, _: &Showing) {
        self.undress(world);
    }
}

impl Show {
    /// Plays one tick. `None` when there is nothing more to play.
    fn advance(&mut self, world: &mut World) -> Option<()> {
        let (won, style) = (self.won.clone(), self.style.clone());
        let (of, prize, age) = (&*won.opened, won.prizes.get(self.current)?, self.age);
        let reward = won.reward(prize);
        let landing = LEAD_TICKS + style.reel.ticks + style.reel.pause_ticks;
        self.age += 1;
        match age {
            0 => self.set_up(Player::get(world, self.player)?, reward),
            2 => style.chest.draw(&self.stage, Pose::Shut),
            _ if age < LEAD_TICKS => {}
            _ if age < landing && age.is_multiple_of(KEYFRAME_TICKS.into()) => {
                self.strip.as_ref()?.draw(&self.stage, &style.reel, of, age - LEAD_TICKS, true);
            }
            _ if age == landing => self.land(world, prize, reward)?,
            _ if age == landing + PREVIEW_TICKS => self.preview(world)?,
            _ => {}
        }

        let Some(shown) = age.checked_sub(landing) else { return Some(()) };
        if shown.is_multiple_of(prize::SWAY_TICKS.into()) {
            prize::float(&self.stage, &style, of, reward, self.armor.is_some(), shown);
        }
        if shown >= if self.is_last() { style.buttons.ticks } else { style.reveal.hold_ticks } {
            self.next(world);
        }
        Some(())
    }

    fn set_up(&mut self, player: Player<'_>, reward: usize) {
        let (of, values) = (&*self.won.opened, self.counted(standing::values(player, &self.won.opened)));
        let Style { header, reel, chest, .. } = &*self.style;
        self.stage.retain(|_| false);
        let counter = (self.won.prizes.len() > 1).then_some((&header.counter, 0.3, 0.15));
        let lines = [Some((&header.title, 0.0, 0.26)), Some((&header.hint, -0.17, 0.14)), counter];
        for (index, (text, up, height)) in lines.into_iter().flatten().enumerate() {
            let (foot, space) = (Vec3::Y * (header.up + up), Vec2::new(TEXT_WIDTH, height));
            self.stage.write((HEADER, index), text.render(&values), foot, space);
        }
        chest.draw(&self.stage, Pose::Gone);
        reel.draw_frame(&self.stage);
        self.strip.insert(Strip::new(reel, &of.pool, reward)).draw(&self.stage, reel, of, 0, false);
        self.armor = match of.rewards.get(reward).map(|reward| of.catalogue.preview(player, reward)) {
            Some(Preview::Armor(armor)) => Some(armor),
            _ => None,
        };
    }

    fn land(&self, world: &mut World, prize: &Prize, reward: usize) -> Option<()> {
        playback::reveal(world, self.player, &self.won, self.current + 1);
        let (of, mut values) = (&*self.won.opened, self.won.values(Player::get(world, self.player)?, prize));
        for (name, known_as) in [("name", "reward"), ("rarity", "tier")] {
            values.set(name, values.get(known_as)?.clone());
        }
        let winner = PartId(FACE, self.style.reel.prize_place());
        self.stage.retain(|id| id == winner || [HEADER, CHEST].contains(&id.0));
        self.style.chest.draw(&self.stage, Pose::Open);
        prize::announce(&self.stage, &self.style, of, reward, prize, &self.counted(values));
        Some(())
    }

    fn preview(&self, world: &mut World) -> Option<()> {
        let (of, player) = (&*self.won.opened, Player::get(world, self.player)?);
        let values = self.counted(standing::values(player, of));
        prize::offer(&self.stage, &self.style, if self.is_last() { DONE } else { NEXT }, &values);
        let has_key =
            standing::keys(player, of).get() > 0 || key_item::in_hand(world, self.player, of).is_some();
        if self.is_last() && has_key {
            prize::offer(&self.stage, &self.style, AGAIN, &values);
        }
        if let Some(armor) = self.armor.as_deref() {
            self.style.chest.draw(&self.stage, Pose::Gone);
            let figure = Part::mannequin(Skin::of(player), armor.each_ref().map(Icon::new));
            self.stage.set("mannequin", figure.at(Vec3::Y * self.stage.floor()));
            looks::preview(world, self.player, self.player, armor.clone().map(Some));
        }
        Some(())
    }

    fn next(&mut self, world: &mut World) {
        self.undress(world);
        // Its button must not be pressed twice, which would pass over a crate.
        self.stage.retain(|id| id.0 != NEXT && id.0 != FACE);
        (self.current, self.age) = (self.current + 1, 0);
    }

    fn undress(&mut self, world: &mut World) {
        if self.armor.take().is_some() {
            looks::end_preview(world, self.player);
        }
    }

    fn is_last(&self) -> bool {
        self.current + 1 == self.won.prizes.len()
    }

    fn counted(&self, values: Values) -> Values {
        values.with("current", self.current + 1).with("total", self.won.prizes.len())
    }
}
