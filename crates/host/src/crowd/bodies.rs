//! Each player as the others are shown them. What changed in a tick is encoded once, for all who look.

use valence::client::Properties;
use valence::ecs::query::{Has, WorldQuery};
use valence::entity::tracked_data::TrackedData;
use valence::entity::{EntityAnimation, EntityAnimations, EntityId, OnGround};
use valence::keepalive::Ping;
use valence::prelude::*;
use valence::protocol::packets::play::player_list_s2c::{PlayerListActions, PlayerListEntry};
use valence::protocol::packets::play::*;
use valence::protocol::{RawBytes, VarInt, WritePacket};

use super::pose::Pose;
use super::{Figure, Hidden};
use crate::packets::{self, Writer};

/// As in vanilla. Clients glide between two reports.
const MOVE_TICKS: i64 = 2;
/// All pings are told in the same tick, so that in most no viewer has to look through the tab list.
const PING_TICKS: i64 = 100;

/// A body's place in [`Bodies`]. It is used again only after every viewer has let go of it.
pub(super) type Slot = u32;

#[derive(Resource, Default)]
pub(super) struct Bodies {
    all: Vec<Option<Body>>,
    /// This tick's packets. They lie apart from the bodies, since every viewer runs through dozens of them.
    news: Vec<u8>,
    /// For each slot, where its news begins, where the part for the tab list does, and where it ends.
    spans: Vec<[u32; 3]>,
    pub(super) has_tab_news: bool,
    /// Whether anyone left in this tick.
    pub(super) has_lost: bool,
}

pub(super) struct Body {
    pub(super) player: Entity,
    pub(super) position: DVec3,
    /// Whether this tick's news draws its armor.
    pub(super) is_redressed: bool,
    pub(super) is_hidden: bool,
    id: VarInt,
    uuid: Uuid,
    pose: Pose,
    ping: i32,
    /// The packets of its name and skin, of its game mode and ping, and of its posture and equipment.
    profile: Vec<u8>,
    status: Vec<u8>,
    looks: Vec<u8>,
}

#[derive(WorldQuery)]
#[world_query(mutable)]
pub(super) struct Source {
    figure: &'static mut Figure,
    player: Entity,
    identity: (&'static EntityId, &'static UniqueId, &'static Username, &'static Properties),
    place: (&'static Position, &'static Look, &'static OnGround),
    status: (Ref<'static, GameMode>, &'static Ping),
    posture: &'static TrackedData,
    animations: &'static EntityAnimations,
    is_hidden: Has<Hidden>,
}

impl Bodies {
    pub(super) fn get(&self, slot: Slot) -> Option<&Body> {
        self.all.get(slot as usize)?.as_ref()
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = (DVec3, Slot)> {
        self.all.iter().zip(0..).filter_map(|(body, slot)| Some((body.as_ref()?.position, slot)))
    }

    pub(super) fn has_news(&self) -> bool {
        !self.news.is_empty()
    }

    /// For a viewer who sees the body.
    pub(super) fn news(&self, slot: Slot) -> &[u8] {
        let [start, _, end] = self.spans[slot as usize];
        &self.news[start as usize..end as usize]
    }

    /// For a viewer who only has its name in the tab list.
    pub(super) fn tab_news(&self, slot: Slot) -> &[u8] {
        let [_, start, end] = self.spans[slot as usize];
        &self.news[start as usize..end as usize]
    }

    fn add(&mut self, body: Body) -> Slot {
        let slot = self.all.iter().position(Option::is_none).unwrap_or(self.all.len());
        if slot == self.all.len() {
            self.all.push(None);
            self.spans.push([0; 3]);
        }
        self.all[slot] = Some(body);
        slot as Slot
    }
}

pub(super) fn gather_news(
    mut bodies: ResMut<Bodies>,
    server: Res<Server>,
    mut players: Query<Source, With<Client>>,
) {
    let threshold = server.compression_threshold();
    let [moves, pings] = [MOVE_TICKS, PING_TICKS].map(|ticks| server.current_tick() % ticks == 0);
    // Before the leavers go, so that none of their slots is taken in the tick that tells of it.
    for mut source in players.iter_mut().filter(|source| source.figure.slot.is_none()) {
        source.figure.slot = Some(bodies.add(Body::new(&source, threshold)));
    }

    let Bodies { all, news, spans, has_tab_news, has_lost } = &mut *bodies;
    news.clear();
    (*has_tab_news, *has_lost) = (false, false);
    for (place, span) in all.iter_mut().zip(spans) {
        let Some(body) = place else { continue };
        let (start, mut source) = (news.len(), players.get_mut(body.player).ok());
        match &mut source {
            Some(source) => body.follow(source, moves, &mut Writer::new(news, threshold)),
            None => body.despawn(&mut Writer::new(news, threshold)),
        }
        let tab = news.len();
        match source {
            Some(source) => body.follow_status(&source, pings, &mut Writer::new(news, threshold)),
            None => {
                body.unlist(&mut Writer::new(news, threshold));
                (*place, *has_lost) = (None, true);
            }
        }
        *has_tab_news |= news.len() > tab;
        *span = [start, tab, news.len()].map(|at| at as u32);
    }
}

impl Body {
    fn new(source: &SourceItem<'_>, threshold: Option<u32>) -> Self {
        let ((id, uuid, name, properties), (position, look, on_ground)) = (source.identity, source.place);
        let entry = PlayerListEntry {
            player_uuid: uuid.0,
            username: &name.0,
            properties: (&properties.0).into(),
            listed: true,
            ..Default::default()
        };
        let actions = PlayerListActions::new().with_add_player(true).with_update_listed(true);
        Self {
            player: source.player,
            position: position.0,
            is_redressed: false,
            is_hidden: source.is_hidden,
            id: VarInt(id.get()),
            uuid: uuid.0,
            pose: Pose::new(position.0, *look, on_ground.0),
            ping: 0,
            profile: packets::encode(&PlayerListS2c { actions, entries: vec![entry].into() }, threshold),
            status: Vec::new(),
            looks: Vec::new(),
        }
    }

    pub(super) fn list(&self, out: &mut Writer<'_>) {
        out.write_packet_bytes(&self.profile);
        out.write_packet_bytes(&self.status);
    }

    pub(super) fn unlist(&self, out: &mut Writer<'_>) {
        out.write_packet(&PlayerRemoveS2c { uuids: (&[self.uuid][..]).into() });
    }

    /// The viewer must have it in their tab list.
    pub(super) fn spawn(&self, out: &mut Writer<'_>) {
        if !self.is_hidden {
            self.pose.spawn(out, self.id, self.uuid);
            out.write_packet_bytes(&self.looks);
        }
    }

    pub(super) fn despawn(&self, out: &mut Writer<'_>) {
        if !self.is_hidden {
            packets::despawn_private(out, self.id.0);
        }
    }

    fn follow(&mut self, source: &mut SourceItem<'_>, moves: bool, out: &mut Writer<'_>) {
        let (position, look, on_ground) = source.place;
        let (entity_id, old, figure) = (self.id, self.pose, &mut *source.figure);
        let tracker = |data| EntityTrackerUpdateS2c { entity_id, metadata: RawBytes(data) };
        let (appears, is_redressed) =
            (self.is_hidden && !source.is_hidden, std::mem::take(&mut figure.is_redressed));
        if is_redressed || source.posture.update_data().is_some() || self.looks.is_empty() {
            let posture =
                source.posture.init_data().map(|data| packets::encode(&tracker(data), out.threshold));
            self.looks = [&posture.unwrap_or_default()[..], &figure.outfit].concat();
        }
        if moves || appears {
            self.pose = Pose::new(position.0, *look, on_ground.0);
        }
        if source.is_hidden {
            self.despawn(out);
        }
        (self.position, self.is_hidden) = (position.0, source.is_hidden);
        self.is_redressed = !self.is_hidden && (appears || is_redressed);

        let deeds = std::mem::take(&mut figure.deeds);
        if self.is_hidden || appears {
            return self.spawn(out);
        }
        self.pose.move_from(old, out, entity_id);
        source.posture.update_data().into_iter().for_each(|data| out.write_packet(&tracker(data)));
        for swing in [EntityAnimation::SwingMainHand, EntityAnimation::SwingOffHand] {
            if source.animations.get(swing) {
                out.write_packet(&EntityAnimationS2c { entity_id, animation: swing as u8 });
            }
        }
        out.write_packet_bytes(if is_redressed { &figure.outfit } else { &[] });
        out.write_packet_bytes(&deeds);
    }

    fn follow_status(&mut self, source: &SourceItem<'_>, pings: bool, out: &mut Writer<'_>) {
        let (mode, ping) = &source.status;
        if mode.is_changed() || pings && ping.0 != self.ping {
            self.ping = ping.0;
            let actions = PlayerListActions::new().with_update_game_mode(true).with_update_latency(true);
            let entry = PlayerListEntry {
                player_uuid: self.uuid,
                game_mode: **mode,
                ping: ping.0,
                ..Default::default()
            };
            self.status =
                packets::encode(&PlayerListS2c { actions, entries: vec![entry].into() }, out.threshold);
            out.write_packet_bytes(&self.status);
        }
    }
}
