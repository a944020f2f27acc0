//! Looks for an input on which a solution fails, and makes it as small as it can.
//!
//! `search` finds one among those of a `source`, and `minimize` makes it smaller. Both judge inputs
//! through a `trial`. Beside the edits that follow from a shape, `minimize` tries those of `shrink`,
//! which knows only text.

mod constraints;
mod counterexample;
mod dimensions;
mod editing;
mod graph;
mod levels;
mod minimize;
mod search;
mod sequence;
mod shrink;
mod source;
mod tokens;
mod trial;

pub use constraints::apply_constraints;
pub use counterexample::{counterexample, small_counterexample};
pub use minimize::{DEFAULT_BUDGET, Effort, minimize};
pub use search::{Found, Quota, search};
pub use source::{Extrapolation, Source, smallest_inputs};
pub use trial::Trial;
