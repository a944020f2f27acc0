//! Subtasks: what they are worth, what they need, and what a program earns in them.

mod group;
mod needs;
mod tally;
#[cfg(test)]
mod tests;

pub use group::{Aggregate, Group, Member, Passes};
pub use needs::Needs;
pub use tally::score;
