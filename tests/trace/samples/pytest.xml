<?xml version="1.0" encoding="utf-8"?>
<testsuites><testsuite name="pytest" errors="2" failures="1" skipped="2" tests="8" time="0.071" timestamp="2026-12-29T08:42:02.778242">
<testcase classname="test_p" name="test_ok" time="0.001"><properties><property name="clause" value="a" /></properties></testcase>
<testcase classname="test_p" name="test_fail_down" time="0.001"><failure message="assert 0">E   assert 0</failure></testcase>
<testcase classname="test_p" name="test_fail_down" time="0.000"><properties><property name="clause" value="b" /></properties><error message="failed on teardown with &quot;Exception: down&quot;">E   Exception: down</error></testcase>
<testcase classname="test_p" name="test_ok_down" time="0.004"><properties><property name="clause" value="c" /></properties><error message="failed on teardown with &quot;Exception: down&quot;">E   Exception: down</error></testcase>
<testcase classname="test_p" name="test_xfail" time="0.001"><properties><property name="clause" value="d" /></properties><skipped type="pytest.xfail" message="" /></testcase>
<testcase classname="test_p" name="test_xpass" time="0.000"><properties><property name="clause" value="e" /></properties></testcase>
<testcase classname="test_p" name="test_skip" time="0.005"><properties><property name="clause" value="f" /></properties><skipped type="pytest.skip" message="no">test_p.py:13: no</skipped></testcase>
<testcase classname="test_p" name="test_last" time="0.000" />
</testsuite></testsuites>
