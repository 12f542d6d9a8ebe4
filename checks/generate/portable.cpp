#include "checks/generate/portable.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checks/edit/machine_text.hpp"
#include "checks/generate/function_checks.hpp"
#include "checks/generate/globals.hpp"

namespace checks::generate {
namespace {

using outputs::OutputLine;
using semantics::npos;

/// Anything that a reader has taken for a name inside the text gives way.
void add_noise(outputs::Part& part, OutputLine& line, std::size_t begin, std::size_t end, std::string_view regex) {
  std::erase_if(line.mentions, [&](const outputs::Mention& each) {
    return each.begin < end && begin < std::max(each.end, each.begin + 1);
  });
  line.mentions.insert(std::ranges::lower_bound(line.mentions, begin, {}, &outputs::Mention::begin),
                       {begin, end, part.values.size()});
  part.values.push_back({"", regex});
}

std::size_t end_of_digits(std::string_view text, std::size_t at) {
  return std::min(text.find_first_not_of("0123456789", at), text.size());
}

/// The size of a string depends on the folder in it: `[24 x i8]` in IR, and `.size .L.str, 24` in assembly.
void hide_size(outputs::Part& part, OutputLine& line) {
  const std::string_view text = line.text;
  std::size_t end = text.find(" x i8] c\"");
  if (semantics::trim_left(text).starts_with(".size") && semantics::is_digit(text.back())) end = text.size();
  if (end != npos) add_noise(part, line, text.find_last_not_of("0123456789", end - 1) + 1, end, outputs::names::number);
}

/// The number in `t.c:12:3: warning`, and in the margin of the source line that a diagnostic quotes, `12 | int x;`.
void mark_line_numbers(outputs::Part& part, std::string_view test_name) {
  bool is_in_test = false;
  for (OutputLine& line : part.lines) {
    const std::string_view text = line.text;
    const std::size_t margin = text.size() - semantics::trim_left(text).size();
    const std::size_t margin_end = end_of_digits(text, margin);
    const bool has_margin = text.substr(margin_end).starts_with(" |") || text.substr(margin).starts_with('|');
    if (is_in_test && has_margin && margin_end > margin) add_noise(part, line, margin, margin_end, line_number);
    is_in_test = is_in_test && has_margin;
    for (const std::string& file : {std::string{test_name} + ":", std::string{"<stdin>:"}}) {
      for (std::size_t at = text.find(file); at != npos; at = text.find(file, at + 1)) {
        const std::size_t begin = at + file.size();
        const std::size_t end = end_of_digits(text, begin);
        constexpr std::size_t most_digits = 8;
        if (end == begin || end - begin > most_digits || text[begin] == '0' ||
            (at > 0 && semantics::is_word(text[at - 1])))
          continue;
        add_noise(part, line, begin, end, line_number);
        is_in_test = true;
      }
    }
  }
}

/// Marks the machine's text in a part. Returns whether it is a definition whose size depends on that text.
bool mark_machine_text(outputs::Part& part, std::string_view test_path, std::string_view source) {
  const bool is_definition = part.kind == outputs::Part::Kind::Definition;
  bool varies_in_size = false;
  for (OutputLine& line : part.lines) {
    for (const MachineText& each : find_machine_text(line.text, test_path, source)) {
      add_noise(part, line, each.span.begin.value(), each.span.end.value(), each.regex);
      varies_in_size = varies_in_size || each.varies_in_size;
    }
    if (varies_in_size && is_definition) hide_size(part, line);
  }
  return varies_in_size && is_definition;
}

/// Debug information repeats the size of a string in its array type. `is_string` says which strings have a folder.
void hide_sizes_in_debug_info(Parts& parts, std::vector<bool> is_string) {
  // A scope leads on to every other variable.
  const auto is_scope = [](const outputs::Part& part) {
    const std::string_view text = part.lines.front().text;
    return semantics::contains(text, "!DICompileUnit(") || semantics::contains(text, "!DISubprogram(");
  };
  const std::vector<bool> is_reached = reachable_from(parts, std::move(is_string), is_scope);
  for (std::size_t index = 0; index < parts.size(); ++index) {
    OutputLine& line = parts[index].lines.front();
    const std::string_view key =
        semantics::contains(line.text, "DW_TAG_array_type") ? " size: " : "!DISubrange(count: ";
    if (const std::size_t at = is_reached[index] ? line.text.find(key) : npos; at != npos)
      add_noise(parts[index], line, at + key.size(), end_of_digits(line.text, at + key.size()), outputs::names::number);
  }
}

/// OpenMP lists each kernel with the device and the inode of its source file.
void hide_file_ids(Parts& parts) {
  const auto is_list = [](const outputs::Part& part) {
    return part.lines.front().text.starts_with("!omp_offload.info");
  };
  if (std::ranges::none_of(parts, is_list)) return;
  const std::vector<bool> is_entry = reachable_if(parts, is_list);
  for (std::size_t index = 0; index < parts.size(); ++index) {
    constexpr std::string_view key = "!{i32 0, i32 ";
    OutputLine& line = parts[index].lines.front();
    const std::size_t at = is_entry[index] ? line.text.find(key) : npos;
    const std::size_t end = line.text.find(", !\"", at);
    if (end != npos) add_noise(parts[index], line, at + key.size(), end, outputs::names::anything);
  }
}

/// Clang splits the test's path into a folder and a file name, at a place that depends on the working folder.
void allow_folder_in_file_name(outputs::Part& part, std::string_view test_name) {
  for (OutputLine& line : part.lines) {
    const std::string_view text = semantics::trim_left(line.text);
    const bool is_location = text.starts_with(".loc");
    if (!is_location && !(text.starts_with('!') && semantics::contains(text, "!DIFile("))) continue;
    const std::size_t end = line.text.find(std::string{test_name} + (is_location ? ":" : "\""));
    const std::size_t opener = line.text.find_first_of(is_location ? "#;@/" : "\"");
    if (end == npos || opener >= end || semantics::is_word(line.text[end - 1])) continue;
    const std::size_t begin = (is_location ? line.text.find(' ', opener) : opener) + 1;
    if (begin > opener && begin <= end) add_noise(part, line, begin, end, outputs::names::anything);
  }
}

}  // namespace

void make_portable(Parts& parts, std::string_view test_path, std::string_view source) {
  std::vector<bool> is_string;
  for (outputs::Part& part : parts) {
    is_string.push_back(mark_machine_text(part, test_path, source) && part.lines.front().text.starts_with('@'));
    allow_folder_in_file_name(part, semantics::base_name(test_path));
    if (part.kind != outputs::Part::Kind::Function) mark_line_numbers(part, semantics::base_name(test_path));
  }
  hide_file_ids(parts);
  if (std::ranges::count(is_string, true) > 0) hide_sizes_in_debug_info(parts, std::move(is_string));
}

std::string with_line_distances(std::string_view test) {
  std::string text;
  std::ptrdiff_t line = 1;
  for (std::size_t at = test.find(line_number_mark); at != npos; at = test.find(line_number_mark)) {
    line += std::ranges::count(test.substr(0, at), '\n');
    text += test.substr(0, at);
    std::ptrdiff_t number = 0;
    test.remove_prefix(at + line_number_mark.size());
    semantics::consume_number(test, number);
    text += fmt::format("[[@LINE{:+}", number - line);
  }
  return text.append(test);
}

}  // namespace checks::generate
