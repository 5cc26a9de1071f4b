use keyfall_config::{BarColor, Effect, FireworkShape, Message, Particle, Sound, Theme, Values};

use crate::{assert_reported, names, read, read_clean};

#[test]
fn an_effect_block_gives_ticks_and_registry_ids() {
    let file = "
title: {text: Hi, fade-in: 0.5, stay: 0, time-style: auto}
actionbar: Hi
bossbar: {text: Hi, colour: RED, count-up: 0}
sound: {name: BLOCK_NOTE_BLOCK_HAT, pitch: 2}
particle: ['VILLAGER_HAPPY|5|1|2|3|0.5', {name: 'minecraft:flame', spread: 1}]
firework: {colours: [gold], shape: BALL_LARGE}";
    let effect = read_clean(file, Effect::read);
    assert_eq!(effect.title.map(|it| (it.fade_in, it.stay, it.fade_out)), Some((10, None, 20)));
    assert_eq!(effect.action_bar.map(|it| it.duration), Some(Some(60)));
    assert_eq!(effect.boss_bar.map(|it| (it.color, it.progress)), Some((BarColor::Red, 1.0)));
    assert_eq!(effect.sounds, [Sound::new("block.note_block.hat", 1.0, 2.0)]);
    let particles =
        [Particle::new("happy_villager", 5, [1.0, 2.0, 3.0], 0.5), Particle::new("flame", 1, [1.0; 3], 0.0)];
    assert_eq!(effect.particles, particles);
    assert_eq!(effect.firework.map(|it| it.shape), Some(FireworkShape::LargeBall));
}

#[test]
fn blank_parts_do_nothing() {
    let effect =
        read_clean("title: {text: '', stay: 3}\nsound: {name: ''}\nfirework: {colours: []}", Effect::read);
    assert!(effect.title.is_none() && effect.sounds.is_empty() && effect.firework.is_none());
}

#[test]
fn an_unknown_sound_is_silent() {
    let (effect, reported) = read("sounds: [BLOCK_BEL_USE, block.ender_chest.open]", Effect::read);
    assert_eq!(effect.sounds, [Sound::new("block.ender_chest.open", 1.0, 1.0)]);
    assert_reported(&reported, &["did you mean \"block_bell_use\"?"]);
}

#[test]
fn a_message_may_open_with_effects() {
    let (message, reported) =
        read("'[sound:BLOCK_BELL_USE|0.5|2;center;partcle:FLAME]Hi'", |it| Message::read(it, ""));
    let message = message.unwrap();
    assert_eq!(message.effect.sounds, [Sound::new("block.bell.use", 0.5, 2.0)]);
    assert_eq!(message.render(&Values::new()).plain(), format!("{}Hi", " ".repeat(39)));
    assert_reported(&reported, &["did you mean \"particle\"?"]);
}

#[test]
fn other_brackets_are_text() {
    let message = Message::parse("[Sounds] %prefix%", "on", &Theme::default(), &names());
    assert_eq!(message.render(&Values::new()).plain(), "[Sounds] on");
}
