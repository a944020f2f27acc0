//! Shows what a command's events tell. This is the only crate that makes sentences.
//!
//! Reporters only listen: none changes a verdict.

mod adjustments;
mod authorship;
mod catalogue;
mod cause;
pub mod console;
mod doctor;
mod failure;
mod feedback;
mod github;
mod gradebook;
mod html;
mod json;
mod junit;
mod lessons;
mod listener;
mod locale;
mod outputs;
mod sheet;
mod standings;
mod summary;
mod templates;
mod terminal;
mod wording;
mod workbook;

pub use crate::authorship::{Earlier, examine, student_key};
pub use crate::catalogue::{Locale, in_english};
pub use crate::doctor::print_checkup;
pub use crate::json::read_report;
pub use crate::listener::Listening;
pub use crate::locale::Locales;
pub use crate::outputs::{OutputFormat, Outputs};
pub use crate::sheet::SheetMark;
