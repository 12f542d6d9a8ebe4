#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "cli/commands/commands.hpp"
#include "cli/options/command.hpp"
#include "cli/options/pair_command.hpp"
#include "cli/progress.hpp"
#include "report/theorems.hpp"
#include "suite/peer.hpp"

namespace cli {
namespace {

using theorems::Hypothesis;
using theorems::Theorem;

constexpr std::uint32_t usual_cases = 100'000;
constexpr std::uint32_t usual_cases_against = 2'000;

oracle::Verdict verdict_of_case(std::string_view name) {
  const cases::Case& found = case_named(name);
  checks::Pair pair{{"check", std::string{found.check}}, {}};
  pair.set_input({"input", std::string{found.input}});
  return oracle::explain(pair.file(), pair.input(), semantics::no_deadline, oracle::Confirmation::None).verdict;
}

/// What `--allow` takes.
std::set<std::string> hypothesis_names(const std::vector<Theorem>& chosen) {
  std::set<std::string> names{"all"};
  for (const Theorem& theorem : chosen) {
    for (const Hypothesis& hypothesis : theorem.hypotheses) names.emplace(hypothesis.name);
  }
  return names;
}

class TheoremsCommand {
 public:
  Options options() {
    Option allow =
        list_option("allow", "NAME,...", "drop these hypotheses, one at a time; `all` drops each in turn", allowed_);
    std::ranges::copy(hypothesis_names(theorems::all_theorems()), std::back_inserter(allow.suggestions));
    return {allow, text_option("against", "PROGRAM", "compare greedy with another FileCheck instead", against_),
            number_option("cases", "N", "how many random cases (default: 100000, or 2000 with --against)", cases_),
            number_option("seed", "N", "which random cases (default: 0)", seed_)};
  }

  [[nodiscard]] int run(const CommandLine& request) const {
    if (against_ && (request.argument() || !allowed_.empty()))
      throw checks::UserError("--against covers the whole language, so it takes no theorem and no --allow");
    if (against_) return compare(*against_, request);
    std::vector<report::TheoremReport> reports;
    for (const Theorem& theorem : chosen(request.argument())) reports.push_back({theorem, {}, {}});
    for (report::TheoremReport& report : reports) {
      test(report);
      if (request.format == Format::Text)
        emit((&report == reports.data() ? "" : "\n") + report::render_text(report, request.style()));
    }
    emit(request.format == Format::Json
             ? report::json::render(reports)
             : "\n" + request.style().wrap("These tests run whycheck's own copy of FileCheck's algorithm. To compare "
                                           "that with a real FileCheck, use --against.",
                                           0));
    return std::ranges::all_of(reports, &report::TheoremReport::holds) ? status::success : status::failure;
  }

 private:
  [[nodiscard]] bool drops(const Theorem& theorem, const Hypothesis& hypothesis) const {
    return theorem.asserts_counterexamples ? allowed_.empty() || drops(hypothesis) : drops(hypothesis);
  }
  [[nodiscard]] bool drops(const Hypothesis& hypothesis) const {
    return std::ranges::count(allowed_, "all") + std::ranges::count(allowed_, hypothesis.name) > 0;
  }

  [[nodiscard]] std::vector<Theorem> chosen(const std::optional<std::string>& number) const {
    std::vector<Theorem> theorems = theorems::all_theorems();
    std::erase_if(theorems, [&](const Theorem& each) {
      if (number) return each.number != *number && each.number != "12.4." + *number;
      return each.asserts_counterexamples && !allowed_.empty();
    });
    if (theorems.empty())
      throw checks::UserError("there is no theorem '" + number.value_or("") + "'; they run from 12.4.9 to 12.4.14");
    const std::set<std::string> names = hypothesis_names(theorems);
    for (const std::string& name : allowed_) {
      if (names.contains(name)) continue;
      checks::UserError error{"there is no hypothesis '" + name + "' to drop"};
      error.hint = fmt::format("Here, --allow takes: {}.", fmt::join(names, ", "));
      throw error;
    }
    std::erase_if(theorems, [&](const Theorem& theorem) {
      return !allowed_.empty() &&
             std::ranges::none_of(theorem.hypotheses, [&](const auto& each) { return drops(each); });
    });
    return theorems;
  }

  void test(report::TheoremReport& report) const {
    const Theorem& theorem = report.theorem;
    const theorems::Effort effort{seed_, cases_.value_or(usual_cases)};
    for (const theorems::WorkedExample& example : theorem.examples)
      report.verdicts.push_back(verdict_of_case(example.name));
    for (const Hypothesis& hypothesis : theorem.hypotheses) {
      if (drops(theorem, hypothesis)) report.experiments.push_back(run_experiment(theorem, &hypothesis, effort));
    }
    if (report.experiments.empty()) report.experiments.push_back(run_experiment(theorem, nullptr, effort));
  }

  [[nodiscard]] theorems::Tally tally_of(const std::string& program) const {
    const suite::PeerProgram peer{program};
    const std::uint32_t cases = cases_.value_or(usual_cases_against);
    Progress progress;
    return theorems::compare_with([&](const theorems::RandomCase& made) { return peer.answer(made); }, seed_, cases,
                                  [&](std::size_t done) { progress.show("cases compared", done, cases); });
  }

  [[nodiscard]] int compare(const std::string& program, const CommandLine& request) const {
    const theorems::Tally tally = tally_of(program);
    emit(request.format == Format::Json ? report::json::render(tally, program)
                                        : report::render_text(tally, program, request.style()));
    const bool has_agreed = std::ranges::max(tally.agreed) > 0;
    return tally.disagreed == 0 && has_agreed ? status::success : status::failure;
  }

  std::vector<std::string> allowed_;
  std::optional<std::string> against_;
  std::optional<std::uint32_t> cases_;
  std::uint32_t seed_ = 0;
};

}  // namespace

Command theorems_command() {
  const auto command = std::make_shared<TheoremsCommand>();
  std::vector<std::string> numbers;
  for (const Theorem& theorem : theorems::all_theorems()) numbers.emplace_back(theorem.number);
  return {.name = "theorems",
          .title = "state the theorems and test them, or compare with another FileCheck",
          .usage = "[NUMBER] [FLAGS]",
          .description =
              "States each of 12.4.9 to 12.4.14, runs its worked example, and tests it on every small case and on "
              "random ones. Exits with 0 if all hold, and with 1 if there is a counterexample or a disagreement.",
          .example = "whycheck theorems 12.4.10 --allow next",
          .options = command->options(),
          .argument_choices = numbers,
          .run = [command](const CommandLine& line) { return command->run(line); }};
}

}  // namespace cli
