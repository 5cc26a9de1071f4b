//! The GIF and the contact sheet.

use std::io::Cursor;

use super::*;

/// Each frame's pixels, and how long they all last, in hundredths of a second.
fn gif_of(emote: &Choreography) -> (Vec<Vec<u8>>, u32) {
    let mut bytes = Vec::new();
    emote.take(0).write_gif(&mut bytes).unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames: Vec<_> = options.read_info(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect();
    let hundredths = frames.iter().map(|frame| u32::from(frame.delay)).sum();
    (frames.into_iter().map(|frame| frame.buffer.into_owned()).collect(), hundredths)
}

#[test]
fn a_gif_runs_in_real_time_and_shows_the_face_only_from_the_front() {
    let (frames, hundredths) = gif_of(&moving("0.5 turn=180"));
    assert_eq!((frames.len(), hundredths), (11, 55));
    let has_eyes = |pixels: &[u8]| pixels.chunks(4).any(|it| it[0] > 150 && it[0] == it[1] && it[1] == it[2]);
    assert!(has_eyes(&frames[0]) && !has_eyes(&frames[10]));
}

#[test]
fn a_long_emote_skips_ticks_and_one_of_no_size_is_still_drawn() {
    let (frames, hundredths) = gif_of(&moving("0 size=0 | 12.45 up=16"));
    assert_eq!((frames.len(), hundredths), (125, 1250));
}

#[test]
fn a_contact_sheet_is_a_png_of_different_moments() {
    let mut png = Vec::new();
    moving("1 sit").take(0).write_contact_sheet(&mut png).unwrap();
    assert_eq!(&png[..24], b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\x04\xb0\0\0\x01\x90");
    assert!(png.ends_with(b"\0\0\0\0IEND\xae\x42\x60\x82"));

    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    let rows: Vec<_> = pixels.chunks(1200 * 3).collect();
    assert_eq!(rows.len(), 400);
    assert_ne!(rows[..200], rows[200..]);
}
