//! The cases under `data/` that test the validators, and that no submission gets.

use judge_model::{Flaw, Problem, Result, TestKind, ValidatorTest};

use super::data::{CaseScoring, Reader};
use super::settings::Settings;

/// The 2023 draft has the names in the plural.
const FOLDERS: [(&str, TestKind); 6] = [
    ("invalid_input", TestKind::InvalidInput),
    ("invalid_inputs", TestKind::InvalidInput),
    ("invalid_output", TestKind::InvalidOutput),
    ("invalid_outputs", TestKind::InvalidOutput),
    ("valid_output", TestKind::ValidOutput),
    ("valid_outputs", TestKind::ValidOutput),
];

/// Judging needs none of them, so a fault in them is only a flaw.
pub(super) fn read(reader: &mut Reader, above: &Settings, problem: &mut Problem) {
    for (name, kind) in FOLDERS {
        match read_folder(reader, name, kind, above) {
            Ok(tests) => problem.validator_tests.extend(tests),
            Err(error) => problem.flaws.push(Flaw::Error(error)),
        }
    }
}

fn read_folder(
    reader: &mut Reader,
    name: &str,
    kind: TestKind,
    above: &Settings,
) -> Result<Vec<ValidatorTest>> {
    let path = reader.scanner.data.join(name);
    if !path.is_dir() {
        return Ok(Vec::new());
    }
    let folder = reader.scanner.scan(&path, above)?;

    let mut tests = Vec::new();
    for stored in folder.cases() {
        tests.push(ValidatorTest {
            kind,
            output: stored.input.with_extension("out"),
            case: reader.case(stored, CaseScoring::UNSCORED)?,
        });
    }
    Ok(tests)
}
