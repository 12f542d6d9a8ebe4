#include "checks/run_lines/shell.hpp"

#include <algorithm>
#include <utility>

#include "semantics/find.hpp"
#include "semantics/text.hpp"

namespace checks {
namespace {

using semantics::base_name;
using semantics::consume;

constexpr std::string_view group_word = "(...)";

class Parser {
 public:
  explicit Parser(std::string_view line) : rest_(line) {}

  std::vector<Pipeline> parse() && {
    while (!(rest_ = semantics::trim_left(rest_)).empty()) {
      if (consume(rest_, "&&") || consume(rest_, "||") || consume(rest_, ";")) {
        end_pipeline();
      } else if (consume(rest_, "|&") || consume(rest_, "|")) {
        end_command();
      } else if (command_.empty() && (consume(rest_, "(") || consume(rest_, "{ "))) {
        outer_.push_back(std::exchange(pipeline_, {}));
      } else if (consume(rest_, ")") || (command_.empty() && !outer_.empty() && consume(rest_, "}"))) {
        end_group();
      } else if (!skip_redirection()) {
        command_.push_back(word());
      }
    }
    while (!outer_.empty()) end_group();
    end_pipeline();
    return std::move(pipelines_);
  }

 private:
  static bool starts_inner_command(std::string_view text) {
    return semantics::starts_with_any(text, {"$(", "<(", ">("});
  }

  bool skip_redirection() {
    const std::size_t arrow = rest_.find_first_not_of("0123456789&");
    if (arrow == std::string_view::npos || (rest_[arrow] != '<' && rest_[arrow] != '>') || starts_inner_command(rest_))
      return false;
    rest_ = semantics::trim_left(rest_.substr(std::min(rest_.find_first_not_of("<>&", arrow), rest_.size())));
    word();
    return true;
  }

  std::string word() {
    std::string text;
    char quote = 0;
    std::ptrdiff_t open = 0;
    bool is_inside = false;
    for (; !rest_.empty(); rest_.remove_prefix(1)) {
      const char c = rest_.front();
      is_inside = (is_inside && open > 0) || (quote == 0 && starts_inner_command(rest_)) || (is_inside && c == '(');
      const bool ends_word = std::string_view{" \t|;<>"}.find(c) != std::string_view::npos || rest_.starts_with("&&") ||
                             (c == ')' && open == 0);
      if (quote == 0 && !is_inside && ends_word) break;
      if (c == '\\' && rest_.size() > 1 && (quote == 0 || (quote == '"' && (rest_[1] == '"' || rest_[1] == '\\')))) {
        rest_.remove_prefix(1);
        text += rest_.front();
      } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
        quote = quote == 0 ? c : '\0';
      } else {
        if (quote == 0) open += (c == '(' ? 1 : 0) - (c == ')' ? 1 : 0);
        text += c;
      }
    }
    return text;
  }

  void end_command() {
    if (!command_.empty()) pipeline_.push_back(std::exchange(command_, {}));
  }

  void end_pipeline() {
    end_command();
    if (!pipeline_.empty()) pipelines_.push_back(std::exchange(pipeline_, {}));
  }

  void end_group() {
    if (outer_.empty()) return;
    end_pipeline();
    pipeline_ = std::move(outer_.back());
    outer_.pop_back();
    command_ = {std::string{group_word}};
  }

  std::string_view rest_;
  std::vector<Pipeline> outer_;  ///< For each open group, the pipeline that it is a part of.
  Command command_;
  Pipeline pipeline_;
  std::vector<Pipeline> pipelines_;
};

bool negates(std::string_view word) { return word == "!" || base_name(word) == "not"; }

}  // namespace

std::vector<Pipeline> parse_shell(std::string_view line) { return Parser{line}.parse(); }

bool is_group(const Command& command) { return command.front() == group_word; }

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char c) {
    return semantics::is_word(c) || std::string_view{"+,-./:=@"}.find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string{text};
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string_view{"'\\''"} : std::string_view{&c, 1};
  return quoted + "'";
}

std::string shell_line(const Command& command) {
  std::string line;
  for (const std::string& word : command) line.append(line.empty() ? "" : " ").append(shell_word(word));
  return line;
}

bool names_filecheck(std::string_view word) {
  std::string_view name = base_name(word);
  if (consume(name, "%{") && name.ends_with('}')) name.remove_suffix(1);
  consume(name, "%");
  constexpr std::string_view wanted = "filecheck";
  if (!semantics::equal_ignoring_case(name.substr(0, wanted.size()), wanted)) return false;
  name.remove_prefix(wanted.size());
  return name == ".exe" || name.find_first_not_of("-.0123456789") == std::string_view::npos;
}

Command::const_iterator program_of(const Command& command) {
  auto word = command.begin();
  for (; word + 1 < command.end(); ++word) {
    const bool is_argument =
        word->starts_with('-') || word->find('=') != std::string::npos || (word != command.begin() && word[-1] == "-u");
    const bool is_keyword = *word == "do" || *word == "then" || *word == "else" || *word == "if";
    if (!negates(*word) && *word != "env" && !is_keyword && !is_argument) break;
  }
  return word;
}

bool is_negated(const Command& command) {
  return std::count_if(command.begin(), program_of(command), negates) % 2 == 1;
}

}  // namespace checks
