// Algorithm 12.4.7 is lit's own. This starts lit with our FileCheck in place, and reads what it reports.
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
  std::filesystem::path program;  ///< lit.
  std::filesystem::path folder;   ///< Where it runs.
  Paths paths;
  std::filesystem::path bare_root;  ///< It is part of the names of tests, so it must stay when some have gone.
  std::vector<std::string> arguments;
};

struct Settings {
  std::filesystem::path drop_in;
  std::filesystem::path output_folder;  ///< Gets `lit.log`, `junit.xml` and `calls/`.
  Record record = Record::Failures;
  std::vector<std::string> last_arguments;  ///< They overrule the selection's.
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
  std::vector<TestResult> tests;  ///< By name.
  std::size_t skipped = 0;        ///< Chosen, but lit stopped before them.
  std::size_t excluded = 0;       ///< By a filter.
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

  /// A path that is not there may still name tests, if it is in a suite's build folder.
  void require_paths_to_exist() const;

  [[nodiscard]] Outcome run() const;

  /// The files of the tests that have one. It may take a second start of lit.
  [[nodiscard]] std::map<std::string, std::filesystem::path> files_of(const std::vector<std::string>& names) const;

  /// The path of each test of a configured suite, under one of the suite's roots. It starts lit, if there is such a
  /// suite.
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
