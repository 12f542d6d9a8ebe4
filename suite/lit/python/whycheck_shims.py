"""Puts whycheck's drop-in in front of each FileCheck that a test could reach: on its PATH, in a substitution, or in a variable.

A shim is a script with FileCheck's name. It tells the drop-in where to record the call, and which program the suite would have run.
"""
from __future__ import annotations

import functools
import glob
import hashlib
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from typing import Any, Optional, Tuple

import whycheck_plan as plan

NAMES = ("FileCheck", "filecheck")
FULL_PATH = re.compile(r"(?<![\w/.+@%-])(?:/[\w.+@~-]+)+/(?:FileCheck|filecheck)(?:-\d+)?(?![\w/.+-])")
# Each is a shim's name, and the suite's own program of that name if it has one.
Programs = Tuple[Tuple[str, Optional[str]], ...]


@functools.lru_cache(maxsize=None)
def llvm_release(program: str, path: str) -> str:
    """The major version of an LLVM FileCheck. Empty for any other program."""
    # Starting each old release on PATH would delay every run, and they judge every call whatever they say.
    named = re.search(r"/FileCheck-(\d+)$", program)
    if named and int(named[1]) < 22:
        return named[1]
    try:
        said = subprocess.run([program, "--version"], env={**os.environ, "PATH": path}, stdin=subprocess.DEVNULL, capture_output=True, timeout=20).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
    found = re.search(rb"LLVM version (\d+)\.", said)
    return found[1].decode() if found else ""


def script_for(folder: str, own: str | None, path: str) -> str:
    """The variables are those of suite/recording.hpp."""
    if own and os.path.samefile(own, plan.DROP_IN):
        own = None
    variables = {"WHYCHECK_RECORD_MODE": plan.RECORD_MODE, "WHYCHECK_OWN_FILECHECK": own or "", "WHYCHECK_OWN_RELEASE": llvm_release(own, path) if own else ""}
    settings = " ".join(f"{name}={shlex.quote(value)}" for name, value in variables.items())
    return f"""#!/bin/sh
# The suite's own program may be a wrapper, which must not find this shim again.
case $PATH in *{folder}:*) PATH=${{PATH%%{folder}:*}}${{PATH#*{folder}:}} ;; esac
case $FILECHECK in {folder}/*) unset FILECHECK ;; esac
calls={shlex.quote(plan.RECORDINGS)}
WHYCHECK_RECORD=${{WHYCHECK_TEST_CALLS:-$calls}} {settings} exec {shlex.quote(plan.DROP_IN)} "$@"
"""


@functools.lru_cache(maxsize=None)
def folder_for(programs: Programs, path: str) -> str:
    """Several workers may make the same folder at once, so each fills its own and the first renames it."""
    folder = str(plan.FOLDER / ("bin-" + hashlib.sha256(ascii(programs).encode()).hexdigest()[:8]))
    if not os.path.exists(folder):
        draft = tempfile.mkdtemp(dir=plan.FOLDER)
        for name, own in programs:
            with open(os.open(os.path.join(draft, name), os.O_WRONLY | os.O_CREAT, 0o700), "wb") as script:
                script.write(os.fsencode(script_for(folder, own, path)))
        try:
            os.rename(draft, folder)
        except OSError:
            shutil.rmtree(draft)
    return folder


def fallback_folder() -> str:
    """For a suite that has no FileCheck of its own."""
    return folder_for(tuple((name, None) for name in NAMES), "")


@functools.lru_cache(maxsize=None)
def folder_ahead_of(path: str) -> str:
    folders = [os.path.abspath(each) for each in path.split(os.pathsep) if each != fallback_folder()]
    versioned = {os.path.basename(each) for folder in folders for each in glob.glob(os.path.join(glob.escape(folder), "FileCheck-[0-9][0-9]"))}
    return folder_for(tuple((name, shutil.which(name, path=os.pathsep.join(folders))) for name in (*NAMES, *sorted(versioned))), path)


def shim_for(program: str, path: str) -> str:
    name = os.path.basename(program)
    if program.startswith(str(plan.FOLDER)):
        return os.path.join(folder_ahead_of(path), name)
    return os.path.join(folder_for(((name, program),), path), name) if shutil.which(program) else program


def with_shims(text: Any, path: str) -> Any:
    """A substitution's value need not be a string."""
    return FULL_PATH.sub(lambda found: shim_for(found[0], path), text) if isinstance(text, str) and "heck" in text else text


def put_in_front(config: Any) -> None:
    environment = config.environment
    path = environment.get("PATH", os.defpath)
    config.substitutions = [(name, with_shims(value, path)) for name, value in config.substitutions]
    environment.update({name: with_shims(value, path) for name, value in environment.items()})
    environment["PATH"] = folder_ahead_of(path) + os.pathsep + path
    environment.setdefault("FILECHECK", os.path.join(folder_ahead_of(path), "FileCheck"))
