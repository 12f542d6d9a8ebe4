// What the commands that drive lit share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/options/command.hpp"
#include "cli/progress.hpp"
#include "os/signals.hpp"
#include "suite/lit/driver.hpp"

namespace cli {

/// A path as users should see it: from the current folder, if it is inside that.
[[nodiscard]] std::string shown_path(const std::filesystem::path& path);

/// The path of the drop-in FileCheck. In both a build and an installation, it is beside the whycheck executable, once
/// symbolic links are resolved. Throws UserError.
[[nodiscard]] std::filesystem::path find_drop_in(const Invocation& invocation);

[[nodiscard]] checks::UserError no_path_error();

struct LitOptions {
  std::string lit;
  std::size_t jobs = 0;

  [[nodiscard]] Options table();

  /// `usual_lit`, if not empty, stands in for a missing --lit. Throws UserError if there is no path.
  [[nodiscard]] suite::lit::Selection selection(const CommandLine& request, const std::string& usual_lit) const;

  /// The result refers to `signals` and `progress`. Throws UserError if the drop-in is missing.
  [[nodiscard]] suite::lit::Settings settings(const Invocation& invocation, const os::HeldSignals& signals,
                                              Progress& progress) const;
};

}  // namespace cli
