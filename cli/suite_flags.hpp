// What the commands that drive lit share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/plain_command.hpp"
#include "cli/progress.hpp"
#include "os/signals.hpp"
#include "suite/lit/driver.hpp"

namespace cli {

/// `-j`. Without it, `jobs` stays 0.
[[nodiscard]] Flag jobs_flag(std::size_t& jobs);

/// The number of processors, if `jobs` is 0.
[[nodiscard]] std::size_t threads_for(std::size_t jobs);

/// A path as users should see it: from the current folder, if it is inside that.
[[nodiscard]] std::string shown_path(const std::filesystem::path& path);

[[nodiscard]] UserError no_path_error();

struct LitFlags {
  std::string lit;
  std::size_t jobs = 0;

  [[nodiscard]] std::vector<Flag> table();

  /// Throws UserError if there is no path.
  [[nodiscard]] suite::lit::Selection selection(const PlainRequest& request) const;

  /// The result refers to `signals` and `progress`. Throws UserError if the drop-in is missing.
  [[nodiscard]] suite::lit::Settings settings(const Invocation& invocation, const os::HeldSignals& signals,
                                              Progress& progress) const;
};

}  // namespace cli
