//! Reads bounds as statements write them: plain, Unicode or LaTeX, in English or Chinese.

/// Each spelling and its plain form, in the order in which they are replaced.
const SPELLINGS: &str = r"\leqslant→≤|\geqslant→≥|\leq→≤|\geq→≥|\left→|\right→|\lvert→‖|\rvert→‖|\le→≤|\ge→≥|\lt→<|\gt→>|<=→≤|>=→≥|≦→≤|≧→≥|⩽→≤|⩾→≥|\cdots→…|\ldots→…|\dots→…|...→…|\cdot→*|\times→*|·→*|⋅→*|×→*|−→-|–→-|\sum→∑|\,→|\ → |$→|{→|}→|，→,|、→,|（→(|）→)|：→:|。→;|；→;|does not exceed→≤|doesn't exceed→≤|do not exceed→≤|will not exceed→≤|is at most→≤|不超过→≤|不会超过→≤|不大于→≤|ᵢ→_i|ⱼ→_j|. →;";
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const FILLERS: [&str; 12] = [
    "and",
    "where",
    "constraints",
    "it",
    "is",
    "guaranteed",
    "that",
    "the",
    "over",
    "all",
    "test",
    "cases",
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bound {
    pub subject: Subject,
    /// Formulas of the notation, in the statement's names.
    pub low: Option<String>,
    pub high: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Subject {
    pub name: String,
    pub is_indexed: bool,
    pub is_length: bool,
    pub is_sum: bool,
}

#[derive(Debug, PartialEq)]
pub enum Meaning {
    Bounds(Vec<Bound>),
    Distinct,
    /// Such as "all values are integers".
    Nothing,
    Unknown,
}

/// Each clause in its plain form, with what it says.
pub fn clauses(text: &str) -> Vec<(String, Meaning)> {
    let plain = plain_form(text);
    let mut clauses: Vec<String> = Vec::new();
    for sentence in plain
        .replace(" and ", ",")
        .replace('且', ",")
        .split([';', '\n', '(', ')'])
    {
        // The commas of `1 ≤ n, m ≤ 5` end no clause.
        let mut is_open = false;
        for part in sentence
            .split(',')
            .map(|it| it.trim().trim_end_matches('.'))
            .filter(|it| !it.is_empty())
        {
            match clauses.last_mut() {
                Some(last) if is_open => *last += &format!(",{part}"),
                _ => clauses.push(part.into()),
            }
            let last = part.rsplit(['≤', '<', '≥', '>']).next().unwrap_or_default();
            let relations = clauses
                .last()
                .map_or(0, |it| it.matches(['≤', '<', '≥', '>']).count());
            is_open = relations < 2 && (subject(last).is_some() || last.trim() == "…");
        }
    }
    clauses
        .into_iter()
        .map(|clause| (clause.clone(), meaning(&clause)))
        .collect()
}

fn plain_form(text: &str) -> String {
    let mut text = text.to_lowercase().replace('|', "‖");
    for (spelling, plain) in SPELLINGS.split('|').filter_map(|pair| pair.split_once('→')) {
        text = text.replace(spelling, plain);
    }
    let letters = Vec::from_iter(text.chars());
    let mut plain = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let before = letters.get(at.wrapping_sub(1)).copied().unwrap_or(' ');
        let digits_after = letters[at + 1..]
            .iter()
            .take_while(|it| it.is_ascii_digit())
            .count();
        if let Some(digit) = SUPERSCRIPTS.chars().position(|it| it == letter) {
            plain += &format!(
                "{}{digit}",
                if SUPERSCRIPTS.contains(before) {
                    ""
                } else {
                    "^"
                }
            );
        } else if letter == '\n'
            || !(letter.is_whitespace() || letter == ',')
            || !before.is_ascii_digit()
            || digits_after != 3
        {
            plain.push(letter);
        }
    }
    plain
}

fn meaning(clause: &str) -> Meaning {
    let says = |words: &[&str]| words.iter().any(|word| clause.contains(word));
    if !says(&["≤", "<", "≥", ">"]) {
        let is_heading = clause
            .split([' ', ':'])
            .all(|word| word.is_empty() || FILLERS.contains(&word));
        return match () {
            () if says(&["distinct", "permutation", "互不相同", "两两不同", "排列"]) => {
                Meaning::Distinct
            }
            () if is_heading
                || says(&[
                    "are integers",
                    "is an integer",
                    "为整数",
                    "是整数",
                    "的数据",
                    "数据范围",
                ]) =>
            {
                Meaning::Nothing
            }
            () => Meaning::Unknown,
        };
    }
    let mut terms = Vec::from_iter(clause.split(['≤', '<', '≥', '>']));
    let mut relations = Vec::from_iter(clause.matches(['≤', '<', '≥', '>']));
    if relations.iter().all(|it| ["≥", ">"].contains(it)) {
        terms.reverse();
        relations.reverse();
    }
    let step = |at: usize, sign: &str| {
        if ["<", ">"].contains(&relations[at]) {
            format!("{sign}1")
        } else {
            String::new()
        }
    };

    let mut bounds = Vec::new();
    let last = terms.len() - 1;
    for (at, term) in terms.iter().enumerate() {
        let is_limit =
            at == last && (last > 1 || subjects(terms[0]).is_some()) || at == 0 && last > 1;
        let Some(subjects) = subjects(term).filter(|_| !is_limit) else {
            if formula(term).is_none() || at != 0 && at != last {
                return Meaning::Unknown;
            }
            continue;
        };
        let low = at
            .checked_sub(1)
            .and_then(|before| Some(formula(terms[before])? + &step(before, "+")));
        // In `1 ≤ l ≤ r ≤ n`, `l` is read before `r`, so it takes the last bound.
        let high = formula(terms[last])
            .filter(|_| at < last)
            .map(|high| (at..last).fold(high, |high, at| high + &step(at, "-")));
        let lowest = formula(terms[0]).filter(|_| at > 1);
        bounds.extend(subjects.into_iter().map(|subject| Bound {
            subject,
            low: low.clone().or(lowest.clone()),
            high: high.clone(),
        }));
    }
    if bounds.is_empty() {
        Meaning::Unknown
    } else {
        Meaning::Bounds(bounds)
    }
}

fn subjects(term: &str) -> Option<Vec<Subject>> {
    let mut subjects: Vec<Subject> = term
        .split(',')
        .filter(|it| it.trim() != "…")
        .map(subject)
        .collect::<Option<_>>()?;
    subjects.dedup();
    Some(subjects)
}

fn subject(term: &str) -> Option<Subject> {
    let is_sum = ["∑", "sum of", "之和", "总和"]
        .iter()
        .any(|sign| term.contains(sign));
    let is_length = term.contains('‖') || term.contains("length") || term.contains("长度");
    let spaced = term.replace(|it: char| !it.is_ascii() || it == ':', " ");
    let is_filler = |word: &&str| {
        FILLERS.contains(word) || ["sum", "of", "length", "values", "in"].contains(word)
    };
    let [word] = Vec::from_iter(spaced.split_whitespace().filter(|it| !is_filler(it)))[..] else {
        return None;
    };
    let (name, index) = word
        .split_once(['_', '['])
        .unwrap_or(match word.strip_suffix('i') {
            Some(name) if name.len() == 1 => (name, "i"),
            _ => (word, ""),
        });
    let is_name = name.starts_with(|it: char| it.is_ascii_alphabetic())
        && name.chars().all(|it| it.is_ascii_alphanumeric());
    is_name.then(|| Subject {
        name: name.into(),
        is_indexed: !index.is_empty(),
        is_length,
        is_sum,
    })
}

/// Without spaces or the words around it, and with `*` in `2n`.
fn formula(term: &str) -> Option<String> {
    let spaced = term.replace(|it: char| !it.is_ascii() || it == ':', " ");
    let words = spaced
        .split_whitespace()
        .filter(|word| !FILLERS.contains(word));
    let mut formula = String::new();
    for word in words {
        let mut before = ' ';
        for letter in word.split('_').next()?.chars() {
            if before.is_ascii_digit() && letter.is_ascii_alphabetic() && letter != 'e' {
                formula.push('*');
            }
            formula.push(letter);
            before = letter;
        }
    }
    let is_plain = formula
        .chars()
        .all(|it| it.is_ascii_alphanumeric() || "+-*/^".contains(it));
    (is_plain && !formula.is_empty()).then_some(formula)
}
