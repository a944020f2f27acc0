//! Writes a shape in the notation that `notation` reads.

use judge_model::{Domain, FieldId, Formula, GraphRules, Operator, Shape, ShapeItem, Span};

use super::numbers;

pub fn write(shape: &Shape) -> Vec<String> {
    let mut lines = Vec::new();
    add_items(shape, &shape.items, "", &mut lines);
    lines
}

fn add_items(shape: &Shape, items: &[ShapeItem], indent: &str, lines: &mut Vec<String>) {
    for item in items {
        match item {
            ShapeItem::Line(kinds) => {
                for (position, fields) in kinds.iter().enumerate() {
                    let start = match position {
                        0 if kinds.len() == 1 => "",
                        0 => "either ",
                        _ => "or ",
                    };
                    let words: Vec<String> = fields.iter().map(|&id| field(shape, id)).collect();
                    lines.push(format!("{indent}{start}{}", words.join(" ")));
                }
            }
            ShapeItem::Repeat(repeat) => {
                let graph = repeat.graph.map(graph).unwrap_or_default();
                lines.push(format!(
                    "{indent}repeat {}{graph}",
                    span(shape, &repeat.count)
                ));
                add_items(shape, &repeat.body, &format!("{indent}  "), lines);
            }
        }
    }
}

fn graph(rules: GraphRules) -> String {
    if rules.is_tree {
        return " as tree".into();
    }
    let connected = if rules.is_connected { " connected" } else { "" };
    let kind = match (rules.has_no_loops, rules.has_no_repeats) {
        (true, true) => " simple",
        (true, false) => " loopless",
        _ => "",
    };
    format!(" as{connected}{kind} graph")
}

pub fn field(shape: &Shape, id: FieldId) -> String {
    let field = &shape.fields[id];
    if let Some(word) = field.fixed_word() {
        return format!("\"{word}\"");
    }
    let mut text = field.name.clone();
    if let Some(length) = &field.length {
        text += &format!("[{}]", span(shape, length));
    }
    text += ":";
    text += &match &field.domain {
        Domain::Any => String::new(),
        Domain::Integers(bounds) => span(shape, bounds),
        &Domain::Decimals { low, high, places } => {
            let [low, high] = [low, high].map(|it| numbers::write_decimal(it, places));
            format!("{low}..{high}")
        }
        Domain::Words(words) => format!("\"{}\"", words.join("\"|\"")),
        Domain::Text {
            alphabet,
            length,
            once,
        } => {
            let mut text = format!("[{}]{{{}}}", letters(alphabet), span(shape, length));
            if !once.is_empty() {
                text += &format!(",once={}", String::from_iter(once));
            }
            text
        }
    };

    let distinct = if is_permutation(shape, id) {
        ",permutation"
    } else {
        ",distinct"
    };
    for (holds, word) in [
        (field.is_sorted, ",sorted"),
        (field.is_distinct, distinct),
        (field.is_prime, ",prime"),
    ] {
        if holds {
            text += word;
        }
    }
    if let Some(total) = field.total {
        text += &format!(",total<={}", number(total));
    }
    text
}

pub fn is_permutation(shape: &Shape, id: FieldId) -> bool {
    let field = &shape.fields[id];
    let (Some(length), Some(Span { low, high })) = (&field.length, field.integers()) else {
        return false;
    };
    let is_filled = |low: i128| *high == length.low.clone().plus(low - 1);
    field.is_distinct && low.number().is_some_and(is_filled)
}

/// Runs of three letters or digits become ranges. A `-` goes first, where it is itself.
fn letters(alphabet: &[char]) -> String {
    let follows = |a: &char, b: &char| {
        a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && *b as u32 == *a as u32 + 1
    };
    let mut text = String::new();
    for run in alphabet.chunk_by(follows) {
        match run {
            ['-'] => text.insert(0, '-'),
            [first, _, .., last] => text += &format!("{first}-{last}"),
            short => text.extend(short),
        }
    }
    text
}

fn span(shape: &Shape, span: &Span) -> String {
    if span.is_exact() {
        return formula(shape, &span.low);
    }
    format!(
        "{}..{}",
        formula(shape, &span.low),
        formula(shape, &span.high)
    )
}

fn binding(formula: &Formula) -> u8 {
    match formula {
        Formula::Operation(_, Operator::Plus | Operator::Minus, _) => 1,
        Formula::Number(..0) => 1,
        Formula::Operation(_, Operator::Times | Operator::Over, _) => 2,
        Formula::Operation(_, Operator::Power, _) => 3,
        _ => 4,
    }
}

fn formula(shape: &Shape, whole: &Formula) -> String {
    let (left, operator, right) = match whole {
        Formula::Number(value) => return number(*value),
        Formula::Field(id) => return shape.fields[*id].name.clone(),
        Formula::Index => return "index".into(),
        Formula::Operation(left, operator, right) => (left, operator, right),
    };
    let side = |part: &Formula, least_binding: u8| {
        if binding(part) < least_binding {
            return format!("({})", formula(shape, part));
        }
        formula(shape, part)
    };
    let sign = match operator {
        Operator::Plus => '+',
        Operator::Minus => '-',
        Operator::Times => '*',
        Operator::Over => '/',
        Operator::Power => '^',
        Operator::Least => return format!("min({},{})", side(left, 0), side(right, 0)),
        Operator::Greatest => return format!("max({},{})", side(left, 0), side(right, 0)),
    };
    let least = binding(whole);
    format!("{}{sign}{}", side(left, least), side(right, least + 1))
}

/// `2e5` for 200000.
fn number(value: i128) -> String {
    let text = value.to_string();
    let digits = text.trim_end_matches('0');
    match text.len() - digits.len() {
        zeros @ 5.. if digits.len() <= 2 => format!("{digits}e{zeros}"),
        _ => text,
    }
}
