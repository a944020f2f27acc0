//! Reads an input format as AtCoder writes it: a line of names for each line, with dots for what repeats.

use std::collections::BTreeMap;

use judge_model::{FieldId, Formula, Operator, Repeat, Shape, ShapeField, ShapeItem, Span};

use super::expressions::{Expression, Name, outside_brackets, split};
use crate::reading::{self, Lines, Observer, Position};

/// Each stands for lines that are described elsewhere.
const QUERY: &str = "query";
const TESTS: [&str; 3] = ["case", "test", "testcase"];
const MOST_KINDS: usize = 10;
const MOST_KINDS_OF_ONE_WIDTH: usize = 3;

#[derive(Clone, PartialEq)]
pub enum Row {
    Dots,
    Parts(Vec<Part>),
    /// Such as `1 l r`.
    Kind(String, Vec<Part>),
}

/// One value, or a list of them.
#[derive(Clone, PartialEq)]
pub struct Part {
    name: Name,
    first: Vec<String>,
    /// The indices of a list's last item.
    last: Option<Vec<String>>,
    /// Its items are the characters of one word.
    is_joined: bool,
}

/// A layout, with the statement's name for each field that has one.
#[derive(Default)]
pub struct Format {
    pub layout: Shape,
    pub names: Vec<(Name, FieldId)>,
}

/// None, if it is no line of a format.
pub fn row(line: &str) -> Option<Row> {
    let line = line.trim();
    if ["⋮", ":", "…"].contains(&line) {
        return Some(Row::Dots);
    }
    let (tag, line) = match line.split_once(' ').unwrap_or((line, "")) {
        (tag, rest) if tag.len() == 1 && tag.parse::<u8>().is_ok() => (Some(tag), rest),
        _ => (None, line),
    };
    let (mut parts, mut follows_dots) = (Vec::<Part>::new(), false);
    for word in split(&line.replace('…', " … "), ' ')
        .into_iter()
        .filter(|it| !it.is_empty())
    {
        if word == "…" {
            follows_dots = true;
            continue;
        }
        let end = outside_brackets(word)
            .find(|(_, it)| *it == ']')
            .map_or(word.len(), |(at, _)| at + 1);
        let (name, index) = Name::read(&word[..end])?;
        if name.letters.len() > 2
            && name.letters != QUERY
            && !(name.is_indexed && TESTS.contains(&&*name.letters))
        {
            return None;
        }
        let first = Vec::from_iter(split(index, ',').into_iter().map(String::from));
        match parts
            .last_mut()
            .filter(|part| part.name == name && name.is_indexed)
        {
            Some(list) if follows_dots => list.last = Some(first),
            Some(_) if line.contains('…') => {}
            _ => parts.push(Part {
                name,
                first,
                last: None,
                is_joined: end < word.len(),
            }),
        }
        follows_dots = false;
    }
    match tag {
        Some(tag) => Some(Row::Kind(tag.into(), parts)),
        None => (!parts.is_empty()).then_some(Row::Parts(parts)),
    }
}

/// None, unless the samples have that format.
pub fn read(rows: &[Row], samples: &[&str]) -> Option<Format> {
    // A grid of characters is often written with spaces that it does not have.
    let mut joined = rows.to_vec();
    for row in &mut joined {
        if let Row::Parts(parts) = row {
            parts
                .iter_mut()
                .for_each(|part| part.is_joined |= part.indices().len() > 1);
        }
    }
    read_as_written(rows, samples).or_else(|| read_as_written(&joined, samples))
}

fn read_as_written(rows: &[Row], samples: &[&str]) -> Option<Format> {
    let (kinds, rows): (Vec<&Row>, Vec<&Row>) =
        rows.iter().partition(|it| matches!(it, Row::Kind(..)));
    let samples = Vec::from_iter(samples.iter().map(|it| reading::lines_of(it)));
    let mut reader = Reader {
        format: Format::default(),
        queries: Vec::new(),
    };
    reader.format.layout.items = reader.whole(&rows)?;
    for query in std::mem::take(&mut reader.queries) {
        reader.fill_in(query, &kinds, &samples)?;
    }
    let fits = |lines| reading::read(&reader.format.layout, lines, &mut ()).is_ok();
    samples.iter().all(fits).then_some(reader.format)
}

struct Reader {
    format: Format,
    /// Lists of any length that stand in for the lines of queries.
    queries: Vec<FieldId>,
}

impl Reader {
    fn whole(&mut self, rows: &[&Row]) -> Option<Vec<ShapeItem>> {
        let is_test = |row: &&Row| matches!(row, Row::Parts(parts) if TESTS.contains(&&*parts[0].name.letters));
        let (head, rest) = rows.split_first()?;
        let written_again = rest
            .iter()
            .skip(2)
            .position(|row| row == &rest[0] && !matches!(rest[1], Row::Dots));
        let test = match (rest.iter().rposition(is_test), written_again) {
            (Some(last), _) => &rest[last + 1..],
            (None, Some(length)) => &rest[..length + 2],
            (None, None) => return self.items(rows),
        };
        let test = test.strip_suffix(&[&Row::Dots]).unwrap_or(test);
        let mut items = self.items(&[head])?;
        let (count, body) = (Span::exactly(Formula::Field(0)), self.items(test)?);
        items.push(ShapeItem::Repeat(Repeat {
            count,
            graph: None,
            body,
        }));
        Some(items)
    }

    fn items(&mut self, mut rows: &[&Row]) -> Option<Vec<ShapeItem>> {
        let mut items = Vec::new();
        while let [Row::Parts(parts), ..] = rows {
            let is_alike = |row: &&&Row| match row {
                Row::Parts(other) => other
                    .iter()
                    .map(|it| &it.name)
                    .eq(parts.iter().map(|it| &it.name)),
                _ => true,
            };
            let (block, rest) = rows.split_at(rows.iter().take_while(is_alike).count());
            if !block.contains(&&Row::Dots) {
                items.push(ShapeItem::Line(vec![self.fields(parts)?]));
                rows = &rows[1..];
                continue;
            }
            let Row::Parts(last) = block.last()? else {
                return None;
            };
            let count = match parts[0].name.is_indexed {
                true => self.count(&parts[0].indices()[0], &last[0].indices_like(&parts[0])[0])?,
                false => self.unused_count(&items)?,
            };
            let body = vec![ShapeItem::Line(vec![self.fields(parts)?])];
            items.push(ShapeItem::Repeat(Repeat {
                count,
                graph: None,
                body,
            }));
            rows = rest;
        }
        (rows.is_empty() && !items.is_empty()).then_some(items)
    }

    fn fields(&mut self, parts: &[Part]) -> Option<Vec<FieldId>> {
        let mut fields = Vec::new();
        for part in parts {
            let mut field = ShapeField::default();
            if part.name.letters == QUERY {
                field.length = Some(Span::between(1, i128::from(u32::MAX)));
                self.queries.push(self.format.layout.fields.len());
            } else if let Some(last) = part.last.as_ref().filter(|_| !part.is_joined) {
                let last = part.split_like(last);
                field.length = Some(self.count(part.indices().last()?, last.last()?)?);
            }
            let id = self.format.layout.add(field);
            self.format
                .names
                .extend((part.name.letters != QUERY).then(|| (part.name.clone(), id)));
            fields.push(id);
        }
        Some(fields)
    }

    fn count(&self, first: &str, last: &str) -> Option<Span> {
        let field = |name: &Name| {
            let (_, id) = self.format.names.iter().rfind(|(it, _)| it == name)?;
            Some(Formula::Field(*id))
        };
        let step = Formula::Number(1 - i128::from(first.parse::<u8>().ok()?));
        Some(Span::exactly(
            Expression::read(last)?
                .formula(&field)?
                .folded(Operator::Plus, step),
        ))
    }

    /// For rows without indices: the first number that counts nothing yet.
    fn unused_count(&self, items: &[ShapeItem]) -> Option<Span> {
        let shape = Shape {
            items: items.to_vec(),
            ..self.format.layout.clone()
        };
        let id = shape
            .single_values(items)
            .into_iter()
            .find(|id| !shape.is_count(*id))?;
        Some(Span::exactly(Formula::Field(id)))
    }

    /// Gives the lines of queries their kinds: those that the statement lists, or else those that the samples have.
    fn fill_in(&mut self, query: FieldId, listed: &[&Row], samples: &[Lines]) -> Option<()> {
        struct Widths(FieldId, BTreeMap<String, usize>);
        impl Observer for Widths {
            fn list(&mut self, id: FieldId, tokens: &[&str], _: &Position) {
                if id == self.0 {
                    self.1.insert(tokens[0].into(), tokens.len() - 1);
                }
            }
        }
        let mut widths = Widths(query, BTreeMap::new());
        for lines in samples {
            reading::read(&self.format.layout, lines, &mut widths).ok()?;
        }

        let mut kinds = Vec::new();
        for row in listed {
            if let Row::Kind(tag, parts) = row
                && widths.1.remove(tag).is_some()
            {
                let tag = self.format.layout.add(ShapeField::word(tag));
                kinds.push([vec![tag], self.fields(parts)?].concat());
            }
        }
        let layout = &mut self.format.layout;
        let is_even = widths.1.values().min() == widths.1.values().max();
        let most = if is_even {
            MOST_KINDS_OF_ONE_WIDTH
        } else {
            MOST_KINDS
        };
        let has_tags = widths.1.len() <= most
            && widths
                .1
                .keys()
                .all(|it| it.parse::<u64>().map_or(true, |it| it < 10));
        if !has_tags {
            let width = widths.1.into_values().next()?;
            kinds = vec![Vec::from_iter(
                (0..=width).map(|_| layout.add(ShapeField::default())),
            )];
        } else {
            for (tag, width) in widths.1 {
                let mut fields = vec![layout.add(ShapeField::word(&tag))];
                fields.extend((0..width).map(|_| layout.add(ShapeField::default())));
                kinds.push(fields);
            }
        }
        // No line has it any more, and a fixed word needs no range.
        layout.fields[query] = ShapeField::word(QUERY);
        layout.change_items(|item| match item {
            ShapeItem::Line(old) if old[0] == [query] => old.clone_from(&kinds),
            _ => {}
        });
        (!kinds.is_empty()).then_some(())
    }
}

impl Part {
    fn indices(&self) -> Vec<String> {
        self.split_like(&self.first)
    }

    fn indices_like(&self, model: &Self) -> Vec<String> {
        model.split_like(&self.first)
    }

    /// A matrix that starts with `a[11]` has two indices in `a[n1]` too.
    fn split_like(&self, indices: &[String]) -> Vec<String> {
        let is_packed =
            matches!(&self.first[..], [only] if only.len() == 2 && only.parse::<u8>().is_ok());
        match indices {
            [only] if is_packed && only.len() == 2 => only.chars().map(String::from).collect(),
            _ => indices.to_vec(),
        }
    }
}
