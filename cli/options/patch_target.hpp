// What `fix` and `accept` share: where the new check file goes, and how the patch is shown.
#pragma once

#include "checks/edit/gate.hpp"
#include "cli/options/pair_command.hpp"

namespace cli {

struct PatchTarget {
  std::optional<std::string> output;
  bool in_place = false;
  bool force = false;

  /// `-o`, `--write` and `--force`. They refer to this object.
  [[nodiscard]] Options table(std::string_view force_help);
  /// Throws UserError.
  void validate(const PairRequest& request) const;
  /// The RUN lines of other tests that name the check file.
  [[nodiscard]] static std::vector<checks::Reader> readers_elsewhere(const PairRequest& request);
  /// Whether the text needs --force, because it would replace checks that untried RUN lines read.
  [[nodiscard]] bool holds_back(const PairRequest& request, const checks::ApprovedText& text) const;
  /// Returns a sentence that says where it wrote, after a blank; or nothing if there is no target.
  [[nodiscard]] std::string write(const PairRequest& request, const checks::ApprovedText& text) const;
  /// Whether the target is the check file itself, under any name.
  [[nodiscard]] bool replaces_checks(const PairRequest& request) const;
};

/// Standard output may be piped to `patch -p0`, so a patch that needs --force goes to standard error.
void show_patch_and_message(const PairRequest& request, std::string_view patch, bool is_safe,
                            const std::string& message);

}  // namespace cli
