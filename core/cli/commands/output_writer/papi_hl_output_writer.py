#!/bin/sh
# Runs Papillon's papi_hl_output_writer: the one beside this file, or else the one in PATH.
# This is both a shell script and a Python program, so it works with Python and without.
# shellcheck disable=all  # it would read the Python too
""":"
PATH=$(dirname "$(readlink -f "$0")"):$PATH exec papi_hl_output_writer "$@"
"""
import os
import sys

folder = os.path.dirname(os.path.realpath(__file__))
os.environ["PATH"] = folder + os.pathsep + os.environ.get("PATH", os.defpath)
os.execvp("papi_hl_output_writer", ["papi_hl_output_writer"] + sys.argv[1:])
