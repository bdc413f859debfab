"""Start a command under Landlock and seccomp, and stay outside to watch over it.

`landlock_box.py` runs this file as a script, on a bare interpreter, so it imports only what loads quickly.
Its argument counts the command's descriptors. Three more follow those: the Landlock rules, the orders, and a
lifeline. The warden adopts every orphan, so the box is exactly its descendants.

The filter hands it the calls whose arguments it cannot judge. A call that names a process goes on if that is
in the box. A call that names a path or an address is made by the warden, on what it has checked, because the
caller could change the name after the check. See seccomp_unotify(2).
"""

import _signal  # type: ignore[import-not-found]
import _socket
import ctypes
import errno
import fcntl
import marshal
import os
import resource
import select
import struct
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _typeshed import Incomplete as Any

# From linux/prctl.h, linux/capability.h, linux/securebits.h and linux/seccomp.h.
SET_PDEATHSIG, SET_SECUREBITS, SET_CHILD_SUBREAPER, SET_NO_NEW_PRIVS, CAP_AMBIENT = 1, 28, 36, 38, 47
AMBIENT_RAISE, NO_SETUID_FIXUP, CAP_DAC_OVERRIDE, CAPABILITY_VERSION = 2, 4, 1, 0x20080522
SET_MODE_FILTER, NEW_LISTENER, GO_ON, SET_FD = 1, 8, 1, 1
RECEIVE, SEND, IS_WAITING, ADD_FD = 0xC0502100, 0xC0182101, 0x40082102, 0x40182103
LANDLOCK_RESTRICT_SELF = 446
NOTICE, ANSWER, NEW_FD = struct.Struct("QIIiIQ6Q"), struct.Struct("QqiI"), struct.Struct("QIIII")
AT_FDCWD, AT_SYMLINK_NOFOLLOW, LONGEST_PATH = -100, 0x100, 4096
OWN_PROC = (b"/proc/self/", b"/proc/thread-self/")
# Without the mounts, PowerShell has no file system and cannot find its own modules.
OWN_PROC_FILES = (b"maps", b"stat", b"status", b"statm", b"cmdline", b"mounts", b"mountinfo")
X_KEYMAP_FOLDERS = (b"/tmp", b"/var/lib/xkb")  # built into the X server

libc = ctypes.CDLL(None, use_errno=True)


def checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def prctl(*arguments: int) -> None:
    checked(libc.prctl(*map(ctypes.c_ulong, (*arguments, 0, 0, 0, 0)[:5])))


def keep_capabilities(mask: int) -> None:
    header = ctypes.create_string_buffer(struct.pack("Ii", CAPABILITY_VERSION, 0))
    checked(libc.capset(header, struct.pack("6I", mask, mask, mask, 0, 0, 0)))


def become(uid: int, folders: "list[str]") -> None:
    """Leave root. The interpreter may lie in root's home, so files' modes are left to Landlock."""
    for folder in folders:
        os.chown(folder, uid, uid)
    prctl(SET_SECUREBITS, NO_SETUID_FIXUP)
    os.setgroups([])
    os.setresgid(uid, uid, uid)
    os.setresuid(uid, uid, uid)
    keep_capabilities(1 << CAP_DAC_OVERRIDE)
    prctl(CAP_AMBIENT, AMBIENT_RAISE, CAP_DAC_OVERRIDE)


def load_filter(orders: "Any", name: str, flags: int) -> int:
    code = ctypes.create_string_buffer(orders[name])
    program = struct.pack("HP", len(orders[name]) // 8, ctypes.addressof(code))
    return checked(libc.syscall(orders["numbers"]["seccomp"], SET_MODE_FILTER, flags, program))


def confine_and_run(orders: "Any", ruleset: int, to_warden: _socket.socket) -> None:
    """In the child. It never returns."""
    try:
        os.setsid()  # away from the user's terminal
        prctl(SET_PDEATHSIG, _signal.SIGKILL)
        most, hard = orders["most_processes"], resource.getrlimit(resource.RLIMIT_NPROC)[1]
        if hard != resource.RLIM_INFINITY:
            most = min(most, hard)
        resource.setrlimit(resource.RLIMIT_NPROC, (most, most))
        for number in (_signal.SIGPIPE, _signal.SIGXFSZ):  # Python ignores these
            _signal.signal(number, _signal.SIG_DFL)
        os.chdir(orders["folders"][0])
        prctl(SET_NO_NEW_PRIVS, 1)
        checked(libc.syscall(LANDLOCK_RESTRICT_SELF, ruleset, 0))
        load_filter(orders, "listing", 0)
        listener = load_filter(orders, "narrowing", NEW_LISTENER)
        to_warden.sendmsg([b"."], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, struct.pack("i", listener))])
        os.execve(orders["command"][0], orders["command"], orders["env"])
    except OSError as error:
        os.write(2, f"{error}\n".encode())
    finally:
        os._exit(127)


# The processes in the box


def read(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.read()


def processes_in_box() -> "list[int]":
    family = [os.getpid()]
    for member in family:
        try:
            for thread in os.listdir(f"/proc/{member}/task"):
                family += map(int, read(f"/proc/{member}/task/{thread}/children").split())
        except OSError:  # it has just ended
            continue
    return family[1:]


def parent_and_group(pid: int) -> "tuple[int, int]":
    try:
        fields = read(f"/proc/{pid}/stat").rpartition(b")")[2].split()
        return int(fields[1]), int(fields[2])
    except (OSError, IndexError):
        return 0, 0


def is_in_box(pid: int) -> bool:
    """For a process or a thread."""
    while pid > 1:
        pid = parent_and_group(pid)[0]
        if pid == os.getpid():
            return True
    return False


def signal_each(pids: "list[int]", number: int) -> None:
    for pid in pids:
        try:
            os.kill(pid, number)
        except ProcessLookupError:
            continue


def shell_status(wait_status: int) -> int:
    code = os.waitstatus_to_exitcode(wait_status)
    if code < 0:
        return 128 - code
    return code


def reap(child: int) -> "int | None":
    """Collect what has ended, and give the child's status if it is among them."""
    status = None
    try:
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            if ended[0] == child:
                status = shell_status(ended[1])
    except ChildProcessError:
        pass
    return status


def end_all() -> None:
    """All are stopped first: a killed process would make room for a new one."""
    while True:
        stopped: set[int] = set()
        while running := [pid for pid in processes_in_box() if pid not in stopped]:
            signal_each(running, _signal.SIGSTOP)
            stopped.update(running)
        signal_each([*stopped], _signal.SIGKILL)
        try:
            os.waitpid(-1, 0 if stopped else os.WNOHANG)
        except ChildProcessError:
            return
        reap(0)


# The calls that the filter asks about


def as_int(register: int) -> int:
    return ctypes.c_int(register).value


class Call:
    """One call that waits for an answer. `decide` gives its result, or None to let the kernel make it."""

    def __init__(self, listener: int, orders: "Any") -> None:
        notice = bytearray(NOTICE.size)
        fcntl.ioctl(listener, RECEIVE, notice)
        self.listener, self.orders = listener, orders
        self.id, self.pid, _, number, _, _, *self.arguments = NOTICE.unpack(notice)
        self.name = orders["names"][number]

    def answer(self) -> None:
        try:
            result, error = self.decide(), 0
        except OSError as refusal:
            result, error = 0, refusal.errno or errno.EPERM
        except (ValueError, OverflowError):
            result, error = 0, errno.EINVAL
        flags = GO_ON if result is None else 0
        fcntl.ioctl(self.listener, SEND, ANSWER.pack(self.id, result or 0, -error, flags))

    def decide(self) -> "int | None":
        first, second, third, fourth = self.arguments[:4]
        match self.name:
            case "open":
                return self.open(first, second)
            case "openat":
                return self.open(second, third)
            case "connect":
                return self.connect(as_int(first), self.memory(second, min(third, LONGEST_PATH)))
            case "chmod":
                self.change(AT_FDCWD, first, lambda path: os.chmod(path, second & 0o777))
            case "fchmod":
                self.change(as_int(first), 0, lambda path: os.chmod(path, second & 0o777))
            case "fchmodat":
                self.change(as_int(first), second, lambda path: os.chmod(path, third & 0o777))
            case "truncate":
                self.change(AT_FDCWD, first, lambda path: self.truncate(path, second))
            case "utime" | "utimes":
                layout = "2q" if self.name == "utime" else "q8xq8x"
                seconds = None  # the present
                if second:
                    seconds = struct.unpack(layout, self.memory(second, struct.calcsize(layout)))
                self.change(AT_FDCWD, first, lambda path: os.utime(path, seconds))
            case "utimensat":
                times = self.memory(third, 32) if third else None
                self.change(
                    as_int(first),
                    second,
                    lambda path: checked(libc.utimensat(AT_FDCWD, path.encode(), times, 0)),
                    follows=not fourth & AT_SYMLINK_NOFOLLOW,
                )
            case _:
                return self.reach(as_int(first), as_int(second))
        return 0

    def reach(self, target: int, number: int) -> "int | None":
        """A call on a process. As in a namespace, one outside the box seems not to exist."""
        if self.name == "kill" and target == -1:
            if others := [pid for pid in processes_in_box() if pid != self.pid]:
                signal_each(others, number)
                return 0
        elif target < 0:
            if any(parent_and_group(pid)[1] == -target for pid in processes_in_box()):
                return None
        elif target in (0, self.pid) or is_in_box(target):
            return None
        raise OSError(errno.ESRCH, "")

    def memory(self, address: int, size: int) -> bytes:
        with open(f"/proc/{self.pid}/mem", "rb", buffering=0) as file:
            content = os.pread(file.fileno(), size, address)
        fcntl.ioctl(self.listener, IS_WAITING, struct.pack("Q", self.id))  # so the id was not reused
        return content.ljust(size, b"\0")

    def path_at(self, address: int) -> bytes:
        return self.memory(address, LONGEST_PATH).partition(b"\0")[0]

    def change(self, folder_fd: int, address: int, change: "Any", *, follows: bool = True) -> None:
        """Change a file's mode, size or times, if it lies in one of the box's own folders."""
        path = b"/proc/%d/fd/%d" % (self.pid, folder_fd)
        if folder_fd == AT_FDCWD:
            path = b"/proc/%d/cwd" % self.pid
        if address:
            path = os.path.join(path, self.path_at(address))
        flags = os.O_PATH
        if not follows:
            flags |= os.O_NOFOLLOW
        fd = os.open(path, flags)
        try:
            held = f"/proc/self/fd/{fd}"
            if not os.readlink(held).startswith(tuple(f"{folder}/" for folder in self.orders["folders"])):
                raise OSError(errno.EPERM, "")
            change(held)
        finally:
            os.close(fd)

    def truncate(self, path: str, size: int) -> None:
        if size > resource.prlimit(self.pid, resource.RLIMIT_FSIZE)[0]:
            raise OSError(errno.EFBIG, "")
        os.truncate(path, size)

    def open(self, address: int, flags: int) -> "int | None":
        """Two kinds of file that no Landlock rule can name. Landlock judges every other."""
        try:
            path = self.path_at(address)
        except OSError:
            return None
        if path == b"/proc/mounts":  # a link
            path = b"/proc/self/mounts"
        folder, name = os.path.split(path)
        if path.startswith(OWN_PROC) and name in OWN_PROC_FILES:
            return self.hand_over(os.open(b"/proc/%d/%b" % (self.pid, name), os.O_RDONLY), flags)
        if self.orders["is_x_server"] and folder in X_KEYMAP_FOLDERS and name.endswith(b".xkm"):
            keymap = os.path.join(os.fsencode(self.orders["folders"][1]), name)
            wanted = flags & (os.O_ACCMODE | os.O_CREAT) | os.O_NOFOLLOW | os.O_NONBLOCK
            if flags & os.O_CREAT:
                wanted |= os.O_TRUNC
            return self.hand_over(os.open(keymap, wanted), flags)
        return None

    def connect(self, fd: int, address: bytes) -> int:
        """Only to the box's own X server, whose socket has an abstract name."""
        name = b"/tmp/.X11-unix/X%d" % self.orders["display"]
        if address[2:].strip(b"\0") != name:
            raise OSError(errno.EPERM, "")
        connection = _socket.socket(_socket.AF_UNIX)
        connection.connect(b"\0" + name)
        self.hand_over(connection.detach(), os.O_CLOEXEC, in_place_of=fd)
        return 0

    def hand_over(self, fd: int, flags: int, in_place_of: "int | None" = None) -> int:
        """Move a descriptor to the caller, and give its number there."""
        how = 0 if in_place_of is None else SET_FD
        try:
            request = NEW_FD.pack(self.id, how, fd, max(0, in_place_of or 0), flags & os.O_CLOEXEC)
            return int(fcntl.ioctl(self.listener, ADD_FD, bytearray(request)))
        finally:
            os.close(fd)


def watch(child: int, listener: int, lifeline: int, orders: "Any") -> int:
    """Answer calls until the command ends or the lifeline breaks, and give the exit status."""
    woken, waker = os.pipe2(os.O_NONBLOCK)
    _signal.signal(_signal.SIGCHLD, lambda *_: None)
    _signal.set_wakeup_fd(waker, warn_on_full_buffer=False)
    poller = select.poll()
    for fd in (listener, lifeline, woken):
        poller.register(fd, select.POLLIN)
    status = reap(child)
    while status is None:
        events = dict(poller.poll())
        if lifeline in events:
            os.kill(child, _signal.SIGKILL)
            return shell_status(os.waitpid(child, 0)[1])
        if woken in events:
            os.read(woken, 4096)
            status = reap(child)
        elif events[listener] & select.POLLIN:
            try:
                Call(listener, orders).answer()
            except OSError:  # the caller was killed or interrupted meanwhile
                continue
        else:
            poller.unregister(listener)
    return status


def main() -> int:
    count = int(sys.argv[1])
    ruleset, orders_fd, lifeline = range(count, count + 3)
    with open(orders_fd, "rb") as file:
        orders = marshal.loads(file.read())
    orders["names"] = {number: name for name, number in orders["numbers"].items()}
    for fd in (ruleset, lifeline):
        os.set_inheritable(fd, False)
    if orders["uid"] is None:
        keep_capabilities(0)
    else:
        become(orders["uid"], orders["folders"])
    prctl(SET_CHILD_SUBREAPER, 1)
    ours, theirs = _socket.socketpair()
    if not (child := os.fork()):
        confine_and_run(orders, ruleset, theirs)
    try:
        theirs.close()
        os.closerange(0, count)  # so that the harness sees when the command closes one
        attached = ours.recvmsg(1, _socket.CMSG_SPACE(4))[1]
        if not attached:
            return 127
        return watch(child, struct.unpack("i", attached[0][2])[0], lifeline, orders)
    finally:
        end_all()


if __name__ == "__main__":
    os._exit(main())
