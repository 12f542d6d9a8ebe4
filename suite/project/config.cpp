#include "suite/project/config.hpp"

#include <fmt/format.h>
#include <fnmatch.h>
#include <toml++/toml.h>

#include <algorithm>
#include <map>

#include "checks/user_error.hpp"
#include "os/files.hpp"
#include "semantics/parse/scanner.hpp"
#include "semantics/quotation.hpp"

namespace suite {
namespace {

class ConfigReader {
 public:
  explicit ConfigReader(const std::filesystem::path& file)
      : source_(file.lexically_proximate(std::filesystem::current_path()), os::read_file(file)) {
    config_.folder = absolute(file).lexically_normal().parent_path();
  }

  Config read() && try {
    for (const auto& [key, value] : toml::parse(source_.text())) read_key(key, value);
    return std::move(config_);
  } catch (const toml::parse_error& fault) {
    throw error_at(fault.source(), std::string{fault.description()});
  }

 private:
  void read_key(const toml::key& key, const toml::node& value) {
    const std::map<std::string_view, std::vector<std::string>*> lists{{"rules", &config_.rules.only},
                                                                      {"enable", &config_.rules.enabled},
                                                                      {"disable", &config_.rules.disabled},
                                                                      {"exclude", &config_.excludes},
                                                                      {"prefixes", &config_.prefixes}};
    if (const auto list = lists.find(key.str()); list != lists.end()) {
      *list->second = read_list(key.str(), value);
    } else if (key == "all-rules") {
      if (!value.is_boolean()) throw error_at(value.source(), "`all-rules` must be true or false");
      config_.rules.wants_all = value.value_or(false);
    } else if (key == "dialect") {
      const std::string name = value.value_or("");
      if (name != "llvm" && name != "python") throw error_at(value.source(), R"(`dialect` must be "llvm" or "python")");
      config_.dialect = name == "llvm" ? checks::rules::Dialect::Llvm : checks::rules::Dialect::Python;
    } else {
      throw error_at(key.source(), semantics::quotation(key.str()) + " is no setting",
                     "The settings are rules, enable, disable, all-rules, exclude, prefixes and dialect.");
    }
  }

  [[nodiscard]] std::vector<std::string> read_list(std::string_view key, const toml::node& value) const {
    const std::string wanted = fmt::format("`{}` must be a list of strings, none of them empty", key);
    if (!value.is_array()) throw error_at(value.source(), wanted);
    std::vector<std::string> words;
    for (const toml::node& item : *value.as_array()) {
      const std::string& word = words.emplace_back(item.value_or(""));
      if (word.empty()) throw error_at(item.source(), wanted);
      if (key == "prefixes" && !std::ranges::all_of(word, semantics::parse::is_prefix_byte))
        throw error_at(item.source(),
                       semantics::quotation(word) + " is no prefix: one has only letters, digits, `-` and `_`");
      if (key != "prefixes" && key != "exclude" && !checks::rules::rule_named(word))
        throw error_at(item.source(), semantics::quotation(word) + " is no rule",
                       "`whycheck lint --list-rules` lists them.");
    }
    return words;
  }

  [[nodiscard]] checks::UserError error_at(const toml::source_region& where, const std::string& message,
                                           std::string hint = {}) const {
    checks::UserError error{message, "bad-config", std::move(hint)};
    const semantics::Line line = std::clamp(semantics::Line{where.begin.line}, semantics::Line{1}, source_.last_line());
    error.line = source_.text_of(line);
    error.location = {source_.name(), {line, std::clamp<std::size_t>(where.begin.column, 1, error.line.size() + 1)}};
    return error;
  }

  semantics::Source source_;
  Config config_;
};

bool matches_from_start(const std::string& pattern, const char* path) {
  return fnmatch(pattern.c_str(), path, FNM_LEADING_DIR) == 0;
}

bool pattern_excludes(std::string_view pattern, const std::filesystem::path& file, const std::string& relative) {
  if (pattern.ends_with('/')) pattern.remove_suffix(1);
  if (pattern.starts_with('/') && matches_from_start(std::string{pattern}, file.c_str())) return true;
  const bool is_anywhere = semantics::consume(pattern, "**/") || !semantics::contains(pattern, "/");
  if (!semantics::consume(pattern, "./")) semantics::consume(pattern, "/");
  const std::string text{pattern};
  for (std::size_t at = 0; at < relative.size(); ++at) {
    if ((at == 0 || (is_anywhere && relative[at - 1] == '/')) && matches_from_start(text, relative.c_str() + at))
      return true;
  }
  return false;
}

}  // namespace

Config read_config(const std::filesystem::path& file) try {
  return ConfigReader{file}.read();
} catch (const std::system_error& error) {
  throw checks::UserError(fmt::format("cannot read '{}': {}", file.native(), error.code().message()), "bad-config");
}

bool is_excluded(const std::filesystem::path& file, const std::vector<std::string>& patterns,
                 const std::filesystem::path& root) {
  const std::string relative = patterns.empty() ? std::string{} : file.lexically_relative(root).native();
  return std::ranges::any_of(patterns,
                             [&](const std::string& pattern) { return pattern_excludes(pattern, file, relative); });
}

}  // namespace suite
