#include "suite/lit/driver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "checks/run_lines/shell.hpp"
#include "checks/user_error.hpp"
#include "command_line/words.hpp"
#include "os/files.hpp"
#include "os/process.hpp"
#include "os/programs.hpp"
#include "semantics/lines.hpp"
#include "semantics/text.hpp"
#include "suite/driver_files.hpp"

namespace suite::lit {
namespace {

namespace fs = std::filesystem;
using semantics::consume;

std::string config_prefix(const Selection& selection) {
  std::vector<std::string> arguments = selection.arguments;
  std::ranges::move(command_line::split_words(selection.lit_opts), std::back_inserter(arguments));
  std::string prefix = "lit";
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    std::string_view word = arguments[at];
    if (!consume(word, "--config-prefix")) continue;
    if (word.empty() && at + 1 < arguments.size()) prefix = arguments[at + 1];
    if (consume(word, "=")) prefix = word;
  }
  return prefix;
}

/// Where the tools that come with lit are. Debian's older packages keep lit apart from them.
fs::path tools_beside(const fs::path& program) {
  const fs::path folder = canonical(program).parent_path();
  return folder.native().ends_with("/build/utils/lit") ? (folder / "../../../bin").lexically_normal() : folder;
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
  std::string_view rest = tail.substr(open + 2);
  if (semantics::consume_number(rest, done) && consume(rest, " of ") && semantics::consume_number(rest, total))
    progress(done, total);
}

checks::UserError no_tests(const std::string& message) {
  return checks::UserError{message, "no-tests",
                           "With a lit config, a test needs one of its suffixes. Without one, it needs a RUN line."};
}

checks::UserError no_such_path(const fs::path& path, const fs::path& folder) {
  return checks::UserError{"'" + path.lexically_proximate(folder).native() + "' does not exist", "no-such-path"};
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

Ending ending_in(const nlohmann::json& record) {
  Ending ending{.command = record.value("command", ""), .is_last = record.value("is_last", false)};
  if (record.contains("run_line")) ending.run_line = semantics::Line{record["run_line"].get<std::size_t>()};
  for (const nlohmann::json& stage : record.value("stages", nlohmann::json::array()))
    ending.stages.push_back({stage.at("words"), stage.at("status"), stage.at("output")});
  if (!ending.run_line || !record.contains("status")) return ending;
  std::vector<ShellExit> exits;
  for (const nlohmann::json& exit : record.value("exits", nlohmann::json::array()))
    exits.push_back({exit.at("command"), exit.at("status"), exit.at("statuses")});
  ending.stages = bash_stages(ending.command, std::move(exits), record["status"], record["output"]);
  return ending;
}

TestResult test_in(const nlohmann::json& record) {
  const auto is_filecheck = [](const nlohmann::json& command) {
    const std::vector<checks::Pipeline> parsed = checks::parse_shell(command.get<std::string>());
    return !parsed.empty() && checks::names_filecheck(*checks::program_of(parsed.front().front()));
  };
  const nlohmann::json commands = record.value("filecheck_commands", nlohmann::json::array());
  return {record.at("name"),
          record.at("verdict"),
          record.at("is_failure"),
          record.at("file").get<std::string>(),
          record.at("exec_path").get<std::string>(),
          std::any_of(commands.begin(), commands.end(), is_filecheck),
          record.at("log"),
          ending_in(record.value("ending", nlohmann::json::object())),
          record.value("tool_path", "")};
}

void read_tests(const nlohmann::json& results, Outcome& outcome) {
  for (const nlohmann::json& record : results.at("tests")) outcome.tests.push_back(test_in(record));
  outcome.skipped = std::erase_if(outcome.tests, [](const TestResult& test) { return test.verdict == "SKIPPED"; });
  std::ranges::stable_sort(outcome.tests, {}, &TestResult::name);
  outcome.excluded = results.at("excluded");
  outcome.shards = results.at("shards");
  outcome.has_executed = results.at("executed");
  outcome.configs = {results.at("substitutions"), results.at("features"), results.at("config_words")};
  for (const nlohmann::json& each : results.at("passed_over"))
    outcome.passed_over.push_back({each.at("file").get<std::string>(), each.at("suffixes")});
}

/// What the driver has reported. Throws UserError if that is an error.
nlohmann::json read_results(const fs::path& file, const Selection& selection, const std::string& lit_output) {
  if (!exists(file)) throw error_from_lit_output(lit_output);
  nlohmann::json results = nlohmann::json::parse(os::read_file(file), nullptr, false);
  if (results.is_discarded())
    throw checks::UserError("lit's report is not valid JSON", "lit-failed", "Is a test's path not in UTF-8?");
  if (results.contains("old_version")) {
    throw checks::UserError(fmt::format("'{}' is lit {}, and whycheck needs lit 15 or later",
                                        selection.program.native(), results["old_version"].get<std::string>()),
                            "old-lit", "Name a newer one with --lit. It can run an older LLVM's tests and tools.");
  }
  if (results.contains("unknown_lit")) {
    throw checks::UserError(fmt::format("whycheck cannot watch the tests under '{}': {}", selection.program.native(),
                                        results["unknown_lit"].get<std::string>()),
                            "unknown-lit", "Name another lit with --lit, and please report this one's version.");
  }
  if (results.contains("absent")) throw no_such_path(results["absent"].get<std::string>(), selection.folder);
  return results;
}

}  // namespace

fs::path find_lit(const std::string& given) {
  constexpr int newest_version = 99;
  std::vector<std::string> names{"lit", "llvm-lit"};
  for (int version = newest_version; version > 0; --version) names.push_back(fmt::format("lit-{}", version));
  // These scripts need Python on PATH.
  for (int version = os::find_program("python3").empty() ? 0 : newest_version; version > 0; --version)
    names.push_back(fmt::format("/usr/lib/llvm-{}/build/utils/lit/lit.py", version));
  for (const std::string& name : given.empty() ? names : std::vector{given}) {
    if (const std::string path = os::find_program(name); !path.empty()) return fs::absolute(path);
  }
  throw checks::UserError(
      given.empty() ? "lit was not found as lit, llvm-lit or lit-NN on PATH" : "'" + given + "' is not a program",
      "no-lit", "Install lit (Debian has it in llvm-22-tools, and pip as lit), or give its path with --lit.");
}

Driver::Driver(Selection selection, Settings settings)
    : selection_(std::move(selection)), settings_(std::move(settings)), scratch_(plain_temporary_folder()) {
  const std::string prefix = config_prefix(selection_);
  targets_ = find_targets(selection_.paths, prefix);
  if (selection_.bare_root.empty()) selection_.bare_root = targets_.bare_root;
  if (!targets_.bare_tests.empty())
    bare_.emplace(scratch_.path() / "suite", selection_.bare_root, prefix, tools_beside(selection_.program));
}

/// Writes the driver, and the lists that python/whycheck_plan.py reads.
void Driver::write_plan(bool only_asks) const {
  // A listed failure may have been deleted since, but a path that the user has just given must lead somewhere.
  std::vector<std::string> absent;
  for (const fs::path& path : settings_.only.empty() ? selection_.paths : Paths{}) {
    if (exists(path)) continue;
    if (std::ranges::count(targets_.configured, path) == 0) throw no_such_path(path, selection_.folder);
    absent.push_back(path);
  }
  if (targets_.configured.empty() && targets_.bare_tests.empty()) throw no_tests("no test was found");

  std::vector<std::string> arguments;
  if (!settings_.only.empty())
    arguments.insert(arguments.end(), {"--filter=.", "--num-shards=1", "--run-shard=1", "--max-tests=999999999"});
  if (!settings_.filter.empty()) arguments.push_back("--filter=" + settings_.filter);
  arguments.insert(arguments.end(), settings_.last_arguments.begin(), settings_.last_arguments.end());
  arguments.insert(arguments.end(), targets_.configured.begin(), targets_.configured.end());
  for (const fs::path& test : targets_.bare_tests) arguments.push_back(bare_->input_for(test));

  std::vector<std::string> recorded;
  for (const auto& [test, lines] : settings_.recorded_lines) {
    for (const semantics::Line line : lines) recorded.push_back(fmt::format("{} {}", line.value(), test));
  }

  create_directory(folder());
  for (const auto& [name, text] : driver_files) os::write_new_file(folder() / name, text);
  const auto write_words = [&](const char* name, const std::vector<std::string>& words) {
    std::string bytes;
    for (const std::string& word : words) bytes.append(word).push_back('\0');
    os::write_new_file(folder() / name, bytes);
  };
  write_words("settings", {settings_.drop_in, settings_.calls_folder, std::string{static_cast<char>(settings_.record)},
                           selection_.lit_opts});
  write_words("switches", {settings_.audits ? "audits" : "", settings_.writes_nothing ? "writes-nothing" : "",
                           only_asks ? "only-asks" : ""});
  write_words("arguments", selection_.arguments);
  write_words("last-arguments", arguments);
  write_words("recorded", recorded);
  write_words("only", settings_.only);
  write_words("changed", settings_.changed);
  write_words("absent", absent);
}

os::Finished Driver::start() const try {
  os::Finished finished = os::run({.words = {selection_.program, folder()},
                                   .folder = selection_.folder,
                                   .changed_environment = {{"LIT_OPTS", ""}},
                                   .should_stop = [&](std::string_view output) {
                                     report_progress(output, settings_.progress);
                                     return settings_.should_stop();
                                   }});
  if (finished.was_stopped) throw Interrupted{};
  if (!finished.status)
    throw checks::UserError("lit was killed", "lit-failed", "", semantics::last_lines(finished.output));
  return finished;
} catch (const std::system_error& error) {
  throw checks::UserError(fmt::format("cannot run '{}': {}", selection_.program.native(), error.code().message()),
                          "no-lit");
}

std::optional<std::vector<TestName>> Driver::failed_before() const {
  // lit keeps its record where the tests run, which for a bare test is a temporary folder.
  if (targets_.configured.empty()) return std::nullopt;
  write_plan(true);
  const nlohmann::json failed = read_results(folder() / "results.json", selection_, start().output).at("failed_before");
  if (failed.is_null()) return std::nullopt;
  std::vector<TestName> tests;
  for (const nlohmann::json& test : failed) tests.push_back({test.at("name"), test.at("file").get<std::string>()});
  return tests;
}

Outcome Driver::run() const {
  write_plan(false);
  const os::Finished said = start();
  Outcome outcome{.status = *said.status, .log = said.output};
  for (const std::string_view line : semantics::lines_of(said.output)) {
    const bool is_lits = line.starts_with(selection_.program.filename().native() + ": ");
    if (line.starts_with("warning: ") || (is_lits && line.find(": note: ") == std::string_view::npos))
      outcome.warnings.emplace_back(line);
  }
  const bool may_be_empty = semantics::contains(said.output, "warning: shard does not contain any tests") ||
                            semantics::contains(said.output, "'--allow-empty-runs' was specified");
  if (may_be_empty && outcome.status == 0 && !exists(folder() / "results.json")) return outcome;
  read_tests(read_results(folder() / "results.json", selection_, said.output), outcome);
  if (exists(folder() / "junit.xml")) outcome.junit = os::read_file(folder() / "junit.xml");
  // lit may have reached a test that has no config through a link in the scratch folder.
  std::map<std::string, const fs::path*> bare_files;
  for (const fs::path& file : targets_.bare_tests) bare_files[bare_name(selection_.bare_root, file)] = &file;
  for (TestResult& test : outcome.tests) {
    const auto file = bare_files.find(test.name);
    if (file != bare_files.end() && test.file.native().starts_with(scratch_.path().native())) test.file = *file->second;
  }
  return outcome;
}

}  // namespace suite::lit
