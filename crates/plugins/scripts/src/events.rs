//! The server's events, as scripts hear them. `api/keyfall.d.ts` describes each.

use keyfall_core::{Item, Money, RewardId};
use keyfall_host::blocks::{BlockClick, BlockDug, CreativeBreak, CreativePlace, MouseButton};
use keyfall_host::chat::{ChatLine, Speaking};
use keyfall_host::commands::Received;
use keyfall_host::cutscene::Interrupted;
use keyfall_host::events::{Fault, Voted, add_hook};
use keyfall_host::inventory::{CursorClick, Delivered, ToolUsed};
use keyfall_host::looks::PackAnswered;
use keyfall_host::players::{Joined, KeysChanged, Player, PlayerClick, Quitting};
use keyfall_host::scene::SceneClick;
use keyfall_host::sessions::{AirJumped, Moved, PlayersCounted};
use keyfall_keycrate::{Crate, CrateOpened, PrizeRevealed, Purchased};
use keyfall_store::{Account, Gift, Granted};
use serde_json::{Map, Value as Json, json};
use valence::prelude::*;

use crate::live::{self, Live};

/// Each entry is an event's name, its type, and what a script is told of it.
macro_rules! events {
    ($($name:literal: |$world:pat_param, $event:ident: $type:ty| $body:tt,)*) => {
        &[$(($name, |world| {
            add_hook(world, |world, $event: &$type| emit(world, $name, |$world| Some(json!($body))))
        })),*]
    };
}

/// The name of each event, and what adds its hook.
const HOOKS: &[(&str, fn(&mut World))] = events! {
    "join": |world, it: Joined| { "player": who(world, it.player)?, "first": it.login.first },
    "quit": |world, it: Quitting| { "player": who(world, it.player)? },
    "open": |world, it: CrateOpened| { "player": whoever(world, it.uuid), "crate": it.of.id(), "count": it.count },
    "prize": |world, it: PrizeRevealed| {
        "player": who(world, it.player)?,
        "crate": it.of.id(),
        "reward": reward(&it.of, &it.prize.reward)?,
        "duplicate": it.prize.duplicate,
    },
    "keys": |world, it: KeysChanged| {
        "player": who(world, it.player)?, "crate": it.crate_id, "before": it.before.get(), "after": it.after.get(),
    },
    "purchase": |world, it: Purchased| {
        "player": whoever(world, it.uuid),
        "crate": it.of.id(),
        "rewards": Vec::from_iter(it.rewards.iter().filter_map(|id| reward(&it.of, id))),
        "paid": Map::from_iter(it.charged.iter().map(|paid| (paid.currency.to_string(), json!(number(paid.amount))))),
    },
    "vote": |world, it: Voted| {
        "player": Player::named(world, &it.player).map_or(json!(it.player), |player| identity(player.account())),
        "name": it.player,
        "site": it.site,
    },
    "fault": |_, it: Fault| { "subject": it.subject, "cause": it.cause },
    "chat": |world, it: ChatLine| { "player": who(world, it.player).filter(|_| !it.is_cancelled())?, "line": it.line },
    "speak": |world, it: Speaking| { "player": who(world, it.player)? },
    "move": |world, it: Moved| {
        "player": who(world, it.player)?, "from": point(it.from), "to": point(it.to), "onGround": it.on_ground,
    },
    "airJump": |world, it: AirJumped| { "player": who(world, it.player)? },
    "tool": |world, it: ToolUsed| { "player": who(world, it.player)?, "index": it.index },
    "creativePlace": |world, it: CreativePlace| { "player": who(world, it.player)?, "against": block(it.against) },
    "creativeBreak": |world, it: CreativeBreak| { "player": who(world, it.player)?, "block": block(it.block) },
    "blockClick": |world, it: BlockClick| {
        "player": who(world, it.player)?, "block": block(it.block), "button": button(it.button),
    },
    "blockDug": |world, it: BlockDug| {
        "player": who(world, it.player)?, "block": block(it.block), "material": it.kind.to_str(),
    },
    "sceneClick": |world, it: SceneClick| {
        "player": who(world, it.player)?, "part": it.part.0, "index": it.part.1, "button": button(it.button),
    },
    "cursorClick": |world, it: CursorClick| { "player": who(world, it.player)?, "slot": it.slot },
    "playerClick": |world, it: PlayerClick| { "player": who(world, it.player)?, "target": who(world, it.target)? },
    "interrupt": |world, it: Interrupted| {
        "player": who(world, it.player)?, "cause": format!("{:?}", it.cause).to_lowercase(),
    },
    "pack": |world, it: PackAnswered| {
        "player": who(world, it.player)?, "answer": format!("{:?}", it.answer).to_lowercase(),
    },
    "serverCount": |_, it: PlayersCounted| { "server": it.server, "count": it.players },
    "deliver": |world, it: Delivered| { "player": who(world, it.player)?, "entries": it.entries, "waited": it.waited },
    "receive": |world, it: Received| (received(who(world, it.player)?, &it.gift)?),
};

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    HOOKS.iter().map(|(name, _)| *name).chain(["start", "stop"])
}

/// Adds an event's hook when a script first listens to it.
pub(crate) fn hook(world: &mut World, event: &'static str) {
    if let Some((_, add)) = HOOKS.iter().find(|(name, _)| *name == event)
        && world.resource_mut::<Live>().hooked.insert(event)
    {
        add(world);
    }
}

/// Calls `describe` only if a script listens.
pub(crate) fn emit(world: &mut World, name: &str, describe: impl FnOnce(&World) -> Option<Json>) {
    if !live::all(world).iter().any(|running| running.hears(name)) {
        return;
    }
    let Some(event) = describe(world) else { return };
    let (json, mut live) = (format!("[\"event\",\"{name}\",{event}]"), world.resource_mut::<Live>());
    live.scripts.iter_mut().filter(|running| running.hears(name)).for_each(|running| running.post(&json));
}

pub(crate) fn identity(account: &Account) -> Json {
    json!([account.uuid, account.name])
}

pub(crate) fn who(world: &World, player: Entity) -> Option<Json> {
    Some(identity(Player::get(world, player)?.account()))
}

pub(crate) fn everyone(world: &World) -> Json {
    Player::all(world).map(|player| identity(player.account())).collect()
}

/// The script looks up a player who has left.
fn whoever(world: &World, uuid: Uuid) -> Json {
    Player::with_uuid(world, uuid).map_or_else(|| json!(uuid), |player| identity(player.account()))
}

pub(crate) fn number(money: Money) -> f64 {
    money.hundredths() as f64 / 100.0
}

fn reward(of: &Crate, id: &RewardId) -> Option<Json> {
    let reward = of.reward(id.as_str())?;
    Some(json!({ "id": id, "name": reward.name.plain(), "tier": reward.tier }))
}

fn point(DVec3 { x, y, z }: DVec3) -> Json {
    json!({ "x": x, "y": y, "z": z })
}

fn block(BlockPos { x, y, z }: BlockPos) -> Json {
    json!({ "x": x, "y": y, "z": z })
}

fn button(button: MouseButton) -> &'static str {
    if button == MouseButton::Left { "left" } else { "right" }
}

fn received(player: Json, gift: &Gift) -> Option<Json> {
    let (kind, id, amount) = match gift {
        Gift::Keys { crate_id, amount } => ("keys", crate_id.as_str(), amount.get().into()),
        Gift::KeyItems { crate_id, count } => ("key-items", crate_id.as_str(), f64::from(*count)),
        Gift::Money(price) => ("money", price.currency.as_str(), number(price.amount)),
        Gift::Item { item: Item::Thing(thing), count } => ("item", &*thing.material, f64::from(*count)),
        Gift::Unlock { crate_id, .. } => ("unlock", crate_id.as_str(), 1.0),
        Gift::Grant { what: Granted::Group(group), .. } => ("group", group.as_str(), 1.0),
        Gift::Grant { what: Granted::Node(node), .. } => ("permission", node.as_str(), 1.0),
        _ => return None,
    };
    let mut event = json!({ "player": player, "kind": kind, "id": id, "amount": amount });
    if let Gift::Unlock { reward, .. } = gift {
        event["reward"] = json!(reward);
    }
    Some(event)
}
