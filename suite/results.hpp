// What a run of lit has shown, as plain data.
#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "suite/calls.hpp"
#include "suite/lit/driver.hpp"

namespace suite {

using lit::TestName;

/// The path of a test's file, which is the same in every run, or else its name.
[[nodiscard]] inline std::string identity_of(const TestName& test) {
  return test.file.empty() ? test.name : test.file.native();
}

enum class Reason : std::uint8_t { FileCheck, Command, Timeout, UnexpectedPass };

[[nodiscard]] std::string_view name_of(Reason reason);

struct Failure {
  TestName test;
  std::string verdict;
  Reason reason = Reason::Command;
  std::optional<semantics::Line> run_line;
  std::string command;                ///< The RUN line, after substitutions.
  std::optional<lit::Stage> culprit;  ///< The command to blame for the failure, if there is one.
  bool crashed = false;
  std::vector<std::string> errors;  ///< As `errors_of` gives them.
  std::string output;               ///< The error lines of the culprit's output, or else of the log.
  /// The FileCheck calls that failed in the last pipeline, even if only because the tool before them did.
  std::vector<Call> calls;
  /// The line of a failing check whose text a command of that pipeline printed without piping it onward.
  std::optional<semantics::Line> check_met_by_stderr;
  bool is_at_end = false;  ///< No command of the test was left to run.
  std::string log_text;
  std::filesystem::path log;  ///< Where that is kept. Empty if the state folder had no room for it.

  /// Whether the FileCheck that failed may read the checks in another way than whycheck does.
  [[nodiscard]] bool has_other_filecheck() const {
    return std::ranges::any_of(calls, [](const Call& call) { return call.is_disputed || call.is_other_dialect; });
  }
};

struct RanTest {
  std::string name;
  std::string verdict;
  std::filesystem::path file;       ///< Empty if it has none.
  std::filesystem::path exec_path;  ///< Its place in the suite's build folder.
  std::vector<Call> calls;
  bool is_unrecorded = false;  ///< It ran a FileCheck which was not ours.
  std::string tool_path;       ///< The PATH that its suite gives it, if its calls are kept.
};

struct Results {
  lit::Selection selection;
  int status = 0;                             ///< lit's exit status.
  std::map<std::string, std::size_t> counts;  ///< The number of tests with each verdict, such as PASS.
  std::size_t excluded = 0;
  bool has_executed = true;
  std::vector<std::string> shards;  ///< The GoogleTest shards that ran. One may be listed as failing.
  std::vector<RanTest> tests;
  std::vector<Failure> failures;  ///< Sorted by name.
  std::vector<Call> calls;
  std::vector<lit::PassedOver> passed_over;
  lit::ConfigWords configs;
  std::vector<std::string> lit_warnings;
  std::string lit_log;
  std::string junit;

  /// Null if the test did not fail.
  [[nodiscard]] const Failure* failure_of(const RanTest& test) const;
  /// Adds the results of another start of lit.
  void add(Results more);

  [[nodiscard]] std::size_t total() const {
    return tests.size() + (counts.contains("SKIPPED") ? counts.at("SKIPPED") : 0);
  }
};

}  // namespace suite
