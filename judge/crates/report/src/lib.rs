//! Shows what a command's events tell. This is the only crate that makes sentences.
//!
//! Reporters only listen: none changes a verdict.

mod authorship;
mod catalogue;
mod cause;
pub mod console;
mod doctor;
mod failure;
mod feedback;
mod github;
mod html;
mod json;
mod junit;
mod lessons;
mod listener;
mod locale;
mod outputs;
mod progress;
mod reporter;
mod sheet;
mod standings;
mod summary;
mod templates;
mod terminal;
mod wording;

pub use authorship::{Earlier, examine, student_key};
pub use catalogue::{Locale, in_english};
pub use doctor::print_checkup;
pub use json::read_report;
pub use listener::Listening;
pub use locale::Locales;
pub use outputs::{OutputFormat, Outputs};
pub use sheet::SheetMark;
