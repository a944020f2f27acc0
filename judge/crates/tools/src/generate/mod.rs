//! Makes the cases that a problem's generator commands and its reference promise.
//!
//! A `maker` runs the generator, the validators and the reference, unless the cache knows what they
//! would print and such a file is at hand. `determinism` runs some generators again. What is new
//! then goes into the cache (`supply`), or into the problem's folder (`store`), where a `ledger`
//! tells our files from the user's. Ours are only copies: a command never judges by one that the
//! problem's programs would no longer make.

mod determinism;
mod keys;
mod ledger;
mod maker;
mod store;
mod supply;

pub use ledger::{has_ledger, note_answers};
pub use maker::remember_answers;
pub use store::{Mode, refresh_answers, store};
pub use supply::{build_ahead, leave_out_unmade, supply, supply_to_verify, supply_what_can_be};
