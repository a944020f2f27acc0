//! Reads problems, in our own format and in those of other judges. Each reader yields a `Problem`.

pub mod load;
pub mod toml_file;
