"""Long calls leave the interpreter free. Each test has a process of its own, in case one hangs."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and fork")


def output(source):
    line = [sys.executable, "-c", source]
    return subprocess.run(line, stdout=subprocess.PIPE, text=True, timeout=120, check=True).stdout


@pytest.mark.parametrize(
    "call",
    [
        "verify('sum', deck=725, hand=6, max_hands=10**15)",
        "verify('sum', deck=range(700, 725), hand=6, max_hands=10**15)",
        "solve(deck=99, hand=4, face_down=True, time_limit=10**4)",
    ],
)
def test_another_thread_runs_and_its_interrupt_stops_the_call(call):
    source = f"""
import cardtrick, os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    cardtrick.{call}
except KeyboardInterrupt:
    print(cardtrick.limit().lower)
"""
    assert output(source) == "124\n"


def test_a_forked_child_can_work_in_parallel():
    source = """
import cardtrick, multiprocessing
cardtrick.verify("cyclic")
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply(cardtrick.verify, ["cyclic"]).wins)
"""
    assert output(source) == "2598960\n"
