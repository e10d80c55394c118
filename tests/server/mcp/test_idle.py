import subprocess
import sys
from threading import Event

from server.mcp.idle import IdleTime

# A real server, whose warm-up never ends and says when it has been through the real steps.
SERVER = """
import itertools, sys
from cli.main import main
from server.mcp import app

steps = app.warm_up_steps()
done = [lambda: print("warm", file=sys.stderr, flush=True)]
app.warm_up_steps = lambda: itertools.chain(steps, done, itertools.repeat(int))
sys.exit(main())
"""


def test_steps_wait_until_no_call_is_running():
    idle, ran = IdleTime(0.001), Event()
    call = idle.paused()
    call.__enter__()
    with idle.spent_on([ran.set]):
        with idle.paused():
            pass
        assert not ran.wait(0.05)
        call.__exit__(None, None, None)
        assert ran.wait(30)


def test_steps_not_begun_are_dropped():
    ran = Event()
    with IdleTime(3600).spent_on([ran.set]):
        pass
    assert not ran.is_set()


def test_a_stdio_server_warms_up_without_a_store_and_exits_in_the_middle_of_it(tmp_path):
    command, pipe = (
        [sys.executable, "-c", SERVER, "serve", f"--db-path={tmp_path / 'no.db'}"],
        subprocess.PIPE,
    )
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as server:
        try:
            server.stderr.readline()  # which store it serves
            assert server.stderr.readline() == "warm\n"
            assert server.communicate(timeout=60) == ("", "")
        finally:
            server.kill()
    assert server.returncode == 0
    assert list(tmp_path.iterdir()) == []
