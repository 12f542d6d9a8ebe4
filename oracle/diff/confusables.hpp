// Differences that cannot be seen: bytes that look like nothing, or like something else.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace oracle {

enum class Confusable : std::uint8_t {
  NoBreakSpace,
  CurlyQuote,
  Dash,
  ZeroWidth,
  ByteOrderMark,
  ColourCode,
  Nul,
  LoneCr
};

/// Each kind that `text` holds, once. `text` is canonical, so every CR in it is a lone one.
[[nodiscard]] std::vector<Confusable> confusables_in(std::string_view text);

[[nodiscard]] bool ends_in_colour_code(std::string_view text);

/// `text` as it looks: with each confusable replaced by its plain counterpart, or by nothing.
[[nodiscard]] std::string as_it_looks(std::string_view text);

}  // namespace oracle
