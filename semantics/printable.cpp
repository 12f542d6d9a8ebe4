#include "semantics/printable.hpp"

#include <algorithm>
#include <array>
#include <boost/nowide/utf/utf.hpp>
#include <utility>

#include "semantics/text.hpp"

namespace semantics {
namespace {

namespace utf = boost::nowide::utf;

/// C1 controls, no-break and other odd spaces, zero-width marks, lookalikes of `-` and quotes, direction overrides,
/// and the byte order mark.
constexpr std::array<std::pair<utf::code_point, utf::code_point>, 11> hidden{{{0x80, 0xA0},
                                                                              {0xAD, 0xAD},
                                                                              {0x61C, 0x61C},
                                                                              {0x2000, 0x200F},
                                                                              {0x2013, 0x2013},
                                                                              {0x2018, 0x201F},
                                                                              {0x2212, 0x2212},
                                                                              {0x2028, 0x202F},
                                                                              {0x205F, 0x206F},
                                                                              {0x3000, 0x3000},
                                                                              {0xFEFF, 0xFEFF}}};

std::string hex(utf::code_point number, unsigned digits) {
  std::string text;
  while (digits-- > 0) text += std::string_view{"0123456789ABCDEF"}[(number >> (4 * digits)) & 0xFU];
  return text;
}

std::string escape_byte(char byte) {
  switch (byte) {
    case '\t': return "\\t";
    case '\n': return "\\n";
    case '\r': return "\\r";
    default: return "\\x" + hex(byte_of(byte), 2);
  }
}

}  // namespace

std::string printable(std::string_view bytes) {
  std::string text;
  for (auto at = bytes.begin(); at != bytes.end();) {
    const auto first = at;
    const utf::code_point point = utf::utf_traits<char>::decode(at, bytes.end());
    if (point == utf::illegal || point == utf::incomplete || point < ' ' || point == 0x7F) {
      text += escape_byte(*first);
      at = first + 1;
    } else if (std::ranges::any_of(hidden, [&](auto range) { return range.first <= point && point <= range.second; })) {
      text += "\\u" + hex(point, 4);
    } else {
      text.append(first, at);
    }
  }
  return text;
}

}  // namespace semantics
