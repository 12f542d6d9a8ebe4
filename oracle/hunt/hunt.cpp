#include "oracle/hunt/hunt.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "greedy/greedy.hpp"
#include "oracle/features.hpp"
#include "oracle/inputs/samples.hpp"
#include "oracle/inputs/shrink_text.hpp"

namespace oracle::hunt {
namespace {

using semantics::DirectiveId;
using semantics::Source;

/// Work is counted in bytes of input that an engine reads, and not in time, so that results do not depend on the
/// machine.
namespace work {
constexpr std::size_t per_input = 64;
constexpr std::size_t solver_factor = 16;
constexpr std::size_t for_search = 200'000'000;
/// Once a made-up input has shown a pitfall, the search for a smaller one stops at this total of work.
constexpr std::size_t for_improving = 2'000'000;
/// Once there is a doubtful find, the search for one that is not stops at this total.
constexpr std::size_t for_a_plain_find = 20'000'000;
constexpr std::size_t for_shrinking = 12'000'000;
}  // namespace work

constexpr std::size_t most_input_bytes = 16'000'000;
constexpr std::size_t most_rows = 6'000;
constexpr std::size_t most_row_words = 12;
constexpr std::size_t most_directives_for_rows = 6;

class Hunter {
 public:
  explicit Hunter(const Request& request) : request_(request), file_(request.file) {}

  Result run() && {
    try {
      if (request_.real_input != nullptr) {
        start_from(*request_.real_input);
      } else {
        invent();
      }
    } catch (const semantics::LimitReached& limit) {
      if (limit.what() != semantics::out_of_time) throw;
      result_.bound = Bound::Time;
    }
    for (auto& [culprit, find] : finds_) result_.finds.push_back(std::move(find));
    if (!request_.wants_all && !result_.finds.empty())
      result_.finds = {std::ranges::min(result_.finds, {}, [&](const Find& find) { return rank_of(find); })};
    result_.outcome = result_.finds.empty() ? Outcome::Exhausted : Outcome::Found;
    return std::move(result_);
  }

 private:
  void invent() {
    bool has_start = false;
    // Try several sets of captured values: `[[#N-5]]` needs a large enough N, and one set may happen to match a NOT.
    for (const std::size_t first_number : {0U, 101U, 1'000'003U}) {
      const std::optional<std::string> text = plain_input(file_, first_number, most_input_bytes);
      has_start = has_start || (text && start_from({"input", *text}));
    }
    if (!has_start) {
      if (const std::optional<std::string> text = plain_input(file_, 0, most_input_bytes))
        start_from(mended({"input", *text}));
    }
    try_rows_of_words();
    std::vector<Find> found;
    found.reserve(finds_.size());
    for (const auto& [culprit, find] : finds_) found.push_back(find);
    std::ranges::stable_sort(found, {}, [&](const Find& find) { return rank_of(find); });
    std::size_t allowance = work_ + work::for_shrinking;
    for (const Find& find : found) {
      if (request_.wants_all) allowance = work_ + (work::for_shrinking / found.size());
      shrink(finds_[find.culprit], allowance);
    }
  }

  /// Edits a made-up input that does not meet the checks, say because it trips a NOT or an anchor, by applying the diff
  /// that `explain` would show for it.
  [[nodiscard]] Source mended(const Source& input) const {
    const solver::Solution solution = solver::solve(file_, input.text(), {.deadline = request_.deadline});
    if (solution.verdict != solver::Verdict::Impossible) return input;
    const Diff diff = find_diff(file_, input, solution, request_.deadline);
    return {input.name(), std::string{undone(input, diff, file_.options.blanks()).text.text()}};
  }

  /// Tries each directive's decoys on `input`. Returns false if `input` does not meet the checks to begin with.
  bool start_from(const Source& input) {
    result_.bound = Bound::Candidates;
    if (!passes(input.text())) {
      if (consider(std::string{input.text()}, {{}, 0})) return true;
      result_.bound = semantics::has_passed(request_.deadline) ? Bound::Time : Bound::NoStart;
      return false;
    }
    const Decoys decoys{file_, input, request_.real_input != nullptr};
    for (const DirectiveId id : file_.directives.ids()) {
      request_.progress(id.value(), file_.directives.size());
      for (const Decoy& decoy : decoys.for_directive(id)) {
        if (is_over()) return true;
        const bool is_done = consider(canonical(decoy.applied_to(input.text()), file_.options.blanks()), decoy);
        if (is_done && request_.real_input != nullptr && finds_.contains(id) && is_plain(finds_.at(id))) break;
      }
      const semantics::Directive& directive = file_.directives[id];
      if (!directive.implicit && directive.kind != semantics::Kind::EndOfInput) ++result_.directives_tried;
    }
    return true;
  }

  /// For a small check file, tries every short concatenation of line breaks and samples of its patterns. This brute
  /// force can find pitfalls that no decoy is designed for.
  void try_rows_of_words() {
    std::set<std::string> words{"\n"};
    const auto is_written = [](const semantics::Directive& each) { return !each.implicit; };
    if (std::cmp_greater(std::ranges::count_if(file_.directives, is_written), most_directives_for_rows)) return;
    for (const std::size_t first_number : {0U, 1U}) {
      SampleWriter writer{file_.defines(), first_number};
      for (const semantics::Directive& directive : file_.directives) {
        if (directive.kind != semantics::Kind::EndOfInput) words.insert(writer.write(directive).value_or(""));
      }
    }
    words.erase("");
    std::vector<std::string> rows{""};
    while (rows.size() * words.size() <= most_rows && result_.words < most_row_words) {
      for (const std::string& row : std::exchange(rows, {})) {
        for (const std::string& word : words) {
          if (is_over()) return;
          consider(canonical(rows.emplace_back(row + word), file_.options.blanks()), {});
        }
      }
      ++result_.words;
    }
  }

  bool is_over() {
    if (!finds_.empty() && !request_.wants_all) {
      const auto is_good_enough = [&](const Find& find) {
        return is_plain(find) && (request_.real_input != nullptr ? find.edits.lines <= 1 : work_ > work::for_improving);
      };
      if (std::ranges::any_of(finds_ | std::views::values, is_good_enough) || work_ > work::for_a_plain_find)
        return true;
    }
    if (work_ > work::for_search) result_.bound = Bound::Work;
    if (semantics::has_passed(request_.deadline)) result_.bound = Bound::Time;
    return result_.bound == Bound::Work || result_.bound == Bound::Time;
  }

  bool passes(std::string_view input) {
    work_ += work::per_input + input.size();
    return greedy::passes(file_, input, semantics::with_grace(request_.deadline));
  }

  /// Nothing unless `input` is a pitfall.
  std::optional<Find> judge(const std::string& input) {
    if (input.empty() || passes(input)) return std::nullopt;
    work_ += work::solver_factor * (work::per_input + input.size());
    Explanation explanation = find_pitfall(file_, {"input", input}, request_.deadline);
    if (explanation.verdict != Verdict::Pitfall || explanation.causes.empty()) return std::nullopt;
    const DirectiveId culprit = explanation.causes.front().directive;
    return Find{.input = input, .culprit = culprit, .explanation = std::move(explanation)};
  }

  bool consider(const std::string& input, const Decoy& edits) {
    ++result_.inputs_tried;
    std::optional<Find> find = judge(input);
    if (!find) return false;
    if (request_.real_input != nullptr) find->edits = edits;
    const auto known = finds_.find(find->culprit);
    if (known == finds_.end() || rank_of(*find) < rank_of(known->second)) finds_[find->culprit] = *find;
    return true;
  }

  static bool is_plain(const Find& find) { return find.explanation.doubts.empty(); }

  /// The least is the best. A doubtful find may be a wrong output, so any other beats it.
  [[nodiscard]] std::pair<bool, std::size_t> rank_of(const Find& find) const {
    return {!is_plain(find), request_.real_input != nullptr ? find.edits.lines : find.input.size()};
  }

  void shrink(Find& find, std::size_t allowance) {
    const auto is_spent = [&] { return work_ > allowance || semantics::has_passed(request_.deadline); };
    const auto keeps = [&](const std::string& shorter) {
      std::optional<Find> smaller =
          canonical(shorter, file_.options.blanks()) == shorter ? judge(shorter) : std::nullopt;
      if (!smaller || smaller->culprit != find.culprit || rank_of(*smaller) > rank_of(find)) return false;
      find = std::move(*smaller);
      return true;
    };
    static_cast<void>(shrink_text(find.input, keeps, is_spent));
    find.is_minimal = !is_spent();
  }

  const Request& request_;
  const semantics::CheckFile& file_;
  Result result_{.bound = Bound::NoStart};
  std::map<DirectiveId, Find> finds_;
  std::size_t work_ = 0;
};

}  // namespace

std::string_view name_of(Outcome outcome) {
  constexpr std::array<std::string_view, 3> names{"found", "proved", "exhausted"};
  return names.at(static_cast<std::size_t>(outcome));
}

std::string_view name_of(Bound bound) {
  constexpr std::array<std::string_view, 4> names{"candidates", "work", "time", "no-start"};
  return names.at(static_cast<std::size_t>(bound));
}

Result hunt(const Request& request) {
  return is_literal_chain(request.file) ? Result{.outcome = Outcome::Proved} : Hunter{request}.run();
}

}  // namespace oracle::hunt
