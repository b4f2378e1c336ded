"""Reading a résumé in a process of its own.

A few bytes of PDF, XML or HTML can stand for gigabytes, and PDFium ends its process when memory runs out.
"""

import json
import pickle
import subprocess
import sys

from seam.machine import confine
from zones.careervector.resumes.reading.files import file_text, is_plain, pasted_text
from zones.careervector.resumes.reading.limits import MAX_MEMORY, MAX_SECONDS, TOO_HEAVY, Unreadable


def resume_text(content: bytes | str) -> str:
    """Of a file, or of pasted text."""
    if is_plain(content):
        return _text(content)
    done = subprocess.run([sys.executable, "-Pm", __name__], input=pickle.dumps(content), capture_output=True)
    if done.returncode:
        raise Unreadable(TOO_HEAVY)
    answer: dict[str, str] = json.loads(done.stdout)
    if "refusal" in answer:
        raise Unreadable(answer["refusal"])
    return answer["text"]


def _text(content: bytes | str) -> str:
    return file_text(content) if isinstance(content, bytes) else pasted_text(content)


if __name__ == "__main__":
    confine(memory=MAX_MEMORY, seconds=MAX_SECONDS)
    try:
        json.dump({"text": _text(pickle.load(sys.stdin.buffer))}, sys.stdout)
    except Unreadable as refusal:
        json.dump({"refusal": str(refusal)}, sys.stdout)
