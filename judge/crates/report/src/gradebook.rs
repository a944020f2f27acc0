//! A platform's sheet with the class's totals in it, and every other cell as it was.

use std::collections::HashMap;
use std::io::{self, Write};

use judge_model::text::Points;
use judge_model::{GradePlace, Listing, Message, Report, message};

use crate::catalogue::Locale;
use crate::standings::{Row, Standings, is_refused};

const MOST_NAMED: usize = 20;

pub fn write(report: &Report, _: Locale, writer: &mut dyn Write) -> io::Result<()> {
    let Some(gradebook) = &report.class.gradebook else {
        return Ok(());
    };
    let mut rows = gradebook.rows.clone();
    let standings = Standings::of(report);
    for (place, row) in placed(report, &standings).filter(|(_, row)| has_grade(row)) {
        let scaled = row.score.adjusted / row.score.full * place.maximum;
        let cells = &mut rows[place.row];
        cells.resize(cells.len().max(gradebook.column + 1), String::new());
        // Rounding must not lift a grade above the maximum, which Moodle would skip.
        let points = Points::new(scaled, place.maximum).to_string();
        cells[gradebook.column] = points
            .parse()
            .unwrap_or(scaled)
            .min(place.maximum)
            .to_string();
    }

    writer.write_all(
        if gradebook.has_byte_order_mark {
            "\u{feff}"
        } else {
            ""
        }
        .as_bytes(),
    )?;
    let mut table = csv::WriterBuilder::new()
        .delimiter(gradebook.delimiter)
        .flexible(true)
        .from_writer(writer);
    rows.iter().try_for_each(|row| table.write_record(row))?;
    table.flush()
}

/// How many students got a grade, and who has none in spite of handing something in.
pub fn notes(report: &Report, standings: &Standings) -> Vec<Message> {
    let Some(gradebook) = report
        .class
        .gradebook
        .as_ref()
        .filter(|_| !report.summary.interrupted)
    else {
        return Vec::new();
    };
    let (graded, mut left): (Vec<&Row>, Vec<&Row>) = placed(report, standings)
        .map(|(_, row)| row)
        .partition(|row| has_grade(row));
    left.retain(|row| {
        !row.is_final() || row.cells.iter().flatten().any(|it| is_refused(it.outcome))
    });
    let left = Vec::from_iter(left.iter().map(|row| row.student));
    let column = judge_model::text::printable(&gradebook.rows[0][gradebook.column]);
    let mut notes = vec![message!(
        "ClassNote-GradebookFilled",
        count = graded.len(),
        column
    )];
    notes.extend((!left.is_empty()).then(|| {
        message!(
            "ClassNote-GradebookLeft",
            students = Listing::of(&left, MOST_NAMED)
        )
    }));
    notes
}

fn has_grade(row: &Row) -> bool {
    !row.is_blank() && row.is_final() && row.score.full > 0.0
}

fn placed<'a>(
    report: &'a Report,
    standings: &'a Standings,
) -> impl Iterator<Item = (&'a GradePlace, &'a Row<'a>)> {
    let rows =
        HashMap::<&str, &Row>::from_iter(standings.rows.iter().map(|row| (row.student, row)));
    let places = report.class.gradebook.iter().flat_map(|it| &it.places);
    places.filter_map(move |place| Some((place, *rows.get(place.student.as_str())?)))
}
