// The verifier must refuse each kind of broken assignment, and accept the sound one beside it.
#include <doctest/doctest.h>

#include "semantics/verifier/verifier.hpp"
#include "tests/support/sample.hpp"

namespace tests {
namespace {

using semantics::Match;
using semantics::Rule;
using Matches = std::vector<std::vector<Match>>;

Match at(std::size_t begin, std::size_t end, std::vector<semantics::Span> captures = {}) {
  return {span(begin, end), std::move(captures)};
}

std::vector<semantics::Violation> judge(const Sample& sample, const Matches& matches) {
  semantics::Assignment assignment{sample.file().directives.size()};
  for (std::size_t index = 0; index < matches.size(); ++index)
    assignment[semantics::DirectiveId{index}] = matches[index];
  return verify(sample.file(), sample.input, assignment);
}

TEST_CASE("the verifier refuses each kind of broken assignment") {
  struct Row {
    std::string_view why, checks, input;
    Matches sound, broken;
    Rule rule;
    std::size_t line;
  };
  const std::vector<Row> rows{
      {"wrong text", "CHECK: a", "b a", {{at(2, 3)}}, {{at(0, 1)}}, Rule::Match, 1},
      {"wrong text for a regex", "CHECK: {{a+}}", "aab", {{at(0, 1)}}, {{at(0, 3)}}, Rule::Match, 1},
      {"outside the input", "CHECK: a", "a", {{at(0, 1)}}, {{at(5, 6)}}, Rule::Order, 1},
      {"unmatched", "CHECK: a", "a", {{at(0, 1)}}, {}, Rule::Count, 1},
      {"out of order",
       "CHECK: a\nCHECK: b",
       "b a b",
       {{at(2, 3)}, {at(4, 5)}},
       {{at(2, 3)}, {at(0, 1)}},
       Rule::Order,
       2},
      {"NEXT on the same line",
       "CHECK: a\nCHECK-NEXT: b",
       "ab\nb",
       {{at(0, 1)}, {at(3, 4)}},
       {{at(0, 1)}, {at(1, 2)}},
       Rule::Line,
       2},
      {"SAME on the next line",
       "CHECK: a\nCHECK-SAME: b",
       "ab\nb",
       {{at(0, 1)}, {at(1, 2)}},
       {{at(0, 1)}, {at(3, 4)}},
       Rule::Line,
       2},
      {"EMPTY on a full line",
       "CHECK: a\nCHECK-EMPTY:\n",
       "a\na\n\n",
       {{at(2, 3)}, {at(4, 4)}},
       {{at(0, 1)}, {at(2, 2)}},
       Rule::Match,
       2},
      {"overlapping DAGs",
       "CHECK-DAG: a\nCHECK-DAG: a",
       "a a",
       {{at(2, 3)}, {at(0, 1)}},
       {{at(0, 1)}, {at(0, 1)}},
       Rule::Dag,
       2},
      {"groups out of order",
       "CHECK-DAG: a\nCHECK-NOT: x\nCHECK-DAG: b",
       "b a b",
       {{at(2, 3)}, {}, {at(4, 5)}},
       {{at(2, 3)}, {}, {at(0, 1)}},
       Rule::Order,
       3},
      {"NOT in its gap", "CHECK: a\nCHECK-NOT: x", "a x a", {{at(4, 5)}}, {{at(0, 1)}}, Rule::Not, 2},
      {"too few rounds", "CHECK-COUNT-2: a", "a a", {{at(0, 1), at(2, 3)}}, {{at(0, 1)}}, Rule::Count, 1},
      {"wrong capture",
       "CHECK: [[V:a+]]b",
       "aab",
       {{at(0, 3, {span(0, 2)})}},
       {{at(0, 3, {span(0, 1)})}},
       Rule::Match,
       1},
      {"wrong value",
       "CHECK: [[V:.]]\nCHECK: [[V]]",
       "a b b",
       {{at(2, 3, {span(2, 3)})}, {at(4, 5)}},
       {{at(0, 1, {span(0, 1)})}, {at(4, 5)}},
       Rule::Match,
       2},
      {"no value",
       "CHECK: [[#N:]]\nCHECK-NOT: x[[#N-1]]",
       "0 1",
       {{at(2, 3, {span(2, 3)})}},
       {{at(0, 1, {span(0, 1)})}},
       Rule::Value,
       2},
      {"anchor in mid-line", "CHECK: {{^}}a", "ba\na", {{at(3, 4)}}, {{at(1, 2)}}, Rule::Match, 1},
      {"past its label",
       "CHECK: a\nCHECK-LABEL: L",
       "a L a",
       {{at(0, 1)}, {at(2, 3), at(2, 3)}},
       {{at(4, 5)}, {at(2, 3), at(2, 3)}},
       Rule::Order,
       1},
      {"label in two places", "CHECK-LABEL: L", "L L", {{at(2, 3), at(2, 3)}}, {{at(2, 3), at(0, 1)}}, Rule::Label, 1},
  };
  for (const Row& row : rows) {
    CAPTURE(row.why);
    const Sample sample{row.checks, row.input};
    CHECK(judge(sample, row.sound).empty());
    const auto violations = judge(sample, row.broken);
    REQUIRE_FALSE(violations.empty());
    CHECK(name_of(violations.front().rule) == name_of(row.rule));
    CHECK(sample.line_of(violations.front().directive) == row.line);
  }
}

}  // namespace
}  // namespace tests
