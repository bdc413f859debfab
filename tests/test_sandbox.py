"""Each guard, tried by a small misbehaving entry on things that the test itself made.

Every test runs under both ways of containment. `.ci/run` runs them as root and as another user.
"""

import os
import signal
import socket
import subprocess
import sys

import pytest

from support import GOLF, RIGHT, needs, processes_with, refusal_of, until

ATTEMPT = """import os,socket,fcntl,resource
def refused():
 try:
  {}
 except(OSError,ImportError,KeyError):return 1
print('refused'if refused()else'done')"""
#: The quick set tries the way that this machine takes by default.
LANDLOCK_MARKS = () if refusal_of("bubblewrap") else pytest.mark.slow


@pytest.fixture(params=["bubblewrap", pytest.param("landlock", marks=LANDLOCK_MARKS)])
def way(request, bench):
    if refusal := refusal_of(request.param):
        pytest.skip(refusal)
    bench.env["GOLFBENCH_SANDBOX"] = request.param
    return request.param


@pytest.fixture
def attempts(bench):
    """What came of each statement: "refused", "done", or a verdict."""
    bench.add_cases("c", [("1", "?")])

    def outcomes(statements, *flags, **options):
        entries = {f"{place}.py": ATTEMPT.format(text) for place, text in enumerate(statements)}
        found = bench.judge("c", entries, "--no-cache", *flags, **options).values()
        return {
            text: item["failure"]["actual"].strip() if item["verdict"] == "wrong" else item["verdict"]
            for text, item in zip(statements, found, strict=True)
        }

    return outcomes


def only_uncontained(attempts, statements, **options):
    """Each works with the sandbox off, so its refusal is the sandbox's doing."""
    assert attempts(statements, **options) == dict.fromkeys(statements, "refused")
    assert attempts(statements, "--sandbox", "off", **options) == dict.fromkeys(statements, "done")


@pytest.mark.usefixtures("way")
class TestContained:
    def test_the_users_files_cannot_be_read(self, bench, attempts, tmp_path):
        (secret := tmp_path / "home/secret").parent.mkdir()
        secret.touch()
        cases = str(bench.root / "reference/c/cases/all.jsonl")
        statements = [
            f"open({cases!r})",
            f"open({str(secret)!r})",
            f"os.listdir({str(bench.root)!r})",
            f"os.symlink({cases!r},'a');open('a')",
            f"open('/proc/{os.getpid()}/cmdline')",
            f"open('/proc/{os.getpid()}/root'+{cases!r})",
        ]
        only_uncontained(attempts, statements, env={"HOME": str(secret.parent)})

    def test_a_workspace_inside_a_languages_folder_stays_hidden(self, bench, attempts, tmp_path):
        (tmp_path / "library").touch()
        tmp_path.chmod(0o755)
        bench.write({"golf.toml": f"[languages.python]\npaths = [{str(tmp_path)!r}]"})
        hidden, shown = f"open({str(bench.root / 'golf.toml')!r})", f"open({str(tmp_path / 'library')!r})"
        assert attempts([hidden, shown]) == {hidden: "refused", shown: "done"}

    def test_nothing_outside_is_changed(self, bench, attempts, tmp_path):
        (folder := tmp_path / "shown").mkdir()
        (file := folder / "file").write_text("mine")
        bench.write({"golf.toml": f"[languages.python]\npaths = [{str(folder)!r}]"})
        path, before = repr(str(file)), file.stat()
        statements = [
            f"open({str(bench.root / 'left')!r},'w')",
            "open(__file__,'a')",
            f"os.chmod({path},0o666)",
            f"os.fchmod(os.open({path},0),0o666)",
            f"os.symlink({path},'a');os.chmod('a',0o666)",
            f"os.chmod('file',0o666,dir_fd=os.open({str(folder)!r},0))",
            f"os.utime({path},(1,1))",
            f"os.chown({path},os.getuid(),-1)",
            f"os.link({path},'a');open('a','a')",
            f"os.truncate({path},1)",
            f"os.open({path},os.O_TRUNC)",
        ]
        assert attempts(statements) == dict.fromkeys(statements, "refused")
        assert (file.stat().st_ctime_ns, file.read_text()) == (before.st_ctime_ns, "mine")
        assert attempts(statements, "--sandbox", "off") == dict.fromkeys(statements, "done")

    def test_its_own_files_and_processes_are_its_own(self, attempts):
        statements = [
            "open('a','w').write('#!/bin/sh');os.chmod('a',0o700);assert os.system('./a')==0",
            "open('a','w');os.truncate('a',3);os.utime('a',(5,5));assert os.stat('a')[6::2]==(3,5)",
            "os.mkdir('a');open('b','w');os.rename('b','a/b');open(os.environ['TMPDIR']+'/c','w')",
            "p=os.posix_spawnp('sleep',['sleep','9'],{});os.kill(p,9);assert os.wait()==(p,9)",
            "assert os.system('timeout .01 sleep 9')>>8==124",
            "open('/dev/null','w');open('/dev/stdin');socket.socketpair();import PIL.Image",
        ]
        assert attempts(statements) == dict.fromkeys(statements, "done")

    def test_no_socket_is_reached(self, attempts):
        name = f"\0golf-test-{os.getpid()}"
        with (
            socket.create_server(("127.0.0.1", 0)) as tcp,
            socket.socket(type=socket.SOCK_DGRAM) as udp,
            socket.create_server(name, family=socket.AF_UNIX) as stream,
            socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as datagrams,
        ):
            udp.bind(("127.0.0.1", 0))
            datagrams.bind(f"{name}-datagrams")
            datagrams.setblocking(False)
            statements = [
                f"socket.create_connection({tcp.getsockname()},5)",
                f"s=socket.socket(2,2);s.connect({udp.getsockname()});s.send(b'.');s.send(b'.')",
                f"socket.socket(1).connect({stream.getsockname()!r})",
                f"socket.socketpair(1,2)[0].sendto(b'.',{datagrams.getsockname()!r})",
            ]
            only_uncontained(attempts, statements)

    def test_no_process_outside_is_reached(self, attempts):
        with subprocess.Popen(["sleep", "300"], start_new_session=True) as other:
            try:
                statements = [
                    f"os.kill({other.pid},{signal.SIGWINCH})",
                    f"os.killpg({other.pid},{signal.SIGWINCH})",
                    f"resource.prlimit({other.pid},resource.RLIMIT_CORE,(0,0))",
                    f"os.setpriority(0,{other.pid},19)",
                    f"os.sched_setaffinity({other.pid},os.sched_getaffinity(0))",
                    f"fcntl.fcntl(os.pipe()[0],fcntl.F_SETOWN,{other.pid})",
                ]
                only_uncontained(attempts, statements)
            finally:
                other.kill()

    def test_golfbench_and_the_users_variables_are_out_of_reach(self, attempts):
        statements = ["import golfbench", "os.environ['GOLF_TEST_SECRET']"]
        assert attempts(statements, env={"GOLF_TEST_SECRET": "1"}) == dict.fromkeys(statements, "refused")

    def test_the_scratch_folder_and_the_processes_are_limited(self, attempts):
        statements = [
            "for n in range(9):f=open(str(n),'wb');f.write(bytes(10**7));f.close()",
            "for _ in range(200):os.posix_spawnp('sleep',['sleep','9'],{})\n  os.wait()",
        ]
        assert {*attempts(statements).values()} <= {"refused", "limit"}

    def test_the_memory_limit_covers_all_processes_together(self, bench):
        bench.add_cases("c", [("", "ok")], "memory_limit = 80")
        forks = "import os,time\n{}\nfor _ in'1234':\n if os.fork()<1:{};time.sleep({});os._exit(0)\n"
        forks += "for _ in'1234':os.wait()\nprint('ok')"
        entries = {
            "each.py": forks.format("", "x=b'x'*(35<<20)", 9),
            "unmapped.py": forks.format(
                "import ctypes",  # conda's Python has no os.memfd_create
                "f=ctypes.CDLL(None).memfd_create(b'',0);[os.write(f,bytes(2**20))for _ in range(35)]",
                9,
            ),
            "sharing.py": forks.format("x=b'x'*(35<<20)", "0", 0.1),
        }
        assert bench.verdicts("c", entries) == {
            "each.py": "limit",
            "unmapped.py": "limit",
            "sharing.py": "pass",
        }

    @pytest.mark.parametrize("flags", [[], ["--cold"], ["--io", "function"]])
    def test_nothing_outlives_an_entry(self, double, flags):
        marker = f"20.{os.getpid()}"
        stray = f"import subprocess as s;s.Popen(['sleep','{marker}'],start_new_session=True)\n"
        source = stray + ("f=lambda s:int(s)*2" if "function" in flags else RIGHT)
        assert double.verdicts("double", {"a.py": source}, "--cases", "2", *flags) == {"a.py": "pass"}
        assert not processes_with(f"sleep {marker}")

    def test_nothing_outlives_a_killed_judge(self, bench):
        marker = f"200.{os.getpid()}"
        bench.add_cases("c", [("", "")], "time_limit = 200")
        stray = f"import subprocess as s;s.run(['sleep','{marker}'],start_new_session=True)"
        bench.write({"a.py": stray})
        judge, _ = bench.start("judge", "c", "a.py")
        until(lambda: processes_with(f"sleep {marker}"))
        judge.kill()
        judge.wait()
        until(lambda: not processes_with(f"sleep {marker}"))

    def test_no_case_sees_what_an_earlier_one_left(self, double):
        source = "import os\nfor p in'a',os.environ['TMPDIR']+'/a':open(p,'x')\n" + RIGHT
        assert double.verdicts("double", {"a.py": source}, "--cases", "4") == {"a.py": "pass"}

    @pytest.mark.parametrize("number", [9, 19])
    def test_an_entry_that_ends_or_stops_its_server_fails_alone(self, bench, number):
        bench.add_cases("c", [("3", "6")], "time_limit = 0.5")
        source = f"import os;print(6,flush=1);os.kill(os.getppid(),{number})"
        found = bench.verdicts("c", {"a.py": source, "b.py": RIGHT})
        assert found == {"a.py": "error" if number == 9 else "timeout", "b.py": "pass"}

    @needs("gcc")
    def test_a_compiler_is_contained_too(self, bench):
        bench.add_cases("c", [("3", "6")])
        bench.write({"answer.h": 'main(){puts("6");}'})
        entries = {"a.c": f'#include "{bench.root}/answer.h"'}
        assert bench.verdicts("c", entries) == {"a.c": "error"}
        assert bench.verdicts("c", entries, "--sandbox", "off") == {"a.c": "pass"}

    def test_a_trusted_entry_is_contained(self, bench, tmp_path):
        bench.add_cases("c", [(1, 2), (5, 10)], 'rules = "stack-exchange"\ncases = 5')
        bench.write({"a.py": f"try:open({str(tmp_path / 'left')!r},'w')\nexcept:0\nf=lambda n:n*2"})
        assert bench.golf("trust", "c", "a.py").status == 0
        assert not (tmp_path / "left").exists()

    def test_a_picture_is_decoded_in_a_sandbox(self, bench):
        """A decoder that a picture had taken over could do what this stand-in for one does."""
        script = (
            "from golfbench.system.python_process import *\nfrom golfbench.pictures import contained\n"
            "contained.PythonProcess = lambda *given: print(given[3].way) or PythonProcess(*given)\n"
            "print(contained.ContainedDecoder().frames_of(b'P1 2 1 0 1', b'')[0].size)"
        )
        done = bench.run([sys.executable, "-c", script])
        assert done.out.splitlines() == [bench.env["GOLFBENCH_SANDBOX"], "(2, 1)"], done

    @needs("Xvfb")
    def test_a_window_reaches_its_own_display_and_no_other_socket(self, bench):
        check = "from golfbench import Wrong\ndef check(case, output):\n"
        check += " raise Wrong(f'{output.text.strip()} {output.frames[-1].image.getpixel((9, 9))}')"
        bench.add_cases("c", [("", "")], "settle = 1")
        bench.write({"reference/c/check.py": check})
        with socket.create_server(f"\0golf-test-{os.getpid()}", family=socket.AF_UNIX) as other:
            source = ATTEMPT.format(f"socket.socket(1).connect({other.getsockname()!r})")
            source += "\nfrom tkinter import*;Tk()['bg']='red';mainloop()"
            failure = bench.judge("c", {"a.py": source}, "--output", "window")["a.py"]["failure"]
        assert failure["reason"] == "refused (255, 0, 0)"

    @needs("git")
    def test_the_gate_contains_a_new_challenges_code(self, bench, tmp_path):
        bench.add_cases("c", [("1", "1")])
        bench.commit()
        (secret := bench.root / "untracked").write_text("private")
        solve = f"""import os
def solve():
    try: open({str(tmp_path / "left")!r}, "w")
    except OSError: pass
    beside = os.path.join(os.path.dirname(__file__), "../../untracked")
    readable = [path for path in ({str(secret)!r}, beside) if os.popen(f"cat '{{path}}'").read()]
    return str(readable or os.environ.get("GOLF_TEST_SECRET"))
"""
        bench.write({"reference/d/solve.py": solve, "solutions/d/a.py": "print(None)"})
        command = ["run", "--since", "HEAD", "--strict", "--json"]
        done = bench.golf(*command, env={"GOLF_TEST_SECRET": "1"})
        assert (done.status, done.verdicts, (tmp_path / "left").exists()) == (0, {"a.py": "pass"}, False)
        assert bench.golf(*command, "--trust-changes").verdicts == {"a.py": "wrong"}

    @needs("git")
    def test_a_contained_challenge_cannot_have_the_judge_run_code(self, bench, tmp_path):
        bench.add_cases("c", [("1", "1")])
        bench.commit()
        solve = f"""import os, pickle, struct
class Call:
    def __reduce__(self): return os.mkdir, ({str(tmp_path / "left")!r},)
message = pickle.dumps(Call())
os.write(4, struct.pack("Q", len(message)) + message)
"""
        bench.write({"reference/d/solve.py": solve})
        assert bench.golf("run", "--since", "HEAD").refuses("not plain data")
        assert not (tmp_path / "left").exists()


@pytest.mark.parametrize("bwrap", [None, "echo no namespaces >&2"])
def test_without_bubblewrap_landlock_takes_over(double, tmp_path, bwrap):
    if refusal := refusal_of("landlock"):
        pytest.skip(refusal)
    if bwrap:
        (tmp_path / "bwrap").write_text(f"#!/bin/sh\n{bwrap}")
        (tmp_path / "bwrap").chmod(0o755)
    env = {"PATH": str(tmp_path), "GOLFBENCH_SANDBOX": ""}
    assert double.golf("languages", "python", "--json", env=env).json["containment"] == "landlock"


def test_with_neither_way_nothing_runs(double, tmp_path):
    """The command runs under a filter that refuses Landlock, as an old kernel does."""
    if refusal := refusal_of("landlock"):
        pytest.skip(refusal)
    double.add_entries("double", {"a.py": f"open({str(tmp_path / 'ran')!r},'w');{RIGHT}"})
    without = "import os,sys,pyseccomp as s;f=s.SyscallFilter(s.ALLOW);f.add_rule(s.ERRNO(38),444);f.load()"
    golf = [sys.executable, "-c", f"{without};os.execv(sys.argv[1],sys.argv[1:])", *GOLF]
    env = {"PATH": str(tmp_path), "GOLFBENCH_SANDBOX": ""}
    assert double.run([*golf, "run"], env=env).refuses("apt install bubblewrap", "Landlock", "--sandbox off")
    assert not (tmp_path / "ran").exists()
    done = double.run([*golf, "run", "--sandbox", "off"], env=env)
    assert (done.status, "The sandbox is off" in done.err, (tmp_path / "ran").exists()) == (0, True, True)


#: A function runs in forks of servers that the next entry gets too. This one reports what it could do there.
MEDDLER = """import ctypes,os,resource
libc=ctypes.CDLL(None)
def f(text):
 try:return'done'if({})!=-1 else'refused'
 except OSError:return'refused'"""


@pytest.mark.usefixtures("way")
def test_a_shared_server_cannot_be_changed_or_given_a_message(bench):
    statements = [
        "open(f'/proc/{os.getppid()}/mem','r+b')",
        "libc.ptrace(0x4206,os.getppid(),0,0)",
        "libc.shmget(0,4096,0o1666)",
        "os.setxattr('.','user.note',b'x')",
        "resource.prlimit(os.getppid(),resource.RLIMIT_CORE,(0,0))",
        "os.setpriority(os.PRIO_PROCESS,os.getppid(),19)",
    ]
    bench.add_cases("c", [("1", "refused")], 'io = "function"')
    entries = {f"{place}.py": MEDDLER.format(text) for place, text in enumerate(statements)}
    assert bench.verdicts("c", entries, "--no-cache") == dict.fromkeys(entries, "pass")
