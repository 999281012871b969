#include "diagnostics.hpp"

#include <catch2/catch_test_macros.hpp>

namespace {

/// Checks that the marked lines are refused, in whatever words.
void check_refused(std::string code, const std::string& options = "") {
  const std::string mark = "// error: ";
  for (std::size_t at = code.find(mark); at != std::string::npos; at = code.find(mark, at)) {
    at += mark.size();
    code.erase(at, code.find('\n', at) - at);
  }
  check_marked_errors(code, options);
}

constexpr const char* heap_and_exceptions = R"(
    #include <cstdlib>
    #include <typeinfo>
    #include <vector>
    struct base { virtual void f() {} };
    struct derived : base {};
    void fails(int x) { if (x) throw x; }              // error: cannot throw an exception
    void run(sycl::queue& q, int* p, base* b) {
      q.single_task([=] {
        fails(*p);
        try { *p = 1; } catch (...) {}                 // error: cannot have a try block
        if constexpr (true) try {} catch (...) {}      // error: cannot have a try block
        if (*p == 2) throw;                            // error: cannot throw an exception
        *p = *new int[2];                              // error: cannot allocate memory
        *p = std::malloc(4) != nullptr;                // error: cannot allocate memory
        delete[] p;                                    // error: cannot free memory
        std::free(p);                                  // error: cannot free memory
        *p = *new int;                                 // error: cannot allocate memory
        std::vector<int> v(3);                         // error: device code cannot
        *p = typeid(int).name()[0];                    // error: cannot use typeid
        *p = dynamic_cast<derived*>(b) != nullptr;     // error: cannot use dynamic_cast
      });                                              // error: cannot free memory
    })";

constexpr const char* indirect_calls = R"(
    struct base { virtual int f() { return 1; } };
    int any(int, ...) { return 0; }
    SYCL_EXTERNAL int outside(int, ...);
    int odd(int n);
    int even(int n) { return n == 0 || odd(n - 1); }
    int odd(int n) { return n != 0 && even(n - 1); }   // error: cannot be recursive
    int self(int n) { return n ? self(n - 1) : 0; }    // error: cannot be recursive
    void run(sycl::queue& q, int* p, base* b, int (*f)(), int (**g)()) {
      q.single_task([=] {
        *p = b->f();                                   // error: cannot call a virtual function
        *p = f();                                      // error: through a pointer
        int (&r)() = **g;
        *p = r();                                      // error: through a pointer
        *p = any(1, 2);                                // error: cannot call the variadic function
        *p = outside(1, 2);                            // error: cannot call the variadic function
        *p = even(*p) + self(*p);
      });
    })";

constexpr const char* variables = R"(
    int elsewhere();
    extern const int imported;
    int counter;
    const int late = elsewhere();
    thread_local int own;
    thread_local const int fixed[] = {1, 2};
    constexpr int table[] = {3, 4};
    SYCL_EXTERNAL extern int before_specifier();
    [[maybe_unused]] SYCL_EXTERNAL [[nodiscard]] int between_attributes();
    template <class T> SYCL_EXTERNAL T after_template_head();
    void run(sycl::queue& q, int* p, long double* wide) {
      q.single_task([=] {
        *p = counter;                                  // error: static variable 'counter'
        *p = late;                                     // error: static variable 'late'
        *p = own;                                      // error: thread-local variable 'own'
        *p = fixed[*p];                                // error: thread-local variable 'fixed'
        *p = table[*p] + before_specifier() + between_attributes() + after_template_head<int>();
        *p = imported;                                 // error: this file does not define
        *p = elsewhere();                              // error: cannot call 'elsewhere()'
        *p = *wide;                                    // error: cannot use long double
      });
    })";

constexpr const char* references_and_names = R"(
    struct refers {
      int& r;                                          // error: cannot capture by reference
      void operator()() const {}
    };
    void run(sycl::queue& q, int x) {
      q.single_task([&] { x = 1; });                   // error: cannot capture by reference
      q.single_task(refers{x});
      q.single_task<class twice>([] {});
      q.single_task<class twice>([] {});               // error: two kernels have the name
    })";

// The device pass finds these, and does not run after an error such as those above.
constexpr const char* arguments = R"(
    #include <vector>
    struct counted { counted(const counted&); };
    struct holder { sycl::accessor<int> a; counted c; };
    struct virtually : virtual sycl::accessor<int> {};
    struct derived : counted { sycl::accessor<int> a; };
    struct destroyed { sycl::accessor<int> a; ~destroyed(); };
    struct borrower { sycl::accessor<int> a; int& r; };
    struct built { built(int); ~built() = default; int get() const; sycl::accessor<int> a; };
    struct promised { promised(const promised&) {} };
    template <> struct sycl::is_device_copyable<promised> : std::true_type {};
    void run(sycl::queue& q, std::vector<int> v, holder h, promised p, sycl::buffer<int> b,
             virtually w, derived d, destroyed e, borrower r, built legal) {
      q.single_task([v] {});                           // error: 'std::vector<int>' is not device copyable
      q.single_task([h] {});                           // error: 'holder' is not device copyable
      q.single_task([b] {});                           // error: is not device copyable
      q.single_task([w] {});                           // error: 'virtually' is not device copyable
      q.single_task([d] {});                           // error: 'derived' is not device copyable
      q.single_task([legal, e] {});                    // error: 'destroyed' is not device copyable
      q.single_task([r] {});                           // error: 'borrower' is not device copyable
      q.single_task([p, legal] {});
    })";

constexpr const char* differing_captures = R"(
    #ifdef __SYCL_DEVICE_ONLY__
    #define EITHER(a, b) a
    #else
    #define EITHER(a, b) b
    #endif
    void run(sycl::queue& q, int* p, int* r) {
      q.single_task([=] { *EITHER(p, r) = 1; });       // error: arguments of this kernel differ
      q.single_task([p, r] { *EITHER(p, r) = 1; });
      struct larger { int a[EITHER(1, 2)]; void operator()() const {} }; // error: kernel differ
      struct shifted { char a[EITHER(1, 2)], b; int c; void operator()() const {} }; // error: kernel differ
      q.single_task(larger{});
      q.single_task(shifted{});
    })";

constexpr const char* returned_value = R"(
    void run(sycl::queue& q) {
      q.single_task([] { return 1; });                 // error: void
      q.single_task([]() -> char { return {}; });      // error: void
    })";

constexpr const char* external_declarations = R"(
    SYCL_EXTERNAL void early();
    void early() {}
    void late();
    SYCL_EXTERNAL void late() {}                       // error: first declaration
    SYCL_EXTERNAL static void hidden() {}              // error: external linkage
    )";

constexpr const char* attribute_arguments = R"(
    struct kernel {
      [[sycl::reqd_sub_group_size(-4)]] void b() const;          // error: must_be_positive
      [[sycl::work_group_size_hint(1, 1, 1, 1)]] void c() const; // error: two_or_three
      [[sycl::device_has(1000)]] void d() const;                 // error: one_of_sycl_aspect
      [[sycl::reqd_work_group_size(2, -1)]] void f() const;      // error: must_be_positive
      [[sycl::reqd_work_group_size()]] void g() const;           // error: two_or_three
      [[sycl::device_has(sycl::aspect::usm_system_allocations)]] void h() const;
      static constexpr int next = static_cast<int>(sycl::aspect::ext_intel_free_memory) + 1;
      [[sycl::device_has(next)]] void i() const;                 // error: one_of_sycl_aspect
      [[sycl::device_has(), sycl::reqd_work_group_size(1, 2, 3)]] void e() const;
    };)";

constexpr const char* attribute_declarations = R"(
    using sycl::aspect;
    void late();
    [[sycl::device_has(aspect::cpu)]] void late() {}    // error: must be on the first declaration
    [[sycl::device_has(aspect::cpu)]] void changed();
    [[sycl::device_has(aspect::gpu)]] void changed() {} // error: repeated with other arguments
    [[sycl::device_has(aspect::cpu)]] void same();
    [[sycl::device_has(aspect::cpu), sycl::device_has(aspect::cpu)]] void same() {}
    void run(sycl::queue& q) {
      q.single_task([] { late(), changed(), same(); });
      q.single_task([]() [[sycl::reqd_sub_group_size(4), sycl::reqd_sub_group_size(8)]] {}); // error: repeated
    })";

constexpr const char* unlisted_features = R"(
    using sycl::aspect;
    void halve(double* d) { *d /= 2; }
    [[sycl::device_has()]] void add(sycl::half* h) { *h += 1; }         // error: aspect::fp16
    [[sycl::device_has(aspect::fp64)]] SYCL_EXTERNAL void outside();
    void run(sycl::queue& q, double* d, sycl::half* h) {
      q.single_task([]() [[sycl::device_has()]] { outside(); });             // error: aspect::fp64
      q.single_task([=]() [[sycl::device_has(aspect::fp16)]] { halve(d); }); // error: aspect::fp64
      q.single_task([=]() [[sycl::device_has(aspect::fp64)]] { halve(d); });
      q.single_task([=] { add(h); });
    })";

constexpr const char* optional_features = R"(
    #include <typeinfo>
    #pragma clang diagnostic ignored "-Wc++23-extensions"
    #define NO_FEATURES [[sycl::device_has()]]
    template <class T>
    void count(T& x) { sycl::atomic_ref<T, sycl::memory_order::relaxed, sycl::memory_scope::device>{x}++; }
    constexpr float third() { return 1.0 / 3; }
    void run(sycl::queue& q, float* f, int* i, long* l, sycl::half* h) {
      q.single_task([=]() NO_FEATURES { *f *= 0.1; });      // error: aspect::fp64
      q.single_task([=]() NO_FEATURES { *f = *h; });        // error: aspect::fp16
      q.single_task([=]() NO_FEATURES { count(*l); });      // error: aspect::atomic64
      q.single_task([=]() NO_FEATURES {
        count(*i);
        constexpr float part = third();
        if constexpr (false) { *f *= 0.1; try { throw 1; } catch (...) {} }
        if consteval { try {} catch (...) {} }
        if !consteval {} else { try {} catch (...) {} }
        *i = sizeof(typeid(int));
        *f = sycl::sqrt(*f) * part;
      });
    })";

constexpr const char* indirect_breaches = R"(
    struct loud {
      loud() { throw 1; }                              // error: cannot throw an exception
      void operator+() { throw 2; }                    // error: cannot throw an exception
      void shout() { throw 4; }                        // error: cannot throw an exception
      ~loud() noexcept(false) { throw 3; }             // error: cannot throw an exception
    };
    void later();
    void unreached() { throw 5; }
    void run(sycl::queue& q) { q.single_task([] { +loud{}, loud{}.shout(), later(); }); unreached(); }
    void later() { throw 6; }                          // error: cannot throw an exception
    )";

/// The place and the kind of each diagnostic, with "library" for a place outside the code.
std::string places_of(const std::string& output) {
  std::string places;
  std::istringstream printed{output};
  for (std::string line; std::getline(printed, line);)
    for (const std::string kind : {"error", "note"})
      if (line.find(": " + kind + ": ") != std::string::npos)
        places +=
            kind + " " +
            (line.starts_with("<stdin>:") ? std::to_string(std::stoi(line.substr(8))) : "library") +
            "; ";
  return places;
}

} // namespace

TEST_CASE("The rules bind all that a kernel reaches, and nothing else",
          "[clause:device-restrictions-reach][clause:device-function-reach]"
          "[clause:host-function-unrestricted]") {
  check_refused(indirect_breaches);
}

TEST_CASE("An error is at the program's last line on the way to the fault",
          "[clause:device-restrictions-reported]") {
  if (!HAS_DEVICE_COMPILER) SKIP("this build has no device compiler");
  const std::string output =
      diagnostics_of(R"(int* make() { return std::allocator<int>{}.allocate(1); }
    void outer() { make(); }
    void run(sycl::queue& q, int* p) {
      q.single_task([=] {
        outer();
        if (*p != 0) throw *new int;
      });
    })",
                     "-fno-caret-diagnostics");
  CAPTURE(output);
  CHECK(places_of(output) == "error 2; note library; note 3; note 6; error 7; ");
}

TEST_CASE("Each error says which rule is broken", "[clause:device-restrictions-reported]") {
  for (const char* code : {heap_and_exceptions, indirect_calls, variables, references_and_names,
                           arguments, returned_value, attribute_arguments, attribute_declarations})
    check_marked_errors(code);
  check_marked_errors(external_declarations, "-Werror");
}

TEST_CASE("Device code has no exceptions, heap or run-time type information",
          "[clause:device-no-exceptions][clause:device-no-allocation][clause:device-no-rtti]") {
  check_refused(heap_and_exceptions);
}

TEST_CASE("Device code makes only direct calls, and no cycle of them",
          "[clause:device-no-indirect-calls][clause:device-no-variadic-calls]"
          "[clause:device-no-recursion]") {
  check_refused(indirect_calls);
}

TEST_CASE("Device code uses only constants and functions that its file defines",
          "[clause:device-static-variables][clause:device-definitions-in-file]"
          "[clause:external-position]") {
  check_refused(variables);
}

TEST_CASE("A kernel's arguments can be copied to a device, and its name is its own",
          "[clause:kernel-argument-reference][clause:kernel-argument-copyable]"
          "[clause:kernel-name-unique]") {
  check_refused(references_and_names);
  check_refused(arguments);
}

TEST_CASE("A program that asks for C++17 is compiled as C++20", "[clause:model-cpp-twenty]") {
  check_marked_errors(R"(
    static_assert(__cplusplus == 202002L);
    static_assert(sizeof(sycl::queue) == 0, "reached"); // error: reached)",
                      "-std=c++17");
}

TEST_CASE("A kernel cannot change its captures", "[clause:kernel-const-call]") {
  CHECK(diagnostics_of("void f(sycl::queue& q, int x) { q.single_task([x] {}); }").empty());
  CHECK_FALSE(
      diagnostics_of("void f(sycl::queue& q, int x) { q.single_task([x]() mutable {}); }").empty());
  CHECK_FALSE(diagnostics_of(R"(
    struct changing { void operator()() {} };
    void f(sycl::queue& q) { q.single_task(changing{}); })")
                  .empty());
}

TEST_CASE("A kernel has the same captures in both passes", "[clause:kernel-same-in-both-passes]") {
  check_marked_errors(differing_captures);
}

TEST_CASE("A kernel returns nothing", "[clause:kernel-returns-void]") {
  check_refused(returned_value);
}

TEST_CASE("SYCL_EXTERNAL goes on the first declaration of a function with external linkage",
          "[clause:external-first-declaration][clause:external-linkage]") {
  check_refused(external_declarations, "-Werror");
}

TEST_CASE("An attribute's arguments are checked", "[clause:attribute-invalid-argument]") {
  check_refused(attribute_arguments);
}

TEST_CASE("The declarations of a function agree on its attributes",
          "[clause:attribute-first-declaration][clause:attribute-repeated]") {
  check_refused(attribute_declarations);
}

TEST_CASE("A size of zero is refused", "[clause:attribute-size-zero]") {
  check_marked_errors(R"(
    [[sycl::reqd_work_group_size(0)]] void f();        // error: must_be_positive
    )");
}

TEST_CASE("An attribute on a variable or a class is ignored, with a warning",
          "[clause:attribute-elsewhere]") {
  if (!HAS_DEVICE_COMPILER) SKIP("this build has no device compiler");
  const std::string code = R"(
    [[sycl::device_has()]] int variable;               // error: no effect
    struct [[sycl::reqd_sub_group_size(4)]] type {};   // error: no effect
    )";
  CHECK(compile_text(code, "").succeeded);
  check_marked_errors(code, "-Werror");
}

TEST_CASE("An unlisted feature is no error, and is named",
          "[clause:attribute-device-has-warning]") {
  if (!HAS_DEVICE_COMPILER) SKIP("this build has no device compiler");
  CHECK(compile_text(unlisted_features, "").succeeded);
  check_marked_errors(unlisted_features, "-Werror");
  check_marked_errors(optional_features, "-Werror");
}

TEST_CASE("A feature that device_has does not list draws a diagnostic",
          "[clause:attribute-device-has-unlisted][clause:attribute-device-has-external]") {
  check_refused(unlisted_features, "-Werror");
}

TEST_CASE("Each optional feature is found where it is used, and nowhere else",
          "[clause:optional-feature-use][clause:device-constant-evaluation]"
          "[clause:device-fundamental-types]") {
  check_refused(optional_features, "-Werror");
}

TEST_CASE("Printing a float needs no optional feature", "[clause:printf-float-without-fp64]") {
  check_marked_errors(R"(
    void run(sycl::queue& q, float x) {
      q.single_task([=]() [[sycl::device_has()]] { sycl::ext::oneapi::experimental::printf("%f", x); });
    })",
                      "-Werror");
}

TEST_CASE("kernel_args_restrict draws no warning in either position",
          "[clause:restrict-position]") {
  CHECK(diagnostics_of(R"(
    struct kernel { [[intel::kernel_args_restrict]] void operator()() const {} };
    void run(sycl::queue& q) {
      q.single_task(kernel{});
      q.single_task([]() [[intel::kernel_args_restrict]] {});
    })",
                       "-Wall -Wextra -Werror")
            .empty());
}

TEST_CASE("kernel_args_restrict takes no arguments", "[clause:restrict-position]") {
  check_refused(R"(
    struct kernel { [[intel::kernel_args_restrict(1)]] void operator()() const {} }; // error: any
    )");
}

TEST_CASE("A device_global is one object with a constant initial value",
          "[clause:device-global-declaration]") {
  check_marked_errors(R"(
    using sycl::ext::oneapi::experimental::device_global;
    int elsewhere();
    device_global<int> plain;
    device_global<int> row[2];                         // error: must be one object
    device_global<int> late{elsewhere()};              // error: constant initial value
    struct holder { static inline device_global<int[2]> member; };
    SYCL_EXTERNAL extern device_global<int> outside;
    void run(sycl::queue& q) {
      q.single_task([] { plain = row[1] + late + holder::member[1] + outside; });
    })");
}
