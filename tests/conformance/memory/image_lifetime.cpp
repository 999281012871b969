// Where the pixels of an image come from, and where they go when it is destroyed.

#include "image_support.hpp"
#include "support/blocking.hpp"
#include "support/child.hpp"
#include "support/errors.hpp"

#include <iterator>
#include <optional>
#include <stdexcept>
#include <vector>

namespace {

using namespace image_support;
using sycl::range;
using image = sycl::unsampled_image<1>;

pixel first_pixel(image& subject) {
  return channels(subject.get_host_access<sycl::int4, sycl::access_mode::read>().read(0));
}

pixel first_pixel(sycl::sampled_image<1>& subject) {
  return channels(subject.get_host_access<sycl::int4>().read(0.25F));
}

/// An output iterator that throws whatever it is given.
struct refusing_iterator {
  using iterator_category = std::output_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = void;
  using reference = void;

  struct slot {
    template <class T>
    const slot& operator=(const T& /*value*/) const { // NOLINT(misc-unconventional-assign-operator)
      throw std::runtime_error("no room");
    }
  };
  slot operator*() const { return {}; }
  refusing_iterator& operator++() { return *this; }
  refusing_iterator operator++(int) { return *this; }
};

/// Destroys an image that a command of `queue` has written, and whose write-back fails.
void fail_to_write_back(sycl::queue& queue) {
  image subject(integers, range(1));
  subject.set_final_data(refusing_iterator());
  paint_later(queue, subject, 1, [] {});
}

/// Whether the destructor of a sampled image waits for a host task that reads it.
bool sampled_image_waits(std::shared_ptr<const void> data, bool keeps_data) {
  sycl::queue queue;
  std::optional<sycl::sampled_image<1>> sampled(std::in_place, data, integers, nearest, range(1));
  if (!keeps_data) data.reset();
  support::gate held;
  queue.submit([&](sycl::handler& group) {
    const auto pixels = sampled->get_access<sycl::int4, sycl::image_target::host_task>(group);
    group.host_task([pixels, wait = held.waiter()] {
      wait();
      pixels.read(0.25F);
    });
  });
  return support::blocks_until_open(held, [&] { sampled.reset(); });
}

} // namespace

TEST_CASE("An image without host data writes back only where it is told to",
          "[clause:image-no-host-data]") {
  pixel asked{};
  for (const bool has_destination : {false, true}) {
    {
      image subject(integers, range(1));
      if (has_destination) subject.set_final_data(asked.data());
      paint(subject, 2);
      CHECK(first_pixel(subject) == grey(2));
    }
    CHECK(asked == grey(has_destination ? 2 : 0));
  }
}

TEST_CASE("An image starts with its host data",
          "[clause:image-host-data][clause:sampled-image-host-data]") {
  pixel data = grey(4);
  image unsampled(&data, integers, range(1));
  CHECK(first_pixel(unsampled) == grey(4));

  static constexpr pixel read_only = grey(5); // A write to it would fault.
  sycl::sampled_image<1> sampled(&read_only, integers, nearest, range(1));
  CHECK(first_pixel(sampled) == grey(5));
}

TEST_CASE("An image shares ownership of its data", "[clause:image-shared-pointer]") {
  const auto check = []<class Image>(auto data, auto... arguments) {
    data = std::make_shared<pixel>(grey(3));
    const std::weak_ptr<const void> observer = data;
    Image subject(data, integers, arguments..., range(1));
    data.reset();
    CHECK_FALSE(observer.expired());
    CHECK(first_pixel(subject) == grey(3));
  };
  check.operator()<image>(std::shared_ptr<void>());
  check.operator()<sycl::sampled_image<1>>(std::shared_ptr<const void>(), nearest);
}

TEST_CASE("An empty shared pointer gives an image storage of its own",
          "[clause:image-empty-shared-pointer]") {
  std::shared_ptr<void> none;
  image unsampled(none, integers, range(2));
  paint(unsampled, 6);
  CHECK(first_pixel(unsampled) == grey(6));

  std::shared_ptr<const void> no_constant;
  sycl::sampled_image<1> sampled(no_constant, integers, nearest, range(2));
  CHECK(sampled.get_host_access<sycl::int4>().size() == 2);
}

TEST_CASE("The destructor of an image waits, and leaves the contents in the host data",
          "[clause:image-write-back]") {
  sycl::queue queue;
  const auto own = std::make_shared<pixel>();
  std::shared_ptr<void> shared = own;
  for (const bool is_shared : {false, true}) {
    *own = {};
    std::optional<image> subject;
    if (is_shared)
      subject.emplace(shared, integers, range(1));
    else
      subject.emplace(own.get(), integers, range(1));
    support::gate held;
    paint_later(queue, *subject, 1, held.waiter());
    CHECK(support::blocks_until_open(held, [&] { subject.reset(); }));
    CHECK(*own == grey(1));
  }

  CHECK(sampled_image_waits(std::make_shared<pixel>(), true));
}

TEST_CASE("The destructor waits even if nobody else owns the data",
          "[clause:image-shared-pointer-given-up]") {
  CHECK(sampled_image_waits(std::make_shared<pixel>(), false));
}

TEST_CASE("An image that was written goes to its final data", "[clause:image-final-data]") {
  const auto send_to = [](auto destination, bool writes) {
    pixel data = grey(1);
    image subject(&data, integers, range(1));
    subject.set_final_data(destination);
    if (writes)
      paint(subject, 1000);
    else
      CHECK(first_pixel(subject) == grey(1));
  };
  pixel asked{};
  send_to(asked.data(), false);
  CHECK(asked == pixel{});
  send_to(asked.data(), true);
  CHECK(asked == grey(1000));

  const auto shared = std::make_shared<pixel>();
  send_to(std::weak_ptr<pixel>(shared), true);
  CHECK(*shared == grey(1000));

  {
    image without_host_data(integers, range(1));
    without_host_data.set_final_data(asked.data());
    paint(without_host_data, 7);
  }
  CHECK(asked == grey(7));

  pixel outlives{};
  {
    image subject(integers, range(1));
    const std::shared_ptr<pixel> expires_first(&outlives, [](pixel* /*unowned*/) {});
    subject.set_final_data(std::weak_ptr<pixel>(expires_first));
    paint(subject, 1000);
  }
  CHECK(outlives == pixel{});
}

TEST_CASE("Final data receives the bytes of an image", "[clause:image-final-data-bytes]") {
  std::vector<short> contiguous(9, -1);
  std::vector<std::byte> appended;
  {
    image first(integers, range(1)), second(integers, range(1));
    first.set_final_data(contiguous.begin());
    second.set_final_data(std::back_inserter(appended));
    CHECK(second.byte_size() == 16);
    paint(first, 0x02020202);
    paint(second, 0x03030303);
  }
  std::vector<short> expected(8, 0x0202);
  expected.push_back(-1);
  CHECK(contiguous == expected);
  CHECK(appended == std::vector(16, std::byte{3}));
}

TEST_CASE("The write-back of an image can be cancelled", "[clause:image-no-write-back]") {
  pixel cancelled{};
  for (int variant = 0; variant < 3; ++variant) {
    image subject(integers, range(1));
    subject.set_final_data(cancelled.data());
    if (variant == 0) subject.set_write_back(false);
    if (variant == 1) subject.set_final_data(nullptr);
    if (variant == 2) subject.set_final_data();
    paint(subject, 1000);
  }
  CHECK(cancelled == pixel{});
}

TEST_CASE("The write-back of an image can be forced", "[clause:image-forced-write-back]") {
  pixel asked{};
  {
    image subject(integers, range(1));
    subject.set_final_data(asked.data());
    subject.set_write_back(false);
    subject.set_write_back();
    paint(subject, 8);
  }
  CHECK(asked == grey(8));
  {
    image subject(integers, range(1));
    subject.set_final_data(asked.data());
    subject.set_write_back(true);
    subject.set_write_back(false);
    paint(subject, 9);
  }
  CHECK(asked == grey(8));
  CHECK_NOTHROW(image(integers, range(1)).set_write_back(true));
}

TEST_CASE("An image that was never written can be made to write back",
          "[clause:image-forced-write-back-unwritten]") {
  pixel data = grey(8), asked{};
  {
    image subject(&data, integers, range(1));
    subject.set_final_data(asked.data());
    subject.set_write_back();
  }
  CHECK(asked == grey(8));
}

TEST_CASE("An error in the destructor of an image reaches the context's handler",
          "[clause:image-destruction-error]") {
  const support::error_log log;
  const sycl::device device;
  { // SYCL does not say when it arrives, so it has until the queue and the context are gone.
    sycl::queue queue(sycl::context(device, log.handler()), device);
    CHECK_NOTHROW(fail_to_write_back(queue));
    queue.wait_and_throw();
  }
  CHECK(log.messages().size() == 1);
}

TEST_CASE("An error in the destructor of an image is one of its last queue's",
          "[clause:image-destruction-error-context]") {
  const support::error_log log;
  sycl::queue queue(log.handler());
  fail_to_write_back(queue);
  CHECK(log.messages().empty());
  queue.throw_asynchronous();
  CHECK(log.messages() == std::vector<std::string>{"no room"});

  const support::child_result child = support::run_child("child: no queue has used the image");
  CHECK(child.succeeded());
  CHECK(child.output.find("no room") != std::string::npos);
}

TEST_CASE("child: no queue has used the image", "[.]") {
  image subject(integers, range(1));
  subject.set_final_data(refusing_iterator());
  paint(subject, 1);
  SUCCEED();
}
