#include "tests/fuzz/targets.hpp"

#include <stdexcept>

#include "checks/fix/fix.hpp"
#include "checks/fix/hints.hpp"
#include "checks/generate/definitions.hpp"
#include "checks/generate/function_checks.hpp"
#include "checks/generate/old_checks.hpp"
#include "checks/rules/apply_rules.hpp"
#include "checks/rules/lint/test_file.hpp"
#include "checks/run_lines/shell.hpp"
#include "greedy/diagnostics/diagnostics.hpp"
#include "greedy/diagnostics/input_dump.hpp"
#include "greedy/greedy.hpp"
#include "semantics/option_flags.hpp"
#include "suite/lit/ending.hpp"

namespace fuzz {
namespace {

using semantics::Source;

semantics::Deadline soon() { return semantics::deadline_after(std::chrono::milliseconds{100}); }

void require(bool holds, const char* claim) {
  if (!holds) throw std::logic_error(claim);
}

std::pair<std::string, std::string> split_at(std::string_view bytes, char mark) {
  const std::size_t at = std::min(bytes.find(mark), bytes.size());
  return {std::string{bytes.substr(0, at)}, std::string{bytes.substr(std::min(at + 1, bytes.size()))}};
}

struct Call {
  explicit Call(std::string_view bytes) {
    const unsigned flags = bytes.empty() ? 0U : semantics::byte_of(bytes.front());
    for (std::size_t bit = 0; bit < semantics::switches.size(); ++bit)
      options.*semantics::switches.at(bit).option = ((flags >> bit) & 1U) != 0;
    if (flags >= 0x80) options.implicit_nots = {"z"};
    std::tie(checks, input) = split_at(bytes.substr(bytes.empty() ? 0 : 1), '\f');
  }

  semantics::Options options;
  std::string checks;
  std::string input;
};

/// As the drop-in does, with all its messages.
void check(const std::string& checks, const semantics::Options& options, const std::string& saved_input) try {
  const checks::Draft draft{{"checks", checks}, options};
  greedy::Page page;
  for (const semantics::Fault& fault : draft.parsed().faults) write_fault(page, draft.file(), fault);
  if (!draft.is_valid()) return;
  const Source input{"input", canonical(saved_input, options.blanks())};
  greedy::Diagnostics diagnostics{page, draft.file(), input, greedy::Verbosity::Errors, true};
  const auto observe = [&](const greedy::Step& step, const auto& bindings) { diagnostics.observe(step, bindings); };
  if (!greedy::run(draft.file(), input.text(), observe, soon()))
    write_input_dump(page, draft.file(), input, diagnostics.annotations(), {});
} catch (const semantics::LimitReached&) {  // NOLINT(bugprone-empty-catch): a refusal is an answer.
}

}  // namespace

void directives(std::string_view bytes) {
  const Call call{bytes};
  check(call.checks, call.options, call.input);
}

void analysis(std::string_view bytes) try {
  const Call call{bytes};
  const checks::Draft draft{{"checks", call.checks}, call.options};
  if (!draft.is_valid()) return;
  const Source saved{"input", call.input};
  const Source input{"input", canonical(call.input, call.options.blanks())};
  const semantics::Deadline deadline = soon();
  const oracle::Explanation explanation = oracle::explain(draft.file(), input, deadline);
  static_cast<void>(checks::find_fix({draft, input, explanation, {}, true, deadline}));
  static_cast<void>(advise(draft, saved, input, explanation, deadline));
  static_cast<void>(checks::rules::apply_rules(
      draft.saved(), {{call.options, [&] { return Source{"input", call.input}; }}}, {}, std::chrono::milliseconds{50}));
} catch (const semantics::LimitReached&) {  // NOLINT(bugprone-empty-catch): a refusal is an answer.
}

void regexes(std::string_view bytes) {
  const auto [regex, input] = split_at(bytes, '\n');
  check("CHECK: {{" + regex + "}}\n", {}, input);
  check("CHECK: [[X:" + regex + "]] [[X]]\n", {.ignore_case = true}, input);
}

void numbers(std::string_view bytes) {
  const auto [block, input] = split_at(bytes, '\n');
  check("CHECK: [[#" + block + "]]\nCHECK: [[#X]]\n", {.defines = {"#N=7", "#%x,H=0xFF"}}, input);
  check("CHECK: [[#X]]\n", {.defines = {"#N=7", "#" + block + "=" + input}}, "7\n");
}

void run_lines(std::string_view bytes) {
  const Source test{"test", std::string{bytes}};
  checks::rules::Selection all;
  for (const auto& facts : checks::rules::all_rules) all.set(facts.rule, checks::rules::Selection::Level::All);
  for (const checks::rules::QuotedFinding& each : checks::rules::apply_rules(test, {}, all, {}).findings)
    static_cast<void>(semantics::spliced(bytes, each.finding.mend.splices));
  static_cast<void>(checks::unseen_readers(test, {}));
  static_cast<void>(checks::generate::old_blocks(test, checks::rules::TestFile{test, {}}.marks.live));
  static_cast<void>(checks::generate::Definitions{test, "//"});
  static_cast<void>(suite::lit::bash_stages(bytes, {{std::string{bytes}, 1, {0, 1}}, {"", 1, {1}}}, 1, ""));
  for (const checks::Pipeline& pipeline : checks::parse_shell(bytes)) {
    for (const checks::Command& command : pipeline)
      require(checks::parse_shell(checks::shell_line(command)) == std::vector<checks::Pipeline>{{command}},
              "quoting changes a command");
  }
}

void outputs(std::string_view bytes) {
  // No pattern can hold a lone CR or a NUL exactly, and `update` then refuses the test.
  const bool is_text = bytes.find_first_of(std::string_view{"\r\0", 2}) == std::string_view::npos;
  const checks::generate::Dialect dialect{{.keywords = {"CHECK", "COM", "RUN"}}};
  for (const outputs::Listing listing = outputs::read_listing(bytes, "");
       const outputs::Part& function : listing.parts) {
    std::string checks;
    for (const checks::generate::Check& each : write_checks(function, natural_names(function, dialect), dialect))
      checks += "CHECK" + each.suffix + ":" + each.text + "\n";
    const checks::Draft draft{{"checks", checks}, {}};
    if (is_text && function.kind == outputs::Part::Kind::Whole && function.values.empty())
      require(draft.passes(canonical(std::string{bytes}, semantics::Blanks::Fold)), "text fails its own checks");
  }
}

}  // namespace fuzz
