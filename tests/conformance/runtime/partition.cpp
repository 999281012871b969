// Sub-devices. The tests of a way of partitioning skip on a device that does not offer it.

#include "support/errors.hpp"
#include "support/lists.hpp"

using namespace support;
using std::vector;
namespace info = sycl::info;
namespace ask = sycl::info::device;
using enum info::partition_property;
using domain = info::partition_affinity_domain;

namespace {

template <typename Descriptor>
auto get(const sycl::device& device = {}) {
  return device.get_info<Descriptor>();
}

bool offers(info::partition_property way) {
  return contains(get<ask::partition_properties>(), way);
}

template <info::partition_property Way, typename Argument>
concept partitions_with = requires(const sycl::device& device, Argument argument) {
  { device.create_sub_devices<Way>(argument) } -> std::same_as<vector<sycl::device>>;
};

/// Whether the forms for a count, for counts and for a domain are there.
template <info::partition_property Way>
constexpr std::array forms{partitions_with<Way, std::size_t>,
                           partitions_with<Way, vector<std::size_t>>, partitions_with<Way, domain>};

} // namespace

TEST_CASE("a root device was not partitioned", "[clause:device-root-has-no-parent]") {
  CHECK_ERRC(invalid, get<ask::parent_device>());
  CHECK(get<ask::partition_type_property>() == info::partition_property::no_partition);
  CHECK(get<ask::partition_type_affinity_domain>() ==
        info::partition_affinity_domain::not_applicable);
}

TEST_CASE("a device lists only real ways to divide it", "[clause:device-partition-limits]") {
  const std::same_as<std::uint32_t> auto most = get<ask::partition_max_sub_devices>();
  const vector<info::partition_property> ways = get<ask::partition_properties>();
  const vector<domain> domains = get<ask::partition_affinity_domains>();
  CHECK(most <= get<ask::max_compute_units>());
  CHECK((most >= 2 || (ways.empty() && domains.empty())));
  for (const domain listed : domains)
    CHECK(sycl::device().create_sub_devices<partition_by_affinity_domain>(listed).size() >= 2);
}

TEST_CASE("each way of partitioning has its own argument", "[clause:device-partition-overloads]") {
  STATIC_CHECK(forms<partition_equally> == std::array{true, false, false});
  STATIC_CHECK(forms<partition_by_counts> == std::array{false, true, false});
  STATIC_CHECK(forms<partition_by_affinity_domain> == std::array{false, false, true});
  STATIC_CHECK(forms<no_partition> == std::array{false, false, false});
}

TEST_CASE("a device is partitioned only in the ways that it offers",
          "[clause:device-partition-unsupported]") {
  const sycl::device device;
  if (!offers(partition_equally))
    CHECK_ERRC(feature_not_supported, device.create_sub_devices<partition_equally>(1));
  if (!offers(partition_by_counts))
    CHECK_ERRC(feature_not_supported,
               device.create_sub_devices<partition_by_counts>(vector<std::size_t>{1}));
  for (const domain level : {domain::numa, domain::L4_cache, domain::L1_cache})
    if (!contains(get<ask::partition_affinity_domains>(), level))
      CHECK_ERRC(feature_not_supported,
                 device.create_sub_devices<partition_by_affinity_domain>(level));
}

TEST_CASE("equal sub-devices know their parent",
          "[clause:device-partition][clause:device-sub-device-origin]") {
  if (!offers(partition_equally)) SKIP("the device cannot be partitioned equally");
  const sycl::device whole;
  const std::size_t units = get<ask::max_compute_units>(), half = units / 2;
  const vector<sycl::device> parts = whole.create_sub_devices<partition_equally>(half);
  CHECK(parts.size() == units / half);
  for (const sycl::device& part : parts) {
    CHECK(get<ask::max_compute_units>(part) == half);
    CHECK(get<ask::parent_device>(part) == whole);
    CHECK(get<ask::partition_type_property>(part) == partition_equally);
    CHECK(get<ask::partition_type_affinity_domain>(part) == domain::not_applicable);
  }
  CHECK_ERRC(invalid, whole.create_sub_devices<partition_equally>(units + 1));

  const sycl::device& part = parts.at(0);
  if (half >= 2 && contains(get<ask::partition_properties>(part), partition_equally))
    CHECK(get<ask::parent_device>(part.create_sub_devices<partition_equally>(1).at(0)) == part);
}

TEST_CASE("one compute unit cannot be divided", "[clause:device-partition-limits]") {
  if (!offers(partition_equally)) SKIP("the device cannot be partitioned equally");
  const sycl::device part = sycl::device().create_sub_devices<partition_equally>(1).at(0);
  CHECK(get<ask::partition_max_sub_devices>(part) <= 1);
  CHECK(get<ask::partition_properties>(part).empty());
  CHECK(get<ask::partition_affinity_domains>(part).empty());
}

TEST_CASE("a queue takes a descendant of its context's device",
          "[clause:queue-device-in-context]") {
  if (!offers(partition_equally)) SKIP("the device cannot be partitioned equally");
  const sycl::device whole;
  const sycl::device part = whole.create_sub_devices<partition_equally>(1).at(0);
  CHECK(sycl::queue(sycl::context(whole), part).get_device() == part);
  CHECK_ERRC(invalid, sycl::queue(sycl::context(part), whole));
}

TEST_CASE("sub-devices know their affinity domain",
          "[clause:device-partition][clause:device-sub-device-origin]") {
  if (!offers(partition_by_affinity_domain)) SKIP("the device has no affinity domains");
  const vector<domain> listed = get<ask::partition_affinity_domains>();
  const vector levels{domain::numa, domain::L4_cache, domain::L3_cache, domain::L2_cache,
                      domain::L1_cache};
  const auto first = std::ranges::find_first_of(levels, listed);
  REQUIRE(first != levels.end());
  for (const domain asked : listed)
    for (const sycl::device& part :
         sycl::device().create_sub_devices<partition_by_affinity_domain>(asked)) {
      CHECK(get<ask::partition_type_property>(part) == partition_by_affinity_domain);
      CHECK(get<ask::partition_type_affinity_domain>(part) ==
            (asked == domain::next_partitionable ? *first : asked));
    }
}

TEST_CASE("each count makes a sub-device", "[clause:device-partition]") {
  if (!offers(partition_by_counts)) SKIP("the device cannot be partitioned by counts");
  const sycl::device whole;
  using counts = vector<std::size_t>;
  const vector<sycl::device> parts = whole.create_sub_devices<partition_by_counts>(counts{1, 1});
  CHECK(parts.size() == 2);
  for (const sycl::device& part : parts) CHECK(get<ask::max_compute_units>(part) == 1);
  CHECK_ERRC(invalid, whole.create_sub_devices<partition_by_counts>(
                          counts{1, get<ask::max_compute_units>()}));
  CHECK_ERRC(invalid, whole.create_sub_devices<partition_by_counts>(
                          counts(get<ask::partition_max_sub_devices>() + 1, 1)));
  CHECK(whole.create_sub_devices<partition_by_counts>(counts{1, 0, 1}).size() == 2);
}

TEST_CASE("no device has sub-devices", "[clause:device-no-partition]") {
  CHECK(get<ask::partition_max_sub_devices>() == 0);
}
