#include "checks/generate/function_checks.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>

#include "semantics/limits.hpp"
#include "semantics/text.hpp"

namespace checks::generate {
namespace {

class Writer {
 public:
  Writer(const outputs::Part& function, const std::vector<std::string>& names, const Dialect& dialect)
      : function_(function),
        names_(names),
        dialect_(dialect),
        pattern_(dialect),
        margin_(indentation_of(function.lines.front().text)) {
    for (const outputs::Value& value : function.values) {
      is_bound_.push_back(value.is_bound);
      regexes_.push_back(value.regex);
    }
    for (const outputs::OutputLine& line : function.lines) {
      if (!semantics::trim_left(line.text).empty()) margin_ = std::min(margin_, indentation_of(line.text));
      for (const outputs::Mention& mention : line.mentions) {
        const std::string_view loose = function.values[mention.value].loose_regex;
        if (mention.is_subject && !loose.empty()) regexes_[mention.value] = loose;
      }
    }
  }

  std::vector<Check> write() {
    using Kind = outputs::Part::Kind;
    const Check fence{"-NOT", blank_after_colon() + std::string{nothing_else}};
    if (function_.kind == Kind::Whole) checks_.push_back(fence);
    if (function_.inherits_section) checks_.push_back({"-NOT", blank_after_colon() + std::string{no_new_section}});
    if (function_.kind == Kind::Function) {
      write_signature(function_.lines.front());
    } else {
      write_line(function_.is_unordered ? "-DAG" : "", function_.lines.front(), 0);
    }
    for (const outputs::OutputLine& line : std::span{function_.lines}.subspan(1)) {
      if (line.text.empty()) {
        checks_.push_back({"-EMPTY", ""});
      } else {
        write_line(line.is_detached ? "" : "-NEXT", line, 0);
      }
    }
    if (function_.kind == Kind::Whole || function_.is_open_ended) checks_.push_back(fence);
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
    const auto is_noise = [&](const outputs::Mention& mention) { return function_.values[mention.value].hint.empty(); };
    if (std::ranges::all_of(line.mentions, is_noise)) return write_line("-LABEL", line, 0);
    const std::string_view label =
        semantics::trim_right(line.text.substr(0, std::min(function_.label_size, line.mentions.front().begin)));
    if (dialect_.some_match_full_lines) {
      // Under --match-full-lines, only a {LITERAL} pattern can match part of a line.
      checks_.push_back({"-LABEL{LITERAL}",
                         blank_after_colon() + std::string{label.substr(dialect_.some_keep_blanks ? 0 : margin_)}});
    } else {
      start(line.text, 0);
      pattern_.add_text(label.substr(margin_));
      finish("-LABEL");
    }
    write_line("-SAME", line, label.size());
  }

  /// Starts the pattern for `line` from offset `at`. FileCheck ignores blanks at the start of a pattern unless an
  /// anchor comes first, so without one the indentation is only for the reader.
  void start(std::string_view line, std::size_t at) {
    const std::string_view blanks = line.substr(at, indentation_of(line.substr(at)));
    lead_ = blank_after_colon();
    if (!dialect_.all_match_full_lines) pattern_.add_regex("^");
    if (dialect_.some_keep_blanks || blanks.size() == line.size()) return pattern_.add_text(blanks);
    const std::size_t width = blanks.size() + static_cast<std::size_t>(std::ranges::count(blanks, '\t'));
    // Assembly sets a comment that has a line to itself far to the right.
    constexpr std::size_t comment_column = 40;
    const std::size_t shown = at > 0 ? blanks.size() : (width == comment_column ? 2 : width - std::min(width, margin_));
    lead_ +=
        pattern_.take() +
        std::string(dialect_.all_match_full_lines || blanks.empty() ? shown : std::max<std::size_t>(shown, 1), ' ');
  }

  void finish(std::string suffix) {
    // As in the tests of LLVM's scripts, the body of a function starts one column to the right of its label.
    constexpr std::size_t label_suffix_size = 6;
    const bool is_aligned = function_.kind == outputs::Part::Kind::Function && !dialect_.some_keep_blanks &&
                            (suffix.empty() || suffix == "-NEXT");
    const std::string padding(is_aligned ? label_suffix_size - suffix.size() : 0, ' ');
    checks_.push_back({std::move(suffix), padding + lead_ + pattern_.take()});
    groups_.clear();
  }

  void write_mention(const outputs::Mention& mention, std::string_view text) {
    const std::size_t value = mention.value;
    if (regexes_[value] == line_number)
      return pattern_.add_written(std::string{line_number_mark} + std::string{text} + "]]");
    if (function_.values[value].hint.empty()) return pattern_.add_regex(regexes_[value]);
    pattern_.add_variable(names_[value], is_bound_[value] ? "" : regexes_[value]);
    if (!is_bound_[value]) groups_[value] = pattern_.groups();
    is_bound_[value] = true;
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
      write_mention(mention, line.text.substr(mention.begin, mention.end - mention.begin));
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

  const outputs::Part& function_;
  const std::vector<std::string>& names_;
  const Dialect& dialect_;
  PatternText pattern_;
  std::vector<bool> is_bound_;
  std::vector<std::string_view> regexes_;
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

std::vector<std::string> natural_names(const outputs::Part& function, const Dialect& dialect) {
  std::unordered_map<std::string, std::size_t> uses;
  std::vector<std::string> names;
  for (const outputs::Value& value : function.values) {
    const std::string stem = variable_name(value.hint, dialect);
    std::string name = stem;
    while (uses.contains(name) || dialect.is_reserved(name)) name = stem + "_" + std::to_string(++uses[stem]);
    uses.try_emplace(name, 0);
    names.push_back(value.is_global ? value.hint : name);
  }
  return names;
}

std::vector<Check> write_checks(const outputs::Part& function, const std::vector<std::string>& names,
                                const Dialect& dialect) {
  return Writer{function, names, dialect}.write();
}

bool needs_split(const outputs::Part& function, const Dialect& dialect) {
  const std::vector<std::string> names(function.values.size(), "V");
  Writer writer{function, names, dialect};
  static_cast<void>(writer.write());
  return writer.has_split();
}

}  // namespace checks::generate
