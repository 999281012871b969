<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="13" name="AllTests">
  <testsuite name="BDeathTest" tests="0">
  </testsuite>
  <testsuite name="A" tests="0">
  </testsuite>
  <testsuite name="B" tests="2">
    <testcase name="works" file="g.cpp" line="6" />
    <testcase name="ends" file="g.cpp" line="11" />
  </testsuite>
  <testsuite name="S" tests="0">
  </testsuite>
  <testsuite name="D" tests="0">
  </testsuite>
  <testsuite name="K" tests="0">
  </testsuite>
  <testsuite name="I/P" tests="0">
  </testsuite>
</testsuites>
