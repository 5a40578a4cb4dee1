"""Records what real PyTorch prints for every lesson, for course_test.cpp to compare with.

Run it with a Python that has torch, after changing a lesson's code.
"""

import contextlib
import io
from pathlib import Path

import torch

HERE = Path(__file__).resolve().parent


def output_of(lesson: Path) -> str:
    torch.manual_seed(0)
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed):
        exec(compile(lesson.read_text(encoding="utf-8"), lesson.name, "exec"), {})
    return printed.getvalue()


def main() -> None:
    lessons = sorted((HERE.parents[1] / "assets" / "lessons").glob("*.py"))
    sections = [f"=== {path.stem.partition('-')[2]}\n{output_of(path)}" for path in lessons]
    (HERE / "pytorch_output.txt").write_text("".join(sections), encoding="utf-8")


if __name__ == "__main__":
    main()
