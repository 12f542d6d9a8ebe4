#include "report/page/frame.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>

#include "report/page.hpp"
#include "report/style.hpp"

namespace report {

std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : text) {
    switch (c) {
      case '&': html += "&amp;"; break;
      case '<': html += "&lt;"; break;
      case '"': html += "&quot;"; break;
      default: html += c;
    }
  }
  return html;
}

std::string coloured_html(std::string_view text) {
  // In the order of Colour.
  constexpr std::array classes{"bold", "dim", "bad", "good", "warn bold", "place", "removed", "added"};
  std::string html;
  for (std::size_t at = text.find("\033["); at != std::string_view::npos; at = text.find("\033[")) {
    const std::size_t end = std::min(text.find('m', at), text.size() - 1);
    const auto code = std::ranges::find(colour_codes, text.substr(at + 2, end - at - 2));
    html += escaped(text.substr(0, at));
    html += code == colour_codes.end() ? "</span>"
                                       : fmt::format(R"(<span class="{}">)",
                                                     classes.at(static_cast<std::size_t>(code - colour_codes.begin())));
    text.remove_prefix(end + 1);
  }
  return html + escaped(text);
}

std::string start_page(std::string_view title) {
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{} - whycheck</title>
<style>
{}</style>
{})",
                     escaped(title), page::style, script_element(page::dom_script));
}

std::string script_element(std::string_view code) { return fmt::format("<script>\n{}</script>\n", code); }

std::string script_data(const json::Json& data) { return boost::replace_all_copy(json::text_of(data), "<", "\\u003c"); }

}  // namespace report
