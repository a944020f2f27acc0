//! Reads a shape as people write it.

use judge_model::{
    Domain, FieldId, Formula, GraphRules, LARGEST_NUMBER, Message, Operator, Repeat, Shape,
    ShapeField, ShapeItem, Span, Suggestion, message, text,
};

use super::numbers;

const MOST_DEPTH: usize = 8;
const LONGEST_FORMULA: usize = 200;
const MOST_LINES: usize = 500;
const TRAITS: [&str; 6] = [
    "sorted",
    "distinct",
    "permutation",
    "prime",
    "total<=",
    "once=",
];
const GRAPH_WORDS: [&str; 5] = ["tree", "graph", "connected", "simple", "loopless"];

/// A fault, and the index of its line.
pub struct Misread {
    pub line: usize,
    pub fault: Message,
}

struct Line<'a> {
    index: usize,
    indent: usize,
    text: &'a str,
}

pub fn parse(notation: &str) -> Result<Shape, Misread> {
    let mut lines = Vec::new();
    for (index, line) in notation.lines().enumerate() {
        let text = line.trim();
        if !text.is_empty() && !text.starts_with('#') {
            let indent = line.chars().take_while(|c| c.is_whitespace()).count();
            lines.push(Line {
                index,
                indent,
                text,
            });
        }
    }
    let fault = match lines.len() {
        0 => message!("NotationFault-Empty"),
        1..=MOST_LINES => {
            let mut parser = Parser::default();
            parser.shape.items = parser.block(&lines, 0)?;
            return Ok(parser.shape);
        }
        _ => message!("NotationFault-TooLarge"),
    };
    Err(Misread { line: 0, fault })
}

#[derive(Default)]
struct Parser {
    shape: Shape,
    /// The integers that a formula may name here.
    visible: Vec<FieldId>,
}

impl Parser {
    fn block(&mut self, mut lines: &[Line], depth: usize) -> Result<Vec<ShapeItem>, Misread> {
        let (indent, outside) = (lines[0].indent, self.visible.len());
        let mut items = Vec::new();
        while let Some((line, rest)) = lines.split_first() {
            let at_line = |fault| Misread {
                line: line.index,
                fault,
            };
            let (body, after) =
                rest.split_at(rest.iter().take_while(|it| it.indent > indent).count());
            let kinds = rest
                .iter()
                .take_while(|it| it.text.starts_with("or "))
                .count();
            if let Some(ShapeItem::Repeat(Repeat { count, .. })) = items.last()
                && !count.is_exact()
            {
                return Err(at_line(message!("NotationFault-AfterOpenRepeat")));
            }

            if let Some(heading) = line.text.strip_prefix("repeat ") {
                let mut repeat = self.repeat(heading, depth).map_err(at_line)?;
                if body.is_empty() {
                    return Err(at_line(message!("NotationFault-RepeatsNothing")));
                }
                repeat.body = self.block(body, depth + 1)?;
                self.check_edges(&repeat).map_err(at_line)?;
                items.push(ShapeItem::Repeat(repeat));
                lines = after;
            } else if line.indent != indent {
                return Err(at_line(message!("NotationFault-StrayIndent")));
            } else {
                items.push(self.kinds(&lines[..=kinds])?);
                lines = &rest[kinds..];
            }
        }
        self.visible.truncate(outside);
        Ok(items)
    }

    fn repeat(&self, heading: &str, depth: usize) -> Result<Repeat, Message> {
        if depth >= MOST_DEPTH {
            return Err(message!("NotationFault-TooLarge"));
        }
        let (count, words) = heading.split_once(" as ").unwrap_or((heading, ""));
        let count = self.span(&count.trim_end_matches(':').replace(' ', ""))?;
        if !count.is_exact() && depth > 0 {
            return Err(message!("NotationFault-AfterOpenRepeat"));
        }

        let mut graph = None;
        for word in words.split([' ', ',']).filter(|word| !word.is_empty()) {
            let rules: &mut GraphRules = graph.get_or_insert_default();
            match word {
                "graph" => {}
                "tree" => rules.is_tree = true,
                "connected" => rules.is_connected = true,
                "loopless" => rules.has_no_loops = true,
                "simple" => (rules.has_no_loops, rules.has_no_repeats) = (true, true),
                _ => return Err(unknown_word(word, &GRAPH_WORDS)),
            }
        }
        let body = Vec::new();
        Ok(Repeat { count, graph, body })
    }

    fn check_edges(&self, repeat: &Repeat) -> Result<(), Message> {
        let is_end = |id: &FieldId| {
            let field = &self.shape.fields[*id];
            field.integers().is_some() && field.length.is_none()
        };
        if repeat.graph.is_some() && !repeat.ends().is_some_and(|ends| ends.iter().all(is_end)) {
            return Err(message!("NotationFault-NoEdges"));
        }
        Ok(())
    }

    /// A line, with the `or` lines after it.
    fn kinds(&mut self, lines: &[Line]) -> Result<ShapeItem, Misread> {
        let outside = self.visible.len();
        let mut kinds: Vec<Vec<FieldId>> = Vec::new();
        for (position, line) in lines.iter().enumerate() {
            let at_line = |fault| Misread {
                line: line.index,
                fault,
            };
            let start = if position == 0 { "either " } else { "or " };
            let text = line.text.strip_prefix(start).unwrap_or(line.text);
            let fields = self.fields(text).map_err(at_line)?;
            if lines.len() > 1 {
                let word = |fields: &[FieldId]| self.shape.fields[fields[0]].fixed_word();
                if word(&fields).is_none() || kinds.iter().any(|it| word(it) == word(&fields)) {
                    return Err(at_line(message!("NotationFault-KindsAlike")));
                }
                self.visible.truncate(outside);
            }
            kinds.push(fields);
        }
        Ok(ShapeItem::Line(kinds))
    }

    fn fields(&mut self, text: &str) -> Result<Vec<FieldId>, Message> {
        let mut ids: Vec<FieldId> = Vec::new();
        for word in text.split_whitespace() {
            let earlier = ids
                .last()
                .and_then(|&id| self.shape.fields[id].length.as_ref());
            if earlier.is_some_and(|length| !length.is_exact()) {
                return Err(message!("NotationFault-AfterOpenList"));
            }
            let field = self.field(word)?;
            let is_number = field.integers().is_some() && field.length.is_none();
            ids.push(self.shape.add(field));
            if is_number {
                self.visible.extend(ids.last());
            }
        }
        Ok(ids)
    }

    fn field(&self, word: &str) -> Result<ShapeField, Message> {
        let not_a_field = || message!("NotationFault-NotAField", typed = text::visible(word));
        if let Some(fixed) = unquoted(word) {
            return Ok(ShapeField::word(fixed));
        }
        let (head, rest) = word.split_once(':').ok_or_else(not_a_field)?;
        let mut field = ShapeField {
            name: head.to_owned(),
            ..ShapeField::default()
        };
        if let Some((name, length)) = head.strip_suffix(']').and_then(|it| it.split_once('[')) {
            field.name = name.to_owned();
            field.length = Some(self.span(length)?);
        }
        if !is_name(&field.name) || field.name == "index" || rest.is_empty() {
            return Err(not_a_field());
        }

        // An alphabet, a word and `min` may hold commas.
        let after_text = rest.rfind(['}', '"', ')']).unwrap_or(0);
        let end = rest[after_text..]
            .find(',')
            .map_or(rest.len(), |it| after_text + it);
        field.domain = self.domain(&rest[..end])?;
        for word in rest[end..].split(',').skip(1) {
            add_trait(&mut field, word)?;
        }
        Ok(field)
    }

    fn domain(&self, typed: &str) -> Result<Domain, Message> {
        let not_a_domain = || message!("NotationFault-NotADomain", typed = text::visible(typed));
        if let Some(words) = unquoted(typed) {
            return Ok(Domain::Words(
                words.split("\"|\"").map(String::from).collect(),
            ));
        }
        if let Some(text) = typed.strip_prefix('[') {
            let (letters, length) = match text.strip_suffix(']') {
                Some(letters) => (letters, "1"),
                None => {
                    let parts = text.strip_suffix('}').and_then(|it| it.rsplit_once("]{"));
                    parts.ok_or_else(not_a_domain)?
                }
            };
            return Ok(Domain::Text {
                alphabet: alphabet(letters).ok_or_else(not_a_domain)?,
                length: self.span(length)?,
                once: Vec::new(),
            });
        }

        let (low, high) = typed.split_once("..").unwrap_or((typed, typed));
        if !low.contains('.') && !high.contains('.') {
            return Ok(Domain::Integers(self.span(typed)?));
        }
        let places = numbers::places_of(low).max(numbers::places_of(high));
        let bound = |text| numbers::decimal(text, places.min(numbers::MOST_PLACES));
        match bound(low).zip(bound(high)) {
            Some((low, high)) if low <= high => Ok(Domain::Decimals { low, high, places }),
            _ => Err(not_a_domain()),
        }
    }

    fn span(&self, typed: &str) -> Result<Span, Message> {
        let (low, high) = typed.split_once("..").unwrap_or((typed, typed));
        let (low, high) = (self.formula(low)?, self.formula(high)?);
        if low
            .number()
            .zip(high.number())
            .is_some_and(|(low, high)| low > high)
        {
            let typed = text::visible(typed);
            return Err(message!("NotationFault-Backwards", typed));
        }
        Ok(Span { low, high })
    }

    /// Splits at the last of the operators that bind least.
    fn formula(&self, typed: &str) -> Result<Formula, Message> {
        if typed.len() > LONGEST_FORMULA {
            return Err(message!("NotationFault-TooLarge"));
        }
        for signs in ["+-", "*/", "^"] {
            if let Some(at) = last_outside_brackets(typed, signs) {
                let operator = match &typed[at..=at] {
                    "+" => Operator::Plus,
                    "-" => Operator::Minus,
                    "*" => Operator::Times,
                    "/" => Operator::Over,
                    _ => Operator::Power,
                };
                let left = match &typed[..at] {
                    "" if operator == Operator::Minus => Formula::Number(0),
                    left => self.formula(left)?,
                };
                return Ok(left.folded(operator, self.formula(&typed[at + 1..])?));
            }
        }
        if let Some(inner) = typed.strip_prefix('(').and_then(|it| it.strip_suffix(')')) {
            return self.formula(inner);
        }
        for (start, operator) in [("min(", Operator::Least), ("max(", Operator::Greatest)] {
            if let Some(inner) = typed
                .strip_prefix(start)
                .and_then(|it| it.strip_suffix(')'))
                && let Some(at) = last_outside_brackets(inner, ",")
            {
                return Ok(self
                    .formula(&inner[..at])?
                    .folded(operator, self.formula(&inner[at + 1..])?));
            }
        }
        self.operand(typed)
    }

    fn operand(&self, typed: &str) -> Result<Formula, Message> {
        if let Some(number) = number(typed) {
            return Ok(Formula::Number(number));
        }
        if typed == "index" {
            return Ok(Formula::Index);
        }
        let name = |id: &FieldId| self.shape.fields[*id].name.as_str();
        if let Some(id) = self.visible.iter().rfind(|id| name(id) == typed) {
            return Ok(Formula::Field(*id));
        }
        let (is_name, typed) = (is_name(typed), text::visible(typed));
        if !is_name {
            return Err(message!("NotationFault-NotAFormula", typed));
        }
        let suggestion =
            Suggestion::for_typo(&typed, &Vec::from_iter(self.visible.iter().map(name)));
        Err(message!("NotationFault-UnknownName", typed, suggestion))
    }
}

fn last_outside_brackets(typed: &str, signs: &str) -> Option<usize> {
    let mut depth = 0;
    for (at, character) in typed.char_indices().rev() {
        depth += i32::from(character == ')') - i32::from(character == '(');
        if depth == 0 && signs.contains(character) {
            return Some(at);
        }
    }
    None
}

/// Such as `200000`, `200_000` or `2e5`.
fn number(typed: &str) -> Option<i128> {
    let typed = typed.replace('_', "");
    let (digits, exponent) = typed.split_once(['e', 'E']).unwrap_or((&typed, "0"));
    let power = 10_i128.checked_pow(exponent.parse().ok()?)?;
    let number = digits.parse::<i128>().ok()?.checked_mul(power)?;
    (0..=LARGEST_NUMBER).contains(&number).then_some(number)
}

fn is_name(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && word.chars().all(|c| c.is_alphanumeric() || c == '_')
}

fn unquoted(word: &str) -> Option<&str> {
    let inner = word.strip_prefix('"')?.strip_suffix('"')?;
    (!inner.is_empty()).then_some(inner)
}

/// `a-z` is a range, and any other `-` is itself.
fn alphabet(letters: &str) -> Option<Vec<char>> {
    let letters: Vec<char> = letters.chars().collect();
    let (mut alphabet, mut rest) = (Vec::new(), letters.as_slice());
    loop {
        rest = match rest {
            [] => break,
            [first, '-', last, rest @ ..] if first.is_ascii_alphanumeric() => {
                if first > last || !last.is_ascii_alphanumeric() {
                    return None;
                }
                alphabet.extend(*first..=*last);
                rest
            }
            [letter, rest @ ..] => {
                alphabet.push(*letter);
                rest
            }
        };
    }
    alphabet.sort_unstable();
    alphabet.dedup();
    (!alphabet.is_empty()).then_some(alphabet)
}

fn add_trait(field: &mut ShapeField, word: &str) -> Result<(), Message> {
    let is_list = field.length.is_some();
    let total = word.strip_prefix("total<=").and_then(number);
    match (word, &mut field.domain) {
        ("sorted", Domain::Integers(_)) if is_list => field.is_sorted = true,
        ("distinct" | "permutation", Domain::Integers(_)) if is_list => field.is_distinct = true,
        ("prime", Domain::Integers(_)) => field.is_prime = true,
        (_, Domain::Integers(_)) if total.is_some() && !is_list => field.total = total,
        (_, Domain::Text { once, .. }) if word.starts_with("once=") => {
            once.extend(word.chars().skip("once=".len()));
        }
        _ if TRAITS.iter().any(|known| word.starts_with(known)) => {
            let typed = text::visible(word);
            return Err(message!("NotationFault-MisplacedTrait", typed));
        }
        _ => return Err(unknown_word(word, &TRAITS)),
    }
    Ok(())
}

fn unknown_word(word: &str, known: &[&str]) -> Message {
    message!(
        "NotationFault-UnknownWord",
        typed = text::visible(word),
        suggestion = Suggestion::for_typo(word, known)
    )
}
