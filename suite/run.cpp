#include "suite/run.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <ranges>

#include "checks/fix/other_stream.hpp"
#include "os/files.hpp"
#include "semantics/lines.hpp"
#include "semantics/parse/scanner.hpp"
#include "semantics/text.hpp"
#include "suite/tool_errors.hpp"

namespace suite {
namespace {

using lit::Stage;

bool runs_filecheck(const Stage& stage) {
  return checks::names_filecheck(*checks::program_of(stage.words)) && !checks::is_negated(stage.words);
}

/// Whether `stage` is a wrapper script that failed because `call` did: it prints FileCheck's error for that check file.
bool passes_on_failure(const Stage& stage, const Call& call) {
  const auto is_its_error = [&](std::string_view line) {
    return semantics::contains(line, call.check_word + ":") && semantics::contains(line, ": error: ");
  };
  return stage.status > 0 && call.status != 0 && std::ranges::any_of(semantics::lines_of(stage.output), is_its_error);
}

/// A stack dump counts as a crash too, since a driver such as clang survives the crash of its subprocess, and exits
/// with an ordinary error status.
bool has_crashed(const Stage& stage) {
  if (stage.status == -SIGPIPE) return false;
  return stage.status < 0 ||
         (stage.status > 0 && !runs_filecheck(stage) && stage.output.find("\nStack dump:\n") != std::string::npos);
}

/// Under bash each stage has the output of the whole RUN line, in which FileCheck's messages come last.
std::string unpiped_output(const std::vector<Stage>& stages, const Call& call) {
  const auto prefixes = semantics::parse::check_prefixes(call.options);
  std::string text;
  for (const Stage& stage : stages) {
    if (runs_filecheck(stage)) continue;
    for (const std::string_view line : semantics::lines_of(stage.output)) {
      if (semantics::contains(line, "FileCheck error:") || std::ranges::any_of(prefixes, [&](std::string_view prefix) {
            return semantics::contains(line, ": error: " + std::string{prefix});
          }))
        break;
      text.append(line).push_back('\n');
    }
  }
  return text;
}

std::optional<semantics::Line> check_met_by_stderr(const std::vector<Stage>& stages, const Call& call) try {
  const std::string unpiped = unpiped_output(stages, call);
  if (unpiped.empty()) return std::nullopt;
  return checks::check_met_elsewhere({{"checks", os::read_file(call.checks)}, call.options}, os::read_file(call.input),
                                     unpiped, semantics::deadline_after(std::chrono::seconds{1}));
} catch (const semantics::LimitReached&) {
  return std::nullopt;
}

/// Whether the pipeline that ran last is the last of its RUN line.
bool ends_its_line(const lit::Ending& ending) {
  const std::vector<checks::Pipeline> pipelines = checks::parse_shell(ending.command);
  const auto ends_alike = [&](const checks::Pipeline& pipeline) {
    return !ending.stages.empty() &&
           std::ranges::equal(pipeline.back() | std::views::drop(1), ending.stages.back().words | std::views::drop(1));
  };
  return pipelines.size() == 1 ||
         (!pipelines.empty() && std::ranges::find_if(pipelines, ends_alike) == pipelines.end() - 1);
}

/// Picks the command to blame among `stages`, the last pipeline. FileCheck is blamed only if no other command in it
/// failed. `calls` are all of the test's recorded calls.
void blame(const std::vector<Stage>& stages, const std::vector<const Call*>& calls, Failure& failure) {
  const auto calls_filecheck = [](const checks::Pipeline& pipeline) {
    return std::ranges::any_of(
        pipeline, [](const checks::Command& command) { return checks::names_filecheck(*checks::program_of(command)); });
  };
  const bool may_be_script = std::ranges::none_of(checks::parse_shell(failure.command), calls_filecheck);
  std::vector<const Stage*> tools;
  std::vector<const Stage*> checks;
  for (const Stage& stage : stages) {
    const bool is_check = runs_filecheck(stage) || (may_be_script && &stage == &stages.back() && !calls.empty() &&
                                                    passes_on_failure(stage, *calls.back()));
    if (stage.status != 0) (is_check ? checks : tools).push_back(&stage);
  }
  for (const Call* call : calls | std::views::reverse | std::views::take(stages.size())) {
    if (call->status != 0 && failure.calls.size() < checks.size()) failure.calls.insert(failure.calls.begin(), *call);
  }
  std::erase_if(failure.calls, [](const Call& call) { return call.input.empty(); });

  // A tool that died of SIGPIPE is not to blame if another command failed: its reader just exited early.
  if (tools.size() + checks.size() > 1)
    std::erase_if(tools, [](const Stage* stage) { return stage->status == -SIGPIPE; });
  std::ranges::stable_partition(tools, [](const Stage* stage) { return has_crashed(*stage); });
  if (tools.empty() && checks.empty()) return;
  failure.culprit = *(tools.empty() ? checks : tools).front();
  failure.crashed = has_crashed(*failure.culprit);
  failure.reason = tools.empty() && !failure.crashed ? Reason::FileCheck : Reason::Command;
  failure.output = telling_lines(failure.culprit->output);
  if (failure.reason == Reason::FileCheck && !failure.calls.empty())
    failure.check_met_by_stderr = check_met_by_stderr(stages, failure.calls.front());
}

Failure study(const lit::TestResult& test, const std::vector<const Call*>& calls) {
  Failure failure{.test = {test.name, test.file}, .verdict = test.verdict, .log_text = test.log};
  if (test.verdict == "XPASS") {
    failure.reason = Reason::UnexpectedPass;
    return failure;
  }
  const lit::Ending& ending = test.ending;
  failure.run_line = ending.run_line;
  failure.command = ending.command;
  failure.is_at_end = ending.is_last && ends_its_line(ending);
  if (test.verdict == "TIMEOUT") {
    failure.reason = Reason::Timeout;
  } else {
    failure.output = ending.run_line ? "" : telling_lines(test.log);
    blame(ending.stages, calls, failure);
  }
  failure.errors = errors_of(failure);
  return failure;
}

/// Joins two of lit's reports. Each has a line for the XML version and one that opens `<testsuites>`.
std::string joined_junit(const std::string& first, const std::string& second) {
  if (first.empty() || second.empty()) return first + second;
  return first.substr(0, first.rfind("</testsuites>")) +
         second.substr(second.find('\n', second.find("<testsuites")) + 1);
}

}  // namespace

std::string_view name_of(Reason reason) {
  constexpr std::array<std::string_view, 4> names{"filecheck", "command", "timeout", "unexpected-pass"};
  return names.at(static_cast<std::size_t>(reason));
}

const Failure* Results::failure_of(const RanTest& test) const {
  const auto same_name = std::ranges::equal_range(
      failures, test.name, {}, [](const Failure& each) -> const std::string& { return each.test.name; });
  const auto found = std::ranges::find_if(same_name, [&](const Failure& each) { return each.test.file == test.file; });
  return found != same_name.end() ? &*found : nullptr;
}

void Results::add(Results more) {
  const auto append = [](auto& list, auto& others) { std::ranges::move(others, std::back_inserter(list)); };
  status = std::max(status, more.status);
  for (const auto& [verdict, count] : more.counts) counts[verdict] += count;
  excluded += more.excluded;
  has_executed = has_executed && more.has_executed;
  append(tests, more.tests);
  append(failures, more.failures);
  append(calls, more.calls);
  append(passed_over, more.passed_over);
  configs.substitutions.merge(more.configs.substitutions);
  configs.features.merge(more.configs.features);
  configs.words.merge(more.configs.words);
  append(lit_warnings, more.lit_warnings);
  lit_log += more.lit_log;
  junit = joined_junit(junit, more.junit);
  std::ranges::stable_sort(failures, {}, &Failure::test);
}

Results run_suite(const lit::Driver& driver) {
  lit::Outcome outcome = driver.run();
  Results results{.selection = driver.selection(),
                  .status = outcome.status,
                  .excluded = outcome.excluded,
                  .has_executed = outcome.has_executed,
                  .shards = std::move(outcome.shards),
                  .calls = read_calls(driver.settings().calls_folder),
                  .passed_over = std::move(outcome.passed_over),
                  .configs = std::move(outcome.configs),
                  .lit_warnings = std::move(outcome.warnings),
                  .lit_log = std::move(outcome.log),
                  .junit = std::move(outcome.junit)};
  if (outcome.skipped > 0) results.counts["SKIPPED"] = outcome.skipped;

  // A call that was recorded without a test name, as under `env -i`, is assigned to the test that is its check file.
  std::map<std::string, std::vector<const Call*>> calls_by_owner;
  for (const Call& call : results.calls)
    calls_by_owner[call.test.empty() ? call.check_path.native() : call.test].push_back(&call);
  const bool all_know_their_test =
      std::ranges::none_of(results.calls, [](const Call& call) { return call.test.empty(); });

  for (const lit::TestResult& test : outcome.tests) {
    ++results.counts[test.verdict];
    std::vector<const Call*> calls = calls_by_owner[test.name];
    if (!all_know_their_test && !test.file.empty())
      std::ranges::copy(calls_by_owner[os::real_path(test.file)], std::back_inserter(calls));
    std::ranges::sort(calls);
    RanTest& ran = results.tests.emplace_back(RanTest{test.name, test.verdict, test.file, test.exec_path});
    for (const Call* call : calls) ran.calls.push_back(*call);
    ran.tool_path = test.tool_path;
    ran.is_unrecorded = all_know_their_test && test.verdict != "TIMEOUT" && calls.empty() && test.starts_filecheck;
    if (test.is_failure) results.failures.push_back(study(test, calls));
  }
  return results;
}

}  // namespace suite
