"""Runs a command in the project's own environment, and sets that up first if need be.

python3 run.py rulewright ask land_odds burma
python3 run.py pytest
"""

import hashlib
import os
import subprocess
import sys
import venv

ROOT = os.path.dirname(os.path.abspath(__file__))
ENVIRONMENT = os.path.join(ROOT, ".venv")
PROGRAMS = os.path.join(ENVIRONMENT, "Scripts" if os.name == "nt" else "bin")
EXTRAS = {"pytest": "[test]", "ruff": "[lint]", "mypy": "[lint]"}


def install(extras: str) -> None:
    """A stamp names what was installed, so that a changed pyproject.toml or a moved checkout installs again."""
    with open(os.path.join(ROOT, "pyproject.toml"), "rb") as file:
        stamp = os.path.join(
            ENVIRONMENT, f"installed-{hashlib.sha256(file.read() + (ROOT + extras).encode()).hexdigest()[:16]}"
        )
    if os.path.exists(stamp):
        return
    print(f"Setting up {ENVIRONMENT} ...", file=sys.stderr)
    if not os.path.exists(os.path.join(PROGRAMS, "pip.exe" if os.name == "nt" else "pip")):
        venv.create(ENVIRONMENT, with_pip=True)
    pip = [os.path.join(PROGRAMS, "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--editable", ROOT + extras], check=True, stdout=sys.stderr)
    with open(stamp, "w"):
        pass


def main(words: "list[str]") -> "int | str":
    if not words:
        return __doc__ or 2
    try:
        install(EXTRAS.get(words[0], ""))
        return subprocess.call([os.path.join(PROGRAMS, words[0]), *words[1:]])
    except subprocess.CalledProcessError:
        return "The set-up failed, for the reason given above."
    except FileNotFoundError:
        return f"The environment has no command `{words[0]}`. Try `rulewright {' '.join(words)}`."
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.version_info >= (3, 11) else "Rulewright needs Python 3.11 or later.")
