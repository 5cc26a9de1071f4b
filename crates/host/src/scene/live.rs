//! Brings every client up to date with the scenes it sees, once a tick.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use valence::prelude::*;
use valence::protocol::WritePacket;
use valence::protocol::packets::play::BundleSplitterS2c;

use super::audience::{self, Public, Watched};
use super::{Audience, Cue, Part, PartId, Place, Shared, wire};
use crate::effects;
use crate::mutex::lock;
use crate::packets::Writer;
use crate::settings::Settings;

#[derive(Resource, Default)]
pub(crate) struct Scenes {
    live: BTreeMap<u64, Live>,
    /// The parts that can be clicked, by entity id.
    targets: Targets,
    opened: u64,
}

type Targets = HashMap<i32, (u64, PartId)>;
type Players<'w, 's> = Query<'w, 's, &'static mut Client>;

/// A scene as its viewers have it.
struct Live {
    id: u64,
    owner: Entity,
    place: Place,
    shared: Arc<Shared>,
    /// Whether it is for everyone near it, so that its viewers change by themselves.
    is_public: bool,
    /// Each part with its entity id.
    shown: BTreeMap<PartId, (i32, Part)>,
    /// Sorted.
    viewers: Vec<Entity>,
}

impl Scenes {
    pub(super) fn add(&mut self, owner: Entity, place: Place, shared: Arc<Shared>) -> u64 {
        self.opened += 1;
        let id = self.opened;
        let (shown, viewers) = Default::default();
        self.live.insert(id, Live { id, owner, place, shared, is_public: false, shown, viewers });
        id
    }

    /// How many parts all scenes hold.
    pub(crate) fn parts(&self) -> usize {
        self.live.values().map(|live| live.shown.len()).sum()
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
    (server, settings): (Res<Server>, Res<Settings>),
    owners: Query<(), Without<Despawned>>,
    mut watchers: Query<(Entity, &Position, &mut Watched), With<Client>>,
    mut players: Players<'_, '_>,
) {
    let (Scenes { live, targets, .. }, threshold) = (&mut *scenes, server.compression_threshold());
    let is_due = |live: &&mut Live| {
        live.is_public || live.shared.is_stirred.load(Relaxed) || !owners.contains(live.owner)
    };
    let due: Vec<&mut Live> = live.values_mut().filter(is_due).collect();
    let mut public: BTreeMap<u64, Public> =
        due.iter().filter_map(|live| Some((live.id, live.as_public()?))).collect();
    if !public.is_empty() {
        audience::seat(&mut public, watchers.iter_mut(), settings.crowd.puppets, &server);
    }

    let mut ended = Vec::new();
    for live in due {
        let shared = live.shared.clone();
        let (mut wanted, is_stirred) = (lock(&shared.wanted), shared.is_stirred.swap(false, Relaxed));
        if wanted.is_dropped || !owners.contains(live.owner) {
            send(&mut players, &live.viewers, threshold, |out| live.despawn(out));
            live.shown.values().for_each(|(entity, _)| _ = targets.remove(entity));
            ended.push(live.id);
            continue;
        }
        live.is_public = public.contains_key(&live.id);
        let mut audience = match &wanted.audience {
            Audience::Near { .. } => public.remove(&live.id).map(|it| it.viewers).unwrap_or_default(),
            Audience::Owner => vec![live.owner],
            Audience::Players(chosen) => chosen.clone(),
        };
        audience.sort_unstable();
        audience.dedup();
        if audience == live.viewers && !is_stirred {
            continue;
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
        live.viewers = audience;
    }
    ended.iter().for_each(|id| drop(live.remove(id)));
}

impl Live {
    fn as_public(&self) -> Option<Public> {
        let wanted = lock(&self.shared.wanted);
        let Audience::Near { radius, cast } = &wanted.audience else { return None };
        (!wanted.is_dropped).then(|| Public::new(self.place.origin, *radius, cast.clone()))
    }

    fn catch_up(
        &mut self,
        out: &mut Writer<'_>,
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

    fn spawn(&self, out: &mut Writer<'_>) {
        self.shown.values().for_each(|(entity, part)| wire::spawn(out, self.place, *entity, part));
    }

    fn despawn(&self, out: &mut Writer<'_>) {
        self.shown.values().for_each(|(entity, part)| wire::despawn(out, *entity, part));
    }
}

fn play(out: &mut Writer<'_>, (cue, at): &(Cue, DVec3), ids: &mut EntityManager) {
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
    write: impl FnOnce(&mut Writer<'_>),
) {
    if !to.is_empty() {
        deliver(players, to, &encode(threshold, write));
    }
}

/// As one bundle, which a client applies between two of its ticks: parts that move together stay together.
fn encode(threshold: Option<u32>, write: impl FnOnce(&mut Writer<'_>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    Writer::new(&mut bytes, threshold).write_packet(&BundleSplitterS2c);
    let splitter = bytes.len();
    write(&mut Writer::new(&mut bytes, threshold));
    if bytes.len() == splitter {
        return Vec::new();
    }
    bytes.extend_from_within(..splitter);
    bytes
}

fn deliver(players: &mut Players<'_, '_>, to: &[Entity], bytes: &[u8]) {
    for &viewer in to.iter().filter(|_| !bytes.is_empty()) {
        if let Ok(mut client) = players.get_mut(viewer) {
            client.write_packet_bytes(bytes);
        }
    }
}
