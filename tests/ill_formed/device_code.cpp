#include "diagnostics.hpp"

#include <catch2/catch_test_macros.hpp>

TEST_CASE("Device code has no exceptions, heap or run-time type information",
          "[clause:device-no-exceptions][clause:device-no-allocation][clause:device-no-rtti]") {
  check_marked_errors(R"(
    #include <typeinfo>
    #include <vector>
    struct base { virtual void f() {} };
    struct derived : base {};
    void fails(int x) { if (x) throw x; }              // error: cannot throw an exception
    void run(sycl::queue& q, int* p, base* b) {
      q.single_task([=] {
        fails(*p);
        try { *p = 1; } catch (...) {}                 // error: cannot have a try block
        *p = *new int;                                 // error: cannot allocate memory
        std::vector<int> v(3);                         // error: device code cannot
        *p = typeid(int).name()[0];                    // error: cannot use typeid
        *p = dynamic_cast<derived*>(b) != nullptr;     // error: cannot use dynamic_cast
      });                                              // error: cannot free memory
    })");
}

TEST_CASE("Device code makes only direct calls, and no cycle of them",
          "[clause:device-no-indirect-calls][clause:device-no-variadic-calls]"
          "[clause:device-no-recursion]") {
  check_marked_errors(R"(
    struct base { virtual int f() { return 1; } };
    int any(int, ...) { return 0; }
    int odd(int n);
    int even(int n) { return n == 0 || odd(n - 1); }
    int odd(int n) { return n != 0 && even(n - 1); }   // error: cannot be recursive
    int self(int n) { return n ? self(n - 1) : 0; }    // error: cannot be recursive
    void run(sycl::queue& q, int* p, base* b, int (*f)()) {
      q.single_task([=] {
        *p = b->f();                                   // error: cannot call a virtual function
        *p = f();                                      // error: through a pointer
        *p = any(1, 2);                                // error: cannot call the variadic function
        *p = even(*p) + self(*p);
      });
    })");
}

TEST_CASE("Device code uses only constants and functions that its file defines",
          "[clause:device-static-variables][clause:device-definitions-in-file]") {
  check_marked_errors(R"(
    int elsewhere();
    extern const int imported;
    int counter;
    const int late = elsewhere();
    thread_local int own;
    void run(sycl::queue& q, int* p, long double* wide) {
      q.single_task([=] {
        *p = counter;                                  // error: static variable 'counter'
        *p = late;                                     // error: static variable 'late'
        *p = own;                                      // error: thread-local variable 'own'
        *p = imported;                                 // error: this file does not define
        *p = elsewhere();                              // error: cannot call 'elsewhere()'
        *p = *wide;                                    // error: cannot use long double
      });
    })");
}

TEST_CASE("A kernel's arguments can be copied to a device, and its name is its own",
          "[clause:kernel-argument-reference][clause:kernel-argument-copyable]"
          "[clause:kernel-name-unique]") {
  check_marked_errors(R"(
    #include <vector>
    struct refers {
      int& r;                                          // error: cannot capture by reference
      void operator()() const {}
    };
    struct counted { counted(const counted&); };
    struct holder { sycl::accessor<int> a; counted c; };
    struct promised { promised(const promised&) {} };
    template <> struct sycl::is_device_copyable<promised> : std::true_type {};
    void run(sycl::queue& q, int x, std::vector<int> v, holder h, promised p, sycl::buffer<int> b) {
      q.single_task([&] { x = 1; });                   // error: cannot capture by reference
      q.single_task(refers{x});
      q.single_task([v] {});                           // error: 'std::vector<int>' is not device copyable
      q.single_task([h] {});                           // error: 'holder' is not device copyable
      q.single_task([b] {});                           // error: is not device copyable
      q.single_task([p] {});
      q.single_task<class twice>([] {});
      q.single_task<class twice>([] {});               // error: two kernels have the name
    })");
}

TEST_CASE("A kernel cannot change its captures", "[clause:kernel-const-call]") {
  CHECK(diagnostics_of("void f(sycl::queue& q, int x) { q.single_task([x] {}); }").empty());
  CHECK_FALSE(
      diagnostics_of("void f(sycl::queue& q, int x) { q.single_task([x]() mutable {}); }").empty());
}

TEST_CASE("A kernel returns nothing, and has the same captures in both passes",
          "[clause:kernel-returns-void][clause:kernel-same-in-both-passes]") {
  check_marked_errors(R"(
    #ifdef __SYCL_DEVICE_ONLY__
    #define EITHER(a, b) a
    #else
    #define EITHER(a, b) b
    #endif
    void run(sycl::queue& q, int* p, int* r) {
      q.single_task([=] { *EITHER(p, r) = 1; });       // error: arguments of this kernel differ
      q.single_task([p, r] { *EITHER(p, r) = 1; });
    })");
  check_marked_errors(R"(
    void run(sycl::queue& q) {
      q.single_task([] { return 1; });                 // error: void
    })");
}

TEST_CASE("SYCL_EXTERNAL goes on the first declaration of a function with external linkage",
          "[clause:external-first-declaration][clause:external-linkage]") {
  check_marked_errors(R"(
    SYCL_EXTERNAL void early();
    void early() {}
    void late();
    SYCL_EXTERNAL void late() {}                       // error: first declaration
    SYCL_EXTERNAL static void hidden() {}              // error: external linkage
    )",
                      "-Werror");
}

TEST_CASE("An attribute's arguments are checked", "[clause:attribute-invalid-argument]") {
  check_marked_errors(R"(
    struct kernel {
      [[sycl::reqd_work_group_size(0)]] void a() const;          // error: must_be_positive
      [[sycl::reqd_sub_group_size(-4)]] void b() const;          // error: must_be_positive
      [[sycl::work_group_size_hint(1, 1, 1, 1)]] void c() const; // error: two_or_three
      [[sycl::device_has(1000)]] void d() const;                 // error: one_of_sycl_aspect
      [[sycl::device_has(), sycl::reqd_work_group_size(1, 2, 3)]] void e() const;
    };)");
}

TEST_CASE("The declarations of a function agree on its attributes",
          "[clause:attribute-first-declaration][clause:attribute-repeated]") {
  check_marked_errors(R"(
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
    })");
}

TEST_CASE("A feature that device_has does not list draws a warning",
          "[clause:attribute-device-has-unlisted]") {
  check_marked_errors(R"(
    using sycl::aspect;
    void halve(double* d) { *d /= 2; }
    [[sycl::device_has()]] void add(sycl::half* h) { *h += 1; }         // error: aspect::fp16
    void run(sycl::queue& q, double* d, sycl::half* h) {
      q.single_task([=]() [[sycl::device_has(aspect::fp16)]] { halve(d); }); // error: aspect::fp64
      q.single_task([=]() [[sycl::device_has(aspect::fp64)]] { halve(d); });
      q.single_task([=] { add(h); });
    })",
                      "-Werror");
}

TEST_CASE("Each optional feature is found where it is used, and nowhere else",
          "[clause:optional-feature-use][clause:device-constant-evaluation]"
          "[clause:printf-float-without-fp64]") {
  check_marked_errors(R"(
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
        if constexpr (false) { *f *= 0.1; throw 1; }
        sycl::ext::oneapi::experimental::printf("%f", sycl::sqrt(*f) * part);
      });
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
