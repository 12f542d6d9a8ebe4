#include <doctest/doctest.h>

#include "oracle/explain.hpp"
#include "tests/support/sample.hpp"

namespace tests {
namespace {

using oracle::Verdict;
using Lines = std::vector<std::size_t>;

oracle::Explanation explain(const Sample& sample) {
  return oracle::explain(sample.file(), sample.source(), semantics::no_deadline);
}

std::vector<Lines> conflict_lines(const Sample& sample) {
  std::vector<Lines> all;
  for (const oracle::Conflict& conflict : explain(sample).conflicts) {
    all.emplace_back();
    for (const oracle::Member& member : conflict.members) all.back().push_back(sample.line_of(member.directive));
  }
  return all;
}

TEST_CASE("a pitfall names the directive that chose wrongly, and the match nearest to greedy's") {
  struct Row {
    std::string_view checks, input, kind;
    std::size_t line;
    semantics::Span better;
  };
  const std::vector<Row> rows{
      {"CHECK: x\nCHECK: a\nCHECK-NEXT: b\n", "x x a\n\na\nb\na\nb\n", "next", 2, span(7, 8)},
      {"CHECK: a\nCHECK-NEXT: b\nCHECK-NEXT: c\n", "a\nb\na\nb\nc\n", "next", 1, span(4, 5)},
      {"CHECK: r{{[0-9]+}}\nCHECK-SAME: b\n", "r1\nr234 b\n", "same", 1, span(3, 7)},
      {"CHECK-DAG: {{[ab]}}\nCHECK-DAG: c\nCHECK-DAG: a\n", "a c b c\n", "dag", 1, span(4, 5)},
      {"CHECK-DAG: [[A:.]]=\nCHECK-DAG: [[B:.]]=\nCHECK: [[A]][[B]]\n", "x= y= yx\n", "dag", 1, span(3, 5)},
      {"CHECK-DAG: {{[ab]}}\nCHECK-DAG: {{[bc]}}\nCHECK-DAG: {{[cd]}}\nCHECK-DAG: a\n", "a b c d b\n", "dag", 1,
       span(8, 9)},
      {"CHECK: [[V:.]]=\nCHECK: [[V]];\n", "a= b= b;\n", "capture", 1, span(3, 5)},
      {"CHECK-LABEL: f\nCHECK-NEXT: a\n", "f2\nb\nf\na\n", "label", 1, span(5, 6)},
  };
  for (const Row& row : rows) {
    CAPTURE(row.checks);
    const Sample sample{row.checks, row.input};
    const oracle::Explanation explanation = explain(sample);
    REQUIRE(explanation.causes.size() == 1);
    CHECK(name_of(explanation.causes.front().kind) == row.kind);
    CHECK(sample.line_of(explanation.causes.front().directive) == row.line);
    CHECK(explanation.causes.front().better.span == row.better);
    CHECK(explanation.doubts.empty());
  }
}

TEST_CASE("a pitfall is doubtful only if every assignment is") {
  using Kind = oracle::Doubt::Kind;
  struct Row {
    std::string_view why, checks, input;
    std::optional<Kind> doubt;
  };
  const std::vector<Row> rows{
      {"%1 out of %12", "CHECK: def [[V:%[0-9]+]]\nCHECK: use [[V]];\n", "def %12\nuse %1;\n", Kind::SplitsWord},
      {"a whole word also does",
       "CHECK: x\nCHECK-NEXT: def [[V:%[0-9]+]]\nCHECK: use [[V]];\n",
       "x\ndef %12\nx\ndef %1\nuse %1;\n",
       {}},
      {"the tail of a number", "CHECK: [[#N:]],\nCHECK: =[[#N]]\n", "12, =2\n", Kind::SplitsWord},
      {"a use takes half a word", "CHECK: [[V:%[0-9]+]] =\nCHECK: use [[V]]\n", "%7 =\n%1 =\nuse %12\n",
       Kind::SplitsWord},
      {"a check that means to end in mid-word", "CHECK: a\nCHECK-NEXT: _Z3foo\n", "a\n\na\n_Z3foov\n", {}},
      {"a name cut off after its sigil", "CHECK: push [[R:%.*]]\nCHECK: pop [[R]]\n", "push %rbx\npop %rbp\n",
       Kind::SplitsWord},
      {"a capture emptied", "CHECK: a [[V:.*]]\nCHECK: b [[V]]\n", "a (x)\nb (y)\n", Kind::SplitsWord},
      {"a label that flees to a call", "CHECK-LABEL: @f(\nCHECK-NOT: alloca\n", "define @f(\n  alloca\n  call @f(\n",
       Kind::LabelInBody},
      {"no further load", "CHECK: load %p\nCHECK-NOT: load\n", "load %p\nload %p\n", Kind::SkipsMatch},
      {"COUNT, then NOT", "CHECK-COUNT-2: a\nCHECK-NOT: a\n", "a a a\n", Kind::SkipsMatch},
      {"a sibling's end as a line start", "CHECK-DAG: a,\nCHECK-DAG: {{^}}b\n", "a,b\n", Kind::SiblingAnchor},
  };
  for (const Row& row : rows) {
    CAPTURE(row.why);
    const oracle::Explanation explanation = explain({row.checks, row.input});
    REQUIRE(explanation.verdict == Verdict::Pitfall);
    CHECK((explanation.doubts.empty() ? std::nullopt : std::optional{explanation.doubts.front().kind}) == row.doubt);
  }
}

TEST_CASE("each independent failure has a conflict of its own") {
  CHECK(conflict_lines({"CHECK: a\nCHECK-NEXT: x\nCHECK-NEXT: c\nCHECK-NEXT: y\n", "a\nb\nc\nd\n"}) ==
        std::vector<Lines>{{2}, {4}});
  CHECK(conflict_lines({"CHECK: [[V:x]]\nCHECK: [[V]]\nCHECK: [[V]]\n", "x x"}) == std::vector<Lines>{{1, 2, 3}});
  CHECK(conflict_lines({"CHECK: a\nCHECK-NOT: x\nCHECK: b\n", "a x b"}) == std::vector<Lines>{{1, 2, 3}});
  CHECK(conflict_lines({"CHECK: a\nCHECK-NOT: [[V]]\n", "a"}) == std::vector<Lines>{{2}});
  SUBCASE("a missing label takes its checks with it, and hides no other failure") {
    CHECK(conflict_lines({"CHECK: x\nCHECK-LABEL: F\nCHECK: f\nCHECK-LABEL: G\nCHECK: y\n", "G g"}) ==
          std::vector<Lines>{{1}, {2}, {5}});
  }
  SUBCASE("a function that moved is one failure") {
    CHECK(conflict_lines({"CHECK-LABEL: A\nCHECK-LABEL: B\nCHECK-LABEL: C\nCHECK-LABEL: D\n", "B C D A"}) ==
          std::vector<Lines>{{1, 2}});
  }
}

TEST_CASE("a file with a pitfall in one block and a mismatch in another reports each for what it is") {
  const Sample sample{
      "CHECK-LABEL: F\nCHECK: a\nCHECK-NEXT: b\nCHECK-LABEL: G\nCHECK: [[V:z]]\nCHECK-LABEL: H\nCHECK: [[V]]\n",
      "F\na\n\na\nb\nG\nH\nz\n"};

  const oracle::Explanation explanation = explain(sample);
  CHECK(explanation.verdict == Verdict::Mismatch);
  REQUIRE(explanation.blocks.size() == 3);
  CHECK(explanation.blocks[0].verdict == Verdict::Pitfall);
  CHECK(explanation.blocks[1].verdict == Verdict::Mismatch);
  CHECK(explanation.blocks[2].verdict == Verdict::Pass);
  REQUIRE(explanation.causes.size() == 1);
  CHECK(sample.line_of(explanation.causes.front().directive) == 2);
  CHECK(explanation.conflicts.size() == 1);
}

TEST_CASE("what cannot be decided is unknown, with the reason") {
  const Sample late{"CHECK: a\nCHECK-NEXT: b\n", "a\n\na\nb\n"};
  const oracle::Explanation timed_out = oracle::explain(late.file(), late.source(), semantics::Clock::now());
  CHECK(timed_out.verdict == Verdict::Unknown);
  CHECK(timed_out.limit == "the time-out was reached");

  const Sample discarding{"CHECK: [[V:a]]\nCHECK-DAG: ab\nCHECK-DAG: [[V]][[V:.]]\n", "a ab bc"};
  CHECK(explain(discarding).verdict == Verdict::Pass);
  const solver::Solution solution = solver::solve(discarding.file(), discarding.input, {});
  CHECK(solution.verdict == solver::Verdict::Unknown);
  CHECK(solution.limit.find("discards") != std::string::npos);
}

TEST_CASE("a near line is contrasted with the pattern word by word") {
  const Sample sample{"CHECK: [[R:%.*]] = add i32 %a, 16\n", "ret\n%sum = add nsw i32 %a, 61\n"};
  const oracle::WordPattern pattern{sample.file().directives[semantics::DirectiveId{}].pattern, {}};
  const auto nearest = nearest_line(pattern, sample.input, semantics::whole(sample.input));
  REQUIRE(nearest.has_value());
  std::vector<std::string_view> words;
  const oracle::Likeness likeness = nearest.value_or(oracle::Likeness{});
  std::ranges::transform(spans_of(likeness.words, &oracle::WordChange::actual), std::back_inserter(words),
                         [&](semantics::Span word) { return slice(slice(sample.input, likeness.text), word); });
  CHECK(words == std::vector<std::string_view>{"nsw", "61"});
}

}  // namespace
}  // namespace tests
