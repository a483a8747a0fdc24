//! A worker together with whatever its driver starts, so that they can be ended as one.

pub use os::Family;

#[cfg(unix)]
mod os {
    use nix::sys::signal::{Signal, killpg};
    use nix::unistd::Pid;
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    /// A process group. If the supervisor dies, the worker ends the group itself.
    pub struct Family(Pid);

    impl Family {
        /// Ctrl-C reaches only the supervisor.
        pub fn found(command: &mut Command) -> io::Result<(Self, Child)> {
            let child = command.process_group(0).spawn()?;
            Ok((Self(Pid::from_raw(child.id() as i32)), child))
        }

        pub fn end(&self) {
            let _ = killpg(self.0, Signal::SIGKILL);
        }
    }
}

#[cfg(windows)]
mod os {
    use std::io;
    use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};
    use std::ptr::null;
    use windows_sys::Win32::System::JobObjects::*;
    use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

    /// A job that Windows ends when its last handle closes, which is also when the supervisor dies.
    pub struct Family(OwnedHandle);

    impl Family {
        /// Without the supervisor's console, Ctrl-C reaches only that.
        pub fn found(command: &mut Command) -> io::Result<(Self, Child)> {
            let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
            limits.BasicLimitInformation.LimitFlags =
                JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
            let succeeded = |result| if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) };
            // SAFETY: the new handle is null or this function's own.
            let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
            let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
            let (kind, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
            // SAFETY: the limits are of that kind and size.
            succeeded(unsafe { SetInformationJobObject(job.as_raw_handle(), kind, (&raw const limits).cast(), size) })?;
            // A worker loads no driver before its first request, so it has started nothing yet.
            let child = command.creation_flags(CREATE_NO_WINDOW).spawn()?;
            // SAFETY: both handles are live.
            succeeded(unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) })?;
            Ok((Self(job), child))
        }

        pub fn end(&self) {
            // SAFETY: the handle is live.
            unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
        }
    }
}
