<?xml version="1.0" encoding="utf-8"?>
<testsuites><testsuite name="pytest" errors="0" failures="0" skipped="0" tests="1" time="0.321" timestamp="2026-12-29T08:42:03.421826">
<testcase classname="test_p" name="test_xpass" time="0.001"><properties><property name="clause" value="e" /></properties></testcase>
<testcase time="0.001" />
</testsuite></testsuites>
