// Breaches of the rules for handles, queues and asynchronous errors.

#include "check/examples.hpp"

#include <catch2/catch_test_macros.hpp>

TEST_CASE("reported: a queue is used after it has been moved from",
          "[clause:reference-moved-from]") {
  examples::check_both_forms("reference-moved-from");
}

TEST_CASE("reported: an event is waited for after it has been moved from",
          "[clause:reference-moved-from]") {
  examples::check_both_forms("reference-moved-from.event");
}

TEST_CASE("reported: a queue is made in a context that has been moved from",
          "[clause:reference-moved-from]") {
  examples::check_both_forms("reference-moved-from.context");
}

TEST_CASE("reported: an accessor is made for a buffer that has been moved from",
          "[clause:reference-moved-from]") {
  examples::check_both_forms("reference-moved-from.buffer");
}

TEST_CASE("reported: a shortcut's kernel captures an accessor",
          "[clause:queue-shortcut-no-accessors]") {
  examples::check_both_forms("queue-shortcut-no-accessors");
}

TEST_CASE("reported: an event is asked for an error after its queue is gone",
          "[clause:async-error-destroyed-queue]") {
  examples::check_both_forms("async-error-destroyed-queue");
}

TEST_CASE("reported: a device is queried after it has been moved from",
          "[clause:reference-moved-from]") {
  examples::check_both_forms("reference-moved-from.query");
}

TEST_CASE("reported: a placeholder is required of a handler after its submission",
          "[clause:handler-used-after-submit]") {
  examples::check_both_forms("handler-used-after-submit.require");
}
