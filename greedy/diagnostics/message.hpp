// FileCheck's format for one message: the place, the source line, and a caret under it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "semantics/check_file.hpp"

namespace greedy {

/// The escape codes that FileCheck uses.
namespace colour {
constexpr std::string_view reset = "\033[0m";
constexpr std::string_view bold = "\033[1m";
constexpr std::string_view grey = "\033[0;1;30m";
constexpr std::string_view red = "\033[0;1;31m";
constexpr std::string_view green = "\033[0;1;32m";
constexpr std::string_view blue = "\033[0;1;34m";
constexpr std::string_view magenta = "\033[0;1;35m";
constexpr std::string_view cyan = "\033[0;1;36m";
constexpr std::string_view on_cyan = "\033[0;1;46m";
}  // namespace colour

/// Text for standard error, with or without colour.
struct Page {
  bool coloured = false;
  std::string text;

  void set_colour(std::string_view code) {
    if (coloured) text += code;
  }
  void paint(std::string_view code, std::string_view words) {
    set_colour(code);
    text += words;
    set_colour(colour::reset);
  }
};

enum class Severity : std::uint8_t { Error, Remark, Note };

/// FileCheck's columns count from 1, and start again after a lone CR.
[[nodiscard]] std::size_t column_of(const semantics::Source& source, semantics::Offset offset);

/// The caret stands at the start of `span`, and the rest of it is underlined.
void write_message(Page& page, const semantics::Source& source, semantics::Span span, Severity severity,
                   std::string_view message);

/// A message that points to the start of `at`, a view into the check file or an option.
void write_message(Page& page, const semantics::CheckFile& file, std::string_view at, Severity severity,
                   std::string_view message);

void write_fault(Page& page, const semantics::CheckFile& file, const semantics::Fault& fault);

}  // namespace greedy
