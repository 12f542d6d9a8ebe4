// What a test's RUN lines say of its FileCheck calls, as far as that can be known without its lit config.
#pragma once

#include <string>
#include <vector>

#include "checks/run_lines/shell.hpp"
#include "semantics/options.hpp"
#include "semantics/source.hpp"

namespace checks {

struct WrittenCall {
  semantics::Line line;
  semantics::Options options;  ///< Without the prefixes that a substitution hides.
  std::string check_word;      ///< The check file argument, most often `%s`.
  bool is_certain = true;      ///< False if a substitution or a condition may add flags.
  std::string tool;            ///< The name of the first program in its pipeline, if FileCheck reads that pipe.
  bool may_see_errors = true;  ///< Its RUN line redirects standard error.
};

/// A RUN line, with its continuations joined and the test's own DEFINEs substituted.
struct WrittenCommand {
  semantics::Line line;
  std::string text;
  std::vector<Pipeline> pipelines;
};

struct Script {
  std::vector<WrittenCall> calls;
  std::string commands;  ///< The text of all RUN lines, with the test's own DEFINEs substituted.
  std::vector<WrittenCommand> run_lines;
  bool has_run_lines = false;
  bool is_for_rustc = false;            ///< It has no RUN line, and `calls` are those that rustc's harness makes.
  bool has_bare_substitution = false;   ///< It runs a word like `TOOL_ROUNDTRIP`, which only a config can define.
  bool names_python_filecheck = false;  ///< It runs `filecheck`, the name of the Python program.
  bool may_hide_calls = false;          ///< It runs a script or a substitution that could call FileCheck.
};

/// The part of a test in which lit reads RUN lines: all of it, or what comes before `END.`.
[[nodiscard]] std::string_view before_end_keyword(std::string_view test);

[[nodiscard]] Script read_script(std::string_view test);

/// rustc's harness calls FileCheck once for each name in `//@ revisions:`, with that name as a prefix beside CHECK, and
/// with the flags in `//@ filecheck-flags:` and `//@[name] filecheck-flags:`.
void read_rustc_directives(std::string_view test, Script& script);

/// Whether the call's check file is, or could be, the test at `path` in which it is written.
[[nodiscard]] bool may_read_own_file(const WrittenCall& call, std::string_view path);

}  // namespace checks
