"""A Windows of the test's own, under Wine 8. What Wine lacks is made up for here, never in what ships."""

import os
import subprocess

from tests.support.processes import program

SLOW = 900  # Seconds. An install writes some ten thousand files.
_PRNG = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


class Wine:
    def __init__(self, folder, display):
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),  # Wine links its user's folders to these.
            "LANG": "C.UTF-8",
            "TZ": "America/Denver",
            "DISPLAY": display,
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b",
        }
        self.run("winecfg", "-v", "win10")
        drive = folder / "wine/drive_c"
        (self.user,) = (home for home in (drive / "users").iterdir() if home.name != "Public")
        self.program = self.user / "AppData/Local/Programs/Seven Marks"
        # Rust extensions want this one function.
        (folder / "prng.def").write_text(_PRNG)
        library = drive / "windows/system32/bcryptprimitives.dll"
        linker = program("x86_64-w64-mingw32-ld")
        subprocess.run([linker, "--shared", "-e", "0", "-o", library, folder / "prng.def"], check=True)

    def run(self, *command, status=0):
        done = subprocess.run(
            [program("wine"), *map(str, command)],
            env=self.env,
            cwd=self.env["HOME"],
            input="",
            capture_output=True,
            text=True,
            timeout=SLOW,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    def start(self, *command):
        # Wine's handle for a file in place of a pipe is one that Python cannot start with.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.Popen([program("wine"), *command], env=self.env, cwd=self.env["HOME"], **pipes)

    def install(self, installer):
        self.run(installer, "/S")
        (self.program / "python/DLLs/_wmi.pyd").unlink()  # It calls a function that Wine lacks.

    def close(self):
        """End the programs of this prefix, and of no other."""
        subprocess.run([program("wineserver"), "--kill"], env=self.env)
