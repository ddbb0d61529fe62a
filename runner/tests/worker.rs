//! The worker that this crate's tests start. With no arguments it is the real thing.

use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    if let Some(code) = linux::run(&std::env::args().skip(1).collect::<Vec<_>>()) {
        return code;
    }
    human42_runner::serve()
}

#[cfg(target_os = "linux")]
mod linux {
    use std::{
        fs, io,
        net::TcpStream,
        process::{Command, ExitCode},
        thread,
    };

    use human42_runner::{confine, limits, serve};
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    pub fn run(arguments: &[String]) -> Option<ExitCode> {
        let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["without", feature] => {
                remove_from_kernel(feature);
                return Some(serve());
            }
            ["free", deed, target] => attempt(deed, target),
            ["landlocked", deed, target] => confine(|| attempt(deed, target)).0,
            ["confined", deed, target] => {
                assert!(confine(|| ()).1.is_confined());
                attempt(deed, target)
            }
            _ => return None,
        };
        Some(outcome.map_or_else(|error| ExitCode::from(error.raw_os_error().unwrap() as u8), |()| 0.into()))
    }

    /// Does, for real, something that a guest which had escaped into its worker might try.
    fn attempt(deed: &str, target: &str) -> io::Result<()> {
        match deed {
            "allocate" => drop(std::hint::black_box(vec![1_u8; 1 << 20])),
            "hoard" => Vec::<u8>::new()
                .try_reserve(limits::WORKER_BYTES)
                .map_err(|_| io::Error::from_raw_os_error(libc::ENOMEM))?,
            "read" => drop(fs::read(target)?),
            "write" => fs::write(target, "changed")?,
            "connect" => drop(TcpStream::connect(target)?),
            "spawn" => drop(Command::new(target).args(["free", "allocate", ""]).status()?),
            "thread" => thread::spawn(|| ()).join().unwrap(),
            "getppid" => _ = std::os::unix::process::parent_id(),
            "dup" => drop(rustix::io::fcntl_dupfd_cloexec(io::stdin(), 0)?),
            _ => panic!("no such deed: {deed}"),
        }
        Ok(())
    }

    /// Makes this process's kernel answer as one built without the feature does.
    fn remove_from_kernel(feature: &str) {
        let call = match feature {
            "landlock" => libc::SYS_landlock_create_ruleset,
            "seccomp" => libc::SYS_seccomp,
            _ => panic!("no such feature: {feature}"),
        };
        let (missing, arch) = (SeccompAction::Errno(libc::ENOSYS as u32), std::env::consts::ARCH);
        let filter = SeccompFilter::new(
            [(call, vec![])].into(),
            SeccompAction::Allow,
            missing,
            arch.try_into().unwrap(),
        );
        seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
    }
}
