//! The helper process: it starts one program at a time, watches it, and clears up after it.

use std::os::fd::{FromRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::ExitCode;

use judge_model::{RunError, RunnerFault};

use super::channel::Channel;
use super::folders::remove_tree;
use super::limits::raise_soft_limits;
use super::protocol::{HELPER_ARGUMENT, Mode, Order, Reply};
use super::signals;
use crate::sys::{Launch, Usage, native, portable};

/// One way to run programs.
pub trait Runner {
    /// Returns once nothing that the program started is left. Ends it when `orders` has anything to read.
    fn run(
        &mut self,
        launch: &Launch,
        streams: [OwnedFd; 3],
        orders: &Channel,
    ) -> Result<Usage, RunError>;
}

/// Serves the judge and returns an exit code, if this process was started as a helper.
pub fn serve_if_helper() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next()? != HELPER_ARGUMENT {
        return None;
    }
    let mode = Mode::from_argument(&arguments.next()?)?;
    let scratch = arguments.next()?;

    // In a session of its own it outlives whatever is done to the judge's terminal or process group.
    let _ = rustix::process::setsid();
    signals::block_all();
    raise_soft_limits();

    // SAFETY: the judge passes a socket as stdin, and nothing else in this process uses stdin.
    let mut channel = Channel::new(unsafe { UnixStream::from_raw_fd(0) });
    serve(mode, &mut channel);
    let _ = remove_tree(Path::new(&scratch));
    Some(ExitCode::SUCCESS)
}

/// Follows orders until the judge has gone.
fn serve(mode: Mode, channel: &mut Channel) {
    let mut runner = new_runner(mode);
    while let Ok((order, streams)) = channel.receive() {
        // A stop has done its work by now, or came after the program's end.
        let Order::Start(launch) = order else {
            continue;
        };
        let reply: Reply = match (&mut runner, streams.try_into()) {
            (Ok(runner), Ok(streams)) => runner.run(&launch, streams, channel),
            (Err(cause), _) => Err(RunError::NoRunner {
                cause: cause.clone(),
            }),
            // The kernel drops the descriptors that the receiver has no room for.
            (_, Err(_)) => Err(RunError::TooManyOpenFiles),
        };
        let _ = channel.send(&reply, &[]);
    }
}

fn new_runner(mode: Mode) -> Result<Box<dyn Runner>, RunnerFault> {
    match mode {
        Mode::Sandboxed => native::runner(true),
        Mode::Plain => native::runner(false),
        Mode::Portable => portable::runner(false),
    }
}
