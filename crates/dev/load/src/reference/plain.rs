//! Reels the obvious way: an `Inventory` for each player, and `set_slot` for each face.
//!
//! It is spared all but the slots: no chat, sounds, storage or other players.

use std::io::Write;
use std::net::{Ipv4Addr, TcpStream};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use bytes::BytesMut;
use valence::client::{ClientBundle, ClientBundleArgs, ClientConnection, ReceivedPacket};
use valence::keepalive::KeepaliveSettings;
use valence::prelude::*;
use valence::protocol::packets::play::ScreenHandlerSlotUpdateS2c;
use valence::protocol::{Packet, PacketEncoder};
use valence_inventory::{Inventory, InventoryKind, InventoryPlugin, OpenInventory};

use super::{Cost, Tape, frame, time_ticks, with_readers};
use crate::bot::{Inflater, next_frame};

type Slots = Vec<(u16, Option<ItemStack>)>;
type Outgoing = mpsc::Sender<(Arc<TcpStream>, BytesMut)>;

pub(crate) fn plain_valence(tapes: &[Tape], players: usize, time: Duration) -> Result<Cost> {
    let mut inflater = Inflater::default();
    let decode = |tape: &Tape| tape.iter().map(|bytes| slots_in(bytes, &mut inflater)).collect();
    let tapes: Vec<Vec<Slots>> = tapes.iter().map(decode).collect::<Result<_>>()?;
    ensure!(tapes.iter().flatten().any(|slots| !slots.is_empty()), "no reel was recorded");

    with_readers(players, |sockets| {
        // As in Valence and in Keyfall, another thread does the writing.
        let (outgoing, to_send): (Outgoing, _) = mpsc::channel();
        thread::spawn(|| to_send.into_iter().try_for_each(|(socket, bytes)| (&*socket).write_all(&bytes)));
        let (mut app, layer) = empty_world();
        let join = |socket| join(&mut app.world, layer, Connection(Arc::new(socket), outgoing.clone()));
        let windows: Vec<Entity> = sockets.into_iter().map(join).collect();
        (0..3).for_each(|_| app.update());

        time_ticks(time, |tick| {
            for (player, &window) in windows.iter().enumerate() {
                let Some(mut inventory) = app.world.get_mut::<Inventory>(window) else { continue };
                frame(&tapes, player, tick)
                    .iter()
                    .for_each(|(slot, item)| inventory.set_slot(*slot, item.clone()));
            }
            app.update();
            Ok(())
        })
    })
}

fn slots_in(mut bytes: &[u8], inflater: &mut Inflater) -> Result<Slots> {
    let mut slots = Slots::new();
    while let Some(frame) = next_frame(&mut bytes) {
        let packet = inflater.open(frame)?;
        if packet.id() == ScreenHandlerSlotUpdateS2c::ID {
            let update: ScreenHandlerSlotUpdateS2c<'_> = packet.decode()?;
            slots.extend(
                (update.window_id != 0).then(|| (update.slot_idx as u16, update.slot_data.into_owned())),
            );
        }
    }
    Ok(slots)
}

fn empty_world() -> (App, Entity) {
    let mut app = App::new();
    app.add_plugins((DefaultPlugins, InventoryPlugin));
    app.insert_resource(KeepaliveSettings { period: Duration::MAX }).update();
    let world = &app.world;
    let layer = LayerBundle::new(ident!("overworld"), world.resource(), world.resource(), world.resource());
    let layer = app.world.spawn(layer).id();
    (app, layer)
}

/// Returns the inventory that the player has open.
fn join(world: &mut World, layer: Entity, connection: Connection) -> Entity {
    let mut enc = PacketEncoder::new();
    enc.set_compression(world.resource::<Server>().compression_threshold());
    let mut client = ClientBundle::new(ClientBundleArgs {
        username: "Player".into(),
        uuid: Uuid::from_u128(rand::random()),
        ip: Ipv4Addr::LOCALHOST.into(),
        properties: Vec::new(),
        conn: Box::new(connection),
        enc,
    });
    client.visible_chunk_layer.0 = layer;
    let window = world.spawn(Inventory::new(InventoryKind::Generic9x6)).id();
    world.spawn((client, OpenInventory::new(window)));
    window
}

struct Connection(Arc<TcpStream>, Outgoing);

impl ClientConnection for Connection {
    fn try_send(&mut self, bytes: BytesMut) -> Result<()> {
        Ok(self.1.send((self.0.clone(), bytes))?)
    }

    fn try_recv(&mut self) -> Result<Option<ReceivedPacket>> {
        Ok(None)
    }

    fn len(&self) -> usize {
        0
    }
}
