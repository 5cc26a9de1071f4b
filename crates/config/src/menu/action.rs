//! The `actions` and `commands` of a button.

use keyfall_core::command_line;

use super::click::{self, Clicks};
use super::{Click, Offered, Rules, words};
use crate::spelling::{fold, quoted};
use crate::{Node, Pattern, Values, suggest};

const BUILT_IN: [&str; 7] = ["next_page", "previous_page", "back", "close", "refresh", "connect", "none"];

/// One thing that a click does. A list of them stops at the first that fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// Turns to the next page of the named section, or of the main one.
    NextPage(Option<String>),
    /// Turns to the previous page of the named section, or of the main one.
    PreviousPage(Option<String>),
    /// Returns to the menu before this one.
    Back,
    /// Closes the menu.
    Close,
    /// Draws the menu again.
    Refresh,
    /// Runs a plugin's action.
    Action {
        /// `namespace:id`, in lower case.
        id: String,
        /// The arguments. One may hold spaces, and must not be split again.
        args: Vec<String>,
    },
    /// Runs a command.
    Command {
        /// Whether the console runs it rather than the player.
        console: bool,
        /// The name, without a slash, and the arguments. One may hold spaces, and must not be split again.
        words: Vec<String>,
    },
}

/// Lines of steps, each for some clicks.
#[derive(Clone, Debug, Default)]
pub(super) struct Script {
    lines: Vec<(Clicks, Line)>,
    /// The section that a page turn means when it names none.
    section: Option<String>,
}

#[derive(Clone, Debug)]
enum Line {
    Action {
        name: String,
        args: Vec<Pattern>,
    },
    /// A whole action that a plugin supplies as a value.
    Supplied(Pattern),
    Command {
        console: bool,
        words: Vec<Pattern>,
    },
}

impl Script {
    pub(super) fn read_actions(list: &Node, rules: &Rules) -> Self {
        let mut script = Self::default();
        script.add(list, |node, text| read_action(node, text, rules));
        script
    }

    pub(super) fn add_commands(&mut self, list: &Node) {
        self.add(list, read_command);
    }

    fn add(&mut self, list: &Node, read: impl Fn(&Node, &str) -> Option<Line>) {
        for node in list.items() {
            let Some((clicks, text)) = node.text().map(Clicks::split) else { continue };
            if clicks.never_happen() {
                node.warn("a double click counts as a left click, so this line never runs; write left");
            }
            self.lines.extend(read(&node, text).map(|line| (clicks, line)));
        }
    }

    /// Makes this the script of an arrow, which turns the page of `section` without being told to.
    pub(super) fn make_arrow(&mut self, section: &str, forward: bool) {
        let turn = if forward { "next_page" } else { "previous_page" };
        if !self.lines.iter().any(|(_, line)| matches!(line, Line::Action { name, .. } if fold(name) == turn))
        {
            self.lines.insert(0, (Clicks::ALL, Line::Action { name: turn.to_owned(), args: Vec::new() }));
        }
        self.section = Some(section.to_owned());
    }

    /// Makes any click run `action`, unless there is something to do already.
    pub(super) fn default_to(&mut self, action: &str) {
        if self.is_empty() {
            self.lines.push((Clicks::ALL, Line::Action { name: action.to_owned(), args: Vec::new() }));
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub(super) fn steps(&self, click: Option<Click>, values: &Values) -> Vec<Step> {
        let expand = |words: &[Pattern]| words.iter().map(|word| word.expand(values)).collect();
        let step = |line: &Line| match line {
            Line::Action { name, args } => self.action(name, expand(args)),
            Line::Command { console, words } => {
                Some(Step::Command { console: *console, words: expand_command(words, values) })
            }
            Line::Supplied(pattern) => {
                let line = pattern.expand(values);
                let (clicks, text) = Clicks::split(&line);
                let mut words = words::split(text).into_iter();
                self.action(words.next()?, words.map(str::to_owned).collect()).filter(|_| clicks.allow(click))
            }
        };
        self.lines
            .iter()
            .filter(|(clicks, _)| clicks.allow(click))
            .filter_map(|(_, line)| step(line))
            .collect()
    }

    fn action(&self, name: &str, args: Vec<String>) -> Option<Step> {
        let section = || args.first().or(self.section.as_ref()).cloned();
        Some(match fold(name).as_str() {
            "next_page" => Step::NextPage(section()),
            "previous_page" => Step::PreviousPage(section()),
            "back" => Step::Back,
            "close" => Step::Close,
            "refresh" => Step::Refresh,
            "connect" => Step::Action { id: "keyfall:connect".to_owned(), args },
            _ if is_namespaced(name) => Step::Action { id: name.to_lowercase(), args },
            _ => return None,
        })
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        let patterns = self.lines.iter().flat_map(|(_, line)| match line {
            Line::Action { args: words, .. } | Line::Command { words, .. } => words.as_slice(),
            Line::Supplied(pattern) => std::slice::from_ref(pattern),
        });
        patterns.flat_map(Pattern::names)
    }

    pub(super) fn uses(&self, name: &str) -> bool {
        self.names().any(|used| used == name)
    }
}

/// The `actions` and `commands` of something that is not in a menu, such as an NPC or a portal.
#[derive(Clone, Debug, Default)]
pub struct Actions(Script);

impl Actions {
    /// Reads those two keys of `node`, and warns of each `namespace:id` action that is not `offered`.
    #[doc(hidden)]
    pub fn read(node: &Node, offered: &dyn Offered) -> Self {
        let mut script = Script::read_actions(&node.get("actions"), &Rules { size: 0, offered });
        script.add_commands(&node.get("commands"));
        Self(script)
    }

    /// Whether there is nothing to do.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The names of their placeholders, without the `%` signs.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.names()
    }

    /// What `click` does: the actions, then the commands.
    #[doc(hidden)]
    pub fn steps(&self, click: Option<Click>, values: &Values) -> Vec<Step> {
        self.0.steps(click, values)
    }
}

fn is_namespaced(name: &str) -> bool {
    let is_word =
        |word: &str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-./".contains(c));
    name.split_once(':').is_some_and(|(namespace, id)| is_word(namespace) && is_word(id))
}

fn read_action(node: &Node, text: &str, rules: &Rules) -> Option<Line> {
    let whole = Pattern::parse(text);
    if whole.is_one_placeholder() {
        return Some(Line::Supplied(whole));
    }
    let words = words::split(text);
    let (name, args) = words.split_first()?;
    if is_namespaced(name) {
        let id = name.to_lowercase();
        rules.offered.note_call(&id, args, node);
        if !rules.offered.has(&id) {
            node.warn(format!(
                "no plugin has the action {}, so it does nothing; check its spelling",
                quoted(name)
            ));
        }
    } else if !BUILT_IN.contains(&fold(name).as_str()) && fold(name) != "noop" {
        node.warn(format!("no action {}, so the line is skipped{}", quoted(name), advice_for(name)));
        return None;
    }
    Some(Line::Action {
        name: (*name).to_owned(),
        args: args.iter().map(|arg| Pattern::parse(arg)).collect(),
    })
}

fn advice_for(name: &str) -> String {
    let advice = match fold(name).strip_suffix(':') {
        Some("console" | "player") => "; move it under \"commands\"".to_owned(),
        Some(prefix) => suggest(prefix, click::NAMES.map(|(name, _)| name)),
        None if name.contains('%') => "; a placeholder may be an argument or the whole line".to_owned(),
        None => suggest(name, BUILT_IN),
    };
    if advice.is_empty() {
        format!("; write namespace:id, or one of {}", BUILT_IN.join(", "))
    } else {
        advice
    }
}

fn expand_command(words: &[Pattern], values: &Values) -> Vec<String> {
    let takes_markup = words.first().is_some_and(|name| command_line::takes_markup(&name.expand(values)));
    let wrap = |value: String| if takes_markup { command_line::isolated(&value) } else { value };
    words.iter().map(|word| word.expand_with(values, wrap)).collect()
}

fn read_command(node: &Node, text: &str) -> Option<Line> {
    let in_brackets = text.trim_start().strip_prefix('[').and_then(|text| text.split_once(']'));
    let (sender, rest) = in_brackets.or_else(|| text.split_once(':')).unwrap_or_default();
    let (console, text) = match fold(sender).as_str() {
        "console" => (true, rest),
        "player" => (false, rest),
        "console_proxy" | "player_proxy" => {
            node.warn("commands for the proxy are not supported, so the line is skipped; remove it");
            return None;
        }
        _ => (false, text),
    };
    let text = text.trim_start();
    let words: Vec<_> =
        words::split(text.strip_prefix('/').unwrap_or(text)).into_iter().map(Pattern::parse).collect();
    if !words.first()?.is_constant() {
        node.warn(
            "a placeholder cannot choose the command, so the line is skipped; write the command's name",
        );
        return None;
    }
    Some(Line::Command { console, words })
}
