//! Turns a file's bytes into text and back, in the encodings that editors save.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::FILE_BYTES_MAX;
use crate::Report;

/// The text of a file in UTF-8, UTF-16 or Windows-1252. Bytes that are not text are reported under `path`.
pub fn decode_text(path: &str, bytes: &[u8], report: &Report) -> Option<String> {
    let (text, encoding) = Encoding::decode(bytes).map_err(|reason| report.error(path, reason)).ok()?;
    if encoding.is_doubtful(bytes) {
        report.warn(path, "the file is not UTF-8, so its letters may be garbled; save it as UTF-8");
    }
    Some(text)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Charset {
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

/// How a file was saved.
#[derive(Clone, Copy, Debug)]
pub(super) struct Encoding {
    charset: Charset,
    bom: &'static [u8],
}

impl Encoding {
    /// Gives the text, or the reason why the bytes are not text.
    pub(super) fn decode(bytes: &[u8]) -> Result<(String, Self), String> {
        if bytes.len() > FILE_BYTES_MAX {
            return Err(format!("the file is larger than {} MiB; split it", FILE_BYTES_MAX >> 20));
        }
        let encoding = Self::detect(bytes)?;
        let charset = match encoding.charset {
            Charset::Utf8 => encoding_rs::UTF_8,
            Charset::Utf16Le => UTF_16LE,
            Charset::Utf16Be => UTF_16BE,
            Charset::Windows1252 => WINDOWS_1252,
        };
        match charset.decode_without_bom_handling_and_without_replacement(&bytes[encoding.bom.len()..]) {
            Some(text) if !text.contains('\0') => Ok((text.into_owned(), encoding)),
            _ => Err(format!("the file is not valid {} text; save it as UTF-8", charset.name())),
        }
    }

    fn detect(bytes: &[u8]) -> Result<Self, String> {
        let (charset, bom): (_, &[u8]) = match bytes {
            [0xEF, 0xBB, 0xBF, ..] => (Charset::Utf8, &[0xEF, 0xBB, 0xBF]),
            [0xFF, 0xFE, ..] => (Charset::Utf16Le, &[0xFF, 0xFE]),
            [0xFE, 0xFF, ..] => (Charset::Utf16Be, &[0xFE, 0xFF]),
            [1..=0x7F, 0, ..] => (Charset::Utf16Le, &[]),
            [0, 1..=0x7F, ..] => (Charset::Utf16Be, &[]),
            _ => (utf8_or_western(bytes)?, &[]),
        };
        Ok(Self { charset, bom })
    }

    /// Whether the bytes were taken for Windows-1252 though they look like another script's code page:
    /// Western words seldom hold four accented letters in a row.
    pub(super) fn is_doubtful(self, bytes: &[u8]) -> bool {
        self.charset == Charset::Windows1252
            && bytes.windows(4).any(|run| run.iter().all(|&byte| byte >= 0xC0))
    }

    pub(super) fn is_unicode(self) -> bool {
        self.charset != Charset::Windows1252
    }

    pub(super) fn encode(self, text: &str) -> Vec<u8> {
        let mut bytes = self.bom.to_vec();
        match self.charset {
            Charset::Utf8 => bytes.extend(text.as_bytes()),
            Charset::Utf16Le => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            Charset::Utf16Be => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            Charset::Windows1252 => bytes.extend(WINDOWS_1252.encode(text).0.iter()),
        }
        bytes
    }
}

/// UTF-8 with a few stray bytes is refused: as Windows-1252, all its good letters would come out garbled.
fn utf8_or_western(bytes: &[u8]) -> Result<Charset, String> {
    let Err(error) = str::from_utf8(bytes) else { return Ok(Charset::Utf8) };
    let good = bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(|c| !c.is_ascii()).count();
    let stray = bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count();
    if good < stray {
        return Ok(Charset::Windows1252);
    }
    let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
    Err(format!("line {line} is in another encoding than the rest; retype it and save the file as UTF-8"))
}
