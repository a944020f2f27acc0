//! Looks for an input on which a solution fails, and makes it as small as it can.
//!
//! `search` finds one among those of a `source`, and `minimize` makes it smaller. Both judge inputs
//! through a `trial`, and a `sieve` spares the search most of these.

mod constraints;
mod minimize;
mod recall;
mod search;
mod sieve;
mod source;
mod trial;

pub use constraints::{apply_constraints, remembered_constraints};
pub use minimize::{DEFAULT_BUDGET, Effort, minimize};
pub use recall::Recall;
pub use search::{Found, Quota, search};
pub use source::{Extrapolation, Source, smallest_inputs};
pub use trial::{Trial, counterexample, small_counterexample};
