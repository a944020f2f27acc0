//! What a problem's inputs look like, line by line. `docs/stress.md` describes the notation.

/// A field's place in [`Shape::fields`].
pub type FieldId = usize;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    pub items: Vec<ShapeItem>,
    pub fields: Vec<ShapeField>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ShapeItem {
    /// The fields of each kind that the line may be. Where there are several, each starts with its own word.
    Line(Vec<Vec<FieldId>>),
    Repeat(Repeat),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Repeat {
    /// Unless it is exact, the input's end tells it.
    pub count: Span,
    /// Its lines are edges, whose ends are their first two fields.
    pub graph: Option<GraphRules>,
    pub body: Vec<ShapeItem>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GraphRules {
    pub is_tree: bool,
    pub is_connected: bool,
    pub has_no_loops: bool,
    /// No two edges join the same vertices, in either direction.
    pub has_no_repeats: bool,
}

/// One token, or a list of them on one line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShapeField {
    /// Empty for a fixed word.
    pub name: String,
    /// That of a list. Unless it is exact, the line's end tells it.
    pub length: Option<Span>,
    pub domain: Domain,
    pub is_sorted: bool,
    pub is_distinct: bool,
    pub is_prime: bool,
    /// The most that its values may add up to in one input.
    pub total: Option<i128>,
}

/// What a token may be.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Domain {
    /// Only while a shape is being inferred.
    #[default]
    Any,
    Integers(Span),
    /// The bounds count units of the last place.
    Decimals {
        low: i128,
        high: i128,
        places: u32,
    },
    Text {
        alphabet: Vec<char>,
        length: Span,
        /// Each stands exactly once in the text, or in all the rows of a grid.
        once: Vec<char>,
    },
    Words(Vec<String>),
}

/// Both ends are included.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub low: Formula,
    pub high: Formula,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    Number(i128),
    /// The latest value of an earlier field.
    Field(FieldId),
    /// Which item of its list or `repeat` this is, from 1.
    Index,
    Operation(Box<Formula>, Operator, Box<Formula>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Over,
    Power,
    Least,
    Greatest,
}

impl Shape {
    pub fn add(&mut self, field: ShapeField) -> FieldId {
        self.fields.push(field);
        self.fields.len() - 1
    }

    /// At any depth, the outer ones first.
    pub fn repeats(&self) -> Vec<&Repeat> {
        let mut found = Vec::new();
        let mut waiting = vec![&self.items];
        while let Some(items) = waiting.pop() {
            for item in items {
                if let ShapeItem::Repeat(repeat) = item {
                    found.push(repeat);
                    waiting.push(&repeat.body);
                }
            }
        }
        found
    }

    /// The fields of every kind of line.
    pub fn lines(&self) -> Vec<&[FieldId]> {
        let bodies = self.repeats().into_iter().map(|repeat| &repeat.body);
        let mut lines = Vec::new();
        for item in bodies.chain([&self.items]).flatten() {
            if let ShapeItem::Line(kinds) = item {
                lines.extend(kinds.iter().map(Vec::as_slice));
            }
        }
        lines
    }

    /// The single values on these items' own lines, which no `repeat` among them repeats.
    pub fn single_values<'a>(
        &self,
        items: impl IntoIterator<Item = &'a ShapeItem>,
    ) -> Vec<FieldId> {
        let fields = items.into_iter().flat_map(|item| match item {
            ShapeItem::Line(kinds) => kinds.concat(),
            ShapeItem::Repeat(_) => Vec::new(),
        });
        Vec::from_iter(fields.filter(|id| self.fields[*id].length.is_none()))
    }

    /// At any depth, the outer ones first.
    pub fn change_items(&mut self, mut change: impl FnMut(&mut ShapeItem)) {
        let mut waiting = Vec::from_iter(self.items.iter_mut().rev());
        while let Some(item) = waiting.pop() {
            change(item);
            if let ShapeItem::Repeat(repeat) = item {
                waiting.extend(repeat.body.iter_mut().rev());
            }
        }
    }

    /// Whether a field says how many items, lines or characters there are.
    pub fn is_count(&self, id: FieldId) -> bool {
        let counts_field = |field: &ShapeField| {
            let counts_text =
                matches!(&field.domain, Domain::Text { length, .. } if length.uses(id));
            counts_text || field.length.as_ref().is_some_and(|length| length.uses(id))
        };
        self.fields.iter().any(counts_field) || self.repeats().iter().any(|it| it.count.uses(id))
    }

    /// A count, or the bound of others, as the number of a graph's vertices is.
    pub fn is_size(&self, id: FieldId) -> bool {
        let is_bounded = |field: &ShapeField| field.integers().is_some_and(|it| it.high.uses(id));
        self.is_count(id) || self.fields.iter().any(is_bounded)
    }
}

impl Repeat {
    /// The first two fields of its one line.
    pub fn ends(&self) -> Option<[FieldId; 2]> {
        match &self.body[..] {
            [ShapeItem::Line(kinds)] if kinds.len() == 1 => kinds[0].first_chunk().copied(),
            _ => None,
        }
    }
}

impl ShapeField {
    pub fn word(word: &str) -> Self {
        Self {
            domain: Domain::Words(vec![word.to_owned()]),
            ..Self::default()
        }
    }

    pub fn fixed_word(&self) -> Option<&str> {
        match &self.domain {
            Domain::Words(words) if words.len() == 1 => Some(&words[0]),
            _ => None,
        }
    }

    pub fn integers(&self) -> Option<&Span> {
        match &self.domain {
            Domain::Integers(span) => Some(span),
            _ => None,
        }
    }
}

impl Span {
    pub fn exactly(formula: Formula) -> Self {
        Self {
            low: formula.clone(),
            high: formula,
        }
    }

    pub fn between(low: i128, high: i128) -> Self {
        Self {
            low: Formula::Number(low),
            high: Formula::Number(high),
        }
    }

    pub fn is_exact(&self) -> bool {
        self.low == self.high
    }

    pub fn uses(&self, id: FieldId) -> bool {
        self.low.uses(id) || self.high.uses(id)
    }
}

impl Formula {
    pub fn with(self, operator: Operator, other: Self) -> Self {
        Self::Operation(Box::new(self), operator, Box::new(other))
    }

    /// [`Formula::with`], with what is constant worked out.
    pub fn folded(self, operator: Operator, other: Self) -> Self {
        let sign = |operator| match operator {
            Operator::Plus => Some(1),
            Operator::Minus => Some(-1),
            _ => None,
        };
        match (self, sign(operator).zip(other.number())) {
            (left @ Self::Number(_), _) if other.number().is_some() => {
                Self::Number(left.with(operator, other).value(&[], 0))
            }
            (Self::Operation(left, inner, right), Some((outer, step)))
                if sign(inner).and(right.number()).is_some() =>
            {
                left.plus(Self::Number(outer * step).with(inner, *right).value(&[], 0))
            }
            (left, Some((sign, step))) => left.plus(sign * step),
            (left, None)
                if left == other && matches!(operator, Operator::Least | Operator::Greatest) =>
            {
                left
            }
            (left, None) => left.with(operator, other),
        }
    }

    pub fn plus(self, amount: i128) -> Self {
        match amount {
            0 => self,
            1.. => self.with(Operator::Plus, Self::Number(amount)),
            _ => self.with(Operator::Minus, Self::Number(-amount)),
        }
    }

    pub fn number(&self) -> Option<i128> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn uses(&self, id: FieldId) -> bool {
        match self {
            Self::Field(used) => *used == id,
            Self::Operation(left, _, right) => left.uses(id) || right.uses(id),
            Self::Number(_) | Self::Index => false,
        }
    }

    /// The field, for a formula such as `n` or `n-1`.
    pub fn follows(&self) -> Option<FieldId> {
        match self {
            Self::Field(id) => Some(*id),
            Self::Operation(left, Operator::Plus | Operator::Minus, right) => {
                right.number().and(left.follows())
            }
            _ => None,
        }
    }

    /// `values` has each field's latest. A result that would overflow is merely huge.
    pub fn value(&self, values: &[i128], index: i128) -> i128 {
        let (left, operator, right) = match self {
            Self::Number(number) => return *number,
            Self::Field(id) => return values[*id],
            Self::Index => return index,
            Self::Operation(left, operator, right) => (left, operator, right),
        };
        let (left, right) = (left.value(values, index), right.value(values, index));
        let result = match operator {
            Operator::Plus => left.saturating_add(right),
            Operator::Minus => left.saturating_sub(right),
            Operator::Times => left.saturating_mul(right),
            Operator::Over => left.checked_div(right).unwrap_or(0),
            Operator::Power => left.saturating_pow(right.clamp(0, 200) as u32),
            Operator::Least => left.min(right),
            Operator::Greatest => left.max(right),
        };
        result.clamp(-LARGEST_NUMBER, LARGEST_NUMBER)
    }
}

/// Two of these can be added or subtracted within an `i128`.
pub const LARGEST_NUMBER: i128 = 10_i128.pow(37) * 2;
