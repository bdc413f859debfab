"""The seccomp filters that close what Landlock leaves open: sockets, signals and files' attributes.

Two filters are stacked, and the stricter answer holds. The first lets through only the calls listed here, so
that one which a later kernel adds is refused. The second narrows some of those, or asks `warden.py`.

Bubblewrap needs a filter only for a box that one entry after another runs in: `sharing_filter`.
"""

import errno
import os
import socket
from functools import cache
from typing import Any, NamedTuple

from golfbench.cache import Cache
from golfbench.system.process import empty_memory_file

#: These reach nothing but the caller's own processes, and files that Landlock lets it open.
HARMLESS = """
    access alarm arch_prctl brk capget chdir clock_getres clock_gettime clock_nanosleep close close_range
    copy_file_range creat dup dup2 dup3 epoll_create epoll_create1 epoll_ctl epoll_pwait epoll_pwait2
    epoll_wait eventfd eventfd2 execve execveat exit exit_group faccessat faccessat2 fadvise64 fchdir
    fdatasync flock fork fstat fstatfs fsync ftruncate futex futex_waitv get_mempolicy get_robust_list getcpu
    getcwd getdents getdents64 getegid geteuid getgid getgroups getitimer getpeername getpgid getpgrp getpid
    getppid getpriority getrandom getresgid getresuid getrlimit getrusage getsid getsockname getsockopt gettid
    gettimeofday getuid link linkat lseek lstat madvise mbind membarrier memfd_create mincore mkdir mkdirat
    mknod mknodat mlock mlock2 mlockall mmap mprotect mremap msync munlock munlockall munmap nanosleep
    newfstatat pause personality pipe pipe2 pkey_alloc pkey_free pkey_mprotect poll ppoll prctl pread64 preadv
    preadv2 pselect6 pwrite64 pwritev pwritev2 read readahead readlink readlinkat readv recvfrom recvmmsg
    recvmsg rename renameat renameat2 restart_syscall rmdir rseq rt_sigaction rt_sigpending rt_sigprocmask
    rt_sigreturn rt_sigsuspend rt_sigtimedwait sched_get_priority_max sched_get_priority_min sched_getaffinity
    sched_getattr sched_getparam sched_getscheduler sched_rr_get_interval sched_yield seccomp select sendfile
    sendmmsg sendmsg sendto set_mempolicy set_robust_list set_tid_address setgid setitimer setpgid setregid
    setresgid setresuid setreuid setrlimit setsid setsockopt setuid shutdown sigaltstack signalfd signalfd4
    splice stat statfs statx symlink symlinkat sysinfo tee time timer_create timer_delete timer_getoverrun
    timer_gettime timer_settime timerfd_create timerfd_gettime timerfd_settime times umask uname unlink
    unlinkat vfork wait4 waitid write writev landlock_add_rule landlock_create_ruleset landlock_restrict_self
"""
#: The second filter looks at their arguments.
NARROWED = "clone fcntl prlimit64 setpriority socket socketpair"
#: The warden decides. The first argument of these is a process.
ON_PROCESSES = """
    kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo sched_setaffinity sched_setparam sched_setscheduler
"""
ON_FILES = "chmod fchmod fchmodat truncate utime utimes utimensat"
X_SERVER = "bind listen accept accept4"
#: Programs take these answers as final, and go on without.
NOT_PERMITTED = "chown fchown lchown fchownat"
NOT_SUPPORTED = """
    fallocate getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr fsetxattr
    removexattr lremovexattr fremovexattr
"""
#: With these an entry could take over or slow down its server, or leave data for the next entry to find.
OUTLASTING = """
    ptrace process_vm_readv process_vm_writev process_madvise pidfd_getfd perf_event_open io_uring_setup
    shmget msgget semget mq_open add_key keyctl request_key setxattr lsetxattr fsetxattr
    setpriority ioprio_set sched_setaffinity sched_setattr sched_setparam sched_setscheduler
"""
SETXATTRAT = 463  # on every processor; libseccomp learnt its name only in version 2.6
LOW_HALF = 0xFFFFFFFF  # the kernel ignores the rest of an `int` argument
TERMINAL_IOCTLS, IOCTL_FAMILY = 0x5400, 0xFF00
F_SETOWN, F_SETOWN_EX = 8, 15  # they name a process for SIGIO to be sent to
CLONE_NEWUSER = 0x10000000
SOCKET_TYPE = 0xF


class Filters(NamedTuple):
    listing: bytes
    narrowing: bytes
    numbers: dict[str, int]  # of the calls that the warden makes or is asked about


@cache
def filters(*, is_x_server: bool, is_x_client: bool, asks_to_open: bool) -> Filters:
    """Raises RuntimeError if libseccomp is not installed."""
    import pyseccomp as seccomp

    def number(name: str) -> int:
        return int(seccomp.resolve_syscall(seccomp.Arch.NATIVE, name))

    def add(rules: Any, action: int, names: str, *conditions: Any) -> None:
        for name in names.split():
            if number(name) >= 0:  # not every processor has every call
                rules.add_rule(action, name, *conditions)

    def masked(place: int, mask: int, value: int) -> Any:
        return seccomp.Arg(place, seccomp.MASKED_EQ, mask, value)

    asked = f"{ON_PROCESSES} {ON_FILES}"
    if is_x_client:
        asked += " connect"
    listing = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))
    add(listing, seccomp.ALLOW, f"{HARMLESS} {NARROWED} {asked}")
    add(listing, seccomp.ALLOW, "ioctl", masked(1, IOCTL_FAMILY, TERMINAL_IOCTLS))
    if is_x_server:
        add(listing, seccomp.ALLOW, X_SERVER)
    refused = seccomp.ERRNO(errno.EPERM)
    add(listing, refused, NOT_PERMITTED)
    add(listing, seccomp.ERRNO(errno.EOPNOTSUPP), NOT_SUPPORTED)

    narrowing = seccomp.SyscallFilter(seccomp.ALLOW)
    add(narrowing, seccomp.NOTIFY, asked)
    add(narrowing, refused, "clone", masked(0, CLONE_NEWUSER, CLONE_NEWUSER))
    add(narrowing, refused, "prlimit64 setpriority", seccomp.Arg(0, seccomp.NE, 0))
    add(narrowing, refused, "setpriority", seccomp.Arg(1, seccomp.NE, 0))
    for command in (F_SETOWN, F_SETOWN_EX):
        add(narrowing, refused, "fcntl", masked(1, LOW_HALF, command))
    if is_x_server or is_x_client:
        sockets = "socket socketpair"
    else:
        sockets = "socketpair"
        add(narrowing, refused, "socket")
    add(narrowing, refused, sockets, seccomp.Arg(0, seccomp.NE, socket.AF_UNIX))
    for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):  # these can send to any address without connecting
        add(narrowing, refused, sockets, masked(1, SOCKET_TYPE, kind))
    for name, place in (("open", 1), ("openat", 2)):
        # Before Linux 6.2, Landlock lets a file that may only be read be emptied by opening it.
        add(listing, seccomp.ALLOW, name, masked(place, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            add(listing, seccomp.ALLOW, name, masked(place, os.O_ACCMODE, mode))
    if asks_to_open:
        add(narrowing, seccomp.NOTIFY, "open openat")
    known = f"seccomp open openat {asked}".split()
    return Filters(_exported(listing), _exported(narrowing), {name: number(name) for name in known})


@cache
def sharing_filter() -> bytes:
    """Nothing if libseccomp is not installed. It is cached, since that library is slow to load."""
    try:
        return Cache().remember(("sharing filter", os.uname().machine), bytes, _new_sharing_filter)
    except RuntimeError:
        return b""


def _new_sharing_filter() -> bytes:
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    refused = seccomp.ERRNO(errno.EPERM)
    numbers = [seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) for name in OUTLASTING.split()]
    for number in (*numbers, SETXATTRAT):
        if number >= 0:
            rules.add_rule(refused, number)
    rules.add_rule(refused, "prlimit64", seccomp.Arg(0, seccomp.NE, 0))
    return _exported(rules)


def _exported(rules: Any) -> bytes:
    with open(empty_memory_file(), "w+b") as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()
