//! Brings every client up to date with the scenes it sees, once a tick.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, Weak};

use valence::prelude::*;
use valence::protocol::WritePacket;
use valence::protocol::encode::PacketWriter;
use valence::protocol::packets::play::BundleSplitterS2c;

use super::{Audience, Cue, Part, PartId, Place, Wanted, lock, wire};
use crate::effects;

#[derive(Resource, Default)]
pub(super) struct Scenes {
    live: BTreeMap<u64, Live>,
    /// The parts that can be clicked, by entity id.
    targets: Targets,
    opened: u64,
}

type Targets = HashMap<i32, (u64, PartId)>;
type Players<'w, 's> = Query<'w, 's, (Entity, &'static Position, &'static mut Client)>;

/// A scene as its viewers have it.
struct Live {
    id: u64,
    owner: Entity,
    place: Place,
    wanted: Weak<Mutex<Wanted>>,
    /// Each part with its entity id.
    shown: BTreeMap<PartId, (i32, Part)>,
    /// Sorted.
    viewers: Vec<Entity>,
}

impl Scenes {
    pub(super) fn add(&mut self, owner: Entity, place: Place, wanted: Weak<Mutex<Wanted>>) -> u64 {
        self.opened += 1;
        let id = self.opened;
        self.live.insert(id, Live { id, owner, place, wanted, shown: BTreeMap::new(), viewers: Vec::new() });
        id
    }

    /// The scene, part and corners of a box that this player has been sent.
    pub(super) fn target(&self, player: Entity, entity: i32) -> Option<(u64, PartId, [DVec3; 2])> {
        let &(scene, id) = self.targets.get(&entity)?;
        let live = self.live.get(&scene).filter(|live| live.viewers.binary_search(&player).is_ok())?;
        let (_, part) = live.shown.get(&id)?;
        let ((width, height), foot) = (part.clickable()?, wire::position(live.place, part));
        let half = Vec3::new(width, 0.0, width).abs().as_dvec3() / 2.0;
        Some((scene, id, [foot - half, foot + half + DVec3::Y * f64::from(height.abs())]))
    }
}

pub(super) fn send_scenes(
    mut scenes: ResMut<Scenes>,
    mut ids: ResMut<EntityManager>,
    server: Res<Server>,
    owners: Query<(), Without<Despawned>>,
    mut players: Players<'_, '_>,
) {
    let (Scenes { live, targets, .. }, threshold) = (&mut *scenes, server.compression_threshold());
    live.retain(|_, live| {
        let Some(wanted) = live.wanted.upgrade().filter(|_| owners.contains(live.owner)) else {
            send(&mut players, &live.viewers, threshold, |out| live.despawn(out));
            live.shown.values().for_each(|(entity, _)| _ = targets.remove(entity));
            return false;
        };
        let mut wanted = lock(&wanted);
        let audience = live.audience(&wanted.audience, &players);
        if audience == live.viewers && !wanted.changed && wanted.cues.is_empty() {
            return true;
        }
        let (staying, leaving) = split(&live.viewers, &audience);
        let (_, arriving) = split(&audience, &live.viewers);

        send(&mut players, &leaving, threshold, |out| live.despawn(out));
        let changes = encode(threshold, |out| live.catch_up(out, &wanted.parts, &mut ids, targets));
        deliver(&mut players, &staying, &changes);
        send(&mut players, &arriving, threshold, |out| live.spawn(out));
        send(&mut players, &audience, threshold, |out| {
            wanted.cues.iter().for_each(|cue| play(out, cue, &mut ids))
        });

        wanted.cues.clear();
        (wanted.changed, live.viewers) = (false, audience);
        true
    });
}

impl Live {
    fn audience(&self, audience: &Audience, players: &Players<'_, '_>) -> Vec<Entity> {
        let mut viewers = match audience {
            Audience::Owner => vec![self.owner],
            Audience::Players(chosen) => chosen.clone(),
            Audience::Near(radius) => {
                let near = |at: &Position| at.0.distance_squared(self.place.origin) <= radius * radius;
                players.iter().filter(|(_, at, _)| near(at)).map(|(player, ..)| player).collect()
            }
        };
        viewers.sort_unstable();
        viewers.dedup();
        viewers
    }

    fn catch_up(
        &mut self,
        out: &mut PacketWriter<'_>,
        wanted: &BTreeMap<PartId, Part>,
        ids: &mut EntityManager,
        targets: &mut Targets,
    ) {
        self.shown.retain(|id, (entity, part)| {
            let stays = wanted.get(id).is_some_and(|next| part.can_become(next));
            if !stays {
                wire::despawn(out, *entity, part);
                targets.remove(entity);
            }
            stays
        });
        for (id, next) in wanted {
            match self.shown.get_mut(id) {
                Some((_, part)) if part == next => {}
                Some((entity, part)) => {
                    wire::update(out, self.place, *entity, part, next);
                    part.clone_from(next);
                }
                None => {
                    let entity = ids.next_id().get();
                    wire::spawn(out, self.place, entity, next);
                    targets.extend(next.clickable().map(|_| (entity, (self.id, *id))));
                    self.shown.insert(*id, (entity, next.clone()));
                }
            }
        }
    }

    fn spawn(&self, out: &mut PacketWriter<'_>) {
        self.shown.values().for_each(|(entity, part)| wire::spawn(out, self.place, *entity, part));
    }

    fn despawn(&self, out: &mut PacketWriter<'_>) {
        self.shown.values().for_each(|(entity, part)| wire::despawn(out, *entity, part));
    }
}

fn play(out: &mut PacketWriter<'_>, (cue, at): &(Cue, DVec3), ids: &mut EntityManager) {
    match cue {
        Cue::Firework(firework) => effects::write_firework(out, ids.next_id().get(), firework, *at),
        Cue::Sound(sound) => effects::sound_packet(sound, *at).iter().for_each(|it| out.write_packet(it)),
        Cue::Particle(burst) => {
            effects::particle_packet(burst, *at).iter().for_each(|it| out.write_packet(it))
        }
    }
}

/// Those of `players` who are in the sorted list `others`, and those who are not.
fn split(players: &[Entity], others: &[Entity]) -> (Vec<Entity>, Vec<Entity>) {
    players.iter().partition(|player| others.binary_search(player).is_ok())
}

fn send(
    players: &mut Players<'_, '_>,
    to: &[Entity],
    threshold: Option<u32>,
    write: impl FnOnce(&mut PacketWriter<'_>),
) {
    if !to.is_empty() {
        deliver(players, to, &encode(threshold, write));
    }
}

/// As one bundle, which a client applies between two of its ticks: parts that move together stay together.
fn encode(threshold: Option<u32>, write: impl FnOnce(&mut PacketWriter<'_>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    PacketWriter::new(&mut bytes, threshold).write_packet(&BundleSplitterS2c);
    let splitter = bytes.len();
    write(&mut PacketWriter::new(&mut bytes, threshold));
    if bytes.len() == splitter {
        return Vec::new();
    }
    bytes.extend_from_within(..splitter);
    bytes
}

fn deliver(players: &mut Players<'_, '_>, to: &[Entity], bytes: &[u8]) {
    for &viewer in to {
        if let Ok((.., mut client)) = players.get_mut(viewer) {
            client.write_packet_bytes(bytes);
        }
    }
}
