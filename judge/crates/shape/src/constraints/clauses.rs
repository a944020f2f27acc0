//! Cuts the plain form of a statement into clauses, and tells what each demands.

use judge_model::{GraphRules, Operator};

use super::expressions::{Expression, Name, outside_brackets, split};
use super::words;
use crate::making::End;

const ORDERS: [char; 4] = ['≤', '<', '≥', '>'];
const RELATIONS: [char; 7] = ['≤', '<', '≥', '>', '≠', '=', '∈'];
const FILLERS: &str = "and where constraints constraint input it is guaranteed that the over across in of all each test tests \
    case cases testcases sum total length values value for holds";

pub struct Clause {
    pub text: String,
    pub rules: Vec<Rule>,
    /// It demands nothing but its rules.
    pub is_understood: bool,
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
    for sentence in lines.iter().flat_map(|line| sentences_on_all_cases(line)) {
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
    texts.into_iter().map(clause).collect()
}

fn clause(text: String) -> Clause {
    let (rules, is_understood) = if text.contains(RELATIONS) {
        let rules = of_relations(&text);
        let is_understood = rules.is_some() && words::adds_nothing_to_bound(&text);
        (rules.unwrap_or_default(), is_understood)
    } else {
        let rules = words::rules(&text);
        let is_understood = words::says_only(&text, &rules);
        (rules, is_understood)
    };
    Clause {
        text,
        rules,
        is_understood,
    }
}

/// Leaves out what holds for only a share of the cases, as in "对于 30% 的数据，n ≤ 100", up to the next share.
fn sentences_on_all_cases(line: &str) -> Vec<&str> {
    let mut is_about_all = true;
    let mut sentences = split(line, ';');
    sentences.retain(|sentence| {
        match sentence
            .rsplit_once('%')
            .filter(|(_, it)| it.contains("数据") || it.contains("test"))
        {
            Some((share, _)) => is_about_all = share.trim_end().ends_with("100"),
            None => {
                is_about_all |= ["全部", "所有", "all test"]
                    .iter()
                    .any(|it| sentence.contains(it))
            }
        }
        is_about_all
    });
    sentences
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

fn of_relations(clause: &str) -> Option<Vec<Rule>> {
    let is_conditional = ["if ", "when ", "otherwise", "若", "如果"]
        .iter()
        .any(|it| clause.contains(it));
    match Vec::from_iter(clause.matches(RELATIONS))[..] {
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
            // In `x, y < m`, an `m` that is read last must stay above both.
            for (end, other) in [(End::Low, at.wrapping_sub(1)), (End::High, at + 1)] {
                let list = terms.get(other).filter(|it| it.subjects.len() > 1);
                let members = list
                    .iter()
                    .flat_map(|list| list.subjects.iter().map(|it| (it, list.steps)));
                rules.extend(members.map(|(member, steps)| Rule::Bound {
                    subject: subject.clone(),
                    end,
                    limits: vec![
                            Expression::Name(member.name.clone())
                                .with(Operator::Plus, Expression::Number(term.steps - steps)),
                        ],
                    is_optional: true,
                }));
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
