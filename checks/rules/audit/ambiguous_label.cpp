// The ambiguous-label rule. `CHECK-LABEL: @foo` also matches `@foo_bar` and calls of `@foo`, so it may take the right
// line only because that line comes first. This moves each rival match ahead of it, and reports the label if FileCheck
// then fails.
#include <fmt/format.h>

#include <algorithm>

#include "checks/rules/audit/audit.hpp"
#include "outputs/words.hpp"

namespace checks::rules {
namespace {

using semantics::DirectiveId;
using semantics::Line;
using semantics::Offset;
using semantics::Span;

constexpr std::size_t most_rivals = 8;

bool cuts_name(std::string_view text, Span span) {
  return !span.empty() && (outputs::is_inside_word(text, span.begin) || outputs::is_inside_word(text, span.end));
}

class LabelAudit {
 public:
  LabelAudit(PassingCall& call, const std::vector<DirectiveId>& labels, std::size_t index)
      : call_(call), labels_(labels), index_(index), id_(labels[index]), own_(scan_of(index)) {}

  std::optional<Finding> find() {
    const std::string_view text = call_.input.text();
    const Offset after = call_.input.span_of(call_.line_of(own_)).end + 1;
    std::vector<Span> rivals = call_.matches_of(id_, {after, Offset{text.size()}}, most_rivals);
    // The label probably took the wrong line if it matched part of a longer name (`@foo` in `@foo_bar`) while the exact
    // name comes later. Matching inside a mangled `_Z` name is normal, and does not count.
    const bool took_longer_name = cuts_name(text, own_) &&
                                  slice(text, outputs::word_at(text, own_.begin)).find("_Z") > 2 &&
                                  slice(text, outputs::word_at(text, own_.end - 1)).find("_Z") > 2;
    const auto is_meant = [&](Span rival) {
      return took_longer_name && !cuts_name(text, rival) && !call_.is_matched(rival);
    };
    const bool took_another = std::ranges::stable_partition(rivals, is_meant).begin() != rivals.begin();
    if (!call_.selection.wants(Rule::AmbiguousLabel, !took_another)) return std::nullopt;
    for (const Span rival : rivals) {
      std::optional<std::string> reordered = reordering_for(rival, is_meant(rival));
      const Line line = call_.line_of(rival);
      const std::string_view change = reordered ? "If that comes first" : "With only the second";
      if (!reordered && is_meant(rival)) reordered = failing_without_own(line);
      if (!reordered) continue;
      Finding finding = call_.finding(
          Rule::AmbiguousLabel, id_, line,
          fmt::format("This label takes output line {}, {}, and also matches line {}, {}. {}, FileCheck fails.",
                      call_.line_of(own_).value(), call_.quote(call_.line_of(own_)), line.value(), call_.quote(line),
                      change));
      finding.is_weak = !is_meant(rival);
      finding.reproducer = std::move(*reordered);
      return finding;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] Span scan_of(std::size_t index) const { return call_.run.matches[labels_[index]].front().span; }

  [[nodiscard]] std::size_t start_of(Line line) const {
    return line > call_.saved_input.last_line() ? call_.saved_input.text().size()
                                                : call_.saved_input.span_of(line).begin.value();
  }

  /// The saved input with the lines from `first` up to `end` put before line `to`.
  [[nodiscard]] std::string moved(Line first, Line end, Line to) const {
    const std::string_view saved = call_.saved_input.text();
    std::string lines{saved.substr(start_of(first), start_of(end) - start_of(first))};
    if (!lines.ends_with('\n')) lines += '\n';

    return semantics::spliced(saved,
                              {{start_of(to), start_of(to), std::move(lines)}, {start_of(first), start_of(end), ""}});
  }

  /// Deletes the output from the label's match up to line `rival`, and returns the result if FileCheck fails on it.
  /// That shows that the checks are true only of the function that the label took by mistake.
  std::optional<std::string> failing_without_own(Line rival) {
    std::string shorter =
        semantics::spliced(call_.saved_input.text(), {{start_of(call_.line_of(own_)), start_of(rival), ""}});
    return call_.may_try() && !call_.passes(shorter) ? std::optional{std::move(shorter)} : std::nullopt;
  }

  /// Moves the rival match ahead of the label's own, and returns that input if FileCheck fails on it. If the rival's
  /// line starts a block, the whole block moves. Otherwise the line is tried alone, and then with the rest of its
  /// block.
  std::optional<std::string> reordering_for(Span rival, bool is_meant) {
    const Line line = call_.line_of(rival);
    const Line own = call_.line_of(own_);
    std::size_t next = index_;
    while (next < labels_.size() && call_.line_of(scan_of(next)) <= line) ++next;
    const Line block_end = next < labels_.size() ? call_.line_of(scan_of(next)) : call_.input.last_line() + 1;
    const bool starts_block = call_.line_of(scan_of(next - 1)) == line;
    // Labels that are written alike are meant to be told apart by their order.
    if (starts_block && call_.file.directives[labels_[next - 1]].text == call_.file.directives[id_].text)
      return std::nullopt;

    std::vector<std::string> orders{moved(line, starts_block ? block_end : line + 1, own)};
    const Line above = index_ > 0 ? call_.line_of(scan_of(index_ - 1)) + 1 : own;
    if (!starts_block && above < own) orders.push_back(moved(line, line + 1, above));
    if (!starts_block) orders.push_back(moved(line, block_end, own));

    for (std::string& order : orders) {
      if (!call_.may_try()) break;
      // If the label now takes another function, the checks may really be false there, so any failure counts. Otherwise
      // only a pitfall does.
      if (starts_block || is_meant ? !call_.passes(order) : call_.judge(order).verdict == oracle::Verdict::Pitfall)
        return std::move(order);
    }
    return std::nullopt;
  }

  PassingCall& call_;
  const std::vector<DirectiveId>& labels_;
  std::size_t index_;
  DirectiveId id_;
  Span own_;
};

}  // namespace

void find_ambiguous_labels(PassingCall& call, std::vector<Finding>& findings) {
  std::vector<DirectiveId> labels;
  std::ranges::copy_if(call.file.directives.ids(), std::back_inserter(labels),
                       [&](DirectiveId id) { return call.file.directives[id].kind == semantics::Kind::Label; });
  for (std::size_t index = 0; index < labels.size(); ++index) {
    const bool may_be_likely = cuts_name(call.input.text(), call.run.matches[labels[index]].front().span);
    if (!call.selection.wants(Rule::AmbiguousLabel, !may_be_likely) || !call.may_try()) continue;
    if (std::optional<Finding> finding = LabelAudit{call, labels, index}.find())
      findings.push_back(std::move(*finding));
  }
}

}  // namespace checks::rules
