#include "suite/project/baseline_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "os/files.hpp"
#include "semantics/printable.hpp"
#include "suite/replace_file.hpp"

namespace suite {

bool is_baseline(std::string_view text) {
  const std::string_view start = text.substr(0, text.find(':'));
  return start.size() < 32 && semantics::contains(start, "{") && start.ends_with("\"baseline\"");
}

BaselineFile::BaselineFile(std::filesystem::path path, bool may_be_absent)
    : path_(std::move(path)), folder_(weakly_canonical(absolute(path_).parent_path())) {
  if (may_be_absent && (!exists(path_) || std::filesystem::is_empty(path_))) return;
  try {
    const nlohmann::json stored = nlohmann::json::parse(os::read_file(path_));
    if (stored.at("baseline") != 1)
      throw checks::UserError(fmt::format("'{}' is a baseline from a newer whycheck", path_.native()), "bad-baseline");
    for (const nlohmann::json& each : stored.at("findings"))
      files_[each.at("file")].push_back(
          {each.at("rule"), each.at("text"), each.at("after"), each.value("checks", std::size_t{1})});
  } catch (const nlohmann::json::exception&) {
    throw checks::UserError(fmt::format("'{}' is not a baseline, or is damaged", path_.native()), "bad-baseline",
                            "whycheck leaves it as it is. To make a new one there, delete it first.");
  } catch (const std::system_error& error) {
    throw checks::UserError(fmt::format("cannot read the baseline '{}': {}", path_.native(), error.code().message()),
                            "bad-baseline", "`--write-baseline FILE` makes one.");
  }
}

std::vector<checks::rules::Fingerprint> BaselineFile::known_in(const std::filesystem::path& file) const {
  const auto found = files_.find(name_of(file));
  return found == files_.end() ? std::vector<checks::rules::Fingerprint>{} : found->second;
}

void BaselineFile::set(const std::filesystem::path& file, const checks::rules::FileFindings& review) {
  std::vector<checks::rules::Fingerprint>& known = files_[name_of(file)];
  std::erase_if(known, [&](const checks::rules::Fingerprint& each) {
    const std::optional<checks::rules::Rule> rule = checks::rules::rule_named(each.rule);
    return rule && review.applied[static_cast<std::size_t>(*rule)];
  });
  std::ranges::transform(review.findings, std::back_inserter(known), checks::rules::fingerprint_of);
  std::ranges::sort(known);
}

void BaselineFile::write() const {
  // One finding to a line, so that the file merges and reviews well.
  std::string rows;
  for (const auto& [file, known] : files_) {
    if (known.empty() || (!semantics::contains(file, "\\") && !exists(folder_ / file))) continue;
    for (const checks::rules::Fingerprint& each : known) {
      nlohmann::ordered_json row{{"file", file}, {"rule", each.rule}, {"text", each.text}, {"after", each.after}};
      if (each.checks > 1) row["checks"] = each.checks;
      rows.append(rows.empty() ? "\n" : ",\n").append(row.dump());
    }
  }
  replace_file(path_, "{\"baseline\":1,\"findings\":[" + rows + "\n]}\n");
}

std::string BaselineFile::name_of(const std::filesystem::path& file) const {
  return semantics::printable(std::filesystem::path{os::real_path(file)}.lexically_relative(folder_).native());
}

}  // namespace suite
