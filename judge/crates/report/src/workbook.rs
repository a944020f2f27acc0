//! A class's scores as an Excel workbook: a row for each student in the list's order, and a sheet of statistics.

use std::io::{self, Write};

use judge_model::text::{self, Points};
use judge_model::{ClassRecord, Message, Report, Score, message};
use rust_xlsxwriter::{
    Format, FormatAlign, FormatBorder, IgnoreError, Workbook, Worksheet, XlsxError,
};

use crate::catalogue::Locale;
use crate::standings::{Row, Standings};
use crate::{sheet, wording};

/// Excel takes 32,767 characters in a cell.
const LONGEST_TEXT: usize = 10_000;
const WIDTHS: std::ops::RangeInclusive<usize> = 6..=70;
/// The least percent of each band of scores.
const BANDS: [u32; 5] = [90, 80, 70, 60, 0];

enum Cell {
    /// It is never read as a number or a formula.
    Text(String),
    Number(f64),
    Blank,
}

struct Column {
    heading: String,
    cells: Vec<Cell>,
}

/// A problem or the total, with a score for each student who has one.
struct Scores {
    heading: String,
    scores: Vec<Option<Score>>,
    is_adjusted: bool,
}

pub fn write(report: &Report, locale: Locale, writer: &mut dyn Write) -> io::Result<()> {
    let mut standings = Standings::of(report);
    standings
        .rows
        .sort_by_key(|row| row.cells.iter().flatten().map(|it| it.index).min());
    let scores = scores_of(&standings, &report.class, locale);
    let sheets = [
        (
            message!("Workbook-Scores"),
            students(&standings.rows, &scores, locale),
        ),
        (
            message!("Workbook-Statistics"),
            statistics(&scores, &report.class, locale),
        ),
    ];
    let mut workbook = Workbook::new();
    for (name, columns) in sheets {
        fill(
            workbook.add_worksheet(),
            &locale.say(&name),
            &columns,
            &report.class,
        )
        .map_err(io::Error::other)?;
    }
    writer.write_all(&workbook.save_to_buffer().map_err(io::Error::other)?)
}

fn scores_of(standings: &Standings, class: &ClassRecord, locale: Locale) -> Vec<Scores> {
    let rows = || standings.rows.iter();
    let of_problem = |(column, problem): (usize, &&str)| Scores {
        heading: wording::weighted(problem, class),
        scores: rows()
            .map(|row| Some(row.cells[column].filter(|it| !it.is_blank())?.score))
            .collect(),
        is_adjusted: rows()
            .filter_map(|row| row.cells[column])
            .any(|it| it.adjustment.is_some()),
    };
    let mut all = Vec::from_iter(standings.problems.iter().enumerate().map(of_problem));
    all.push(Scores {
        heading: locale.say(&message!("Heading-Total")),
        scores: rows()
            .map(|row| (!row.is_blank()).then_some(row.score))
            .collect(),
        is_adjusted: all.iter().any(|it| it.is_adjusted)
            || rows().any(|row| row.adjustment.is_some()),
    });
    all
}

/// Rounded as everywhere else.
fn points(score: f64, full: f64) -> Cell {
    Cell::Number(
        Points::new(score, full)
            .to_string()
            .parse()
            .unwrap_or(score),
    )
}

fn students(rows: &[Row], scores: &[Scores], locale: Locale) -> Vec<Column> {
    let column = |heading: Message, cell: &dyn Fn(&Row) -> Cell| Column {
        heading: locale.say(&heading),
        cells: rows.iter().map(cell).collect(),
    };
    let group = |row: &Row| row.record.map_or(String::new(), |it| it.group.clone());
    let mut columns = vec![
        column(message!("Heading-Id"), &|row| {
            Cell::Text(row.id_and_name()[0].into())
        }),
        column(message!("Heading-Name"), &|row| {
            Cell::Text(name_of(row).into())
        }),
    ];
    if rows.iter().any(|row| !group(row).is_empty()) {
        columns.push(column(message!("Heading-Group"), &|row| {
            Cell::Text(group(row))
        }));
    }
    for Scores {
        heading,
        scores,
        is_adjusted,
    } in scores
    {
        let cells = |value: fn(&Score) -> f64| {
            scores
                .iter()
                .map(|it| it.map_or(Cell::Blank, |it| points(value(&it), it.full)))
                .collect()
        };
        columns.push(Column {
            heading: heading.clone(),
            cells: cells(|it| it.adjusted),
        });
        if *is_adjusted {
            let heading = locale.say(&message!("Heading-Judged", subject = heading));
            columns.push(Column {
                heading,
                cells: cells(|it| it.judged),
            });
        }
    }
    let rank = |row: &Row| {
        if row.is_blank() {
            Cell::Blank
        } else {
            Cell::Number(row.rank as f64)
        }
    };
    columns.push(column(message!("Heading-Rank"), &rank));
    columns.push(column(message!("Heading-Notes"), &|row| {
        Cell::Text(sheet::notes(row, locale))
    }));
    columns
}

/// Without an id, only the name in the results tells namesakes apart.
fn name_of<'a>(row: &'a Row) -> &'a str {
    match row.id_and_name() {
        ["", _] => row.student,
        [_, name] => name,
    }
}

fn statistics(scores: &[Scores], class: &ClassRecord, locale: Locale) -> Vec<Column> {
    let mut labels = vec![
        message!("Statistic-FullScore"),
        message!("Statistic-Scored"),
        message!("Statistic-Blank"),
        message!("Statistic-Mean"),
        message!("Statistic-Median"),
        message!("Statistic-Highest"),
        message!("Statistic-Lowest"),
        message!("Statistic-WithFullScore"),
    ];
    let tops = [100].into_iter().chain(BANDS);
    labels.extend(
        BANDS
            .into_iter()
            .zip(tops)
            .map(|(least, top)| message!("Statistic-Band", least, top)),
    );
    let first = Column {
        heading: format!("{} {}", class.title, class.date).trim().into(),
        cells: locale
            .say_each(&labels)
            .into_iter()
            .map(Cell::Text)
            .collect(),
    };
    let others = scores.iter().map(|it| Column {
        heading: it.heading.clone(),
        cells: figures(&it.scores),
    });
    [first].into_iter().chain(others).collect()
}

/// One for each label of [`statistics`]. Students without a score count in no mean.
fn figures(all: &[Option<Score>]) -> Vec<Cell> {
    const ROUNDING_ERROR: f64 = 1e-9;
    let full = all.iter().flatten().map(|it| it.full).fold(0.0, f64::max);
    let mut scores = Vec::from_iter(all.iter().flatten().map(|it| it.adjusted));
    scores.sort_by(f64::total_cmp);
    let mean = |scores: &[f64]| match scores.len() {
        0 => Cell::Blank,
        count => points(scores.iter().sum::<f64>() / count as f64, full),
    };
    let count = |count: usize| Cell::Number(count as f64);
    let reaching = |percent: u32| {
        scores
            .iter()
            .filter(|it| **it + ROUNDING_ERROR >= full * f64::from(percent) / 100.0)
            .count()
    };
    let (outer, last) = (
        scores.len().saturating_sub(1) / 2,
        scores.len().saturating_sub(1),
    );

    let mut cells = vec![
        if scores.is_empty() {
            Cell::Blank
        } else {
            points(full, full)
        },
        count(scores.len()),
        count(all.len() - scores.len()),
        mean(&scores),
        mean(&scores[outer..scores.len() - outer]),
        mean(&scores[last..]),
        mean(&scores[..scores.len() - last]),
        count(reaching(100)),
    ];
    let above = [0].into_iter().chain(BANDS.map(reaching));
    cells.extend(
        BANDS
            .into_iter()
            .zip(above)
            .map(|(least, above)| count(reaching(least) - above)),
    );
    cells
}

fn fill(
    sheet: &mut Worksheet,
    name: &str,
    columns: &[Column],
    class: &ClassRecord,
) -> Result<(), XlsxError> {
    let as_text = Format::new().set_num_format("@");
    let as_number = Format::new().set_align(FormatAlign::Center);
    let as_heading = as_text
        .clone()
        .set_bold()
        .set_border_bottom(FormatBorder::Thin);
    let shown = |words: &str| text::clip(&text::printable(words), LONGEST_TEXT);
    sheet
        .set_name(name)?
        .set_freeze_panes(1, 0)?
        .set_repeat_rows(0, 0)?;
    // In a printed page's header, `&` starts a code.
    sheet.set_header(format!(
        "&L{}&R{}",
        text::clip(&shown(&class.title), 100).replace('&', "&&"),
        shown(&class.date).replace('&', "&&")
    ));
    sheet.set_landscape().set_print_fit_to_pages(1, 0);
    for (column, Column { heading, cells }) in (0..).zip(columns) {
        let mut width = text::width(heading);
        let has_text = matches!(cells.first(), Some(Cell::Text(_)));
        let heading_format = as_heading.clone().set_align(if has_text {
            FormatAlign::Left
        } else {
            FormatAlign::Center
        });
        sheet.write_string_with_format(0, column, shown(heading), &heading_format)?;
        for (row, cell) in (1..).zip(cells) {
            match cell {
                Cell::Text(words) if !words.is_empty() => {
                    width = width.max(text::width(words));
                    sheet.write_string_with_format(row, column, shown(words), &as_text)?;
                }
                Cell::Number(number) => {
                    _ = sheet.write_number_with_format(row, column, *number, &as_number)?
                }
                _ => {}
            }
        }
        sheet.set_column_width(
            column,
            width.clamp(*WIDTHS.start(), *WIDTHS.end()) as f64 + 2.0,
        )?;
    }
    // Excel would offer to turn the ids into numbers.
    sheet.ignore_error_range(
        0,
        0,
        columns[0].cells.len() as u32,
        0,
        IgnoreError::NumberStoredAsText,
    )?;
    Ok(())
}
