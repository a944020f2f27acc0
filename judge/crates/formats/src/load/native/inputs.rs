//! The keys of `problem.toml` that say how inputs are made: `shape` and `generator`.

use std::sync::Arc;

use judge_model::{Problem, Result, Shape, text};
use judge_shape as shape;
use toml::Spanned;

use super::Reader;
use super::settings::Settings;

pub fn add(reader: &Reader, settings: &Settings, problem: &mut Problem) -> Result<()> {
    if let Some(notation) = &settings.shape {
        problem.shape = Some(Arc::new(read_shape(reader, notation)?));
    }
    if let Some(call) = &settings.generator {
        let is_file = reader.package.root.join(call.get_ref()).exists();
        let (name, args) = text::program_and_arguments(call.get_ref(), is_file);
        problem.generator = Some(reader.program(&name, call.span().start)?);
        problem.generator_args = args;
    }
    Ok(())
}

fn read_shape(reader: &Reader, notation: &Spanned<String>) -> Result<Shape> {
    shape::parse(notation.get_ref()).map_err(|misread| {
        let offset = reader.source.line_within(notation.span(), misread.line);
        reader.source.error_at(offset, misread.fault)
    })
}
