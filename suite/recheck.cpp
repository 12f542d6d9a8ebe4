#include "suite/recheck.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/regex.hpp>

#include "checks/edit/draft.hpp"
#include "checks/generate/rewrite.hpp"
#include "semantics/lines.hpp"
#include "semantics/quotation.hpp"
#include "suite/replace_file.hpp"

namespace suite {
namespace {

using checks::UserError;
using Reruns = std::map<std::size_t, Rerun>;
/// The outputs of a file's calls in one run. A call that was not reached has none.
using Outputs = std::vector<std::optional<std::string>>;

Outputs outputs_in(const Reruns& reruns, const ReviewedFile& file) {
  Outputs outputs;
  for (const std::size_t test : file.tests) {
    const std::size_t end =
        outputs.size() + static_cast<std::size_t>(std::ranges::count(file.calls, test, &ReviewedCall::test));
    for (const RecordedOutput& call :
         reruns.contains(test) ? reruns.at(test).record.calls : std::span<const RecordedOutput>{}) {
      if (call.check_file == file.source.name() && outputs.size() < end)
        outputs.emplace_back(os::read_file(call.input));
    }
    outputs.resize(end);
  }
  return outputs;
}

Outputs recorded_outputs(const ReviewedFile& file) {
  Outputs outputs;
  for (const ReviewedCall& call : file.calls) outputs.emplace_back(call.output);
  return outputs;
}

/// Which differences between two outputs count.
enum class Comparison : std::uint8_t {
  Exact,
  /// Addresses, times and line numbers change from run to run, and do no harm if the checks leave them open.
  WithoutNumbers,
};

/// A test with no config runs in another temporary folder each time.
std::string masked(std::string_view line, Comparison comparison) {
  static const boost::regex folder{R"(/whycheck-\w{6}/)"};
  static const boost::regex folder_or_number{R"(/whycheck-\w{6}/|\b[0-9a-f]{6,}\b|(0x)?[0-9a-f]*\d[0-9a-f]*\b|\d+)"};
  return boost::regex_replace(std::string{line}, comparison == Comparison::Exact ? folder : folder_or_number, "0");
}

struct Difference {
  std::size_t call;
  std::size_t line;  ///< From 0.
  std::string one;
  std::string other;
};

std::optional<Difference> first_difference(const Outputs& one, const Outputs& other, Comparison comparison) {
  for (std::size_t call = 0; call < one.size(); ++call) {
    if (!one[call] || !other[call] || *one[call] == *other[call]) continue;
    const std::vector<std::string_view> left = semantics::lines_of(*one[call]);
    const std::vector<std::string_view> right = semantics::lines_of(*other[call]);
    const auto [in_left, in_right] = std::ranges::mismatch(left, right, [&](std::string_view a, std::string_view b) {
      return a == b || masked(a, comparison) == masked(b, comparison);
    });
    if (in_left == left.end() && in_right == right.end()) continue;
    // A long line is quoted from just before the first byte that differs.
    constexpr std::size_t context = 60;
    const std::size_t same =
        in_left == left.end() || in_right == right.end()
            ? 0
            : static_cast<std::size_t>(std::ranges::mismatch(*in_left, *in_right).in1 - in_left->begin());
    const auto shown = [&](auto line, auto end) -> std::string {
      if (line == end) return "the end of the output";
      return semantics::quotation(semantics::trim(line->substr(same - std::min(same, context))), '`', 2 * context);
    };
    return Difference{call, static_cast<std::size_t>(in_left - left.begin()), shown(in_left, left.end()),
                      shown(in_right, right.end())};
  }
  return std::nullopt;
}

/// Whether the checks pass with all their hunks, so that whatever fails in the written file was not accepted.
bool still_pass(const ReviewedFile& file, const Outputs& outputs) try {
  std::vector<const checks::accept::Hunk*> hunks;
  hunks.reserve(file.hunks.size());
  for (const checks::accept::Hunk& hunk : file.hunks) hunks.push_back(&hunk);
  const semantics::Source text{file.source.name(), checks::accept::with_hunks(file.source.text(), hunks)};
  const semantics::Deadline deadline = semantics::deadline_after(checks::generate::time_to_verify);
  for (std::size_t call = 0; call < outputs.size(); ++call) {
    const semantics::Options& options = file.calls[call].options;
    if (outputs[call] && *outputs[call] != file.calls[call].output &&
        !checks::Draft{text, options}.passes(canonical(*outputs[call], options.blanks()), deadline))
      return false;
  }
  return true;
} catch (const semantics::LimitReached&) {
  return false;
}

/// A written file whose output is not the recorded one.
struct Doubted {
  ReviewedFile* file;
  Comparison comparison;
  Outputs first;  ///< Two runs with the new checks.
  Outputs second;
};

class Recheck {
 public:
  Recheck(Review& review, TestRunner& runner) : review_(review), runner_(runner) {}

  Reruns run() && {
    run_touched_tests();
    std::vector<Doubted> suspects;
    std::set<std::size_t> tests;
    for (ReviewedFile& file : review_.files) {
      if (!is_ours(file)) continue;
      Outputs outputs = outputs_in(last_, file);
      const Comparison comparison = still_pass(file, outputs) ? Comparison::WithoutNumbers : Comparison::Exact;
      if (!new_obstacle(file) && !first_difference(recorded_outputs(file), outputs, comparison)) continue;
      suspects.push_back({&file, comparison, std::move(outputs)});
      tests.insert(file.tests.begin(), file.tests.end());
    }
    if (!suspects.empty()) judge(suspects, tests);
    runner_.list(review_.tests, last_);
    return std::move(last_);
  }

 private:
  [[nodiscard]] static bool is_ours(const ReviewedFile& file) { return file.new_text && !file.is_edited_by_hand; }

  /// A test that still has open hunks will fail, and lit would stop it there. So it is run to its end instead.
  void run_touched_tests() {
    std::set<std::size_t> touched;
    std::set<std::size_t> unfinished;
    for (const ReviewedFile& file : review_.files) {
      if (file.new_text || file.is_edited_by_hand) touched.insert(file.tests.begin(), file.tests.end());
      if (!file.is_edited_by_hand &&
          (!file.new_text || file.count(ReviewedHunk::Decision::Accepted) < file.hunks.size()))
        unfinished.insert(file.tests.begin(), file.tests.end());
    }
    std::set<std::size_t> finished;
    for (std::size_t index = 0; index < review_.tests.size(); ++index) {
      const TestRecord& record = review_.tests[index].record;
      // A `not FileCheck` fails whenever FileCheck is made to succeed, so its record says nothing of the verdict.
      const bool may_pass = record.obstacle ? record.obstacle->code == "not-filecheck" : !record.has_failing_call();
      if (touched.contains(index) ? !unfinished.contains(index) : may_pass && !review_.tests[index].is_bystander)
        finished.insert(index);
    }
    std::erase_if(touched, [&](std::size_t test) { return finished.contains(test); });
    last_ = runner_.run(review_.tests, finished, Record::All);
    last_.merge(runner_.run(review_.tests, touched, Record::Only));
  }

  [[nodiscard]] std::optional<UserError> new_obstacle(const ReviewedFile& file) const {
    for (const std::size_t test : file.tests) {
      if (last_.contains(test) && last_.at(test).record.obstacle) return last_.at(test).record.obstacle;
    }
    return std::nullopt;
  }

  /// One more run with the new checks shows whether the tool is deterministic, and one with the old checks whether it
  /// has changed. The files are put back even if a signal ends that.
  void judge(std::vector<Doubted>& suspects, const std::set<std::size_t>& tests) {
    try {
      const Reruns again = runner_.run(review_.tests, tests, Record::Only);
      for (Doubted& suspect : suspects) suspect.second = outputs_in(again, *suspect.file);
    } catch (const std::exception&) {
      for (const Doubted& suspect : suspects) put_back(*suspect.file);
      throw;
    }
    for (const Doubted& suspect : suspects) put_back(*suspect.file);
    Reruns as_before = runner_.run(review_.tests, tests, Record::Only);
    for (const Doubted& suspect : suspects) {
      ReviewedFile& file = *suspect.file;
      if (file.refusal) continue;
      file.refusal = objection_to(suspect, outputs_in(as_before, file));
      if (!file.refusal) write_checks(file.source.name(), *file.new_text, Untried::Allow);
    }
    for (const Doubted& suspect : suspects) {
      if (!suspect.file->refusal) continue;
      suspect.file->new_text.reset();
      for (const std::size_t test : suspect.file->tests) {
        if (auto rerun = as_before.extract(test)) last_[test] = std::move(rerun.mapped());
      }
    }
  }

  static void put_back(ReviewedFile& file) try {
    restore_checks(file.source.name(), *file.new_text);
  } catch (const UserError& error) {
    file.refusal = UserError{std::string{"its output is not the one that was reviewed, but "} + error.what(), "io"};
  }

  /// Nothing if the edit itself has changed the output, as by moving the lines that a message names, and may stay.
  [[nodiscard]] std::optional<UserError> objection_to(const Doubted& suspect, const Outputs& with_old_checks) {
    const ReviewedFile& file = *suspect.file;
    if (const std::optional<UserError> obstacle = new_obstacle(file))
      return UserError{
          std::string{"the file was put back, since the test now fails in another way: "} + obstacle->what(),
          "tool-changed"};
    const Outputs recorded = recorded_outputs(file);
    const auto explained = [&](const char* code, const char* reason, const Outputs& one, const Outputs& other) {
      const Difference difference = *first_difference(one, other, suspect.comparison);
      const std::string stem = fmt::format("output-{}", ++differences_);
      const auto kept = [&](const char* suffix, const Outputs& outputs) {
        return runner_.folder()
            .write(stem + suffix, *outputs[difference.call])
            .lexically_proximate(std::filesystem::current_path())
            .native();
      };
      return UserError{fmt::format("the file was put back, since {}. Line {} of the output was {}, and then {}", reason,
                                   difference.line + 1, difference.one, difference.other),
                       code,
                       fmt::format("To see all of it: diff {} {}", checks::shell_word(kept(".a", one)),
                                   checks::shell_word(kept(".b", other)))};
    };
    constexpr const char* unstable = "the output differs from run to run, which is a bug in the tool";
    if (first_difference(suspect.first, suspect.second, suspect.comparison))
      return explained("unstable-output", unstable, suspect.first, suspect.second);
    if (first_difference(recorded, with_old_checks, suspect.comparison))
      return explained("tool-changed", "the tool has changed since the run that was reviewed", recorded,
                       with_old_checks);
    if (suspect.comparison == Comparison::WithoutNumbers ||
        !first_difference(recorded, suspect.first, Comparison::WithoutNumbers))
      return std::nullopt;
    return explained("unstable-output", "the output changes with the test's own text, or from run to run", recorded,
                     suspect.first);
  }

  Review& review_;
  TestRunner& runner_;
  Reruns last_;
  std::size_t differences_ = 0;
};

}  // namespace

Reruns recheck(Review& review, TestRunner& runner) { return Recheck{review, runner}.run(); }

}  // namespace suite
