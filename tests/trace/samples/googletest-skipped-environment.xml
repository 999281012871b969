<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="1" failures="0" disabled="0" errors="0" time="0" timestamp="2026-12-29T08:42:02.086" name="AllTests">
  <testsuite name="B" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0" timestamp="1970-01-01T00:00:00.000">
    <testcase name="works" file="g.cpp" line="6" status="run" result="completed" time="0" timestamp="1970-01-01T00:00:00.000" classname="B" />
  </testsuite>
</testsuites>
