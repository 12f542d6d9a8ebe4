#include "playground/reasons.hpp"

#include <fmt/format.h>

#include <ranges>

#include "report/pair/textbook.hpp"
#include "report/wording.hpp"
#include "semantics/printable.hpp"

namespace playground {
namespace {

using report::json::Json;
using report::wording::describe;
using semantics::Span;

class Reasons {
 public:
  Reasons(const checks::Pair& pair, const checks::Investigation& investigation)
      : pair_(pair), investigation_(investigation), explanation_(investigation.explanation) {}

  Json list() && {
    const std::string_view point = report::point_of_textbook_example(pair_);
    if (point.empty()) std::ranges::for_each(explanation_.diff.edits, [&](const auto& edit) { add_edit(edit); });
    for (const oracle::Conflict& conflict : explanation_.conflicts) {
      if (explanation_.diff.edits.empty() || conflict.lacks_value() || conflict.members.size() > 1)
        add("conflict", describe(pair_, conflict));
    }
    for (const oracle::Cause& cause : explanation_.causes) add_cause(cause);
    if (!point.empty()) add("the point", std::string{point});
    for (const oracle::Doubt& doubt : explanation_.doubts) add("doubtful", describe(pair_, doubt));
    for (const checks::Invisible& each : investigation_.advice.invisibles) add("hint", describe(pair_, each));
    for (const checks::Hint& hint : investigation_.advice.hints) {
      Json& quotes = add("hint", describe(hint))["quotes"];
      for (const std::string& example : hint.examples) quotes.push_back(quote("such as", example, {}, ""));
    }
    if (explanation_.verdict == oracle::Verdict::Unknown) {
      for (const oracle::GreedyError& error : explanation_.greedy.errors)
        add("error",
            report::wording::mention(pair_, error.step.directive) + ": " + semantics::printable(error.message));
    }
    return std::move(all_);
  }

 private:
  Json& add(std::string_view tag, const std::string& text) {
    all_.push_back({{"tag", tag}, {"text", text}, {"quotes", Json::array()}});
    return all_.back();
  }

  /// Its pieces are plain and marked in turn.
  static Json quote(const std::string& label, std::string_view text, std::span<const Span> marks,
                    std::string_view kind) {
    Json pieces = Json::array();
    semantics::Offset done;
    for (const Span mark : marks) {
      if (mark.begin < done || mark.end.value() > text.size()) continue;
      pieces.push_back(semantics::printable(slice(text, Span{done, mark.begin})));
      pieces.push_back(semantics::printable(slice(text, mark)));
      done = mark.end;
    }
    pieces.push_back(semantics::printable(text.substr(done.value())));
    return {{"label", label}, {"pieces", std::move(pieces)}, {"kind", kind}};
  }

  [[nodiscard]] Json quote_match(std::string_view label, Span match, std::string_view kind) const {
    const semantics::Line line = pair_.input().line_of(match.begin);
    const Span whole = pair_.input().span_of(line);
    const Span mark{semantics::Offset{match.begin - whole.begin},
                    semantics::Offset{std::min(match.end, whole.end) - whole.begin}};
    return quote(fmt::format("{} line {}", label, line.value()), pair_.input().text_of(line), {&mark, 1}, kind);
  }

  [[nodiscard]] std::string label_of(semantics::DirectiveId id) const {
    return pair_.directive(id).implicit ? "the flag" : fmt::format("check {}", pair_.directive(id).line.value());
  }

  void add_edit(const oracle::Edit& edit) {
    using Op = oracle::Edit::Op;
    Json& quotes = add(name_of(edit.op), describe(pair_, edit))["quotes"];
    const semantics::DirectiveId id = edit.directives.front();
    const bool is_written = edit.op == Op::Forbidden || edit.op == Op::Extra;
    quotes.push_back(is_written ? quote(label_of(id), pair_.written(id), {}, "")
                                : quote(label_of(id) + " expects", edit.expected,
                                        spans_of(edit.words, &oracle::WordChange::expected), "edited"));
    if (edit.op != Op::Missing)
      quotes.push_back(quote(fmt::format("input line {}", edit.line.value()), pair_.input().text_of(edit.line),
                             spans_of(edit.words, &oracle::WordChange::actual), "edited"));
  }

  void add_cause(const oracle::Cause& cause) {
    Json& quotes = add("cause", describe(pair_, cause))["quotes"];
    quotes.push_back(quote(label_of(cause.directive), pair_.written(cause.directive), {}, ""));
    if (cause.taken) quotes.push_back(quote_match("FileCheck took", cause.taken->span, "greedy"));
    quotes.push_back(quote_match("it works with", cause.better.span, "solver"));
    if (explanation_.doubts.empty() && !investigation_.fix.text) add("to mend", report::wording::advice(pair_, cause));
  }

  const checks::Pair& pair_;
  const checks::Investigation& investigation_;
  const oracle::Explanation& explanation_;
  Json all_ = Json::array();
};

}  // namespace

Json reasons_for(const checks::Pair& pair, const checks::Investigation& investigation) {
  return Reasons{pair, investigation}.list();
}

}  // namespace playground
