//! Cuts the plain form of a statement into clauses, and tells what each demands.

use judge_model::{GraphRules, Operator};

use super::expressions::{Expression, Name, outside_brackets, split};
use crate::making::End;

const ORDERS: [char; 4] = ['≤', '<', '≥', '>'];
const RELATIONS: [char; 7] = ['≤', '<', '≥', '>', '≠', '=', '∈'];
const FILLERS: &str = "and where constraints constraint input it is guaranteed that the over across in of all each test tests \
    case cases testcases sum total length values value for holds";

/// Words that only describe the input.
const HARMLESS: [&str; 17] = [
    "integer",
    "contain",
    "follow",
    "description",
    "number of",
    "format",
    "represent",
    "denot",
    "整数",
    "的数据",
    "数据范围",
    "测试数据",
    "行",
    "格式",
    "表示",
    "约定",
    "说明",
];
/// Words that promise something, whatever else their sentence has.
const PROMISES: [&str; 19] = [
    "guarantee",
    "exactly",
    "at least",
    "at most",
    "even",
    "odd",
    "sorted",
    "creasing",
    "divis",
    "no two",
    "exist",
    "such that",
    "保证",
    "恰",
    "至少",
    "递",
    "偶数",
    "奇数",
    "倍数",
];

pub struct Clause {
    pub text: String,
    /// None, if it is not understood.
    pub rules: Option<Vec<Rule>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    /// The first of `limits` that is known where the subject is read. They run from the tightest outward.
    Bound {
        subject: Subject,
        end: End,
        limits: Vec<Expression>,
        is_optional: bool,
    },
    /// One of these must be known where the other is read, or their order cannot be kept.
    Compared(Name, Name),
    Sorted {
        name: Name,
        is_strict: bool,
    },
    /// Without a name, it is about the only list.
    Distinct(Option<Name>),
    Prime(Name),
    Differs(Name, Expression),
    /// The first or the last of a list.
    Fixed {
        name: Name,
        end: End,
        value: i128,
    },
    Graph(GraphRules),
    Letters(Vec<char>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub name: Name,
    pub measure: Measure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Value,
    /// The length of a text, or the magnitude of a number.
    Size,
    Sum,
}

impl Rule {
    /// Its own name comes first.
    pub fn names(&self) -> Vec<&Name> {
        match self {
            Self::Bound {
                subject, limits, ..
            } => [&subject.name]
                .into_iter()
                .chain(limits.iter().flat_map(Expression::names))
                .collect(),
            Self::Compared(one, other) => vec![one, other],
            Self::Differs(name, other) => [vec![name], other.names()].concat(),
            Self::Sorted { name, .. } | Self::Prime(name) | Self::Fixed { name, .. } => vec![name],
            Self::Distinct(name) => name.iter().collect(),
            Self::Graph(_) | Self::Letters(_) => Vec::new(),
        }
    }
}

pub fn read(lines: &[&str]) -> Vec<Clause> {
    let mut texts = Vec::new();
    for sentence in lines.iter().flat_map(|line| split(line, ';')) {
        let sentence = sentence.trim().trim_end_matches('.');
        let sentence = sentence
            .strip_prefix("- ")
            .or(sentence.strip_prefix("* "))
            .unwrap_or(sentence);
        let (rest, asides) = without_asides(sentence);
        for part in [rest].into_iter().chain(asides) {
            match part.contains(RELATIONS) {
                true => texts.extend(at_commas(&part)),
                false => texts.push(part.trim().to_owned()),
            }
        }
    }
    texts.retain(|text| !text.is_empty());
    let clause = |text: String| Clause {
        rules: rules(&text),
        text,
    };
    texts.into_iter().map(clause).collect()
}

/// Takes out brackets that hold clauses of their own, and drops those that only tell how an index runs.
fn without_asides(sentence: &str) -> (String, Vec<String>) {
    let (mut rest, mut asides, mut start, mut open) = (String::new(), Vec::new(), 0, None);
    for (at, letter) in outside_brackets(sentence) {
        if letter == '(' {
            open = Some(at);
        } else if let (')', Some(open)) = (letter, open.take()) {
            let inside = sentence[open + 1..at].trim();
            let is_about_index = inside
                .split(RELATIONS)
                .any(|it| ["i", "j", "i,j"].contains(&&*it.replace(' ', "")));
            if inside.contains(RELATIONS) {
                rest += &sentence[start..open];
                start = at + 1;
                if !is_about_index && !inside.starts_with('=') {
                    asides.extend(inside.split(';').map(String::from));
                }
            }
        }
    }
    (rest + &sentence[start..], asides)
}

/// The commas of `1 ≤ n, m ≤ 5` end no clause.
fn at_commas(sentence: &str) -> Vec<String> {
    let sentence = sentence.replace(" and ", ",").replace('且', ",");
    let (mut clauses, mut is_open) = (Vec::<String>::new(), false);
    for part in split(&sentence, ',')
        .into_iter()
        .filter(|it| !it.is_empty())
    {
        // In `1 ≤ k ≤ n, 1 ≤ n ≤ 5`, a new one starts.
        let first = part.split(RELATIONS).next().unwrap_or_default();
        match clauses.last_mut() {
            Some(last) if is_open && is_listed(first) && part.matches(RELATIONS).count() < 2 => {
                *last += &format!(",{part}")
            }
            _ => clauses.push(part.into()),
        }
        let relations = clauses.last().map_or(0, |it| it.matches(RELATIONS).count());
        is_open = relations < 2 && part.rsplit(RELATIONS).next().is_some_and(is_listed);
    }
    clauses
}

fn is_listed(term: &str) -> bool {
    term.trim() == "…" || subject(term).is_some()
}

fn rules(clause: &str) -> Option<Vec<Rule>> {
    let is_conditional = ["if ", "when ", "otherwise", "若", "如果"]
        .iter()
        .any(|it| clause.contains(it));
    match Vec::from_iter(clause.matches(RELATIONS))[..] {
        [] => of_words(clause),
        _ if is_conditional => None,
        ["≠"] => of_difference(clause.split_once('≠')?),
        ["="] => of_equality(clause.split_once('=')?),
        ["∈"] => {
            let (names, set) = clause.split_once('∈')?;
            let members = set.trim().strip_prefix('⟨')?.strip_suffix('⟩')?.split(',');
            let members: Vec<i128> = members
                .map(|it| it.trim().parse().ok())
                .collect::<Option<_>>()?;
            let is_run = members
                .windows(2)
                .all(|pair| pair[1].checked_sub(pair[0]) == Some(1));
            of_chain(&format!("{}≤{names}≤{}", members[0], members.last()?)).filter(|_| is_run)
        }
        _ => of_chain(clause),
    }
}

fn of_words(clause: &str) -> Option<Vec<Rule>> {
    let says = |words: &[&str]| words.iter().any(|word| clause.contains(word));
    let spaced = clause.replace(|it: char| !it.is_ascii() || "(),:".contains(it), " ");
    let words = spaced
        .split_whitespace()
        .filter(|it| !["a", "is", "of", "in", "no"].contains(it) || clause.starts_with("a "));
    let names = words.filter_map(Name::read).map(|(name, _)| name);
    let names = Vec::from_iter(names.filter(|it| it.letters.len() == 1));

    let mut rules = Vec::new();
    let has_pairs = says(&["edge", "pair", "边"]) || clause.starts_with('(');
    let are_distinct = says(&[
        "distinct",
        "different",
        "unique",
        "互不相同",
        "两两不同",
        "各不相同",
    ]);
    let is_simple = says(&["simple", "简单"]);
    let denies = says(&["no ", "not ", "without", "没有", "无", "不"]);
    let graph = GraphRules {
        is_tree: says(&["a tree", "is tree", "edges of the tree", "棵树"]) && !says(&["始终"]),
        is_connected: says(&["connected", "连通", "from any", "from every"]) && !denies,
        has_no_loops: is_simple || denies && says(&["loop", "自环"]),
        has_no_repeats: is_simple
            || denies && says(&["multi", "parallel", "重边"])
            || are_distinct && has_pairs
            || says(&["at most one"]) && says(&["between"]),
    };
    if graph != GraphRules::default() {
        rules.push(Rule::Graph(graph));
    } else if are_distinct || says(&["permutation", "排列"]) {
        rules.push(Rule::Distinct(names.into_iter().rfind(|it| it.is_indexed)));
    } else if says(&["prime", "质数", "素数"]) {
        rules.push(Rule::Prime(names.first()?.clone()));
    }
    let mut letters = Vec::new();
    for (words, kind) in [
        (["lowercase", "小写"], 'a'..='z'),
        (["uppercase", "大写"], 'A'..='Z'),
    ] {
        letters.extend(kind.filter(|_| says(&words)));
    }
    if !letters.is_empty() {
        letters.sort_unstable();
        rules.push(Rule::Letters(letters));
    }
    let is_harmless = says(&HARMLESS) && !says(&PROMISES)
        || says(&["整数"]) && clause.len() < 40 && !says(&PROMISES[13..]);
    (!rules.is_empty()
        || is_harmless
        || without_fillers(clause).is_empty() && clause.is_ascii()
        || clause == "保证")
        .then_some(rules)
}

fn of_difference((left, right): (&str, &str)) -> Option<Vec<Rule>> {
    if left.trim().starts_with(['⟨', '(']) {
        let rules = GraphRules {
            has_no_repeats: true,
            ..GraphRules::default()
        };
        return Some(vec![Rule::Graph(rules)]);
    }
    let (name, other) = (
        subject(left)?.name,
        Expression::read(&without_fillers(right))?,
    );
    Some(vec![match other == Expression::Name(name.clone()) {
        true => Rule::Distinct(Some(name)),
        false => Rule::Differs(name, other),
    }])
}

fn of_equality((left, right): (&str, &str)) -> Option<Vec<Rule>> {
    let (left, right) = (without_fillers(left), without_fillers(right));
    let (name, index) = Name::read(&left)?;
    let end = match index {
        "" => return of_chain(&format!("{right}≤{left}≤{right}")),
        "0" | "1" => End::Low,
        _ if index.starts_with(['n', 'm']) && !index.contains(',') => End::High,
        _ => return None,
    };
    let value = right.parse().ok()?;
    Some(vec![Rule::Fixed { name, end, value }])
}

/// What stands between two relations.
struct Term {
    subjects: Vec<Subject>,
    value: Option<Expression>,
    /// How many strict relations precede it.
    steps: i128,
}

fn of_chain(clause: &str) -> Option<Vec<Rule>> {
    let mut texts = Vec::from_iter(clause.split(ORDERS));
    let mut relations = Vec::from_iter(clause.matches(ORDERS));
    if relations.iter().all(|it| ["≥", ">"].contains(it)) {
        texts.reverse();
        relations.reverse();
    } else if relations.iter().any(|it| ["≥", ">"].contains(it)) {
        return None;
    }

    let (mut rules, mut terms) = (Vec::new(), Vec::<Term>::new());
    for (at, text) in texts.into_iter().enumerate() {
        let is_strict = at > 0 && ["<", ">"].contains(&relations[at - 1]);
        let subjects = subjects(text).unwrap_or_default();
        if let Some(Term {
            subjects: before, ..
        }) = terms.last()
            && let [list] = &before[..]
            && (text.trim() == "…" || *before == subjects)
        {
            rules.push(Rule::Sorted {
                name: list.name.clone(),
                is_strict,
            });
            continue;
        }
        let is_plain = subjects.iter().all(|it| it.measure == Measure::Value);
        let value = Expression::read(&without_fillers(text)).filter(|_| is_plain);
        let steps = terms
            .last()
            .map_or(0, |it| it.steps + i128::from(is_strict));
        terms.push(Term {
            subjects,
            value,
            steps,
        });
    }
    if let Some(product) = of_product(&terms) {
        return Some(product);
    }

    let last = terms.len() - 1;
    for (at, term) in terms.iter().enumerate() {
        let is_inside = at != 0 && at != last;
        if term.subjects.is_empty() && (is_inside || term.value.is_none()) {
            return None;
        }
        let limit = |other: &Term| {
            let step = Expression::Number(term.steps - other.steps);
            Some(other.value.clone()?.with(Operator::Plus, step))
        };
        let lower = Vec::from_iter(terms[..at].iter().rev().filter_map(limit));
        let upper = Vec::from_iter(terms[at + 1..].iter().filter_map(limit));
        let neighbour = if at == 0 {
            terms.get(1)
        } else {
            terms.get(at - 1)
        };
        let is_optional = !is_inside && neighbour.is_some_and(|it| !it.subjects.is_empty());
        for subject in &term.subjects {
            for (end, limits) in [(End::Low, &lower), (End::High, &upper)] {
                if !limits.is_empty() {
                    let (subject, limits) = (subject.clone(), limits.clone());
                    rules.push(Rule::Bound {
                        subject,
                        end,
                        limits,
                        is_optional,
                    });
                }
            }
            let next = terms.get(at + 1).into_iter().flat_map(|it| &it.subjects);
            rules.extend(next.map(|it| Rule::Compared(subject.name.clone(), it.name.clone())));
        }
    }
    Some(rules).filter(|it| !it.is_empty())
}

/// `n*m ≤ 10^6` bounds whichever is read later.
fn of_product(terms: &[Term]) -> Option<Vec<Rule>> {
    let [.., product, limit] = terms else {
        return None;
    };
    let letter = |text: &str| Some(Name::read(text)?.0);
    let (one, other) = match product.value.as_ref()? {
        Expression::Operation(left, Operator::Times, right) => match (&**left, &**right) {
            (Expression::Name(one), Expression::Name(other)) => (one.clone(), other.clone()),
            _ => return None,
        },
        Expression::Name(name) if ["nm", "hw", "nk", "nq"].contains(&&*name.letters) => {
            (letter(&name.letters[..1])?, letter(&name.letters[1..])?)
        }
        _ => return None,
    };
    let most = limit.value.clone()?.with(
        Operator::Plus,
        Expression::Number(product.steps - limit.steps),
    );
    let bound = |name: &Name, by: &Name| Rule::Bound {
        subject: Subject {
            name: name.clone(),
            measure: Measure::Value,
        },
        end: End::High,
        limits: vec![
            most.clone()
                .with(Operator::Over, Expression::Name(by.clone())),
            most.clone(),
        ],
        is_optional: false,
    };
    Some(vec![
        bound(&one, &other),
        bound(&other, &one),
        Rule::Compared(one, other),
    ])
}

fn subjects(term: &str) -> Option<Vec<Subject>> {
    let named = split(term, ',').into_iter().filter(|it| *it != "…");
    let mut subjects: Vec<Subject> = named.map(subject).collect::<Option<_>>()?;
    // A browser's copy of `a_1, a_2, …, a_n`.
    if term.contains('…') {
        subjects.truncate(1);
    }
    subjects.dedup();
    Some(subjects)
}

fn subject(term: &str) -> Option<Subject> {
    let says = |signs: &[&str]| signs.iter().any(|sign| term.contains(sign));
    let measure = match (
        says(&["∑", "sum of", "total", "之和", "总和"]),
        says(&["|", "length", "长度"]),
    ) {
        (true, true) => return None,
        (true, false) => Measure::Sum,
        (false, true) => Measure::Size,
        (false, false) => Measure::Value,
    };
    let word = without_fillers(&term.replace('|', " "));
    let (name, _) = Name::read(&word).filter(|(name, _)| name.letters.len() <= 4)?;
    Some(Subject { name, measure })
}

fn without_fillers(term: &str) -> String {
    let spaced = term.replace(|it: char| !it.is_ascii() || it == ':', " ");
    let is_filler = |word: &&str| FILLERS.split_whitespace().any(|it| it == *word);
    Vec::from_iter(spaced.split_whitespace().filter(|it| !is_filler(it))).join(" ")
}
