//! Everything that is done with the shape of a problem's inputs, on text alone.
//!
//! | File | Job |
//! |---|---|
//! | `notation`, `writing` | Read and write the lines that people edit |
//! | `reading` | Holds an input against a shape, and tells an observer what it meets |
//! | `layout`, `tally`, `ranges`, `naming` | Infer a shape from inputs: first its lines, then what stands in them |
//! | `rivals` | Asks a program which of several inferred shapes it can read |
//! | `constraints` | Takes the bounds from a statement |
//! | `widening` | Goes beyond what the inputs show |
//! | `making`, `distributions`, `graphs` | Make inputs |
//! | `shrinking`, `tokens` | Make a failing input smaller |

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
mod rivals;
mod shrinking;
mod tally;
#[cfg(test)]
mod tests;
mod tokens;
mod widening;
mod writing;

pub use constraints::{Constrained, constrain, once_in_a_test, tests_of};
pub use making::{Order, make};
pub use notation::parse;
pub use random::Random;
pub use ranges::{Inferred, infer};
pub use reading::{check, is_checkable, split_tests};
pub use rivals::infer_by_asking;
pub use shrinking::{Answer, shrink};
pub use tally::Tally;
pub use tokens::{Spot, Text};
pub use widening::{widen_blindly, widen_by_asking};
pub use writing::write;
