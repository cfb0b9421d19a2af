"""Put the server and its libraries, as pure Python with their licences, in dist/server."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CLIENT = Path(__file__).resolve().parent.parent
TARGET = CLIENT / "dist" / "server"
OLDEST_PYTHON = "3.11"
# Compiled speed-ups, which each library can do without, and what records this machine's paths.
LEFT_OUT = ("bin", "Scripts", "_yaml", "**/*.so", "**/*.pyd", "*.dist-info/direct_url.json", "*.dist-info/RECORD")


def pip(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments], check=True)


def main() -> None:
    shutil.rmtree(TARGET, ignore_errors=True)
    with tempfile.TemporaryDirectory() as wheels:
        pip("wheel", "--no-deps", "--wheel-dir", wheels, CLIENT.parent)
        options = ("--no-compile", "--only-binary", ":all:", "--python-version", OLDEST_PYTHON)
        pip("install", "--target", TARGET, *options, *Path(wheels).glob("*.whl"))
    for path in [path for pattern in LEFT_OUT for path in TARGET.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
    for library in TARGET.glob("*.dist-info"):
        has_licence = any(path.name.upper().startswith(("LICEN", "COPYING")) for path in library.rglob("*"))
        if not has_licence and not library.name.startswith("skillgauge-"):
            sys.exit(f"{library.name} holds no licence, so it cannot be bundled.")


if __name__ == "__main__":
    main()
