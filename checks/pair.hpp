// A parsed check file and its input. Matching works on canonical text, in which blanks are folded, so this also maps
// positions back to the files as they were saved.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "checks/edit/draft.hpp"
#include "checks/user_error.hpp"

namespace checks {

class Pair {
 public:
  /// Throws UserError if FileCheck would refuse the check file.
  Pair(semantics::Source check, const semantics::Options& options, std::string patch_path = {});
  void set_input(semantics::Source input);
  /// Gives the diff an earlier output to go by. Returns false, and takes none, if the checks do not pass on it. Throws
  /// LimitReached.
  bool set_old_input(const semantics::Source& old, semantics::Deadline deadline);

  [[nodiscard]] const Draft& draft() const { return draft_; }
  [[nodiscard]] const semantics::CheckFile& file() const { return draft_.file(); }
  [[nodiscard]] const semantics::Directive& directive(semantics::DirectiveId id) const { return file().directives[id]; }
  /// The canonical input.
  [[nodiscard]] const semantics::Source& input() const { return input_; }
  [[nodiscard]] const semantics::Source& saved_input() const { return saved_input_; }
  /// Canonical. Null if there is none.
  [[nodiscard]] const semantics::Source* old_input() const { return old_input_ ? &*old_input_ : nullptr; }
  /// The check file, as a patch must name it.
  [[nodiscard]] const std::string& patch_path() const { return patch_path_; }
  /// Faults that FileCheck reports and then ignores, and others that it does not see.
  [[nodiscard]] std::vector<UserError> warnings() const;
  /// Set if the input is not a tool's output, but a log with FileCheck's report on this check file.
  [[nodiscard]] std::optional<UserError> error_if_log() const;

  /// A note on an encoding problem that may explain a mismatch, such as UTF-16 or Latin-1. Empty if there is none.
  [[nodiscard]] std::string encoding_note() const;

  [[nodiscard]] Location locate(semantics::Offset in_input) const;
  /// Where the directive's pattern starts, which is where FileCheck points. An implicit NOT is in the file "command
  /// line".
  [[nodiscard]] Location locate(semantics::DirectiveId id) const;
  /// The directive as a message quotes it, such as `CHECK-NEXT: ret` or `--implicit-check-not=call`.
  [[nodiscard]] std::string written(semantics::DirectiveId id) const;

 private:
  [[nodiscard]] UserError error_for(const semantics::Fault& fault) const;
  [[nodiscard]] Location locate_view(std::string_view part) const;

  Draft draft_;
  std::string patch_path_;
  semantics::Source saved_input_{{}, {}};
  semantics::Source input_{{}, {}};
  std::optional<semantics::Source> old_input_;
};

[[nodiscard]] UserError empty_input_error(const std::string& name);

}  // namespace checks
