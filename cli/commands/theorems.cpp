#include "cli/render/theorems.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <set>

#include "cli/pair_command.hpp"
#include "cli/peer.hpp"
#include "cli/plain_command.hpp"
#include "cli/progress.hpp"

namespace cli {
namespace {

using oracle::Hypothesis;
using oracle::Theorem;

constexpr std::uint32_t usual_cases = 100'000;
constexpr std::uint32_t usual_cases_against = 2'000;

oracle::Verdict verdict_of_case(std::string_view name) {
  const cases::Case& found = case_named(name);
  Pair pair{{"check", std::string{found.check}}, {}};
  pair.set_input({"input", std::string{found.input}});
  return oracle::explain(pair.file(), pair.input(), semantics::no_deadline).verdict;
}

class TheoremsCommand {
 public:
  std::vector<Flag> flags() {
    return {
        {"allow", Flag::Value::Required, "NAME,...", "drop these hypotheses, one at a time; `all` drops each in turn",
         [this](std::string_view value) {
           std::vector<std::string> names;
           boost::split(names, value, boost::is_any_of(","));
           allowed_.insert(names.begin(), names.end());
         }},
        {"against", Flag::Value::Required, "PROGRAM", "compare greedy with another FileCheck instead",
         [this](std::string_view value) { against_ = value; }},
        {"cases", Flag::Value::Required, "N", "how many random cases (default: 100000, or 2000 with --against)",
         [this](std::string_view value) { cases_ = command_line::unsigned_value(value); }},
        {"seed", Flag::Value::Required, "N", "which random cases (default: 0)",
         [this](std::string_view value) { seed_ = command_line::unsigned_value(value); }}};
  }

  [[nodiscard]] int run(const PlainRequest& request) const {
    if (against_ && (request.argument || !allowed_.empty()))
      throw UserError("--against covers the whole language, so it takes no theorem and no --allow");
    if (against_) return compare(*against_, request);
    std::vector<TheoremReport> reports;
    for (const Theorem& theorem : chosen(request.argument)) reports.push_back({theorem, {}, {}});
    for (TheoremReport& report : reports) {
      test(report);
      if (request.format == Format::Text)
        emit((&report == reports.data() ? "" : "\n") + render_text(report, request.style));
    }
    if (request.format == Format::Json) emit(json::render(reports));
    return std::ranges::all_of(reports, &TheoremReport::holds) ? status::success : status::failure;
  }

 private:
  [[nodiscard]] bool drops(const Theorem& theorem, const Hypothesis& hypothesis) const {
    return theorem.asserts_counterexamples ? allowed_.empty() || drops(hypothesis) : drops(hypothesis);
  }
  [[nodiscard]] bool drops(const Hypothesis& hypothesis) const {
    return allowed_.contains("all") || allowed_.contains(std::string{hypothesis.name});
  }

  [[nodiscard]] std::vector<Theorem> chosen(const std::optional<std::string>& number) const {
    std::vector<Theorem> theorems = oracle::all_theorems();
    std::erase_if(theorems, [&](const Theorem& each) {
      if (number) return each.number != *number && each.number != "12.4." + *number;
      return each.asserts_counterexamples && !allowed_.empty();
    });
    if (theorems.empty())
      throw UserError("there is no theorem '" + number.value_or("") + "'; they run from 12.4.9 to 12.4.14");
    std::set<std::string_view> names{"all"};
    for (const Theorem& theorem : theorems) {
      for (const Hypothesis& hypothesis : theorem.hypotheses) names.insert(hypothesis.name);
    }
    for (const std::string& name : allowed_) {
      if (names.contains(name)) continue;
      UserError error{"there is no hypothesis '" + name + "' to drop"};
      error.hint = fmt::format("Here, --allow takes: {}.", fmt::join(names, ", "));
      throw error;
    }
    std::erase_if(theorems, [&](const Theorem& theorem) {
      return !allowed_.empty() &&
             std::ranges::none_of(theorem.hypotheses, [&](const auto& each) { return drops(each); });
    });
    return theorems;
  }

  void test(TheoremReport& report) const {
    const Theorem& theorem = report.theorem;
    const oracle::Effort effort{seed_, cases_.value_or(usual_cases)};
    for (const oracle::WorkedExample& example : theorem.examples)
      report.verdicts.push_back(verdict_of_case(example.name));
    for (const Hypothesis& hypothesis : theorem.hypotheses) {
      if (drops(theorem, hypothesis)) report.experiments.push_back(run_experiment(theorem, &hypothesis, effort));
    }
    if (report.experiments.empty()) report.experiments.push_back(run_experiment(theorem, nullptr, effort));
  }

  [[nodiscard]] oracle::Tally tally_of(const std::string& program) const {
    const PeerProgram peer{program};
    const std::uint32_t cases = cases_.value_or(usual_cases_against);
    Progress progress;
    return oracle::compare_with([&](const oracle::Trial& trial) { return peer.answer(trial); }, seed_, cases,
                                [&](std::size_t done) { progress.show("cases compared", done, cases); });
  }

  [[nodiscard]] int compare(const std::string& program, const PlainRequest& request) const {
    const oracle::Tally tally = tally_of(program);
    emit(request.format == Format::Json ? json::render(tally, program) : render_text(tally, program, request.style));
    const bool has_agreed = std::ranges::max(tally.agreed) > 0;
    return tally.disagreed == 0 && has_agreed ? status::success : status::failure;
  }

  std::set<std::string> allowed_;
  std::optional<std::string> against_;
  std::optional<std::uint32_t> cases_;
  std::uint32_t seed_ = 0;
};

}  // namespace

int theorems(const Invocation& invocation) {
  constexpr std::string_view summary =
      "States each of 12.4.9 to 12.4.14, runs its worked example, and tests it on every small case and on random "
      "ones.\n"
      "Exits with 0 if all hold, and with 1 if there is a counterexample or a disagreement.\n\n"
      "example: whycheck theorems 12.4.10 --allow next\n";
  TheoremsCommand command;
  return run_plain(invocation, {"[NUMBER] [FLAGS]", summary, command.flags(),
                                [&](const PlainRequest& request) { return command.run(request); }});
}

}  // namespace cli
