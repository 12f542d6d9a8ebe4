// Starts the real lit (Algorithm 12.4.7) under the driver in python/, which puts whycheck's drop-in in front of
// FileCheck and says what happened to each test.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "os/process.hpp"
#include "os/temporary_folder.hpp"
#include "suite/lit/bare_suite.hpp"
#include "suite/lit/ending.hpp"
#include "suite/parallel.hpp"
#include "suite/recording.hpp"

namespace suite::lit {

/// All that a later process needs to run the same tests again. Paths are absolute.
struct Selection {
  std::filesystem::path program;  ///< The path of lit.
  std::filesystem::path folder;   ///< lit's working folder.
  Paths paths;
  /// The root of the tests that have no config. Their lit names are relative to it, so a rerun must keep it even if
  /// some tests have been deleted.
  std::filesystem::path bare_root;
  std::vector<std::string> arguments;
  std::string lit_opts;  ///< The value of LIT_OPTS. It is not left to lit, where it would overrule our choice of tests.
};

struct TestName {
  std::string name;
  std::filesystem::path file;  ///< Empty if it has none, like a unit test.

  auto operator<=>(const TestName&) const = default;
};

struct Settings {
  std::filesystem::path drop_in;
  std::filesystem::path calls_folder;  ///< Gets the recorded calls. It must be empty.
  Record record = Record::Failures;
  std::vector<std::string> last_arguments;  ///< Passed to lit after `Selection::arguments`, and so overrule them.
  /// If there are any, only the tests with these names or real paths run, whatever shard or limit the arguments ask
  /// for.
  std::vector<std::string> only;
  /// If there are any, only the tests with these real paths run. There need be no such test.
  std::vector<std::string> changed;
  /// For each test by name, the RUN lines that need not run, unless a later one could depend on them.
  std::map<std::string, std::set<semantics::Line>> recorded_lines;
  bool audits = false;          ///< Fills `Outcome::passed_over` and `configs`.
  bool writes_nothing = false;  ///< Overrules the arguments that make lit write reports or update tests.
  std::string filter;           ///< lit's `--filter`, if not empty.
  Progress progress;
  std::function<bool()> should_stop;
};

struct TestResult {
  std::string name;
  std::string verdict;  ///< PASS, XFAIL and so on, or a code of the suite's own.
  bool is_failure = false;
  std::filesystem::path file;       ///< Empty if it has none, like a unit test.
  std::filesystem::path exec_path;  ///< Its place in the suite's build folder.
  bool starts_filecheck = false;
  std::string log;  ///< Only a failure has this and `ending`.
  Ending ending;
  std::string tool_path;  ///< The PATH that its suite gives it.
};

/// A file that lit left out of a folder's tests, only because it has none of the config's suffixes.
struct PassedOver {
  std::filesystem::path file;
  std::vector<std::string> suffixes;
};

/// What the configs of a run define.
struct ConfigWords {
  std::set<std::string, std::less<>> substitutions;
  std::set<std::string, std::less<>> features;  ///< Those that are available here.
  std::set<std::string, std::less<>> words;     ///< Those in the strings of their source.
};

struct Outcome {
  int status = 0;
  std::vector<TestResult> tests;  ///< Sorted by name.
  std::size_t skipped = 0;        ///< Tests that were selected, but did not run.
  std::size_t excluded = 0;       ///< Tests that a filter left out.
  /// The GoogleTest shards that ran. A shard is among `tests` only if it crashed, and otherwise its cases are.
  std::vector<std::string> shards;
  std::vector<PassedOver> passed_over;
  ConfigWords configs;
  std::vector<std::string> warnings;
  bool has_executed = true;  ///< Under `--no-execute`, lit passes each test without running it.
  std::string log;           ///< What lit printed.
  std::string junit;
};

/// Thrown when `should_stop` has ended lit.
struct Interrupted : std::exception {};

/// `given` if that is not empty, or else `lit`, `llvm-lit` or the newest `lit-NN` on PATH, or the newest that Debian
/// keeps off it. Throws UserError.
[[nodiscard]] std::filesystem::path find_lit(const std::string& given);

/// Each member throws UserError or Interrupted.
class Driver {
 public:
  Driver(Selection selection, Settings settings);

  [[nodiscard]] const Selection& selection() const { return selection_; }

  [[nodiscard]] const Settings& settings() const { return settings_; }

  [[nodiscard]] Outcome run() const;
  /// The tests that failed when lit last ran them, with or without whycheck. Nothing if lit has run none of them.
  [[nodiscard]] std::optional<std::vector<TestName>> failed_before() const;

 private:
  [[nodiscard]] std::filesystem::path folder() const { return scratch_.path() / "driver"; }
  void write_plan(bool only_asks) const;
  [[nodiscard]] os::Finished start() const;

  Selection selection_;
  Settings settings_;
  os::TemporaryFolder scratch_;
  Targets targets_;
  std::optional<BareSuite> bare_;
};

}  // namespace suite::lit
