// Results for people.
#pragma once

#include <string>
#include <vector>

#include "cli/flags.hpp"
#include "cli/pair.hpp"
#include "cli/render/style.hpp"
#include "oracle/explain.hpp"

namespace cli {

struct TextOptions {
  Style style;
  bool all = false;  ///< Show every failure and every match in full, not only the first few.

  [[nodiscard]] Flag all_flag() {
    return switch_flag("all", "show every failure in full, not only the first few", all);
  }
};

[[nodiscard]] std::string render_text(const Pair& pair, const oracle::Explanation& explanation,
                                      const TextOptions& options);
[[nodiscard]] std::string render_text(const Pair& pair, const solver::Solution& solution,
                                      const std::vector<oracle::Conflict>& conflicts, const TextOptions& options);
[[nodiscard]] std::string render_error(const UserError& error, std::string_view severity, const Style& style);

}  // namespace cli
