//! WAV in all its forms.

use crate::{refusal, survives_damage};
use footlight_audio::Sound;

fn chunk(id: &[u8], body: &[u8]) -> Vec<u8> {
    [id, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}

fn riff(chunks: &[Vec<u8>]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE".to_vec(), chunks.concat()].concat())
}

fn format(tag: u16, channels: u16, align: u16, bits: u16, extra: &[u8]) -> Vec<u8> {
    let fields = [tag, channels, 8000, 0, 0, 0, align, bits].map(u16::to_le_bytes);
    chunk(b"fmt ", &[fields.as_flattened(), extra].concat())
}

fn mono(tag: u16, bits: u16, data: &[u8]) -> Vec<u8> {
    riff(&[format(tag, 1, bits.div_ceil(8), bits, &[]), chunk(b"data", data)])
}

#[track_caller]
fn samples(bytes: &[u8]) -> Vec<f32> {
    Sound::parse("test.wav", bytes).unwrap().samples().to_vec()
}

#[test]
fn every_kind_of_sample_reads_as_the_same_levels() {
    for (tag, bits, data) in [
        (1, 8, vec![192, 0]),
        (1, 12, vec![0, 0x40, 0, 0x80]),
        (1, 16, vec![0, 0x40, 0, 0x80]),
        (1, 20, vec![0, 0, 0x40, 0, 0, 0x80]),
        (1, 24, vec![0, 0, 0x40, 0, 0, 0x80]),
        (1, 32, vec![0, 0, 0, 0x40, 0, 0, 0, 0x80]),
        (3, 32, [0.5f32, -1.0].map(f32::to_le_bytes).concat()),
        (3, 64, [0.5f64, -1.0].map(f64::to_le_bytes).concat()),
    ] {
        assert_eq!(samples(&mono(tag, bits, &data)), [0.5, -1.0], "format {tag}, {bits} bits");
    }
    let whole = |tag, data| samples(&mono(tag, 8, data)).iter().map(|s| s * 32768.0).collect();
    let (a_law, mu_law): (Vec<_>, Vec<_>) = (whole(6, &[0xd5, 0x2a]), whole(7, &[0xff, 0x80]));
    assert_eq!((a_law, mu_law), (vec![8.0, -32256.0], vec![0.0, 32124.0]));
}

#[test]
fn adpcm_reads_to_the_end_of_a_partial_block() {
    // Codes of 0 at the smallest step change nothing, so each block holds its first sample.
    let ima = [[0, 0x40, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0].as_slice(), &[0, 0xc0, 0, 0, 0, 0, 0, 0]];
    let file = riff(&[format(0x11, 1, 12, 4, &[]), chunk(b"data", &ima.concat())]);
    assert_eq!(samples(&file), [[0.5; 17].as_slice(), &[-0.5; 9]].concat());
    let data = chunk(b"data", &[0, 16, 0, 0, 0x20, 0, 0x20, 0, 0]);
    let file = riff(&[format(2, 1, 9, 4, &[]), chunk(b"fact", &[5, 0, 0, 0]), data]);
    assert_eq!(samples(&file), [0.25; 5]);
}

#[test]
fn unusual_containers_read_like_plain_ones() {
    let (format, data) = (format(1, 1, 2, 16, &[]), chunk(b"data", &[0, 0x40, 0, 0x80]));
    let (odd, endless) = (chunk(b"note", b"odd"), b"data\xff\xff\xff\xff\0\x40\0\x80".to_vec());
    let sizes = chunk(b"ds64", [0u64, 4, 2].map(u64::to_le_bytes).as_flattened());
    let mut rf64 = riff(&[sizes, format.clone(), endless.clone(), odd.clone()]);
    rf64[..4].copy_from_slice(b"RF64");
    for file in [
        riff(&[odd.clone(), format.clone(), odd.clone(), data.clone(), odd.clone()]),
        riff(&[odd[..11].to_vec(), data.clone(), format.clone()]),
        riff(&[format.clone(), endless]),
        [riff(&[format.clone(), chunk(b"data", &[])]), data[8..].to_vec()].concat(),
        [riff(&[format, data]), b"TAG and other junk".to_vec()].concat(),
        b"RIFX\0\0\0\x28WAVEfmt \0\0\0\x10\0\x01\0\x01\0\0\x1f\x40\0\0\0\0\0\x02\0\x10\
          data\0\0\0\x04\x40\0\x80\0"
            .to_vec(),
        rf64,
    ] {
        assert_eq!(samples(&file), [0.5, -1.0], "{}", file.escape_ascii());
    }
}

#[test]
fn channels_go_to_the_sides_that_their_mask_names() {
    // Centre, low frequencies and rear right, each alone in one frame.
    let extra = [[22, 0, 8, 0].as_slice(), &0x2cu32.to_le_bytes(), &[1, 0], &[0; 14]].concat();
    let data = chunk(b"data", &[0, 128, 128, 128, 0, 128, 128, 128, 0]);
    let file = riff(&[format(0xfffe, 3, 3, 8, &extra), data]);
    assert_eq!(samples(&file), [-0.5, -0.5, 0.0, 0.0, 0.0, -0.5]);
    for channels in [3, 4, 5, 6, 7, 8, 12, 256] {
        let data = chunk(b"data", &vec![0; channels.into()]);
        let full = samples(&riff(&[format(1, channels, channels, 8, &[]), data]));
        assert!(full.len() == 2 && full.iter().all(|side| (side + 1.0).abs() < 1e-5), "{full:?}");
    }
}

#[test]
fn a_samplers_loop_is_read() {
    let fields = [0u32, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 2, 5, 0, 0].map(u32::to_le_bytes);
    let loops = chunk(b"smpl", fields.as_flattened());
    let file = riff(&[format(1, 1, 1, 8, &[]), chunk(b"data", &[0; 9]), loops]);
    assert_eq!(Sound::parse("test.wav", &file).unwrap().loop_points(), Some(2..6));
}

#[test]
fn a_wrong_file_is_told_why() {
    let (whole, data) = (mono(1, 16, &[1; 100]), chunk(b"data", &[0; 8]));
    (1..whole.len()).for_each(|length| _ = refusal(&whole[..length]));
    assert!(refusal(&whole[..100]).contains("`data` chunk at byte 36 has 56 of its 100 bytes"));
    assert!(refusal(&mono(1, 16, &[])).contains("no sound"));
    assert!(refusal(&mono(0x31, 16, &[0; 8])).contains("format 0x0031 is not supported"));
    assert!(refusal(&mono(3, 24, &[0; 9])).contains("3 bytes each"));
    assert!(refusal(&riff(&[format(1, 0, 2, 16, &[]), data])).contains("0 channels"));
}

#[test]
fn damage_never_panics() {
    let noise: Vec<u8> = (0..240u32).map(|index| (index * 37 % 5) as u8).collect();
    for (tag, channels, align, bits) in
        [(1, 2, 6, 24), (3, 6, 24, 32), (2, 2, 40, 4), (17, 1, 24, 4)]
    {
        let format = format(tag, channels, align, bits, &[]);
        survives_damage(&riff(&[format.clone(), chunk(b"data", &noise)]), |_| {});
        // Codes that keep growing ADPCM's step.
        let growing = [[0; 14].as_slice(), &[0x77; 186]].concat();
        survives_damage(&riff(&[format, chunk(b"data", &growing)]), |_| {});
    }
}
