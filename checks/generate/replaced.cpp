#include "checks/generate/replaced.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "checks/edit/draft.hpp"
#include "oracle/function_scope.hpp"
#include "oracle/greedy_run.hpp"
#include "outputs/function.hpp"
#include "outputs/function_map.hpp"
#include "semantics/parse/scanner.hpp"

namespace checks::generate {
namespace {

using outputs::FunctionExtent;
using semantics::Kind;
using semantics::Line;
using semantics::Span;

using semantics::npos;

/// The output is cut into regions, which count from 0: the text before the first function, that function, the text
/// after it, and so on. So the odd regions are functions.
using Region = std::size_t;

constexpr bool is_function(Region region) { return region % 2 == 1; }

/// Whether a pattern has the form of a line that compilers print outside functions.
bool looks_top_level(const Mark& mark) {
  constexpr std::array starts{"@",      "!",      "#",     "$",     "\"",     "attributes ", "declare ", "target ",
                              "module", ".asci",  ".byte", ".comm", ".data",  ".globl",      ".long",    ".quad",
                              ".short", ".space", ".word", ".zero", ".xword", ".section",    ".size",    ".type"};
  constexpr std::array parts{"= !{",     "= !DI",          "distinct !", "= type ",
                             " global ", "addr constant ", "= affine_",  "Function Attrs"};
  const std::string text = text_of(mark);
  const std::string_view pattern = mark.pattern();
  // In assembly, `#` and `@` also start comments, and MIR writes registers with `$`.
  const bool is_definition = text.find(" = ") != npos && (!pattern.starts_with('$') || text.find("comdat") != npos);
  const auto starts_it = [&](std::string_view start) {
    return pattern.starts_with(start) && (start.size() > 1 || is_definition || start == "\"");
  };
  return std::ranges::any_of(starts, starts_it) ||
         std::ranges::any_of(parts, [&](const char* part) { return text.find(part) != npos; });
}

std::string longest_text_in(const Mark& mark, semantics::Blanks blanks) {
  std::string_view longest = mark.is_literal ? mark.pattern() : "";
  for (std::string_view rest = mark.is_literal ? "" : mark.pattern(); !rest.empty();) {
    const Part part = take_part(rest);
    if (part.kind == Part::Kind::Text && part.whole.size() > longest.size()) longest = part.whole;
  }
  return canonical(std::string{longest}, blanks);
}

/// Finds the region of the output that each old check is about. A check that still passes is placed by its match. One
/// that is out of date is placed by a guess from its neighbours, its form and its text.
class Locator {
 public:
  Locator(const semantics::Source& test, const std::vector<OldBlock>& blocks, const RecordedCall& call,
          std::string_view format)
      : test_(test),
        blanks_(call.options.blanks()),
        output_("output", canonical(call.output, blanks_)),
        functions_(output_.text(), format),
        is_whole_(!functions_.parts().empty() && functions_.parts().front().kind == outputs::Part::Kind::Whole) {
    const std::vector<std::string_view> prefixes = semantics::parse::check_prefixes(call.options);
    for (const OldBlock& block : blocks) {
      for (const Mark* mark : block.marks) {
        if (std::ranges::count(prefixes, mark->prefix) > 0) checks_.push_back({mark, &block});
      }
    }
    if (is_whole_) return;
    place_by_matches(call.options);
    place_the_rest();
  }

  [[nodiscard]] std::vector<Unreplaced> unreplaced(const std::function<bool(std::string_view)>& is_generated) const {
    if (is_whole_) return {};
    const auto is_replaced = [&](Region region) {
      return is_function(region) && is_generated(functions_.all()[region / 2].name);
    };
    std::vector<Unreplaced> all;
    Region previous = 0;
    Line reached;
    for (auto check = checks_.begin(); check != checks_.end(); ++check) {
      if (check->mark->kind != Kind::Not) {
        previous = check->region.value_or(previous);
        const std::vector<Line> lines = lines_of(*check);
        if (!lines.empty())
          reached = is_function(previous) ? output_.line_of(span_of(previous).end) : std::max(reached, lines.back());
        if (!check->region || !is_replaced(previous) || (is_function(check->named) && !is_replaced(check->named)))
          all.push_back({check->mark, lines});
        continue;
      }
      const auto next = std::find_if(check, checks_.end(), [](const Check& each) { return each.region.has_value(); });
      const Region last = next == checks_.end() ? 2 * functions_.all().size() : std::max(previous, *next->region);
      if (last == previous && is_replaced(last)) continue;
      // A NOT that uses a variable is about the function that captured it, so it is replaced with that function's
      // checks.
      if (is_replaced(previous) && check->mark->rest.find("[[") != npos && !looks_top_level(*check->mark)) continue;
      all.push_back(
          {check->mark, {reached}, next == checks_.end() ? output_.last_line() + 1 : lines_of(*next).front()});
    }
    return all;
  }

 private:
  struct Check {
    const Mark* mark;
    const OldBlock* block;
    std::optional<Region> region;  ///< A NOT has none.
    Region named = 0;  ///< The function that the nearest label above names, in case the check has strayed from it.
    std::vector<Line> lines;  ///< Those that it matches.
  };

  /// A check that FileCheck does not reach is taken to be where its text first is in its region.
  [[nodiscard]] std::vector<Line> lines_of(const Check& check) const {
    if (!check.lines.empty() || !check.region) return check.lines;
    const Span region = span_of(*check.region);
    const std::size_t at = slice(output_.text(), region).find(longest_text_in(*check.mark, blanks_));
    return {output_.line_of(region.begin + (at == npos ? 0 : at))};
  }

  [[nodiscard]] Region region_of(const FunctionExtent& function) const {
    return (2 * static_cast<std::size_t>(&function - functions_.all().data())) + 1;
  }

  [[nodiscard]] Region region_of(Span match) const {
    if (const FunctionExtent* function = functions_.introduced_by(match)) return region_of(*function);
    if (const FunctionExtent* function = functions_.holding(match.begin)) return region_of(*function);
    const auto& all = functions_.all();
    const auto next = std::ranges::partition_point(all, [&](const auto& each) { return each.text.end < match.begin; });
    return 2 * static_cast<std::size_t>(next - all.begin());
  }

  [[nodiscard]] Span span_of(Region region) const {
    const auto& all = functions_.all();
    if (is_function(region)) return all[region / 2].text;
    return {region == 0 ? semantics::Offset{} : all[(region / 2) - 1].text.end,
            region / 2 == all.size() ? semantics::whole(output_.text()).end : all[region / 2].text.begin};
  }

  void place_by_matches(semantics::Options options) {
    options.allow_unused_prefixes = true;
    options.implicit_nots.clear();
    const Draft draft{test_, options};
    if (!draft.is_valid()) return;
    oracle::GreedyRun run = oracle::run_greedy(draft.file(), output_.text(), semantics::deadline_after(time_to_verify));
    for (const oracle::GreedyError& error : run.errors) run.matches[error.step.directive].clear();
    std::map<Line, Region> regions;
    std::map<Line, Region> named;
    std::map<Line, std::vector<Line>> matched;
    const auto checked = oracle::checked_functions(draft.file(), functions_, run.matches);
    for (const semantics::DirectiveId id : run.matches.ids()) {
      const semantics::Directive& directive = draft.file().directives[id];
      if (checked[id] != nullptr && !run.matches[id].empty()) named[directive.line] = region_of(*checked[id]);
      for (const semantics::Match& match : run.matches[id]) {
        matched[directive.line].push_back(output_.line_of(match.span.begin));
        // A directive such as `CHECK: .globl f` names a function, but checks a line outside it.
        const bool is_above = directive.kind != Kind::Label && functions_.holding(match.span.begin) == nullptr;
        const Region region = region_of(match.span) - (is_above && is_function(region_of(match.span)) ? 1 : 0);
        // A COUNT is kept if any one of its matches lies outside the functions.
        if (const auto [known, is_new] = regions.try_emplace(directive.line, region); !is_function(region))
          known->second = region;
      }
    }
    for (Check& check : checks_) {
      if (const auto found = regions.find(check.mark->line); found != regions.end()) check.region = found->second;
      check.named = named[check.mark->line];
      check.lines = matched[check.mark->line];
    }
  }

  void place_the_rest() {
    const Check* previous = nullptr;
    Region reached = 0;
    bool label_is_gone = false;
    for (Check& check : checks_) {
      if (check.mark->kind == Kind::Not) continue;
      if (check.mark->kind == Kind::Label) {
        if (!check.region) check.region = region_named(check.block->function, reached);
        label_is_gone = !check.region;
      } else if (!check.region && !label_is_gone) {
        check.region = guess_region(check, previous, reached);
      }
      reached = check.region.value_or(reached);
      previous = &check;
    }
  }

  [[nodiscard]] std::optional<Region> region_named(const std::string& name, Region from) const {
    const auto& all = functions_.all();
    for (const std::size_t first : {(from + 1) / 2, std::size_t{0}}) {
      const auto found = std::ranges::find(all | std::views::drop(first), name, &FunctionExtent::name);
      if (found != all.end()) return region_of(*found);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Region> guess_region(const Check& check, const Check* previous, Region reached) const {
    if (previous != nullptr && is_chained(*check.mark)) {
      if (!previous->region) return std::nullopt;
      const bool ends_it =
          is_function(reached) && outputs::closes_function(previous->mark->pattern()) && looks_top_level(*check.mark);
      return reached + (ends_it ? 1 : 0);
    }
    const std::string text = longest_text_in(*check.mark, blanks_);
    const bool is_top_level = looks_top_level(*check.mark);
    const Region last = 2 * functions_.all().size();
    for (Region region = reached; region <= last && !text.empty(); ++region) {
      const bool is_candidate = !is_function(region) || region == reached || !is_top_level;
      if (is_candidate && slice(output_.text(), span_of(region)).find(text) != npos) return region;
    }
    // Its text is nowhere. It is taken for a check of a body only if it follows one, or is written inside a definition.
    const std::optional<bool> is_open =
        last_brace_opens(previous != nullptr ? previous->mark->line : Line{1}, check.mark->line);
    if (is_top_level || last == 0 || !is_open.value_or(is_function(reached))) return std::nullopt;
    return std::min(reached | 1U, last - 1);
  }

  /// Whether the last definition that starts or ends between two lines of the test starts there. Nothing if none does.
  [[nodiscard]] std::optional<bool> last_brace_opens(Line upper, Line lower) const {
    std::optional<bool> opens;
    for (const Line line : ids_between(upper, lower)) {
      const std::string_view text = test_.text_of(line);
      if (text.starts_with('}')) opens = false;
      if (line != upper && text.substr(0, text.find_last_not_of(" \t\r") + 1).ends_with('{')) opens = true;
    }
    return opens;
  }

  const semantics::Source& test_;
  semantics::Blanks blanks_;
  semantics::Source output_;
  outputs::FunctionMap functions_;
  bool is_whole_;
  std::vector<Check> checks_;
};

}  // namespace

std::vector<Unreplaced> find_unreplaced(const semantics::Source& test, const std::vector<OldBlock>& blocks,
                                        const RecordedCall& call, std::string_view format,
                                        const std::function<bool(std::string_view)>& is_generated) {
  return Locator{test, blocks, call, format}.unreplaced(is_generated);
}

}  // namespace checks::generate
