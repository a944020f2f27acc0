//! Names in a student's row each source that is neither judged nor part of a program that is.

use judge_engine::engine::{Entry, Session};
use judge_model::{Result, message};

use super::Student;
use super::choice::are_copies;

/// `entries` has those of each student in turn. Only a compiler can tell a helper from a stray file.
pub fn name_unused_sources(
    session: &mut Session,
    students: &[Student],
    entries: &mut [Entry],
) -> Result<()> {
    let per_student = (entries.len() / students.len().max(1)).max(1);
    let of_each = students.iter().zip(entries.chunks_mut(per_student));
    let doubtful = Vec::from_iter(of_each.filter(|(student, _)| !student.other_sources.is_empty()));
    let requests = doubtful.iter().flat_map(|(_, entries)| entries.iter());
    let requests = Vec::from_iter(requests.flat_map(|entry| &entry.program));
    if doubtful.is_empty() {
        return Ok(());
    }
    let mut builds = session
        .builder
        .prepare(&mut session.pool, &requests)?
        .into_iter();

    for (student, entries) in doubtful {
        let count = entries.iter().filter(|entry| entry.program.is_ok()).count();
        let programs = Vec::from_iter(builds.by_ref().take(count).flatten());
        for (path, why, problem) in student.other_sources.iter().cloned() {
            let mut parts = programs.iter().flat_map(|program| &program.parts);
            if !parts.any(|part| are_copies(part, &path)) {
                entries[problem]
                    .warnings
                    .push(message!("EngineWarning-StrayFile", path, why).into());
            }
        }
    }
    Ok(())
}
