#include "suite/project/baseline_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "os/files.hpp"
#include "semantics/printable.hpp"
#include "suite/replace_file.hpp"

namespace suite {

BaselineFile::BaselineFile(std::filesystem::path path, bool may_be_absent)
    : path_(std::move(path)), folder_(weakly_canonical(absolute(path_).parent_path())) {
  if (may_be_absent && (!exists(path_) || std::filesystem::is_empty(path_))) return;
  try {
    const nlohmann::json stored = nlohmann::json::parse(os::read_file(path_));
    if (stored.at("baseline") != 1)
      throw checks::UserError(fmt::format("'{}' is a baseline from a newer whycheck", path_.native()), "bad-baseline");
    for (const nlohmann::json& each : stored.at("findings"))
      files_[each.at("file")].push_back({each.at("rule"), each.at("text"), each.at("after")});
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

void BaselineFile::set(const std::filesystem::path& file, const std::vector<checks::rules::QuotedFinding>& findings) {
  std::vector<checks::rules::Fingerprint>& known = files_[name_of(file)];
  known.clear();
  std::ranges::transform(findings, std::back_inserter(known), checks::rules::fingerprint_of);
}

void BaselineFile::write() const {
  // One finding to a line, so that the file merges and reviews well.
  std::string rows;
  for (const auto& [file, known] : files_) {
    if (known.empty() || (!semantics::contains(file, "\\") && !exists(folder_ / file))) continue;
    for (const checks::rules::Fingerprint& each : known) {
      const nlohmann::ordered_json row{{"file", file}, {"rule", each.rule}, {"text", each.text}, {"after", each.after}};
      rows.append(rows.empty() ? "\n" : ",\n").append(row.dump());
    }
  }
  replace_file(path_, "{\"baseline\":1,\"findings\":[" + rows + "\n]}\n");
}

std::string BaselineFile::name_of(const std::filesystem::path& file) const {
  return semantics::printable(std::filesystem::path{os::real_path(file)}.lexically_relative(folder_).native());
}

}  // namespace suite
