//! The limits that the judge got from its shell, and that it cannot lift for a program.

use judge_model::HardLimit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LimitedResource {
    Stack,
    AddressSpace,
    Data,
    CpuTime,
    FileSize,
    Processes,
    OpenFiles,
}

#[cfg(unix)]
impl LimitedResource {
    pub(super) const ALL: [Self; 7] = [
        Self::Stack,
        Self::AddressSpace,
        Self::Data,
        Self::CpuTime,
        Self::FileSize,
        Self::Processes,
        Self::OpenFiles,
    ];
}

/// A hard limit, to compute with. [`HardLimit`] is the fact to tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InheritedLimit {
    pub resource: LimitedResource,
    /// Bytes, seconds or a count.
    pub value: u64,
}

impl From<InheritedLimit> for HardLimit {
    fn from(limit: InheritedLimit) -> Self {
        let InheritedLimit { resource, value } = limit;
        let kib = value / 1024;
        match resource {
            LimitedResource::Stack => Self::Stack { kib },
            LimitedResource::AddressSpace => Self::AddressSpace { kib },
            LimitedResource::Data => Self::Data { kib },
            LimitedResource::CpuTime => Self::CpuTime { seconds: value },
            LimitedResource::FileSize => Self::FileSize { kib },
            LimitedResource::Processes => Self::Processes { count: value },
            LimitedResource::OpenFiles => Self::OpenFiles { count: value },
        }
    }
}
