// What the renderers are given.
#pragma once

#include <cstdint>

#include "cli/render/style.hpp"
#include "command_line/flags.hpp"
#include "oracle/explain.hpp"
#include "oracle/repair/fix.hpp"
#include "oracle/repair/hints.hpp"

namespace cli {

using command_line::Flag;

/// All that `explain` has found.
struct Investigation {
  oracle::Explanation explanation;
  oracle::Fix fix;
  oracle::Advice advice;
  semantics::Deadline deadline;  ///< Also for what a renderer looks up.
};

enum class DiffView : std::uint8_t { Unified, Split, None };

struct TextOptions {
  Style style;
  bool all = false;  ///< Show every failure and every match in full, not only the first few.
  DiffView diff = DiffView::Unified;
  std::size_t context = 2;
  bool raw_patterns = false;

  [[nodiscard]] Flag all_flag() {
    return command_line::switch_flag("all", "show every failure in full, not only the first few", all);
  }
};

}  // namespace cli
