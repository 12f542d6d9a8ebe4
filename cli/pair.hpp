// A check file and an input, parsed, with the way back to the files as their authors saved them.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "oracle/repair/draft.hpp"

namespace cli {

/// A place in a user's file.
struct Location {
  std::string file;
  semantics::Place place;

  /// `file:line:column`, safe to print.
  [[nodiscard]] std::string text() const;
};

/// Bad usage or bad input. The command ends with exit status 2.
struct UserError : std::runtime_error {
  explicit UserError(const std::string& message, std::string stable_code = "usage")
      : std::runtime_error(message), code(std::move(stable_code)) {}

  std::string code;

  std::optional<Location> location;
  std::string line;  ///< The saved line at `location`.
  std::string hint;
  std::string output;  ///< What another program said.
};

class Pair {
 public:
  /// Throws UserError if FileCheck would refuse the check file.
  Pair(semantics::Source check, const semantics::Options& options);
  void set_input(semantics::Source input);

  [[nodiscard]] const oracle::Draft& draft() const { return draft_; }
  [[nodiscard]] const semantics::CheckFile& file() const { return draft_.file(); }
  [[nodiscard]] const semantics::Directive& directive(semantics::DirectiveId id) const { return file().directives[id]; }
  /// Canonical.
  [[nodiscard]] const semantics::Source& input() const { return input_; }
  [[nodiscard]] const semantics::Source& saved_input() const { return saved_input_; }
  /// Faults that FileCheck reports and then ignores.
  [[nodiscard]] std::vector<UserError> warnings() const;

  [[nodiscard]] Location locate(semantics::Offset in_input) const;
  /// Where its pattern starts, which is where FileCheck points. An implicit NOT is on the "command line".
  [[nodiscard]] Location locate(semantics::DirectiveId id) const;
  /// From its prefix to the end of its pattern.
  [[nodiscard]] std::string written(semantics::DirectiveId id) const;

 private:
  [[nodiscard]] UserError error_for(const semantics::Fault& fault) const;
  [[nodiscard]] Location locate_view(std::string_view part) const;

  oracle::Draft draft_;
  semantics::Source saved_input_{{}, {}};
  semantics::Source input_{{}, {}};
};

/// What about a file's encoding can make it fail although it looks right; empty if nothing.
[[nodiscard]] std::string encoding_hint(const semantics::Source& saved);

}  // namespace cli
