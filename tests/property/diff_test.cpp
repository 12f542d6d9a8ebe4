// The diff against its definition: after its edits the checks hold, and no fewer edits would do.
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
  for (const oracle::Edit& edit : diff.edits) {
    Lines& group = groups.at(edit.line.value());
    if (edit.op != oracle::Edit::Op::Missing) group.clear();
    if (edit.text) group.insert(group.end(), edit.copies, *edit.text);
  }
  std::string text;
  for (const Lines& group : groups) text += joined(group);
  return text;
}

bool holds(const std::string& checks, const std::string& input) {
  const Sample sample{checks, input};
  return solver::solve(sample.file(), sample.input, {.wants_conflicts = false}).verdict == solver::Verdict::Holds;
}

/// Tries every way of changing, deleting or inserting `edits` lines from `from` on.
bool holds_within(const std::string& checks, const Lines& lines, const Lines& vocabulary, std::size_t edits,
                  std::size_t from = 0) {
  if (holds(checks, joined(lines))) return true;
  for (std::size_t at = from; edits > 0 && at <= lines.size(); ++at) {
    const auto tries = [&](std::size_t removed, const Lines& added) {
      Lines other = lines;
      const auto place = other.begin() + static_cast<std::ptrdiff_t>(at);
      other.insert(other.erase(place, place + static_cast<std::ptrdiff_t>(removed)), added.begin(), added.end());
      return holds_within(checks, other, vocabulary, edits - 1, at + added.size());
    };
    if (at < lines.size() && tries(1, {})) return true;
    for (const std::string& word : vocabulary) {
      if (tries(0, {word}) || (at < lines.size() && tries(1, {word}))) return true;
    }
  }
  return false;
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

TEST_CASE("after the diff's edits, the checks hold") {
  const Lines vocabulary{"alpha", "beta", "gamma", "def %1", "def %2", "use %1", "use %2", "use %2, alpha"};
  const Lines patterns{"alpha", "beta", "gamma", "{{[a-z]+}} %1", "def [[V:%[0-9]]]", "use [[V]]", "use [[V]]"};
  const Lines kinds{"", "", "-NEXT", "-NEXT", "-NEXT", "-SAME", "-DAG", "-DAG", "-NOT", "-LABEL", "-COUNT-2", "-EMPTY"};
  std::map<oracle::Edit::Op, std::size_t> seen;

  for (std::uint32_t seed = 0; seed < scaled(4000); ++seed) {
    const Generated made = generate(seed, vocabulary, kinds, patterns);
    const Sample sample{made.checks, joined(made.lines)};
    const oracle::Explanation explanation = oracle::explain(sample.file(), sample.source(), semantics::no_deadline);
    if (explanation.verdict != oracle::Verdict::Mismatch) continue;
    const std::string after = edited(made.lines, explanation.diff);
    INFO("seed ", seed, "\n", made.checks, "input: ", semantics::printable(sample.input),
         "\nedited: ", semantics::printable(after));
    REQUIRE(holds(made.checks, after));
    REQUIRE(explanation.diff.complete);
    for (const oracle::Edit& edit : explanation.diff.edits) ++seen[edit.op];
  }
  CHECK(seen.size() == 4);
}

TEST_CASE("no fewer edits would do") {
  // Each line is one word and each run starts at a label, so no cheap trick that the diff refuses can do better.
  const Lines vocabulary{"alpha", "beta", "gamma", "delta"};
  std::size_t compared = 0;
  for (std::uint32_t seed = 0; seed < scaled(1200); ++seed) {
    Generated made = generate(seed, vocabulary, {"-NEXT", "-NEXT", "-NEXT", "-NOT"}, vocabulary);
    made.checks = "CHECK-LABEL: start\nCHECK-NEXT" + made.checks.substr(5) + (seed % 2 == 0 ? "CHECK: end\n" : "");
    made.lines.insert(made.lines.begin(), "start");
    made.lines.emplace_back("end");
    const Sample sample{made.checks, joined(made.lines)};
    const oracle::Diff diff = oracle::explain(sample.file(), sample.source(), semantics::no_deadline).diff;
    if (diff.size() < 2 || diff.size() > 3) continue;
    INFO("seed ", seed, "\n", made.checks, "input: ", semantics::printable(sample.input), "\nedits: ", diff.size());
    REQUIRE(diff.smallest);
    REQUIRE_FALSE(holds_within(made.checks, made.lines, vocabulary, diff.size() - 1));
    ++compared;
  }
  CHECK(compared > 300);
}

}  // namespace
}  // namespace tests
