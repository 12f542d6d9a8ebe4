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
  return {switch_option("all-rules", "also report what is off by default, which is more often harmless", wants_all_),
          rule_list_option("rules", "report only these rules, in full", only_),
          rule_list_option("enable", "also report these, in full", enabled_),
          rule_list_option("disable", "never report these", disabled_)};
}

checks::rules::Selection RuleOptions::selection() const {
  checks::rules::Selection selection;
  for (const auto& facts : checks::rules::all_rules) {
    if (wants_all_ || !only_.empty()) selection.set(facts.rule, only_.empty() ? Level::All : Level::Off);
  }
  for (const auto& [rules, level] :
       {std::pair{&only_, Level::All}, std::pair{&enabled_, Level::All}, std::pair{&disabled_, Level::Off}}) {
    for (const std::string& id : *rules) selection.set(rule_for(id), level);
  }
  return selection;
}

std::vector<std::string> RuleOptions::notes_without_output() const {
  std::vector<std::string> notes;
  for (const auto& facts : checks::rules::all_rules) {
    if (facts.needs_output() && std::ranges::count(only_, facts.id) + std::ranges::count(enabled_, facts.id) > 0)
      notes.push_back(
          fmt::format("{} needs the output, so only `whycheck audit` and `whycheck run --audit` apply it.", facts.id));
  }
  return notes;
}

Option reproducers_option(std::string& folder) {
  return text_option("reproducers", "FOLDER", "write there the inputs on which fragile tests fail", folder);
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
