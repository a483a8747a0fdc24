//! What Linux and macOS have in common.

pub mod icd;

use clscope_shared::spellings::MemoryLimit;
use nix::sys::resource::{RLIM_INFINITY, Resource, getrlimit};
use nix::unistd::{User, geteuid};

pub fn is_privileged() -> bool {
    geteuid().is_root()
}

pub fn user_name() -> Option<String> {
    User::from_uid(geteuid()).ok().flatten().map(|user| user.name).or(std::env::var("USER").ok())
}

pub fn resource_limits() -> impl Iterator<Item = (MemoryLimit, u64)> {
    let kinds = [
        (MemoryLimit::AddressSpace, Resource::RLIMIT_AS),
        (MemoryLimit::Data, Resource::RLIMIT_DATA),
        (MemoryLimit::Stack, Resource::RLIMIT_STACK),
    ];
    let limits = kinds.into_iter().filter_map(|(kind, resource)| Some((kind, getrlimit(resource).ok()?.0)));
    limits.filter(|(_, bytes)| *bytes != RLIM_INFINITY)
}
