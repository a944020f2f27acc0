//! Landlock: which files a program may use, and that it cannot reach processes outside its sandbox.
//!
//! The three system calls are made directly, because a ruleset is built for every case from
//! descriptors that stay open, and is entered by a child that may not allocate.

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};

use judge_model::ProtectionGap;
use rustix::fs::{FileType, Mode, OFlags};
use rustix::io::Errno;
use rustix::process::Resource;

use crate::sys::Launch;

const EXECUTE: u64 = 1;
const WRITE_FILE: u64 = 1 << 1;
const READ_FILE: u64 = 1 << 2;
const READ_DIR: u64 = 1 << 3;
/// Character devices, sockets and block devices.
const MAKE_SPECIAL: u64 = 1 << 6 | 1 << 9 | 1 << 11;
const TRUNCATE: u64 = 1 << 14;
const SCOPE_SOCKETS_AND_SIGNALS: u64 = 0b11;
const RULE_PATH_BENEATH: i32 = 1;
const ASK_VERSION: u32 = 1;

#[repr(C)]
struct RulesetAttr {
    handled_access_fs: u64,
    handled_access_net: u64,
    scoped: u64,
}

#[repr(C, packed)]
struct PathBeneathAttr {
    allowed_access: u64,
    parent_fd: i32,
}

fn checked(result: libc::c_long) -> io::Result<i32> {
    if result < 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(result as i32)
    }
}

/// The version that the sandbox uses.
pub fn version() -> Result<i32, ProtectionGap> {
    // SAFETY: with this flag and no attributes, the call only returns a number.
    let result = unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            0usize,
            0usize,
            ASK_VERSION,
        )
    };
    match checked(result) {
        Ok(version) => Ok(version.min(version_cap())),
        Err(error) if error.raw_os_error() == Some(libc::EOPNOTSUPP) => {
            Err(ProtectionGap::LandlockOff)
        }
        Err(_) => Err(ProtectionGap::NoLandlock),
    }
}

/// Lets tests take the paths that older kernels take.
fn version_cap() -> i32 {
    let setting = std::env::var("JUDGE_LANDLOCK_VERSION").unwrap_or_default();
    let version = setting.parse().unwrap_or(0);
    if version > 0 { version } else { i32::MAX }
}

/// An open file or folder, and what may be done to it and below it.
struct Grant {
    path: OwnedFd,
    access: u64,
    /// Some file systems give every file a link count of 0.
    had_links: bool,
}

impl Grant {
    /// A path that cannot be reached needs no grant.
    fn new(path: &OsStr, mut access: u64) -> io::Result<Option<Self>> {
        let path = match rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
            Ok(path) => path,
            Err(shortage @ (Errno::MFILE | Errno::NFILE | Errno::NOMEM)) => {
                return Err(shortage.into());
            }
            Err(_) => return Ok(None),
        };

        let found = rustix::fs::fstat(&path)?;
        // The kernel refuses a rule that gives a file the rights of a folder.
        if !FileType::from_raw_mode(found.st_mode).is_dir() {
            access &= !READ_DIR;
        }
        Ok(Some(Self {
            path,
            access,
            had_links: found.st_nlink > 0,
        }))
    }

    fn is_deleted(&self) -> bool {
        self.had_links && rustix::fs::fstat(&self.path).is_ok_and(|found| found.st_nlink == 0)
    }

    fn to_read(paths: &[OsString]) -> io::Result<Vec<Self>> {
        let mut grants = Vec::new();
        for path in paths {
            grants.extend(Self::new(path, EXECUTE | READ_FILE | READ_DIR)?);
        }
        Ok(grants)
    }
}

/// One run's rules. On 9p, as under WSL's `/mnt/c`, a rule lasts only while its file is open, so
/// this must be kept until the run ends.
pub struct Ruleset {
    descriptor: OwnedFd,
    _grants: Vec<Grant>,
}

/// What a helper's runs have in common.
pub struct Rules {
    version: i32,
    /// The rights that this version knows, all of which are denied unless granted.
    handled: u64,
    /// The paths that `grants` were opened for.
    scratch: OsString,
    readable: Vec<OsString>,
    grants: Vec<Grant>,
}

impl Rules {
    pub fn new() -> Result<Self, ProtectionGap> {
        let version = version()?;
        let known_rights = match version {
            1 => 13,
            2 => 14,
            _ => 15,
        };
        Ok(Self {
            version,
            handled: (1 << known_rights) - 1,
            scratch: OsString::new(),
            readable: Vec::new(),
            grants: Vec::new(),
        })
    }

    pub fn confines_signals(&self) -> bool {
        self.version >= 6
    }

    /// A rule holds for a file and not for its name, so not for another that takes its place.
    pub fn are_stale(&self) -> bool {
        self.grants.iter().any(Grant::is_deleted)
    }

    pub fn for_run(&mut self, launch: &Launch, stdin: BorrowedFd) -> io::Result<Ruleset> {
        if self.scratch != launch.scratch || self.readable != launch.readable {
            self.open_grants(launch)?;
        }

        let ruleset = self.empty_ruleset()?;
        let mut once = Grant::to_read(&launch.readable_once)?;
        for grant in self.grants.iter().chain(&once) {
            add_rule(&ruleset, grant.path.as_fd(), grant.access & self.handled)?;
        }

        let open_files = rustix::process::getrlimit(Resource::Nofile).current;
        let most_kept_open = open_files.unwrap_or(u64::MAX) / 2;
        let listable = launch.listable.iter().map(|path| (path, READ_DIR));
        let readable = launch
            .surroundings
            .iter()
            .map(|path| (path, READ_FILE | READ_DIR));
        for (path, access) in listable.chain(readable) {
            // Some file systems take no rules, and hold nothing that a program needs.
            if let Some(grant) = Grant::new(path, access)?
                && add_rule(&ruleset, grant.path.as_fd(), grant.access).is_ok()
                && (once.len() as u64) < most_kept_open
            {
                once.push(grant);
            }
        }
        // Opening /dev/stdin opens the input file again. A pipe takes no rule and needs none.
        let _ = add_rule(&ruleset, stdin, READ_FILE);

        Ok(Ruleset {
            descriptor: ruleset,
            _grants: once,
        })
    }

    fn open_grants(&mut self, launch: &Launch) -> io::Result<()> {
        // The old ones are closed first, since descriptors may be scarce.
        self.grants.clear();
        self.grants = Grant::to_read(&launch.readable)?;
        let scratch = Grant::new(&launch.scratch, !MAKE_SPECIAL)?;
        self.grants.extend(scratch);
        let null = Grant::new("/dev/null".as_ref(), READ_FILE | WRITE_FILE | TRUNCATE)?;
        self.grants.extend(null);

        self.scratch = launch.scratch.clone();
        self.readable = launch.readable.clone();
        Ok(())
    }

    fn empty_ruleset(&self) -> io::Result<OwnedFd> {
        let scoped = if self.confines_signals() {
            SCOPE_SOCKETS_AND_SIGNALS
        } else {
            0
        };
        let attributes = RulesetAttr {
            handled_access_fs: self.handled,
            handled_access_net: 0,
            scoped,
        };
        let size = size_of::<RulesetAttr>();
        // SAFETY: the size is that of the struct, whose later fields older kernels accept while they are
        // zero. The call returns a new descriptor.
        unsafe {
            let result = libc::syscall(libc::SYS_landlock_create_ruleset, &attributes, size, 0u32);
            Ok(OwnedFd::from_raw_fd(checked(result)?))
        }
    }
}

fn add_rule(ruleset: &OwnedFd, path: BorrowedFd, allowed_access: u64) -> io::Result<()> {
    let rule = PathBeneathAttr {
        allowed_access,
        parent_fd: path.as_raw_fd(),
    };
    // SAFETY: the rule has the layout that the kernel reads for this rule type.
    checked(unsafe {
        libc::syscall(
            libc::SYS_landlock_add_rule,
            ruleset.as_raw_fd(),
            RULE_PATH_BENEATH,
            &rule,
            0u32,
        )
    })?;
    Ok(())
}

/// Confines the calling process for good. Safe to call between `vfork` and `exec`.
pub fn enter(ruleset: &Ruleset) -> io::Result<()> {
    let ruleset = &ruleset.descriptor;
    // SAFETY: the call takes no pointers.
    checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0u32) })?;
    Ok(())
}
