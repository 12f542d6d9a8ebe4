// The options that shape the text output of an explanation.
#pragma once

#include <cstdint>

#include "checks/investigate.hpp"
#include "report/style.hpp"

namespace report {

enum class DiffView : std::uint8_t { Unified, Split, None };

struct TextOptions {
  Style style;
  bool all = false;  ///< Show every failure and every match in full, not only the first few.
  DiffView diff = DiffView::Unified;
  std::size_t context = 2;
  bool raw_patterns = false;
};

}  // namespace report
