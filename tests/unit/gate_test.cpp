#include "checks/edit/gate.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

namespace {

using checks::Objection;
using checks::Reader;
using checks::RunLine;
using semantics::Line;
using Kind = Objection::Kind;

Reader call(std::string_view output, std::vector<std::string> prefixes = {}, std::optional<RunLine> origin = {}) {
  return {{.check_prefixes = std::move(prefixes), .allow_unused_prefixes = true}, output, std::move(origin)};
}

TEST_CASE("the gate has an objection to each kind of bad rewrite") {
  struct Row {
    std::string why, before, after;
    std::vector<Reader> calls;
    std::optional<Kind> objection;
  };
  Reader whole_output = call("b\nc\n");
  whole_output.must_match = {Line{1}, Line{2}};
  const std::string two_runs = "RUN: FileCheck %s\nRUN: FileCheck %s --check-prefixes=CHECK,B\n";
  const std::vector<Row> rows{
      {"a sound edit", "CHECK: a\n", "CHECK: b\n", {call("b\n")}, {}},
      {"a syntax error", "CHECK: a\n", "CHECK: {{(}}\n", {call("b\n")}, Kind::Refused},
      {"a syntax error, with no call at all", "CHECK: a\n", "CHECK: {{(}}\n", {}, Kind::Refused},
      {"a syntax error that only an unseen RUN line reads",
       two_runs + "CHECK: a\nB: c\n",
       two_runs + "CHECK: b\nB: {{(}}\n",
       {call("b\n")},
       Kind::Refused},
      {"a variable that an unseen RUN line lacks",
       two_runs + "CHECK: a\nB: c\n",
       two_runs + "CHECK: b\nB: [[X]]\n",
       {call("b\n")},
       Kind::Refused},
      {"an unseen RUN line that was broken before",
       two_runs + "CHECK: a\nB: {{(}}\n",
       two_runs + "CHECK: b\nB: {{(}}\n",
       {call("b\n")},
       {}},
      {"a check that fails", "CHECK: a\n", "CHECK: c\n", {call("b\n")}, Kind::Fails},
      {"a check that fails on the second call", "CHECK: a\n", "CHECK: b\n", {call("b\n"), call("a\n")}, Kind::Fails},
      {"a line without a check", "CHECK: a\n", "CHECK: b\n", {whole_output}, Kind::SkipsOutput},
      {"a check that is lost", "CHECK: a\nCHECK: b\n", "CHECK: b\n", {call("b\n")}, Kind::LosesCheck},
      {"a check that is lost, with no call at all", "CHECK: a\nCHECK: b\n", "CHECK: b\n", {}, Kind::LosesCheck},
      {"an unfinished merge",
       "<<<<<<< a\nCHECK: a\n=======\n>>>>>>> b\n",
       "<<<<<<< a\nCHECK: b\n=======\n>>>>>>> b\n",
       {call("b\n")},
       Kind::ConflictMarker},
      {"a banner that is no marker", "<<<<<<< a\nCHECK: a\n", "<<<<<<< a\nCHECK: b\n", {call("b\n")}, {}},
      {"Latin-1 in UTF-8", "CHECK: \xC3\xA9\n", "CHECK: \xE9\n", {call("\xE9\n")}, Kind::Encoding},
      {"Latin-1 in ASCII", "CHECK: e\n", "CHECK: \xE9\n", {call("\xE9\n")}, std::nullopt},
      {"UTF-8 in Latin-1", "\xE9\nCHECK: e\n", "\xE9\nCHECK: \xC3\xA9\n", {call("\xC3\xA9\n")}, Kind::Encoding},
      {"Latin-1 in Latin-1", "\xE9\nCHECK: e\n", "\xE9\nCHECK: \xE9\n", {call("\xE9\n")}, {}},
      {"UTF-8 in ASCII", "CHECK: e\n", "CHECK: \xC3\xA9\n", {call("\xC3\xA9\n")}, {}},
  };
  for (const Row& row : rows) {
    CAPTURE(row.why);
    const semantics::Source before{"t.ll", row.before};
    const auto verdict = checks::pass_gate({before, {"t.ll", row.after}, row.calls});
    const Objection* objection = std::get_if<Objection>(&verdict);
    CHECK((objection != nullptr ? std::optional{objection->kind} : std::nullopt) == row.objection);
  }
}

TEST_CASE("the gate names each reader of an edit that it could not try") {
  struct Row {
    std::string why, run_lines;
    std::vector<Reader> calls;
    std::string untried;
    std::vector<Reader> elsewhere;
  };
  const std::string plain = "RUN: FileCheck %s\n";
  const Reader neighbour{.origin = RunLine{"u.ll", Line{7}}};
  const std::vector<Row> rows{
      {"the only RUN line is the call", plain, {call("b\n")}, ""},
      {"either of two RUN lines may be the call", plain + plain, {call("b\n")}, ":1 :2 "},
      {"its line tells which", plain + plain, {call("b\n", {}, RunLine{"", Line{2}})}, ":1 "},
      {"there is a call for each", plain + plain, {call("b\n"), call("b\n")}, ""},
      {"its prefixes tell which", plain + "RUN: FileCheck %s -check-prefixes=CHECK,B\n", {call("b\n")}, ":2 "},
      {"the other reads other checks", plain + "RUN: FileCheck %s -check-prefix=B\n", {call("b\n")}, ""},
      {"the other reads another file", plain + "RUN: FileCheck %S/u.ll\n", {call("b\n")}, ""},
      {"under a condition",
       plain + "RUN: %if gpu %{ FileCheck %s %}\n",
       {call("b\n", {}, RunLine{"", Line{1}})},
       ":2 "},
      {"in the other branch",
       "RUN: %if gpu %{ FileCheck %s %} %else %{ FileCheck %s %}\n",
       {call("b\n", {}, RunLine{"", Line{1}})},
       ":1 "},
      {"a substitution gave the prefixes", "RUN: FileCheck %s %flags\n", {call("b\n", {"CHECK", "A"})}, ""},
      {"another revision of a rustc test", "\n//@ revisions: A B\n", {call("b\n", {"CHECK", "A"})}, ":2 "},
      {"another test", plain, {call("b\n", {}, RunLine{"", Line{1}})}, "u.ll:7 ", {neighbour}},
      {"another test that has run", "", {call("b\n", {}, RunLine{"u.ll", Line{7}})}, "", {neighbour}},
  };
  for (const Row& row : rows) {
    CAPTURE(row.why);
    const semantics::Source before{"t.ll", row.run_lines + "CHECK: a\n"};
    const auto verdict = checks::pass_gate({before, {"t.ll", row.run_lines + "CHECK: b\n"}, row.calls, row.elsewhere});
    std::string untried;
    for (const RunLine& each : std::get<checks::ApprovedText>(verdict).untried())
      untried += fmt::format("{}:{} ", each.test, each.line.value());
    CHECK(untried == row.untried);
  }
}

}  // namespace
