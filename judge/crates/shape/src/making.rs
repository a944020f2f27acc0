//! Makes an input of a shape.

use std::collections::HashSet;
use std::fmt::{Display, Write};

use judge_model::{Domain, FieldId, Formula, Repeat, Shape, ShapeItem, Span};

use super::distributions::ValueDistribution;
use super::{Random, graphs, numbers};

/// No input has more tokens and letters than this.
const MOST_ITEMS: i128 = 12_000_000;
/// Nor more bytes than this, since the judge holds a few copies of it for each job.
const MOST_BYTES: usize = 120 << 20;
const TRIES: usize = 60;
/// All tries together may take as long as so many plain items do.
const MOST_EFFORT: usize = 300_000_000;
const EFFORT_OF_PRIME_TEST: usize = 5;
/// So much effort passes between two questions whether to stop.
const EFFORT_PER_QUESTION: usize = 10_000;

#[derive(Clone, Copy)]
pub struct Order {
    pub seed: u64,
    /// Counts stay at or below it, as far as their bounds allow.
    pub size: i128,
    /// So do the magnitudes of other numbers.
    pub magnitude: i128,
    /// Every count is as large as it can be, and no value is favoured.
    pub is_largest: bool,
    /// Every tree is a path, and every graph has one through all its vertices.
    pub is_deep: bool,
    /// One field that is held at an end of its range, whatever the size.
    pub focus: Option<(FieldId, End)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Low,
    High,
}

impl Order {
    pub fn of_size(seed: u64, size: i128) -> Self {
        Self {
            seed,
            size,
            magnitude: i128::MAX,
            is_largest: false,
            is_deep: false,
            focus: None,
        }
    }

    pub fn largest(seed: u64) -> Self {
        Self {
            is_largest: true,
            ..Self::of_size(seed, MOST_ITEMS)
        }
    }
}

enum Failure {
    TooLarge,
    /// Such as more edges than there are pairs of vertices.
    Contradiction,
    /// The effort is used up, or the caller wants no input any more.
    Stopped,
}

struct Effort<'a> {
    spent: usize,
    should_stop: &'a dyn Fn() -> bool,
}

impl Effort<'_> {
    fn spend(&mut self, amount: usize) -> Made {
        let before = self.spent / EFFORT_PER_QUESTION;
        self.spent += amount;
        let is_time_to_ask = self.spent / EFFORT_PER_QUESTION > before;
        if is_time_to_ask && (self.spent > MOST_EFFORT || (self.should_stop)()) {
            return Err(Failure::Stopped);
        }
        Ok(())
    }
}

type Made<T = ()> = Result<T, Failure>;

/// None, if no input near that size is found with bounded effort, or before `should_stop` says so.
pub fn make(shape: &Shape, order: Order, should_stop: &dyn Fn() -> bool) -> Option<String> {
    let mut effort = Effort {
        spent: 0,
        should_stop,
    };
    let mut random = Random::new(order.seed);
    let ids = 0..shape.fields.len();
    let sizes: Vec<bool> = ids.map(|id| shape.is_size(id)).collect();
    let mut room = (order.size * 30 + 1000).min(MOST_ITEMS);
    if order.focus.is_some() {
        room = MOST_ITEMS / 4;
    }

    let mut size = order.size;
    for attempt in 0..TRIES {
        let mut maker = Maker {
            distributions: distributions(shape, order, &mut random),
            latest: vec![None; sizes.len()],
            values: vec![0; sizes.len()],
            totals: vec![0; sizes.len()],
            // The largest counts may contradict each other, and then only the size is kept.
            order: Order {
                size,
                is_largest: order.is_largest && attempt < TRIES / 2,
                ..order
            },
            random: &mut random,
            text: String::new(),
            rows_left: 1,
            index: 1,
            shape,
            sizes: &sizes,
            room,
            largest_count: 0,
            effort: &mut effort,
        };
        match maker.items(&shape.items) {
            Ok(()) => return Some(maker.text),
            // A size above every count would only give the same counts again.
            Err(Failure::TooLarge) if size > 1 && order.is_largest => {
                size = (size.min(maker.largest_count) * 3 / 5).max(1)
            }
            Err(Failure::TooLarge) if size > 1 => size = size * 3 / 5,
            // The least counts are large already.
            Err(Failure::TooLarge) if room < MOST_ITEMS && order.focus.is_none() => {
                room = MOST_ITEMS
            }
            Err(Failure::TooLarge | Failure::Stopped) => return None,
            Err(Failure::Contradiction) => size += i128::from(attempt % 3 == 2),
        }
    }
    None
}

fn distributions(shape: &Shape, order: Order, random: &mut Random) -> Vec<ValueDistribution> {
    // Fields of one input often mean the same, as a point's two coordinates do.
    let shared = random
        .one_in(2)
        .then(|| ValueDistribution::of_value(random));
    let mut distributions = Vec::new();
    for (id, field) in shape.fields.iter().enumerate() {
        let is_index = field
            .integers()
            .is_some_and(|it| it.high.number().is_none());
        distributions.push(match (order.focus, shared) {
            (Some((focus, End::Low)), _) if focus == id => ValueDistribution::Lowest,
            (Some((focus, End::High)), _) if focus == id => ValueDistribution::Highest,
            _ if order.is_largest || order.focus.is_some() => ValueDistribution::Even,
            _ if is_index && field.length.is_none() => ValueDistribution::of_index(random),
            (_, Some(distribution)) => distribution,
            _ => ValueDistribution::of_value(random),
        });
    }
    distributions
}

struct Maker<'a, 'e> {
    shape: &'a Shape,
    order: Order,
    random: &'a mut Random,
    /// By field.
    sizes: &'a [bool],
    distributions: Vec<ValueDistribution>,
    latest: Vec<Option<i128>>,
    values: Vec<i128>,
    totals: Vec<i128>,
    index: i128,
    /// Of the present `repeat`, with the row that is being made.
    rows_left: i128,
    /// How many more items there may be.
    room: i128,
    /// Of those that the size could lower.
    largest_count: i128,
    effort: &'a mut Effort<'e>,
    text: String,
}

impl Maker<'_, '_> {
    fn value(&self, formula: &Formula) -> i128 {
        formula.value(&self.values, self.index)
    }

    fn take_room(&mut self, items: i128) -> Made<usize> {
        self.room -= items.max(0);
        if self.room < 0 {
            return Err(Failure::TooLarge);
        }
        usize::try_from(items).map_err(|_| Failure::Contradiction)
    }

    /// Adds a token, and the space after it.
    fn write(&mut self, token: impl Display) -> Made {
        let _ = write!(self.text, "{token} ");
        if self.text.len() > MOST_BYTES {
            return Err(Failure::TooLarge);
        }
        self.effort.spend(1)
    }

    fn bounds(&self, span: &Span) -> Made<(i128, i128)> {
        let (low, high) = (self.value(&span.low), self.value(&span.high));
        if low > high {
            return Err(Failure::Contradiction);
        }
        Ok((low, high))
    }

    /// A number of items: mostly near the size that was ordered.
    fn count(&mut self, low: i128, high: i128) -> i128 {
        let high = high.min(self.order.size).max(low);
        if high > low {
            self.largest_count = self.largest_count.max(high);
        }
        match self.random.below(4) {
            _ if self.order.is_largest => high,
            0 => high,
            1 => self.random.between(low, high),
            _ => self.random.between((high / 2).max(low), high),
        }
    }

    fn length(&mut self, id: Option<FieldId>, span: &Span) -> Made<usize> {
        let (low, high) = self.bounds(span)?;
        let is_focus = id.is_some() && self.order.focus == id.zip(Some(End::High));
        let length = if is_focus {
            high
        } else {
            self.count(low, high)
        };
        self.take_room(length)
    }

    fn items(&mut self, items: &[ShapeItem]) -> Made {
        for item in items {
            match item {
                ShapeItem::Repeat(repeat) => self.repeat(repeat)?,
                ShapeItem::Line(kinds) => {
                    let start = self.text.len();
                    let kind = self.random.below(kinds.len());
                    self.line(&kinds[kind])?;
                    self.place_letters(&kinds[0], start)?;
                }
            }
        }
        Ok(())
    }

    fn repeat(&mut self, repeat: &Repeat) -> Made {
        let count = self.length(None, &repeat.count)?;
        let mut edges = Vec::new();
        if let Some(rules) = repeat.graph {
            // An edge has two ends, and takes far more memory than their text.
            self.take_room(count as i128)?;
            self.effort.spend(count * 4)?;
            let vertices = graphs::vertices(self.shape, repeat, &self.values);
            let made = graphs::make(rules, vertices, count, self.order.is_deep, self.random);
            edges = made.ok_or(Failure::Contradiction)?;
        }

        let (outer, start) = ((self.index, self.rows_left), self.text.len());
        let room_before = self.room;
        for row in 0..count {
            // The rows of the largest input are alike, so the first few tell whether all will fit.
            if self.order.is_largest && row == 10 {
                let needed = (room_before - self.room) * (count / row) as i128;
                if needed > 2 * room_before {
                    return Err(Failure::TooLarge);
                }
            }
            (self.index, self.rows_left) = (row as i128 + 1, (count - row) as i128);
            match (&repeat.body[..], edges.get(row)) {
                ([ShapeItem::Line(kinds)], Some(&edge)) => self.edge(&kinds[0], edge)?,
                ([ShapeItem::Line(kinds)], None) => {
                    let kind = self.random.below(kinds.len());
                    self.line(&kinds[kind])?;
                }
                (body, _) => self.items(body)?,
            }
        }
        (self.index, self.rows_left) = outer;
        match &repeat.body[..] {
            [ShapeItem::Line(kinds)] if count > 0 => self.place_letters(&kinds[0], start),
            _ => Ok(()),
        }
    }

    fn edge(&mut self, fields: &[FieldId], [one, other]: graphs::Edge) -> Made {
        for ends in [[one, other], [other, one]] {
            let mut fits = true;
            for (&id, end) in fields.iter().zip(ends) {
                let bounds = self.shape.fields[id].integers().map(|it| self.bounds(it));
                fits &= matches!(bounds, Some(Ok((low, high))) if (low..=high).contains(&end));
                self.values[id] = end;
            }
            if fits {
                ends.into_iter().try_for_each(|end| self.write(end))?;
                return self.line(&fields[2..]);
            }
        }
        Err(Failure::Contradiction)
    }

    /// An early field may leave a later one no value, as `l` does for `r:l+1..n`, so a line gets several tries.
    fn line(&mut self, fields: &[FieldId]) -> Made {
        let start = self.text.len();
        for _ in 0..20 {
            self.effort.spend(fields.len())?;
            match fields.iter().try_for_each(|&id| self.field(id)) {
                Err(Failure::Contradiction) => self.text.truncate(start),
                Err(failure) => return Err(failure),
                Ok(()) => {
                    self.text.truncate(self.text.trim_end_matches(' ').len());
                    self.text.push('\n');
                    return Ok(());
                }
            }
        }
        Err(Failure::Contradiction)
    }

    fn field(&mut self, id: FieldId) -> Made {
        let field = &self.shape.fields[id];
        let Some(length) = &field.length else {
            self.take_room(1)?;
            return self.token(id);
        };
        let length = self.length(None, length)?;
        let outer_index = self.index;
        if let Some(span) = field.integers() {
            for value in self.integer_list(id, span, length)? {
                self.write(value)?;
            }
        } else {
            for index in 1..=length {
                self.index = index as i128;
                self.token(id)?;
            }
        }
        self.index = outer_index;
        Ok(())
    }

    fn integer_list(&mut self, id: FieldId, span: &Span, length: usize) -> Made<Vec<i128>> {
        let field = &self.shape.fields[id];
        let (mut values, mut taken) = (Vec::with_capacity(length), HashSet::new());
        let mut moves_with_index = false;
        for index in 1..=length {
            self.index = index as i128;
            let (low, high) = self.bounds(span)?;
            moves_with_index |= high != span.high.value(&self.values, 1);
            if field.is_distinct && !moves_with_index && high - low < 2 * length as i128 {
                self.effort.spend(2 * length)?;
                values = (low..=high).collect();
                self.random.shuffle(&mut values);
                values.truncate(length);
                break;
            }
            let mut value = self.integer(id, low, high)?;
            for _ in 0..200 {
                if !field.is_distinct || taken.insert(value) {
                    break;
                }
                self.effort.spend(2)?;
                value = self.random.between(low, high);
            }
            self.effort.spend(1)?;
            values.push(value);
        }
        if values.len() < length {
            return Err(Failure::Contradiction);
        }

        if field.is_sorted {
            values.sort_unstable();
        } else if !moves_with_index && !self.order.is_largest {
            arrange(&mut values, self.random);
        }
        Ok(values)
    }

    fn integer(&mut self, id: FieldId, low: i128, mut high: i128) -> Made<i128> {
        let field = &self.shape.fields[id];
        if let Some(total) = field.total {
            high = high.min((total - self.totals[id]) / self.rows_left);
            if high < low {
                return Err(Failure::Contradiction);
            }
        }
        let is_focus = self.order.focus.is_some_and(|(focus, _)| focus == id);
        let mut value = if self.sizes[id] && !is_focus {
            self.size(id, low, high)
        } else {
            let (mut low, mut high) = (low, high);
            if field
                .integers()
                .is_some_and(|it| it.high.number().is_some())
            {
                let most = self.order.magnitude;
                (low, high) = ((-most).clamp(low, high), most.clamp(low, high));
            }
            self.distributions[id].value(low, high, self.latest[id], self.random)
        };
        if field.is_prime {
            value = self.prime_near(value, low, high)?;
        }
        self.latest[id] = Some(value);
        self.totals[id] = self.totals[id].saturating_add(value);
        Ok(value)
    }

    fn prime_near(&mut self, value: i128, low: i128, high: i128) -> Made<i128> {
        const REACH: usize = 2000;
        let below = (low..=value).rev().take(REACH);
        for candidate in below.chain((value..=high).take(REACH)) {
            self.effort.spend(EFFORT_OF_PRIME_TEST)?;
            if numbers::is_prime(candidate) {
                return Ok(candidate);
            }
        }
        Err(Failure::Contradiction)
    }

    /// Tests in one file share the room, so there are mostly few of them.
    fn size(&mut self, id: FieldId, low: i128, high: i128) -> i128 {
        let counts_tests = |repeat: &&Repeat| repeat.count.uses(id) && repeat.body.len() > 1;
        if self.rows_left == 1 && self.shape.repeats().iter().any(counts_tests) {
            let has_total = self.shape.fields.iter().any(|field| field.total.is_some());
            if self.order.is_largest && has_total {
                return 1.clamp(low, high);
            }
            if !self.order.is_largest && !self.random.one_in(4) {
                return self.random.between(1, 3).clamp(low, high);
            }
        }
        self.count(low, high)
    }

    fn token(&mut self, id: FieldId) -> Made {
        let word = match &self.shape.fields[id].domain {
            Domain::Any => return Err(Failure::Contradiction),
            Domain::Integers(span) => {
                let (low, high) = self.bounds(span)?;
                self.values[id] = self.integer(id, low, high)?;
                self.values[id].to_string()
            }
            &Domain::Decimals { low, high, places } => {
                numbers::write_decimal(self.integer(id, low, high)?, places)
            }
            Domain::Words(words) => words[self.random.below(words.len())].clone(),
            Domain::Text {
                alphabet,
                length,
                once,
            } => {
                let letters: Vec<char> = alphabet
                    .iter()
                    .copied()
                    .filter(|it| !once.contains(it))
                    .collect();
                let length = self.length(Some(id), length)?;
                if length == 0 || letters.is_empty() {
                    return Err(Failure::Contradiction);
                }
                self.effort.spend(alphabet.len() / 16 + length)?;
                text(&letters, length, self.distributions[id], self.random)
            }
        };
        self.write(word)
    }

    /// Puts each letter that must stand once into the text from `start` on.
    fn place_letters(&mut self, fields: &[FieldId], start: usize) -> Made {
        let Domain::Text { alphabet, once, .. } = &self.shape.fields[fields[0]].domain else {
            return Ok(());
        };
        for &letter in once {
            self.effort.spend(self.text.len() - start)?;
            let is_free = |c: &char| alphabet.contains(c) && !once.contains(c);
            let made = self.text[start..].char_indices();
            let free: Vec<(usize, char)> = made.filter(|(_, c)| is_free(c)).collect();
            if free.is_empty() {
                return Err(Failure::Contradiction);
            }
            let (at, old) = self.random.pick(&free);
            let place = start + at..start + at + old.len_utf8();
            self.text.replace_range(place, &letter.to_string());
        }
        Ok(())
    }
}

/// Often leaves a list as it is, and otherwise gives it an order.
fn arrange(values: &mut [i128], random: &mut Random) {
    let style = random.below(10);
    if style > 3 || values.len() < 2 {
        return;
    }
    values.sort_unstable();
    match style {
        0 => {}
        1 => values.reverse(),
        _ => {
            for _ in 0..=random.below(values.len().min(4)) {
                let mut ends = [random.below(values.len()), random.below(values.len())];
                ends.sort_unstable();
                if style == 2 {
                    values.swap(ends[0], ends[1]);
                } else {
                    values[ends[0]..=ends[1]].reverse();
                }
            }
        }
    }
}

fn text(
    letters: &[char],
    length: usize,
    distribution: ValueDistribution,
    random: &mut Random,
) -> String {
    let last = letters.len() as i128 - 1;
    let (mut indexes, mut previous) = (Vec::with_capacity(length), None);
    let period = match distribution {
        ValueDistribution::NearPowerOfTwo | ValueDistribution::AnyMagnitude => {
            1 + random.below(length.min(5))
        }
        _ => length,
    };
    for position in 0..length {
        let index = match position.checked_sub(period) {
            Some(earlier) => indexes[earlier],
            None if period < length => random.between(0, last.min(2)),
            None => distribution.value(0, last, previous, random),
        };
        previous = Some(index);
        indexes.push(index);
    }
    if distribution == ValueDistribution::Extremes && random.one_in(2) {
        for position in 0..length / 2 {
            indexes[length - 1 - position] = indexes[position];
        }
    }
    indexes.iter().map(|&it| letters[it as usize]).collect()
}
