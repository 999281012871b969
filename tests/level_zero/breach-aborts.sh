#!/usr/bin/env bash
# usage: breach-aborts.sh COMMAND...
# Succeeds if the software driver aborts the command, and names the rule.
ulimit -c 0
output=$("$@" 2>&1)
status=$?
echo "$output"
((status != 77)) || exit 77
((status == 128 + 6)) && [[ $output == *"zeContextDestroy: a handle must not be used"* ]]
