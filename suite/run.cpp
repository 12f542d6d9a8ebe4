#include "suite/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <ranges>

#include "semantics/lines.hpp"
#include "semantics/text.hpp"
#include "suite/tool_errors.hpp"

namespace suite {
namespace {

namespace fs = std::filesystem;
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
}

Failure study(const lit::TestResult& test, const std::vector<const Call*>& calls) {
  Failure failure{.test = {test.name, test.file}, .verdict = test.verdict};
  if (test.verdict == "XPASS") {
    failure.reason = Reason::UnexpectedPass;
    return failure;
  }
  const lit::Ending& ending = test.ending;
  failure.run_line = ending.run_line;
  failure.command = ending.command;
  if (test.verdict == "TIMEOUT") {
    failure.reason = Reason::Timeout;
  } else {
    failure.output = ending.run_line ? "" : telling_lines(test.log);
    blame(ending.stages, calls, failure);
  }
  return failure;
}

/// Saves a failure's log and recorded files in `folder`, which outlasts the run, and deducts their size from `room`.
/// Saves nothing if they do not fit.
void keep(Failure& failure, std::string_view log, const fs::path& folder, std::uintmax_t& room) {
  std::uintmax_t bytes = log.size();
  for (const Call& call : failure.calls) bytes += file_size(call.checks) + file_size(call.input);
  if (bytes > room) return;
  room -= bytes;
  create_directory(folder);
  failure.log = folder / "log";
  os::write_new_file(failure.log, log);
  for (Call& call : failure.calls) {
    const std::string suffix = failure.calls.size() == 1 ? "" : fmt::format("-{}", &call - failure.calls.data() + 1);
    for (const auto& [path, name] : {std::pair{&call.checks, "checks"}, std::pair{&call.input, "input"}}) {
      create_hard_link(*path, folder / (name + suffix));
      *path = folder / (name + suffix);
    }
  }
}

}  // namespace

std::string_view name_of(Reason reason) {
  constexpr std::array<std::string_view, 4> names{"filecheck", "command", "timeout", "unexpected-pass"};
  return names.at(static_cast<std::size_t>(reason));
}

Results run_suite(const lit::Driver& driver, const RunFolder& folder) {
  lit::Outcome outcome = driver.run();
  Results results{.status = outcome.status,
                  .excluded = outcome.excluded,
                  .calls = read_calls(folder.path() / "calls"),
                  .passed_over = std::move(outcome.passed_over),
                  .lit_warnings = std::move(outcome.warnings)};
  if (outcome.skipped > 0) results.counts["SKIPPED"] = outcome.skipped;

  // A call that was recorded without a test name, as under `env -i`, is assigned to the test that is its check file.
  std::map<std::string, std::vector<const Call*>> calls_by_owner;
  for (const Call& call : results.calls)
    calls_by_owner[call.test.empty() ? call.check_path.native() : call.test].push_back(&call);
  const bool all_know_their_test =
      std::ranges::none_of(results.calls, [](const Call& call) { return call.test.empty(); });

  std::uintmax_t room = folder.room();
  results.tests_run = std::move(outcome.shards);
  for (const lit::TestResult& test : outcome.tests) {
    ++results.counts[test.verdict];
    results.tests_run.push_back(test.name);
    results.tests.push_back({test.name, test.verdict, test.file, test.exec_path});
    const bool ran_to_the_end = test.verdict != "TIMEOUT";
    if (all_know_their_test && ran_to_the_end && !calls_by_owner.contains(test.name) && test.starts_filecheck)
      results.unrecorded.push_back(test.name);
    if (!test.is_failure) continue;
    std::vector<const Call*> calls = calls_by_owner[test.name];
    if (!test.file.empty()) std::ranges::copy(calls_by_owner[os::real_path(test.file)], std::back_inserter(calls));
    std::ranges::sort(calls);
    Failure& failure = results.failures.emplace_back(study(test, calls));
    keep(failure, test.log, folder.path() / std::to_string(results.failures.size()), room);
  }
  std::ranges::sort(results.tests_run);
  return results;
}

std::vector<std::string> names_of(const std::vector<FailedTest>& tests) {
  std::vector<std::string> names;
  std::ranges::transform(tests, std::back_inserter(names), &FailedTest::name);
  return names;
}

}  // namespace suite
