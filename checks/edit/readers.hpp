// Finds the FileCheck calls that read a check file. An edit must suit them all, also those that did not run.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "checks/run_lines/run_lines.hpp"
#include "oracle/diff/diff.hpp"

namespace checks {

/// Where a FileCheck call is written.
struct RunLine {
  std::string test;      ///< Empty if it is in the check file itself.
  semantics::Line line;  ///< 0 if it is not known.

  auto operator<=>(const RunLine&) const = default;
};

/// A FileCheck call that reads the file.
struct Reader {
  semantics::Options options;
  std::optional<std::string_view> output;  ///< The call's input, as the tool printed it, if it is available.
  std::optional<RunLine> origin;
  bool knows_all_flags = true;              ///< If not, a substitution may add a prefix or a -D.
  std::vector<semantics::Line> must_match;  ///< Lines of the output, on each of which some check must match.
  /// If set, the gate makes sure that the new checks catch on `output` what the old ones caught on this.
  std::shared_ptr<const oracle::OldOutput> old_output;
  bool heeds_names = true;  ///< As in StrengthQuestion.
  std::optional<std::string_view>
      old_input;  ///< An earlier input of the call. It counts only if the checks pass on it.
};

/// A call of `script` as a reader with no output. `test` is as in RunLine.
[[nodiscard]] Reader reader_for(const WrittenCall& call, const Script& script, std::string test);

/// The readers of `file` that are not among `seen`: its own RUN lines, under any `%if`; the revisions of a rustc test;
/// and `elsewhere`, the RUN lines of other tests that name it. If one seen call could be either of two RUN lines, both
/// are returned.
[[nodiscard]] std::vector<Reader> unseen_readers(const semantics::Source& file, std::span<const Reader> seen,
                                                 std::span<const Reader> elsewhere = {});

}  // namespace checks
