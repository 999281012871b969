// Which arguments each built-in function takes, and what it returns for them. No kernel runs here.

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <cstdint>
#include <cstdlib>
#include <type_traits>
#include <utility>

using namespace sycl;

/// A type that stands for all the overloads of a name.
#define F(name)                                                                                    \
  decltype([]<typename... Arguments>(std::type_identity<Arguments>...)                             \
               -> decltype(sycl::name(make<Arguments>()...)) { return {}; })

namespace {

/// A swizzle cannot be copied or moved, so an argument has to be a prvalue.
template <typename T>
T make() {
  std::abort(); // Only the type of a call is ever used.
}

/// A swizzle of two elements of type `T`, which is read-only if `T` is const.
template <typename T, typename Whole = vec<std::remove_const_t<T>, 4>>
using view =
    decltype(std::declval<std::conditional_t<std::is_const_v<T>, const Whole, Whole>&>().lo());

template <typename Function, typename... Arguments>
concept refuses = !std::is_invocable_v<Function, std::type_identity<Arguments>...>;

template <typename Function, typename Result, typename... Arguments>
concept gives =
    std::is_same_v<std::invoke_result_t<Function, std::type_identity<Arguments>...>, Result>;

/// Whether a call with one `First` and then `Count - 1` of `Rest` returns `Result`.
template <typename Function, int Count, typename Result, typename First, typename Rest = First>
concept maps = (Count == 1 && gives<Function, Result, First>) ||
               (Count == 2 && gives<Function, Result, First, Rest>) ||
               (Count == 3 && gives<Function, Result, First, Rest, Rest>);

template <typename Function, int Count, typename First, typename Rest = First>
concept rejects =
    (Count == 1 && refuses<Function, First>) || (Count == 2 && refuses<Function, First, Rest>) ||
    (Count == 3 && refuses<Function, First, Rest, Rest>);

template <typename Function, int Count, typename... Types>
concept keeps = (maps<Function, Count, Types, Types> && ...);

template <typename Function, int Count, typename T>
concept lanewise = keeps<Function, Count, vec<T, 3>, marray<T, 5>> &&
                   maps<Function, Count, vec<T, 2>, view<T>, vec<T, 2>> &&
                   maps<Function, Count, vec<T, 2>, vec<T, 2>, view<const T>>;

/// Whether arguments that differ in kind, in size or in element type are refused.
template <typename Function, int Count, typename T, typename Other>
concept unmixed = Count == 1 || (rejects<Function, Count, vec<T, 2>, marray<T, 2>> &&
                                 rejects<Function, Count, vec<T, 2>, vec<T, 3>> &&
                                 rejects<Function, Count, vec<T, 2>, vec<Other, 2>>);

template <typename Function, int Count>
concept on_floating_elements =
    lanewise<Function, Count, float> && keeps<Function, Count, half2, mdouble2> &&
    rejects<Function, Count, vec<bool, 2>> && unmixed<Function, Count, float, double>;

template <int Count, typename... Functions>
constexpr bool mathematical =
    ((keeps<Functions, Count, float, double, half> && on_floating_elements<Functions, Count> &&
      rejects<Functions, Count, int2>) &&
     ...);

template <int Count, typename... Functions>
constexpr bool reduced =
    ((keeps<Functions, Count, float> && lanewise<Functions, Count, float> &&
      rejects<Functions, Count, double2> && rejects<Functions, Count, mhalf2> &&
      unmixed<Functions, Count, float, double>) &&
     ...);

template <int Count, typename... Functions>
constexpr bool integral =
    ((keeps<Functions, Count, char, signed char, short, int, long, long long, unsigned char,
            unsigned short, unsigned, unsigned long, unsigned long long, marray<char, 2>,
            marray<long long, 2>, uchar2, long2> &&
      lanewise<Functions, Count, std::int16_t> && rejects<Functions, Count, bool> &&
      unmixed<Functions, Count, std::int32_t, std::uint32_t>) &&
     ...);

template <int Count, typename... Functions>
constexpr bool common =
    ((keeps<Functions, Count, float, double, half> && on_floating_elements<Functions, Count>) &&
     ...);

template <int Count, typename... Functions>
constexpr bool gives_masks =
    ((maps<Functions, Count, bool, float> && maps<Functions, Count, bool, double> &&
      maps<Functions, Count, bool, half> && maps<Functions, Count, mbool3, mdouble3> &&
      maps<Functions, Count, short2, half2> && maps<Functions, Count, long4, double4> &&
      maps<Functions, Count, int2, view<float>, float2> && rejects<Functions, Count, int2> &&
      unmixed<Functions, Count, float, double>) &&
     ...);

template <typename T, access::address_space Space>
using pointer = multi_ptr<T, Space, access::decorated::no>;

/// Whether the `Arguments` may be followed by every kind of pointer through which a `T` is written.
template <typename Function, typename Result, typename T, typename... Arguments>
concept writes =
    gives<Function, Result, Arguments..., T*> &&
    gives<Function, Result, Arguments..., pointer<T, access::address_space::global_space>> &&
    gives<Function, Result, Arguments..., pointer<T, access::address_space::local_space>> &&
    gives<Function, Result, Arguments..., pointer<T, access::address_space::private_space>> &&
    gives<Function, Result, Arguments..., pointer<T, access::address_space::generic_space>>;

template <typename... Functions>
constexpr bool write_own_type =
    ((writes<Functions, float, float, float> && writes<Functions, half, half, half> &&
      writes<Functions, mdouble3, mdouble3, mdouble3> &&
      writes<Functions, float2, float2, view<float>> && refuses<Functions, float, const float*> &&
      refuses<Functions, float, int*> && refuses<Functions, float2, mfloat2*>) &&
     ...);

template <typename... Functions>
constexpr bool write_integers =
    ((writes<Functions, double, int, double> && writes<Functions, mhalf3, mint3, mhalf3> &&
      writes<Functions, float2, int2, view<float>> && refuses<Functions, float, float*> &&
      refuses<Functions, float, volatile int*> && refuses<Functions, float2, mint2*>) &&
     ...);

template <typename Function, typename Hi, typename Lo, typename Wide>
concept joins = gives<Function, Wide, Hi, Lo> &&
                gives<Function, marray<Wide, 3>, marray<Hi, 3>, marray<Lo, 3>> &&
                gives<Function, vec<Wide, 2>, view<Hi>, vec<Lo, 2>>;

} // namespace

TEST_CASE("Each mathematical function takes three scalar types and their non-scalars",
          "[clause:math-overloads][clause:math-lanewise][clause:builtin-non-scalars]") {
  STATIC_CHECK(mathematical<1, F(acos), F(acosh), F(acospi), F(asin), F(asinh), F(asinpi), F(atan),
                            F(atanh), F(atanpi), F(cbrt), F(ceil), F(cos), F(cosh), F(cospi)>);
  STATIC_CHECK(mathematical<1, F(erf), F(erfc), F(exp), F(exp2), F(exp10), F(expm1), F(fabs),
                            F(floor), F(lgamma), F(log), F(log2), F(log10), F(log1p), F(logb)>);
  STATIC_CHECK(mathematical<1, F(rint), F(round), F(rsqrt), F(sin), F(sinh), F(sinpi), F(sqrt),
                            F(tan), F(tanh), F(tanpi), F(tgamma), F(trunc)>);
  STATIC_CHECK(
      mathematical<2, F(atan2), F(atan2pi), F(copysign), F(fdim), F(fmax), F(fmin), F(fmod),
                   F(hypot), F(maxmag), F(minmag), F(nextafter), F(pow), F(powr), F(remainder)>);
  STATIC_CHECK(mathematical<3, F(fma), F(mad)>);
}

TEST_CASE("An exponent is an int, or a non-scalar of them", "[clause:math-integer-argument]") {
  constexpr auto with_integers = []<typename Function>() {
    return gives<Function, half, half, int> && gives<Function, mdouble3, mdouble3, mint3> &&
           gives<Function, float2, view<float>, int2> && gives<Function, half2, half2, view<int>> &&
           refuses<Function, float2, float2> && refuses<Function, float2, mint2> &&
           refuses<Function, float2, int3> && refuses<Function, double2, long2>;
  };
  STATIC_CHECK(with_integers.operator()<F(ldexp)>());
  STATIC_CHECK(with_integers.operator()<F(pown)>());
  STATIC_CHECK(with_integers.operator()<F(rootn)>());
}

TEST_CASE("A scalar may stand for a non-scalar in some places",
          "[clause:math-scalar-argument][clause:integer-scalar-arguments][clause:common-scalar-"
          "arguments]") {
  STATIC_CHECK(
      (gives<F(fmax), float2, view<float>, float> && gives<F(fmin), mhalf3, mhalf3, half>));
  STATIC_CHECK(gives<F(ldexp), mdouble3, mdouble3, int>);
  STATIC_CHECK((gives<F(max), int2, view<int>, int> && gives<F(min), mint3, mint3, int>));
  STATIC_CHECK(gives<F(clamp), int2, view<int>, int, int>);
  STATIC_CHECK((gives<F(max), half2, half2, half> && gives<F(min), float2, view<float>, float>));
  STATIC_CHECK(gives<F(clamp), mdouble3, mdouble3, double, double>);
  STATIC_CHECK(gives<F(mix), float2, view<float>, float2, float>);
  STATIC_CHECK(gives<F(step), float2, float, view<float>>);
  STATIC_CHECK(gives<F(smoothstep), float2, float, float, view<float>>);
}

TEST_CASE("ilogb and nan keep the shape", "[clause:math-ilogb][clause:math-nan]") {
  STATIC_CHECK((gives<F(ilogb), int, half> && gives<F(ilogb), int2, view<double>>));
  STATIC_CHECK((gives<F(nan), float, std::uint32_t> && gives<F(nan), double, std::uint64_t>));
  STATIC_CHECK((gives<F(nan), mhalf3, mushort3> && gives<F(nan), float2, view<std::uint32_t>>));
  STATIC_CHECK((refuses<F(nan), int2> && refuses<F(nan), uchar2>));
}

TEST_CASE("A second result goes through a pointer to exactly its type",
          "[clause:math-output-pointer]") {
  STATIC_CHECK(write_own_type<F(fract), F(modf), F(sincos)>);
  STATIC_CHECK(write_integers<F(frexp), F(lgamma_r)>);
  STATIC_CHECK(writes<F(remquo), float, int, float, float>);
  STATIC_CHECK(writes<F(remquo), mhalf3, mint3, mhalf3, mhalf3>);
  STATIC_CHECK(writes<F(remquo), float2, int2, view<float>, float2>);
  STATIC_CHECK(refuses<F(remquo), float2, mfloat2, int2*>);
}

#define CHECK_REDUCED(scope)                                                                       \
  STATIC_CHECK(reduced<1, F(scope::cos), F(scope::exp), F(scope::exp2), F(scope::exp10),           \
                       F(scope::log), F(scope::log2), F(scope::log10), F(scope::recip),            \
                       F(scope::rsqrt), F(scope::sin), F(scope::sqrt), F(scope::tan)>);            \
  STATIC_CHECK(reduced<2, F(scope::divide), F(scope::powr)>)

TEST_CASE("The functions of reduced precision take float only",
          "[clause:reduced-precision-float]") {
  CHECK_REDUCED(native);
  CHECK_REDUCED(half_precision);
}

TEST_CASE("Each integer function takes every integer type", "[clause:integer-types]") {
  STATIC_CHECK(integral<1, F(abs), F(clz), F(ctz), F(popcount)>);
  STATIC_CHECK(integral<2, F(abs_diff), F(add_sat), F(hadd), F(max), F(min), F(mul_hi), F(rhadd),
                        F(rotate), F(sub_sat)>);
  STATIC_CHECK(integral<3, F(clamp), F(mad_hi), F(mad_sat)>);
}

TEST_CASE("mul24 and mad24 take integers of 32 bits", "[clause:integer-24-bit]") {
  STATIC_CHECK(
      (keeps<F(mul24), 2, std::int32_t, std::uint32_t> && lanewise<F(mul24), 2, std::int32_t>));
  STATIC_CHECK(
      (keeps<F(mad24), 3, std::int32_t, std::uint32_t> && lanewise<F(mad24), 3, std::uint32_t>));
  STATIC_CHECK((rejects<F(mul24), 2, long2> && rejects<F(mad24), 3, mshort2>));
  STATIC_CHECK(unmixed<F(mad24), 3, std::int32_t, std::uint32_t>);
}

TEST_CASE("upsample takes six pairs of types", "[clause:integer-upsample]") {
  using upsample = F(upsample);
  STATIC_CHECK(joins<upsample, std::uint8_t, std::uint8_t, std::uint16_t>);
  STATIC_CHECK(joins<upsample, std::int8_t, std::uint8_t, std::int16_t>);
  STATIC_CHECK(joins<upsample, std::uint16_t, std::uint16_t, std::uint32_t>);
  STATIC_CHECK(joins<upsample, std::int16_t, std::uint16_t, std::int32_t>);
  STATIC_CHECK(joins<upsample, std::uint32_t, std::uint32_t, std::uint64_t>);
  STATIC_CHECK(joins<upsample, std::int32_t, std::uint32_t, std::int64_t>);
  STATIC_CHECK((refuses<upsample, int2, muint2> && refuses<upsample, int2, uint3>));
}

TEST_CASE("Each common function takes every floating-point type", "[clause:common-types]") {
  STATIC_CHECK(common<1, F(degrees), F(radians), F(sign)>);
  STATIC_CHECK(common<2, F(max), F(min), F(step)>);
  STATIC_CHECK(common<3, F(clamp), F(mix), F(smoothstep)>);
}

TEST_CASE("A geometric function returns a point or a coordinate",
          "[clause:geometric-result-types]") {
  STATIC_CHECK((gives<F(dot), half, half2, view<half>> && gives<F(dot), double, double, double>));
  STATIC_CHECK(
      (gives<F(distance), double, mdouble4, mdouble4> && gives<F(length), float, view<float>>));
  STATIC_CHECK(
      (gives<F(fast_distance), float, float3, float3> && gives<F(fast_length), float, float>));
  STATIC_CHECK((keeps<F(cross), 2, half3, mdouble4> && keeps<F(normalize), 1, half, mdouble3>));
  STATIC_CHECK(
      (gives<F(normalize), float2, view<float>> && gives<F(fast_normalize), float2, view<float>>));
}

TEST_CASE("Each test of values takes floating-point types and gives a mask",
          "[clause:relational-types][clause:relational-masks]") {
  STATIC_CHECK(gives_masks<1, F(isfinite), F(isinf), F(isnan), F(isnormal), F(signbit)>);
  STATIC_CHECK(gives_masks<2, F(isequal), F(isnotequal), F(isgreater), F(isgreaterequal), F(isless),
                           F(islessequal), F(islessgreater), F(isordered), F(isunordered)>);
}

TEST_CASE("any and all take signed integers, or an marray of bool",
          "[clause:relational-any-all][clause:relational-any-all-deprecated]") {
  constexpr auto tests_bits = []<typename Function>() {
    return gives<Function, bool, mbool3> && gives<Function, int, char2> &&
           gives<Function, int, view<std::int64_t>> && gives<Function, bool, signed char> &&
           gives<Function, bool, marray<long long, 2>> && refuses<Function, uint2> &&
           refuses<Function, mfloat2>;
  };
  STATIC_CHECK(tests_bits.operator()<F(any)>());
  STATIC_CHECK(tests_bits.operator()<F(all)>());
}

TEST_CASE("select and bitselect take numbers of one type", "[clause:relational-choice-types]") {
  STATIC_CHECK((integral<3, F(bitselect)> && common<3, F(bitselect)>));
  STATIC_CHECK(
      (gives<F(select), char, char, char, bool> && gives<F(select), half, half, half, bool>));
  STATIC_CHECK(gives<F(select), mlong3, mlong3, mlong3, mbool3>);
  STATIC_CHECK(gives<F(select), float2, view<float>, float2, view<int>>);
  STATIC_CHECK(refuses<F(select), float2, int2, int2>);
}

TEST_CASE("The condition of select has any integer type of the right width",
          "[clause:relational-select]") {
  STATIC_CHECK(gives<F(select), double2, double2, double2, vec<long long, 2>>);
  STATIC_CHECK(
      (refuses<F(select), float2, float2, float2> && refuses<F(select), float2, float2, int3>));
}
