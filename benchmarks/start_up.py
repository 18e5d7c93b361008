"""A warm one-sentence command against a bare script that loads the model and decodes as much.

python benchmarks/start_up.py
"""

import os
import statistics
import subprocess
import sys
import time

import code4logic
from code4logic.models.embedded import thread_count
from code4logic.models.fetch import DEFAULT_MODEL, model_file

SENTENCE = "Every whale is a mammal."
RUNS = 25
BARE = """
import sys, xllamacpp
options = xllamacpp.CommonParams()
options.model.path, options.n_ctx, options.verbosity = sys.argv[1], 512, -1
options.cpuparams.n_threads = options.cpuparams_batch.n_threads = int(sys.argv[2])
options.warmup = options.fit_params = False
request = {"prompt": sys.argv[3], "n_predict": int(sys.argv[4]), "ignore_eos": True}
assert xllamacpp.Server(options).handle_completions(request)["usage"]["completion_tokens"]
"""


def measure(*arguments: object) -> tuple[float, float]:
    """Seconds, and megabytes at the peak."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / 1024


if sys.argv[1:] == ["--describe"]:
    row = code4logic.translate(SENTENCE, code4logic.Settings(cache=False))
    print(row.usage.reply_tokens, row.prompt)
    sys.exit()

described = subprocess.check_output([sys.executable, __file__, "--describe"], text=True)
tokens, prompt = described.rstrip("\n").split(" ", 1)
commands = {
    "command": ("-m", "code4logic", "translate", SENTENCE, "--no-cache"),
    "bare": ("-c", BARE, model_file(DEFAULT_MODEL), thread_count(), prompt, tokens),
}
runs = [{name: measure(*command) for name, command in commands.items()} for _ in range(RUNS)]
seconds = {name: statistics.median(run[name][0] for run in runs) for name in commands}
for name in commands:
    print(f"{name:8} {seconds[name]:.2f} s, {max(run[name][1] for run in runs):.0f} MB")
low, median, high = statistics.quantiles(run["command"][0] / run["bare"][0] for run in runs)
print(f"ratio    {median:.2f}, quartiles {low:.2f} and {high:.2f} ({tokens} tokens, {RUNS} pairs)")
