//! Finds the ids and the names in a table.

use std::collections::HashSet;

use judge_model::{Message, Result, message};

use super::Listed;
use crate::grade::names;
use crate::grade::table::{Row, Sheet, heading};

/// How many rows of titles may stand above the headings.
const MOST_TITLES: usize = 10;
/// Each list has the best heading first, in lower case and without spaces.
const ID_HEADINGS: &[&str] = &[
    "学号",
    "学生学号",
    "学籍号",
    "准考证号",
    "考号",
    "考生号",
    "选手编号",
    "studentid",
    "studentnumber",
    "studentno",
    "idnumber",
    "sisuserid",
    "id",
    "编号",
    "username",
    "用户名",
    "账号",
    "login",
    "userid",
    "number",
];
const NAME_HEADINGS: &[&str] = &[
    "姓名",
    "学生姓名",
    "选手姓名",
    "fullname",
    "studentname",
    "name",
    "student",
    "学生",
    "选手",
    "名字",
    "全名",
];
const GROUP_HEADINGS: &[&str] = &[
    "班级",
    "行政班",
    "班级名称",
    "教学班",
    "班",
    "考场",
    "机房",
    "class",
    "section",
    "group",
    "room",
    "小组",
    "群组",
    "群組",
];
const GIVEN_NAME_HEADINGS: &[&str] = &["firstname", "givenname", "名"];
const FAMILY_NAME_HEADINGS: &[&str] = &["lastname", "surname", "familyname", "姓", "姓氏"];
/// Beside one of these, `ID` is Canvas's own number.
const CANVAS_HEADINGS: &[&str] = &["sisuserid", "sisloginid", "integrationid"];
/// What starts a row that sums the others up.
const TOTALS: &[&str] = &[
    "total",
    "sum",
    "average",
    "pointspossible",
    "合计",
    "总计",
    "平均",
    "总人数",
];

#[derive(Default)]
struct Columns {
    id: Option<usize>,
    /// The parts of the name.
    name: Vec<usize>,
    /// The number that a platform puts into the names of its downloads.
    number: Option<usize>,
    group: Option<usize>,
}

/// Those of every sheet whose headings say as much as any. The others hold notes, or the teachers' names.
pub fn students(sheets: &[Sheet]) -> Result<Vec<Listed>, Message> {
    let merit = |sheet: &Sheet| headings_in(&sheet.rows).map_or(0, |(_, columns)| columns.count());
    let best = sheets.iter().map(merit).max().unwrap_or(0);
    let lists = Vec::from_iter(sheets.iter().filter(|it| merit(it) == best));
    let mut students = Vec::new();
    for sheet in &lists {
        for mut student in students_in(&sheet.rows).map_err(|fault| sheet.locate(fault))? {
            if student.group.is_empty() && lists.len() > 1 {
                student.group = sheet.name.clone().unwrap_or_default();
            }
            students.push(student);
        }
    }
    Ok(students)
}

/// A title may hold a word such as "Name", but the real headings say more.
fn headings_in(rows: &[Row]) -> Option<(usize, Columns)> {
    let headed = rows.iter().take(MOST_TITLES + 1).enumerate();
    let headed = headed.filter_map(|(index, row)| Some((index, Columns::by_headings(row)?)));
    // With anonymous marking, Moodle's worksheet has neither ids nor names.
    let is_of_moodle = rows.get(1).is_some_and(|row| {
        row.cells
            .iter()
            .any(|it| names::participant_number(it).is_some())
    });
    let best = headed.rev().max_by_key(|(_, columns)| columns.count());
    best.or(is_of_moodle.then(|| (0, Columns::default())))
}

fn students_in(rows: &[Row]) -> Result<Vec<Listed>, Message> {
    let headed = headings_in(rows);
    let shifts = headed
        .as_ref()
        .map_or(vec![0], |(index, columns)| columns.shifts_in(&rows[*index]));
    let (columns, body) = match headed {
        Some((index, columns)) => (
            columns
                .with_number(&rows[index], &rows[index + 1..])
                .with_unheaded_id(&rows[index + 1..]),
            &rows[index + 1..],
        ),
        None => {
            let widest = rows.iter().map(Row::filled).max().unwrap_or(0);
            let titles = rows
                .iter()
                .take_while(|row| row.filled() == 1 && widest > 1);
            let body = &rows[titles.count()..];
            (Columns::by_content(body)?, body)
        }
    };

    let is_heading =
        |row: &Row| Columns::by_headings(row).is_some_and(|it| it.count() >= columns.count());
    let mut students = Vec::new();
    for shift in shifts {
        for row in body.iter().filter(|row| !is_total(row) && !is_heading(row)) {
            students.extend(columns.student(row, shift)?);
        }
    }
    Ok(students)
}

fn is_total(row: &Row) -> bool {
    let first = row.cells.iter().find(|cell| !cell.is_empty());
    let words = first.map(|cell| names::words(cell)).unwrap_or_default();
    let is_count = words.len() == 3 && words[0] == "共" && words[2] == "人";
    let label = words.concat();
    let label =
        label.trim_end_matches(|character: char| character.is_ascii_digit() || character == '人');
    is_count || TOTALS.contains(&label)
}

fn has_digit(cell: &str) -> bool {
    cell.contains(|character: char| character.is_ascii_digit())
}

/// The columns whose cells all pass a test, and mostly differ.
fn columns_that(rows: &[Row], is_wanted: fn(&str) -> bool) -> Vec<usize> {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let fits = |&column: &usize| {
        let students = rows.iter().filter(|row| !is_total(row));
        let cells: Vec<&str> = students.map(|row| row.cell(column)).collect();
        let distinct: HashSet<&&str> = cells.iter().collect();
        let is_count = (1..)
            .zip(&cells)
            .all(|(count, cell)| *cell == count.to_string());
        let is_row_number = is_count && width > 2;
        distinct.len() * 2 > cells.len()
            && !is_row_number
            && cells.iter().all(|cell| is_wanted(cell))
    };
    (0..width).filter(fits).collect()
}

impl Columns {
    fn count(&self) -> usize {
        usize::from(self.id.is_some()) + usize::from(!self.name.is_empty())
    }

    /// A list that is meant for printing has the same columns several times, side by side.
    fn shifts_in(&self, headings: &Row) -> Vec<usize> {
        let own = || self.id.iter().chain(&self.name);
        let is_alike = |shift: &usize| {
            own().all(|column| headings.cell(column + shift) == headings.cell(*column))
        };
        Vec::from_iter((0..headings.cells.len()).filter(is_alike))
    }

    fn by_headings(row: &Row) -> Option<Self> {
        let headings: Vec<String> = row.cells.iter().map(|cell| heading(cell)).collect();
        let find = |known: &[&str]| {
            let mut known = known.iter();
            known.find_map(|known| headings.iter().position(|heading| heading == known))
        };
        let name = match (find(GIVEN_NAME_HEADINGS), find(FAMILY_NAME_HEADINGS)) {
            (Some(given), Some(family)) => vec![given, family],
            _ => Vec::from_iter(find(NAME_HEADINGS)),
        };
        let id = find(ID_HEADINGS);
        let columns = Self {
            id,
            name,
            number: None,
            group: find(GROUP_HEADINGS),
        };
        (columns.count() > 0).then_some(columns)
    }

    /// For Moodle's grading worksheet and Canvas's gradebook.
    fn with_number(mut self, headings: &Row, body: &[Row]) -> Self {
        let headings: Vec<String> = headings.cells.iter().map(|cell| heading(cell)).collect();
        let find = |known: &[&str]| headings.iter().position(|it| known.contains(&it.as_str()));
        let of_moodle = |&column: &usize| {
            let mut cells = body.iter().map(|row| row.cell(column));
            cells.any(|cell| names::participant_number(cell).is_some())
        };
        let has_points_row =
            (body.iter().take(3)).any(|it| heading(it.cell(0)) == "pointspossible");

        self.number = (0..headings.len()).find(of_moodle);
        if self.number.is_some() && self.id == self.number && !self.name.is_empty() {
            self.id = None;
        }
        if has_points_row || find(CANVAS_HEADINGS).is_some() {
            self.number = find(&["id"]);
        }
        self
    }

    /// Beside the names there may be one column of ids, under a heading that we do not know.
    fn with_unheaded_id(mut self, body: &[Row]) -> Self {
        let is_id = |cell: &str| cell.len() > 3 && cell.bytes().all(|byte| byte.is_ascii_digit());
        if let (None, [only]) = (self.id, &columns_that(body, is_id)[..])
            && body.iter().all(|row| row.cells.len() == 2)
        {
            self.id = Some(*only);
        }
        self
    }

    fn by_content(body: &[Row]) -> Result<Self, Message> {
        let Some(first) = body.first() else {
            return Err(message!("RosterFault-Empty"));
        };
        let ids = columns_that(body, has_digit);
        let name = columns_that(body, |cell| !cell.is_empty() && !has_digit(cell));
        let is_single = body.iter().all(|row| row.cells.len() == 1);
        match (&ids[..], &name[..]) {
            ([], _) if is_single => Ok(Self {
                id: None,
                name: vec![0],
                ..Self::default()
            }),
            ([id], []) if is_single => Ok(Self {
                id: Some(*id),
                name,
                ..Self::default()
            }),
            ([id], [_]) => Ok(Self {
                id: Some(*id),
                name,
                ..Self::default()
            }),
            _ => Err(message!("RosterFault-UnclearColumns", line = first.line)),
        }
    }

    fn student(&self, row: &Row, shift: usize) -> Result<Option<Listed>, Message> {
        let cell = |column: usize| row.cell(column + shift);
        let mut id = self.id.map_or("", cell);
        if id.parse::<f64>().is_ok() {
            if id.contains(['E', 'e']) && id.contains(['.', '+']) {
                return Err(message!("RosterFault-RoundedId", line = row.line, id));
            }
            if let Some((whole, decimals)) = id.split_once('.')
                && decimals.bytes().all(|digit| digit == b'0')
            {
                id = whole;
            }
        }

        let parts: Vec<&str> = self.name.iter().map(|&column| cell(column)).collect();
        let name = match parts[..] {
            [given, family] if family.starts_with(names::is_wide) => format!("{family}{given}"),
            _ => parts.join(" ").trim().to_owned(),
        };
        let numbered = self.number.map_or("", cell);
        // Anonymous grading leaves only `Participant 41`.
        if id.is_empty() && name.is_empty() {
            id = numbered;
        }
        let is_blank = id.is_empty() && name.is_empty();
        Ok((!is_blank).then(|| Listed {
            id: id.to_owned(),
            name,
            number: names::first_number(numbered).into(),
            group: self.group.map_or("", cell).into(),
            line: row.line,
        }))
    }
}
