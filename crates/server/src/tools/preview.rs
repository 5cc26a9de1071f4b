//! `emote preview`. It draws the frames that the server would send.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use keyfall_config::{suggest, write_atomically};
use keyfall_emotes::choreography;
use keyfall_host::Hub;

pub(crate) fn preview_emote(mut hub: Hub, id: &str, out: &Path) -> Result<()> {
    let is = |extension| out.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    if !is("gif") && !is("png") {
        bail!("{} must end in .gif for an animation, or in .png for a contact sheet", out.display());
    }
    let emotes = super::odds::load_crate(&mut hub, "emotes")?;
    let Some(emote) = choreography(&emotes, id) else {
        if emotes.reward(&id.to_lowercase()).is_some() {
            bail!("the emote {id:?} has no effects that can be played");
        }
        let known = (0..emotes.pool().len()).filter_map(|index| emotes.pool().reward(index));
        bail!("no emote {id:?}{}", suggest(id, known.map(|id| id.as_str())));
    };

    let (middle_tempo, mut picture) = (emote.take(emote.takes().len() / 2), Vec::new());
    if is("gif") {
        middle_tempo.write_gif(&mut picture)?;
    } else {
        middle_tempo.write_contact_sheet(&mut picture)?;
    }
    write_atomically(out, &picture).map_err(|error| anyhow!("cannot write {}: {error}", out.display()))?;
    Ok(writeln!(io::stdout(), "Wrote {}", out.display())?)
}
