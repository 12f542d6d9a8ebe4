#include "oracle/diff/confusables.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include "semantics/text.hpp"

namespace oracle {
namespace {

using namespace std::string_view_literals;

struct Lookalike {
  std::string_view bytes;
  std::string_view plain;
  Confusable kind;
};

constexpr std::array lookalikes{
    Lookalike{"\u00A0", " ", Confusable::NoBreakSpace},
    Lookalike{"\u202F", " ", Confusable::NoBreakSpace},
    Lookalike{"\u2018", "'", Confusable::CurlyQuote},
    Lookalike{"\u2019", "'", Confusable::CurlyQuote},
    Lookalike{"\u201C", "\"", Confusable::CurlyQuote},
    Lookalike{"\u201D", "\"", Confusable::CurlyQuote},
    Lookalike{"\u2013", "-", Confusable::Dash},
    Lookalike{"\u2212", "-", Confusable::Dash},
    Lookalike{"\u200B", "", Confusable::ZeroWidth},
    Lookalike{"\u00AD", "", Confusable::ZeroWidth},
    Lookalike{"\uFEFF", "", Confusable::ByteOrderMark},
    Lookalike{"\xFF\xFE", "", Confusable::ByteOrderMark},
    Lookalike{"\xFE\xFF", "", Confusable::ByteOrderMark},
    Lookalike{"\0"sv, "", Confusable::Nul},
    Lookalike{"\r", "", Confusable::LoneCr},
};

std::optional<Lookalike> oddity_at(std::string_view text) {
  if (semantics::byte_of(text.front()) >= ' ' && semantics::byte_of(text.front()) < 0x80) return std::nullopt;
  if (text.starts_with("\033[")) {
    const std::size_t last = text.find_first_not_of("0123456789;", 2);
    if (last != std::string_view::npos && semantics::is_letter(text[last])) {
      return Lookalike{text.substr(0, last + 1), "", Confusable::ColourCode};
    }
  }
  const auto found =
      std::ranges::find_if(lookalikes, [&](const Lookalike& each) { return text.starts_with(each.bytes); });
  return found == lookalikes.end() ? std::nullopt : std::optional{*found};
}

}  // namespace

std::vector<Confusable> confusables_in(std::string_view text) {
  std::set<Confusable> kinds;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (const auto confusable = oddity_at(text)) kinds.insert(confusable->kind);
  }
  return {kinds.begin(), kinds.end()};
}

bool ends_in_colour_code(std::string_view text) {
  constexpr std::size_t longest_code = 32;
  text.remove_prefix(text.size() - std::min(text.size(), longest_code));
  const std::size_t escape = text.rfind('\033');
  return escape != std::string_view::npos && as_it_looks(text.substr(escape)).empty();
}

std::string as_it_looks(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const auto confusable = oddity_at(text);
    plain += confusable ? confusable->plain : text.substr(0, 1);
    text.remove_prefix(confusable ? confusable->bytes.size() : 1);
  }
  return plain;
}

}  // namespace oracle
