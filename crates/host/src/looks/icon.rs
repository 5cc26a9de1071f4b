//! The picture beside the server's name.

use std::io::Cursor;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use valence::prelude::*;

const SIDE: u32 = 64;
/// The whole status is a text of 32,767 characters at most, in which three bytes take four.
const BYTES_MAX: usize = 20 * 1024;
const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// The icon in the multiplayer list, for as long as it is a resource of the world. The default is none.
#[derive(Resource, Clone, Default)]
pub struct ServerIcon(pub(crate) Option<Arc<str>>);

/// Why the game would not show a picture.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum IconError {
    /// It is of another format.
    #[error("this is not a PNG image; open it in an image editor and export it as PNG")]
    NotPng,
    /// Its width and height.
    #[error("the icon is {0} by {1} pixels, and must be {SIDE} by {SIDE}; scale it in an image editor")]
    WrongSize(u32, u32),
    /// The file is too long.
    #[error(
        "the icon is larger than {} KiB, which is all that fits the server list; export it without metadata, \
         at 8 bits a channel",
        BYTES_MAX / 1024
    )]
    TooLarge,
    /// What the decoder found.
    #[error("this PNG image is damaged ({0}); export it again")]
    Damaged(String),
}

impl ServerIcon {
    /// From the bytes of a PNG file of 64 by 64 pixels and 20 KiB at most.
    pub fn from_png(file: &[u8]) -> Result<Self, IconError> {
        if !file.starts_with(SIGNATURE) {
            return Err(IconError::NotPng);
        }
        let damaged = |error: png::DecodingError| IconError::Damaged(error.to_string());
        let mut decoder = png::Decoder::new(Cursor::new(file));
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        if (width, height) != (SIDE, SIDE) {
            return Err(IconError::WrongSize(width, height));
        }
        if file.len() > BYTES_MAX {
            return Err(IconError::TooLarge);
        }
        let mut image = decoder.read_info().map_err(damaged)?;
        while image.next_row().map_err(damaged)?.is_some() {}
        Ok(Self(Some(format!("data:image/png;base64,{}", STANDARD.encode(file)).into())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn png(width: u32, height: u32, comment_bytes: usize) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.add_text_chunk("Comment".into(), "a".repeat(comment_bytes)).unwrap();
        encoder.write_header().unwrap().write_image_data(&vec![7; (width * height) as usize]).unwrap();
        file
    }

    #[test]
    fn a_picture_that_the_game_would_not_show_is_refused_with_the_cause() {
        let good = png(64, 64, 1);
        assert!(ServerIcon::from_png(&good).unwrap().0.unwrap().starts_with("data:image/png;base64,iVBOR"));
        for (file, cause) in [
            (&b""[..], "not a PNG"),
            (b"\xff\xd8\xff\xe0JFIF", "not a PNG"),
            (&png(128, 64, 30_000), "128 by 64 pixels"),
            (&png(64, 64, 30_000), "larger than 20 KiB"),
            (&good[..12], "damaged"),
            (&good[..good.len() - 40], "damaged"),
        ] {
            let error = ServerIcon::from_png(file).err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
