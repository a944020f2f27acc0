//! Everything that is done with the shape of a problem's inputs, on text alone.
//!
//! | File | Job |
//! |---|---|
//! | `notation`, `writing` | Read and write the lines that people edit |
//! | `reading` | Holds an input against a shape, and tells an observer what it meets |
//! | `layout`, `tally`, `ranges`, `naming` | Infer a shape from inputs: first its lines, then what stands in them |
//! | `constraints` | Takes the bounds from a statement |
//! | `widening` | Goes beyond what the inputs show |
//! | `making`, `distributions`, `graphs` | Make inputs |
//! | `reducing` | Takes items out of an input, and keeps it well formed |

mod constraints;
mod distributions;
mod graphs;
mod layout;
mod making;
mod naming;
mod notation;
mod numbers;
mod random;
mod ranges;
mod reading;
mod reducing;
mod tally;
#[cfg(test)]
mod tests;
mod widening;
mod writing;

pub use constraints::{Constrained, constrain, tests_of};
pub use making::{Order, make};
pub use notation::parse;
pub use random::Random;
pub use ranges::{Inferred, infer};
pub use reading::{check, is_checkable, split_tests};
pub use reducing::reduce;
pub use tally::Tally;
pub use widening::{widen_blindly, widen_by_asking};
pub use writing::write;
