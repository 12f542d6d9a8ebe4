// The frame of the pages that list failures and findings. It has no script.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "report/page.hpp"

namespace report {

/// Escapes text for HTML content or a double-quoted attribute. The text must have been made printable already.
[[nodiscard]] inline std::string escaped(std::string_view text) {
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

/// The start of a page, up to its heading. The Content-Security-Policy allows inline scripts because the iframes with
/// each failure's page inherit it.
[[nodiscard]] inline std::string start_index_page(std::string_view heading, bool is_good) {
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>whycheck: {2}</title>
<style>
{0}</style>
<h1 class="{1}">{2}</h1>
)",
                     page::index_style, is_good ? "good" : "bad", escaped(heading));
}

}  // namespace report
