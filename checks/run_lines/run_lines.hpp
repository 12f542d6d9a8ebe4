// What a test's RUN lines say of its FileCheck calls, as far as that can be known without its lit config.
#pragma once

#include <string>
#include <vector>

#include "semantics/options.hpp"
#include "semantics/source.hpp"

namespace checks {

struct WrittenCall {
  semantics::Line line;
  semantics::Options options;  ///< Without the prefixes that a substitution hides.
  std::string check_word;      ///< The check file argument, most often `%s`.
  bool is_certain = true;      ///< False if a substitution or a condition may add flags.
};

struct Script {
  std::vector<WrittenCall> calls;
  std::string commands;  ///< The text of all RUN lines, with the test's own DEFINEs substituted.
  bool has_run_lines = false;
  bool may_hide_calls = false;  ///< It runs a script or a substitution that could call FileCheck.
};

/// The part of a test in which lit reads RUN lines: all of it, or what comes before `END.`.
[[nodiscard]] std::string_view before_end_keyword(std::string_view test);

[[nodiscard]] Script read_script(std::string_view test);

/// Another FileCheck call on the same check file.
struct OtherRun {
  semantics::Line line;
  semantics::Options options;
};

/// The FileCheck calls in a test's RUN lines, without the one that `own` is from, if that can be told.
[[nodiscard]] std::vector<OtherRun> other_runs(const semantics::Source& test, const semantics::Options& own);

}  // namespace checks
