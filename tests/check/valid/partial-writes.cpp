// Writes to parts of fresh memory, and copies of the results, for which the compiler reads more
// than the source does.
#include <sycl/sycl.hpp>

#include <optional>

struct fields {
  bool flag : 1;
  signed char small : 7;
  unsigned short medium : 9;
  long long wide : 47;
  unsigned : 0;
  unsigned odd : 24;
  char after;
};

struct padded {
  char tag;
  double value;
};

struct short_padded {
  char tag;
  int value;
};

struct maybe {
  bool has_value;
  float value;
};

struct record {
  fields bits;
  padded wide, wide_copy;
  short_padded narrow, narrow_copy;
  maybe some;
  sycl::float4 four;
  sycl::float3 three, three_copy;
  std::optional<double> none;
  double sum;
};

int main() {
  constexpr int count = 4;
  sycl::queue q;
  record* records = sycl::malloc_shared<record>(count, q);
  int* results = sycl::malloc_shared<int>(count, q);
  for (int at = 0; at < count; ++at) records[at].bits.odd = 1;
  q.parallel_for(count, [=](sycl::id<1> i) {
     record& own = records[i];
     own.bits.flag = true;
     own.bits.small = 0;
     own.bits.medium = 1;
     own.bits.wide = -1;
     own.wide.tag = own.narrow.tag = 1;
     own.wide.value = own.narrow.value = 1;
     own.some.has_value = i % 2 != 0;
     if (own.some.has_value) own.some.value = 0;
     own.four.y() = 1;
     own.four.swizzle<0, 3>() = sycl::float2{1, 1};
     own.three.x() = 1;
     own.three.swizzle<1, 2>() = 1.0F;
     new (&own.none) std::optional<double>;
     results[i] = 1;
   }).wait();
  const int steps = results[0] + count;
  q.parallel_for(count, [=](sycl::id<1> i) {
     record& own = records[i];
     padded wide = own.wide;
     short_padded narrow = own.narrow;
     wide.value += ++narrow.value;
     own.wide_copy = wide;
     own.narrow_copy = narrow;
     own.three_copy = own.three * 2.0F;
     for (int step = 0; step < steps; ++step) {
       if (step == 0) own.sum = 0;
       own.sum += results[i];
     }
     const maybe some = own.some;
     const sycl::float4 four = own.four;
     const std::optional<double> none = own.none;
     own.sum += (some.has_value ? some.value : 0) + four.w() + none.value_or(1);
     results[i] = static_cast<int>(own.sum) + static_cast<int>(own.bits.wide) + own.bits.odd;
   }).wait();
  const bool is_right = results[0] == 7 && results[1] == 7 && records[1].wide_copy.value == 3;
  sycl::free(records, q);
  sycl::free(results, q);
  return is_right ? 0 : 1;
}
