#!/bin/sh
# Starts the fuzzer's corpus from the formulas in the tests' tables, one in each file.
set -eu
cd "$(dirname "$0")"
mkdir -p corpus/formula
sed -n 's/^ *\(.* | \)\{0,1\}\(.*\) -> .*/\2/p' ../tests/formula/evaluate.rs ../tests/simplify/*.rs |
  split -l 1 - corpus/formula/seed-
