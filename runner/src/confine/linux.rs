//! The three layers of confinement. Each says, if it fails, why the worker is not confined.

use std::{collections::BTreeMap, error::Error, io};

use landlock::{ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetStatus, Scope};
use rustix::process::{self, Resource, Rlimit, Signal};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

use super::syscalls::{ALLOWED, Syscall};
use crate::limits;

/// Ties the process to its parent's life, bounds its memory, and closes whatever it inherited.
pub fn strip_process() -> Result<(), String> {
    let strip = || -> io::Result<()> {
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        set_limit(Resource::Core, 0)?;
        set_limit(Resource::Data, limits::WORKER_BYTES as u64)?;
        // Each component's initial memory is an anonymous file, and a roster can outnumber the usual 1,024.
        set_limit(Resource::Nofile, 16_384)?;
        #[expect(unsafe_code)]
        // SAFETY: the name is a C string, and `confine` is called before anything owns a descriptor past 2.
        let closed = unsafe {
            libc::prctl(libc::PR_SET_NAME, c"human42-worker".as_ptr());
            libc::syscall(libc::SYS_close_range, 3, libc::c_uint::MAX, 0)
        };
        if closed == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
    };
    strip().map_err(|error| format!("this kernel cannot strip a process of what it inherits: {error}"))
}

fn set_limit(resource: Resource, wanted: u64) -> rustix::io::Result<()> {
    let limit = Some(process::getrlimit(resource).maximum.map_or(wanted, |maximum| maximum.min(wanted)));
    process::setrlimit(resource, Rlimit { current: limit, maximum: limit })
}

/// Denies every file to this thread and those that it starts, and on newer kernels TCP and signals too.
pub fn apply_landlock() -> Result<(), String> {
    let restrict = || {
        Ruleset::default()
            .handle_access(AccessFs::from_all(ABI::V6))?
            .handle_access(AccessNet::from_all(ABI::V6))?
            .scope(Scope::from_all(ABI::V6))?
            .create()?
            .restrict_self()
    };
    match restrict().map_err(|error| format!("Landlock failed: {error}"))?.ruleset {
        // Files are covered by every version, and seccomp covers what the older ones lack.
        RulesetStatus::FullyEnforced | RulesetStatus::PartiallyEnforced => Ok(()),
        RulesetStatus::NotEnforced => Err("this kernel lacks Landlock or has it switched off".into()),
    }
}

/// Has the kernel kill the process at any thread's first system call that is not on the list.
pub fn apply_seccomp() -> Result<(), String> {
    let apply = || -> Result<(), Box<dyn Error>> {
        let rules = ALLOWED.iter().map(|call| Ok((call.number, rules(call)?)));
        let filter = SeccompFilter::new(
            rules.collect::<Result<BTreeMap<_, _>, seccompiler::BackendError>>()?,
            SeccompAction::KillProcess,
            SeccompAction::Allow,
            std::env::consts::ARCH.try_into()?,
        )?;
        Ok(seccompiler::apply_filter_all_threads(&BpfProgram::try_from(filter)?)?)
    };
    apply().map_err(|error| format!("seccomp failed: {error}"))
}

/// One rule for each value that the call's argument may take. No rules at all allows any arguments.
fn rules(call: &Syscall) -> Result<Vec<SeccompRule>, seccompiler::BackendError> {
    let rule = |&(argument, value): &(u8, libc::c_int)| {
        let equal = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, value as u64)?;
        SeccompRule::new(vec![equal])
    };
    call.only.iter().map(rule).collect()
}
