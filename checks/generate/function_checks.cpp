#include "checks/generate/function_checks.hpp"

#include <algorithm>
#include <unordered_map>

#include "semantics/limits.hpp"
#include "semantics/parse/scanner.hpp"

namespace checks::generate {
namespace {

using semantics::is_blank;

using semantics::npos;

/// One directive's pattern, as it is put together.
class Pattern {
 public:
  explicit Pattern(const Dialect& dialect) : dialect_(&dialect) {}

  void add_regex(std::string_view regex) {
    // Three braces would be read as a regex that starts with one.
    const bool follows_brace = text_.ends_with('{');
    if (follows_brace) text_.pop_back();
    text_.append(follows_brace ? "{{[{]" : "{{").append(regex).append("}}");
    ++groups_;
  }

  void add_variable(const std::string& name, std::string_view regex) {
    text_.append("[[").append(name).append(regex.empty() ? "" : ":").append(regex).append("]]");
    if (!regex.empty()) ++groups_;
  }

  /// Appends `text` so that it is matched literally. Anything that FileCheck, lit or the compiler would read as syntax,
  /// such as `[[` or `RUN:`, is escaped with a regex.
  void add_text(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
      const char c = text[at];
      const std::size_t run = c == '[' || c == '{' ? std::min(text.find_first_not_of(c, at), text.size()) - at : 1;
      const std::size_t folder = c == '/' && (at == 0 || !is_in_path(text[at - 1])) ? folder_at(text.substr(at)) : 0;
      if (folder > 0) {
        add_regex(".*");
      } else if (run > 1) {
        std::string regex;
        for (std::size_t copy = 0; copy < run; ++copy) regex += c == '[' ? "\\[" : "[{]";
        add_regex(regex);
      } else {
        add_byte(c, text.substr(at + 1));
      }
      at += std::max(folder, run);
    }
  }

  /// An upper bound on the regex groups that FileCheck will make for the pattern so far.
  [[nodiscard]] std::size_t groups() const { return groups_; }
  [[nodiscard]] std::string take() {
    groups_ = 0;
    return std::exchange(text_, {});
  }

 private:
  static bool is_in_path(char c) {
    return semantics::byte_of(c) > ' ' && std::string_view{"\"'`:,;()<>[]="}.find(c) == npos;
  }

  /// If `text` starts with a path whose file name begins with the test's name, the length of its folder part, or else
  /// 0. The folder differs between machines, so the check must not spell it out.
  [[nodiscard]] std::size_t folder_at(std::string_view text) const {
    const std::string_view path{text.begin(), std::ranges::find_if_not(text, is_in_path)};
    const std::size_t name = dialect_->test_name.empty() ? npos : path.find("/" + dialect_->test_name);
    return name == npos ? 0 : name + 1;
  }

  [[nodiscard]] bool ends_in_keyword() const {
    const std::string_view word{std::find_if_not(text_.rbegin(), text_.rend(), semantics::parse::is_prefix_byte).base(),
                                text_.end()};
    return std::ranges::any_of(dialect_->keywords, [&](const std::string& keyword) {
      return word.ends_with(keyword) ||
             (word.starts_with(keyword) && word.substr(keyword.size()).find_first_of("-_") == 0);
    });
  }

  void add_byte(char c, std::string_view rest) {
    if (is_blank(c) && !dialect_->some_keep_blanks) {
      if (!text_.ends_with(' ')) text_ += ' ';
    } else if (c == '\r' || c == '\0') {
      add_regex(c == '\r' ? "[[:cntrl:]]" : ".");
    } else if (c == ':' && ends_in_keyword()) {
      add_regex(":");
    } else if ((c == '.' && text_.ends_with("END")) || (c == '\\' && semantics::trim_left(rest).empty())) {
      add_regex(std::string{'\\', c});
    } else if (c == '-' && (text_.ends_with("expected") || text_.ends_with("// ----"))) {
      add_regex("-");
    } else {
      text_ += c;
    }
  }

  const Dialect* dialect_;
  std::string text_;
  std::size_t groups_ = 0;
};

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
      pattern_ = Pattern{dialect_};
      pattern_.add_regex(" ");
    }
    finish(std::move(suffix));
  }

  const outputs::Function& function_;
  const std::vector<std::string>& names_;
  const Dialect& dialect_;
  Pattern pattern_;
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
    std::string stem;
    for (const char c : value.hint) {
      if (semantics::is_word(c))
        stem += semantics::is_letter(c) && !semantics::is_upper(c) ? static_cast<char>(c - 'a' + 'A') : c;
      if (!semantics::is_word(c) && !stem.empty()) stem += '_';
    }
    if (stem.empty() || semantics::is_digit(stem.front())) stem.insert(0, "V");
    // In `[[A:...]]`, a call with the prefix A would see a directive.
    const auto clashes = [&](const std::string& keyword) {
      return stem == keyword || stem.starts_with(keyword + "_") || (keyword.size() > 2 && stem.ends_with(keyword));
    };
    if (std::ranges::any_of(dialect.keywords, clashes)) stem.insert(0, "_").append("_");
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
