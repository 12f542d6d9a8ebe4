#include "suite/tool_errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/regex.hpp>
#include <set>

#include "checks/causes/tokens.hpp"
#include "os/files.hpp"
#include "outputs/instructions.hpp"
#include "semantics/lines.hpp"

namespace suite {
namespace {

using Lines = std::vector<std::string_view>;

constexpr std::string_view crashed = " crashed";
constexpr std::string_view timed_out = "the test ran out of time";

/// Where the message of an error line starts, after any file and line.
std::size_t error_start(std::string_view line) {
  constexpr std::array<std::string_view, 6> marks{"error:", "Error:", "ERROR:", "Assertion ", "UNREACHABLE ", "fatal:"};
  std::size_t start = semantics::npos;
  for (const std::string_view mark : marks) start = std::min(start, line.find(mark));
  return start;
}

std::string message_of(std::string_view line) {
  constexpr std::size_t longest = 1000;
  return std::string{semantics::trim(line.substr(is_error_line(line) ? error_start(line) : 0, longest))};
}

/// What the tool printed. Under bash FileCheck's complaint follows that, and with `2>&1` FileCheck has read it.
std::string output_of(const Failure& failure) {
  std::string_view own = failure.culprit->output;
  if (!checks::names_filecheck(*checks::program_of(failure.culprit->words))) {
    for (const std::string_view line : semantics::lines_of(own)) {
      if (!line.starts_with("FileCheck error:") && !semantics::contains(line, ": expected string not found in input"))
        continue;
      own = own.substr(0, static_cast<std::size_t>(line.data() - own.data()));
      break;
    }
  }
  if (!semantics::trim(own).empty() || failure.calls.empty() || !semantics::contains(failure.command, "2>&1"))
    return std::string{own};
  const std::string piped = os::read_file(failure.calls.front().input);
  return is_error_line(piped) || std::ranges::count(piped, '\n') < 5 ? piped : "";
}

/// LLVM's verifier says what is wrong before it says that the module is broken, and a bad flag gets no `error:`.
std::optional<std::string> first_message(const Lines& lines, const std::string& program) {
  const auto error = std::ranges::find_if(lines, is_error_line);
  const auto first = std::ranges::find_if(lines, [](std::string_view line) {
    return !semantics::trim(line).empty() && !line.starts_with(' ') && !semantics::contains(line, "warning: ") &&
           !semantics::trim(line).ends_with("error:");
  });
  const bool is_summary = error != lines.end() &&
                          (semantics::trim(*error).ends_with("error:") ||
                           semantics::contains(*error, "module is broken") || semantics::contains(*error, "Broken "));
  const auto chosen = error != lines.end() && !is_summary ? error : first;
  if (chosen == lines.end()) return std::nullopt;
  const std::size_t name = chosen->find(program + ": ");
  return message_of(chosen->substr(name == semantics::npos ? 0 : name + program.size() + 2));
}

bool goes_on_after_errors(const checks::Command& words) {
  return std::ranges::any_of(words, [](std::string_view word) {
    word = word.substr(0, word.find('='));
    return word.ends_with("-verify") || word.ends_with("-verify-diagnostics") || word.ends_with("-split-input-file");
  });
}

/// A diagnostic of a tool that compares them with the test's `expected-error` comments.
struct Diagnostic {
  enum class Kind : std::uint8_t { Plain, Lost, Unexpected };

  Kind kind = Kind::Plain;
  std::string severity;
  std::string text;
  long line = 0;
};

std::vector<Diagnostic> diagnostics_in(const Lines& lines) {
  using Kind = Diagnostic::Kind;
  const boost::regex mlir{
      R"re(:(\d{1,9}):\d+: error: (?:unexpected (\w+): (.*)|expected (\w+) "(.*)" was not produced)$)re"};
  const boost::regex clang_heading{
      R"(error: '(?:[\w-]+-)?(\w+)' diagnostics (expected but not seen|seen but not expected))"};
  const boost::regex clang_entry{R"(^ +(?:File .*? )?Line (\d{1,9})(?: \(directive at [^)]*\))?: (.*))"};
  std::vector<Diagnostic> all;
  std::optional<Diagnostic> heading;
  for (const std::string_view whole : lines) {
    const std::string line{whole.substr(0, 2000)};
    boost::smatch found;
    if (regex_search(line, found, clang_heading)) {
      heading = {found.str(2).starts_with("expected") ? Kind::Lost : Kind::Unexpected, found[1]};
    } else if (heading && regex_search(line, found, clang_entry)) {
      all.push_back({heading->kind, heading->severity, found[2], std::stol(found[1])});
    } else if (regex_search(line, found, mlir)) {
      const int first = found[2].matched ? 2 : 4;
      all.push_back({first == 2 ? Kind::Unexpected : Kind::Lost, found[first], found[first + 1], std::stol(found[1])});
    } else if (is_error_line(line) && !line.starts_with(' ') && !line.starts_with("//") &&
               message_of(line) != "error:") {
      all.push_back({.text = message_of(line)});
    }
  }
  return all;
}

/// The one small change that makes `expected`, which may be only a part of the old message, into `actual`.
std::optional<std::string> rewording(const std::string& expected, const std::string& actual) {
  constexpr std::size_t most_tokens = 8;
  const checks::causes::Tokens was = checks::causes::words_of(expected);
  const checks::causes::Tokens is = checks::causes::words_of(actual);
  std::vector<checks::causes::Difference> all = checks::causes::differences(was, is);
  std::erase_if(all, [&](const checks::causes::Difference& each) {
    return each.was.empty() &&
           (each.is.data() == is.data() || each.is.data() + each.is.size() == is.data() + is.size());
  });
  if (all.size() != 1 || all.front().was.size() + all.front().is.size() > most_tokens || was.size() < most_tokens)
    return std::nullopt;
  const std::string_view before = semantics::trim(checks::causes::text_of(all.front().was));
  const std::string_view after = semantics::trim(checks::causes::text_of(all.front().is));
  return before.empty()  ? fmt::format("has gained `{}`", after)
         : after.empty() ? fmt::format("has lost `{}`", before)
                         : fmt::format("has `{}` for `{}`", after, before);
}

std::vector<std::string> all_messages(const Lines& lines) {
  using Kind = Diagnostic::Kind;
  constexpr long farthest_rewording = 3;
  constexpr long farthest_cause = 20;
  const std::vector<Diagnostic> all = diagnostics_in(lines);
  std::vector<std::string> messages;
  for (const Diagnostic& each : all) {
    const auto counterpart = std::ranges::find_if(all, [&](const Diagnostic& other) {
      return other.kind != each.kind && other.severity == each.severity &&
             std::abs(other.line - each.line) <= farthest_rewording;
    });
    // After an error the tool may never have come to the place of an expected diagnostic.
    const auto may_preempt = [&](const Diagnostic& other) {
      return other.kind == Kind::Plain || (other.kind == Kind::Unexpected && other.severity == "error" &&
                                           other.line <= each.line && each.line - other.line <= farthest_cause);
    };
    if (each.kind == Kind::Plain) {
      messages.push_back(each.text);
    } else if (each.kind == Kind::Lost) {
      if (counterpart == all.end() && std::ranges::none_of(all, may_preempt))
        messages.push_back(fmt::format("an expected {} is lost: {}", each.severity, each.text));
    } else if (const auto change = counterpart == all.end() ? std::nullopt : rewording(counterpart->text, each.text)) {
      messages.push_back(fmt::format("an expected {} {}", each.severity, *change));
    } else if (each.severity != "note" || all.size() == 1) {
      messages.push_back(fmt::format("{}: {}", each.severity, each.text));
    }
  }
  return messages;
}

}  // namespace

bool is_error_line(std::string_view line) { return error_start(line) != semantics::npos; }

std::string telling_lines(std::string_view output) {
  constexpr std::size_t most_lines = 12;
  constexpr std::size_t lines_after_error = 2;
  constexpr std::size_t longest_line = 400;
  constexpr std::size_t longest_error = 4000;
  const std::vector<std::string_view> lines = semantics::lines_of(output);
  const bool starts_well =
      lines.size() <= most_lines || std::none_of(lines.begin() + most_lines, lines.end(), is_error_line);
  std::string shown;
  std::size_t count = 0;
  std::size_t wanted_end = starts_well ? most_lines : 0;
  std::size_t next = 0;
  for (std::size_t at = 0; at < lines.size() && count < most_lines; ++at) {
    const bool is_error = is_error_line(lines[at]);
    if (is_error) wanted_end = std::max(wanted_end, at + 1 + lines_after_error);
    if (at >= wanted_end) continue;
    if (std::exchange(next, at + 1) != at) shown += shown.empty() ? "..." : "\n...";
    shown.append(shown.empty() ? "" : "\n").append(lines[at].substr(0, is_error ? longest_error : longest_line));
    ++count;
  }
  return shown;
}

std::vector<std::string> errors_of(const Failure& failure) {
  constexpr std::size_t most_errors = 20;
  if (failure.reason == Reason::Timeout) return {std::string{timed_out}};
  if (failure.reason != Reason::Command || !failure.culprit) return {};
  const std::string program = std::filesystem::path{*checks::program_of(failure.culprit->words)}.filename();
  const std::string output = output_of(failure);
  const Lines lines = semantics::lines_of(output);
  const std::optional<std::string> first = first_message(lines, program);
  if (failure.crashed)
    return {program + std::string{crashed} +
            (std::ranges::any_of(lines, is_error_line) ? ": " + first.value_or("") : "")};
  std::vector<std::string> messages =
      goes_on_after_errors(failure.culprit->words) ? all_messages(lines) : std::vector<std::string>{};
  if (messages.empty()) messages = {first.value_or(fmt::format("exit status {}", failure.culprit->status))};
  std::vector<std::string> errors;
  std::set<std::string> seen;
  for (const std::string& message : messages) {
    if (errors.size() < most_errors && seen.insert(outputs::without_numbers(message)).second)
      errors.push_back(fmt::format("{}: {}", program, message));
  }
  return errors;
}

bool is_crash(std::string_view error) {
  return error == timed_out || error.substr(0, error.find(':')).ends_with(crashed);
}

std::string common_wording(const std::vector<std::string>& errors) {
  if (errors.empty()) return {};
  std::vector<checks::causes::Tokens> all;
  all.reserve(errors.size());
  for (const std::string& error : errors) all.push_back(checks::causes::words_of(error));
  std::string text;
  for (std::size_t at = 0; at < all.front().size(); ++at) {
    const std::string_view word = all.front()[at];
    const bool differs =
        std::ranges::any_of(all, [&](const auto& each) { return at >= each.size() || each[at] != word; });
    text += differs ? outputs::without_numbers(word) : std::string{word};
  }
  return text;
}

}  // namespace suite
