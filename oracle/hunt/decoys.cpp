#include "oracle/hunt/decoys.hpp"

#include <algorithm>

#include "greedy/greedy.hpp"
#include "oracle/diff/word_alignment.hpp"
#include "oracle/diff/word_contrast.hpp"
#include "oracle/inputs/samples.hpp"
#include "outputs/function.hpp"
#include "outputs/tokens.hpp"
#include "semantics/splice.hpp"

namespace oracle::hunt {
namespace {

using semantics::DirectiveId;
using semantics::Kind;
using semantics::Offset;
using semantics::Span;

/// How many directives below a given one are scanned for NOTs and for competing DAGs. It also caps a few lists here.
constexpr std::size_t reach = 8;
/// Selects the sample text (see `text_for`) that gives a capture a different value. If that text happens to be the
/// current value, the next number is used.
constexpr std::size_t other_number = 998;

Change insertion(Offset at, std::string text) { return {{at, at}, std::move(text)}; }

std::vector<std::string> variants_of(const semantics::Pattern& pattern) {
  std::vector<std::string> texts;
  for (std::size_t number = 1; number < 4 && !pattern.fixed && !pattern.has_use(); ++number) {
    PieceTexts pieces;
    for (const semantics::Piece& piece : pattern.pieces)
      pieces.push_back(piece.kind == semantics::Piece::Kind::Regex ? std::optional{text_for(piece, number)}
                                                                   : std::nullopt);
    texts.push_back(WordPattern{pattern, pieces}.sample());
  }
  return texts;
}

/// Texts that the DAG `rival` matches and that `pattern` may match too, so that the two compete. Most are made by
/// changing `matched`, or a sample of `pattern`, just enough to fit `rival`.
std::vector<std::string> blends(const semantics::Pattern& pattern, const std::string& matched,
                                const semantics::Pattern& rival) {
  if (rival.fixed || rival.has_use()) return {};
  std::vector<std::string> texts = variants_of(pattern);
  texts.push_back(matched);
  const WordPattern words{rival, {}};
  for (std::string& text : texts) text = corrected_region(words, align_words(words, text), text);
  std::ranges::move(variants_of(rival), std::back_inserter(texts));
  return texts;
}

/// The first of `texts` is a whole line of the output. A copy gets a new name for the value that the line defines, and
/// none starts a function.
std::vector<std::string> without_redefinitions(std::vector<std::string> texts) {
  const std::string subject{outputs::subject_of(texts.front())};
  for (std::string& text : texts) {
    if (subject.starts_with('%') && outputs::subject_of(text) == subject)
      text.insert(text.find(subject) + 1, semantics::is_digit(subject.back()) ? "99" : "other");
  }
  std::erase_if(texts, [](const std::string& text) {
    const std::optional<outputs::Heading> heading = outputs::heading_in(text);
    return heading && heading->form == outputs::Heading::Form::Keyword;
  });
  return texts;
}

}  // namespace

std::string Decoy::applied_to(std::string_view input) const {
  std::vector<semantics::Splice> splices;
  splices.reserve(changes.size());
  for (const Change& change : changes)
    splices.push_back({change.span.begin.value(), change.span.end.value(), change.text});
  return semantics::spliced(input, std::move(splices));
}

Decoys::Decoys(const semantics::CheckFile& file, const semantics::Source& input, bool is_real)
    : file_(file),
      input_(input),
      is_real_(is_real),
      run_(run_greedy(file, input.text())),
      forbidden_(file.directives.size()) {
  const auto note_forbidden = [&](const greedy::Step& step, const semantics::Bindings& values) {
    const semantics::Directive& directive = file.directives[step.directive];
    if (directive.kind != Kind::Not) return;
    const bool needs_values = directive.pattern.has_use();
    SampleWriter writer{needs_values ? values : semantics::Bindings{file.variables()}, 0};
    forbidden_[step.directive] = writer.write(directive).value_or("");
  };
  static_cast<void>(greedy::run(file, input.text(), note_forbidden));
  for (const std::vector<semantics::Match>& matches : run_.matches) {
    for (const semantics::Match& match : matches) spans_.push_back(match.span);
  }
  std::ranges::sort(spans_);
}

std::vector<Decoy> Decoys::for_directive(DirectiveId id) const {
  std::vector<Decoy> decoys;
  if (run_.matches[id].empty()) return decoys;
  const std::vector<std::string> forbidden = forbidden_after(id);
  for (const std::string& decoy : texts_for(id)) {
    add_decoy(id, decoy, decoys);
    for (const std::string& text : forbidden) {
      for (const char* between : {" ", "\n"}) add_decoy(id, std::string{decoy}.append(between).append(text), decoys);
    }
  }
  add_run_ons(id, decoys);
  for (DirectiveId rival = id; rival - id <= reach && file_.directives[rival].kind == Kind::Dag; ++rival) {
    if (rival != id) add_rivalry(id, rival, decoys);
  }
  std::ranges::stable_sort(decoys, {}, &Decoy::lines);
  return decoys;
}

Span Decoys::line_around(Offset offset) const { return input_.span_of(input_.line_of(offset)); }

/// The texts to plant as decoys for a directive: the whole line of its match, the matched text alone, and that text
/// with a different value in one capture.
std::vector<std::string> Decoys::texts_for(DirectiveId id) const {
  const semantics::Match& match = run_.matches[id].back();
  const std::string text{slice(input_.text(), match.span)};
  std::vector<std::string> texts{std::string{slice(input_.text(), line_around(match.span.begin))}};
  if (text != texts.front()) texts.push_back(text);
  auto capture = match.captures.begin();
  for (const semantics::Piece& piece : file_.directives[id].pattern.pieces) {
    if (!piece.defines) continue;
    const Span old = *capture++;
    if (piece.kind != semantics::Piece::Kind::Regex || texts.size() > reach) continue;
    std::string other = text_for(piece, other_number);
    if (other == slice(input_.text(), old)) other = text_for(piece, other_number + 1);
    texts.push_back(std::string{text}.replace(old.begin - match.span.begin, old.size(), other));
  }
  return is_real_ ? without_redefinitions(std::move(texts)) : texts;
}

std::vector<std::string> Decoys::forbidden_after(DirectiveId id) const {
  std::vector<std::string> texts;
  for (DirectiveId next = id + 1; next != file_.directives.end_id() && next - id <= reach; ++next) {
    if (file_.directives[next].is_positive()) break;
    if (!forbidden_[next].empty()) texts.push_back(forbidden_[next]);
  }
  return texts;
}

/// Adds edits that plant the text ahead of the real match: either just before it or where the search for it starts, and
/// either as a new line or within a line.
void Decoys::add_decoy(DirectiveId id, const std::string& decoy, std::vector<Decoy>& decoys) const {
  const Offset begin = run_.matches[id].front().span.begin;
  const Offset from = run_.ranges[id].value_or(Span{}).begin;
  const auto lines = static_cast<std::size_t>(1 + std::ranges::count(decoy, '\n'));
  const Offset own_line = line_around(begin).begin;
  const Offset first_line = from == Offset{} ? from : line_around(from).end + 1;
  if (own_line >= from) decoys.push_back({{insertion(own_line, decoy + "\n")}, lines});
  if (first_line < own_line) decoys.push_back({{insertion(first_line, decoy + "\n")}, lines});
  if (!is_real_ || file_.directives[id].kind == Kind::Same) {
    decoys.push_back({{insertion(begin, decoy + " ")}, lines});
    if (from < begin) decoys.push_back({{insertion(from, " " + decoy)}, lines});
  }
  // A blank line after the decoy makes a following NEXT fail even if it would match the line below the decoy.
  if (own_line >= from) decoys.push_back({{insertion(own_line, decoy + "\n\n")}, lines + 1});
}

/// Adds edits that let a greedy regex such as `.*` swallow the next directive's match, mostly by joining their lines.
void Decoys::add_run_ons(DirectiveId id, std::vector<Decoy>& decoys) const {
  const Span own = run_.matches[id].back().span;
  const auto next = std::ranges::upper_bound(spans_, own);
  if (file_.directives[id].pattern.fixed || next == spans_.end() || next->begin < own.end) return;
  const Span gap{own.end, next->begin};
  const auto lines = static_cast<std::size_t>(1 + std::ranges::count(slice(input_.text(), gap), '\n'));
  const std::string text{slice(input_.text(), own)};
  for (const char* between : {"", " "}) {
    decoys.push_back({{{gap, between}}, lines});
    decoys.push_back({{{gap, between}, insertion(next->end, between + text)}, lines});
  }
  decoys.push_back({{insertion(next->end, " " + text)}, 1});
  // A regex that can match a line break may reach it only on a shorter line, so try cutting off the end of the match.
  for (std::size_t cut = 1; cut < std::min(own.size(), reach); ++cut)
    decoys.push_back({{{{own.end - cut, own.end}, ""}}, 1});
}

/// `rival` is a later DAG of the same group. Adds edits that move its text to where the search for `id` meets it first,
/// either unchanged or merged with the text that `id` matches.
void Decoys::add_rivalry(DirectiveId id, DirectiveId rival, std::vector<Decoy>& decoys) const {
  const Span own = run_.matches[id].front().span;
  const Span theirs = run_.matches[rival].front().span;
  const Offset top = std::max(line_around(own.begin).begin, run_.ranges[id].value_or(Span{}).begin);
  if (theirs.begin < own.end) return;
  const Span their_line = line_around(theirs.begin);
  if (their_line.begin > own.end && their_line.end.value() < input_.text().size()) {
    const Span moved{their_line.begin, their_line.end + 1};
    decoys.push_back({{insertion(top, std::string{slice(input_.text(), moved)}), {moved, ""}}, 2});
  }
  const std::string ours{slice(input_.text(), own)};
  const std::string other{slice(input_.text(), theirs)};
  std::vector<std::string> merged{ours + other, ours + " " + other};
  for (std::size_t shared = std::min(ours.size(), other.size()); shared > 0 && merged.size() < reach; --shared) {
    if (ours.ends_with(other.substr(0, shared))) merged.push_back(ours + other.substr(shared));
    if (other.ends_with(ours.substr(0, shared))) merged.push_back(other + ours.substr(shared));
  }
  std::ranges::move(blends(file_.directives[id].pattern, ours, file_.directives[rival].pattern),
                    std::back_inserter(merged));
  for (const std::string& text : merged) decoys.push_back({{insertion(top, text + "\n"), {theirs, ""}}, 2});
}

}  // namespace oracle::hunt
