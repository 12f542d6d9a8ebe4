#include "suite/lit/bare_suite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/hex.hpp>

#include "checks/run_lines/shell.hpp"
#include "checks/user_error.hpp"
#include "os/files.hpp"
#include "semantics/encoding.hpp"
#include "semantics/text.hpp"
#include "suite/walk.hpp"

namespace suite::lit {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view link_name = "tests";

bool holds_config(const fs::path& folder, const std::string& prefix) {
  constexpr std::array endings{".cfg", ".cfg.py", ".site.cfg", ".site.cfg.py"};
  std::error_code unreadable;
  return std::ranges::any_of(endings,
                             [&](const char* ending) { return exists(folder / (prefix + ending), unreadable); });
}

bool is_configured(const fs::path& path, const std::string& prefix) {
  return holds_config(path, prefix) || (path.has_relative_path() && is_configured(path.parent_path(), prefix));
}

void add_tests_under(const fs::path& folder, const std::string& prefix, Targets& targets) {
  const Listing listing = list_files(folder, [&](const fs::path& inner) {
    if (holds_config(inner, prefix)) targets.configured.push_back(inner);
    return !holds_config(inner, prefix) && inner.filename() != "Inputs";
  });
  for (const Unreadable& each : listing.unreadable)
    throw checks::UserError(fmt::format("cannot read '{}': {}", each.path.native(), each.reason), "io");
  for (const fs::path& file : listing.files) {
    try {
      if (has_run_line(os::read_file(file))) targets.bare_tests.push_back(file);
    } catch (const std::system_error& error) {
      throw checks::UserError(fmt::format("cannot read '{}': {}", file.native(), error.code().message()), "io");
    }
  }
}

std::string suite_name(const fs::path& root) {
  return root.has_filename() ? root.filename().native() : std::string{link_name};
}

/// lit puts `%s` into commands unquoted, so a folder whose path needs quotes is reached through a link.
bool is_linked(const fs::path& root) { return checks::shell_word(root.native()) != root.native(); }

fs::path path_in_suite(const fs::path& root, const fs::path& test) {
  return (is_linked(root) ? fs::path{link_name} : fs::path{}) / test.lexically_relative(root);
}

/// A Python expression for a string of arbitrary bytes. Hex avoids any trouble with quoting or encoding.
std::string python_text(const std::string& bytes) {
  return "os.fsdecode(bytes.fromhex('" + boost::algorithm::hex(bytes) + "'))";
}

}  // namespace

bool has_run_line(std::string_view text) {
  // lit cannot run a UTF-16 test, and will report that. An error is better than silently skipping the test.
  if (semantics::is_utf16(text)) return text.find(std::string_view{"R\0U\0N\0:", 7}) != std::string_view::npos;
  for (std::size_t at = text.find("RUN:"); at != std::string_view::npos; at = text.find("RUN:", at + 1)) {
    const std::size_t line = text.rfind('\n', at) + 1;
    const std::string_view lead = semantics::trim_right(text.substr(line, at - line));
    if (lead == "C" || lead == "REM" || lead == "dnl" ||
        std::ranges::none_of(lead, [](char c) { return semantics::is_word(c) || c == '"' || c == '`'; }))
      return true;
  }
  return false;
}

fs::path common_folder(const fs::path& one, const fs::path& other) {
  fs::path common;
  std::for_each(one.begin(), std::ranges::mismatch(one, other).in1, [&](const fs::path& part) { common /= part; });
  return common;
}

fs::path suite_root(const fs::path& path) {
  for (fs::path folder = path; folder.has_relative_path(); folder = folder.parent_path()) {
    if (holds_config(folder, "lit")) return folder;
  }
  return is_directory(path) ? path : path.parent_path();
}

std::string bare_name(const fs::path& root, const fs::path& test) {
  return suite_name(root) + " :: " + path_in_suite(root, test).native();
}

Targets find_targets(const Paths& paths, const std::string& config_prefix) {
  Targets targets;
  for (const fs::path& path : paths) {
    if (is_configured(path, config_prefix)) {
      targets.configured.push_back(path);
      continue;
    }
    const fs::path folder = is_directory(path) ? path : path.parent_path();
    targets.bare_root = targets.bare_root.empty() ? folder : common_folder(targets.bare_root, folder);
    if (is_directory(path)) add_tests_under(path, config_prefix, targets);
    if (is_regular_file(path)) targets.bare_tests.push_back(path);
  }
  for (Paths* list : {&targets.configured, &targets.bare_tests}) {
    std::ranges::sort(*list);
    list->erase(std::unique(list->begin(), list->end()), list->end());
  }
  return targets;
}

BareSuite::BareSuite(fs::path folder, fs::path root, const std::string& config_prefix, const fs::path& tools)
    : folder_(std::move(folder)), root_(std::move(root)) {
  const fs::path source_root = is_linked(root_) ? folder_.parent_path() / "linked" : root_;
  create_directory(folder_);
  if (is_linked(root_)) {
    create_directory(source_root);
    create_directory_symlink(root_, source_root / link_name);
  }
  os::write_new_file(folder_ / (config_prefix + ".cfg.py"),
                     fmt::format(R"(import os
import lit.formats
config.name = {}
config.test_source_root = {}
config.test_format = lit.formats.ShTest()
config.standalone_tests = True
config.environment["PATH"] += os.pathsep + {}
)",
                                 python_text(suite_name(root_)), python_text(source_root), python_text(tools)));
}

fs::path BareSuite::input_for(const fs::path& test) const { return folder_ / path_in_suite(root_, test); }

}  // namespace suite::lit
