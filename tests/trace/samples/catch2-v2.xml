<?xml version="1.0" encoding="UTF-8"?>
<Catch name="test">
  <Group name="test">
    <TestCase name="passes" tags="[clause:passes]" filename="test.cpp" line="3">
      <OverallResult success="true">
        <StdOut>
&lt;x>&amp;
        </StdOut>
      </OverallResult>
    </TestCase>
    <TestCase name="operator[], const" tags="[clause:fails]" filename="test.cpp" line="4">
      <Section name="s" filename="test.cpp" line="4">
        <Expression success="false" type="CHECK" filename="test.cpp" line="4">
          <Original>
            41 == 42
          </Original>
          <Expanded>
            41 == 42
          </Expanded>
        </Expression>
        <OverallResults successes="0" failures="1" expectedFailures="0"/>
      </Section>
      <OverallResult success="false"/>
    </TestCase>
    <TestCase name="asserts nothing" tags="[clause:empty]" filename="test.cpp" line="5">
      <OverallResult success="false"/>
    </TestCase>
    <TestCase name="may fail" tags="[!mayfail][clause:may-fail]" filename="test.cpp" line="6">
      <Expression success="false" type="CHECK" filename="test.cpp" line="6">
        <Original>
          false
        </Original>
        <Expanded>
          false
        </Expanded>
      </Expression>
      <OverallResult success="true"/>
    </TestCase>
    <OverallResults successes="1" failures="2" expectedFailures="1"/>
    <OverallResultsCases successes="1" failures="2" expectedFailures="1"/>
  </Group>
  <OverallResults successes="1" failures="2" expectedFailures="1"/>
  <OverallResultsCases successes="1" failures="2" expectedFailures="1"/>
</Catch>
