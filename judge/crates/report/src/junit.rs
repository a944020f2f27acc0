//! JUnit XML: a suite for each program and problem, and a test for each case.

use std::io::{self, Write};
use std::time::Duration;

use judge_model::{Outcome, Report, Verdict, text};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::catalogue::Locale;
use super::console::{Line, plain_text};
use super::failure::FailureView;
use super::wording::{self, first_line};

const COLUMNS: usize = 200;
/// The test that stands for an outcome none of whose cases ran.
const BUILD_TEST: &str = "build";

pub fn write(report: &Report, locale: Locale, writer: &mut dyn Write) -> io::Result<()> {
    let view = FailureView {
        locale,
        columns: COLUMNS,
    };
    let mut document = quick_junit::Report::new("judge");
    for outcome in &report.results {
        document.add_test_suite(suite(outcome, view));
    }
    document.serialize(writer).map_err(io::Error::other)
}

fn suite(outcome: &Outcome, view: FailureView) -> TestSuite {
    let subject = text::printable(wording::subject(outcome));
    let mut suite = TestSuite::new(&*subject);
    let mut add_test = |name: &str, status, milliseconds| {
        let mut test = TestCase::new(text::printable(name), status);
        test.set_classname(&subject).set_time(time(milliseconds));
        suite.add_test_case(test);
    };
    if outcome.unjudged.is_some() {
        let reason = view.locale.why_unjudged(outcome);
        let status = status(outcome.verdict, &reason, || view.of_outcome(outcome));
        add_test(BUILD_TEST, status, 0.0);
    }
    for case in &outcome.cases {
        let reason = view.locale.reason(case);
        let status = status(case.verdict, &reason, || view.of_case(&subject, case));
        add_test(&case.name, status, case.wall_ms);
    }
    suite.set_time(time(outcome.cases.iter().map(|case| case.wall_ms).sum()));
    suite
}

fn status(verdict: Verdict, reason: &str, failure: impl FnOnce() -> Vec<Line>) -> TestCaseStatus {
    let mut status = match verdict {
        Verdict::Accepted => TestCaseStatus::success(),
        Verdict::Skipped => TestCaseStatus::skipped(),
        Verdict::JudgeError => TestCaseStatus::non_success(NonSuccessKind::Error),
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    status.set_message(text::printable(format!(
        "{verdict}: {}",
        first_line(reason)
    )));
    if verdict.is_failure() {
        status.set_type(verdict.code());
        status.set_description(plain_text(&failure()));
    }
    status
}

/// A stored report may hold any number.
fn time(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}
