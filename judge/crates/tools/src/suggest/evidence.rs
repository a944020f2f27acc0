//! Decides whether one of the changes that pass is likely enough to be right.
//!
//! The numbers here and the weights of the changes were fitted to real programs; see docs/causes.md.

use super::candidates::Change;

const LEAST_CONFIDENCE: f64 = 0.62;
/// The weight of all fixes that were not tried, with one case whose answer has one character.
const WEIGHT_OF_UNTRIED: f64 = 12.0;
/// Each further change that passes shows how easy the cases are to pass.
const DOUBT_PER_SURVIVOR: f64 = 0.1;
/// A longer answer is hardly less likely to be hit by chance.
const LONGEST_TELLING_ANSWER: usize = 8;

pub struct Evidence {
    /// With those that the reference has solved.
    pub cases: usize,
    /// The length of each expected output that the program misses.
    pub wrong_answers: Vec<usize>,
}

/// A change that passes every case.
pub struct Survivor {
    pub change: Change,
    /// Its outputs on further inputs.
    pub behaviour: Option<Vec<Vec<u8>>>,
}

/// Whether the first, which is the heaviest, may be shown.
pub fn supports_first(survivors: &[Survivor], evidence: &Evidence) -> bool {
    let best = survivors[0].change;
    let is_supported = match evidence.cases {
        0 | 1 => false,
        2 => best.is_usual_mistake(),
        _ => true,
    };

    // Changes that behave alike are one fix, with the weight of the heaviest.
    let is_first_of_its_kind = |(at, it): &(usize, &Survivor)| {
        it.behaviour.is_none()
            || survivors[..*at]
                .iter()
                .all(|other| other.behaviour != it.behaviour)
    };
    let kinds = survivors.iter().enumerate().filter(is_first_of_its_kind);
    let all_kinds: f64 = kinds.map(|(_, it)| it.change.weight()).sum();

    let lengths = evidence.wrong_answers.iter();
    let characters: usize = lengths
        .map(|it| (*it).clamp(1, LONGEST_TELLING_ANSWER))
        .sum();
    let untried = WEIGHT_OF_UNTRIED / (characters.max(1) * evidence.cases) as f64;
    let doubt = untried + DOUBT_PER_SURVIVOR * (survivors.len() - 1) as f64;
    is_supported && best.weight() / (all_kinds + doubt) >= LEAST_CONFIDENCE
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_shown(survivors: &[(Change, u8)], cases: usize, answer: usize) -> bool {
        let survivor = |&(change, output): &(Change, u8)| Survivor {
            change,
            behaviour: Some(vec![vec![output]]),
        };
        let evidence = Evidence {
            cases,
            wrong_answers: vec![answer],
        };
        supports_first(&Vec::from_iter(survivors.iter().map(survivor)), &evidence)
    }

    #[test]
    fn a_rival_counts_only_if_it_behaves_otherwise() {
        assert!(is_shown(&[(Change::Bound, 1), (Change::Bound, 1)], 5, 2));
        assert!(!is_shown(&[(Change::Bound, 1), (Change::Bound, 2)], 5, 2));
    }

    #[test]
    fn an_unusual_change_needs_more_cases_or_longer_answers() {
        let lone = [(Change::Variable, 1)];
        assert!(!is_shown(&lone, 4, 1));
        assert!(is_shown(&lone, 8, 8));
        assert!(!is_shown(&[(Change::Bound, 1)], 2, 8));
        assert!(is_shown(&[(Change::UsualMistake, 1)], 2, 8));
        assert!(!is_shown(&[(Change::UsualMistake, 1)], 1, 8));
    }
}
