#include "semantics/encoding.hpp"

#include <boost/nowide/utf/utf.hpp>

#include "semantics/printable.hpp"

namespace semantics {

Encoding encoding_of(std::string_view text) {
  namespace utf = boost::nowide::utf;
  Encoding encoding = Encoding::Ascii;
  for (auto at = text.begin(); at != text.end();) {
    const utf::code_point point = utf::utf_traits<char>::decode(at, text.end());
    if (point == utf::illegal || point == utf::incomplete) return Encoding::Other;
    if (point >= 0x80) encoding = Encoding::Utf8;
  }
  return encoding;
}

bool is_utf16(std::string_view text) {
  const bool alternates_nul = text.size() >= 4 && ((text[1] == 0 && text[3] == 0) || (text[0] == 0 && text[2] == 0));
  return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || alternates_nul;
}

std::string encoding_hint(const Source& saved) {
  const std::string_view text = saved.text();
  const std::string name = printable(saved.name());
  if (is_utf16(text)) {
    return name + " looks like UTF-16. FileCheck compares bytes, so it must be saved as UTF-8.";
  }
  if (text.starts_with(byte_order_mark)) {
    return name + " starts with a byte order mark, which FileCheck reads as three ordinary bytes.";
  }
  if (text.find('\r') != std::string_view::npos && text.find('\n') == std::string_view::npos) {
    return name + " ends its lines with CR alone. To a regex, and in line numbers, it is all one line.";
  }
  return {};
}

}  // namespace semantics
