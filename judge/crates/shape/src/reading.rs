//! Holds an input against a shape. Only its lines and tokens count, not the spaces between them.

use std::collections::HashSet;

use judge_model::{Domain, FieldId, Message, Repeat, Shape, ShapeItem, Span, message, text};

use super::{graphs, numbers, writing};

const WIDEST_TOKEN: usize = 40;

pub type Lines<'a> = Vec<Vec<&'a str>>;

/// Empty lines at the end are left out.
pub fn lines_of(input: &str) -> Lines<'_> {
    let lines = input.trim_start_matches('\u{feff}').trim_end().lines();
    // Collecting would leave spare room in each of what may be millions of lines.
    let tokens_of = |line| {
        let tokens = str::split_ascii_whitespace(line);
        let mut all = Vec::with_capacity(tokens.clone().count());
        all.extend(tokens);
        all
    };
    lines.map(tokens_of).collect()
}

/// Whether holding an input against a shape takes less than about a gigabyte.
pub fn is_checkable(input: &str) -> bool {
    const MOST_BYTES: usize = 1 << 30;
    const BYTES_PER_LINE: usize = 80;
    let tokens = input.split_ascii_whitespace().count();
    tokens * size_of::<&str>() + input.lines().count() * BYTES_PER_LINE <= MOST_BYTES
}

/// Where reading has come to.
pub struct Position {
    /// The latest integer of each field.
    pub values: Vec<i128>,
    /// Of the item within its list or `repeat`, from 1.
    pub index: i128,
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub fn bounds(&self, span: &Span) -> std::ops::RangeInclusive<i128> {
        span.low.value(&self.values, self.index)..=span.high.value(&self.values, self.index)
    }
}

/// Is told of each part of an input that fits.
pub trait Observer {
    fn token(&mut self, _field: FieldId, _token: &str, _at: &Position) {}

    /// Follows the list's tokens, so `at` is past them.
    fn list(&mut self, _field: FieldId, _tokens: &[&str], _at: &Position) {}

    /// Follows the rows' tokens. `starts` has each row's first line, and then the line after the last.
    fn rows(&mut self, _repeat: &Repeat, _starts: &[usize], _lines: &Lines, _at: &Position) {}
}

impl Observer for () {}

pub fn check(shape: &Shape, input: &str) -> Result<(), Message> {
    read(shape, &lines_of(input), &mut ())
}

/// The lines of each test, if the input is a count and so many tests.
pub fn split_tests<'a>(shape: &Shape, input: &'a str) -> Option<Vec<Vec<&'a str>>> {
    struct LastRows(Vec<usize>);
    impl Observer for LastRows {
        fn rows(&mut self, _: &Repeat, starts: &[usize], _: &Lines, _: &Position) {
            self.0 = starts.to_vec();
        }
    }
    crate::tests_of(shape)?;
    let mut starts = LastRows(Vec::new());
    read(shape, &lines_of(input), &mut starts).ok()?;
    let lines = Vec::from_iter(input.lines());
    starts
        .0
        .windows(2)
        .map(|pair| Some(lines.get(pair[0]..pair[1])?.to_vec()))
        .collect()
}

pub fn read(shape: &Shape, lines: &Lines, observer: &mut dyn Observer) -> Result<(), Message> {
    let mut reader = Reader {
        shape,
        lines,
        observer,
        at: Position {
            values: vec![0; shape.fields.len()],
            index: 1,
            line: 0,
            column: 0,
        },
        totals: vec![0; shape.fields.len()],
    };
    let mut ended = reader.items(&shape.items, false);
    if ended.is_ok() && reader.at.line < lines.len() {
        ended = Err(message!("MisfitKind-GoesOn"));
    }
    ended.map_err(|kind| message!("Misfit-At", line = reader.at.line + 1, kind))
}

struct Reader<'a> {
    shape: &'a Shape,
    lines: &'a Lines<'a>,
    observer: &'a mut dyn Observer,
    at: Position,
    totals: Vec<i128>,
}

type Fit = Result<(), Message>;

impl<'a> Reader<'a> {
    fn items(&mut self, items: &[ShapeItem], is_repeated: bool) -> Fit {
        for item in items {
            match item {
                ShapeItem::Repeat(repeat) => self.repeat(repeat)?,
                ShapeItem::Line(kinds) => {
                    self.line(kinds)?;
                    if !is_repeated || items.len() > 1 {
                        self.letters_once(kinds, self.at.line)?;
                    }
                    self.at.line += 1;
                }
            }
        }
        Ok(())
    }

    fn repeat(&mut self, repeat: &Repeat) -> Fit {
        let (counts, outer_index) = (self.at.bounds(&repeat.count), self.at.index);
        let mut starts = vec![self.at.line];
        let mut done = 0;
        while done < *counts.end() && (done < *counts.start() || self.at.line < self.lines.len()) {
            // Rows of no tokens could otherwise go on for ever.
            if done > self.lines.len() as i128 + 1_000_000 {
                return Err(message!("MisfitKind-EndsEarly"));
            }
            done += 1;
            self.at.index = done;
            self.items(&repeat.body, true)?;
            starts.push(self.at.line);
        }
        self.at.index = outer_index;

        let end = std::mem::replace(&mut self.at.line, starts[0]);
        if let ([ShapeItem::Line(kinds)], 1..) = (&repeat.body[..], done) {
            self.letters_once(kinds, end - 1)?;
        }
        if let Some(rules) = repeat.graph {
            let edges =
                graphs::edges_in(&self.lines[starts[0].min(self.lines.len())..][..done as usize]);
            let vertices = graphs::vertices(self.shape, repeat, &self.at.values);
            if !graphs::obeys(rules, &edges, vertices) {
                return Err(message!("MisfitKind-NotThatGraph"));
            }
        }
        self.at.line = end;
        self.observer.rows(repeat, &starts, self.lines, &self.at);
        Ok(())
    }

    /// Looks from the present line to `last`.
    fn letters_once(&self, kinds: &[Vec<FieldId>], last: usize) -> Fit {
        for (column, &id) in kinds[0].iter().enumerate() {
            let Domain::Text { once, .. } = &self.shape.fields[id].domain else {
                continue;
            };
            for &letter in once {
                let rows =
                    (self.at.line..=last).filter_map(|line| self.lines.get(line)?.get(column));
                if rows.map(|text| text.matches(letter).count()).sum::<usize>() != 1 {
                    return Err(message!("MisfitKind-NotOnce", letter));
                }
            }
        }
        Ok(())
    }

    fn line(&mut self, kinds: &[Vec<FieldId>]) -> Fit {
        let lines = self.lines;
        let tokens: &'a [&'a str] = lines.get(self.at.line).map_or(&[], Vec::as_slice);
        let starts_so = |fields: &&Vec<FieldId>| {
            self.shape.fields[fields[0]].fixed_word() == tokens.first().copied()
        };
        let fields = match kinds {
            [only] => only,
            _ if tokens.is_empty() => return Err(self.lack(kinds[0][0])),
            _ => kinds.iter().find(starts_so).ok_or_else(|| {
                let token = shown(tokens[0]);
                message!("MisfitKind-UnknownKind", token)
            })?,
        };

        self.at.column = 0;
        for &id in fields {
            let rest = &tokens[self.at.column..];
            match &self.shape.fields[id].length {
                Some(length) => self.list(id, length, rest)?,
                None => self.token(id, rest.first().ok_or_else(|| self.lack(id))?)?,
            }
        }
        match tokens.get(self.at.column) {
            Some(token) => Err(message!("MisfitKind-Surplus", token = shown(token))),
            None => Ok(()),
        }
    }

    fn lack(&self, id: FieldId) -> Message {
        if self.at.line >= self.lines.len() {
            return message!("MisfitKind-EndsEarly");
        }
        let field = writing::field(self.shape, id);
        message!("MisfitKind-Lacks", field)
    }

    fn list(&mut self, id: FieldId, length: &Span, rest: &[&str]) -> Fit {
        let lengths = self.at.bounds(length);
        if (rest.len() as i128) < *lengths.start() || *lengths.end() < 0 {
            return Err(self.lack(id));
        }
        let tokens = &rest[..(rest.len() as i128).min(*lengths.end()) as usize];
        let outer_index = self.at.index;
        for (index, token) in (1..).zip(tokens) {
            self.at.index = index;
            self.token(id, token)?;
        }
        self.at.index = outer_index;

        let field = &self.shape.fields[id];
        let name = || field.name.clone();
        if field.is_sorted && !tokens.iter().map(|it| numbers::integer(it)).is_sorted() {
            return Err(message!("MisfitKind-NotSorted", name = name()));
        }
        if field.is_distinct && tokens.iter().collect::<HashSet<_>>().len() < tokens.len() {
            return Err(message!("MisfitKind-NotDistinct", name = name()));
        }
        self.observer.list(id, tokens, &self.at);
        Ok(())
    }

    fn token(&mut self, id: FieldId, token: &str) -> Fit {
        let (field, at) = (&self.shape.fields[id], &self.at);
        let integer = numbers::integer(token);
        let fits = match &field.domain {
            Domain::Any => true,
            Domain::Integers(span) => integer.is_some_and(|value| {
                at.bounds(span).contains(&value) && (!field.is_prime || numbers::is_prime(value))
            }),
            &Domain::Decimals { low, high, places } => {
                numbers::decimal(token, places).is_some_and(|units| (low..=high).contains(&units))
            }
            Domain::Text {
                alphabet,
                length,
                once,
            } => {
                let is_letter = |c| alphabet.binary_search(&c).is_ok() || once.contains(&c);
                at.bounds(length).contains(&(token.chars().count() as i128))
                    && token.chars().all(is_letter)
            }
            Domain::Words(words) => words.iter().any(|word| word == token),
        };
        if !fits {
            return Err(message!(
                "MisfitKind-Outside",
                token = shown(token),
                field = writing::field(self.shape, id)
            ));
        }
        if let Some(most) = field.total {
            self.totals[id] = self.totals[id].saturating_add(integer.unwrap_or(0));
            if self.totals[id] > most {
                let field = writing::field(self.shape, id);
                return Err(message!("MisfitKind-OverTotal", field));
            }
        }

        self.observer.token(id, token, &self.at);
        // No count is negative, so text cannot pass for one while a shape is inferred.
        self.at.values[id] = integer.unwrap_or(-1);
        self.at.column += 1;
        Ok(())
    }
}

fn shown(token: &str) -> String {
    text::clip(&text::visible(token), WIDEST_TOKEN)
}
