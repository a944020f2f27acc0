//! Ends the judge within a second of Ctrl-C, whatever its command is doing.
//!
//! A command that notices the signal reports what it has, and exits by itself. This is for all other
//! work: a long computation, a large file, or a write to a pipe that nobody reads.

use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use judge_model::{Error, Exit};
use judge_os::files::drafts;
use judge_os::sys::Cancel;
use judge_report::{Locale, console};

const TIME_TO_REPORT: Duration = Duration::from_millis(700);
/// A later run clears what is left after this.
const TIME_TO_CLEAN_UP: Duration = Duration::from_millis(200);
const STACK_SIZE: usize = 256 * 1024;

/// Whoever holds it decides the exit code.
static ENDING: Mutex<()> = Mutex::new(());

/// Runs a command, and exits in its place if it goes on after `interrupt` is set.
pub fn within_a_second<T>(interrupt: &Cancel, locale: Locale, command: impl FnOnce() -> T) -> T {
    let interrupt = interrupt.clone();
    in_background(move || {
        while !interrupt.is_set() {
            interrupt.sleep(Duration::from_secs(3600));
        }
        thread::sleep(TIME_TO_REPORT);
        end(locale)
    });
    let ended = command();
    // A command that fails because its scratch files are gone must not exit first.
    drop(ENDING.lock());
    ended
}

/// The helpers end their programs once the judge has gone.
fn end(locale: Locale) -> ! {
    let _ending = ENDING.lock().unwrap_or_else(PoisonError::into_inner);
    // Either step may block, so each has a thread.
    let (is_busy, all_done) = mpsc::channel::<()>();
    let is_also_busy = is_busy.clone();
    in_background(move || {
        console::tell_error(locale, &Error::Interrupted);
        drop(is_busy);
    });
    in_background(move || {
        drafts::remove_all_own();
        drop(is_also_busy);
    });
    let _ = all_done.recv_timeout(TIME_TO_CLEAN_UP);
    std::process::exit(Exit::Interrupted as i32)
}

/// Where no thread can start, the command itself finds that out and says so.
fn in_background(work: impl FnOnce() + Send + 'static) {
    let _ = thread::Builder::new().stack_size(STACK_SIZE).spawn(work);
}
