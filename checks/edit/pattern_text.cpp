#include "checks/edit/pattern_text.hpp"

#include <algorithm>

#include "semantics/parse/scanner.hpp"
#include "semantics/text.hpp"

namespace checks {

void PatternText::add_regex(std::string_view regex) {
  // Three braces would be read as a regex that starts with one.
  const bool follows_brace = text_.ends_with('{');
  if (follows_brace) text_.pop_back();
  text_.append(follows_brace ? "{{[{]" : "{{").append(regex).append("}}");
  ++groups_;
}

void PatternText::add_variable(std::string_view name, std::string_view regex) {
  text_.append("[[").append(name).append(regex.empty() ? "" : ":").append(regex).append("]]");
  if (!regex.empty()) ++groups_;
}

void PatternText::add_text(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    const bool is_opener = c == '[' || c == '{';
    const std::size_t run = is_opener ? std::min(text.find_first_not_of(c, at), text.size()) - at : 1;
    if (run > 1 || (is_opener && text_.ends_with(c))) {
      std::string regex;
      for (std::size_t copy = 0; copy < run; ++copy) regex += c == '[' ? "\\[" : "[{]";
      add_regex(regex);
    } else {
      add_byte(c, text.substr(at + 1));
    }
    at += run;
  }
}

void PatternText::add_written(std::string_view written) {
  if (written.starts_with("{{") && text_.ends_with('{')) return add_regex(written.substr(2, written.size() - 4));
  if (written == "[" || written == "{") return add_text(written);
  text_ += written;
}

bool PatternText::ends_in_keyword() const {
  const std::string_view word{std::find_if_not(text_.rbegin(), text_.rend(), semantics::parse::is_prefix_byte).base(),
                              text_.end()};
  return std::ranges::any_of(escaping_->keywords, [&](const std::string& keyword) {
    return word.ends_with(keyword) ||
           (word.starts_with(keyword) && word.substr(keyword.size()).find_first_of("-_") == 0);
  });
}

void PatternText::add_byte(char c, std::string_view rest) {
  if (semantics::is_blank(c) && !escaping_->some_keep_blanks) {
    if (!text_.ends_with(' ')) text_ += ' ';
  } else if (c == '\r' || c == '\0') {
    add_regex(c == '\r' ? "[[:cntrl:]]" : ".");
  } else if ((c == ':' && ends_in_keyword()) ||
             (c == '/' && text_.ends_with('*') && escaping_->may_be_in_block_comment) ||
             (c == '-' && (text_.ends_with("expected") || text_.ends_with("// ----")))) {
    add_regex({&c, 1});
  } else if ((c == '.' && text_.ends_with("END")) || (c == '\\' && semantics::trim_left(rest).empty())) {
    add_regex(std::string{'\\', c});
  } else {
    text_ += c;
  }
}

std::string variable_name(std::string_view hint, const Escaping& escaping) {
  std::string name;
  for (const char c : hint) {
    if (semantics::is_word(c))
      name += semantics::is_letter(c) && !semantics::is_upper(c) ? static_cast<char>(c - 'a' + 'A') : c;
    if (!semantics::is_word(c) && !name.empty()) name += '_';
  }
  if (name.empty() || semantics::is_digit(name.front())) name.insert(0, "V");
  // In `[[A:...]]`, a call with the prefix A would see a directive.
  const auto clashes = [&](const std::string& keyword) {
    return name == keyword || name.starts_with(keyword + "_") || (keyword.size() > 2 && name.ends_with(keyword));
  };
  return std::ranges::any_of(escaping.keywords, clashes) ? "_" + name + "_" : name;
}

}  // namespace checks
