#include "suite/peer.hpp"

#include "checks/pair.hpp"
#include "os/files.hpp"
#include "os/process.hpp"

namespace suite {
namespace {

constexpr std::chrono::seconds patience{5};
constexpr std::size_t most_output_bytes = 1U << 20U;

std::optional<semantics::Line> first_error_line(std::string_view output, const std::string& check_path) {
  const std::size_t error = output.find(": error:");
  if (error == std::string_view::npos) return std::nullopt;
  std::string_view place = output.substr(output.rfind('\n', error) + 1);
  std::size_t line = 0;
  if (semantics::consume(place, check_path + ":")) semantics::consume_number(place, line);
  return line == 0 ? std::nullopt : std::optional{semantics::Line{line}};
}

}  // namespace

std::optional<theorems::Answer> PeerProgram::answer(const theorems::RandomCase& made) const try {
  const std::string check_path = folder_.path() / "check";
  // Some file systems flush a file that was emptied and rewritten, which would cost more than the run.
  std::filesystem::remove(check_path);
  os::write_new_file(check_path, made.checks());
  std::vector<std::string> words = made.flags();
  words.insert(words.begin(), {program_, check_path});
  const auto deadline = std::chrono::steady_clock::now() + patience;
  const os::Finished finished =
      os::run({.words = std::move(words),
               .changed_environment = {{"FILECHECK_OPTS", ""}},
               .input = made.input,
               .should_stop = [&](std::string_view output) {
                 return output.size() > most_output_bytes || std::chrono::steady_clock::now() > deadline;
               }});
  if (!finished.status) return std::nullopt;
  return theorems::Answer{*finished.status, first_error_line(finished.output, check_path)};
} catch (const std::system_error& error) {
  throw checks::UserError("cannot run '" + program_ + "': " + error.code().message());
}

}  // namespace suite
