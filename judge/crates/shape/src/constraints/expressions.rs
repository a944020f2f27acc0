//! Formulas in a statement's own names, such as `min(n(n-1)/2, 2*10^5)`.

use judge_model::{Formula, Operator};

const LONGEST: usize = 200;

/// `a[i]` and `a[1]` are one name, and `a` is another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub letters: String,
    pub is_indexed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(i128),
    Name(Name),
    Operation(Box<Expression>, Operator, Box<Expression>),
}

impl Name {
    /// Also gives its index. A browser's copy has `ai` for `a[i]`.
    pub fn read(word: &str) -> Option<(Self, &str)> {
        let (letters, index) = match word.split_once('[') {
            Some((letters, rest)) => (
                letters,
                rest.strip_suffix(']').filter(|it| is_balanced(it))?,
            ),
            None if word.len() == 2 && word.ends_with('i') => word.split_at(1),
            None => (word, ""),
        };
        let is_name = letters.starts_with(|it: char| it.is_ascii_alphabetic())
            && letters.chars().all(|it| it.is_ascii_alphanumeric());
        let name = Self {
            letters: letters.into(),
            is_indexed: !index.is_empty(),
        };
        is_name.then_some((name, index))
    }
}

impl Expression {
    pub fn read(text: &str) -> Option<Self> {
        use Operator::*;
        let text = text.trim();
        if text.len() > LONGEST {
            return None;
        }
        for operators in [
            &[('+', Plus), ('-', Minus)][..],
            &[('*', Times), ('/', Over)],
        ] {
            let operator = |(at, sign)| Some((at, operators.iter().find(|it| it.0 == sign)?.1));
            if let Some((at, operator)) = outside_brackets(text).filter_map(operator).last() {
                let left = if at == 0 {
                    Self::Number(0)
                } else {
                    Self::read(&text[..at])?
                };
                return Some(left.with(operator, Self::read(&text[at + 1..])?));
            }
        }
        if let Some((at, _)) = outside_brackets(text).find(|(_, sign)| *sign == '^') {
            return Some(Self::read(&text[..at])?.with(Power, Self::read(&text[at + 1..])?));
        }
        Self::operand(text)
    }

    fn operand(text: &str) -> Option<Self> {
        if let Some((head, inside)) = text.strip_suffix(')').and_then(|it| it.split_once('(')) {
            let mut arguments = split(inside, ',').into_iter().map(Self::read);
            let first = arguments.next()??;
            return match head.trim() {
                "min" => arguments.try_fold(first, |all, it| Some(all.with(Operator::Least, it?))),
                "max" => {
                    arguments.try_fold(first, |all, it| Some(all.with(Operator::Greatest, it?)))
                }
                _ if arguments.next().is_some() => None,
                "" => Some(first),
                factor => Some(Self::read(factor)?.with(Operator::Times, first)),
            };
        }
        let (digits, rest) = text.split_at(
            text.find(|it: char| !it.is_ascii_digit() && it != '.')
                .unwrap_or(text.len()),
        );
        if digits.is_empty() {
            return Some(Self::Name(Name::read(text)?.0));
        }
        let number = Self::Number(digits.parse().ok()?);
        match (rest, rest.strip_prefix('e').and_then(|it| it.parse().ok())) {
            ("", _) => Some(number),
            (_, Some(power)) => Some(number.with(
                Operator::Times,
                Self::Number(10).with(Operator::Power, Self::Number(power)),
            )),
            _ => Some(number.with(Operator::Times, Self::read(rest)?)),
        }
    }

    pub fn with(self, operator: Operator, other: Self) -> Self {
        Self::Operation(Box::new(self), operator, Box::new(other))
    }

    pub fn names(&self) -> Vec<&Name> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(name) => vec![name],
            Self::Operation(left, _, right) => [left.names(), right.names()].concat(),
        }
    }

    pub fn formula(&self, meaning: &dyn Fn(&Name) -> Option<Formula>) -> Option<Formula> {
        match self {
            Self::Number(number) => Some(Formula::Number(*number)),
            Self::Name(name) => meaning(name),
            Self::Operation(left, operator, right) => Some(
                left.formula(meaning)?
                    .folded(*operator, right.formula(meaning)?),
            ),
        }
    }
}

fn depth_change(letter: char) -> i32 {
    i32::from("([⟨".contains(letter)) - i32::from(")]⟩".contains(letter))
}

fn is_balanced(text: &str) -> bool {
    let mut depth = 0;
    text.chars().all(|letter| {
        depth += depth_change(letter);
        depth >= 0
    })
}

/// Each character that no bracket holds, with its offset. The outermost brackets count as such.
pub fn outside_brackets(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0;
    text.char_indices().filter(move |(_, letter)| {
        let before = depth;
        depth = (depth + depth_change(*letter)).max(0);
        before.min(depth) == 0
    })
}

/// At each separator that no bracket holds.
pub fn split(text: &str, separator: char) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, _) in outside_brackets(text).filter(|(_, letter)| *letter == separator) {
        parts.push(text[start..at].trim());
        start = at + separator.len_utf8();
    }
    parts.push(text[start..].trim());
    parts
}
