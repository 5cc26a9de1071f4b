//! The boards' parts of `config/lobby.yml`.

use keyfall_config::{BarColor, BarOverlay, Context, Document, Node};
use keyfall_host::boards::{BarMessage, BossBar, NameFormat, Sidebar, TabList};
use keyfall_host::files::Loader;
use keyfall_host::placeholders::Text;

use crate::config::{PATH, TICKS_PER_SECOND};

const TAB_LINES_MAX: usize = 20;
const BAR_MESSAGES_MAX: usize = 50;
const BAR_SECONDS: f64 = 10.0;

pub(super) fn sidebar(loader: &Loader<'_>, node: &Node<'_>) -> Sidebar {
    let title = Text::read(loader, &node.get("title")).unwrap_or_default();
    Sidebar::new(title, lines(loader, &node.get("lines"), Sidebar::LINES_MAX))
}

pub(super) fn tab_list(loader: &Loader<'_>, node: &Node<'_>) -> TabList {
    let shipped = loader.shipped(PATH);
    let [header, footer] = ["header", "footer"].map(|key| {
        let (written, default) = (node.get(key), shipped.root().get("tab-list").get(key));
        let lines = lines(loader, &written, TAB_LINES_MAX);
        // What the owner wrote among the messages must not give way to a text that they never chose.
        let gives_way = strings(&written) == strings(&default) && is_tab_message_edited(loader, key);
        (written.exists() && !gives_way).then_some(lines)
    });
    TabList::new(header, footer)
}

fn is_tab_message_edited(loader: &Loader<'_>, key: &str) -> bool {
    let message = |file: &Document| strings(&file.root().get("tab").get(key));
    ["messages/en/server.yml", "messages/es/server.yml"].into_iter().any(|path| {
        // Its mistakes are reported by those who read its messages.
        let file =
            Document::parse(path, &loader.folder().read(path).unwrap_or_default(), &Context::default());
        !message(&file).is_empty() && message(&file) != message(&loader.shipped(path))
    })
}

pub(super) fn boss_bar(loader: &Loader<'_>, node: &Node<'_>) -> BossBar {
    let plain = BarMessage {
        text: Text::default(),
        color: BarColor::default(),
        overlay: BarOverlay::default(),
        progress: 1.0,
    };
    let common = styled(node, plain);
    let message = |entry: &Node<'_>| {
        let (text, look) = match entry.is_map() {
            true => (entry.get("text"), styled(entry, common.clone())),
            false => (entry.clone(), common.clone()),
        };
        if !text.exists() {
            entry.error("this message of the boss bar has no text");
        }
        BarMessage { text: Text::read(loader, &text).unwrap_or_default(), ..look }
    };
    let messages = at_most(&node.get("messages"), BAR_MESSAGES_MAX).iter().map(message).collect();
    let every = node.get("every");
    let seconds = every.seconds().unwrap_or(BAR_SECONDS);
    if seconds < 1.0 {
        every.error("a message of the boss bar must stay for a second or more");
    }
    BossBar::new(messages, (seconds * TICKS_PER_SECOND as f64) as u32)
}

/// `base`, with the look that is written at `node`.
fn styled(node: &Node<'_>, base: BarMessage) -> BarMessage {
    let written = node.get("progress");
    let progress = written.number().map_or(base.progress, |number| number as f32);
    if written.exists() && !(0.0..=1.0).contains(&progress) {
        written.error("progress must be from 0, an empty bar, to 1, a full one");
    }
    BarMessage {
        color: BarColor::read(&node.get("color").or(node.get("colour"))).unwrap_or(base.color),
        overlay: BarOverlay::read(&node.get("overlay")).unwrap_or(base.overlay),
        progress,
        ..base
    }
}

pub(super) fn names(loader: &Loader<'_>, node: &Node<'_>) -> NameFormat {
    let [tag, listed] = ["name-tag", "tab-list"].map(|key| Text::read(loader, &node.get(key)));
    if tag.as_ref().is_some_and(|tag| !tag.names().any(|name| name == "player")) {
        node.get("name-tag").error("a name tag must hold %player%, since the game always draws the name");
    }
    NameFormat::new(tag, listed)
}

/// A text for each line, so that one can be left out alone.
fn lines(loader: &Loader<'_>, node: &Node<'_>, max: usize) -> Vec<Text> {
    at_most(node, max).iter().map(|line| Text::read(loader, line).unwrap_or_default()).collect()
}

fn at_most<'a>(list: &Node<'a>, max: usize) -> Vec<Node<'a>> {
    let mut entries = list.items();
    if let Some(first_too_many) = entries.get(max) {
        first_too_many.error(format!("this list has {} entries, and may have {max} at most", entries.len()));
    }
    entries.truncate(max);
    entries
}

fn strings(node: &Node<'_>) -> Vec<Option<String>> {
    node.items().iter().map(Node::string).collect()
}
