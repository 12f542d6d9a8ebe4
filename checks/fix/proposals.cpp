#include "checks/fix/proposals.hpp"

#include <algorithm>
#include <array>

#include "checks/edit/comments.hpp"
#include "checks/fix/strength.hpp"
#include "outputs/words.hpp"
#include "semantics/regex/bracket.hpp"
#include "semantics/search/matcher.hpp"
#include "semantics/substitution.hpp"

namespace checks {
namespace {

using semantics::CheckFile;
using semantics::Directive;
using semantics::DirectiveId;
using semantics::Kind;
using semantics::Match;
using semantics::Offset;
using semantics::Piece;
using semantics::Span;

namespace cost {
constexpr std::size_t tighten = 2;
constexpr std::size_t reorder = 3;
constexpr std::size_t anchor = 12;
/// Value names and numbers change from one version of a compiler to the next.
constexpr std::size_t volatile_word = 15;
/// Text that stops inside brackets is hard to read.
constexpr std::size_t open_bracket = 10;
constexpr std::size_t step_over = 60;
constexpr std::size_t count = 70;
constexpr std::size_t unlabel = 80;
}  // namespace cost

constexpr std::size_t most_words_added = 24;

bool always(const CheckFile& /*file*/, DirectiveId /*id*/) { return true; }

std::size_t cost_of(std::string_view added) {
  const auto is_volatile = [](char c) { return c == '%' || c == '!'; };
  const auto starts_number = [](char left, char right) {
    return !semantics::is_word(left) && semantics::is_digit(right);
  };
  const bool has_number =
      std::ranges::adjacent_find(added, starts_number) != added.end() || semantics::is_digit(added.front());
  const auto count = [&](std::string_view brackets) {
    return std::ranges::count_if(added, [&](char c) { return brackets.find(c) != std::string_view::npos; });
  };
  return added.size() + (count("([<") > count(")]>") ? cost::open_bracket : 0) +
         (cost::volatile_word *
          (static_cast<std::size_t>(std::ranges::count_if(added, is_volatile)) + (has_number ? 1 : 0)));
}

class Proposer {
 public:
  Proposer(const Draft& draft, const semantics::Source& input, const semantics::Assignment& assignment,
           const oracle::Cause& cause)
      : draft_(draft),
        file_(draft.file()),
        input_(input),
        assignment_(assignment),
        cause_(cause),
        culprit_(file_.directives[cause.directive]) {}

  std::vector<Proposal> propose() && {
    if (culprit_.kind != Kind::Empty) {
      tighten();
      lengthen();
      if (!culprit_.literal) anchor();
    }
    if (culprit_.kind == Kind::Dag) reorder();
    step_over();
    if (culprit_.kind == Kind::Label && !culprit_.pattern.has_definition() && !culprit_.pattern.has_anchor()) {
      add(RepairKind::Unlabel, cost::unlabel, {draft_.retype(culprit_, "")}, always);
    }
    std::ranges::stable_sort(proposals_, {}, &Proposal::cost);
    return std::move(proposals_);
  }

 private:
  /// Proposes narrowing `.*` or `.+` to the likes of `[^,]*`. The bytes to stop at are, in order of preference: the
  /// next literal byte of the pattern, a blank, a comma, and the input byte after the better match.
  void tighten() {
    const auto pieces = culprit_.pattern.pieces;
    const std::string_view around = input_.text().substr(cause_.better.span.end.value(), 1);
    for (std::size_t at = 0; at < pieces.size(); ++at) {
      if (pieces[at].kind != Piece::Kind::Regex || pieces[at].expression != nullptr ||
          !file_.source().holds(pieces[at].text))
        continue;
      const bool text_follows = at + 1 < pieces.size() && pieces[at + 1].kind == Piece::Kind::Literal;
      std::string stops{text_follows ? pieces[at + 1].text.substr(0, 1) : ""};
      for (const char c : " ," + std::string{around}) {
        if (stops.find(c) == std::string::npos) stops += c;
      }
      for (const std::string_view dot : wildcards_in(pieces[at].text)) {
        for (std::size_t stop = 0; stop < stops.size(); ++stop) {
          if (std::string_view{"[]\\"}.find(stops[stop]) != std::string_view::npos || !is_harmless({&stops[stop], 1}))
            continue;
          add(RepairKind::Tighten, cost::tighten + stop, {draft_.replace(dot, std::string{"[^"} + stops[stop] + "]")},
              always);
        }
      }
    }
  }

  /// Each repeated `.` that is neither escaped nor in brackets.
  static std::vector<std::string_view> wildcards_in(std::string_view regex) {
    std::vector<std::string_view> dots;
    for (std::size_t at = 0; at + 1 < regex.size(); ++at) {
      if (regex[at] == '.' && (regex[at + 1] == '*' || regex[at + 1] == '+')) dots.push_back(regex.substr(at, 1));
      const bool opens_bracket = regex[at] == '[';
      if (regex[at] == '\\') ++at;
      if (!opens_bracket) continue;
      std::string_view rest = regex.substr(at + 1);
      if (!semantics::consume(rest, "[:<:]]") && !semantics::consume(rest, "[:>:]]"))
        static_cast<void>(semantics::parse_bracket(rest, false));
      at = regex.size() - rest.size() - 1;
    }
    return dots;
  }

  [[nodiscard]] std::string_view before_match() const {
    const Offset begin = cause_.better.span.begin;
    return slice(input_.text(), Span{input_.span_of(input_.line_of(begin)).begin, begin});
  }
  [[nodiscard]] std::string_view after_match() const {
    const Offset end = cause_.better.span.end;
    return slice(input_.text(), Span{end, input_.span_of(input_.line_of(end)).end});
  }

  /// Proposes adding one, two or more whole words from the better match's line, before or after the pattern.
  void lengthen() {
    const auto is_edge = [](std::string_view text, std::size_t at) {
      return !outputs::is_inside_word(text, Offset{at});
    };
    const std::string_view before = before_match();
    for (std::size_t at = before.size(), words = 0; at-- > 0 && words < most_words_added;) {
      if (semantics::is_blank(before[at]) || !is_edge(before, at)) continue;
      const std::size_t known = proposals_.size();
      ++words;
      extend(before.substr(at), {}, "", "");
      // Prefer a label that goes back to the start of its line, like `define i32 @f(`: that is the usual way to tell a
      // definition from a call.
      const bool reaches_margin =
          semantics::trim_left(before.substr(0, at)).empty() && before.size() - at <= cost::step_over / 2;
      if (culprit_.kind == Kind::Label && reaches_margin && proposals_.size() > known) proposals_.back().cost = 1;
    }
    const std::string_view after = after_match();
    for (std::size_t at = 1, words = 0; at <= after.size() && words < most_words_added; ++at) {
      if (semantics::is_blank(after[at - 1]) || !is_edge(after, at)) continue;
      ++words;
      extend({}, after.substr(0, at), "", "");
    }
  }

  void anchor() {
    const bool opens_line = semantics::trim_left(before_match()).empty();
    const bool ends_line = semantics::trim_left(after_match()).empty();
    if (opens_line) extend(before_match(), {}, "^", "");
    if (ends_line) extend({}, after_match(), "", "$");
    if (opens_line && ends_line) extend(before_match(), after_match(), "^", "$");
  }

  void extend(std::string_view before, std::string_view after, std::string_view opening, std::string_view closing) {
    const std::string added = std::string{before}.append(after);
    if (!is_harmless(added) ||
        !is_harmless(std::string{culprit_.text.substr(culprit_.text.size() - 1)}.append(after.substr(0, 1))))
      return;
    const auto block = [](std::string_view regex) {
      return regex.empty() ? std::string{} : std::string{"{{"}.append(regex).append("}}");
    };
    const std::size_t anchors = opening.size() + closing.size();
    add(anchors > 0 ? RepairKind::Anchor : RepairKind::Lengthen, anchors > 0 ? anchors * cost::anchor : cost_of(added),
        {draft_.replace(culprit_.text.substr(0, 0), block(opening).append(before)),
         draft_.replace(culprit_.text.substr(culprit_.text.size()), std::string{after}.append(block(closing)))},
        [before, after, opening](const CheckFile& file, DirectiveId id) {
          if (!opening.empty() && !strength::may_anchor_start(file, id)) return false;
          return (before.empty() && after.empty()) || strength::may_lengthen(file, id, before, after);
        });
    const bool stays_fixed = culprit_.pattern.fixed && anchors == 0;
    const auto as_source = [&](std::string_view text) {
      return stays_fixed ? std::string{text} : semantics::escape_regex(text);
    };
    proposals_.back().source = std::string{opening} + as_source(before) +
                               (culprit_.pattern.fixed ? as_source(culprit_.text) : culprit_.pattern.source()) +
                               as_source(after) + std::string{closing};
  }

  /// Proposes new orders for a DAG group. For each later member that is the victim or needs the text that the culprit
  /// took, it moves that member above the culprit, or the culprit below it. It also tries the order of the input.
  void reorder() {
    DirectiveId end = cause_.directive;
    while (file_.directives[end].kind == Kind::Dag && !assignment_[end].empty()) ++end;
    std::vector<DirectiveId> members;
    std::ranges::copy(ids_between(cause_.directive, end), std::back_inserter(members));
    for (std::size_t moved = 1; moved < members.size(); ++moved) {
      const auto needs_it = [&](const Match& match) {
        return !cause_.taken || match.span.overlaps(cause_.taken->span);
      };
      if (members[moved] != cause_.victim && std::ranges::none_of(assignment_[members[moved]], needs_it)) continue;
      const std::vector<DirectiveId> run{members.begin(), members.begin() + static_cast<std::ptrdiff_t>(moved) + 1};
      for (const bool lifts_last : {true, false}) {
        std::vector<DirectiveId> order = run;
        std::ranges::rotate(order, lifts_last ? order.end() - 1 : order.begin() + 1);
        permute(order);
      }
    }
    // Sort the members by where they match. This is an insertion sort, so that it can stop at a pair that may not be
    // swapped.
    for (std::size_t at = 1; at < members.size(); ++at) {
      for (std::size_t to = at; to > 0; --to) {
        const auto [upper, lower] = std::pair{members[to - 1], members[to]};
        if (assignment_[upper].front().span < assignment_[lower].front().span ||
            !strength::may_swap(file_.directives[upper], file_.directives[lower]))
          break;
        std::swap(members[to - 1], members[to]);
      }
    }
    permute(members);
  }

  /// `order` is a rearrangement of the directives from the culprit on.
  void permute(const std::vector<DirectiveId>& order) {
    std::vector<semantics::Splice> splices;
    std::vector<Offset> places;
    for (std::size_t at = 0; at < order.size(); ++at) {
      const Directive& moved = file_.directives[order[at]];
      const Directive& slot = file_.directives[cause_.directive + at];
      const auto may_pass = [&](DirectiveId other) {
        return other < order[at] || strength::may_swap(moved, file_.directives[other]);
      };
      if (moved.prefix != culprit_.prefix || !std::ranges::all_of(std::span{order}.first(at), may_pass)) return;
      places.push_back(file_.source().span_of(slot.text).begin);
      if (&moved != &slot)
        splices.push_back(draft_.replace(whole_text(slot), std::string{draft_.as_saved(whole_text(moved))}));
    }
    if (splices.empty()) return;
    const std::size_t lines = splices.size();
    add(RepairKind::Reorder, cost::reorder + lines, std::move(splices),
        [places](const CheckFile& file, DirectiveId id) {
          // A RUN line with other prefixes may see more directives between these DAGs, and then the reordering is not
          // known to be safe.
          const Directive& last = file.directives[std::min(id + (places.size() - 1), file.directives.end_id() - 1)];
          return !last.implicit && file.source().span_of(last.text).begin == places.back();
        });
  }

  /// Proposes letting the directive consume the unwanted earlier matches, by repeating it above itself or by making it
  /// a CHECK-COUNT.
  void step_over() {
    const std::size_t decoys = count_decoys();
    if (decoys == 0) return;
    if (culprit_.kind == Kind::Plain) {
      add(RepairKind::StepOver, cost::count,
          {draft_.retype(culprit_, "-COUNT-" + std::to_string(culprit_.count + decoys))},
          [](const CheckFile& file, DirectiveId id) {
            return strength::may_repeat(file, id) && strength::nots_before(file, id).empty();
          });
    }
    constexpr std::size_t most_copies = 3;
    if (counts_lines(draft_.saved().text()) || decoys > most_copies || culprit_.count > 1) return;

    const Editor editor = draft_.editor();
    const std::string_view old_lead = editor.lead_of(draft_.as_saved(culprit_.prefix));
    const std::string lead = comment_lead(old_lead);
    if (!may_add_comment({draft_.saved().text().begin(), old_lead.begin()}, old_lead, lead)) return;
    const auto as_line = [&](const Directive& each) {
      return std::string{lead}.append(draft_.as_saved(whole_text(each))).append(editor.line_end(culprit_.line));
    };
    std::string lines = as_line(culprit_);
    std::vector<std::string_view> guards;
    for (const DirectiveId id : strength::nots_before(file_, cause_.directive)) {
      if (file_.directives[id].implicit) continue;
      lines += as_line(file_.directives[id]);
      guards.push_back(file_.directives[id].text);
    }
    std::string all;
    for (std::size_t copy = 0; copy < decoys; ++copy) all += lines;
    add(RepairKind::StepOver, cost::step_over * decoys, {editor.insert_above(culprit_.line, all)},
        [guards](const CheckFile& file, DirectiveId id) {
          const auto is_copied = [&](DirectiveId each) {
            return file.directives[each].implicit || std::ranges::count(guards, file.directives[each].text) > 0;
          };
          return strength::may_repeat(file, id) && std::ranges::all_of(strength::nots_before(file, id), is_copied);
        });
  }

  /// How many matches a leftmost search would go through before the better one.
  std::size_t count_decoys() {
    semantics::Bindings values = file_.defines();
    Offset cursor;
    for (const DirectiveId id : ids_between(DirectiveId{}, cause_.directive)) {
      const bool bounds_it = culprit_.kind != Kind::Dag || file_.directives[id].kind != Kind::Dag;
      for (const Match& match : assignment_[id]) {
        bind_captures(file_.directives[id].pattern, match, input_.text(), values);
        if (bounds_it) cursor = std::max(cursor, match.span.end);
      }
    }
    semantics::Substitution substitution;
    if (!cause_.taken || !substitution.evaluate(culprit_, values)) return 0;
    const std::vector<semantics::Operand> operands{substitution.texts().begin(), substitution.texts().end()};
    semantics::Matcher matcher{input_.text()};
    std::size_t decoys = 0;
    for (cursor = std::max(cursor, cause_.taken->span.begin);; ++decoys) {
      const Match* match = matcher.first(culprit_.pattern, operands, {cursor, Offset{input_.text().size()}});
      if (match == nullptr || match->span.end > cause_.better.span.begin || match->span.empty()) return decoys;
      cursor = match->span.end;
    }
  }

  void add(RepairKind kind, std::size_t price, std::vector<semantics::Splice> splices,
           decltype(Proposal::keeps_strength) keeps_strength) {
    proposals_.push_back({kind, price, std::move(splices), std::move(keeps_strength), {}});
  }

  const Draft& draft_;
  const CheckFile& file_;
  const semantics::Source& input_;
  const semantics::Assignment& assignment_;
  const oracle::Cause& cause_;
  const Directive& culprit_;
  std::vector<Proposal> proposals_;
};

}  // namespace

std::string_view name_of(RepairKind kind) {
  constexpr std::array<std::string_view, 6> names{"tighten", "anchor", "lengthen", "reorder", "step-over", "unlabel"};
  return names.at(static_cast<std::size_t>(kind));
}

std::vector<Proposal> propose(const Draft& draft, const semantics::Source& input,
                              const semantics::Assignment& assignment, const oracle::Cause& cause) {
  return Proposer{draft, input, assignment, cause}.propose();
}

}  // namespace checks
