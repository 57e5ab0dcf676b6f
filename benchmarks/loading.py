"""Processor time and peak memory of loading texts, each in a new process, beside a baseline.

SUTURA_MIRROR=folder python benchmarks/loading.py
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

MIRROR = Path(os.environ["SUTURA_MIRROR"])
NOVELS = MIRROR / "computationalstylistics/A_Small_Collection_of_British_Fiction/corpus"
OSIS = MIRROR / "openscriptures/morphhb/wlc"
MEASURE = """
import re, resource, time
from pathlib import Path
from sutura.loading import load_text
start = time.process_time()
{task}
seconds = time.process_time() - start
print(f"{{seconds:6.2f}} s {{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024:5}} MB")
"""
TASKS = {
    "wlc, baseline: only parse its source": (
        f"from lxml import etree\nfor f in Path({str(OSIS)!r}).iterdir(): etree.parse(f)"
    ),
    "wlc, first time": "load_text('wlc')",
    "wlc, again": "load_text('wlc')",
    "sblgnt, first time": "load_text('sblgnt')",
    "sblgnt, again": "load_text('sblgnt')",
    "25 novels, baseline: only find \\w+": (
        f"for f in Path({str(NOVELS)!r}).iterdir(): re.findall(r'\\w+', f.read_text('utf-8'))"
    ),
    "25 novels, unanalysed, first time": f"load_text({str(NOVELS)!r})",
    "25 novels, unanalysed, again": f"load_text({str(NOVELS)!r})",
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        for name, task in TASKS.items():
            print(f"{name:40}", end="", flush=True)
            command = [sys.executable, "-c", MEASURE.format(task=task)]
            subprocess.run(command, env=os.environ | {"SUTURA_CACHE": cache}, check=True)
