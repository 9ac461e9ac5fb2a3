"""`make bench`, or `make bench ONLY="fit load"`. Each part runs in a process of its own. Run nothing else meanwhile."""

import subprocess
import sys

PARTS = ("fit", "functions", "verdicts", "firth", "files", "frames", "pages", "workbench", "load")

for part in sys.argv[1:] or PARTS:
    print(f"\n## {part}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{part}"], check=True)
