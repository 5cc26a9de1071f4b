//! One crate file.

use keyfall_config::{Node, parse_number, quoted};
use keyfall_core::{CrateId, Money};

use super::cost::Costs;
use super::folder::{File, Stage};
use super::opening::{self, Draws};
use super::{Plugin, is_on, is_version_6, keys, lines, markup, milestones, reward};
use crate::crates::blocks::Location;
use crate::crates::model::{Cost, Crate, Opening};
use crate::crates::notes::Notes;
use crate::crazycrates::text;

/// The keys of a crate file that are carried over, or have a note of their own.
const READ: &str = "_dataver Name Permission_Required Animation Animation_Config Opening OpeningCooldown \
                    OpeningLimits Key CostOptions Block Milestones Rewards Post-Open";

pub(super) fn read(file: &File, id: &CrateId, plugin: &Plugin<'_>) -> Crate {
    let root = file.root();
    let mut old = Crate { source: file.path.clone(), ..Crate::default() };
    plugin.ids.explain(&file.id, &mut old.notes);
    let name =
        root.get("Name").string().and_then(|name| text::name(&markup::translate(&name), &mut old.notes));
    old.name = name.unwrap_or_else(|| markup::title(&file.id));

    let after = lines(&root.get("Post-Open").get("Commands"));
    let (ids, rewards): (Vec<_>, Vec<_>) = root.get("Rewards").get("List").entries().into_iter().unzip();
    for (id, node) in ids.iter().zip(&rewards) {
        let prize = reward::read(id, node, &after, file, plugin, &mut old);
        old.prizes.push(prize);
    }
    let draws = open_as_before(&root, plugin, &mut old);
    let drawn = draws.and_then(|draws| draws.rarities);
    plugin.rarities.weigh(&mut old, &rewards, drawn.as_ref(), is_version_6(file));
    if plugin.folder.setting("Milestones").get("Enabled").bool().unwrap_or(true) {
        old.milestones = milestones::read(&root.get("Milestones"), &old.prizes, &mut old.notes);
    }
    if !after.is_empty() && (old.draws > Some(1) || !old.milestones.is_empty()) {
        old.notes
            .close("its Post-Open commands are now part of each reward, so one opening could run them twice");
    }

    charge(&Costs::read(&root), id, plugin, &mut old);
    old.cooldown_seconds = cooldown(&root, &mut old.notes);
    old.hologram = hologram(file, plugin, &mut old.notes);
    if is_on(&root.get("Permission_Required")) {
        old.notes.close(format_args!(
            "it took the permission excellentcrates.crate.{}; Keyfall asks for none",
            file.id
        ));
    }
    note_the_rest(file, &mut old.notes);
    old
}

fn note_the_rest(file: &File, notes: &mut Notes) {
    let root = file.root();
    let is_read = |key: &&str| READ.split_whitespace().any(|known| known.eq_ignore_ascii_case(key));
    let looks = root.get("Block").keys().filter(|key| ["Effect", "Pushback"].contains(key));
    let rest = root.keys().filter(|key| !is_read(key)).map(str::to_owned);
    notes.leave_out(rest.chain(looks.map(|key| format!("Block.{key}"))).collect());

    file.note_problems(notes);
    if file.problems().has_errors() {
        notes.close("what could not be read may have changed its prizes or their odds");
    }
}

/// Takes the nearest style, and the number of prizes.
fn open_as_before(root: &Node<'_>, plugin: &Plugin<'_>, old: &mut Crate) -> Option<Draws> {
    let animation = root.get("Animation");
    let id = match animation.exists() {
        true => animation.get("Id").string().filter(|_| is_on(&animation.get("Enabled")))?,
        false => root.get("Animation_Config").string().filter(|id| !id.trim().is_empty())?,
    };
    let Some((path, stage)) = plugin.folder.opening(&id) else {
        old.notes
            .ask(format_args!("the opening {} has no file, so it is taken to pay one prize", quoted(&id)));
        return None;
    };
    let file = File::open(&path, plugin.server);
    let draws = match stage {
        Stage::World => {
            old.opening = Some(Opening::Spatial);
            return None;
        }
        Stage::Selection => Err("let the player choose the prize, which Keyfall would draw".to_owned()),
        Stage::Window => opening::read(&file.root()),
    };
    file.note_problems(&mut old.notes);
    let draws =
        draws.inspect_err(|why| old.notes.close(format_args!("the opening {} {why}", quoted(&id)))).ok()?;
    old.opening = Some(if draws.is_picked { Opening::Cards } else { Opening::Strip });
    old.draws = draws.count.try_into().ok();
    old.notes.add(format_args!("the opening {} is now Keyfall's nearest", quoted(&id)));
    if let Some(rarities) = &draws.rarities {
        let rarities = Vec::from_iter(rarities.iter().cloned()).join(", ");
        old.notes.add(format_args!("it drew only from {rarities}, so all other rewards weigh 0"));
    }
    Some(draws)
}

fn charge(costs: &Costs, id: &CrateId, plugin: &Plugin<'_>, old: &mut Crate) {
    let (price, notes) = (&costs.kept, &mut old.notes);
    let money = price.money().to_string().parse::<Money>().ok();
    if !price.can_be_charged() || money.is_none() {
        notes.close(format_args!(
            "it cost {}, and Keyfall charges one kind of key and coins",
            price.describe()
        ));
    }
    for other in &costs.dropped {
        notes.ask(format_args!(
            "it costs {}, and no longer opens for {}",
            price.describe(),
            other.describe()
        ));
    }
    let money = money.filter(|money| *money > Money::ZERO).map(|money| money.to_string());
    if let Some(money) = &money {
        notes.ask(format_args!("its cost of {money} is now charged in the hub's coins"));
    } else if price.keys.is_empty() && price.can_be_charged() {
        notes.close("it was free to open, and in Keyfall an opening costs something; it now costs one key");
    }
    if price.key_count() > 1 || money.is_some() {
        old.cost = Some(Cost { keys: price.key_count().into(), money });
    }

    let (own, others): (Vec<_>, Vec<_>) =
        costs.keys.iter().partition(|key| plugin.keys.home(key) == Some(id));
    for key in others {
        notes
            .ask(format_args!("the key {} went to another crate, and no longer opens this one", quoted(key)));
    }
    if own.len() > 1 {
        notes.add(format_args!("its {} kinds of key are now one", own.len()));
    }
    old.legacy_keys = own.iter().map(|key| keys::tag(key)).collect();
    let physical = own.iter().find(|key| !plugin.keys.is_virtual(key));
    old.key_item = physical.or(own.first()).and_then(|key| plugin.keys.item(key, notes));
}

fn cooldown(root: &Node<'_>, notes: &mut Notes) -> Option<u64> {
    let section = root.get("OpeningCooldown");
    let seconds = match section.exists() {
        true => section.get("Value").integer().filter(|_| is_on(&section.get("Enabled")))?,
        false => root.get("Opening").get("Cooldown").integer()?,
    };
    if seconds < 0 {
        notes.close("its cooldown never ended, and in Keyfall a player could open it again");
    }
    let seconds = u64::try_from(seconds).ok().filter(|seconds| *seconds > 0)?;
    let openings = root.get("OpeningLimits").get("Amount").integer().unwrap_or(1).max(1).unsigned_abs();
    let each = seconds.div_ceil(openings);
    if openings > 1 {
        notes.add(format_args!("{openings} openings in {seconds} seconds are now one in {each}"));
    }
    Some(each)
}

fn hologram(file: &File, plugin: &Plugin<'_>, notes: &mut Notes) -> Vec<String> {
    let section = file.root().get("Block").get("Hologram");
    if !is_on(&section.get("Enabled")) {
        return Vec::new();
    }
    let id = section.get("Template").string().unwrap_or_else(|| "default".to_owned());
    let settings = plugin.folder.setting("Crate").get("Holograms");
    let templates = [
        settings.get("TemplateList").get(&id).get("Text"),
        settings.get("Templates").get(&id),
        section.get("Text"),
    ];
    let Some(template) = templates.iter().find(|template| template.exists()) else {
        notes.add(format_args!("there is no hologram template {}, so it has Keyfall's", quoted(&id)));
        return Vec::new();
    };
    let counts = ["keys", "openings_available"].map(|name| format!("excellentcrates_{name}_{}", file.id));
    let values = [
        ("crate_name", "%crate%"),
        ("player_name", "%player%"),
        (&counts[0], "%keys%"),
        (&counts[1], "%keys%"),
    ];

    let mut kept = Vec::new();
    for line in lines(template) {
        let line = text::fill(&markup::translate(&line.replace("%crate_id%", &file.id)), &values);
        if text::has_placeholder(&line, &["crate", "keys", "player"]) {
            let line = quoted(&text::plain(&line));
            notes
                .add(format_args!("removed the hologram's line {line}, whose placeholder has no value here"));
        } else {
            kept.push(text::end_styles(&line));
        }
    }
    kept
}

/// `x,y,z,world`, and in 5.0 `x,y,z,pitch,yaw,world`.
pub(super) fn locations(file: &File, notes: &mut Notes) -> Vec<Location> {
    let block = file.root().get("Block");
    let list = [block.get("Positions"), block.get("Locations")].into_iter().find(Node::exists);
    let read = |line: &str| {
        let [x, y, z, .., world] = line.split(',').collect::<Vec<_>>()[..] else { return None };
        let whole = |text| parse_number(text).filter(|it| it.abs() < 3e7).map(|it| it.floor() as i32);
        let at = [whole(x)?, whole(y)?, whole(z)?];
        Some(Location { name: file.id.clone(), world: world.trim().to_lowercase(), at })
    };
    let mut locations = Vec::new();
    for line in list.iter().flat_map(lines) {
        match read(&line) {
            Some(location) => locations.push(location),
            None => notes.ask(format_args!(
                "left out the block {} of {}, which is no x,y,z,world",
                quoted(&line),
                file.id
            )),
        }
    }
    locations
}
