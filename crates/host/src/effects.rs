//! Titles, bars, sounds, particles and fireworks, for one player.

use keyfall_config::{
    BarColor, BarOverlay, BossBar, Effect, Firework, Particle, Sound, SoundCategory, Styled, Title, Values,
};
use valence::nbt::{List, compound};
use valence::prelude::*;
use valence::protocol::packets::play::boss_bar_s2c::{
    BossBarAction, BossBarColor, BossBarDivision, BossBarFlags,
};
use valence::protocol::packets::play::{BossBarS2c, EntityStatusS2c, PlaySoundS2c};
use valence::protocol::sound::{self, SoundId};
use valence::protocol::{VarInt, WritePacket};

use crate::app::now;
use crate::packets::{self, ChatS2c, Metadata, ParticleS2c};
use crate::{icon, registry};

/// The client fades an action bar after three seconds, so a longer one is sent again.
const ACTION_BAR_REPEAT_TICKS: i64 = 40;
/// A title cannot be told to stay for good. An hour outlasts any opening.
const ENDLESS_TITLE_TICKS: u32 = 72_000;
/// A player has one bar, and a newer effect replaces it.
const BOSS_BAR: Uuid = Uuid::from_u128(1);
const FIREWORK_ITEM_FIELD: u8 = 8;
const FIREWORK_EXPLODES: u8 = 17;

pub(crate) struct EffectsPlugin;

impl Plugin for EffectsPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Update, expire_effects);
    }
}

/// The parts of effects that are still on a player's screen.
#[derive(Component, Default)]
pub(crate) struct Lasting {
    action_bar: Option<(Styled, Until)>,
    boss_bar: Option<Until>,
    endless_title: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Until {
    Tick(i64),
    Stopped,
}

/// Plays every part of an effect to one player, with `values` in its text.
pub fn play(world: &mut World, player: Entity, effect: &Effect, values: &Values) {
    effect.sounds.iter().for_each(|sound| play_sound(world, player, sound));
    effect.particles.iter().for_each(|particle| show_particle(world, player, particle));
    if let Some(firework) = &effect.firework {
        explode(world, player, firework);
    }
    if effect.title.is_none() && effect.action_bar.is_none() && effect.boss_bar.is_none() {
        return;
    }
    let now = now(world);
    let until =
        |ticks: Option<u32>| ticks.map_or(Until::Stopped, |ticks| Until::Tick(now + i64::from(ticks)));
    with_screen(world, player, |client, lasting| {
        if let Some(title) = &effect.title {
            show_title(client, title, values);
            lasting.endless_title = title.stay.is_none();
        }
        if let Some(bar) = &effect.action_bar {
            let text = bar.text.render(values);
            show_action_bar(client, &text);
            lasting.action_bar = Some((text, until(bar.duration)));
        }
        if let Some(bar) = &effect.boss_bar {
            show_boss_bar(client, bar, values);
            lasting.boss_bar = Some(until(bar.duration));
        }
    });
}

/// Ends the parts that were set to last until stopped.
pub fn stop(world: &mut World, player: Entity) {
    with_screen(world, player, |client, lasting| {
        if std::mem::take(&mut lasting.endless_title) {
            client.clear_title();
        }
        lasting.end(client, |until| until == Until::Stopped);
    });
}

pub(crate) fn play_sound(world: &mut World, player: Entity, sound: &Sound) {
    if let Some(packet) = position(world, player).and_then(|feet| sound_packet(sound, feet)) {
        packets::send(world, player, &packet);
    }
}

pub(crate) fn sound_packet(sound: &Sound, position: DVec3) -> Option<PlaySoundS2c<'static>> {
    Some(PlaySoundS2c {
        id: SoundId::Reference { id: VarInt(registry::sound_id(&sound.id)?) },
        category: category(sound.category),
        position: (position * 8.0).as_ivec3(),
        volume: sound.volume,
        pitch: sound.pitch,
        seed: rand::random(),
    })
}

fn position(world: &World, player: Entity) -> Option<DVec3> {
    world.get::<Position>(player).map(|position| position.0)
}

fn with_screen(world: &mut World, player: Entity, draw: impl FnOnce(&mut Client, &mut Lasting)) {
    let Some(mut lasting) = world.get_mut::<Lasting>(player).map(|mut lasting| std::mem::take(&mut *lasting))
    else {
        return;
    };
    if let Some(mut client) = world.get_mut::<Client>(player) {
        draw(&mut client, &mut lasting);
    }
    world.entity_mut(player).insert(lasting);
}

fn expire_effects(server: Res<Server>, mut players: Query<(&mut Client, &mut Lasting)>) {
    let now = server.current_tick();
    for (mut client, mut lasting) in &mut players {
        if lasting.action_bar.is_none() && lasting.boss_bar.is_none() {
            continue;
        }
        lasting.end(&mut client, |until| matches!(until, Until::Tick(tick) if tick <= now));
        if let Some((text, _)) = lasting.action_bar.as_ref().filter(|_| now % ACTION_BAR_REPEAT_TICKS == 0) {
            show_action_bar(&mut client, text);
        }
    }
}

impl Lasting {
    fn end(&mut self, client: &mut Client, is_over: impl Fn(Until) -> bool) {
        if self.action_bar.take_if(|(_, until)| is_over(*until)).is_some() {
            show_action_bar(client, &Styled::default());
        }
        if self.boss_bar.take_if(|until| is_over(*until)).is_some() {
            client.write_packet(&BossBarS2c { id: BOSS_BAR, action: BossBarAction::Remove });
        }
    }
}

fn show_title(client: &mut Client, title: &Title, values: &Values) {
    let ticks = |ticks: u32| i32::try_from(ticks).unwrap_or(i32::MAX);
    client.set_title_times(
        ticks(title.fade_in),
        ticks(title.stay.unwrap_or(ENDLESS_TITLE_TICKS)),
        ticks(title.fade_out),
    );
    client.set_subtitle(packets::text(&title.subtitle.render(values)));
    client.set_title(packets::text(&title.text.render(values)));
}

pub(crate) fn show_action_bar(client: &mut Client, text: &Styled) {
    client.write_packet(&ChatS2c { json: &text.to_json(), overlay: true });
}

fn show_boss_bar(client: &mut Client, bar: &BossBar, values: &Values) {
    let color = match bar.color {
        BarColor::Pink => BossBarColor::Pink,
        BarColor::Blue => BossBarColor::Blue,
        BarColor::Red => BossBarColor::Red,
        BarColor::Green => BossBarColor::Green,
        BarColor::Yellow => BossBarColor::Yellow,
        BarColor::Purple => BossBarColor::Purple,
        BarColor::White => BossBarColor::White,
    };
    let division = match bar.overlay {
        BarOverlay::Progress => BossBarDivision::NoDivision,
        BarOverlay::Notched6 => BossBarDivision::SixNotches,
        BarOverlay::Notched10 => BossBarDivision::TenNotches,
        BarOverlay::Notched12 => BossBarDivision::TwelveNotches,
        BarOverlay::Notched20 => BossBarDivision::TwentyNotches,
    };
    let title = packets::text(&bar.text.render(values)).into();
    let action =
        BossBarAction::Add { title, health: bar.progress, color, division, flags: BossBarFlags::new() };
    client.write_packet(&BossBarS2c { id: BOSS_BAR, action });
}

fn show_particle(world: &mut World, player: Entity, particle: &Particle) {
    if let Some(packet) = position(world, player).and_then(|feet| particle_packet(particle, feet + DVec3::Y))
    {
        packets::send(world, player, &packet);
    }
}

pub(crate) fn particle_packet(particle: &Particle, position: DVec3) -> Option<ParticleS2c> {
    Some(ParticleS2c {
        id: VarInt(registry::particle_id(&particle.id)?),
        long_distance: false,
        position,
        spread: particle.spread.into(),
        speed: particle.speed,
        count: particle.count,
    })
}

fn explode(world: &mut World, player: Entity, firework: &Firework) {
    let id = world.resource_mut::<EntityManager>().next_id().get();
    if let (Some(feet), Some(mut client)) = (position(world, player), world.get_mut::<Client>(player)) {
        write_firework(&mut *client, id, firework, feet + DVec3::Y * 3.0);
    }
}

/// A rocket that exists on clients only, for just long enough to burst. It can hurt nobody.
pub(crate) fn write_firework(out: &mut impl WritePacket, id: i32, firework: &Firework, position: DVec3) {
    let colors = |colors: &[_]| colors.iter().copied().map(icon::packed).collect::<Vec<i32>>();
    let burst = compound! {
        "Type" => firework.shape as i8,
        "Colors" => colors(&firework.colors),
        "FadeColors" => colors(&firework.fades),
        "Flicker" => firework.flicker,
        "Trail" => firework.trail,
    };
    let nbt = compound! { "Fireworks" => compound! { "Explosions" => List::Compound(vec![burst]) } };
    let rocket = ItemStack::new(ItemKind::FireworkRocket, 1, Some(nbt));

    packets::spawn_private(out, id, EntityKind::FIREWORK_ROCKET, position);
    Metadata::default().item(FIREWORK_ITEM_FIELD, &rocket).send(out, id);
    out.write_packet(&EntityStatusS2c { entity_id: id, entity_status: FIREWORK_EXPLODES });
    packets::despawn_private(out, id);
}

fn category(category: SoundCategory) -> sound::SoundCategory {
    match category {
        SoundCategory::Master => sound::SoundCategory::Master,
        SoundCategory::Music => sound::SoundCategory::Music,
        SoundCategory::Record => sound::SoundCategory::Record,
        SoundCategory::Weather => sound::SoundCategory::Weather,
        SoundCategory::Block => sound::SoundCategory::Block,
        SoundCategory::Hostile => sound::SoundCategory::Hostile,
        SoundCategory::Neutral => sound::SoundCategory::Neutral,
        SoundCategory::Player => sound::SoundCategory::Player,
        SoundCategory::Ambient => sound::SoundCategory::Ambient,
        SoundCategory::Voice => sound::SoundCategory::Voice,
    }
}
