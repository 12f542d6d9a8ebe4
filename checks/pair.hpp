// A check file and an input, parsed, with the way back to the files as their authors saved them.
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

  [[nodiscard]] const Draft& draft() const { return draft_; }
  [[nodiscard]] const semantics::CheckFile& file() const { return draft_.file(); }
  [[nodiscard]] const semantics::Directive& directive(semantics::DirectiveId id) const { return file().directives[id]; }
  /// Canonical.
  [[nodiscard]] const semantics::Source& input() const { return input_; }
  [[nodiscard]] const semantics::Source& saved_input() const { return saved_input_; }
  /// The check file, as a patch must name it.
  [[nodiscard]] const std::string& patch_path() const { return patch_path_; }
  /// Faults that FileCheck reports and then ignores.
  [[nodiscard]] std::vector<UserError> warnings() const;

  /// What about how the files were saved may be why they do not match; empty if nothing.
  [[nodiscard]] std::string encoding_note() const;

  [[nodiscard]] Location locate(semantics::Offset in_input) const;
  /// Where its pattern starts, which is where FileCheck points. An implicit NOT is on the "command line".
  [[nodiscard]] Location locate(semantics::DirectiveId id) const;
  /// From its prefix to the end of its pattern.
  [[nodiscard]] std::string written(semantics::DirectiveId id) const;

 private:
  [[nodiscard]] UserError error_for(const semantics::Fault& fault) const;
  [[nodiscard]] Location locate_view(std::string_view part) const;

  Draft draft_;
  std::string patch_path_;
  semantics::Source saved_input_{{}, {}};
  semantics::Source input_{{}, {}};
};

[[nodiscard]] UserError empty_input_error(const std::string& name);

}  // namespace checks
