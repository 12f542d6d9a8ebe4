#include "cli/findings_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <set>

#include "cli/render/findings.hpp"
#include "cli/replace_file.hpp"

namespace cli {
namespace {

using oracle::audit::Rule;
using Level = oracle::audit::Selection::Level;

Flag rule_list_flag(std::string_view name, std::string_view help, std::vector<Rule>& rules) {
  return {name, Flag::Value::Required, "RULE,...", help, [&rules](std::string_view value) {
            std::vector<std::string> ids;
            for (const std::string& id : boost::split(ids, value, [](char c) { return c == ','; })) {
              const std::optional<Rule> rule = oracle::audit::rule_named(id);
              if (!rule)
                throw command_line::BadValue("'" + id + "' is no rule; `whycheck lint --list-rules` lists them");
              rules.push_back(*rule);
            }
          }};
}

}  // namespace

std::vector<Flag> RuleFlags::table() {
  return {command_line::switch_flag("all-rules", "also report what is off by default, which is more often harmless",
                                    wants_all_),
          rule_list_flag("rules", "report only these rules, in full", only_),
          rule_list_flag("enable", "also report these, in full", enabled_),
          rule_list_flag("disable", "never report these", disabled_)};
}

oracle::audit::Selection RuleFlags::selection() const {
  oracle::audit::Selection selection;
  for (const auto& facts : oracle::audit::all_rules) {
    if (wants_all_ || !only_.empty()) selection.set(facts.rule, only_.empty() ? Level::All : Level::Off);
  }
  for (const auto& [rules, level] :
       {std::pair{&only_, Level::All}, std::pair{&enabled_, Level::All}, std::pair{&disabled_, Level::Off}}) {
    for (const Rule rule : *rules) selection.set(rule, level);
  }
  return selection;
}

std::vector<std::string> RuleFlags::notes_without_output() const {
  std::vector<std::string> notes;
  for (const auto& facts : oracle::audit::all_rules) {
    if (facts.needs_output() && std::ranges::count(only_, facts.rule) + std::ranges::count(enabled_, facts.rule) > 0)
      notes.push_back(
          fmt::format("{} needs the output, so only `whycheck audit` and `whycheck run --audit` apply it.", facts.id));
  }
  return notes;
}

Flag reproducers_flag(std::string& folder) {
  return text_flag("reproducers", "FOLDER", "write there the inputs on which fragile tests fail", folder);
}

void FindingsReport::add(std::vector<suite::Review> reviews) {
  drop_findings_on_borrowed_files(reviews);
  for (suite::Review& review : reviews) {
    for (suite::Reviewed& reviewed : review.findings) findings.push_back({review.file, std::move(reviewed)});
    for (const std::string& note : review.notes) notes.push_back(review.file + ": " + note + ".");
  }
  std::ranges::stable_sort(findings, {}, [](const ListedFinding& each) {
    return std::tuple<bool, bool, const std::string&>{each.finding().is_weak,
                                                      each.finding().woken != oracle::audit::Woken::Fails, each.file};
  });
}

void FindingsReport::write_reproducers(const std::string& folder, std::uintmax_t most_bytes) {
  std::set<std::string> taken;
  for (ListedFinding& each : findings) {
    const oracle::audit::Finding& finding = each.finding();
    if (finding.reproducer.empty() || finding.reproducer.size() > most_bytes) continue;
    most_bytes -= finding.reproducer.size();
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw UserError("cannot make the folder '" + folder + "': " + error.message(), "io");
    const std::string stem = fmt::format("{}-{}-{}", std::filesystem::path{each.file}.filename().native(),
                                         finding.line.value(), facts_of(finding.rule).id);
    std::string name = stem;
    for (std::size_t copy = 2; !taken.insert(name).second; ++copy) name = fmt::format("{}-{}", stem, copy);
    each.reproducer_path = std::filesystem::path{folder} / (name + ".input");
    replace_file(each.reproducer_path, finding.reproducer, std::nullopt);
  }
}

int FindingsReport::status() const {
  if (!findings.empty()) return status::failure;
  return unreadable.empty() ? status::success : status::usage;
}

int emit_findings(const FindingsReport& report, Format format, const Style& style) {
  switch (format) {
    case Format::Json: emit(json::document(json::fields_of(report))); break;
    case Format::Sarif: emit(render_sarif(report)); break;
    case Format::Html: emit(render_html(report)); break;
    default:
      if (report.patch) {
        // Standard output is the patch and nothing else, so that it can be piped.
        emit_patch(*report.patch, style);
        print(Stream::Error, render_summary(report, is_terminal(Stream::Error) ? style : Style{}));
      } else {
        emit(render_text(report, style));
      }
  }
  return report.status();
}

}  // namespace cli
