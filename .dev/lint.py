"""Checks the format of every source file and runs the linters. `./dev lint` starts it.

clang-tidy is slow, so a file that passed is remembered by a hash of its flags, the checks,
its text and the text of every project header that it includes.
"""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(r'^\s*#\s*(?:include|define HWY_TARGET_INCLUDE)\s+"([^"]+)"', re.MULTILINE)
SHELL_SCRIPTS = ["dev", ".ci/run"]


def project_files(*patterns: str) -> list[str]:
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "--", *patterns]
    names = subprocess.check_output(listing, cwd=ROOT, text=True).splitlines()
    return [name for name in names if (ROOT / name).exists()]


def passes(*command: str) -> bool:
    return subprocess.run(command, cwd=ROOT, check=False).returncode == 0


@functools.cache
def direct_includes(file: Path) -> list[Path]:
    names = INCLUDE.findall(file.read_text(encoding="utf-8"))
    folders = (file.parent, ROOT / "src", ROOT / "tests")
    return [folder / name for name in names for folder in folders if (folder / name).is_file()]


def with_includes(file: Path) -> list[Path]:
    found, waiting = {file}, [file]
    while waiting:
        new = set(direct_includes(waiting.pop())) - found
        found |= new
        waiting += new
    return sorted(found)


@functools.cache
def system_includes(compiler: str) -> list[str]:
    """Flags that make clang read the standard library of the compiler that builds the project."""
    probe = [compiler, "-xc++", "-E", "-v", os.devnull]
    report = subprocess.run(probe, capture_output=True, text=True, check=True).stderr
    listed = report.partition("<...> search starts here:")[2].partition("End of search")[0].split()
    folders = [Path(folder).resolve() for folder in listed]
    # GCC's own intrinsics do not parse in clang, which must find its own first.
    return ["-nostdinc++", "-nostdlibinc"] + [
        f"-isystem{folder}" if "c++" in folder.parts else f"-idirafter{folder}"
        for folder in folders
    ]


def tidy(file: Path, command: str, cache: Path) -> bool:
    compiler, *flags = shlex.split(command)
    flags = [flag for flag in flags[: flags.index("-o")] if not flag.startswith(("-W", "-O"))]
    flags += system_includes(compiler)
    digest = hashlib.sha256((sys.prefix + " ".join(flags)).replace(str(ROOT), "").encode())
    settings = [folder / ".clang-tidy" for folder in file.parents if folder.is_relative_to(ROOT)]
    for source in [*filter(Path.exists, settings), *with_includes(file)]:
        digest.update(source.read_bytes())
    stamp = cache / digest.hexdigest()
    if stamp.exists():
        return True
    check = ["clang-tidy", "--quiet", str(file), "--", *flags]
    done = subprocess.run(check, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
        return False
    stamp.touch()
    return True


def tidy_all(names: list[str], cache: Path) -> bool:
    cache.mkdir(parents=True, exist_ok=True)
    entries = json.loads((ROOT / "build/compile_commands.json").read_text(encoding="utf-8"))
    commands = {Path(entry["file"]).resolve(): entry["command"] for entry in entries}
    files = [ROOT / name for name in names if name.endswith(".cpp")]
    unbuilt = [file for file in files if file not in commands]
    for file in unbuilt:
        print(f"{file}: no target builds this file")
    built = [file for file in files if file in commands]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda file: tidy(file, commands[file], cache), built))
    return all(results) and not unbuilt


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", help="check only the C++ under these paths")
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--format", action="store_true", help="rewrite files instead of checking")
    args = parser.parse_args()

    cpp = [name for name in project_files(*args.paths) if name.endswith((".cpp", ".h"))]
    # Python under assets/ and tests/*/scripts/ is input to gatherscope, not tooling.
    python = project_files(".dev/*.py", "src/*.py", "tests/*.py", ":!tests/*/scripts/*")
    if args.format:
        formatted = passes("clang-format", "-i", *cpp), passes("ruff", "format", "-q", *python)
        return 0 if all(formatted) else 1

    tools = [name for name in python if not name.startswith("tests/")]
    results = {
        "clang-format": passes("clang-format", "--dry-run", "--Werror", *cpp),
        "clang-tidy": tidy_all(cpp, args.cache),
    }
    if not args.paths:
        results |= {
            "ruff": passes("ruff", "check", "-q", *python),
            "ruff format": passes("ruff", "format", "-q", "--check", *python),
            "mypy": passes("mypy", f"--cache-dir={args.cache}/mypy", *tools),
            "shellcheck": passes("shellcheck", "-x", *SHELL_SCRIPTS, *project_files("*.sh")),
            "actionlint": passes("actionlint"),
        }
    for name, ok in results.items():
        print(f"{name}: {'ok' if ok else 'FAILED'}")
    return 0 if all(results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
