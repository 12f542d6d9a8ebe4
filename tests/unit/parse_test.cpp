#include <doctest/doctest.h>

#include "tests/support/sample.hpp"

namespace tests {
namespace {

using semantics::Kind;

TEST_CASE("directives are found by prefix, suffix and colon") {
  const Sample sample{
      "; CHECK: a\nXCHECK: no\nCOM: CHECK: no\nCHECK-NXT: no\nx.CHECK-COUNT-3{LITERAL}: [[b\nCHECK-DAG: c\n", ""};
  const auto& directives = sample.file().directives;
  REQUIRE(directives.size() == 4);
  const auto at = [&](std::size_t index) { return directives[semantics::DirectiveId{index}]; };
  CHECK(at(0).text == "a");
  CHECK(at(1).name() == "CHECK-COUNT{LITERAL}");
  CHECK(at(1).count == 3);
  CHECK(at(1).line == semantics::Line{5});
  CHECK(at(2).kind == Kind::Dag);
  CHECK(at(3).kind == Kind::EndOfInput);
  CHECK(sample.file().strings.size() == 3);
}

TEST_CASE("implicit NOTs go at the start and after each positive directive") {
  const Sample sample{"CHECK-DAG: a\nCHECK: b\nCHECK-DAG: c\n", "", {.implicit_nots = {"x"}}};
  std::vector<Kind> kinds;
  for (const auto& directive : sample.file().directives) kinds.push_back(directive.kind);
  CHECK(kinds == std::vector{Kind::Not, Kind::Dag, Kind::Plain, Kind::Not, Kind::Dag, Kind::EndOfInput});
}

TEST_CASE("a faulty directive is refused at the place of the fault") {
  struct Row {
    std::string checks;
    std::string_view message;
    std::size_t column;
  };
  const std::vector<Row> rows{
      {"CHECK: a{{b\n", "found start of regex string with no end", 9},
      {"CHECK: {{a**}}\n", "invalid regex: repetition-operator operand invalid", 10},
      {"CHECK: {{[b-a]}}\n", "invalid regex: invalid character range", 10},
      {"CHECK: {{[[:word:]]}}\n", "invalid regex: invalid character class", 10},
      {"CHECK: {{(a|)}}\n", "invalid regex: empty (sub)expression", 10},
      {"CHECK: [[1x]]\n", "invalid variable name", 10},
      {"CHECK: [[#A*2]]\n", "unsupported operation '*'", 12},
      {"CHECK: [[#08]]\n", "unsupported operation '8'", 12},
      {"CHECK: [[#min(1)]]\n", "function 'min' takes 2 arguments but 1 given", 11},
      {"CHECK: [[#%.256u,N:]]\n", "a captured number can have a precision of at most 255", 11},
      {"CHECK-NEXT: a\n", "found 'CHECK-NEXT' without previous", 1},
      {"CHECK-LABEL: [[V:a]]\n", "found 'CHECK-LABEL:' with variable", 1},
      {"CHECK: {{" + repeated("(", 50'000) + "}}\n", "invalid regex: parentheses nest more than 250 deep", 10},
      {"CHECK: [[#" + repeated("(", 50'000) + "]]\n", "parentheses nest more than 250 deep", 261},
      {"CHECK: {{((a{255}){255}){255}b}}\n", "invalid regex: repetitions expand to more than", 10},
  };
  for (const Row& row : rows) {
    CAPTURE(row.message);
    const Sample sample{row.checks, ""};
    REQUIRE(sample.parsed.refusal == 2);
    const semantics::Fault& fault = sample.parsed.faults.front();
    CHECK(fault.message.substr(0, row.message.size()) == row.message);
    CHECK(sample.file().source().span_of(fault.at).begin.value() + 1 == row.column);
  }
}

TEST_CASE("a number defined as nothing is an error, where FileCheck crashes") {
  CHECK(Sample{"CHECK: a\n", "", {.defines = {"#N="}}}.parsed.refusal == 2);
}

TEST_CASE("numbers are read and written in their format") {
  const semantics::Format hex{'X', 4, true};
  CHECK(hex.write("171") == "0x00AB");
  CHECK(hex.read("0x00AB") == "171");
  CHECK_FALSE(hex.write("-1").has_value());
  CHECK(semantics::Format{'d', 3}.write("-5") == "-005");
  CHECK(semantics::Format{'x'}.read("10000000000000000") == "18446744073709551616");
}

}  // namespace
}  // namespace tests
