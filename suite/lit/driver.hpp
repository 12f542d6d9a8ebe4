// Starts the real lit (Algorithm 12.4.7) with whycheck's drop-in in place of FileCheck, and reads lit's reports.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "os/temporary_folder.hpp"
#include "suite/lit/bare_suite.hpp"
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
};

struct Settings {
  std::filesystem::path drop_in;
  std::filesystem::path output_folder;  ///< Gets `lit.log`, `junit.xml` and `calls/`.
  Record record = Record::Failures;
  std::vector<std::string> last_arguments;  ///< Passed to lit after `Selection::arguments`, and so overrule them.
  Progress progress;
  std::function<bool()> should_stop;
};

struct TestResult {
  std::string name;
  std::string verdict;  ///< PASS, XFAIL and so on.
  std::string log;
};

struct Outcome {
  int status = 0;
  std::vector<TestResult> tests;  ///< Sorted by name.
  std::size_t skipped = 0;        ///< Tests that were selected, but that lit stopped before running.
  std::size_t excluded = 0;       ///< Tests that a filter left out.
  std::vector<std::string> warnings;
};

/// Thrown when `should_stop` has ended lit.
struct Interrupted : std::exception {};

/// `given` if that is not empty, or else `lit`, `llvm-lit` or the newest `lit-NN` on PATH. Throws UserError.
[[nodiscard]] std::filesystem::path find_lit(const std::string& given);

/// Where a suite keeps its tests, and where it runs them.
enum class Root : std::uint8_t { Source, Exec };

/// Each member throws UserError or Interrupted.
class Driver {
 public:
  Driver(Selection selection, Settings settings);

  [[nodiscard]] const Selection& selection() const { return selection_; }
  [[nodiscard]] bool records_all() const { return settings_.record != Record::Failures; }

  /// Throws if a selected path does not exist, unless lit finds tests for it: lit maps a path in a suite's build folder
  /// to the source folder.
  void require_paths_to_exist() const;

  [[nodiscard]] Outcome run() const;

  /// Maps each of lit's test `names` to its file, if it has one. This may start lit again.
  [[nodiscard]] std::map<std::string, std::filesystem::path> files_of(const std::vector<std::string>& names) const;

  /// Maps each of lit's test `names` to its path under its suite's `root`, for the suites that have their own config.
  /// If there are any, this starts lit to ask for their roots.
  [[nodiscard]] std::map<std::string, std::filesystem::path> places_of(const std::vector<std::string>& names,
                                                                       Root root) const;

 private:
  struct Said {
    int status;
    std::string output;
  };

  [[nodiscard]] Said start(const std::vector<std::string>& arguments, const Paths& inputs) const;

  Selection selection_;
  Settings settings_;
  os::TemporaryFolder scratch_;
  Targets targets_;
  std::optional<BareSuite> bare_;
};

}  // namespace suite::lit
