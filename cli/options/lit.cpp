#include "cli/options/lit.hpp"

#include "os/programs.hpp"

namespace cli {

namespace fs = std::filesystem;

std::string shown_path(const fs::path& path) {
  const fs::path relative = path.lexically_relative(fs::current_path());
  if (relative.empty() || *relative.begin() == "..") return path;
  return relative.native().starts_with('-') || relative.native().starts_with('@') ? "." / relative : relative;
}

fs::path find_drop_in(const Invocation& invocation) {
  fs::path path = os::beside_program(invocation.executable, "FileCheck");
  if (!exists(path))
    throw checks::UserError("whycheck's own FileCheck is not at '" + path.native() + "'", "no-drop-in");
  return path;
}

checks::UserError no_path_error() {
  checks::UserError error{"no test or folder was given"};
  error.hint = "For the current folder, give `.`.";
  return error;
}

Options LitOptions::table() {
  return {jobs_option(jobs),
          text_option("lit", "PROGRAM",
                      "the lit to use (default: the last one given for the suite, or lit, llvm-lit or lit-NN on PATH)",
                      lit)};
}

suite::lit::Selection LitOptions::selection(const CommandLine& request, const std::string& usual_lit) const {
  if (request.paths.empty()) throw no_path_error();
  suite::lit::Selection selection{.program = suite::lit::find_lit(lit.empty() ? usual_lit : lit),
                                  .folder = fs::current_path(),
                                  .arguments = request.passed_on,
                                  .lit_opts = std::string{os::environment("LIT_OPTS")}};
  for (const std::string& path : request.paths) {
    const fs::path normal = fs::absolute(path).lexically_normal();
    selection.paths.push_back(normal.has_filename() ? normal : normal.parent_path());
  }
  return selection;
}

suite::lit::Settings LitOptions::settings(const Invocation& invocation, const os::HeldSignals& signals,
                                          Progress& progress) const {
  suite::lit::Settings settings{
      .drop_in = find_drop_in(invocation),
      .progress = [&progress](std::size_t done, std::size_t total) { progress.show("tests run", done, total); },
      .should_stop = [&signals] { return signals.is_pending(); }};
  if (jobs != 0) settings.last_arguments.push_back("-j" + std::to_string(jobs));
  return settings;
}

}  // namespace cli
