#!/bin/sh
# usage: instead-of.sh COMPILER USUAL_COMPILER ARGUMENT...
# A compiler launcher for CMake, which has no other way to give one target another compiler.
compiler=$1
shift 2
exec "$compiler" "$@"
