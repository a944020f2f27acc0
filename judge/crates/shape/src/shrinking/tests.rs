use super::*;
use crate::{check, parse};

fn as_inferred(input: &str) -> (Text, Announced) {
    let text = Text::parse(input);
    let announced = Announced::find(&infer(&[input]).unwrap().shape, &text);
    (text, announced)
}

fn without_first_item(input: &str) -> String {
    let (text, announced) = as_inferred(input);
    announced.sequences[0].without(&text, 0..1).render()
}

fn without_vertex(input: &str, vertex: i128, heir: Option<i128>) -> String {
    let (text, Announced { sequences, graphs }) = as_inferred(input);
    let smaller = graphs[0].without(&text, &sequences, Removal { vertex, heir });
    smaller.unwrap().render()
}

/// `validator` and `known` are shapes. Only the second is told to the shrinker.
fn shrunk(validator: &str, known: Option<&str>, input: &str, fails: fn(&[i128]) -> bool) -> String {
    let shape = |notation: &str| parse(notation).ok().unwrap();
    let validator = shape(validator);
    shrink(known.map(shape).as_ref(), input, &mut |candidate| {
        let numbers = Vec::from_iter(candidate.split_whitespace().flat_map(str::parse));
        match check(&validator, candidate) {
            Ok(()) if fails(&numbers) => Answer::Fails,
            Ok(()) => Answer::Passes,
            Err(_) => Answer::Invalid,
        }
    })
}

#[test]
fn a_count_goes_down_with_its_items() {
    for (input, smaller) in [
        ("3\n7 8 9\n", "2\n8 9\n"),
        ("3\nabc\n", "2\nbc\n"),
        ("2\n7 8 9\n4 5 6\n", "1\n4 5 6\n"),
        ("2\nab\ncd\n", "1\nd\n"),
        ("2\n1\n9\n3\n7 8 9\n", "1\n3\n7 8 9\n"),
    ] {
        assert_eq!(without_first_item(input), smaller, "{input}");
    }
}

#[test]
fn a_permutation_stays_one() {
    assert_eq!(without_first_item("4\n2 4 1 3\n"), "3\n3 1 2\n");
}

#[test]
fn contracting_an_edge_leaves_a_tree_a_tree() {
    let smaller = without_vertex("4\n1 2\n2 3\n2 4\n", 2, Some(1));
    assert_eq!(smaller, "3\n1 2\n1 3\n");
}

#[test]
fn a_vertex_without_an_heir_takes_its_edges_along() {
    let smaller = without_vertex("5 3\n1 2\n2 3\n3 5\n", 2, None);
    assert_eq!(smaller, "4 1\n2 4\n");
}

#[test]
fn an_index_stays_on_its_item() {
    let shape = "n:1..9\na[n]:0..99\ni:1..n";
    let points_at_77 = |numbers: &[i128]| numbers[numbers[numbers.len() - 1] as usize] == 77;
    let smallest = shrunk(shape, Some(shape), "5\n1 2 77 4 5\n3\n", points_at_77);
    assert_eq!(smallest, "1\n77\n1\n");
}

#[test]
fn an_input_shrinks_beyond_the_ranges_that_it_suggests() {
    let validator = "n:1..9 m:0..9\nrepeat m\n  u:1..n v:1..n";
    let input = "6 4\n1 2\n2 3\n3 4\n5 6\n";
    assert_eq!(shrunk(validator, None, input, |it| it[0] > 1), "2 0\n");
}

#[test]
fn a_huge_bound_is_not_lowered_one_by_one() {
    let shape = "n:1..1e18\ni:1..n";
    let input = "900000000000000\n7\n";
    let smallest = shrunk(shape, Some(shape), input, |it| it[0] >= 123_456_789_012);
    assert_eq!(smallest, "123456789012\n1\n");
}

#[test]
fn counts_are_guessed_in_an_input_that_has_no_shape() {
    let two_lines = |pair| format!("s{pair}:[a-z]{{1}} t{pair}:[a-z]{{1}}\nu{pair}:[a-z]{{1}}\n");
    let validator = String::from_iter(('a'..='g').map(two_lines)) + "n:1..9\nx[n]:0..99";
    let words = "a b\nc\nd e\nf\ng h\ni\nj k\nl\nm n\no\np q\nr\ns t\nu\n";
    let input = format!("{words}4\n5 77 6 8\n");
    assert!(infer(&[&input]).is_none());
    let smallest = shrunk(&validator, None, &input, |it| it.contains(&77));
    assert_eq!(smallest, format!("{words}1\n77\n"));
}
