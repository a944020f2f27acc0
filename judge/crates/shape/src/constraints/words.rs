//! What a clause says in words: the rules that it makes, and whether it promises anything beyond them.
//!
//! Words are allowed by list. One that is on no list may be a promise, such as "not all equal", which inputs would break.

use judge_model::GraphRules;

use super::clauses::Rule;
use super::expressions::Name;

const DISTINCT: &str = "distinct different unique 互不相同 两两不同 各不相同";

/// These only describe how an input is written.
const DESCRIPTIVE: &str = "a an the of in on and each for with by as from it its their that then there where all across over \
    first second third fourth next last following follow follows followed single only th respectively given guaranteed holds \
    line lines row rows column columns space spaces separated standard input format description descriptions describe describes \
    describing constraint constraints test tests case cases testcase testcases multiple several consist consists consisting \
    containing integer integers number numbers value values positive nonnegative string strings character characters letter \
    letters english latin array sequence element elements item items length size query queries operation operations \
    grid matrix graph undirected directed vertex vertices node nodes edge edges endpoints between connecting initial \
    is are contains contain \
    输入 数据 范围 规模 格式 约定 说明 提示 测试 对于 全部 所有 全体 任意 保证 满足 其中 包含 包括 以及 接下来 下面 随后 然后 \
    正整数 非负整数 自然数 整数 字符串 字符 英文 字母 数组 序列 数列 矩阵 元素 长度 之和 总和 询问 操作 空格 隔开 分隔 之间 相邻两个 组成 构成 \
    描述 本题 多组 分别 依次 给定 给出 无向 有向 第 一 二 两 三 四 五 个 行 列 组 条 张 点 边 图 数 每 共 有 的 和 与 且 用 由 为 是 均 都 只 仅 中 内";

/// What follows these tells what a value means, in words of the problem's own story.
const MEANS: [&str; 8] = [
    "—",
    " - ",
    "denot",
    "represent",
    "indicat",
    " is the ",
    "表示",
    "代表",
];
/// A story's word stands after one of the first, and before one of the second. Two in a row may be a quality and a thing.
const BEFORE_A_THING: &str = "the of each th its their initial";
const AFTER_A_THING: &str = "of and , respectively";
/// Things that are a promise by themselves.
const STRUCTURES: &str = "permutation palindrome tree forest polygon matching cycle path sum product total maximum minimum \
    same divisor divisors factor factors prime primes subset subsequence substring prefix suffix parent parents answer";
/// Chinese has no spaces that would show a story's words, so there a meaning is refused by these signs of a promise.
const PROMISING_SIGNS: &str =
    "不无没非均都互各恰至保递增减升降排奇偶倍质素法回正负严唯只存满使相调凸连最为是树环父总积";

const ENGLISH_COUNTS: &str = "one two three four five six";
const COUNTED: &str = "integer integers number numbers line lines string strings character characters space positive nonnegative";

fn lists(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|it| it == word)
}

pub fn rules(clause: &str) -> Vec<Rule> {
    let says = |words: &[&str]| words.iter().any(|word| clause.contains(word));
    let spaced = clause.replace(|it: char| !it.is_ascii() || "(),:".contains(it), " ");
    let words = spaced
        .split_whitespace()
        .filter(|it| *it != "a" || clause.starts_with("a "));
    let names = words.filter_map(Name::read).map(|(name, _)| name);
    let mut names = Vec::from_iter(names.filter(|it| it.letters.len() == 1));
    names.dedup();

    let mut rules = Vec::new();
    let has_pairs = says(&["edge", "pair ", "pairs", "边"]) || clause.starts_with('(');
    let are_distinct = DISTINCT.split(' ').any(|it| clause.contains(it));
    let is_simple = says(&["simple", "简单"]);
    let denies = says(&["no ", "not ", "without", "没有", "无", "不"]);
    let is_a_tree =
        says(&["a tree", "is tree", "棵树"]) || says(&["the tree"]) && says(&["edge", "vertices"]);
    let graph = GraphRules {
        is_tree: is_a_tree && !says(&["始终"]),
        is_connected: says(&["connected", "连通", "from any", "from every"])
            && !says(&["not connected", "necessarily", "不连通", "不一定", "不保证"]),
        has_no_loops: is_simple || denies && says(&["loop", "自环"]),
        has_no_repeats: is_simple
            || denies && says(&["multi", "parallel", "重边"])
            || are_distinct && has_pairs
            || says(&["at most one"]) && says(&["between"]),
    };
    if graph != GraphRules::default() {
        rules.push(Rule::Graph(graph));
    } else if are_distinct || says(&["permutation", "排列"]) {
        names.retain(|it| it.is_indexed);
        // Of two lists, it is unclear whether each differs in itself or from the other.
        rules.extend((names.len() < 2).then(|| Rule::Distinct(names.pop())));
    } else if says(&["prime", "质数", "素数"]) {
        rules.extend(names.into_iter().map(Rule::Prime));
    }
    let mut letters = Vec::new();
    for (words, kind) in [
        (["uppercase", "大写"], 'A'..='Z'),
        (["lowercase", "小写"], 'a'..='z'),
    ] {
        letters.extend(kind.filter(|_| says(&words)));
    }
    rules.extend((!letters.is_empty()).then_some(Rule::Letters(letters)));
    rules
}

/// The words that its rules account for.
fn vocabulary(rules: &[Rule]) -> String {
    let mut known = DESCRIPTIVE.to_owned();
    let mut allow = |is_said: bool, words: &str| known.extend(is_said.then(|| format!(" {words}")));
    for rule in rules {
        match rule {
            Rule::Distinct(_) => {
                allow(true, &format!("{DISTINCT} pairwise permutation to 排列 到"))
            }
            Rule::Prime(_) => allow(true, "prime 质数 素数"),
            Rule::Letters(_) => allow(true, "lowercase uppercase 小写 大写"),
            Rule::Graph(graph) => {
                let forbids = graph.has_no_loops || graph.has_no_repeats;
                allow(graph.is_tree, "tree form forms 棵 树 形成");
                allow(graph.is_connected, "connected 连通");
                allow(
                    forbids,
                    "no not does without or nor has have simple 简单 没有 不存在 不含 无",
                );
                allow(graph.has_no_loops, "self loop loops 自环");
                allow(
                    graph.has_no_repeats,
                    &format!("{DISTINCT} multi parallel pair pairs any at most one 重边"),
                );
            }
            _ => {}
        }
    }
    known
}

/// Whether a clause without a relation promises no more than these rules.
pub fn says_only(clause: &str, rules: &[Rule]) -> bool {
    let known = vocabulary(rules);
    has_only_known_english(clause, &known) && has_only_known_signs(clause, &known)
}

/// The same for a bound, of which only the ASCII is read.
pub fn adds_nothing_to_bound(clause: &str) -> bool {
    has_only_known_signs(clause, DESCRIPTIVE)
}

fn start_of_meaning(clause: &str) -> usize {
    let starts = MEANS.iter().filter_map(|it| clause.find(it));
    starts.min().unwrap_or(clause.len())
}

fn has_only_known_english(clause: &str, known: &str) -> bool {
    let clause = clause.replace("non-negative", "nonnegative");
    let (head, meaning) = clause.split_at(start_of_meaning(&clause));
    let first_of_meaning = english_words(head).len();
    let words = [english_words(head), english_words(meaning)].concat();
    let is_about_layout = words
        .iter()
        .any(|it| lists("line lines input test testcase", it));
    let is_of_a_rule = |word: &str| lists(known, word) && !lists(DESCRIPTIVE, word);

    words.iter().enumerate().all(|(at, word)| {
        let before = words.get(at.wrapping_sub(1)).map_or("", String::as_str);
        let after = words.get(at + 1).map_or(",", String::as_str);
        let is_count = lists(ENGLISH_COUNTS, word) || word.bytes().all(|it| it.is_ascii_digit());
        match word.as_str() {
            "," => true,
            // "The last element is n" has only known words.
            "is" | "are" if after == "all" => words.get(at + 2).is_some_and(|it| it == "integers" || is_of_a_rule(it)),
            "is" | "are" => before == "there" || at == first_of_meaning && after == "the"
                || lists("a an given guaranteed described followed separated space integer integers positive nonnegative strings", after)
                || is_of_a_rule(after),
            "contain" | "contains" => is_about_layout || known.len() > DESCRIPTIVE.len(),
            _ if lists(known, word) || is_name(word) => true,
            _ if is_count => lists(COUNTED, after) || word == "100" || is_of_a_rule(after) || is_name(before) || is_name(after),
            _ if at == first_of_meaning && MEANS.iter().any(|it| word.starts_with(it)) => true,
            _ => {
                let is_a_thing = lists(BEFORE_A_THING, before) && (lists(AFTER_A_THING, after) || is_name(after));
                at > first_of_meaning && is_a_thing && !lists(STRUCTURES, word) && !word.ends_with("est")
            }
        }
    })
}

/// Without indices. A comma counts as a word.
fn english_words(text: &str) -> Vec<String> {
    let (mut spaced, mut depth) = (String::new(), 0);
    for letter in text.chars() {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        match letter {
            ',' if depth == 0 => spaced += " , ",
            _ if depth == 0 && letter.is_ascii_alphanumeric() => spaced.push(letter),
            _ => spaced.push(' '),
        }
    }
    spaced.split_whitespace().map(String::from).collect()
}

/// Such as `n`, or `a1` and `an` as a browser copies them.
fn is_name(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        [b'a'..=b'z']
            | [
                b'a'..=b'z',
                b'0'..=b'9' | b'i' | b'j' | b'k' | b'm' | b'n' | b'q'
            ]
    )
}

/// For Chinese, and for any language that is not read at all.
fn has_only_known_signs(clause: &str, known: &str) -> bool {
    let (head, rest) = clause.split_at(start_of_meaning(clause));
    let (meaning, tail) = match head.ends_with("分别") || head.ends_with("依次") {
        true => (rest, ""),
        false => rest.split_once(',').unwrap_or((rest, "")),
    };
    let mut words = Vec::from_iter(known.split_whitespace().filter(|it| !it.is_ascii()));
    words.sort_by_key(|it| usize::MAX - it.len());
    let without = |text: &str, shortest: usize| {
        let long_enough = words.iter().filter(|it| it.chars().count() >= shortest);
        long_enough.fold(text.to_owned(), |text, word| text.replace(word, " "))
    };
    let described = format!("{head} {tail}");
    // "最后一个数为 n" has only known words.
    let equates = described.match_indices(['为', '是']).any(|(at, sign)| {
        let value = described[at + sign.len()..].trim_start();
        let rest = value.trim_start_matches(|it: char| it.is_ascii());
        rest.len() < value.len() && !rest.starts_with(['个', '的', '行', '到'])
    });
    let is_foreign = |letter: char| letter.is_alphabetic() && !letter.is_ascii();
    !equates
        && !without(&described, 1).contains(is_foreign)
        && !without(meaning, 2).contains(|it| PROMISING_SIGNS.contains(it))
}
