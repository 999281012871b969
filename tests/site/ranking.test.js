// What a query finds first. The site's own scripts run here without a browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runInThisContext } from "node:vm";
import { published, specimen } from "./sites.js";

/** @param {string} site @param {string} name */
const script = (site, name) => readFileSync(join(site, "assets", name), "utf8");

/** @type {typeof SearchIndex} */
const Index = runInThisContext(
  `${["words", "names", "messages", "ranking"].map((job) => script(specimen(), `search-${job}.js`)).join("\n")}; SearchIndex`,
);

/** @param {string} site */
function indexOf(site) {
  return new Index(runInThisContext(`(clausetraceIndex) => ${script(site, "search-index.js")}`)(Array.from));
}

/**
 * Declares a test for each query, which has to find first an entry of some name or address.
 * @param {SearchIndex} index
 * @param {[query: string, first: string | RegExp][]} table a string is a name, and a pattern an address
 */
function finds(index, table) {
  for (const [query, first] of table) {
    test(`${JSON.stringify(query.slice(0, 60))} finds ${first}`, () => {
      const { hits } = index.search(query, 5);
      const found = hits.map(({ name, path }) => `${name.join("")} (${path})`).join(", ");
      assert.ok(typeof first === "string" ? hits[0]?.name.join("") === first : first.test(hits[0]?.path), `it finds: ${found}`);
    });
  }
}

const sycl = indexOf(published());

finds(sycl, [
  // Ids, alone or in a message.
  ["usm-free", "usm-free"],
  ["[clause:usm-free]", "usm-free"],
  ["@clause{queue-wait}", "queue-wait"],
  ["app.cpp:8:3: error: a USM allocation is freed twice [clause:usm-free-invalid]\n  A program must not give free", "usm-free-invalid"],
  ["terminate called after throwing an instance of 'sycl::exception'\n  what():  no [clause:require-empty-accessor]", "require-empty-accessor"],

  // Messages without their id: of the runtime, the compiler and the checking mode.
  ["the global size {1000} is not a multiple of the local size {256}", "nd-range-indivisible"],
  ["a read-only accessor cannot have no_init", "accessor-no-init-read"],
  ["main.cpp:12:83: error: a kernel cannot capture by reference: use [=]", "kernel-argument-reference"],
  ["a kernel argument of type 'std::vector<int>' is not device copyable", "kernel-argument-copyable"],
  ["error: the host reaches into device memory", "usm-device-memory-on-host"],
  ["error: no member named 'get_id' in 'sycl::nd_item<1>'", "sycl::nd_item"],

  // Names, and code that has them.
  ["queue", "sycl::queue"],
  ["nd_range", "sycl::nd_range"],
  ["accessor", "sycl::accessor"],
  ["sqrt", "sycl::sqrt"],
  ["sycl::errc::nd_range", "sycl::errc::nd_range"],
  ["submit()", "sycl::queue::submit"],
  ["q.submit(...)", "sycl::queue::submit"],
  ["queue::submit", "sycl::queue::submit"],
  ["q.submit([&](sycl::handler& cgh) {", "sycl::queue::submit"],
  ["cgh.parallel_for(", "sycl::handler::parallel_for"],
  ["myQueue->parallel_for", "sycl::queue::parallel_for"],
  ["e.wait();", "sycl::event::wait"],
  ["malloc_shared<int>", "sycl::malloc_shared"],
  ["int* p = sycl::malloc_device<int>(n, q);", "sycl::malloc_device"],
  ["sycl::vec<float, 4>", "sycl::vec"],
  ["buffer<sycl::half>", "sycl::buffer"],
  ["sycl::buffer<int, 2>::get_range", "sycl::buffer::get_range"],
  ["cl::sycl::queue", "sycl::queue"],
  ["get_info<info::device::name>", "sycl::info::device::name"],
  ["q.get_device().get_info<sycl::info::device::name>()", "sycl::info::device::name"],
  ["buf.get_access<sycl::access::mode::read>(cgh)", "sycl::buffer::get_access"],
  ["operator[]", /^api\/.*#operator/],
  ["accessor::operator[]", "sycl::accessor::operator[]"],
  ["vec::operator*", /^api\/sycl-vec\.html#operator/],
  ["`local_accessor`", "sycl::local_accessor"],

  // Misspellings.
  ["maloc_shared", "sycl::malloc_shared"],
  ["sycl::qeuue", "sycl::queue"],
  ["handler::paralel_for", "sycl::handler::parallel_for"],
  ["sycl::reducton(", "sycl::reduction"],

  // Words.
  ["workgroup", "work-group"],
  ["work group", "work-group"],
  ["work-groups", "work-group"],
  ["local accessors", /local-accessor/],
  ["deadlock zzqqxxjj", /deadlock/],
  ["tutorial", /^doc\/docs-tutorial/],
  ["how do I install it", /^doc\/docs-getting-started/],
  ["installing", /^doc\/docs-getting-started/],
  ["--check", /^doc\/docs-.*check/],
  ["ONEAPI_DEVICE_SELECTOR", /^doc\/docs-runtime/],
  ["export ONEAPI_DEVICE_SELECTOR=opencl:gpu", /^doc\/docs-runtime/],
  ["--offload-arch=sm_80", /^doc\/docs-compiler/],
  ["undefined behavior", "Undefined behaviour"],
  ["specialisation constant", /specialization-constant/],
  ["warp", "sub-group"],
  ["__shared__", "local memory"],
  ["sycl_khr_queue_flush", /^doc\/.*khr-queue-flush\.html$/],
  ["SYCL_KHR_QUEUE_FLUSH", /^api\//],

  // Sections of the standard.
  ["4.6.5", "4.6.5 Queue class"],
  ["see section 4.6.5.3", /^report\/upstream\.html#/],
  ["4.6.5.99", "4.6.5 Queue class"],
  ["sec:anatomy", "3.2 Anatomy of a SYCL application"],
  ["https://registry.khronos.org/SYCL/specs/sycl-2020/html/sycl-2020.html#_basic_kernels", "3.7.2.1 Basic kernels"],
]);

finds(indexOf(specimen()), [
  ["rotate", /^clause\/rotate\.html$/],
  ["error: no such thing [clause:rotate]", /^clause\/rotate\.html$/],
  ["main.cc:9:2: error: pop of an empty stack<float>", "pop-empty"],
  ["the oldest element, 7, is too large to pop", "pop-order"],
  ["push adds one element", "push adds one element"],
  ["what makes it a stack", /^doc\/operations\.html#/],
]);

test("a snippet shows the place that has the words, and marks them", () => {
  const text = `${"Far from here. ".repeat(30)}All work-groups are <alike>.`;
  const [{ snippet }] = new Index([["section", "a.html#b", "Title", text, "Page", "b"]]).search("workgroup alike", 1).hits;
  assert.deepEqual(snippet.filter((_, at) => at % 2), ["work-groups", "alike"]);
  assert.match(snippet.join(""), /^… .*All work-groups are <alike>\.$/);
});

test("a correction is made known, and only made when nothing is found", () => {
  assert.equal(sycl.search("maloc_shared", 1).corrected, "malloc_shared");
  assert.equal(sycl.search("malloc_sha", 1).corrected, undefined);
});

test("signs and nonsense find nothing", () => {
  for (const query of ["", "  ", "((", "\\", "[", "::", "zzqqxxjj", "x".repeat(100_000)]) {
    assert.equal(sycl.search(query, 1).total, 0, query.slice(0, 20));
  }
});
