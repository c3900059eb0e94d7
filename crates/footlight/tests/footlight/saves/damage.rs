//! Files that have been cut, changed or converted.

use super::*;

#[test]
fn no_truncation_or_mutation_loads_as_anything_but_the_save_or_the_one_before() {
    let files = history(&[1]);
    put(&mut over(&files), "one", Save::new(&Purse { gold: 2 }).unwrap().summary("é")).unwrap();
    let (whole, spare) = (files.get(MAIN).unwrap(), files.get(SPARE).unwrap());
    let mut rng = fastrand::Rng::with_seed(2);
    let cuts = (0..whole.len() - 1).map(|length| (whole[..length].to_vec(), true));
    let flips = (0..whole.len() * 8).map(|bit| {
        let mut bytes = whole.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        (bytes, false)
    });
    let splices = (0..2000).map(|_| {
        let (mut bytes, at) = (whole.clone(), rng.usize(..whole.len()));
        let end = whole.len().min(at + rng.usize(..40));
        bytes.splice(at..end, Vec::from_iter((0..rng.usize(..9)).map(|_| rng.u8(..))));
        (bytes, false)
    });
    let (mut game, mut recovered) = (over(&files), 0);
    for (number, (bytes, is_cut)) in cuts.chain(flips).chain(splices).enumerate() {
        let slot = number.to_string();
        files.set(&format!("saves/{slot}.save"), bytes.clone());
        files.set(&format!("saves/{slot}.spare"), spare.clone());
        let loaded = saves(&mut game)
            .load::<Purse>(&slot)
            .map(|it| it.map(|it| (it.data.gold, it.recovered)));
        let shown = String::from_utf8_lossy(&bytes);
        match loaded {
            Ok(Some((1, true))) => recovered += 1,
            // Such as a line that now ends in CR, or a checksum in capitals.
            Ok(Some((2, false))) if !is_cut => {}
            _ => panic!("{loaded:?} from {shown}"),
        }
    }
    assert!(recovered > whole.len() * 8);
}

#[test]
fn a_save_survives_being_stored_as_windows_would() {
    let files = MemoryFiles::default();
    put(&mut over(&files), "one", purse(3).summary("Zoë")).unwrap();
    let crlf = text(&files, MAIN).replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}\r\n");
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let ansi = crlf.chars().map(|c| c as u8).collect();
    let padded = crlf.replace('\r', " \t\r") + "  \n";
    for bytes in [Vec::from(crlf.trim_end()), padded.into_bytes(), marked.into_bytes(), utf16, ansi]
    {
        assert_eq!(found(&MemoryFiles::default().with(MAIN, bytes)), Ok(Some((3, false))));
    }
}

#[test]
fn a_damaged_file_never_replaces_the_good_copy_and_is_kept() {
    let files = history(&[1, 2]);
    for (round, wreck) in ["first wreck", "second wreck"].into_iter().enumerate() {
        files.set(MAIN, wreck);
        let slot = saves(&mut over(&files)).slot("one", 1).unwrap().unwrap();
        assert_eq!(slot.state, SlotState::Recovered);
        assert!(slot.problem.unwrap().to_string().starts_with("saves/one.save:1: it is damaged"));
        assert_eq!(found(&files), Ok(Some((1, true))));
        put(&mut over(&files), "one", purse(3)).unwrap();
        assert_eq!(found(&files), Ok(Some((3, false))));
        assert_eq!(text(&files, &format!("{MAIN}.damaged{}", round + 1)), wreck);
    }
    files.remove(MAIN);
    assert_eq!(found(&files), Ok(Some((1, true))));
}

#[test]
fn with_no_good_copy_a_slot_is_damaged_and_not_empty() {
    let files = history(&[1]);
    let edited = text(&files, MAIN).replace("gold: 1", "gold: 9");
    files.set(MAIN, edited.clone());
    let error = found(&files).unwrap_err().to_string();
    assert!(error.contains("checksum") && error.ends_with("there is no good copy"), "{error}");
    assert_eq!(saves(&mut over(&files)).list(1).unwrap()[0].state, SlotState::Damaged);

    files.set(MAIN, edited.replace(edited.lines().nth(1).unwrap(), "checksum: off"));
    assert_eq!(found(&files), Ok(Some((9, false))));
}
