use super::*;

fn inferred(inputs: &[&str]) -> String {
    let inputs: Vec<String> = inputs.iter().map(|it| it.replace('|', "\n")).collect();
    let inputs: Vec<&str> = inputs.iter().map(String::as_str).collect();
    infer(&inputs).map_or_else(String::new, |found| write(&found.shape).join("|"))
}

const EXAMPLES: &[(&[&str], &str)] = &[
    (&["3 4", "10 -2"], "x:3..10 y:-2..4"),
    (&["4|7 1 7 3"], "n:1..4|a[n]:1..7"),
    (&["4|2 4 1 3"], "n:1..4|a[n]:1..n,permutation"),
    (&["5|2 3 3 8 20"], "n:1..5|a[n]:2..20,sorted"),
    (&["2 3|5 1 9|4 4 2"], "n:1..2 m:1..3|repeat n|  a[m]:1..9"),
    (
        &["3 3|S.#|..#|#.T"],
        "n:1..3 m:1..3|repeat n|  s:[#.ST]{m},once=ST",
    ),
    (&["5|abbab"], "n:1..5|s:[ab]{n}"),
    (
        &["2|3|9 1 9|2|4 40"],
        "t:1..2|repeat t|  n:1..3|  a[n]:1..40",
    ),
    (
        &["4|1 2|3 1|1 4"],
        "n:2..4|repeat n-1 as tree|  u:1..n v:1..n",
    ),
    (
        &["4 4|1 2 50|2 3 7|3 1 9|4 2 60"],
        "n:2..4 m:1..4|repeat m as connected simple graph|  u:1..n v:1..n x:7..60",
    ),
    (
        &["3 3|10 50 10|1 3|2 2|1 2"],
        "n:1..3 m:1..3|a[n]:10..50|repeat m|  l:1..n r:l..n",
    ),
    (
        &["3 4|10 50 10|1 2 70|2 3|1 1 9|2 1"],
        "n:1..3 m:1..4|a[n]:10..50|repeat m|  either \"1\" i:1..n x:9..70|  or \"2\" i:1..n",
    ),
    (
        &["2|3 2|5 1 9|4 1|7 7 2 8"],
        "t:1..2|repeat t|  n:1..4 i:1..n|  a[n]:1..9",
    ),
    (&["a bb a", "b a"], "a[1..3]:[ab]{1..2}"),
    (&["2 5|4 1", "3 97|60 2 33"], "n:1..3 m:1..97|a[n]:1..m-1"),
    (&["a 1 c|d", "e"], ""),
];

#[test]
fn the_usual_inputs_get_the_shapes_that_a_statement_would_give() {
    let found: Vec<String> = EXAMPLES
        .iter()
        .map(|(inputs, _)| inferred(inputs))
        .collect();
    assert_eq!(
        found,
        Vec::from_iter(EXAMPLES.iter().map(|(_, shape)| *shape))
    );
}

fn shapes() -> Vec<judge_model::Shape> {
    let more = [
        "t:1..100|repeat t|  n:1..1000,total<=1000|  a[2*n]:-1e18..1e18,sorted,distinct",
        "n:2..50 p:2..1000,prime|q[n-1]:1..index|x:-1.50..2.00 w:\"L\"|\"R\"",
        "n:1..9 m:0..n*(n-1)/2|repeat m as simple graph|  u:0..n-1 v:u+1..n-1",
        "n:1..30 k:max(1,n-5)..min(n,20)|a[k]:0..min(n,9),sorted",
        "repeat 1..20|  s:[-a-c]{1..5} a[0..4]:0..9",
    ];
    let all = EXAMPLES.iter().map(|(_, shape)| *shape).chain(more);
    let lines = |text: &str| text.replace('|', "\n").replace("\"\n\"", "\"|\"");
    let all = all.filter(|text| !text.is_empty());
    all.map(|text| parse(&lines(text)).ok().unwrap()).collect()
}

#[test]
fn a_written_shape_reads_back_the_same() {
    for shape in shapes() {
        assert_eq!(parse(&write(&shape).join("\n")).ok(), Some(shape));
    }
}

#[test]
fn every_input_that_is_made_or_reduced_fits_its_shape() {
    for shape in shapes() {
        let notation = write(&shape).join("\n");
        for seed in 0..200 {
            let input = make(&shape, Order::of_size(seed, 1 + seed as i128 % 12), &|| {
                false
            })
            .expect(&notation);
            assert_eq!(check(&shape, &input), Ok(()), "{notation}\n{input}");
        }
        let largest = make(&shape, Order::largest(1), &|| false).expect(&notation);
        let mut budget = 0..200;
        let mut fits = |input: &str| match (budget.next(), check(&shape, input)) {
            (None, _) => Answer::Stop,
            (_, Ok(())) => Answer::Fails,
            (_, Err(_)) => Answer::Invalid,
        };
        let reduced = shrink(Some(&shape), &largest, &mut fits);
        assert!(reduced.len() <= largest.len() && check(&shape, &reduced).is_ok());
    }
}

#[test]
fn a_validator_tells_the_real_bounds() {
    let real = parse("n:1..2000\na[n]:-1e9..1e9").ok().unwrap();
    let found = infer(&["5\n2 3 3 8 20\n"]).unwrap();
    assert_eq!(
        widen_by_asking(&found, &mut |it| check(&real, it).is_ok()),
        real
    );
}
