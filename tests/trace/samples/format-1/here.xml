<testsuite>
  <testcase classname="Small" name="works" file="stack.cc" line="1" clause="steps pop-empty"/>
  <testcase classname="Large" name="works" file="stack.cc" line="2" clause="limit"/>
</testsuite>
