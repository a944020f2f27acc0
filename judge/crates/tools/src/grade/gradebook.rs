//! Moodle's grading worksheet and Canvas's gradebook: where the scores go, and what the pages are called in a zip.

use std::collections::HashMap;
use std::path::Path;

use judge_model::{Error, GradePlace, Gradebook, Listing, Message, Result, message, text};
use judge_os::files;

use super::table::{self, heading};
use super::{Roster, Student, names};

/// Moodle's headings are in the language of its interface.
const GRADE_HEADINGS: [&str; 5] = ["grade", "成绩", "成績", "分数", "分數"];
const MAXIMUM_HEADINGS: [&str; 6] = [
    "maximumgrade",
    "最高成绩",
    "最高成績",
    "最高分",
    "最高分数",
    "最高分數",
];
const CANVAS_EXCUSED: &str = "ex";
const MOST_NAMED: usize = 30;

#[derive(Clone, Copy, PartialEq)]
enum Platform {
    Moodle,
    Canvas,
}

pub struct PlatformSheet {
    platform: Platform,
    /// It has no places yet.
    gradebook: Gradebook,
    /// By the platform's number: a student's row, and the most points that it takes.
    rows: HashMap<String, (usize, f64)>,
    pub roster: Roster,
}

/// The column of the scores, and [`PlatformSheet::rows`].
type Layout = (usize, HashMap<String, (usize, f64)>);

impl PlatformSheet {
    pub fn read(path: &Path, column: Option<&str>) -> Result<Self> {
        let refusal = |fault| Error::bad_file(path, fault);
        if table::is_workbook(path) {
            return Err(refusal(message!("GradebookFault-Workbook")));
        }
        let bytes = files::read_limited(path, table::LARGEST)?;
        let text = text::decode(&bytes).ok_or_else(|| refusal(message!("FileError-NotText")))?;
        let readings = b"\t;,".map(|delimiter| (delimiter, cells_of(&text, delimiter)));
        let widest = readings
            .into_iter()
            .max_by_key(|(_, rows)| rows.first().map(Vec::len));
        let (delimiter, cells) = widest.unwrap_or_default();

        let (platform, layout) = match (canvas_ids(&cells), moodle_ids(&cells)) {
            (Some(ids), _) => (Platform::Canvas, of_canvas(&cells, ids, column)),
            (_, Some(ids)) => (Platform::Moodle, of_moodle(&cells, ids, column)),
            _ => return Err(refusal(message!("GradebookFault-Unknown"))),
        };
        let (column, rows) = layout.map_err(refusal)?;
        let mut roster = Roster::read(path)?;
        roster.is_gradebook = true;
        // A spreadsheet may have saved it in a form that the platform does not read.
        let keeps_delimiter = platform == Platform::Canvas && delimiter == b';';
        let gradebook = Gradebook {
            rows: cells,
            delimiter: if keeps_delimiter { delimiter } else { b',' },
            has_byte_order_mark: bytes.starts_with("\u{feff}".as_bytes()),
            column,
            places: Vec::new(),
        };
        Ok(Self {
            platform,
            gradebook,
            rows,
            roster,
        })
    }

    pub fn with_places_for(&self, students: &[Student]) -> Gradebook {
        let place = |student: &Student| {
            let &(row, maximum) = self.rows.get(student.number.as_ref()?)?;
            let present = cell(&self.gradebook.rows[row], self.gradebook.column);
            let student = student.name.clone();
            (!present.eq_ignore_ascii_case(CANVAS_EXCUSED)).then_some(GradePlace {
                student,
                row,
                maximum,
            })
        };
        Gradebook {
            places: students.iter().filter_map(place).collect(),
            ..self.gradebook.clone()
        }
    }

    /// Both platforms split the name at `_`, and go by the numbers alone. Canvas takes a page only for one of the student's files.
    pub fn upload_name(&self, student: &Student) -> Option<String> {
        let number = student.number.as_ref()?;
        Some(match self.platform {
            Platform::Moodle => format!("student_{number}_assignsubmission_file_feedback.html"),
            Platform::Canvas => format!(
                "student_{number}_{}_feedback.html",
                student.attachment.as_ref()?
            ),
        })
    }
}

fn cells_of(text: &str, delimiter: u8) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // With rows of any length, valid text gives no error.
    reader
        .records()
        .flatten()
        .map(|row| row.iter().map(String::from).collect())
        .collect()
}

fn cell(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", |it| it.trim())
}

fn canvas_ids(rows: &[Vec<String>]) -> Option<usize> {
    let headings = Vec::from_iter(rows.first()?.iter().map(|it| heading(it)));
    match Vec::from_iter(headings.iter().map(String::as_str))[..] {
        ["student", "id", ..] => Some(1),
        ["lastname", "firstname", "id", ..] => Some(2),
        _ => None,
    }
}

fn moodle_ids(rows: &[Vec<String>]) -> Option<usize> {
    rows.get(1)?
        .iter()
        .position(|it| names::participant_number(it.trim()).is_some())
}

/// The last point or comma is the decimal one, as for Canvas's importer.
fn maximum_in(cell: &str) -> Option<f64> {
    let (whole, decimals) = cell.rsplit_once(['.', ',']).unwrap_or((cell, "0"));
    let number: f64 = format!("{}.{decimals}", whole.replace(['.', ','], ""))
        .parse()
        .ok()?;
    (number > 0.0 && number.is_finite()).then_some(number)
}

fn of_moodle(rows: &[Vec<String>], ids: usize, typed: Option<&str>) -> Result<Layout, Message> {
    let headed = |known: &[&str]| {
        rows[0]
            .iter()
            .position(|it| known.contains(&heading(it).as_str()))
    };
    let maxima = headed(&MAXIMUM_HEADINGS);
    let column = match typed {
        Some(typed) => rows[0]
            .iter()
            .position(|it| names::are_alike(it.trim(), typed)),
        None => headed(&GRADE_HEADINGS).or(maxima.and_then(|it| it.checked_sub(1))),
    };
    let column = column.ok_or_else(|| which_column(rows[0].iter()))?;
    let mut places = HashMap::new();
    for (index, row) in rows.iter().enumerate() {
        if let Some(number) = names::participant_number(cell(row, ids)) {
            let maximum = maximum_in(cell(row, maxima.unwrap_or(column + 1)));
            let maximum = maximum
                .ok_or_else(|| message!("GradebookFault-NoMaximum", column = rows[0][column]))?;
            if places.insert(number, (index, maximum)).is_some() {
                return Err(message!("GradebookFault-Repeated", number = cell(row, ids)));
            }
        }
    }
    Ok((column, places))
}

/// The title of a column that is headed `Title (id)`.
fn assignment_title(heading: &str) -> Option<&str> {
    let (title, id) = heading.trim().strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().ok().map(|_| title.trim_end())
}

fn of_canvas(rows: &[Vec<String>], ids: usize, typed: Option<&str>) -> Result<Layout, Message> {
    let headings = &rows[0];
    let assignments = Vec::from_iter(
        (ids..headings.len()).filter(|it| assignment_title(&headings[*it]).is_some()),
    );
    let mut meant = assignments.clone();
    if let Some(typed) = typed {
        let is_meant = |heading: &str| {
            names::are_alike(heading.trim(), typed)
                || assignment_title(heading).is_some_and(|it| names::are_alike(it, typed))
        };
        meant = Vec::from_iter((ids..headings.len()).filter(|it| is_meant(&headings[*it])));
    }
    let column = match meant[..] {
        [only] => only,
        [] if assignments.is_empty() => return Err(message!("GradebookFault-NoAssignment")),
        [] => return Err(which_column(assignments.iter().map(|it| &headings[*it]))),
        _ => return Err(which_column(meant.iter().map(|it| &headings[*it]))),
    };

    // `Points Possible` is the one row that has a number here, and no student.
    let mut of_nobody = rows.iter().filter(|row| cell(row, ids).is_empty());
    let maximum = of_nobody.find_map(|row| maximum_in(cell(row, column)));
    let maximum =
        maximum.ok_or_else(|| message!("GradebookFault-NoMaximum", column = headings[column]))?;
    let mut places = HashMap::new();
    for (index, row) in rows.iter().enumerate().skip(1) {
        let number = names::first_number(cell(row, ids));
        if !number.is_empty() && places.insert(number.to_owned(), (index, maximum)).is_some() {
            return Err(message!("GradebookFault-Repeated", number));
        }
    }
    Ok((column, places))
}

fn which_column<'a>(headings: impl Iterator<Item = &'a String>) -> Message {
    let headings = Vec::from_iter(headings.map(|it| format!("`{}`", text::printable(it))));
    message!(
        "GradebookFault-WhichColumn",
        columns = Listing::of(&headings, MOST_NAMED)
    )
}
