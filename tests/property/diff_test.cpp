// The diff against its definition: after its edits the checks hold, and it tells what was really done to the output.
#include <doctest/doctest.h>

#include <map>
#include <random>

#include "oracle/explain.hpp"
#include "semantics/printable.hpp"
#include "tests/support/each_case.hpp"
#include "tests/support/sample.hpp"

namespace tests {
namespace {

using Lines = std::vector<std::string>;

std::string joined(const Lines& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  return text;
}

std::string edited(const Lines& lines, const oracle::Diff& diff) {
  std::vector<Lines> groups{{}};
  for (const std::string& line : lines) groups.push_back({line});
  groups.emplace_back();
  std::vector<oracle::Edit> in_check_order = diff.edits;
  std::ranges::stable_sort(in_check_order, {}, [](const oracle::Edit& edit) { return edit.directives.front(); });
  const auto is_added = [](const oracle::Edit& edit) {
    return edit.op == oracle::Edit::Op::Missing || edit.op == oracle::Edit::Op::Moved;
  };
  for (const oracle::Edit& edit : in_check_order) {
    if (edit.op != oracle::Edit::Op::Missing)
      groups.at(edit.line.value()) = edit.text && !is_added(edit) ? Lines{*edit.text} : Lines{};
  }
  for (const oracle::Edit& edit : in_check_order | std::views::filter(is_added)) {
    Lines& group = groups.at((edit.op == oracle::Edit::Op::Moved ? edit.after : edit.line).value());
    group.insert(group.end(), edit.copies, edit.text.value_or(""));
  }
  std::string text;
  for (const Lines& group : groups) text += joined(group);
  return text;
}

bool holds(const std::string& checks, const std::string& input) {
  const Sample sample{checks, input};
  return solver::solve(sample.file(), sample.input, {.wants_conflicts = false}).verdict == solver::Verdict::Holds;
}

oracle::Diff diff_of(const Sample& sample) {
  const solver::Solution solution = solver::solve(sample.file(), sample.input, {});
  if (solution.verdict != solver::Verdict::Impossible) return {};
  return oracle::find_diff(sample.file(), sample.source(), solution, semantics::no_deadline);
}

struct Generated {
  std::string checks;
  Lines lines;
};

Generated generate(std::uint32_t seed, const Lines& vocabulary, const Lines& kinds, const Lines& patterns) {
  std::mt19937 random{seed};
  const auto any = [&](const Lines& list) { return list[random() % list.size()]; };
  Generated made{"CHECK: " + any(vocabulary) + "\n", {}};
  for (std::size_t count = 2 + (random() % 5); count > 0; --count) {
    std::string kind = any(kinds);
    // No input has text on an empty line.
    if (kind == "-SAME" && made.checks.find("-EMPTY") != std::string::npos) kind = "";
    std::string pattern = any(kind == "-LABEL" || kind == "-NOT" ? vocabulary : patterns);
    if (pattern.find("[[V]]") != std::string::npos && made.checks.find("[[V:") == std::string::npos)
      pattern = "def [[V:%[0-9]]]";
    made.checks += "CHECK" + kind + ": " + (kind == "-EMPTY" ? "" : pattern) + "\n";
  }
  for (std::size_t count = 1 + (random() % 7); count > 0; --count) made.lines.push_back(any(vocabulary));
  return made;
}

TEST_CASE("after the diff's edits the checks hold, or else it says that they may not") {
  const Lines vocabulary{"alpha", "beta", "gamma", "def %1", "def %2", "use %1", "use %2", "use %2, alpha"};
  const Lines patterns{"alpha", "beta", "gamma", "{{[a-z]+}} %1", "def [[V:%[0-9]]]", "use [[V]]", "use [[V]]"};
  const Lines kinds{"", "", "-NEXT", "-NEXT", "-NEXT", "-SAME", "-DAG", "-DAG", "-NOT", "-LABEL", "-COUNT-2", "-EMPTY"};
  std::map<oracle::Edit::Op, std::size_t> seen;
  std::size_t complete = 0;
  std::size_t incomplete = 0;

  for (std::uint32_t seed = 0; seed < scaled(4000); ++seed) {
    const Generated made = generate(seed, vocabulary, kinds, patterns);
    const Sample sample{made.checks, joined(made.lines)};
    const oracle::Diff diff = diff_of(sample);
    if (diff.edits.empty() && holds(made.checks, sample.input)) continue;
    const std::string after = edited(made.lines, diff);
    INFO("seed ", seed, "\n", made.checks, "input: ", semantics::printable(sample.input),
         "\nedited: ", semantics::printable(after));
    REQUIRE_FALSE(diff.edits.empty());
    if (std::ranges::none_of(diff.edits, [](const oracle::Edit& edit) { return edit.last.has_value(); }))
      REQUIRE(holds(made.checks, after) == diff.complete);
    ++(diff.complete ? complete : incomplete);
    for (const oracle::Edit& edit : diff.edits) ++seen[edit.op];
  }
  CHECK(seen.size() == 5);
  MESSAGE(incomplete, " incomplete diffs of ", complete + incomplete);
  CHECK(incomplete * 50 < complete);
}

TEST_CASE("a line that is still there is never called missing, changed or extra") {
  const Lines opcodes{"add", "sub", "mul", "load", "store", "shl"};
  std::size_t moves = 0;
  for (std::uint32_t seed = 0; seed < scaled(600); ++seed) {
    std::mt19937 random{seed};
    std::size_t number = 100;
    const auto next_line = [&] {
      const std::string& opcode = opcodes[random() % opcodes.size()];
      return opcode + " r" + std::to_string(random() % 3) + ", @" + std::to_string(++number * 7919 % 1000) + ";";
    };
    Lines old(5 + (random() % 40));
    std::ranges::generate(old, next_line);
    std::string checks = "CHECK-LABEL: start\n";
    for (const std::string& line : old) checks += "CHECK-NEXT: " + line + "\n";
    Lines lines = old;
    for (std::size_t changes = 1 + (random() % 4); changes > 0 && lines.size() > 1; --changes) {
      const auto any_place = [&] { return lines.begin() + static_cast<std::ptrdiff_t>(random() % lines.size()); };
      const auto taken = any_place();
      const std::string line = std::move(*taken);
      lines.erase(taken);
      if (random() % 2 == 0) lines.insert(any_place(), line);
      for (std::size_t added = random() % 8; added > 3; --added) lines.insert(any_place(), next_line());
    }
    lines.insert(lines.begin(), "start");
    const Sample sample{checks, joined(lines)};
    INFO("seed ", seed, "\n", checks, "input:\n", sample.input);
    const oracle::Diff diff = diff_of(sample);
    REQUIRE(diff.complete);
    for (const oracle::Edit& edit : diff.edits) {
      const std::string expected{sample.file().directives[edit.directives.front()].text};
      if (edit.op == oracle::Edit::Op::Extra) REQUIRE(std::ranges::count(old, lines[edit.line.value() - 1]) == 0);
      if (edit.op == oracle::Edit::Op::Missing || edit.op == oracle::Edit::Op::Changed)
        REQUIRE(std::ranges::count(lines, expected) == 0);
      moves += edit.op == oracle::Edit::Op::Moved ? 1U : 0U;
    }
  }
  CHECK(moves > 200);
}

}  // namespace
}  // namespace tests
