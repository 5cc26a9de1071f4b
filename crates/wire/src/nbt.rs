//! NBT as the network carries it after 1.20.1.

use std::io::Write;

use anyhow::Result;
use serde_json::Value as Json;
use valence_nbt::{Compound, List, Value};
use valence_protocol::Encode;

/// A compound without the name that its root once had.
pub(crate) struct Nameless<'a>(pub(crate) &'a Compound);

impl Encode for Nameless<'_> {
    fn encode(&self, mut out: impl Write) -> Result<()> {
        let mut named = Vec::new();
        self.0.to_binary(&mut named, "")?;
        // After the type come the two bytes of an empty name.
        out.write_all(&named[..1])?;
        Ok(out.write_all(&named[3..])?)
    }
}

/// The fields of a JSON object. The game's codecs take a number of any width.
pub(crate) fn of_json(json: Json) -> Compound {
    let Json::Object(fields) = json else {
        return Compound::from_iter(value(json).map(wrapped).into_iter().flatten());
    };
    fields.into_iter().filter_map(|(key, field)| Some((key, value(field)?))).collect()
}

pub(crate) fn value(json: Json) -> Option<Value> {
    Some(match json {
        Json::Null => return None,
        Json::Bool(flag) => flag.into(),
        Json::Number(number) => match number.as_i64().map(i32::try_from) {
            Some(Ok(integer)) => integer.into(),
            _ => number.as_f64()?.into(),
        },
        Json::String(text) => text.into(),
        Json::Array(members) => list(members.into_iter().filter_map(value).collect()).into(),
        Json::Object(_) => of_json(json).into(),
    })
}

/// Members of different types are each wrapped in a compound, as the game does since 1.21.5.
pub(crate) fn list(members: Vec<Value>) -> List {
    macro_rules! if_all {
        ($($kind:ident),*) => {$(
            if members.iter().all(|member| matches!(member, Value::$kind(_))) {
                let bare = |member| if let Value::$kind(it) = member { Some(it) } else { None };
                return List::$kind(members.into_iter().filter_map(bare).collect());
            }
        )*};
    }
    if members.is_empty() {
        return List::End;
    }
    if_all!(String, Byte, Short, Int, Long, Float, Double, List, ByteArray, IntArray, LongArray);
    let as_compound = |member| if let Value::Compound(fields) = member { fields } else { wrapped(member) };
    List::Compound(members.into_iter().map(as_compound).collect())
}

fn wrapped(member: Value) -> Compound {
    Compound::from_iter([(String::new(), member)])
}
