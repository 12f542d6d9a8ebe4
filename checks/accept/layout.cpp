#include "checks/accept/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "checks/edit/comments.hpp"
#include "checks/run_lines/run_lines.hpp"
#include "semantics/parse/scanner.hpp"

namespace checks::accept {
namespace {

using Place = Amendment::Place;
using semantics::Directive;

/// How far above or below a new check its model for indentation is looked for, in items.
constexpr std::size_t farthest_model = 200;

/// Changes the suffix, and keeps the pattern in its column if the check is padded.
void set_suffix(Check& check, std::string suffix) {
  if (check.padding.size() > 1) {
    const std::size_t width = check.suffix.size() + check.padding.size();
    if (suffix != check.suffix) check.padding.assign(std::max(width, suffix.size() + 1) - suffix.size(), ' ');
  } else if (check.lead.ends_with("  ") && suffix.size() < check.suffix.size()) {
    check.lead.append(check.suffix.size() - suffix.size(), ' ');
  }
  check.suffix = std::move(suffix);
}

class LayoutBuilder {
 public:
  LayoutBuilder(const Evidence& evidence, const Items& items, const std::vector<Wording>& wordings)
      : evidence_(evidence), draft_(evidence.pair.draft()), items_(items), wordings_(wordings) {
    for (const WrittenCall& call : read_script(draft_.saved().text()).calls) {
      for (const std::string_view prefix : semantics::parse::check_prefixes(call.options))
        ++readers_[std::string{prefix}];
    }
  }

  Layout build() && {
    for (std::size_t first = 0; first < items_.size();) {
      // The rounds of a COUNT share one line, whatever becomes of each.
      std::size_t end = first + 1;
      while (end < items_.size() && items_[first].source && items_[end].source == items_[first].source &&
             directive_of(first).count > 1)
        ++end;
      const bool stays = std::ranges::any_of(std::span{items_}.subspan(first, end - first), &Item::stays);
      add(first, end, stays && (!last_line_ || *last_line_ != directive_of(first).line));
      first = end;
    }
    return std::move(layout_);
  }

 private:
  [[nodiscard]] const Directive& directive_of(std::size_t item) const {
    return evidence_.pair.directive(items_[item].source.value_or(DirectiveId{}));
  }

  [[nodiscard]] std::size_t next_staying(std::size_t at) const {
    while (at < items_.size() && !items_[at].stays) ++at;
    return at;
  }

  void add(std::size_t first, std::size_t end, bool takes_old_line) {
    Amendment amendment;
    const std::size_t first_directive = layout_.directives.size();
    for (std::size_t at = first; at < end; ++at) {
      amendment.items.push_back(at);
      if (items_[at].is_deleted) continue;
      const std::size_t last = layout_.directives.size() > first_directive ? layout_.directives.back().back() : at;
      if (last == at || items_[at].kind != Kind::Plain || items_[last].kind != Kind::Plain ||
          wordings_[at].pattern != wordings_[last].pattern)
        layout_.directives.emplace_back();
      layout_.directives.back().push_back(at);
    }
    const auto own = std::span{layout_.directives}.subspan(first_directive);
    if (takes_old_line) {
      last_line_ = directive_of(first).line;
      const bool is_untouched = own.size() == 1 && own.front().size() == directive_of(first).count &&
                                !wordings_[own.front().front()].pattern &&
                                items_[own.front().front()].kind == directive_of(first).kind;
      if (is_untouched) return;
    }
    for (const std::vector<std::size_t>& rounds : own)
      amendment.checks.push_back(check_for(rounds.front(), rounds.size()));
    if (!takes_old_line && amendment.checks.empty()) return;
    const bool goes_above =
        !takes_old_line && (!last_line_ || (items_[first].heads_next && next_staying(first) < items_.size()));
    amendment.line = goes_above ? directive_of(next_staying(first)).line : last_line_.value_or(Line{});
    amendment.place = goes_above ? Place::Above : Place::Below;
    // What follows it must not go below the last old line, and so above it.
    if (goes_above) last_line_.reset();
    if (takes_old_line) amendment.place = Place::Instead;
    Amendment* before = layout_.amendments.empty() ? nullptr : &layout_.amendments.back();
    if (before == nullptr || before->line != amendment.line || before->place != amendment.place) {
      layout_.amendments.push_back(std::move(amendment));
      return;
    }
    std::ranges::move(amendment.checks, std::back_inserter(before->checks));
    std::ranges::copy(amendment.items, std::back_inserter(before->items));
  }

  [[nodiscard]] Check check_for(std::size_t index, std::size_t count) const {
    const Item& item = items_[index];
    Check check = check_of(draft_, directive_of(item.source ? index : model_for(index)));
    const bool is_literal = item.source && directive_of(index).literal;
    set_suffix(check, (count > 1 ? fmt::format("-COUNT-{}", count) : std::string{suffix_of(item.kind)}) +
                          (is_literal ? "{LITERAL}" : ""));
    const semantics::Options& options = draft_.file().options;
    const bool blanks_count = options.strict_whitespace && options.match_full_lines;
    if (const std::optional<std::string>& pattern = wordings_[index].pattern)
      check.pattern = blanks_count ? *pattern : std::string{semantics::trim(*pattern)};
    if (item.kind == Kind::Empty) check.pattern.clear();
    if (item.kind == Kind::Empty || blanks_count) {
      check.padding.clear();
    } else if (check.padding.empty() && !item.source) {
      check.padding = " ";
    }
    if (!item.source && !item.heads_next) check.prefix = prefix_for(index);
    return check;
  }

  [[nodiscard]] std::size_t indentation_of(const Item& item) const {
    const Line line = evidence_.input().line_of(item.place.value_or(Span{}).begin);
    const std::string_view text = evidence_.pair.saved_input().text_of(line);
    return text.size() - semantics::trim_left(text).size();
  }

  /// The nearest old check that is most like a new one: of its kind, and for a line that is indented as far.
  [[nodiscard]] std::size_t model_for(std::size_t index) const {
    if (items_[index].heads_next && next_staying(index) < items_.size()) return next_staying(index);
    std::pair<std::size_t, std::size_t> best{SIZE_MAX, 0};
    for (std::size_t at = index - std::min(index, farthest_model); at < items_.size(); ++at) {
      if (at > index + farthest_model && best.first != SIZE_MAX) break;
      const Item& other = items_[at];
      if (!other.source) continue;
      const bool is_alike = other.place && indentation_of(other) == indentation_of(items_[index]);
      const std::size_t unlikeness = (directive_of(at).kind == items_[index].kind ? 0U : 1U) + (is_alike ? 0U : 2U);
      best = std::min(best, {(unlikeness * 2 * items_.size()) + std::max(at, index) - std::min(at, index), at});
    }
    return best.second;
  }

  /// Of the prefixes of the old checks on either side, the one that fewer RUN lines read.
  [[nodiscard]] std::string prefix_for(std::size_t index) const {
    std::size_t above = index;
    std::size_t below = index;
    while (above > 0 && !items_[above].source) --above;
    while (below + 1 < items_.size() && !items_[below].source) ++below;
    if (!items_[below].source || (items_[above].source && items_[below].section != items_[index].section))
      below = above;
    if (!items_[above].source) above = below;
    const auto readers = [&](std::size_t item) {
      const auto found = readers_.find(directive_of(item).prefix);
      return found != readers_.end() ? found->second : 0;
    };
    return std::string{directive_of(readers(above) < readers(below) ? above : below).prefix};
  }

  const Evidence& evidence_;
  const Draft& draft_;
  const Items& items_;
  const std::vector<Wording>& wordings_;
  std::map<std::string, std::size_t, std::less<>> readers_;
  std::optional<Line> last_line_;  ///< That of the last old directive so far.
  Layout layout_;
};

std::string text_of(const Check& check) { return check.prefix + check.suffix + ":" + check.padding + check.pattern; }

}  // namespace

Layout lay_out(const Evidence& evidence, const Items& items, const std::vector<Wording>& wordings) {
  return LayoutBuilder{evidence, items, wordings}.build();
}

Check check_of(const Draft& draft, const Directive& directive) {
  const std::string_view whole = draft.as_saved(whole_text(directive));
  const std::string_view pattern = draft.as_saved(directive.text);
  const std::size_t colon = whole.find(':', directive.prefix.size());
  return {.lead = comment_lead(draft.editor().lead_of(whole)),
          .prefix = std::string{directive.prefix},
          .suffix = std::string{whole.substr(directive.prefix.size(), colon - directive.prefix.size())},
          .padding = std::string{whole.substr(colon + 1, whole.size() - pattern.size() - colon - 1)},
          .pattern = std::string{pattern}};
}

std::vector<semantics::Splice> splices_for(const Draft& draft, const Directive& directive, const Amendment& amendment,
                                           bool keeps_line_numbers) {
  const Editor editor = draft.editor();
  const semantics::Source& saved = draft.saved();
  const std::string_view old_text = draft.as_saved(whole_text(directive));
  const std::string_view old_lead = editor.lead_of(old_text);
  std::span<const Check> added = amendment.checks;
  for (const std::string_view closer : {"*/", "-->", "*)"}) {
    const bool loses_it = amendment.place == Place::Instead && old_text.ends_with(closer) &&
                          (added.empty() || !added.front().pattern.ends_with(closer));
    if (loses_it &&
        semantics::contains(saved.text().substr(0, saved.span_of(old_text).begin.value()), closer == "*/"   ? "/*"
                                                                                           : closer == "*)" ? "(*"
                                                                                                            : "<!--"))
      throw UserError(
          fmt::format("the pattern on line {} takes in the `{}` that ends its comment", amendment.line.value(), closer),
          "unsafe-comment", "Put that on a line of its own.");
  }
  std::vector<semantics::Splice> splices;
  if (amendment.place == Place::Instead && !added.empty()) {
    splices.push_back(editor.replace(old_text, text_of(added.front())));
    added = added.subspan(1);
  } else if (amendment.place == Place::Instead) {
    splices.push_back(editor.remove_comment(old_text, keeps_line_numbers));
  }
  if (added.empty()) return splices;
  const Line below = amendment.line + (amendment.place == Place::Above ? 0 : 1);
  semantics::Splice insertion = editor.insert_above(below, "");
  const std::string_view above = saved.text().substr(0, insertion.begin);
  const bool is_unterminated = amendment.place != Place::Above && !above.ends_with('\n');
  const std::string line_end{editor.line_end(amendment.line)};
  for (const Check& check : added) {
    if (!may_add_comment(above, old_lead, check.lead))
      throw UserError(fmt::format("a check must be added next to line {}, and might not be a comment there",
                                  amendment.line.value()),
                      "unsafe-comment");
    insertion.text.append(is_unterminated ? line_end : "")
        .append(check.lead + text_of(check))
        .append(is_unterminated ? "" : line_end);
  }
  splices.push_back(std::move(insertion));
  return splices;
}

}  // namespace checks::accept
