#include "suite/lit/driver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "checks/run_lines/shell.hpp"
#include "checks/user_error.hpp"
#include "os/files.hpp"
#include "os/process.hpp"
#include "os/programs.hpp"
#include "semantics/lines.hpp"
#include "semantics/text.hpp"
#include "suite/lit/shims.hpp"

namespace suite::lit {
namespace {

namespace fs = std::filesystem;
using semantics::consume;

/// The value that lit would take for an option, or `otherwise`.
std::string value_of(const std::vector<std::string>& arguments, std::initializer_list<std::string_view> names,
                     std::string otherwise = {}) {
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    for (const std::string_view name : names) {
      std::string_view word = arguments[at];
      if (!consume(word, name)) continue;
      if (word.empty() && at + 1 < arguments.size()) otherwise = arguments[at + 1];
      if (consume(word, "=") || (name.size() == 2 && !word.empty())) otherwise = word;
    }
  }
  return otherwise;
}

/// TMPDIR, unless its path needs quoting, and then /tmp. lit puts the paths of its tools, and `%t`, into commands
/// unquoted.
fs::path plain_temporary_folder() {
  const std::string folder = os::real_path(std::string{os::environment("TMPDIR")});
  return checks::shell_word(folder) == folder && folder.find(':') == std::string::npos ? folder : "/tmp";
}

/// Reads the progress from lit's last line like `PASS: suite :: test (3 of 500)`.
void report_progress(std::string_view output, const Progress& progress) {
  constexpr std::size_t longest_look = 4096;
  const std::string_view tail = output.substr(output.size() - std::min(output.size(), longest_look));
  const std::size_t open = tail.rfind(" (");
  if (open == std::string_view::npos) return;
  std::size_t done = 0;
  std::size_t total = 0;
  std::string_view rest{std::from_chars(tail.data() + open + 2, tail.end(), done).ptr, tail.end()};
  if (consume(rest, " of ") && std::from_chars(rest.begin(), rest.end(), total).ec == std::errc{})
    progress(done, total);
}

std::size_t occurrences(std::string_view text, std::string_view needle) {
  std::size_t count = 0;
  for (std::size_t at = text.find(needle); at != std::string_view::npos; at = text.find(needle, at + 1)) ++count;
  return count;
}

checks::UserError no_tests(const std::string& message) {
  return checks::UserError{message, "no-tests",
                           "With a lit config, a test needs one of its suffixes. Without one, it needs a RUN line."};
}

checks::UserError error_from_lit_output(const std::string& output) {
  const auto says = [&](std::string_view words) { return output.find(words) != std::string::npos; };
  if (says("error: did not discover any tests")) return no_tests("lit found no test");
  if (says("error: filter did not match any tests"))
    return checks::UserError{"the filter matches no test", "no-tests",
                             "It is searched for in lit's names, such as `suite :: folder/test.ll`."};
  if (says("unable to parse config file") || says(": fatal: ") || says("errors, exiting")) {
    return checks::UserError{
        "lit cannot load the suite's config, or stopped as it set up", "broken-config",
        "A suite that is configured by CMake must be run from its build folder, or with its own `--lit llvm-lit`.",
        semantics::last_lines(output)};
  }
  if (says("UnicodeEncodeError"))
    return checks::UserError{"lit cannot report on a test whose path is not in UTF-8", "lit-failed",
                             "Rename that file or folder."};
  if (const std::size_t at = output.find("error: argument "); at != std::string::npos)
    return checks::UserError{
        "lit refuses an " + std::string{semantics::lines_of(std::string_view{output}.substr(at + 7)).front()}, "usage"};
  return checks::UserError{"lit ran no test", "lit-failed", "", semantics::last_lines(output)};
}

void copy_report(const fs::path& report, const fs::path& folder, const std::string& target) {
  if (!target.empty()) copy_file(report, folder / target, fs::copy_options::overwrite_existing);
}

}  // namespace

fs::path find_lit(const std::string& given) {
  constexpr int newest_version = 99;
  std::vector<std::string> names{"lit", "llvm-lit"};
  for (int version = newest_version; version > 0; --version) names.push_back(fmt::format("lit-{}", version));
  for (const std::string& name : given.empty() ? names : std::vector{given}) {
    if (const std::string path = os::find_program(name); !path.empty()) return fs::absolute(path);
  }
  throw checks::UserError(
      given.empty() ? "lit was not found as lit, llvm-lit or lit-NN on PATH" : "'" + given + "' is not a program",
      "no-lit", "Install lit (Debian has it in llvm-22-tools, and pip as lit), or give its path with --lit.");
}

Driver::Driver(Selection selection, Settings settings)
    : selection_(std::move(selection)), settings_(std::move(settings)), scratch_(plain_temporary_folder()) {
  for (const char* flag : {"--report-failures-only", "--use-unique-output-file-name"}) {
    if (std::ranges::count(selection_.arguments, flag) > 0)
      throw checks::UserError(fmt::format("whycheck reads lit's reports, so it cannot pass on {}", flag), "usage");
  }
  const std::string prefix = value_of(selection_.arguments, {"--config-prefix"}, "lit");
  targets_ = find_targets(selection_.paths, prefix);
  if (selection_.bare_root.empty()) selection_.bare_root = targets_.bare_root;
  if (!targets_.bare_tests.empty())
    bare_.emplace(scratch_.path() / "suite", selection_.bare_root, prefix, canonical(selection_.program).parent_path());
  create_directory(settings_.output_folder / "calls");
  write_shims(scratch_.path() / "bin", settings_.drop_in, settings_.output_folder / "calls", settings_.record);
}

Driver::Said Driver::start(const std::vector<std::string>& arguments, const Paths& inputs) const {
  const std::string shims = scratch_.path() / "bin";
  // Plain configs find FileCheck by --path or PATH, and those built on lit.llvm by a parameter.
  std::vector<std::string> words{"--path=" + shims};
  words.insert(words.end(), selection_.arguments.begin(), selection_.arguments.end());
  words.insert(words.end(), {"-DFileCheck=" + shims + "/FileCheck", "-Dfilecheck=" + shims + "/filecheck"});
  words.insert(words.end(), arguments.begin(), arguments.end());
  words.insert(words.end(), inputs.begin(), inputs.end());

  // Thousands of test paths may not fit on a command line, so they go into response files. Those hold one argument to a
  // line, so an argument that is empty or is not printable ASCII stays on the command line.
  const os::TemporaryFolder responses{scratch_.path()};
  std::vector<std::string> command{selection_.program};
  std::string lines;
  const auto flush = [&] {
    const fs::path file = responses.path() / std::to_string(command.size());
    os::write_new_file(file, std::exchange(lines, {}));
    command.push_back("@" + file.native());
  };
  for (const std::string& word : words) {
    if (!word.empty() && std::ranges::all_of(word, [](char c) { return c >= ' ' && c <= '~'; })) {
      lines.append(word).append("\n");
      continue;
    }
    if (!lines.empty()) flush();
    command.push_back(word);
  }
  flush();

  try {
    os::Finished finished = os::run(
        {.words = command,
         .folder = selection_.folder,
         .changed_environment = {{"PATH", shims + ":" + std::string{os::environment("PATH")}}, {"LIT_OPTS", ""}},
         .should_stop = [&](std::string_view output) {
           report_progress(output, settings_.progress);
           return settings_.should_stop();
         }});
    if (finished.was_stopped) throw Interrupted{};
    if (!finished.status)
      throw checks::UserError("lit was killed", "lit-failed", "", semantics::last_lines(finished.output));
    return {*finished.status, std::move(finished.output)};
  } catch (const std::system_error& error) {
    throw checks::UserError(fmt::format("cannot run '{}': {}", selection_.program.native(), error.code().message()),
                            "no-lit");
  }
}

void Driver::require_paths_to_exist() const {
  for (const fs::path& path : selection_.paths) {
    if (exists(path) ||
        (std::ranges::count(targets_.configured, path) > 0 && start({"--show-tests"}, {path}).status == 0))
      continue;
    throw checks::UserError("'" + path.lexically_proximate(selection_.folder).native() + "' does not exist",
                            "no-such-path");
  }
}

Outcome Driver::run() const {
  Paths inputs = targets_.configured;
  for (const fs::path& test : targets_.bare_tests) inputs.push_back(bare_->input_for(test));
  if (inputs.empty()) throw no_tests("no test was found");
  const fs::path results = scratch_.path() / "results.json";
  const fs::path junit = absolute(settings_.output_folder) / "junit.xml";
  std::vector<std::string> arguments = settings_.last_arguments;
  arguments.insert(arguments.end(), {"--output=" + results.native(), "--xunit-xml-output=" + junit.native()});
  const Said said = start(arguments, inputs);
  os::write_new_file(settings_.output_folder / "lit.log", said.output);

  Outcome outcome{.status = said.status};
  for (const std::string_view line : semantics::lines_of(said.output)) {
    const bool is_lits = line.starts_with(selection_.program.filename().native() + ": ");
    if (line.starts_with("warning: ") || (is_lits && line.find(": note: ") == std::string_view::npos))
      outcome.warnings.emplace_back(line);
  }
  if (!exists(junit)) {
    if (said.output.find("warning: shard does not contain any tests") != std::string::npos) return outcome;
    throw error_from_lit_output(said.output);
  }
  copy_report(results, selection_.folder, value_of(selection_.arguments, {"-o", "--output"}));
  copy_report(junit, selection_.folder, value_of(selection_.arguments, {"--xunit-xml-output"}));

  // Python writes the bytes of a name that is not UTF-8 as lone surrogates, which JSON does not allow.
  nlohmann::json report = nlohmann::json::parse(os::read_file(results), nullptr, false);
  if (said.output.find("Traceback (most recent call last)") != std::string::npos && report.is_discarded())
    throw error_from_lit_output(said.output);
  if (report.is_discarded())
    throw checks::UserError("lit's report is not valid JSON", "lit-failed", "Is a test's path not in UTF-8?");
  for (const nlohmann::json& test : report.at("tests"))
    outcome.tests.push_back({test.at("name"), test.at("code"), test.at("output")});
  std::ranges::stable_sort(outcome.tests, {}, &TestResult::name);
  const std::string xml = os::read_file(junit);
  outcome.skipped = occurrences(xml, "\n  <skipped message=\"User interrupt");
  outcome.excluded = occurrences(xml, "\n  <skipped message=\"Test not selected");
  return outcome;
}

std::map<std::string, fs::path> Driver::files_of(const std::vector<std::string>& names) const {
  std::map<std::string, fs::path> files;
  for (const fs::path& test : targets_.bare_tests) files[bare_name(selection_.bare_root, test)] = test;
  if (std::ranges::all_of(names, [&](const std::string& name) { return files.contains(name); })) return files;

  for (const auto& [name, path] : places_of(names, Root::Source)) {
    if (is_regular_file(path)) files.try_emplace(name, path);
  }
  return files;
}

std::map<std::string, fs::path> Driver::places_of(const std::vector<std::string>& names, Root root) const {
  std::map<std::string, fs::path> places;
  if (targets_.configured.empty()) return places;
  const Said said = start({"--show-suites"}, targets_.configured);
  std::string lead;
  for (std::string_view line : semantics::lines_of(said.output)) {
    if (!line.starts_with("    ") && consume(line, "  "))
      lead = std::string{line.substr(0, line.rfind(" - "))} + " :: ";
    if (!consume(line, root == Root::Source ? "    Source Root: " : "    Exec Root  : ")) continue;
    for (const std::string& name : names) {
      if (!name.starts_with(lead)) continue;
      // Two suites can have the same name. Prefer the one in which the file exists.
      const fs::path path = fs::path{line} / name.substr(lead.size());
      if (!places.contains(name) || exists(path)) places[name] = path;
    }
  }
  return places;
}

}  // namespace suite::lit
