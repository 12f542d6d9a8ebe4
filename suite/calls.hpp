// Reads back the FileCheck calls that the drop-in recorded during a run of lit. recording.hpp has the format.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "semantics/options.hpp"

namespace suite {

struct Call {
  std::string test;          ///< lit's name for the test that made the call. Empty under `env -i`.
  semantics::Line run_line;  ///< 0 if it is not known.
  int status = 0;            ///< The exit status that stands: that of the suite's own FileCheck, if it has one.
  semantics::Options options;
  bool allows_empty = false;
  std::string check_word;            ///< The check file argument, as the call gave it.
  std::filesystem::path check_path;  ///< The real path of the check file; empty if it was a pipe.
  std::filesystem::path checks;      ///< The recorded copies; empty if there are none.
  std::filesystem::path input;
  std::string own_program;        ///< The suite's own FileCheck; empty if it has none.
  bool is_other_dialect = false;  ///< That program is not LLVM's.
  bool is_disputed = false;       ///< One of it and the drop-in passed, and the other did not.

  /// The path of the check file if it has not changed since the call, and else the path of the recorded copy.
  [[nodiscard]] std::filesystem::path current_checks() const;
  /// Whether an edit of the check file would last: it has not changed since the call, and the test did not make it.
  [[nodiscard]] bool has_source_file() const;
};

/// The options that FileCheck's arguments give.
[[nodiscard]] semantics::Options options_in(std::span<const std::string> words);

/// The calls recorded under `folder`, in the order in which they ended.
[[nodiscard]] std::vector<Call> read_calls(const std::filesystem::path& folder);

}  // namespace suite
