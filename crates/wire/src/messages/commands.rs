//! What a client colours and completes its player's commands by.

use std::io::Write;

use anyhow::{Context, Result};
use valence_protocol::{Encode, RawBytes, VarInt};

use crate::fields::{NONE, When, counted};
use crate::{Clientbound, Message, Registry, Version, Writer};

/// Every command that a player may run. The first node is the root.
pub struct CommandTree<'a>(pub &'a [CommandNode<'a>]);

/// One word of a command.
pub struct CommandNode<'a> {
    /// The word itself, or what the argument is called. The root's is empty.
    pub name: &'a str,
    /// `None` unless it is an argument.
    pub parser: Option<Parser>,
    /// Whether a command may end here.
    pub is_executable: bool,
    /// The places of the nodes that may follow.
    pub children: Vec<usize>,
}

/// What an argument takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parser {
    /// One word, which the server completes.
    Word,
    /// A word that may hold a colon, which the server completes.
    Id,
    /// A whole number.
    Integer,
    /// Any number.
    Number,
    /// An item with its data.
    Item,
    /// The rest of the line.
    Text,
}

impl Parser {
    /// Its name, its number in 1.20.1, and its options.
    fn row(self) -> (&'static str, i32, &'static [u8]) {
        match self {
            Self::Word => ("brigadier:string", 5, &[0]),
            Self::Text => ("brigadier:string", 5, &[2]),
            Self::Integer => ("brigadier:integer", 3, &[0]),
            Self::Number => ("brigadier:double", 2, &[0]),
            Self::Item => ("item_stack", 14, &[]),
            Self::Id => ("resource_location", 33, &[]),
        }
    }
}

impl Message for CommandTree<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        let version = out.version();
        out.packet(
            Clientbound::Commands,
            (counted(self.0.iter().map(|node| Node(version, node))), VarInt(0)),
        );
    }
}

struct Node<'a>(Version, &'a CommandNode<'a>);

impl Encode for Node<'_> {
    fn encode(&self, mut out: impl Write) -> Result<()> {
        let Self(version, CommandNode { name, parser, is_executable, children }) = *self;
        let asks_server = matches!(parser, Some(Parser::Word | Parser::Id));
        let kind = u8::from(!name.is_empty()) + u8::from(parser.is_some());
        let flags = kind | u8::from(*is_executable) << 2 | u8::from(asks_server) << 4;
        let children = counted(children.iter().map(|&child| VarInt(child as i32)));
        (flags, children, When(!name.is_empty(), name)).encode(&mut out)?;
        let Some((parser, old_id, options)) = parser.map(Parser::row) else { return Ok(()) };
        let id =
            if version.is_modern() { version.id(Registry::Parser, parser).context(parser)? } else { old_id };
        (VarInt(id), RawBytes(options), When(asks_server, "ask_server")).encode(out)
    }
}

/// The answer to a request for completions.
pub struct Completions<'a> {
    /// The request's.
    pub id: i32,
    /// The line up to the word that is completed.
    pub before: &'a str,
    /// That word so far.
    pub typed: &'a str,
    /// What could replace it.
    pub words: &'a [String],
}

impl Message for Completions<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        // The client counts in UTF-16 units.
        let range = [self.before, self.typed].map(|text| VarInt(text.encode_utf16().count() as i32));
        let words = counted(self.words.iter().map(|word| (word, NONE)));
        out.packet(Clientbound::CommandSuggestions, (VarInt(self.id), range, words));
    }
}
