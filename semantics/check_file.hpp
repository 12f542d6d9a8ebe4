// A parsed check file, with the options that give it its meaning.
#pragma once

#include <deque>
#include <memory>
#include <memory_resource>
#include <optional>
#include <string>
#include <vector>

#include "semantics/bindings.hpp"
#include "semantics/directive.hpp"
#include "semantics/options.hpp"
#include "semantics/source.hpp"

namespace semantics {

/// Owns everything that directives point to.
struct Storage {
  explicit Storage(const Options& options) : regexes(options.ignore_case, options.release) {}

  std::deque<Source> sources;  ///< The check file, then texts made from options.
  RegexPool regexes;
  std::deque<Expression> expressions;
  std::pmr::monotonic_buffer_resource pieces;
  Variables variables;
  Bindings defines{variables};  ///< The values that -D gives.
};

struct CheckFile {
  Options options;
  std::shared_ptr<Storage> storage;
  Table<DirectiveId, Directive> directives;  ///< In FileCheck's order, with implicit NOTs put in.
  std::vector<CheckString> strings;

  [[nodiscard]] const Source& source() const { return storage->sources.front(); }
  [[nodiscard]] const Variables& variables() const { return storage->variables; }
  [[nodiscard]] const Bindings& defines() const { return storage->defines; }
  /// The source whose text `part` points into, or null.
  [[nodiscard]] const Source* source_of(std::string_view part) const;
};

struct ParsedFile {
  CheckFile file;
  /// In the order found. A fault in an implicit NOT is reported but is not fatal.
  std::vector<Fault> faults;
  /// FileCheck's exit status, if the file cannot be run: 2, or 1 for a stray `]` in a substitution.
  std::optional<int> refusal;
};

/// FileCheck's error message if the check or comment prefixes are invalid; otherwise nothing.
[[nodiscard]] std::optional<std::string> judge_prefixes(const Options& options);

/// `source` holds canonical text, and the prefixes must have passed judge_prefixes.
[[nodiscard]] ParsedFile parse_check_file(Source source, Options options);

}  // namespace semantics
