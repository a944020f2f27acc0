//! Chooses among the formats that fit the same samples, by whether a program can read inputs of each.

use crate::making::{Order, make};
use crate::ranges::{Inferred, guesses};
use crate::widening::widen_blindly;

const MOST_RIVALS: usize = 8;
const PROBES: u64 = 12;
/// A few refusals tell of a rule about the values, and not of a wrong format.
const FEW_REFUSALS: usize = 3;

/// The likeliest format, unless `accepts` refuses many of its inputs and none of a rival's.
pub fn infer_by_asking(inputs: &[&str], accepts: &mut dyn FnMut(&str) -> bool) -> Option<Inferred> {
    let mut has_at_most = |refusals: usize, guess: &Inferred| {
        // Within the samples' ranges, rivals may make the very same inputs.
        let shape = widen_blindly(guess);
        let probe = |seed| {
            let order = Order {
                magnitude: 9,
                ..Order::of_size(seed, 2 + i128::from(seed % 5))
            };
            make(&shape, order, &|| false)
        };
        let mut refused = (0..PROBES)
            .map(probe)
            .filter(|it| !it.as_deref().is_some_and(&mut *accepts));
        refused.nth(refusals).is_none()
    };
    let mut guesses = guesses(inputs);
    let likeliest = guesses.next()?;
    if has_at_most(FEW_REFUSALS, &likeliest) {
        return Some(likeliest);
    }
    guesses
        .take(MOST_RIVALS)
        .find(|it| has_at_most(0, it))
        .or(Some(likeliest))
}
