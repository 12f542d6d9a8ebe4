// The page is fixed. All that comes from the user's files reaches it as JSON, and is either set as text or escaped
// here.
#include "report/pair/html.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/nowide/utf/convert.hpp>

#include "oracle/candidates.hpp"
#include "report/json_parts.hpp"
#include "report/page.hpp"
#include "report/page/frame.hpp"
#include "report/pair/changed_words.hpp"
#include "report/pair/step_sentences.hpp"
#include "report/pair/text.hpp"
#include "report/pair/textbook.hpp"
#include "report/patch.hpp"
#include "report/wording.hpp"
#include "semantics/printable.hpp"

namespace report {
namespace {

using json::Json;
using semantics::DirectiveId;
using semantics::Line;
using semantics::Offset;
using semantics::printable;
using semantics::Span;

/// The length of printable text as JavaScript counts it, in UTF-16 code units.
std::size_t script_length(std::string_view shown) {
  return boost::nowide::utf::convert_string<char16_t>(shown.data(), shown.data() + shown.size()).size();
}

class PageData {
 public:
  PageData(const checks::Pair& pair, const checks::Investigation& investigation)
      : pair_(pair), input_(pair.input()), investigation_(investigation), explanation_(investigation.explanation) {}

  Json build(Opening opening) && {
    Json lines = Json::array();
    for (const Line line : ids_between(Line{1}, input_.last_line() + 1)) {
      const std::string text = printable(input_.text_of(line));
      is_plain_.push_back(text == input_.text_of(line) &&
                          std::ranges::all_of(text, [](char c) { return semantics::byte_of(c) < 0x80; }));
      lines.push_back(text);
    }
    const auto candidates = oracle::list_candidates(pair_.file(), input_.text(), explanation_, investigation_.deadline);
    for (const DirectiveId id : pair_.file().directives.ids()) checks_.add(check(id, candidates[id]));
    add_failures();
    Json shown = Json::array();
    semantics::Table<DirectiveId, Json> rows{checks_.size()};
    for (const DirectiveId id : checks_.ids()) {
      // Implicit NOTs are many, and only those that fail are worth a row.
      const semantics::Directive& directive = pair_.directive(id);
      if (directive.kind == semantics::Kind::EndOfInput || (directive.implicit && checks_[id]["notes"].empty()))
        continue;
      rows[id] = shown.size();
      shown.push_back(std::move(checks_[id]));
    }
    const std::string report = render_text(pair_, investigation_, {.style = {.coloured = true}});
    // The first paragraph is the coloured verdict, and then a sentence.
    const std::size_t sentence = report.find(' ') + 1;
    return {{"verdict", name_of(explanation_.verdict)},
            {"summary", report.substr(sentence, report.find("\n\n") - sentence)},
            {"reportHtml", coloured_html(report)},
            {"repairHtml", repair()},
            {"checkFile", printable(pair_.file().source().name())},
            {"inputFile", printable(input_.name())},
            {"checks", std::move(shown)},
            {"steps", steps(rows)},
            {"opensAtStep", opening == Opening::FirstStep},
            {"lines", std::move(lines)}};
  }

 private:
  [[nodiscard]] std::string repair() const {
    constexpr std::size_t most_lines = 40;
    const checks::Fix& fix = investigation_.fix;
    if (!fix.text) return {};
    const std::string lead = fix.outcome == checks::Fix::Outcome::Repaired
                                 ? "A repair, tried on this input:"
                                 : "This repair passes, but could hide a bug. " + wording::accepted_output(pair_, fix);
    return fmt::format(
        "<p>{}</p><pre>{}</pre>", escaped(lead),
        coloured_html(show_changed_lines(pair_.draft().saved(), fix.text->after(), {.coloured = true}, most_lines)));
  }

  /// The columns of `words` in the row of their directive.
  [[nodiscard]] Json columns_of(const ChangedWords& words) const {
    const std::string written = pair_.written(words.directive);
    const std::string_view pattern = pair_.directive(words.directive).text;
    const auto column = [&](const char* at) {
      return script_length(printable(std::string_view{written}.substr(
          0, written.size() - static_cast<std::size_t>(pattern.data() + pattern.size() - at))));
    };
    return Json::array({column(words.text.data()), column(words.text.data() + words.text.size())});
  }

  Json check(DirectiveId id, const oracle::Candidates& candidates) const {
    const auto spans_in = [&](const std::vector<semantics::Match>& matches) {
      constexpr std::size_t most_rounds = 200;
      Json all = Json::array();
      for (const semantics::Match& match : matches | std::views::take(most_rounds)) {
        if (all.empty() || all.back() != span(match.span)) all.push_back(span(match.span));
      }
      return all;
    };
    Json others = Json::array();
    for (const Span other : candidates.spans) others.push_back(span(other));
    const std::optional<Span>& range = explanation_.greedy.ranges[id];
    return {{"line", pair_.directive(id).line.value()},
            {"text", printable(pair_.written(id))},
            {"negative", pair_.directive(id).kind == semantics::Kind::Not},
            {"range", range ? span(*range) : Json(nullptr)},
            {"greedy", spans_in(explanation_.greedy.matches[id])},
            {"solver", spans_in(candidates.solvers)},
            {"others", std::move(others)},
            {"moreOthers", candidates.has_more},
            {"edited", Json::array()},
            {"changed", Json::array()},
            {"notes", Json::array()}};
  }

  /// `rows` has each directive's place in the list of checks, or null.
  [[nodiscard]] Json steps(const semantics::Table<DirectiveId, Json>& rows) const {
    using Outcome = greedy::Step::Outcome;
    Json all = Json::array();
    for (const oracle::TraceRow& row : trace_greedy(pair_.file(), input_.text(), explanation_).rows) {
      const StepInSentences words = in_sentences(pair_, row);
      const bool has_match = row.step.outcome != Outcome::NotFound && row.step.outcome != Outcome::Unevaluable;
      const auto value = [](const auto& each) {
        return Json::array({printable(each.first), each.second ? Json(printable(*each.second)) : Json(nullptr)});
      };
      all.push_back({{"check", rows[row.step.directive]},
                     {"range", span(row.step.range)},
                     {"match", has_match ? span(row.step.match.span) : Json(nullptr)},
                     {"isGood", row.step.outcome == Outcome::Found &&
                                    pair_.directive(row.step.directive).kind != semantics::Kind::Not},
                     {"solver", row.solvers ? span(row.solvers->span) : Json(nullptr)},
                     {"action", words.action},
                     {"result", words.result},
                     {"search", words.search},
                     {"values", json::array_of(row.values, value)}});
    }
    return all;
  }

  void add_failures() {
    const auto note = [&](DirectiveId id, std::string_view tag, const std::string& text) {
      checks_[id]["notes"].push_back({{"tag", tag}, {"text", text}});
    };
    for (const oracle::Cause& cause : explanation_.causes)
      note(cause.directive, "cause", wording::describe(pair_, cause));
    const bool is_textbook = !point_of_textbook_example(pair_).empty();
    for (const oracle::Edit& edit : explanation_.diff.edits) {
      if (is_textbook) break;
      for (const ChangedWords& words : changed_words(pair_, edit))
        checks_[words.directive]["changed"].push_back(columns_of(words));
      note(edit.directives.front(), name_of(edit.op), wording::describe(pair_, edit));
      if (edit.old)
        note(edit.directives.front(), "before",
             "The last passing output had: " + abridged(semantics::trim(edit.old->text), 400));
      const Span line = input_.span_of(std::max(edit.line, Line{1}));
      Json& edited = checks_[edit.directives.front()]["edited"];
      const std::vector<Span> words = spans_of(edit.words, &oracle::WordChange::actual);
      for (const Span word : words)
        edited.push_back(span({line.begin + word.begin.value(), line.begin + word.end.value()}));
      const Offset gap = edit.line == Line{} ? line.begin : line.end;
      if (words.empty()) edited.push_back(span(edit.op == oracle::Edit::Op::Missing ? Span{gap, gap} : line));
    }
    for (const oracle::Conflict& conflict : explanation_.conflicts)
      note(conflict.focus(), "conflict", wording::describe(pair_, conflict));
    for (const oracle::GreedyError& error : explanation_.greedy.errors) {
      note(error.step.directive, "error", "FileCheck says: " + printable(error.message));
      const bool is_forbidden = error.step.outcome == greedy::Step::Outcome::Found;
      if (is_forbidden) checks_[error.step.directive]["greedy"].push_back(span(error.step.match.span));
    }
  }

  /// A span as the page's script wants it: the line and column of each end. Lines count from 0, and columns are UTF-16
  /// code units of the printable text.
  [[nodiscard]] Json span(Span span) const {
    Json numbers = Json::array();
    for (const Offset offset : {span.begin, span.end}) {
      const Line line = std::min(input_.line_of(offset), input_.last_line());
      const Span whole = input_.span_of(line);
      const std::string_view head = slice(input_.text(), Span{whole.begin, std::min(offset, whole.end)});
      const std::string shown = is_plain_[line.value() - 1] ? std::string{} : printable(head);
      numbers.push_back(line.value() - 1);
      numbers.push_back(shown.empty() ? head.size() : script_length(shown));
    }
    return numbers;
  }

  const checks::Pair& pair_;
  const semantics::Source& input_;
  const checks::Investigation& investigation_;
  const oracle::Explanation& explanation_;
  std::vector<bool> is_plain_;
  semantics::Table<DirectiveId, Json> checks_;
};

}  // namespace

Json viewer_data(const checks::Pair& pair, const checks::Investigation& investigation, Opening opening) {
  return PageData{pair, investigation}.build(opening);
}

std::string render_html(const checks::Pair& pair, const checks::Investigation& investigation, Opening opening) {
  // A trace keeps its verdict for the last step.
  const std::string_view kind = opening == Opening::FirstStep ? "trace" : name_of(investigation.explanation.verdict);
  return fmt::format("{}{}<script type=\"application/json\" id=\"data\">{}</script>\n{}{}",
                     start_page(fmt::format("{}: {}", kind, printable(pair.file().source().name()))),
                     page::viewer_markup, script_data(viewer_data(pair, investigation, opening)),
                     script_element(page::viewer_script), script_element(page::pair_script));
}

}  // namespace report
