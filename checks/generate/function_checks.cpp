#include "checks/generate/function_checks.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>

#include "semantics/limits.hpp"
#include "semantics/text.hpp"

namespace checks::generate {
namespace {

using semantics::is_blank;

using semantics::npos;

class Writer {
 public:
  Writer(const outputs::Function& function, const std::vector<std::string>& names, const Dialect& dialect)
      : function_(function),
        names_(names),
        dialect_(dialect),
        pattern_(dialect),
        is_bound_(names.size()),
        margin_(indentation_of(function.lines.front().text)) {}

  std::vector<Check> write() {
    const bool is_whole_output = function_.name.empty();
    if (is_whole_output) checks_.push_back({"-NOT", blank_after_colon() + std::string{nothing_else}});
    if (is_whole_output) write_line("", function_.lines.front(), 0);
    if (!is_whole_output) write_signature(function_.lines.front());
    for (const outputs::OutputLine& line : std::span{function_.lines}.subspan(1)) {
      if (line.text.empty()) {
        checks_.push_back({"-EMPTY", ""});
      } else {
        write_line("-NEXT", line, 0);
      }
    }
    if (is_whole_output) checks_.push_back(checks_.front());
    return std::move(checks_);
  }

  [[nodiscard]] bool has_split() const { return has_split_; }

 private:
  static std::size_t indentation_of(std::string_view line) { return line.size() - semantics::trim_left(line).size(); }

  /// With both --match-full-lines and --strict-whitespace, FileCheck takes a blank after the colon as part of the
  /// pattern.
  [[nodiscard]] std::string blank_after_colon() const {
    return dialect_.some_match_full_lines && dialect_.some_keep_blanks ? "" : " ";
  }

  /// A CHECK-LABEL cannot hold variables, so a signature that names values is split into a LABEL and a SAME.
  void write_signature(const outputs::OutputLine& line) {
    if (line.mentions.empty()) return write_line("-LABEL", line, 0);
    const std::string_view label = line.text.substr(0, function_.label_size);
    if (dialect_.some_match_full_lines) {
      // Under --match-full-lines, only a {LITERAL} pattern can match part of a line.
      checks_.push_back({"-LABEL{LITERAL}",
                         blank_after_colon() + std::string{label.substr(dialect_.some_keep_blanks ? 0 : margin_)}});
    } else {
      start(line.text, 0);
      pattern_.add_text(label.substr(margin_));
      finish("-LABEL");
    }
    write_line("-SAME", line, function_.label_size);
  }

  /// Starts the pattern for `line` from offset `at`. FileCheck ignores blanks at the start of a pattern unless an
  /// anchor comes first, so without one the indentation is only for the reader.
  void start(std::string_view line, std::size_t at) {
    const std::string_view blanks = line.substr(at, indentation_of(line.substr(at)));
    lead_ = blank_after_colon();
    if (!dialect_.all_match_full_lines) pattern_.add_regex("^");
    if (dialect_.some_keep_blanks || blanks.size() == line.size()) return pattern_.add_text(blanks);
    const std::size_t width = blanks.size() + static_cast<std::size_t>(std::ranges::count(blanks, '\t'));
    const std::size_t shown = at > 0 ? blanks.size() : width - std::min(width, margin_);
    lead_ +=
        pattern_.take() +
        std::string(dialect_.all_match_full_lines || blanks.empty() ? shown : std::max<std::size_t>(shown, 1), ' ');
  }

  void finish(std::string suffix) {
    checks_.push_back({std::move(suffix), lead_ + pattern_.take()});
    groups_.clear();
  }

  void write_line(std::string suffix, const outputs::OutputLine& line, std::size_t at) {
    start(line.text, at);
    at += indentation_of(line.text.substr(at));
    for (const outputs::Mention& mention : line.mentions) {
      // FileCheck can refer back only to the first nine groups of a pattern, so a later one must be used from a new
      // SAME. The test is `>=` because the `^` that --match-full-lines adds may be a group too.
      if (const auto group = groups_.find(mention.value);
          group != groups_.end() && group->second >= semantics::limits::backreferenced_groups) {
        const std::size_t end = at + semantics::trim_right(line.text.substr(at, mention.begin - at)).size();
        pattern_.add_text(line.text.substr(at, end - at));
        finish(std::exchange(suffix, "-SAME"));
        start(line.text, end);
        at = end + indentation_of(line.text.substr(end));
        has_split_ = true;
      }
      pattern_.add_text(line.text.substr(at, mention.begin - at));
      pattern_.add_variable(names_[mention.value],
                            is_bound_[mention.value] ? "" : function_.values[mention.value].regex);
      if (!is_bound_[mention.value]) groups_[mention.value] = pattern_.groups();
      is_bound_[mention.value] = true;
      at = mention.end;
    }
    const bool is_blank_line = semantics::trim_left(line.text).empty();
    const std::string_view rest = line.text.substr(at);
    const bool needs_anchor = !dialect_.all_match_full_lines;
    pattern_.add_text(needs_anchor || dialect_.some_keep_blanks ? rest : semantics::trim_right(rest));
    if (needs_anchor) pattern_.add_regex("$");
    if (is_blank_line && !needs_anchor && !dialect_.some_keep_blanks) {
      pattern_ = PatternText{dialect_};
      pattern_.add_regex(" ");
    }
    finish(std::move(suffix));
  }

  const outputs::Function& function_;
  const std::vector<std::string>& names_;
  const Dialect& dialect_;
  PatternText pattern_;
  std::vector<bool> is_bound_;
  std::size_t margin_;
  std::string lead_;
  /// The regex group number of each value that the current directive defines.
  std::unordered_map<std::size_t, std::size_t> groups_;
  std::vector<Check> checks_;
  bool has_split_ = false;
};

}  // namespace

bool is_generated_regex(std::string_view regex) {
  constexpr std::array others{"^", "$", ".", ".*", ":", "-", " ", "\\.", "\\\\", "[[:cntrl:]]"};
  while (semantics::consume(regex, "[{]") || semantics::consume(regex, "\\[")) {
  }
  return regex.empty() || std::ranges::count(others, regex) > 0 || std::ranges::count(outputs::names::all, regex) > 0;
}

std::vector<std::string> natural_names(const outputs::Function& function, const Dialect& dialect) {
  std::unordered_map<std::string, std::size_t> uses;
  std::vector<std::string> names;
  for (const outputs::Value& value : function.values) {
    const std::string stem = variable_name(value.hint, dialect);
    std::string name = stem;
    while (uses.contains(name)) name = stem + "_" + std::to_string(++uses[stem]);
    uses[name] = 1;
    names.push_back(std::move(name));
  }
  return names;
}

std::vector<Check> write_checks(const outputs::Function& function, const std::vector<std::string>& names,
                                const Dialect& dialect) {
  return Writer{function, names, dialect}.write();
}

bool needs_split(const outputs::Function& function, const Dialect& dialect) {
  const std::vector<std::string> names(function.values.size(), "V");
  Writer writer{function, names, dialect};
  static_cast<void>(writer.write());
  return writer.has_split();
}

}  // namespace checks::generate
