<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="1" failures="0" disabled="0" errors="0" time="0" timestamp="2026-12-29T08:42:02.066" name="AllTests">
  <testsuite name="B" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-29T08:42:02.066">
    <testcase name="works" file="g.cpp" line="6" status="run" result="completed" time="0" timestamp="2026-12-29T08:42:02.066" classname="B">
      <properties>
        <property name="clause" value="b"/>
      </properties>
    </testcase>
  </testsuite>
  <testsuite name="NonTestSuiteFailure" tests="1" failures="1" disabled="0" skipped="0" errors="0" time="0" timestamp="1970-01-01T00:00:00.000">    <testcase name="" status="run" result="completed" classname="" time="0" timestamp="1970-01-01T00:00:00.000">
      <failure message="g.cpp:22&#x0A;Failed&#x0A;envdown" type=""><![CDATA[g.cpp:22
Failed
envdown]]></failure>
    </testcase>
  </testsuite>
</testsuites>
