#include "cli/options/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "report/findings/findings.hpp"
#include "report/short.hpp"
#include "suite/replace_file.hpp"

namespace cli {
namespace {

using checks::rules::Rule;
using Level = checks::rules::Selection::Level;

Option rule_list_option(std::string_view name, std::string_view help, std::vector<std::string>& ids) {
  Option option = list_option(name, "RULE,...", help, ids);
  for (const auto& facts : checks::rules::all_rules) option.suggestions.emplace_back(facts.id);
  return option;
}

Rule rule_for(const std::string& id) {
  if (const std::optional<Rule> rule = checks::rules::rule_named(id)) return *rule;
  throw checks::UserError("'" + id + "' is no rule; `whycheck lint --list-rules` lists them");
}

}  // namespace

Options RuleOptions::table() {
  return {
      switch_option("all-rules", "also report what is off by default, which is more often harmless", choice_.wants_all),
      rule_list_option("rules", "report only these rules, in full", choice_.only),
      rule_list_option("enable", "also report these, in full", choice_.enabled),
      rule_list_option("disable", "never report these", choice_.disabled),
      text_option("config", "FILE", "read settings from there (default: the nearest .whycheck.toml)", config_path_)};
}

void RuleOptions::check_names() const { static_cast<void>(selection({})); }

const suite::Config& RuleOptions::config_for(const std::filesystem::path& file) {
  if (!config_path_.empty())
    return configs_.empty() ? configs_.emplace_back(suite::read_config(config_path_)) : configs_.front();
  // Many files share a folder, so its spelling as given is remembered too.
  const suite::Config*& known = by_folder_[file.parent_path()];
  if (known == nullptr) known = &config_in(absolute(file).lexically_normal().parent_path());
  return *known;
}

const suite::Config& RuleOptions::config_in(const std::filesystem::path& folder) {
  const suite::Config*& known = by_folder_[folder];
  if (known != nullptr) return *known;
  if (std::error_code unreadable; exists(folder / suite::config_name, unreadable)) {
    known = &configs_.emplace_back(suite::read_config(folder / suite::config_name));
  } else {
    known = folder.has_relative_path() ? &config_in(folder.parent_path()) : &configs_.emplace_back();
  }
  return *known;
}

checks::rules::Selection RuleOptions::selection(const suite::Config& config) const {
  checks::rules::Selection selection;
  selection.extra_prefixes = config.prefixes;
  selection.dialect = config.dialect;
  const auto set = [&](const std::vector<std::string>& ids, Level level) {
    for (const std::string& id : ids) selection.set(rule_for(id), level);
  };
  const suite::RuleChoice& base = choice_.wants_all || !choice_.only.empty() ? choice_ : config.rules;
  for (const auto& facts : checks::rules::all_rules) {
    if (base.wants_all || !base.only.empty()) selection.set(facts.rule, base.only.empty() ? Level::All : Level::Off);
  }
  set(base.only, Level::All);
  if (choice_.only.empty()) {
    set(config.rules.enabled, Level::All);
    set(config.rules.disabled, Level::Off);
  }
  set(choice_.enabled, Level::All);
  set(choice_.disabled, Level::Off);
  return selection;
}

std::vector<std::string> RuleOptions::notes_without_output() const {
  std::vector<std::string> notes;
  for (const auto& facts : checks::rules::all_rules) {
    if (facts.needs_output() &&
        std::ranges::count(choice_.only, facts.id) + std::ranges::count(choice_.enabled, facts.id) > 0)
      notes.push_back(
          fmt::format("{} needs the output, so only `whycheck audit` and `whycheck run --audit` apply it.", facts.id));
  }
  return notes;
}

Option reproducers_option(std::string& folder) {
  return text_option("reproducers", "FOLDER", "write there the outputs that prove findings", folder);
}

void write_reproducers(report::FindingsReport& report, const std::string& folder, std::uintmax_t most_bytes) {
  std::set<std::string> taken;
  for (report::ListedFinding& each : report.findings) {
    const checks::rules::Finding& finding = each.finding();
    if (finding.reproducer.empty() || finding.reproducer.size() > most_bytes) continue;
    most_bytes -= finding.reproducer.size();
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw checks::UserError("cannot make the folder '" + folder + "': " + error.message(), "io");
    const std::string stem = fmt::format("{}-{}-{}", std::filesystem::path{each.file}.filename().native(),
                                         finding.line.value(), facts_of(finding.rule).id);
    std::string name = stem;
    for (std::size_t copy = 2; !taken.insert(name).second; ++copy) name = fmt::format("{}-{}", stem, copy);
    each.reproducer_path = std::filesystem::path{folder} / (name + ".input");
    suite::replace_file(each.reproducer_path, finding.reproducer);
  }
}

int emit_findings(const report::FindingsReport& report, Format format, const report::Style& style) {
  switch (format) {
    case Format::Json: emit(report::json::document(report::json::fields_of(report))); break;
    case Format::Sarif: emit(report::render_sarif(report)); break;
    case Format::Short: emit(report::render_short(report)); break;
    case Format::Html: emit(report::render_html(report)); break;
    default:
      if (report.patch) {
        // Standard output is the patch and nothing else, so that it can be piped.
        emit_patch(*report.patch, style);
        print(Stream::Error, report::render_summary(report, is_terminal(Stream::Error) ? style : report::Style{}));
      } else {
        emit(report::render_text(report, style));
      }
  }
  if (!report.findings.empty()) return status::failure;
  return report.unreadable.empty() ? status::success : status::usage;
}

}  // namespace cli
