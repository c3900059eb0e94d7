//! Our reader and writer of RON against the `ron` crate's.

use fastrand::Rng;
use footlight_describe::{Raw, hash_of, to_lines, to_text};
use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Value {
    Unit,
    Switch(bool),
    Numbers(i64, u128, f32, f64),
    Letters { one: char, many: String, r#type: Option<u8> },
    List(Vec<Value>),
    Map(BTreeMap<String, Value>),
    Maybe { outer: Option<Option<Box<Value>>> },
}

fn letter(rng: &mut Rng) -> char {
    rng.choice("a Z\"'\\/*#\n\r\t\0(),:é日🙂\u{feff}".chars().collect::<Vec<_>>()).unwrap()
}

fn value(rng: &mut Rng, depth: u32) -> Value {
    let words = |rng: &mut Rng| String::from_iter((0..rng.u8(..6)).map(|_| letter(rng)));
    let count = rng.u8(..4);
    match rng.u8(..if depth == 0 { 4 } else { 7 }) {
        0 => Value::Unit,
        1 => Value::Switch(rng.bool()),
        2 => {
            let small = Some(f32::from_bits(rng.u32(..))).filter(|it| !it.is_nan());
            let large = Some(f64::from_bits(rng.u64(..))).filter(|it| !it.is_nan());
            let (whole, wide) = (rng.i64(..) >> rng.u8(..64), rng.u128(..) >> rng.u8(..128));
            Value::Numbers(whole, wide, small.unwrap_or(f32::INFINITY), large.unwrap_or(-0.0))
        }
        3 => Value::Letters { one: letter(rng), many: words(rng), r#type: count.checked_sub(1) },
        4 => Value::List((0..count).map(|_| value(rng, depth - 1)).collect()),
        5 => Value::Map((0..count).map(|_| (words(rng), value(rng, depth - 1))).collect()),
        _ => {
            let inner = (count > 1).then(|| Box::new(value(rng, depth - 1)));
            Value::Maybe { outer: (count > 0).then_some(inner) }
        }
    }
}

fn ours(text: String) -> footlight_describe::Result<Value> {
    Raw::parse(text)?.read()
}

#[test]
fn each_reads_what_either_writes() {
    let theirs = ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_NEWTYPES);
    let mut rng = Rng::with_seed(1);
    for _ in 0..2000 {
        let value = value(&mut rng, 3);
        let pretty = theirs.to_string_pretty(&value, Default::default()).unwrap();
        for text in [to_text(&value).unwrap(), to_lines(&value, 2).unwrap(), pretty] {
            assert_eq!(theirs.from_str::<Value>(&text).as_ref(), Ok(&value), "{text}");
            let commented = format!("/* a /* b */ */ // c\r\n{text} // d");
            assert_eq!(ours(commented).ok().as_ref(), Some(&value), "{text}");
        }
    }
}

#[test]
fn values_that_differ_have_different_hashes() {
    let (mut rng, mut seen) = (Rng::with_seed(2), BTreeMap::new());
    for _ in 0..5000 {
        let value = value(&mut rng, 2);
        assert_eq!(*seen.entry(hash_of(&value)).or_insert(value.clone()), value);
    }
    assert!(seen.len() > 1500);
}

#[test]
fn damaged_text_is_an_error_and_never_a_panic() {
    let (mut rng, mut refused) = (Rng::with_seed(3), 0);
    for _ in 0..5000 {
        let mut letters = Vec::from_iter(to_text(&value(&mut rng, 3)).unwrap().chars());
        let at = rng.usize(..letters.len());
        match rng.u8(..3) {
            0 => letters.truncate(at),
            1 => letters[at] = letter(&mut rng),
            _ => letters.insert(at, rng.choice(['r', 'b', '[', '{', '-', '.', '"']).unwrap()),
        }
        refused += u32::from(ours(String::from_iter(letters)).is_err());
    }
    assert!(refused > 3000);
    assert!(ours("List([".repeat(100_000)).is_err());
}
