// What one test gave FileCheck when it last ran. `review` decides on this record, and not on a new run, so that it
// writes only what its user has seen.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <vector>

#include "checks/user_error.hpp"
#include "suite/results.hpp"

namespace suite {

/// A call whose check file can be edited.
struct RecordedOutput {
  std::filesystem::path check_file;  ///< Its real path.
  semantics::Line run_line;          ///< 0 if it is not known.
  semantics::Options options;
  bool has_failed = false;
  std::filesystem::path input;
};

struct TestRecord {
  std::vector<RecordedOutput> calls;
  /// A hash of the test's file and of each check file, as they were.
  std::map<std::filesystem::path, std::size_t> digests;
  bool is_complete = false;  ///< No RUN line is missing. lit stops a test at the first that fails.
  /// Why no edit of checks can make the test pass, if none can.
  std::optional<checks::UserError> obstacle;
  std::vector<std::string> errors;  ///< As in Failure.
  std::string tool_path;            ///< As in RanTest.

  /// Whether the files are still as they were.
  [[nodiscard]] bool is_current() const;
  [[nodiscard]] bool has_failing_call() const;
  /// Takes from the record of a later run to the end only the calls that this one lacks.
  void complete_with(TestRecord later);
};

/// `failure` is null if lit saw none. `mode` is that of the run, and must have kept the test's calls.
[[nodiscard]] TestRecord record_of(const RanTest& test, const Failure* failure, Record mode);

/// Links the inputs into the new folder `folder`, and points the record at them.
void save_record(TestRecord& record, const std::filesystem::path& folder);
/// Nothing if it is missing or damaged, which only means that the test has to run again.
[[nodiscard]] std::optional<TestRecord> load_record(const std::filesystem::path& folder);

}  // namespace suite
