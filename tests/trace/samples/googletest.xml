<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="11" failures="3" disabled="1" errors="0" time="0.002" timestamp="2026-12-29T08:42:02.053" name="AllTests">
  <testsuite name="BDeathTest" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.002" timestamp="2026-12-29T08:42:02.053">
    <testcase name="dies" file="g.cpp" line="10" status="run" result="completed" time="0.002" timestamp="2026-12-29T08:42:02.053" classname="BDeathTest">
      <properties>
        <property name="clause" value="dies"/>
      </properties>
    </testcase>
  </testsuite>
  <testsuite name="A" tests="1" failures="1" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-29T08:42:02.055">
    <testcase name="works" file="g.cpp" line="5" status="run" result="completed" time="0" timestamp="2026-12-29T08:42:02.055" classname="A">
      <failure message="g.cpp:5&#x0A;Value of: false&#x0A;  Actual: false&#x0A;Expected: true" type=""><![CDATA[g.cpp:5
Value of: false
  Actual: false
Expected: true]]></failure>
      <properties>
        <property name="clause" value="a"/>
      </properties>
    </testcase>
  </testsuite>
  <testsuite name="B" tests="6" failures="1" disabled="1" skipped="1" errors="0" time="0" timestamp="2026-12-29T08:42:02.055">
    <testcase name="works" file="g.cpp" line="6" status="run" result="completed" time="0" timestamp="2026-12-29T08:42:02.055" classname="B">
      <properties>
        <property name="clause" value="b"/>
      </properties>
    </testcase>
    <testcase name="DISABLED_off" file="g.cpp" line="7" status="notrun" result="suppressed" time="0" timestamp="1970-01-01T00:00:00.000" classname="B" />
    <testcase name="skips" file="g.cpp" line="8" status="run" result="skipped" time="0" timestamp="2026-12-29T08:42:02.055" classname="B">
      <skipped message="g.cpp:8&#x0A;why"><![CDATA[g.cpp:8
why]]></skipped>
      <properties>
        <property name="clause" value="skips"/>
      </properties>
    </testcase>
    <testcase name="failskip" file="g.cpp" line="9" status="run" result="completed" time="0" timestamp="2026-12-29T08:42:02.055" classname="B">
      <failure message="g.cpp:9&#x0A;Value of: false&#x0A;  Actual: false&#x0A;Expected: true" type=""><![CDATA[g.cpp:9
Value of: false
  Actual: false
Expected: true]]></failure>
      <skipped message="g.cpp:9&#x0A;why"><![CDATA[g.cpp:9
why]]></skipped>
      <properties>
        <property name="clause" value="failskip"/>
      </properties>
    </testcase>
    <testcase name="ends" file="g.cpp" line="11" status="run" result="completed" time="0" timestamp="2026-12-29T08:42:02.055" classname="B">
      <properties>
        <property name="clause" value="ends"/>
      </properties>
    </testcase>
    <testcase name="rep" file="g.cpp" line="12" status="run" result="completed" time="0" timestamp="2026-12-29T08:42:02.055" classname="B">
      <properties>
        <property name="clause" value="rep"/>
      </properties>
    </testcase>
  </testsuite>
  <testsuite name="S" tests="1" failures="0" disabled="0" skipped="1" errors="0" time="0" timestamp="2026-12-29T08:42:02.055">
    <testcase name="t" file="g.cpp" line="17" status="run" result="skipped" time="0" timestamp="1970-01-01T00:00:00.000" classname="S">
      <skipped message="g.cpp:17&#x0A;"><![CDATA[g.cpp:17
]]></skipped>
    </testcase>
  </testsuite>
  <testsuite name="I/P" tests="2" failures="1" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-29T08:42:02.055">
    <testcase name="p/0" value_param="1" file="g.cpp" line="14" status="run" result="completed" time="0" timestamp="2026-12-29T08:42:02.055" classname="I/P">
      <properties>
        <property name="clause" value="p"/>
      </properties>
    </testcase>
    <testcase name="p/1" value_param="2" file="g.cpp" line="14" status="run" result="completed" time="0" timestamp="2026-12-29T08:42:02.055" classname="I/P">
      <failure message="g.cpp:14&#x0A;Expected equality of these values:&#x0A;  GetParam()&#x0A;    Which is: 2&#x0A;  1" type=""><![CDATA[g.cpp:14
Expected equality of these values:
  GetParam()
    Which is: 2
  1]]></failure>
      <properties>
        <property name="clause" value="p"/>
      </properties>
    </testcase>
  </testsuite>
</testsuites>
