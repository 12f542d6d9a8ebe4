// Both engines face an expectation stated in each row. FileCheck 22 gives the first half of each.
#include <doctest/doctest.h>

#include "oracle/explain.hpp"
#include "tests/support/sample.hpp"

namespace tests {
namespace {

using oracle::Verdict;

struct Row {
  std::string_view why;
  std::string checks;
  std::string input;
  Verdict expected;
  semantics::Options options = {};
};

void check_rows(const std::vector<Row>& rows) {
  for (const Row& row : rows) {
    CAPTURE(row.why);
    const Sample sample{row.checks, row.input, row.options};
    REQUIRE_FALSE(sample.parsed.refusal.has_value());
    CHECK(name_of(oracle::explain(sample.file(), sample.source(), semantics::no_deadline, oracle::Confirmation::None)
                      .verdict) == name_of(row.expected));
    CHECK((solver::solve(sample.file(), sample.input, {}).verdict == solver::Verdict::Holds) ==
          (row.expected == Verdict::Pass || row.expected == Verdict::Pitfall));
  }
}

TEST_CASE("line rules count the breaks in the gap") {
  check_rows({
      {"next line", "CHECK: a\nCHECK-NEXT: b\n", "a\nb\n", Verdict::Pass},
      {"same line", "CHECK: a\nCHECK-NEXT: b\n", "a b\n", Verdict::Mismatch},
      {"a later match is on the next line", "CHECK: a\nCHECK-NEXT: b\n", "a b\nb\n", Verdict::Pitfall},
      {"a lone CR is a break", "CHECK: a\nCHECK-NEXT: b\n", "a\rb\n", Verdict::Pass},
      {"a match may swallow the break", "CHECK: a\nCHECK-SAME: {{[[:space:]]}}b\n", "a\nb\n", Verdict::Pass},
      {"a blank is not empty", "CHECK: a\nCHECK-EMPTY:\n", "a\n \nb", Verdict::Mismatch},
  });
}

TEST_CASE("anchors see the edges of the range") {
  check_rows({
      {"at the previous end", "CHECK: a\nCHECK: {{^}}b\n", "ab\n", Verdict::Pass},
      {"past it", "CHECK: a\nCHECK: {{^}}b\n", "a b\n", Verdict::Mismatch},
      {"both ends of a NOT's gap", "CHECK: a\nCHECK-NOT: {{^b$}}\nCHECK: c\n", "abc\n", Verdict::Mismatch},
      {"the end of a block", "CHECK: b{{$}}\nCHECK-LABEL: {{ab|$}}\n", "abc\n", Verdict::Pass},
      {"nothing follows a word edge", "CHECK: a{{[[:>:]]$}}\n", "a\n", Verdict::Mismatch},
      {"a count of one anchor", "CHECK: {{(^){2}a}}\n", "a\n", Verdict::Mismatch},
      {"unless another is written", "CHECK: {{(^){2}a|^b}}\n", "a\n", Verdict::Pass},
      {"a use of one anchor", "CHECK: [[V:^]][[V]]a\n", "a\n", Verdict::Mismatch},
      {"not in a NOT either", "CHECK-NOT: a{{[[:>:]]$}}\n", "a\n", Verdict::Pass},
  });
}

TEST_CASE("values flow in the order of the check file") {
  check_rows({
      {"another split", "CHECK: [[V:a*]][[W:a+]]\nCHECK-NEXT: <[[V]],[[W]]>\n", "aaa\n<a,aa>\n", Verdict::Pitfall},
      {"FileCheck's split", "CHECK: [[V:a?(ab)?]][[W:b?]]\nCHECK-NEXT: <[[V]]>\n", "ab\n<a>\n", Verdict::Pass},
      {"a NOT reads ahead", "CHECK-NOT: n[[V]]\nCHECK: q[[V:.]]\n", "n2 q2\n", Verdict::Mismatch},
      {"arithmetic", "CHECK: r[[#N:]],\nCHECK: r[[#mul(N,2)]],\n", "r3, r4, r8,\n", Verdict::Pitfall},
      {"rounds count up", "CHECK-COUNT-3: <[[#N:N+1]]>\n", "<1><2><3>", Verdict::Pass, {.defines = {"#N=0"}}},
      {"scope",
       "CHECK: [[V:a]]\nCHECK-LABEL: L\nCHECK: [[V]]\n",
       "a L a",
       Verdict::Mismatch,
       {.enable_var_scope = true}},
      {"written back-reference", "CHECK: [[V:b]]{{(a)\\1}}\n", "bab\n", Verdict::Pass},
      {"pieces that join into a bound", "CHECK: {{a{}}2{{}b}}\n", "aab\n", Verdict::Pass},
      {"a value that breaks the regex", "CHECK: {{a{}}[[#1]]\n", "a{1\n", Verdict::Mismatch},
  });
}

TEST_CASE("labels may move, but may not hide text") {
  check_rows({
      {"past a call", "CHECK: a\nCHECK-LABEL: L\n", "L a L\n", Verdict::Pitfall},
      {"no gap is left unguarded", "CHECK-NOT: x\nCHECK-LABEL: L\nCHECK-NOT: x\n", "L x L\n", Verdict::Mismatch},
      {"unless an anchor does it", "CHECK: a\nCHECK-NOT: x\nCHECK-LABEL: {{^}}L\nCHECK-NOT: x\n", "aL x\nL\n",
       Verdict::Pass},
  });
}

TEST_CASE("large and symmetric problems are decided") {
  std::string captures;
  std::string uses = "CHECK: use";
  std::string values;
  std::string reversed = "use";
  for (int n = 0; n < 12; ++n) {
    captures += "CHECK-DAG: [[V" + std::to_string(n) + ":%[0-9]+]] = new\n";
    uses += " [[V" + std::to_string(n) + "]],";
    values += "%" + std::to_string(n) + " = new\n";
    reversed += " %" + std::to_string(11 - n) + ",";
  }
  check_rows({
      {"too many DAGs", repeated("CHECK-DAG: a\n", 200), repeated("a\n", 199), Verdict::Mismatch},
      {"too many rounds", "CHECK-COUNT-5000: a\n", repeated("a\n", 4999), Verdict::Mismatch},
      {"twins used in reverse", captures + uses + "\n", values + reversed + "\n", Verdict::Pitfall},
      {"rounds that stand still", "CHECK-COUNT-2000000000: {{z*}}\n", "a\n", Verdict::Pass},
      {"rounds that cannot", "CHECK-COUNT-2000000000: a\n", "a a\n", Verdict::Mismatch},
      {"nested repetition", "CHECK: {{(a*)*b}}\n", repeated("a", 50'000), Verdict::Mismatch},
  });
}

}  // namespace
}  // namespace tests
