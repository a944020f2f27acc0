#!/bin/sh
# Lets a validator that exits with 0 for a valid input be called as a Kattis input validator.
here=$(dirname "$0")
program() { "$here/PROGRAM" "$@"; }

program "$@"
case $? in
0 | 42) exit 42 ;;
*) exit 43 ;;
esac
