//! Holds the streaming comparisons against the plain ones in [`super::reference`].

use judge_model::Layout;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::reference::{RULES, assert_agrees, rule};
use super::*;

const PIECES: &[&[u8]] = &[
    b" ", b" ", b"\n", b"\n", b"\r\n", b"\r", b"\t", b"\x0b", b"1", b"1.0", b"1.1", b"2", b"-",
    b"e", b".", b"a", b"A", b"inf", b"nan", b"1e999", b"\0", b"\xff",
];

#[derive(Clone, Copy, Debug)]
enum Edit {
    Replace,
    Remove,
    InsertAfter,
    Rotate,
}

const EDITS: &[Edit] = &[Edit::Replace, Edit::Remove, Edit::InsertAfter, Edit::Rotate];

/// A text and a slightly edited copy, so that both verdicts are common.
pub fn near_pair(most_pieces: usize) -> impl Strategy<Value = (Vec<u8>, Vec<u8>)> {
    let original = prop::collection::vec(select(PIECES), 1..most_pieces);
    let edits = prop::collection::vec((any::<Index>(), select(EDITS), select(PIECES)), 0..3);
    (original, edits).prop_map(|(original, edits)| {
        let mut edited = original.clone();
        for (place, edit, piece) in edits {
            let place = place.index(edited.len());
            match edit {
                Edit::Replace => edited[place] = piece,
                Edit::Remove => edited[place] = b"",
                Edit::InsertAfter => edited.insert(place + 1, piece),
                Edit::Rotate => edited.rotate_left(place),
            }
        }
        (original.concat(), edited.concat())
    })
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2024),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn streaming_agrees_with_memory_across_chunk_boundaries(
        (expected, actual) in near_pair(10),
        chunk in 1..9usize,
    ) {
        for choice in 0..RULES {
            assert_agrees(&expected, &actual, &rule(choice), chunk);
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn skipping_equal_stretches_changes_no_verdict(
        (expected, actual) in near_pair(2500),
        choice in 0..RULES,
        chunk in select(&[17, 1024, 1500, CHUNK][..]),
    ) {
        assert_agrees(&expected, &actual, &rule(choice), chunk);
    }
}

#[test]
fn items_longer_than_a_chunk_are_compared_to_their_end() {
    for filler in [b'7', b' '] {
        let text = |last: u8| [&b"x"[..], &vec![filler; 3 * CHUNK], &[last], b"y\n"].concat();
        for layout in reference::LAYOUTS {
            let rule = Comparison::by(layout);
            assert_agrees(&text(b'\t'), &text(b' '), &rule, CHUNK);
            assert_agrees(&text(b'1'), &text(b'2'), &rule, CHUNK);
        }
    }
}

fn lines_of_21_bytes(numbers: impl Iterator<Item = u32>) -> Vec<u8> {
    let lines: String = numbers.map(|number| format!("{number:020}\n")).collect();
    lines.into_bytes()
}

#[test]
fn a_wrong_line_is_found_among_many_buckets() {
    let expected = lines_of_21_bytes(0..40_000);
    let actual = lines_of_21_bytes((0..40_000).rev().chain([7]));

    let rule = Comparison::by(Layout::UnorderedLines);
    let found = Pair::raw(&expected, &actual).first_difference(&rule);

    assert_eq!(found.unwrap(), Some(Difference::Surplus(840_000..840_020)));
}
