use super::*;

fn understood(samples: &[&str], text: &str) -> (String, Vec<String>) {
    let Constrained {
        shape, unplaced, ..
    } = constrain(samples, text).unwrap();
    let ranges = shape.fields.iter().map(|field| {
        let (span, values) = (field.integers().unwrap(), [1000; 9]);
        let total = field.total.map_or(String::new(), |it| format!("/{it}"));
        format!(
            "{}:{}..{}{total}",
            field.name,
            span.low.value(&values, 1),
            span.high.value(&values, 1)
        )
    });
    (Vec::from_iter(ranges).join(" "), unplaced)
}

#[test]
fn every_way_to_write_a_bound_gives_the_same() {
    for text in [
        "1 <= n <= 200000, -1e9 <= a[i] <= 1e9",
        "1 ≤ n ≤ 2·10⁵, −10^9 ≤ aᵢ ≤ 10^9. All values are integers.",
        r"$-10^{9} \leq a_1, a_2, \ldots, a_n \le 10^9$ and $1 \le N \le 2 \times 10^5$",
        "对于 100% 的数据，保证 1≤n≤200,000，-10^9≤a_i≤10^9。",
    ] {
        let found = understood(&["3\n1 2 3\n", "5\n4 1 9 9 2\n"], text);
        assert_eq!(
            found,
            ("n:1..200000 a:-1000000000..1000000000".into(), vec![]),
            "{text}"
        );
    }
}

#[test]
fn tests_sums_and_chains_are_placed_and_the_rest_is_named() {
    let sample = "3\n2 1\n1 2\n3 2\n4 4 9\n1 1\n4\n";
    let text = "1 ≤ t ≤ 10^4, 1 ≤ k ≤ n, 1 ≤ n ≤ 10^5, 0 ≤ a_i < 100. The sum of n over all test cases does not exceed 2·10^5. n is lucky";
    let expected = "t:1..10000 n:1..100000/200000 k:1..1000 a:0..99";
    assert_eq!(
        understood(&[sample], text),
        (expected.into(), vec!["n is lucky".to_owned()])
    );
}

/// `|` ends a line in the samples and in the result, which goes on with what is left open.
fn written(samples: &[&str], text: &str) -> String {
    let samples = Vec::from_iter(samples.iter().map(|it| it.replace('|', "\n")));
    let found = constrain(&Vec::from_iter(samples.iter().map(String::as_str)), text).unwrap();
    let lines = crate::write(&found.shape);
    assert!(crate::parse(&lines.join("\n")).is_ok(), "{lines:?}");
    let open = found
        .unplaced
        .iter()
        .chain(&found.unbounded)
        .map(|it| format!("?{it}"));
    Vec::from_iter(lines.iter().map(|it| it.trim().to_owned()).chain(open)).join("|")
}

#[test]
fn an_input_format_decides_what_the_samples_cannot() {
    let text = "H W\nA_{1,1} \\ldots A_{1,W}\n\\vdots\nA_{H,1} \\ldots A_{H,W}\n\
                1 \\le H, W \\le 1000\nHW \\le 10^5\n|A_{i,j}| < 10";
    assert_eq!(
        written(&["2 2|1 2|2 1"], text),
        "h:1..1000 w:1..min(1000,1e5/h)|repeat h|a[w]:-9..9"
    );
    let text = "N Q\nquery_1\n:\nquery_Q\n1 p x\n2 l r\n\
                1 ≤ N, Q ≤ 10^5\n1 ≤ l ≤ r ≤ N\n0 ≤ x < 2^{30}\n1 ≤ p ≤ N";
    assert_eq!(
        written(&["5 2|1 2 3|2 1 4"], text),
        "n:1..1e5 q:1..1e5|repeat q|either \"1\" p:1..n x:0..1073741823|or \"2\" l:1..n r:l..n"
    );
}

#[test]
fn the_prose_of_codeforces_is_read_as_a_browser_copies_it() {
    let text = "The first line contains a single integer t (1≤t≤104) — the number of test cases.\n\
                The first line of each test case contains two integers n and k (1≤n≤2⋅105; 1≤k≤n) — the number of trees and the limit.\n\
                The second line contains n integers a1,a2,…,an (1≤ai≤109).\n\
                It is guaranteed that the sum of n over all test cases does not exceed 2⋅105.";
    assert_eq!(
        written(&["2|3 2|5 1 9|4 1|7 7 2 8"], text),
        "t:1..10000|repeat t|n:1..2e5,total<=2e5 k:1..n|a[n]:1..1e9"
    );
}

#[test]
fn what_is_said_in_words_is_kept() {
    for (sample, text, expected) in [
        (
            "4 3|1 2|2 3|1 2",
            "2 ≤ n ≤ 100, n-1 ≤ m ≤ 200, 1 ≤ u_i, v_i ≤ n, u_i ≠ v_i",
            "n:2..100 m:n-1..200|repeat m as loopless graph|u:1..n v:1..n",
        ),
        (
            "3 7|0 2 5",
            "1 ≤ n ≤ 9, 2 ≤ p ≤ 99, p is a prime, 0 ≤ a_1 < … < a_n < p",
            "n:1..9 p:2..99,prime|a[n]:0..p-1,sorted,distinct",
        ),
        (
            "3|1 5 5",
            "1 ≤ n ≤ 9, 0 ≤ a_i ≤ 9, a_1 = 1",
            "n:1..9|\"1\" a[n-1]:0..9",
        ),
        (
            "3 5 7",
            "0 ≤ x, y < m, 1 ≤ m ≤ 99",
            "x:0..98 y:0..98 m:max(max(1,x+1),y+1)..99",
        ),
        (
            "3|1 2|3 2",
            "2 ≤ n ≤ 9",
            "n:2..9|repeat n-1 as tree|u:1..n v:1..n|?u:1..n|?v:1..n",
        ),
        (
            "3|1 2|3 2",
            "2 ≤ n ≤ 9. The edges form a tree",
            "n:2..9|repeat n-1 as tree|u:1..n v:1..n",
        ),
        ("abca", "1 ≤ |s| ≤ 50，s 只包含小写字母", "s:[a-z]{1..50}"),
        ("3|4 90 5", "n ≤ 9", "n:1..9|a[n]:4..90|?a[n]:4..90"),
        (
            "2|4 9",
            "n ≤ 9, a_i ≤ 9. It is guaranteed that an answer exists",
            "n:1..9|a[n]:4..9|?it is guaranteed that an answer exists",
        ),
    ] {
        assert_eq!(written(&[sample], text), expected);
    }
}

#[test]
fn words_that_are_not_known_may_be_a_promise() {
    let is_whole = |prose: &str| {
        let text = format!("1 ≤ n ≤ 9, 1 ≤ a_i ≤ 9\n{prose}");
        constrain(&["3\n1 2 3\n", "4\n4 1 9 2\n"], &text)
            .unwrap()
            .unplaced
            .is_empty()
    };
    for promise in [
        "The second line contains n integers a_i (1≤a_i≤9), not all equal",
        "The second line contains n integers — the heights, all equal",
        "The second line contains n integers — the sorted array",
        "The second line contains n integers — the palindrome",
        "The second line contains n distinct odd integers",
        "The last element is n",
        "The array contains 1",
        "n is the sum of the elements",
        "第二行 n 个不全相等的整数",
        "第二行 n 个整数，表示一个回文序列",
        "第二行 n 个整数，表示身高，首尾相同",
        "第一个数为 1",
        "a_i 是 ≤ 9 的奇数",
        "Все числа различны",
    ] {
        assert!(!is_whole(promise), "{promise}");
    }
    for description in [
        "The first line contains one integer n — the number of monsters",
        "The second line contains n space-separated integers a_1, a_2, ..., a_n, where a_i is the health of the i-th monster",
        "The second line contains n distinct integers denoting the heights of the towers",
        "All input values are integers",
        "Each test contains multiple test cases. The description of the test cases follows",
        "第一行一个正整数 n，表示同学的人数",
        "第二行 n 个整数，用空格隔开，第 i 个表示第 i 个同学的身高",
        "对于全部数据，保证 1 ≤ n ≤ 9",
    ] {
        assert!(is_whole(description), "{description}");
    }
}

#[test]
fn bounds_for_a_share_of_the_cases_do_not_hold_for_all() {
    let text = "对于 30% 的数据，n ≤ 10；a_i ≤ 50。对于另外 20% 的数据，a_i ≤ 9。\n对于 100% 的数据，1 ≤ n ≤ 500，1 ≤ a_i ≤ 999。";
    assert_eq!(
        written(&["3|1 2 3", "4|4 1 9 2"], text),
        "n:1..500|a[n]:1..999"
    );
}

#[test]
fn any_text_gives_a_shape_whose_inputs_fit_it() {
    let pieces = "n|m|a_i|a_{|}|(|)|[|]|\\frac|\\le|≤|<|≥|≠|=|∈|\\{|,| |\n|…|⋮|1|0|10^9|^|-|*|min(|query_1|i|\\|的|is prime|tree|sum of ";
    let pieces = Vec::from_iter(pieces.split('|'));
    for seed in 0..3000 {
        let random = &mut crate::Random::new(seed);
        let text = String::from_iter((0..random.below(14)).map(|_| random.pick(&pieces)));
        let shape = constrain(&["3 2\n5 1 9\n1 2\n2 3\n"], &text).unwrap().shape;
        if let Some(input) = crate::make(&shape, crate::Order::of_size(seed, 4), &|| false) {
            assert_eq!(crate::check(&shape, &input), Ok(()), "{text}");
        }
    }
}
