//! How a field's values are spread within one input. Bugs live at the edges, which even chances seldom reach.

use super::Random;

#[derive(Clone, Copy, PartialEq)]
pub enum ValueDistribution {
    Even,
    /// One of so many values, near zero.
    Few(i128),
    Equal,
    Lowest,
    Highest,
    Extremes,
    NearHighest,
    /// Each number of digits is as likely.
    AnyMagnitude,
    NearPowerOfTwo,
    /// The lowest at first or mostly, and otherwise anything.
    Sparse,
}

impl ValueDistribution {
    /// For values that mean something by themselves.
    pub fn of_value(random: &mut Random) -> Self {
        use ValueDistribution::*;
        let few = Few(random.pick(&[2, 3, 5, 10]));
        let common = [Even, Even, Even, Even, few, few, few, AnyMagnitude];
        let rare = [
            Equal,
            Lowest,
            Highest,
            Extremes,
            NearHighest,
            NearPowerOfTwo,
            Sparse,
        ];
        if random.one_in(2) {
            random.pick(&common)
        } else {
            random.pick(&rare)
        }
    }

    /// For an index, where one value for all would test little.
    pub fn of_index(random: &mut Random) -> Self {
        match random.below(8) {
            0 => Self::Extremes,
            1 => Self::Few(3),
            2 => Self::NearHighest,
            _ => Self::Even,
        }
    }

    /// `previous` is the field's last value in this input.
    pub fn value(self, low: i128, high: i128, previous: Option<i128>, random: &mut Random) -> i128 {
        let zero = 0.clamp(low, high);
        let signed = |magnitude: i128, random: &mut Random| {
            let is_negative = low < 0 && (high <= 0 || random.one_in(2));
            if is_negative { -magnitude } else { magnitude }
        };
        let bits = i128::from(128 - low.abs().max(high.abs()).leading_zeros());
        let value = match self {
            Self::Even => random.between(low, high),
            Self::Few(count) => {
                let start = (zero - count / 2).max(low);
                random.between(start, (start + count - 1).min(high))
            }
            Self::Equal => previous.unwrap_or_else(|| random.between(low, high)),
            Self::Lowest => low,
            Self::Highest => high,
            Self::Extremes => random.pick(&[low, high, low, high, zero, low + 1, high - 1]),
            Self::NearHighest => high - random.between(0, (high - low).min(10)),
            Self::AnyMagnitude => {
                let most = 1 << random.between(0, bits);
                signed(random.between(0, most), random)
            }
            Self::NearPowerOfTwo => {
                let power = 1 << random.between((bits - 6).max(0), (bits - 1).max(0));
                signed(power + random.pick(&[0, 0, 0, -1, 1]), random)
            }
            Self::Sparse if previous.is_none() || !random.one_in(8) => zero,
            Self::Sparse => random.between(low, high),
        };
        value.clamp(low, high)
    }
}
